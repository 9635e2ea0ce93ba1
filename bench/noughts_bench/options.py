"""The command line."""

import argparse
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

GAMES = 100


@dataclass(frozen=True)
class Options:
    sections: Sequence[str]
    noughts: Path | None
    released: Path | None
    only: Sequence[str]
    games_asked: int | None
    move_time: int | None
    jobs: int
    log: Path | None
    seed: int
    runs: int
    solve_time: int | None
    positions: Path | None
    limit: int | None
    puzzles: Path | None
    engine: Path | None
    c4: Path | None

    @property
    def games(self) -> int:
        """The length of a match, for the sections that have no default of their own."""
        return self.games_asked or GAMES

    def wants(self, variant: str) -> bool:
        return not self.only or variant in self.only


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def existing_file(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {text!r}; check the path")
    return Path(text)


def executable(text: str) -> Path:
    path = existing_file(text)
    if not os.access(path, os.X_OK):
        raise argparse.ArgumentTypeError(f"{text!r} cannot be run; name a program, or use `chmod +x`")
    return path


def parse(titles: Mapping[str, str]) -> Options:
    listing = "\n".join(f"  {name:20}{title}" for name, title in titles.items())
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description="Measures noughts and prints Markdown tables. Run it on an idle machine.\n"
        "Exit status: 0 every target was met; 1 one was missed; 2 something could not be measured.",
        epilog=f"sections:\n{listing}\n\n"
        "With none named, all run but reach and those that lack their flag: connect-four needs\n"
        "--positions, gomocup --engine, puzzles --puzzles, and release --released.\n"
        "The target of threads is set for --games 200.\n"
        "BENCH_VENV names a Python environment to use in place of making one.\n\n"
        "example:\n  bench/run openspiel --only qubic --games 20 --log games.jsonl",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION")
    add("--noughts", type=Path, metavar="PATH", help="the binary to measure (default: build a release one)")
    add("--released", type=Path, metavar="PATH", help="a release build of version 0.1.0, to compare with")
    add("--only", action="append", default=[], metavar="VARIANT", help="measure this variant; repeatable")
    add(
        "--games",
        dest="games_asked",
        type=positive,
        metavar="N",
        help=f"games in a match (default: {GAMES}; in uncertain, 1000)",
    )
    add(
        "--move-time",
        type=positive,
        metavar="MS",
        help="for uncertain: milliseconds a move (default: 20 at phantom, 100 at random-turn)",
    )
    add("--jobs", type=positive, default=1, metavar="N", help="games to play at once (default: 1)")
    add("--log", type=Path, metavar="FILE", help="add each game as JSON, except those between levels")
    add("--seed", type=positive, default=1, metavar="N", help="for openings and players (default: 1)")
    add("--runs", type=positive, default=5, metavar="N", help="repeats of each timing (default: 5)")
    add("--solve-time", type=positive, metavar="SECONDS", help="for each solve (default: 60; in reach, 600)")
    add("--positions", type=Path, metavar="DIR", help="Connect Four positions in Pascal Pons's format")
    add("--limit", type=positive, metavar="N", help="positions of each set (default: all, or 200 random)")
    add(
        "--puzzles",
        type=existing_file,
        metavar="FILE",
        help="columns variant, wins, moves and answer, with tabs",
    )
    add("--engine", type=executable, metavar="PATH", help="any engine that speaks the Gomocup protocol")
    add("--c4", type=executable, metavar="PATH", help="for solver: a program that solves 7×6 Connect Four")
    arguments = parser.parse_intermixed_args()

    if not arguments.sections:
        can_run = {
            "reach": False,
            "connect-four": arguments.positions,
            "gomocup": arguments.engine,
            "puzzles": arguments.puzzles,
            "release": arguments.released,
        }
        arguments.sections = [name for name in titles if can_run.get(name, True)]
    for name in arguments.sections:
        if name not in titles:
            parser.error(f"there is no section {name!r}; choose from {', '.join(titles)}")
    if "connect-four" in arguments.sections and not (arguments.positions and arguments.positions.is_dir()):
        parser.error("connect-four needs --positions DIR, a folder of test sets from blog.gamesolver.org")
    if "gomocup" in arguments.sections and not arguments.engine:
        parser.error("gomocup needs --engine PATH, a program that speaks the Gomocup protocol")
    if "puzzles" in arguments.sections and not arguments.puzzles:
        parser.error("puzzles needs --puzzles FILE, with the columns variant, wins, moves and answer")
    return Options(**vars(arguments))
