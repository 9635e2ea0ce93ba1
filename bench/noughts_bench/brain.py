"""Drives a gomoku engine, which the Gomocup protocol calls a brain, as a tournament manager does."""

import os
import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from string import ascii_lowercase
from threading import Thread

from .match import Chooser
from .program import BenchError

SIZE = 15
SECONDS_TO_ANSWER = 60
SECONDS_TO_EXIT = 2
# Lines that answer nothing. UNKNOWN is how some engines meet an INFO key that is new to them.
REMARKS = ("MESSAGE", "DEBUG", "UNKNOWN")


def point_of(move: str) -> tuple[int, int]:
    """The protocol counts from 0 at the top left."""
    return ascii_lowercase.index(move[0]), SIZE - int(move[1:])


def coordinates(move: str) -> str:
    x, y = point_of(move)
    return f"{x},{y}"


def board_command(moves: Sequence[str]) -> list[str]:
    lines = ["BOARD"]
    for index, move in enumerate(moves):
        is_own = index % 2 == len(moves) % 2
        lines.append(f"{coordinates(move)},{1 if is_own else 2}")
    return [*lines, "DONE"]


class Connection:
    """One running engine."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self.name = command[0]
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(self.name).parent,  # Engines look for their weights in the current folder.
            env={**os.environ, **environment},
            text=True,
            errors="replace",
        )
        self.has_board = False
        # A queue can be read with a time limit, and a pipe cannot. None marks the end.
        self.replies: SimpleQueue[str | None] = SimpleQueue()
        Thread(target=self.collect_replies, daemon=True).start()

    def collect_replies(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in map(str.strip, lines):
                if line and not line.upper().startswith(REMARKS):
                    self.replies.put(line)
        self.replies.put(None)

    def send(self, *lines: str) -> None:
        assert self.process.stdin
        # If the engine has stopped, the wait for its reply says so.
        with suppress(BrokenPipeError):
            print("\n".join(lines), file=self.process.stdin, flush=True)

    def ask(self, *lines: str) -> str:
        self.send(*lines)
        try:
            reply = self.replies.get(timeout=SECONDS_TO_ANSWER)
        except Empty:
            raise self.fault(f"did not answer `{lines[0]}` in {SECONDS_TO_ANSWER} s") from None
        if reply is None:
            raise self.fault(f"stopped without answering `{lines[0]}`")
        return reply

    def fault(self, what: str) -> BenchError:
        return BenchError(f"{self.name} {what}; check that it is a Gomocup engine, and has its own files")

    def start(self, info: Mapping[str, int]) -> None:
        reply = self.ask(f"START {SIZE}")
        if reply.upper() != "OK":
            raise self.fault(f"answered `START {SIZE}` with {reply!r}")
        for key, value in info.items():
            self.send(f"INFO {key} {value}")

    def choose(self, moves: Sequence[str]) -> str:
        # BOARD would let an engine forget what it has worked out, so only the first request uses it.
        command = [f"TURN {coordinates(moves[-1])}"] if self.has_board else board_command(moves)
        self.has_board = True
        reply = self.ask(*command)
        point = re.fullmatch(r"(-?\d+)\s*,\s*(-?\d+)", reply)
        if point is None:
            raise self.fault(f"answered {reply!r} after `{' '.join(moves)}`")
        x, y = map(int, point.groups())
        if x not in range(SIZE) or y not in range(SIZE):
            return reply  # It has no name, and is left for the referee to refuse.
        return f"{ascii_lowercase[x]}{SIZE - y}"

    def close(self) -> None:
        assert self.process.stdin
        self.send("END")
        with suppress(BrokenPipeError):
            self.process.stdin.close()
        try:
            self.process.wait(SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()


@dataclass(frozen=True)
class Brain:
    """A player with one process for each game. `info` gives it the rules, and there is no seed."""

    command: Sequence[str]
    info: Mapping[str, int] = field(default_factory=dict)
    environment: Mapping[str, str] = field(default_factory=dict)

    @contextmanager
    def seated(self, variant: str, seed: int) -> Iterator[Chooser]:
        connection = Connection(self.command, self.environment)
        try:
            connection.start(self.info)
            yield connection.choose
        finally:
            connection.close()
