"""Tests a sequence of moves with the real engine, and no build."""

import json
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import calls
from plugin import Refused


@dataclass
class Ruling:
    """What `noughts referee --json` says."""

    status: str
    """playing, won, draw or illegal."""
    reason: str
    turn: int | None = None
    chance: bool = False
    """Whether a roll is next. Then `legal` has its outcomes."""
    winners: list[int] = field(default_factory=list)
    legal: list[str] = field(default_factory=list)
    index: int | None = None
    """The number of the illegal move, from 1."""


def referee(moves: str, *assignments: str, variant: str = "{{name}}.toml") -> Ruling:
    """Judges moves with rules.py as it is now. Each assignment is as for `--set`."""
    command = [os.environ.get("NOUGHTS", "noughts"), "referee", "--stand-in", "--json"]
    command += ["--moves", moves, variant, *(f"--set={each}" for each in assignments)]
    pipe = subprocess.PIPE
    folder = Path(__file__).parent
    with subprocess.Popen(
        command, cwd=folder, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8"
    ) as noughts:
        ruling = Conversation(noughts).serve()
    return Ruling(**{name: ruling[name] for name in Ruling.__annotations__ if name in ruling})


class Conversation:
    """noughts calls the rules with lines of JSON, and its last line is the ruling."""

    def __init__(self, noughts: "subprocess.Popen[str]") -> None:
        self.noughts = noughts
        self.instances: dict[int, calls.Running] = {}

    def serve(self) -> Any:
        message = self.exchange({"exports": calls.EXPORTS})
        while "call" in message:
            name = message["call"].replace("-", "_")
            reply = self.answer(message["instance"], name, message["arguments"])
            message = self.exchange({"reply": reply})
        return message

    def answer(self, instance: int, name: str, arguments: list[Any]) -> object:
        if name == "about":
            return calls.about()
        try:
            if name == "configure":
                self.instances[instance] = calls.Running(arguments[0], self.ask)
                return {"Ok": self.instances[instance].reply}
            reply = getattr(self.instances[instance], name)(*as_records(arguments))
            return {"Ok": reply} if name == "parse" else reply
        except Refused as reason:
            return {"Err": str(reason)}

    def ask(self, name: str, *arguments: object) -> Any:
        answer = self.exchange({"ask": {"name": name, "arguments": arguments}})["answer"]
        return as_records(answer)

    def exchange(self, message: object) -> Any:
        assert self.noughts.stdin and self.noughts.stdout and self.noughts.stderr
        # Bytes cross as lists of numbers, and records as objects.
        text = json.dumps(
            message, default=lambda each: list(each) if isinstance(each, bytes) else vars(each)
        )
        self.noughts.stdin.write(text + "\n")
        self.noughts.stdin.flush()
        line = self.noughts.stdout.readline()
        if not line:
            raise AssertionError(f"noughts gave no ruling:\n{self.noughts.stderr.read()}")
        return json.loads(line)


def as_records(value: Any) -> Any:
    """JSON as the sandbox would give it, with the fields of a record as attributes."""
    if isinstance(value, dict):
        return SimpleNamespace(**{name: as_records(each) for name, each in value.items()})
    return [as_records(each) for each in value] if isinstance(value, list) else value
