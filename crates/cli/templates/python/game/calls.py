"""The `game` interface over `Rules`, whether the calls come into the sandbox or to a test."""

import json
from collections.abc import Iterable
from types import SimpleNamespace as Record
from typing import Any

from game import Game, Over, Secret, Turn
from plugin import Refused, Settings, Unsuitable, check_spelling, expect, to_bytes
from rules import Rules


def defines(method: str) -> bool:
    return getattr(Rules, method) is not getattr(Game, method)


# `noughts build` reads this, to pick a world with only the interfaces that the rules use.
EXPORTS = ["plugin", "game", "pictures"]
if defines("odds"):
    EXPORTS.append("chance")
if defines("known"):
    EXPORTS.append("secrets")


def about() -> str:
    check_spelling(Rules, Game)
    # Either half of a secret would be given away by the lack of the other.
    for method, needed in [("tell", "odds"), ("known", "secrecy"), ("secrecy", "known")]:
        if defines(method) and not defines(needed):
            raise TypeError(f"it defines `{method}`, so it must also define `{needed}`")
    return json.dumps(Rules.about)


class Running:
    """A game that has been configured. A variant of the interface is a `tag` and a `val`."""

    def __init__(self, settings: str, _ask: object = None) -> None:
        given = json.loads(settings)
        try:
            self.game: Game[Any] = Rules(Settings(given["options"], given["marks"]))
        except Unsuitable as reason:
            raise Refused(reason) from None
        configured = {
            "rules": self.game.rules(),
            "easy": self.game.easy_rules(),
            "sides": self.game.sides(),
            "can_repeat": self.game.can_repeat,
        }
        self.reply = json.dumps(configured)

    def start(self) -> Record:
        return self._position(self.game.start())

    def play(self, state: Iterable[int], move: int) -> Record:
        changed = load(state)
        play: Any = self.game.play
        expect(play(changed, move), type(None), "play", "nothing, and change the state in place")
        return self._position(changed)

    def describe(self, state: Iterable[int], move: int) -> Record:
        now = load(state)
        gestures = [[pick(*each) for each in picks] for picks in self.game.gestures(now, move)]
        name = expect(self.game.name(now, move), str, "name", "a string")
        return Record(name=name, gestures=gestures)

    def parse(self, state: Iterable[int], text: str) -> int:
        now = load(state)
        for move in self._position(now).moves:
            if self.game.name(now, move).lower() == text.lower():
                return int(move)
        raise Refused(self.game.refusal(now, text))

    def picture(self, state: Iterable[int], last: int | None, before: Iterable[int] | None) -> str:
        if last is None or before is None:
            view = self.game.view(load(state), last)
        else:
            view = self.game.view_after(load(before), last, load(state))
        return to_bytes(view, "the view").decode()

    def odds(self, state: Iterable[int]) -> list[int]:
        weights = expect(self.game.odds(load(state)), list, "odds", "a list")
        if not all(isinstance(weight, int) and 0 <= weight < 2**32 for weight in weights):
            raise TypeError(f"`odds` must return weights from 1 to 1,000,000, not {weights!r:.60}")
        return list(weights)

    def tell(self, state: Iterable[int], outcome: int) -> str:
        return str(expect(self.game.tell(load(state), outcome), str, "tell", "a string"))

    def known(self, state: Iterable[int], seat: int | None) -> bytes:
        known = self.game.known(load(state), seat)
        if known is None:
            raise TypeError("`known` must return the state, not None")
        return to_bytes(known, "what `known` returns")

    def secrecy(self, state: Iterable[int], move: int) -> Record | None:
        secret = self.game.secrecy(load(state), move)
        if secret is None:
            return None
        expect(secret, Secret, "secrecy", "a Secret or None")
        return Record(witnesses=bytes(secret.witnesses), noticed=secret.noticed)

    def _position(self, state: Any) -> Record:
        status = expect(self.game.status(state), Turn | Over, "status", "a Turn or an Over")
        if isinstance(status, Turn):
            moves = list(self.game.moves(state))
            if not all(isinstance(move, int) and move >= 0 for move in moves):
                raise TypeError(f"`moves` must return whole numbers from 0, not {moves!r:.60}")
            variant = Record(tag="turn", val=status.seat)
        else:
            moves = []
            variant = Record(tag="over", val=bytes(status.winners))
        return Record(state=to_bytes(state, "the state"), status=variant, moves=moves)


def load(state: Iterable[int]) -> Any:
    return json.loads(bytes(state))


def pick(kind: str, text: str) -> Record:
    if kind not in ("cell", "choice") or not isinstance(text, str):
        raise TypeError(f'a pick is ("cell", NAME) or ("choice", LABEL), not {(kind, text)}')
    return Record(tag=kind, val=text)
