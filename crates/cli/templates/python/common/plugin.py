"""What every noughts plugin has in common. Seats are numbered from 1."""

import functools
import json
import sys
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NotRequired, ParamSpec, TypedDict, TypeVar

if sys.platform == "wasi":
    from wit_world.imports import host


class Option(TypedDict):
    """An integer has `min` and `max`, and a choice has `choices`."""

    name: str
    type: Literal["integer", "boolean", "choice"]
    default: int | bool | str
    help: str
    min: NotRequired[int]
    max: NotRequired[int]
    choices: NotRequired[list[str]]


class About(TypedDict):
    """How a plugin introduces itself. Saved games record `version`."""

    name: str
    version: str
    summary: str
    options: list[Option]


@dataclass
class Settings:
    """The options, each seat's letter and, for a house rule, the ruleset's keys."""

    options: dict[str, Any]
    marks: list[str] = field(default_factory=lambda: ["X", "O", "Y", "Z"])
    keys: dict[str, Any] = field(default_factory=dict)


class Unsuitable(Exception):
    """Raise this from `__init__`, with a sentence that says why the settings cannot be played."""


class Plugin(ABC):
    """The object holds only what the settings decide. Never change it after `__init__`."""

    about: ClassVar[About]

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @abstractmethod
    def rules(self) -> list[str]:
        """The rules in words, a sentence or two at a time."""


def log(text: str) -> None:
    """Writes a line that `noughts --trace` shows. Use it in place of `print`, which traps."""
    if sys.platform == "wasi":
        host.log(text)
    else:
        print(text, file=sys.stderr)


def cell_name(x: int, y: int) -> str:
    """The name of the cell in column `x` and row `y`, from 0: a1 is bottom left."""
    name, column = str(y + 1), x + 1
    while column > 0:
        column, letter = divmod(column - 1, 26)
        name = chr(ord("a") + letter) + name
    return name


def to_bytes(value: object) -> bytes:
    """Equal values give equal bytes, as noughts requires of a state."""
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply")


def reported(call: Callable[Arguments, Reply]) -> Callable[Arguments, Reply]:
    """A trap carries no text, so an exception goes out through the log before it."""

    @functools.wraps(call)
    def report(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Reply:
        try:
            return call(*args, **kwargs)
        except Exception as error:
            # The traceback module's formatters open source files, which the sandbox forbids.
            *_, (frame, line) = traceback.walk_tb(error.__traceback__)
            file = frame.f_code.co_filename.rpartition("/")[2]
            if type(error).__module__ != "componentize_py_types":  # a refusal, not a fault
                log(f"{type(error).__name__} at {file}:{line}: {error}")
            raise

    return report
