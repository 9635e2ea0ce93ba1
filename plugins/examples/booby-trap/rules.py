"""Booby trap: a mark on the other player's hidden trap is theirs."""

from typing import ClassVar, TypedDict

from game import CellView, Game, Over, Pick, Secret, Turn, View
from layout import Layout
from plugin import About

BOARD = Layout.grid(3, 3)
LINES = BOARD.lines(3)
SQUARES = len(BOARD.cells)
EMPTY = 0

# A move is its kind times the number of squares, plus its square.
MARK, DEAL, SHIFT = range(3)
PREFIXES = ["", "trap=", "shift="]


class Trap(TypedDict):
    square: int | None
    has_shifted: bool


class State(TypedDict):
    owners: list[int]  # EMPTY or a seat
    turn: int
    is_dealing: bool
    traps: list[Trap]  # Each seat's secret


def blank_trap() -> Trap:
    return {"square": None, "has_shifted": False}


class Rules(Game[State]):
    about: ClassVar[About] = {
        "name": "booby-trap",
        "version": "0.1.0",
        "summary": "A mark on a hidden trap changes sides.",
        "options": [],
    }

    def rules(self) -> list[str]:
        return [
            "Each player is dealt a secret trap on one square. Take turns to mark an empty square.",
            "A mark on the other player's trap becomes theirs. Three in a row wins.",
            "Once a game, before you mark, you may secretly shift your trap to an empty square.",
        ]

    def start(self) -> State:
        traps = [blank_trap(), blank_trap()]
        return {"owners": [EMPTY] * SQUARES, "turn": 1, "is_dealing": True, "traps": traps}

    def status(self, state: State) -> Turn | Over:
        owners = state["owners"]
        for first, second, third in LINES:
            if owners[first] != EMPTY and owners[first] == owners[second] == owners[third]:
                return Over([owners[first]])
        return Turn(state["turn"]) if EMPTY in owners else Over([])

    def moves(self, state: State) -> list[int]:
        empty = [square for square in BOARD.cells if state["owners"][square] == EMPTY]
        if state["is_dealing"]:
            return [DEAL * SQUARES + square for square in empty]
        moves = [MARK * SQUARES + square for square in empty]
        trap = state["traps"][state["turn"] - 1]
        if not trap["has_shifted"]:
            moves += [SHIFT * SQUARES + square for square in empty if square != trap["square"]]
        return moves

    def play(self, state: State, move: int) -> None:
        kind, square = divmod(move, SQUARES)
        mover = state["turn"]
        other = 3 - mover
        if kind == SHIFT:
            # A move that is not noticed must keep the turn.
            state["traps"][mover - 1] = {"square": square, "has_shifted": True}
            return
        if kind == DEAL:
            state["traps"][mover - 1]["square"] = square
            state["is_dealing"] = mover == 1
        else:
            is_trapped = state["traps"][other - 1]["square"] == square
            state["owners"][square] = other if is_trapped else mover
        state["turn"] = other

    def name(self, state: State, move: int) -> str:
        kind, square = divmod(move, SQUARES)
        return PREFIXES[kind] + BOARD.names[square]

    def gestures(self, state: State, move: int) -> list[list[Pick]]:
        kind, square = divmod(move, SQUARES)
        cell: Pick = ("cell", BOARD.names[square])
        return [[("choice", "Shift"), cell]] if kind == SHIFT else [[cell]]

    def view(self, state: State, last: int | None) -> View:
        marks = self.settings.marks
        view = BOARD.view()
        for square, owner in enumerate(state["owners"]):
            cell: CellView = {"last": last == MARK * SQUARES + square}
            if owner != EMPTY:
                cell["pieces"] = [{"text": marks[owner - 1], "seat": owner}]
            for index, trap in enumerate(state["traps"]):
                if trap["square"] == square:
                    cell["marker"] = {"sign": "!", "meaning": f"{marks[index]}'s trap"}
            view["cells"][BOARD.names[square]] = cell
        return view

    def odds(self, state: State) -> list[int]:
        return [1] * SQUARES if state["is_dealing"] else []

    def tell(self, state: State, outcome: int) -> str:
        mark = self.settings.marks[state["turn"] - 1]
        return f"{mark}'s trap is on {BOARD.names[outcome % SQUARES]}."

    def known(self, state: State, seat: int | None) -> State:
        for owner in (1, 2):
            if owner != seat:
                state["traps"][owner - 1] = blank_trap()
        return state

    def secrecy(self, state: State, move: int) -> Secret | None:
        kind = move // SQUARES
        if kind == DEAL:
            return Secret(witnesses=[state["turn"]])
        if kind == SHIFT:
            return Secret(witnesses=[], noticed=False)
        return None
