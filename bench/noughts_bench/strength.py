"""How well `hard` plays against other programs, and with a second thread."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from . import figrid, spiel
from .match import Computer, Match, Player, score_row
from .options import Options
from .program import Noughts
from .report import Row

SECONDS = 0.1
SECONDS_FOR_MCTS = 0.2
PERCENT_FOR_TWO_THREADS = 60


@dataclass(frozen=True)
class Target:
    """The score to reach in a game, with this long for each of our moves."""

    variant: str
    percent: int
    seconds: float = SECONDS


AGAINST_MCTS = [
    Target("gomoku", 100),
    Target("qubic", 90),
    Target("connect-four", 80),
    Target("ultimate", 50, seconds=0.02),
    Target("pentago", 80, seconds=0.02),
    Target("nine-mens-morris", 80, seconds=0.02),
]
AGAINST_FIGRID = Target("gomoku", 70)


def against(rival: Player, name: str, target: Target, noughts: Noughts, options: Options) -> Row:
    title = f"{target.variant} at {target.seconds * 1000:g} ms against {name}"
    games = Match(title, noughts, target.variant, Computer(noughts, target.seconds), rival).play(options)
    for game in games:
        spiel.confirm(target.variant, game)
    return score_row(title, games, target.percent)


def against_openspiel(noughts: Noughts, options: Options) -> Iterator[Row]:
    for target in AGAINST_MCTS:
        if options.wants(target.variant):
            yield against(spiel.Mcts(SECONDS_FOR_MCTS), "MCTS", target, noughts, options)


def against_figrid(noughts: Noughts, options: Options) -> Iterator[Row]:
    if options.wants(AGAINST_FIGRID.variant):
        yield against(figrid.at_depth_four(), "figrid", AGAINST_FIGRID, noughts, options)


def between_threads(noughts: Noughts, options: Options) -> Iterator[Row]:
    two = Computer(noughts, SECONDS, threads=2)
    one = Computer(noughts, SECONDS, threads=1)
    for variant in filter(options.wants, ["connect-four", "gomoku", "ultimate"]):
        match = Match(f"{variant}, two threads against one", noughts, variant, two, one)
        # A second game at once would take the core whose worth is being measured.
        games = match.play(replace(options, jobs=1))
        yield score_row(match.title, games, PERCENT_FOR_TWO_THREADS)
