"""Runs the chosen sections, and turns their results into an exit status."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from . import (
    connect_four,
    connect_four_moves,
    gomocup,
    levels,
    playouts,
    puzzles,
    release,
    solver,
    startup,
    strength,
    studying,
    timing,
    uncertain,
)
from .options import Options, parse
from .program import BenchError, Noughts, cargo_build
from .report import Row, print_table

SECTIONS: dict[str, tuple[str, Callable[[Noughts, Options], Iterator[Row]]]] = {
    "startup": ("Start-up, large boards and long records", startup.measure),
    "playouts": ("Random games a second, on one thread", playouts.measure),
    "solver": ("Solving from the empty board", solver.measure),
    "release": ("Beside the first release", release.measure),
    "reach": ("The limit of the solver's reach", solver.measure_reach),
    "connect-four": ("Connect Four positions, against BitBully", connect_four.measure),
    "connect-four-moves": ("Connect Four moves at 100 ms, with a 95 % interval", connect_four_moves.measure),
    "puzzles": ("Wins found in pente and renju puzzles", puzzles.measure),
    "openspiel": (
        "Score against OpenSpiel's MCTS at 200 ms, with 95 % intervals",
        strength.against_openspiel,
    ),
    "figrid": ("Score against figrid at depth 4, with a 95 % interval", strength.against_figrid),
    "gomocup": ("Score against a Gomocup engine at 100 ms, with 95 % intervals", gomocup.measure),
    "uncertain": ("Hidden marks against IS-MCTS, and chance against exact play", uncertain.measure),
    "levels": ("Each level against the one below, with 95 % intervals", levels.measure),
    "studying": ("Comparing designs, and making puzzles", studying.measure),
    "timing": ("Worst overshoot of the time for a move", timing.measure),
    "threads": ("Two threads against one, with 95 % intervals", strength.between_threads),
}


def run(options: Options) -> int:
    """Returns the number of targets missed."""
    binary = options.noughts or cargo_build("noughts", "--locked")
    missed = 0
    with tempfile.TemporaryDirectory(prefix="noughts-bench-") as scratch:
        noughts = Noughts(binary.resolve(), Path(scratch) / "home")
        if unknown := set(options.only) - {variant["name"] for variant in noughts.variants()}:
            raise BenchError(f"--only {min(unknown)} is not a name in `noughts list`")
        measured = False
        for name in options.sections:
            title, measure = SECTIONS[name]
            rows = measure(noughts, options)
            if first := next(rows, None):
                missed += print_table(title, chain([first], rows))
                measured = True
    if not measured:
        raise BenchError("these sections measure none of the variants given with --only")
    return missed


def main() -> int:
    options = parse({name: title for name, (title, _) in SECTIONS.items()})
    try:
        missed = run(options)
    except (BenchError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print(f"Targets missed: {missed}.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
