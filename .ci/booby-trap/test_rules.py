"""The example's rolls and secrets, over the stand-in pipe."""

import unittest

from referee import referee


class RuleBook(unittest.TestCase):
    def test_both_traps_are_dealt_and_a_shift_keeps_the_turn(self):
        self.assertTrue(referee("trap=a1").chance)
        self.assertEqual(referee("trap=a1 trap=c3 shift=b2").turn, 1)
