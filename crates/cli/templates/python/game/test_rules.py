import unittest

from game import Over
from plugin import Settings
from rules import Rules

game = Rules(Settings(options={"size": 5}))


def legal(state):
    return {game.name(state, move): move for move in game.moves(state)}


def after(moves):
    state = game.start()
    for name in moves.split():
        game.play(state, legal(state)[name])
    return state


class RuleBook(unittest.TestCase):
    def test_a_mark_closes_the_squares_around_it(self):
        self.assertEqual(list(legal(after("b2 b4 d2"))), ["d4", "e4", "d5", "e5"])

    def test_the_last_move_wins(self):
        self.assertEqual(game.status(after("b2 b4 d2 d4")), Over([2]))
