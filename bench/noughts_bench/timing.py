"""Whether `hint` keeps to its time, on every bundled variant."""

import random
from collections.abc import Iterator

from .options import Options
from .program import Noughts, time_flag
from .report import Row, duration, within

SECONDS = 0.1
ALLOWANCE = 0.02
MOVES_BETWEEN_SAMPLES = 4


def measure(noughts: Noughts, options: Options) -> Iterator[Row]:
    for variant in filter(options.wants, (each["name"] for each in noughts.variants())):
        samples = []
        for moves in positions(noughts, variant, options):
            position = [variant, "--moves", " ".join(moves)]
            # Starting and loading the rules come before the clock, and `referee` does just that much.
            loading = noughts.median_seconds(3, "referee", *position)
            whole = noughts.seconds("hint", *position, *time_flag(SECONDS))
            samples.append((whole - loading, whole, " ".join(moves)))
        thinking, whole, worst = max(samples)
        detail = f"{duration(whole)} with start-up, " + (f"after `{worst}`" if worst else "on the first move")
        yield within(f"{variant}, past {SECONDS * 1000:g} ms", max(0, thinking - SECONDS), ALLOWANCE, detail)


def positions(noughts: Noughts, variant: str, options: Options) -> Iterator[list[str]]:
    """Samples a random game, from its start until it ends or there are enough samples."""
    chance = random.Random(options.seed)
    moves: list[str] = []
    for played in range((options.runs - 1) * MOVES_BETWEEN_SAMPLES + 1):
        verdict = noughts.referee(variant, moves)
        # `hint` has no move to give while a roll is next.
        while verdict.get("chance"):
            moves.append(chance.choice(verdict["legal"]))
            verdict = noughts.referee(variant, moves)
        if verdict["status"] != "playing":
            return
        if played % MOVES_BETWEEN_SAMPLES == 0:
            yield list(moves)
        moves.append(chance.choice(verdict["legal"]))
