"""Connects `Rules` to the house-rule world of noughts.wit."""

import json
from typing import Any

from componentize_py_types import Err
from wit_world import exports
from wit_world.exports import house_rule as wit

from house_rule import Board, Placement
from plugin import Settings, Unsuitable, reported, to_bytes
from rules import Rules

rule: Rules
geometry: dict[str, Any]


class Plugin(exports.Plugin):
    @reported
    def about(self) -> str:
        return json.dumps({**Rules.about, "powers": Rules.powers})

    @reported
    def configure(self, settings: str) -> str:
        global rule, geometry
        given = json.loads(settings)
        geometry = given["board"]
        try:
            rule = Rules(Settings(given["options"], given["marks"], given["keys"]))
        except Unsuitable as reason:
            raise Err(str(reason)) from None
        return json.dumps({"rules": rule.rules()})


class HouseRule(exports.HouseRule):
    @reported
    def set_up(self, cells: bytes) -> wit.Effect:
        board = board_of(cells)
        memory = rule.set_up(board)
        return wit.Effect(to_bytes(memory), edits(cells, board), False)

    @reported
    def forbid(
        self, cells: bytes, memory: bytes, candidates: list[wit.Placement]
    ) -> list[wit.Objection]:
        board, remembered = board_of(cells), json.loads(memory)
        return objections([rule.forbid(board, remembered, placement(each)) for each in candidates])

    @reported
    def after_move(self, cells: bytes, memory: bytes, played: wit.Placement) -> wit.Effect:
        board = board_of(cells)
        effect = rule.after_move(board, json.loads(memory), placement(played))
        return wit.Effect(to_bytes(effect.memory), edits(cells, board), effect.another_turn)

    @reported
    def judge(
        self, cells: bytes, memory: bytes, played: wit.Placement, lines: list[list[int]]
    ) -> wit.Judgement:
        scene = board_of(cells), json.loads(memory), placement(played)
        reasons = [rule.veto(*scene, line) for line in lines]
        counted = [line for line, reason in zip(lines, reasons, strict=True) if reason is None]
        verdict = rule.decide(*scene, counted)
        decided = wit.Verdict(bytes(verdict.winners), verdict.reason) if verdict else None
        return wit.Judgement(objections(reasons), decided)

    @reported
    def counters(self, memory: bytes) -> list[wit.Counter]:
        return [wit.Counter(*counter) for counter in rule.counters(json.loads(memory)).items()]


def board_of(cells: bytes) -> Board:
    return Board(bytearray(cells), geometry["size"], geometry["wrap"], geometry["directions"])


def placement(wire: wit.Placement) -> Placement:
    return Placement(wire.seat, wire.mark, wire.cell, wire.origin)


def edits(before: bytes, after: Board) -> list[wit.Edit]:
    return [wit.Edit(cell, now) for cell, now in enumerate(after.cells) if now != before[cell]]


def objections(reasons: list[str | None]) -> list[wit.Objection]:
    return [wit.Objection(at, reason) for at, reason in enumerate(reasons) if reason is not None]
