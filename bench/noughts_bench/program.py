"""Runs noughts, and the other programs that a benchmark needs."""

import json
import os
import pty
import select
import shlex
import shutil
import statistics
import subprocess
import tempfile
import termios
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

ROOT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()

# Seconds to wait for a screen.
PATIENCE = 10

Json = dict[str, Any]


class BenchError(Exception):
    """A measurement could not be made, which is not the same as a missed target."""


def cargo(*args: str, folder: Path = ROOT) -> str:
    """Returns cargo's output, and lets its progress through."""
    environment = os.environ | {"CARGO_TARGET_DIR": str(TARGET)}
    done = subprocess.run(
        ["cargo", *args], cwd=folder, env=environment, stdout=subprocess.PIPE, text=True, check=False
    )
    if done.returncode != 0:
        raise BenchError(f"`cargo {shlex.join(args)}` failed")
    return done.stdout


def cargo_build(name: str, *args: str, folder: Path = ROOT) -> Path:
    """Makes a release build, and returns the path of the executable called `name`."""
    output = cargo("build", "--release", "--message-format=json-render-diagnostics", *args, folder=folder)
    for message in map(json.loads, output.splitlines()):
        if message.get("executable") and message["target"]["name"] == name:
            return Path(message["executable"])
    raise BenchError(f"cargo built no executable called {name}")


def output_of(command: Sequence[str], environment: Mapping[str, str] | None = None, typed: str = "") -> str:
    done = subprocess.run(command, env=environment, input=typed, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        complaint = (done.stderr or done.stdout).strip()
        raise BenchError(f"`{shlex.join(command)}` exited with {done.returncode}: {complaint}")
    return done.stdout


def numbered_lines(file: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    try:
        text = file.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BenchError(f"{file} is not UTF-8, at byte {error.start}; save it as UTF-8") from error
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            yield number, line


def settings(*assignments: str) -> list[str]:
    return [word for assignment in assignments for word in ("--set", assignment)]


def time_flag(seconds: float) -> list[str]:
    return ["--time", f"{round(seconds * 1000)}ms"]


@dataclass(frozen=True)
class Noughts:
    """The binary under test, with a scratch folder for what it stores."""

    binary: Path
    home: Path

    def with_empty_home(self) -> Self:
        return replace(self, home=Path(tempfile.mkdtemp(dir=self.home.parent)))

    def text(self, *args: str, typed: str = "", under: Sequence[str] = ()) -> str:
        environment = os.environ | {"NOUGHTS_HOME": str(self.home)}
        return output_of([*under, str(self.binary), *args], environment, typed)

    def ask(self, *args: str) -> Json:
        reply: Json = json.loads(self.text(*args, "--json"))
        return reply

    def referee(self, variant: str, moves: Sequence[str]) -> Json:
        return self.ask("referee", variant, "--moves", " ".join(moves))

    def variants(self) -> list[Json]:
        listed: list[Json] = json.loads(self.text("list", "--json"))
        return listed

    def seconds(self, *args: str) -> float:
        """The time from starting the process to its exit."""
        started = time.perf_counter()
        self.text(*args)
        return time.perf_counter() - started

    def median_seconds(self, runs: int, *args: str) -> float:
        return statistics.median(self.seconds(*args) for _ in range(runs))

    def seconds_until_shown(self, text: str) -> float:
        """The time from starting the menu on a terminal of 80 by 24 until it has drawn `text`."""
        screen, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (24, 80))
        environment = os.environ | {"NOUGHTS_HOME": str(self.home), "TERM": "xterm-256color"}
        started = time.perf_counter()
        menu = subprocess.Popen(
            [self.binary], stdin=terminal, stdout=terminal, env=environment, start_new_session=True
        )
        try:
            drawn = b""
            while text.encode() not in drawn:
                if not select.select([screen], [], [], PATIENCE)[0]:
                    raise BenchError(f"the menu did not show `{text}`")
                drawn += os.read(screen, 1 << 16)
            return time.perf_counter() - started
        finally:
            menu.kill()
            menu.wait()
            os.close(screen)
            os.close(terminal)

    def peak_megabytes(self, *args: str) -> float:
        # A child's peak starts at its parent's size, so something smaller than Python must be the parent.
        gnu_time = shutil.which("gtime") or shutil.which("time")
        if gnu_time is None:
            raise BenchError("measuring memory needs GNU time; install the package `time` or `gnu-time`")
        with tempfile.NamedTemporaryFile("r") as kibibytes:
            self.text(*args, under=[gnu_time, "--format=%M", f"--output={kibibytes.name}"])
            return int(kibibytes.read()) * 1024 / 1e6
