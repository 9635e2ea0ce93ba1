"""Whether `hint` and `solve` find the wins in other people's puzzles."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from .options import Options
from .program import BenchError, Noughts, time_flag
from .puzzle_file import Kind, Puzzle, read_puzzles
from .report import Row

IN_TWO = Kind("pente", "in two")
BY_FOURS = Kind("renju", "by fours")
BY_THREES = Kind("renju", "by threes")
PERCENT = {IN_TWO: 100, BY_FOURS: 100, BY_THREES: 80}
SECONDS_TO_PROVE = {BY_FOURS: 1, BY_THREES: 3}


def measure(noughts: Noughts, options: Options) -> Iterator[Row]:
    assert options.puzzles
    everything = read_puzzles(options.puzzles, PERCENT.keys())
    for kind in PERCENT:
        puzzles = [puzzle for puzzle in everything if puzzle.kind == kind][: options.limit]
        if not puzzles or not options.wants(kind.variant):
            continue
        for puzzle in puzzles:
            check(noughts, options.puzzles, puzzle)
        if kind in SECONDS_TO_PROVE:
            yield from proofs(noughts, kind, puzzles)
        else:
            yield hints(noughts, kind, puzzles)


def check(noughts: Noughts, file: Path, puzzle: Puzzle) -> None:
    """A mistake in the file must not count as a puzzle that we failed."""
    place = f"{file}:{puzzle.line_number}"
    try:
        legal = noughts.referee(puzzle.kind.variant, puzzle.moves)["legal"]
    except BenchError as error:
        raise BenchError(f"{place}: the referee refuses the moves, so correct them: {error}") from error
    for answer in puzzle.answers:
        if answer not in legal:
            raise BenchError(f"{place}: the answer {answer!r} is not a legal move there; correct it")


def hints(noughts: Noughts, kind: Kind, puzzles: Sequence[Puzzle]) -> Row:
    failed = []
    for puzzle in puzzles:
        reply = noughts.ask("hint", kind.variant, "--moves", " ".join(puzzle.moves), "--threads", "1")
        if reply["move"] not in puzzle.answers:
            failed.append(puzzle)
    return share_row(f"{kind}, found by `hint`", len(puzzles), failed, PERCENT[kind])


def proofs(noughts: Noughts, kind: Kind, puzzles: Sequence[Puzzle]) -> Iterator[Row]:
    seconds = SECONDS_TO_PROVE[kind]
    failed = []
    wrong = []
    for puzzle in puzzles:
        reply = noughts.ask("solve", kind.variant, "--moves", " ".join(puzzle.moves), *time_flag(seconds))
        if reply["value"] != "win":
            failed.append(puzzle)
        if reply["value"] not in ("win", "unknown"):
            wrong.append(puzzle)
    yield share_row(f"{kind}, proved in {seconds} s", len(puzzles), failed, PERCENT[kind])
    yield Row(f"{kind}, wrong values", str(len(wrong)), "0", not wrong, failed_lines(wrong))


def share_row(what: str, count: int, failed: Sequence[Puzzle], percent: int) -> Row:
    solved = count - len(failed)
    target = "all" if percent == 100 else f"≥ {percent} %"
    return Row(what, f"{solved} of {count}", target, 100 * solved >= percent * count, failed_lines(failed))


def failed_lines(puzzles: Sequence[Puzzle]) -> str:
    numbers = ", ".join(str(puzzle.line_number) for puzzle in puzzles)
    return f"lines that failed: {numbers}" if puzzles else ""
