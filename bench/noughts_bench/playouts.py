"""Random games a second, as ratios. The two sides take turns, so both meet the same load."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from . import spiel
from .options import Options
from .program import ROOT, Json, Noughts, cargo_build, output_of, time_flag
from .report import Row

SECONDS = 1.0
TIMES_OPENSPIEL = {"classic": 10, "gomoku": 30, "connect-four": 30, "qubic": 80, "ultimate": 5}
TIMES_NATIVE = 0.6


def measure(noughts: Noughts, options: Options) -> Iterator[Row]:
    def ours(variant: str) -> float:
        return rate(noughts.ask("bench", variant, *time_flag(SECONDS), "--seed", str(options.seed)))

    for variant, target in TIMES_OPENSPIEL.items():
        if options.wants(variant):
            theirs = partial(spiel.playouts_per_second, variant, SECONDS, options.seed)
            yield compare(f"{variant} / OpenSpiel", partial(ours, variant), theirs, target, options.runs)
    if options.wants("ultimate"):
        example = "native_playouts"
        binary = cargo_build(example, "-p", "ultimate", "--example", example, folder=ROOT / "plugins")
        wasm, native = partial(ours, "ultimate"), partial(native_rate, binary)
        yield compare("ultimate in wasm / native", wasm, native, TIMES_NATIVE, options.runs)


def rate(reply: Json) -> float:
    return float(reply["playouts"] / reply["seconds"])


def native_rate(binary: Path) -> float:
    return rate(json.loads(output_of([str(binary), str(SECONDS)])))


def compare(
    what: str, ours: Callable[[], float], theirs: Callable[[], float], target: float, runs: int
) -> Row:
    pairs = [(ours(), theirs()) for _ in range(runs)]
    ratios = [our_rate / their_rate for our_rate, their_rate in pairs]
    rates = " against ".join(f"{median(side):,.0f}" for side in zip(*pairs, strict=True))
    detail = f"{rates}; ratios from {min(ratios):.2f} to {max(ratios):.2f}"
    return Row(what, f"{median(ratios):.2f}×", f"≥ {target:g}×", median(ratios) >= target, detail)
