"""Rows of results, and the Markdown tables that show them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One measurement. `met` is None where there is no target."""

    measure: str
    figure: str
    target: str = ""
    met: bool | None = None
    detail: str = ""


@dataclass(frozen=True)
class Score:
    """The results of a match, from one player's side."""

    won: int
    drawn: int
    lost: int

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def share(self) -> float:
        return (2 * self.won + self.drawn) / (2 * self.games)

    def reaches(self, percent: int) -> bool:
        return self.share >= percent / 100

    def interval(self) -> tuple[float, float]:
        """Wilson's 95 % interval. Counting a draw as half a win makes it a little too wide."""
        spread = 1.96**2 / self.games
        middle = (self.share + spread / 2) / (1 + spread)
        radius = math.sqrt(spread * self.share * (1 - self.share) + spread**2 / 4) / (1 + spread)
        return max(0.0, middle - radius), min(1.0, middle + radius)

    def figure(self) -> str:
        low, high = self.interval()
        return f"{100 * self.share:.1f} % ({100 * low:.0f} to {100 * high:.0f})"

    def __str__(self) -> str:
        return f"{self.won} won, {self.drawn} drawn, {self.lost} lost"


def duration(seconds: float) -> str:
    if seconds < 0.001:
        return f"{seconds * 1000:.2f} ms"
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def within(measure: str, seconds: float, limit: float, detail: str = "") -> Row:
    return Row(measure, duration(seconds), f"≤ {limit * 1000:g} ms", seconds <= limit, detail)


def ratio_at_most(measure: str, ratio: float, limit: float, detail: str) -> Row:
    return Row(measure, f"{ratio:.2f}×", f"≤ {limit:g}×", ratio <= limit, detail)


def print_table(title: str, rows: Iterable[Row]) -> int:
    """Prints each row as soon as it is measured, and returns how many missed their targets."""
    print(f"## {title}\n\n| Measure | Figure | Target | Result | Detail |\n|---|---|---|---|---|", flush=True)
    missed = 0
    for row in rows:
        result = {True: "met", False: "**missed**", None: ""}[row.met]
        print(f"| {row.measure} | {row.figure} | {row.target} | {result} | {row.detail} |", flush=True)
        missed += row.met is False
    print()
    return missed
