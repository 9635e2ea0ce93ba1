import unittest

from house_rule import Board, Placement, X
from plugin import Settings
from rules import Rules


def allowed(rows, played, cell):
    rule, board = Rules(Settings(options={"moves": 4})), Board.from_rows(rows)
    return rule.forbid(board, played, Placement(1, X, board.cell(cell))) is None


class RuleBook(unittest.TestCase):
    def test_the_edge_opens_after_four_moves(self):
        self.assertTrue(allowed(".../.../...", 0, "b2"))
        self.assertFalse(allowed(".../.../...", 3, "a1"))
        self.assertTrue(allowed(".../.../...", 4, "a1"))

    def test_the_edge_opens_when_the_middle_is_full(self):
        self.assertTrue(allowed(".../.O./...", 1, "a1"))
