"""Plays a match between two players: each opening twice, once from either seat."""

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
from .report import Row, Score, duration

Chooser = Callable[[Sequence[str]], str]
"""Given the moves so far, names the next."""

Result = Literal["won", "drawn", "lost"]
Ending = Literal["rules", "illegal move", "move limit"]

OPENING_LENGTH = 2
# A gomoku mark near the edge is as good as a pass, so those openings keep to the middle 7×7.
OPENING_CELLS = {"gomoku": {f"{column}{row}" for column in "efghijk" for row in range(5, 12)}}


class MoveLimitError(Exception):
    """A player's own rules end the game here, though ours do not. It counts as a draw."""


class Player(Protocol):
    def seated(self, variant: str, seed: int) -> AbstractContextManager[Chooser]:
        """Gets ready for one game."""


@dataclass(frozen=True)
class Computer:
    """One of our levels. It starts afresh for each move, and the time reported includes starting."""

    noughts: Noughts
    seconds: float
    level: str = "hard"
    threads: int = 1

    @contextmanager
    def seated(self, variant: str, seed: int) -> Iterator[Chooser]:
        flags = ["--level", self.level, "--threads", str(self.threads), *time_flag(self.seconds)]
        chance = random.Random(seed)

        def choose(moves: Sequence[str]) -> str:
            # With one seed for the whole game, a low level would make the same slip on every move.
            move_seed = str(chance.getrandbits(31))
            reply = self.noughts.ask("hint", variant, *flags, "--seed", move_seed, "--moves", " ".join(moves))
            return str(reply["move"])

        yield choose


class Timed:
    """Keeps the time that each of a player's moves takes."""

    def __init__(self, chooser: Chooser) -> None:
        self.chooser = chooser
        self.seconds: list[float] = []

    def choose(self, moves: Sequence[str]) -> str:
        started = time.perf_counter()
        move = self.chooser(moves)
        self.seconds.append(round(time.perf_counter() - started, 4))
        return move


@dataclass(frozen=True)
class Played:
    """A finished game. The seat and the result are ours."""

    number: int
    seat: int
    result: Result
    ending: Ending
    moves: list[str]
    opening_length: int
    our_seconds: list[float]
    their_seconds: list[float]


@dataclass(frozen=True)
class Match:
    """With no `openings`, each pair of games has a random one. `pause` precedes each move, off the clock."""

    title: str
    referee: Noughts
    variant: str
    us: Player
    them: Player
    openings: Sequence[Sequence[str]] = ()
    pause: float = 0
    illegal_loses: bool = False

    def play(self, options: Options) -> list[Played]:
        count = 2 * len(self.openings) or options.games
        games = []
        pool = ProcessPoolExecutor(options.jobs)
        try:
            for game in pool.map(self.play_game, range(count), [options.seed] * count):
                games.append(game)
                if options.log:
                    entry = {"match": self.title, "variant": self.variant} | asdict(game)
                    with options.log.open("a", encoding="utf-8") as log:
                        print(json.dumps(entry | {"moves": " ".join(game.moves)}), file=log)
        finally:
            pool.shutdown(cancel_futures=True)
        return games

    def random_opening(self, chance: random.Random) -> list[str]:
        moves: list[str] = []
        for _ in range(OPENING_LENGTH):
            legal = set(self.referee.referee(self.variant, moves)["legal"])
            moves.append(chance.choice(sorted(legal & OPENING_CELLS.get(self.variant, legal))))
        return moves

    def play_game(self, number: int, seed: int) -> Played:
        chance = random.Random(f"{seed} {number // 2}")
        opening = self.openings[number // 2] if self.openings else self.random_opening(chance)
        moves = list(opening)
        seat = number % 2 + 1
        with (
            self.us.seated(self.variant, chance.getrandbits(31)) as our_chooser,
            self.them.seated(self.variant, chance.getrandbits(31)) as their_chooser,
        ):
            us = Timed(our_chooser)
            them = Timed(their_chooser)
            result, ending = self.play_out(moves, seat, us, them)
        return Played(number, seat, result, ending, moves, len(opening), us.seconds, them.seconds)

    def play_out(self, moves: list[str], seat: int, us: Timed, them: Timed) -> tuple[Result, Ending]:
        """Adds to `moves` until the game is over."""
        while (verdict := self.referee.referee(self.variant, moves))["status"] == "playing":
            mover = us if verdict["turn"] == seat else them
            time.sleep(self.pause)
            try:
                moves.append(mover.choose(moves))
            except MoveLimitError:
                return "drawn", "move limit"
            if self.illegal_loses and moves[-1] not in verdict["legal"]:
                return ("lost" if mover is us else "won"), "illegal move"
        if not verdict["winners"]:
            return "drawn", "rules"
        return ("won" if seat in verdict["winners"] else "lost"), "rules"


def score_of(games: Sequence[Played]) -> Score:
    results = Counter(game.result for game in games)
    return Score(results["won"], results["drawn"], results["lost"])


def score_row(title: str, games: Sequence[Played], percent: int) -> Row:
    score = score_of(games)
    ours = mean_time([seconds for game in games for seconds in game.our_seconds])
    theirs = mean_time([seconds for game in games for seconds in game.their_seconds])
    notes = [str(score), f"{ours} a move against {theirs}"]
    unusual = Counter(f"{game.result} by {game.ending}" for game in games if game.ending != "rules")
    notes += [f"{count} {how}" for how, count in unusual.items()]
    return Row(title, score.figure(), f"≥ {percent} %", score.reaches(percent), "; ".join(notes))


def mean_time(seconds: Sequence[float]) -> str:
    return duration(fmean(seconds)) if seconds else "no time"
