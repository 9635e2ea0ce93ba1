"""How well the computer plays at 100 ms a move."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

from . import figrid, spiel
from .match import Hard, Match, Player, score_of, summary
from .options import Options
from .program import BenchError, Noughts, time_flag
from .report import Row, Score

SECONDS = 0.1
PERCENT_AGAINST_MCTS = {"gomoku": 100, "qubic": 90, "connect-four": 80}
PERCENT_AGAINST_FIGRID = 70
LEVELS = ["beginner", "easy", "medium", "hard"]


def against(rival: Player, name: str, variant: str, percent: int, noughts: Noughts, options: Options) -> Row:
    match = Match(f"{variant} against {name}", noughts, variant, Hard(noughts, SECONDS), rival)
    games = match.play(options)
    for game in games:
        spiel.confirm(variant, game)
    score = score_of(games)
    return Row(match.title, score.figure(), f"≥ {percent} %", score.share >= percent / 100, summary(games))


def against_openspiel(noughts: Noughts, options: Options) -> Iterator[Row]:
    for variant, percent in PERCENT_AGAINST_MCTS.items():
        if options.wants(variant):
            yield against(spiel.Mcts(2 * SECONDS), "MCTS", variant, percent, noughts, options)


def against_figrid(noughts: Noughts, options: Options) -> Iterator[Row]:
    if options.wants("gomoku"):
        rival = figrid.Figrid(figrid.install())
        yield against(rival, "figrid", "gomoku", PERCENT_AGAINST_FIGRID, noughts, options)


def ahead(what: str, score: Score, detail: str) -> Row:
    return Row(what, score.figure(), "> 50 %", score.won > score.lost, detail)


def between_threads(noughts: Noughts, options: Options) -> Iterator[Row]:
    two, one = Hard(noughts, SECONDS, threads=2), Hard(noughts, SECONDS, threads=1)
    for variant in filter(options.wants, ["connect-four", "ultimate"]):
        match = Match(f"{variant}, two threads against one", noughts, variant, two, one)
        # A second game at once would take the core whose worth is being measured.
        games = match.play(replace(options, jobs=1))
        yield ahead(match.title, score_of(games), summary(games))


def between_levels(noughts: Noughts, options: Options) -> Iterator[Row]:
    def series(variant: str, lower: str, upper: str) -> Row:
        players = ["--players", f"cpu:{upper},cpu:{lower}", "--names", "upper,lower"]
        flags = ["--games", str(options.games), "--threads", "1", "--seed", str(options.seed)]
        output = noughts.with_empty_home().text("play", variant, *players, *flags, *time_flag(SECONDS))
        if not (scores := re.findall(r"^Score: upper (\d+), lower (\d+)(?:, (\d+) draw)?", output, re.M)):
            raise BenchError(f"`noughts play {variant}` printed no score; use --games 2 or more")
        won, lost, drawn = (int(number or 0) for number in scores[-1])
        score = Score(won, drawn, lost)
        if score.games != options.games:
            raise BenchError(f"`noughts play {variant}` finished {score.games} of {options.games} games")
        return ahead(f"{variant}, {upper} against {lower}", score, str(score))

    variants = filter(options.wants, ["gomoku", "connect-four"])
    pairings = [(variant, *levels) for variant in variants for levels in pairwise(LEVELS)]
    with ThreadPoolExecutor(options.jobs) as pool:
        yield from pool.map(lambda pairing: series(*pairing), pairings)
