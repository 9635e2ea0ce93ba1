"""OpenSpiel, as a rival at random games, an opponent and a second referee."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import pyspiel

from .match import Chooser, MoveLimitError, Played
from .program import BenchError
from .spiel_names import moves_of

GAMES = {
    "classic": "tic_tac_toe",
    "gomoku": "gomoku(size=15)",
    "connect-four": "connect_four",
    "qubic": "gomoku(size=4,dims=3,connect=4)",
    "ultimate": "ultimate_tic_tac_toe",
    "pentago": "pentago",
    "nine-mens-morris": "nine_mens_morris",
    "phantom": "phantom_ttt(obstype=reveal-nothing)",
}
# What OpenSpiel's own MCTS example uses.
EXPLORATION = 2.0
MEMORY_MB = 1000
BATCH = 500


def playouts_per_second(variant: str, seconds: float, seed: int) -> float:
    """A search of one simulation only evaluates its root, which is one batch of games in C++."""
    game = pyspiel.load_game(GAMES[variant])
    evaluator = pyspiel.RandomRolloutEvaluator(BATCH, seed)
    bot = pyspiel.MCTSBot(game, evaluator, EXPLORATION, 1, MEMORY_MB, False, seed, False)
    start = game.new_initial_state()
    started, played = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < seconds:
        bot.mcts_search(start)
        played += BATCH
    return played / elapsed


class Position:
    """An OpenSpiel state that speaks our names for moves."""

    def __init__(self, variant: str) -> None:
        self.variant = variant
        self.state = pyspiel.load_game(GAMES[variant]).new_initial_state()
        self.moves: list[str] = []

    def apply(self, action: int) -> None:
        self.moves += moves_of(self.variant, self.state, action)
        self.state.apply_action(action)

    def catch_up(self, moves: Sequence[str]) -> None:
        """Plays those of the moves that are new, but stops at the move limit."""
        while len(self.moves) < len(moves) and not self.is_at_move_limit():
            to_come = list(moves[len(self.moves) :])
            action = self.first_action(self.state, to_come)
            if action is None:
                raise BenchError(f"OpenSpiel refuses {to_come[0]} in this game: {' '.join(moves)}")
            self.apply(action)

    def first_action(self, state: pyspiel.State, moves: list[str]) -> int | None:
        """The action with which these moves begin."""
        action: int
        for action in state.legal_actions():
            names = moves_of(self.variant, state, action)
            if names and names == moves[: len(names)]:
                return action
            # An action with no name is right if the move can follow it.
            if not names and self.first_action(state.child(action), moves) is not None:
                return action
        return None

    def is_at_move_limit(self) -> bool:
        """OpenSpiel stops morris after 200 turns, and has no other kind of draw in it."""
        return (
            self.variant == "nine-mens-morris" and self.state.is_terminal() and not any(self.state.returns())
        )


def confirm(variant: str, game: Played) -> None:
    """Checks our referee wherever the two have the same rules, so that a score is not our word alone."""
    position = Position(variant)
    if variant == "pentago" and "=" not in game.moves[-1]:
        # OpenSpiel does not end the game at a five made by placing, and has no action without a turn.
        position.catch_up(game.moves[:-1])
        return
    position.catch_up(game.moves)
    if position.is_at_move_limit():
        return
    if variant == "nine-mens-morris" and game.result == "drawn" and not position.state.is_terminal():
        return  # OpenSpiel has no draw by repetition.
    expected = {"won": 1, "drawn": 0, "lost": -1}[game.result]
    if not position.state.is_terminal() or position.state.returns()[game.seat - 1] != expected:
        raise BenchError(f"OpenSpiel disputes the result of this game of {variant}: {' '.join(game.moves)}")


@dataclass(frozen=True)
class Mcts:
    """Thinks about each of its actions until the time is up, or until it has proved the result."""

    seconds: float

    @contextmanager
    def seated(self, variant: str, seed: int) -> Iterator[Chooser]:
        bot = pyspiel.MCTSBot(
            game=pyspiel.load_game(GAMES[variant]),
            evaluator=pyspiel.RandomRolloutEvaluator(1, seed),
            uct_c=EXPLORATION,
            max_simulations=10**9,
            max_memory_mb=MEMORY_MB,
            solve=True,
            seed=seed,
            verbose=False,
            max_wall_clock_time=self.seconds,
        )
        position = Position(variant)

        def choose(moves: Sequence[str]) -> str:
            position.catch_up(moves)
            # An action may give no move yet, or one more that is kept for the next call.
            while len(position.moves) <= len(moves):
                if position.is_at_move_limit():
                    raise MoveLimitError
                if position.state.is_terminal():
                    raise BenchError(f"only OpenSpiel ends this game of {variant}: {' '.join(moves)}")
                position.apply(bot.step(position.state))
            return position.moves[len(moves)]

        yield choose
