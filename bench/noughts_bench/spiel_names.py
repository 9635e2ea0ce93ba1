"""Our names for OpenSpiel's actions. One action can be one of our moves, or two, or none."""

import re
from string import ascii_lowercase

import pyspiel

# OpenSpiel has a letter for each quarter turn.
PENTAGO_TURNS = {
    "s": "a4=ccw",
    "t": "a4=cw",
    "u": "d4=ccw",
    "v": "d4=cw",
    "w": "d1=ccw",
    "x": "d1=cw",
    "y": "a1=ccw",
    "z": "a1=cw",
}
# OpenSpiel numbers the points in reading order.
MORRIS_POINTS = re.findall(
    r"\w+", "a7 d7 g7, b6 d6 f6, c5 d5 e5, a4 b4 c4 e4 f4 g4, c3 d3 e3, b2 d2 f2, a1 d1 g1"
)


def moves_of(variant: str, state: pyspiel.State, action: int) -> list[str]:
    text = state.action_to_string(action)
    match variant:
        case "connect-four":  # An action is a column.
            return [square(action, state.history().count(action))]
        case "ultimate":
            return ultimate(text)
        case "pentago":
            return pentago(text)
        case "nine-mens-morris":
            return [morris(text, is_taking="Last move formed a mill" in str(state))]
        case _:
            return [placement(text)]


def square(column: int, row: int) -> str:
    return f"{ascii_lowercase[column]}{row + 1}"


def numbers_in(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


def placement(text: str) -> str:
    """From `7,8`, or from `0,1,2` where the first number is a layer."""
    *layers, row, column = numbers_in(text)
    prefix = f"{layers[0] + 1}:" if layers else ""
    return prefix + square(column, row)


def ultimate(text: str) -> list[str]:
    """From `Local board 4: x(0,1)`. Choosing a board is an action there, and part of the move here."""
    if text.startswith("Choose"):
        return []
    board, row, column = numbers_in(text)
    board_row, board_column = divmod(board, 3)
    return [square(3 * board_column + column, 3 * board_row + row)]


def pentago(text: str) -> list[str]:
    """From `c2w`, which places and then turns. Its rows count from the top."""
    column, row, turn = list(text)
    return [f"{column}{7 - int(row)}", PENTAGO_TURNS[turn]]


def morris(text: str, is_taking: bool) -> str:
    """From `Move 6 -> 7`, or from `Point 4`, which serves both to place and to take."""
    name = "-".join(MORRIS_POINTS[point] for point in numbers_in(text))
    return f"x{name}" if is_taking else name
