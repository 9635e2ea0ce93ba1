"""How well `hard` plays when marks are hidden, and when a coin decides who moves."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import product
from statistics import fmean

from . import expectimax, ismcts, spiel
from .expectimax import SEATS, START, Chances
from .match import Computer, Match, Played, score_of, score_row
from .options import Options
from .program import BenchError, Noughts
from .report import Row, duration, ratio_at_most

PHANTOM_GAMES = 1000
PHANTOM_MILLISECONDS = 20
PHANTOM_PERCENT = 50
START_UP_RUNS = 25
# If our moves take more than this many times as long as theirs, the match was not at equal time.
TIME_RATIO = 1.1

RANDOM_TURN_MILLISECONDS = 100
MISTAKES_SHOWN = 5
# True chances are 512ths, so half of one allows for rounding and lets no wrong answer through.
TOLERANCE = 1 / 1024


def measure(noughts: Noughts, options: Options) -> Iterator[Row]:
    if options.wants("phantom"):
        yield from phantom_match(noughts, options)
    if options.wants("random-turn"):
        yield random_turn_moves(noughts, options)
        yield chances_row(noughts, [], expectimax.before_roll(START, "1"))
        # Before the first roll the seats are alike, which would hide chances given for the wrong one.
        for seat in SEATS:
            yield chances_row(noughts, expectimax.moves_to(START, seat), expectimax.to_move(START, seat))


def phantom_match(noughts: Noughts, options: Options) -> Iterator[Row]:
    seconds = (options.move_time or PHANTOM_MILLISECONDS) / 1000
    # Each of our moves also starts a process, so the rival gets that much longer to think.
    start_up = noughts.median_seconds(START_UP_RUNS, "referee", "phantom")
    rival = ismcts.IsMcts(seconds + start_up)
    ismcts.check_resampler()

    # No opening moves: a random one would spoil a plan that rests on what the other seat cannot see.
    openings = [()] * math.ceil((options.games_asked or PHANTOM_GAMES) / 2)
    title = f"phantom at {seconds * 1000:g} ms against IS-MCTS"
    games = Match(title, noughts, "phantom", Computer(noughts, seconds), rival, openings).play(options)
    for game in games:
        spiel.confirm("phantom", game)
        confirm_turns(game)

    yield score_row(title, games, PHANTOM_PERCENT)
    # The first seat has a large advantage, so only the two together have a target.
    for seat in (1, 2):
        score = score_of([game for game in games if game.seat == seat])
        yield Row(f"phantom, from seat {seat}", score.figure(), detail=str(score))
    yield time_row(games, start_up)


def confirm_turns(game: Played) -> None:
    """A bump keeps the turn, so the referees could agree on the result but not on who was to move."""
    position = spiel.Position("phantom")
    position.catch_up(game.moves)
    seats = [move.player + 1 for move in position.state.full_history()]
    if seats.count(game.seat) != len(game.our_seconds):
        raise BenchError(f"OpenSpiel disputes the turns in this game of phantom: {' '.join(game.moves)}")


def time_row(games: Sequence[Played], start_up: float) -> Row:
    ours = fmean(seconds for game in games for seconds in game.our_seconds)
    theirs = fmean(seconds for game in games for seconds in game.their_seconds)
    detail = f"ours includes about {duration(start_up)} a move of starting up"
    return ratio_at_most("phantom, our time against IS-MCTS's", ours / theirs, TIME_RATIO, detail)


def random_turn_moves(noughts: Noughts, options: Options) -> Row:
    seconds = (options.move_time or RANDOM_TURN_MILLISECONDS) / 1000
    positions = list(product(boards_up_to_symmetry(options.seed), SEATS))
    mistakes = []
    with Computer(noughts, seconds).seated("random-turn", options.seed) as choose:
        for board, seat in positions:
            moves = expectimax.moves_to(board, seat)
            move = choose(moves)
            chances = expectimax.after_each_move(board, seat).get(move)
            if chances is None:
                raise BenchError(f"`hint random-turn` gave the illegal {move} after `{' '.join(moves)}`")
            if lost := expectimax.to_move(board, seat).value - chances.value:
                mistakes.append(f"{move} after `{' '.join(moves)}` loses {lost:.3f}")

    title = f"random-turn at {seconds * 1000:g} ms, moves that lose value"
    notes = [f"in all {len(positions):,} positions with a choice, up to symmetry", *mistakes[:MISTAKES_SHOWN]]
    return Row(title, str(len(mistakes)), "0", not mistakes, "; ".join(notes))


def boards_up_to_symmetry(seed: int) -> Iterator[str]:
    """Each faces a random way, so that a fault on one side of the board cannot hide."""
    chance = random.Random(seed)
    for board in expectimax.boards_with_a_choice():
        alike = expectimax.symmetries(board)
        if board == min(alike):
            yield chance.choice(alike)


def chances_row(noughts: Noughts, moves: Sequence[str], exact: Chances) -> Row:
    reply = noughts.ask("solve", "random-turn", "--moves", " ".join(moves))
    if not reply.get("chances"):
        raise BenchError(f"`solve random-turn` gave no chances: {reply}")
    given = reply["chances"]
    agrees = all(abs(given[result] - chance) < TOLERANCE for result, chance in asdict(exact).items())
    where = f"after `{' '.join(moves)}`" if moves else "at the start"
    figure = percentages(Chances(given["win"], given["draw"], given["loss"]))
    return Row(f"random-turn, `solve` {where}", figure, percentages(exact), agrees, "win, draw, loss")


def percentages(chances: Chances) -> str:
    return f"{100 * chances.win:.2f}, {100 * chances.draw:.2f}, {100 * chances.loss:.2f} %"
