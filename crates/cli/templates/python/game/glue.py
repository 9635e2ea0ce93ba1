"""Connects `Rules` to the game world of noughts.wit."""

from typing import Any

from wit_world import exports
from wit_world.exports import game as wit

import calls
from sandbox import reported

running: calls.Running

CASES = {
    "turn": wit.Status_Turn,
    "over": wit.Status_Over,
    "cell": wit.Pick_Cell,
    "choice": wit.Pick_Choice,
}


class Plugin(exports.Plugin):
    @reported
    def about(self) -> str:
        return calls.about()

    @reported
    def configure(self, settings: str) -> str:
        global running
        running = calls.Running(settings)
        return running.reply


class Game(exports.Game):
    @reported
    def start(self) -> wit.Position:
        return position(running.start())

    @reported
    def play(self, state: bytes, move: int) -> wit.Position:
        return position(running.play(state, move))

    @reported
    def describe(self, state: bytes, move: int) -> wit.Offer:
        offer = running.describe(state, move)
        return wit.Offer(offer.name, [[case(pick) for pick in picks] for picks in offer.gestures])

    @reported
    def parse(self, state: bytes, text: str) -> int:
        return running.parse(state, text)

    @reported
    def view(self, state: bytes, last: int | None) -> str:
        return running.picture(state, last, None)


class Pictures(exports.Pictures):
    @reported
    def picture(self, state: bytes, last: int | None, before: bytes | None) -> str:
        return running.picture(state, last, before)


# These fail to load in a world that lacks their interface, so neither is ever left out unnoticed.
if "chance" in calls.EXPORTS:

    class Chance(exports.Chance):
        @reported
        def odds(self, state: bytes) -> list[int]:
            return running.odds(state)

        @reported
        def tell(self, state: bytes, outcome: int) -> str:
            return running.tell(state, outcome)


if "secrets" in calls.EXPORTS:
    from wit_world.exports.secrets import Secret

    class Secrets(exports.Secrets):
        @reported
        def known(self, state: bytes, seat: int | None) -> bytes:
            return running.known(state, seat)

        @reported
        def secrecy(self, state: bytes, played: int) -> Secret | None:
            secret = running.secrecy(state, played)
            return None if secret is None else Secret(secret.witnesses, secret.noticed)


def position(plain: Any) -> wit.Position:
    return wit.Position(plain.state, case(plain.status), plain.moves)


def case(variant: Any) -> Any:
    return CASES[variant.tag](variant.val)
