"""Plays a match between two players: each seeded opening twice, once from either seat."""

import json
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Literal, Protocol

from .options import Options
from .program import Noughts, time_flag
from .report import Score, duration

Chooser = Callable[[Sequence[str]], str]
"""Given the moves so far, names the next."""

Result = Literal["won", "drawn", "lost"]

OPENING_LENGTH = 2
# A gomoku mark near the edge is as good as a pass, so those openings keep to the middle 7×7.
OPENING_CELLS = {"gomoku": {f"{column}{row}" for column in "efghijk" for row in range(5, 12)}}


class Player(Protocol):
    def seated(self, variant: str, seed: int) -> AbstractContextManager[Chooser]:
        """Gets ready for one game."""


@dataclass(frozen=True)
class Hard:
    """Our `hard` level. It starts afresh for each move, and the time reported includes starting."""

    noughts: Noughts
    seconds: float
    threads: int = 1

    @contextmanager
    def seated(self, variant: str, seed: int) -> Iterator[Chooser]:
        flags = ["--level", "hard", "--threads", str(self.threads), "--seed", str(seed)]
        command = ["hint", variant, *flags, *time_flag(self.seconds), "--moves"]
        yield lambda moves: str(self.noughts.ask(*command, " ".join(moves))["move"])


@dataclass(frozen=True)
class Played:
    """A finished game. The seat and the result are ours."""

    number: int
    seat: int
    result: Result
    moves: list[str]
    our_seconds: list[float]
    their_seconds: list[float]


@dataclass(frozen=True)
class Match:
    title: str
    referee: Noughts
    variant: str
    us: Player
    them: Player

    def play(self, options: Options) -> list[Played]:
        games = []
        pool = ProcessPoolExecutor(options.jobs)
        try:
            for game in pool.map(self.play_game, range(options.games), [options.seed] * options.games):
                games.append(game)
                if options.log:
                    entry = {"match": self.title, "variant": self.variant} | asdict(game)
                    with options.log.open("a", encoding="utf-8") as log:
                        print(json.dumps(entry | {"moves": " ".join(game.moves)}), file=log)
        finally:
            pool.shutdown(cancel_futures=True)
        return games

    def opening(self, chance: random.Random) -> list[str]:
        moves: list[str] = []
        for _ in range(OPENING_LENGTH):
            legal = set(self.referee.referee(self.variant, moves)["legal"])
            moves.append(chance.choice(sorted(legal & OPENING_CELLS.get(self.variant, legal))))
        return moves

    def play_game(self, number: int, seed: int) -> Played:
        chance = random.Random(f"{seed} {number // 2}")
        moves, seat = self.opening(chance), number % 2 + 1
        our_seconds: list[float] = []
        their_seconds: list[float] = []
        with (
            self.us.seated(self.variant, chance.getrandbits(31)) as us,
            self.them.seated(self.variant, chance.getrandbits(31)) as them,
        ):
            while (verdict := self.referee.referee(self.variant, moves))["status"] == "playing":
                choose, seconds = (us, our_seconds) if verdict["turn"] == seat else (them, their_seconds)
                started = time.perf_counter()
                moves.append(choose(moves))
                seconds.append(round(time.perf_counter() - started, 4))
        winners = verdict["winners"]
        result: Result = "won" if seat in winners else "lost" if winners else "drawn"
        return Played(number, seat, result, moves, our_seconds, their_seconds)


def score_of(games: Sequence[Played]) -> Score:
    results = Counter(game.result for game in games)
    return Score(results["won"], results["drawn"], results["lost"])


def summary(games: Sequence[Played]) -> str:
    ours = fmean(seconds for game in games for seconds in game.our_seconds)
    theirs = fmean(seconds for game in games for seconds in game.their_seconds)
    return f"{score_of(games)}; {duration(ours)} a move against {duration(theirs)}"
