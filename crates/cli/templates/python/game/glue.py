"""Connects `Rules` to the game world of noughts.wit."""

import json
from typing import Any

from componentize_py_types import Err
from wit_world import exports
from wit_world.exports import game as wit

from game import Pick, Turn
from plugin import Settings, Unsuitable, reported, to_bytes
from rules import Rules

game: Rules


class Plugin(exports.Plugin):
    @reported
    def about(self) -> str:
        return json.dumps(Rules.about)

    @reported
    def configure(self, settings: str) -> str:
        global game
        given = json.loads(settings)
        try:
            game = Rules(Settings(given["options"], given["marks"]))
        except Unsuitable as reason:
            raise Err(str(reason)) from None
        words = {"rules": game.rules(), "easy": game.easy_rules(), "sides": game.sides()}
        return json.dumps({**words, "can_repeat": game.can_repeat})


class Game(exports.Game):
    @reported
    def start(self) -> wit.Position:
        return position(game.start())

    @reported
    def play(self, state: bytes, move: int) -> wit.Position:
        changed = json.loads(state)
        game.play(changed, move)
        return position(changed)

    @reported
    def describe(self, state: bytes, move: int) -> wit.Offer:
        now = json.loads(state)
        gestures = [[pick(each) for each in picks] for picks in game.gestures(now, move)]
        return wit.Offer(game.name(now, move), gestures)

    @reported
    def parse(self, state: bytes, text: str) -> int:
        now = json.loads(state)
        for move in position(now).moves:
            if game.name(now, move).lower() == text.lower():
                return move
        raise Err(game.refusal(now, text))

    @reported
    def view(self, state: bytes, last: int | None) -> str:
        return json.dumps(game.view(json.loads(state), last))


def position(state: Any) -> wit.Position:
    status = game.status(state)
    if isinstance(status, Turn):
        return wit.Position(to_bytes(state), wit.Status_Turn(status.seat), game.moves(state))
    return wit.Position(to_bytes(state), wit.Status_Over(bytes(status.winners)), [])


def pick(click: Pick) -> wit.Pick:
    kind, text = click
    return wit.Pick_Cell(text) if kind == "cell" else wit.Pick_Choice(text)
