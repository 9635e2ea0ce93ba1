"""OpenSpiel's information set MCTS, as an opponent at phantom. ismcts.cc says why it needs some C++."""

import ctypes
import hashlib
import math
import os
import random
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pyspiel

from .match import Chooser
from .program import TARGET, BenchError, output_of
from .spiel import Position
from .spiel_names import moves_of

SOURCE = Path(__file__).with_suffix(".cc")
FAILED = -1

# Games in which to check the resampler: either seat to move, with and without bumps, and late
# enough that some guesses would have ended the game.
CHECKED_GAMES = [
    "b2",
    "b2 b2 a1",
    "b2 b2 a1 a1 c1",
    "b2 a1 a1 c1 b2 a3",
    "a1 b2 b1 c3 a2 a3",
]
DRAWS = 20_000
# How many standard deviations a world's count may be out. It is wide, since there are many worlds.
DEVIATIONS = 6


class View(ctypes.Structure):
    """What the player to move knows. It matches `View` in ismcts.cc."""

    _fields_ = (("player", ctypes.c_int), ("tries", ctypes.c_char_p), ("bumps", ctypes.c_uint))


def view_of(state: pyspiel.State) -> View:
    player = state.current_player()
    tries = [move.action for move in state.full_history() if move.player == player]
    seen = state.observation_string(player).replace("\n", "")
    opposing_mark = "o" if player == 0 else "x"
    bumps = sum(1 << square for square in tries if seen[square] == opposing_mark)
    return View(player, digits(tries).encode(), bumps)


def digits(actions: Sequence[int]) -> str:
    return "".join(map(str, actions))


@cache
def library() -> ctypes.CDLL:
    """Builds ismcts.cc, unless it is already built for this copy of OpenSpiel, and loads it."""
    spiel = Path(pyspiel.__file__).resolve()
    inputs = f"{spiel} {spiel.stat().st_mtime_ns} {SOURCE.read_text('utf-8')}"
    built = TARGET / "tools" / "ismcts" / f"{hashlib.sha256(inputs.encode()).hexdigest()[:16]}.so"
    if not built.exists():
        build(spiel, built)
    return ctypes.CDLL(str(built))


def build(spiel: Path, built: Path) -> None:
    compiler = shutil.which("g++")
    if compiler is None:
        raise BenchError("playing OpenSpiel's IS-MCTS needs a C++ compiler; install the package `g++`")
    # The package comes with the headers that it was built from.
    folders = [".", "open_spiel/abseil-cpp", "open_spiel/json/include"]
    headers = [f"-isystem{spiel.parent / folder}" for folder in folders]
    flags = ["-std=c++20", "-O3", "-shared", "-fPIC", *headers]
    built.parent.mkdir(parents=True, exist_ok=True)
    # A build that is interrupted must not pass for a finished one.
    unfinished = built.with_suffix(f".{os.getpid()}")
    output_of([compiler, *flags, str(SOURCE), str(spiel), "-o", str(unfinished)])
    unfinished.replace(built)


@dataclass(frozen=True)
class IsMcts:
    """Searches until the time is up, unless it has only one move.

    The defaults did best in self-play at 26 ms. An exploration of 1, MAX_VALUE and merging were
    about as good; 0.25, 4 and NORMALIZED_VISIT_COUNT were worse.
    """

    seconds: float
    exploration: float = 2.0
    final_policy: str = "MAX_VISIT_COUNT"
    # OpenSpiel's `use_observation_string`: one node for each view of the board, however it came about.
    merges_move_orders: bool = False

    @contextmanager
    def seated(self, variant: str, seed: int) -> Iterator[Chooser]:
        library()  # Loading it is not part of the first move's time.
        chance = random.Random(seed)
        position = Position(variant)

        def choose(moves: Sequence[str]) -> str:
            position.catch_up(moves)
            if position.state.is_terminal():
                raise BenchError(f"only OpenSpiel ends this game of {variant}: {' '.join(moves)}")
            action = self.search(view_of(position.state), chance.getrandbits(31))
            return moves_of(variant, position.state, action)[0]

        yield choose

    def search(self, view: View, seed: int) -> int:
        action: int = library().choose(
            ctypes.byref(view),
            seed,
            ctypes.c_double(self.seconds),
            ctypes.c_double(self.exploration),
            int(getattr(pyspiel.ISMCTSFinalPolicyType, self.final_policy)),
            ctypes.c_bool(self.merges_move_orders),
        )
        if action == FAILED:
            raise BenchError("OpenSpiel's IS-MCTS failed")
        return action


def check_resampler() -> None:
    """Beating a rival that guesses badly would prove nothing, and nor would losing to one that peeks."""
    for game in CHECKED_GAMES:
        position = Position("phantom")
        position.catch_up(game.split())
        if not draws_fairly(position.state):
            raise BenchError(f"the resampler in {SOURCE} disagrees with OpenSpiel's rules after `{game}`")


def draws_fairly(state: pyspiel.State) -> bool:
    """Whether it draws only possible worlds, and each about as often as it should."""
    weights = dict(possible_worlds(state, state.get_game().new_initial_state(), 1.0))
    total = sum(weights.values())
    drawn = drawn_worlds(view_of(state))
    for history, weight in weights.items():
        expected = DRAWS * weight / total
        # Adding one allows for worlds too rare for the bell curve to fit.
        if abs(drawn[history] - expected) > DEVIATIONS * math.sqrt(expected + 1):
            return False
    return drawn.keys() <= weights.keys()


def drawn_worlds(view: View) -> Counter[str]:
    histories: list[bytes] = []
    report = ctypes.CFUNCTYPE(None, ctypes.c_char_p)(histories.append)
    if library().draw_worlds(ctypes.byref(view), 1, DRAWS, report) == FAILED:
        raise BenchError(f"the resampler in {SOURCE} failed")
    return Counter(history.decode() for history in histories)


def possible_worlds(real: pyspiel.State, guess: pyspiel.State, weight: float) -> Iterator[tuple[str, float]]:
    """The slow way, by OpenSpiel's rules: each history that the player to move cannot tell from `real`."""
    if guess.is_terminal():
        return
    player = real.current_player()
    actions = guess.legal_actions()
    if guess.current_player() != player:
        for action in actions:
            yield from possible_worlds(real, guess.child(action), weight / len(actions))
        return
    untried = [
        move.action for move in real.full_history() if move.player == player and move.action in actions
    ]
    if untried:
        yield from possible_worlds(real, guess.child(untried[0]), weight)
    elif guess.information_state_string(player) == real.information_state_string(player):
        yield digits(guess.history()), weight
