"""The gomoku engine figrid-board, driven through the Gomocup protocol."""

from pathlib import Path

from .brain import Brain
from .program import TARGET, cargo

VERSION = "1.2.0"
# The build that its README gives for match play. With no features it has no weights to load.
FEATURES = "embed-weights,codebook-eval"
DEPTH_FOUR = {"NORU_PBRAIN_FIXED_DEPTH": "1", "NORU_PBRAIN_MAX_DEPTH": "4"}


def install() -> Path:
    """Cargo does nothing if this version, with these features, is already there."""
    root, name = TARGET / "tools" / "figrid", "pbrain-figrid"
    flags = ["--quiet", "--locked", "--bin", name, "--features", FEATURES, "--root", str(root)]
    cargo("install", f"figrid-board@{VERSION}", *flags)
    return root / "bin" / name


def at_depth_four() -> Brain:
    return Brain([str(install())], environment=DEPTH_FOUR)
