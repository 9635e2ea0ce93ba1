"""Obstruction: each mark closes the squares around it, and whoever makes the last move wins."""

from typing import ClassVar, TypedDict

from game import CellView, Game, Over, Turn, View
from plugin import About, Settings, cell_name

OPEN, CLOSED = 0, -1


class State(TypedDict):
    squares: list[int]  # OPEN, CLOSED or a seat
    turn: int


class Rules(Game[State]):
    about: ClassVar[About] = {
        "name": "{{name}}",
        "version": "0.1.0",
        "summary": "Each mark closes the squares around it.",
        "options": [
            {
                "name": "size",
                "type": "integer",
                "default": 5,
                "min": 3,
                "max": 9,
                "help": "The length of the board's side.",
            }
        ],
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.size: int = settings.options["size"]
        self.places = [(x, y) for y in range(self.size) for x in range(self.size)]
        self.names = [cell_name(x, y) for x, y in self.places]

    def rules(self) -> list[str]:
        return [
            "Take turns to mark an open square. That closes the squares around it.",
            "Whoever makes the last move wins.",
        ]

    def start(self) -> State:
        return {"squares": [OPEN] * len(self.places), "turn": 1}

    def status(self, state: State) -> Turn | Over:
        return Turn(state["turn"]) if OPEN in state["squares"] else Over([3 - state["turn"]])

    def moves(self, state: State) -> list[int]:
        return [square for square, content in enumerate(state["squares"]) if content == OPEN]

    def play(self, state: State, move: int) -> None:
        column, row = self.places[move]
        for square, (x, y) in enumerate(self.places):
            if abs(x - column) <= 1 and abs(y - row) <= 1:
                state["squares"][square] = CLOSED
        state["squares"][move] = state["turn"]
        state["turn"] = 3 - state["turn"]

    def name(self, state: State, move: int) -> str:
        return self.names[move]

    def refusal(self, state: State, text: str) -> str:
        if text.lower() in self.names:
            return f"{text} is not open. Pick a square that touches no mark."
        return f"{text} is not on the board. Pick a square such as b2."

    def view(self, state: State, last: int | None) -> View:
        cells: dict[str, CellView] = {}
        for square, content in enumerate(state["squares"]):
            cell: CellView = {"last": square == last, "blocked": content == CLOSED}
            if content not in (OPEN, CLOSED):
                cell["pieces"] = [{"text": self.settings.marks[content - 1], "seat": content}]
            cells[self.names[square]] = cell
        return {"grids": [{"width": self.size, "height": self.size}], "cells": cells}
