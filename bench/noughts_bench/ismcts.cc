// Lets OpenSpiel's C++ IS-MCTS play phantom_ttt. ismcts.py builds this file and calls it.
//
// Each simulation starts from a "world": a guess at the whole game so far, hidden moves included.
// phantom_ttt has no resampler to make those guesses, and Python cannot give the C++ bot one.
// This file is only that resampler. The search and the rules are those compiled into pyspiel.

#include <algorithm>
#include <bit>
#include <cstring>
#include <exception>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "open_spiel/algorithms/is_mcts.h"

namespace {

using open_spiel::State;
namespace algorithms = open_spiel::algorithms;

// A set of squares, with one bit for each of OpenSpiel's actions. In octal, a digit is a row.
using Squares = unsigned;
constexpr int kSquareCount = 9;
constexpr Squares kLines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

// All that the bot is told. It matches `View` in ismcts.py.
struct View {
  int player;         // 0 moves first.
  const char* tries;  // The player's own moves in order, a digit each.
  Squares bumps;      // Those that met an opposing mark.
};

// A game in progress. It is much cheaper to copy than OpenSpiel's state.
struct World {
  char history[2 * kSquareCount] = {};  // Both players' moves, a digit each.
  int length = 0;
  int turn = 0;
  Squares marks[2] = {};
  Squares tried[2] = {};

  bool IsOver() const {
    const Squares newest = marks[1 - turn];
    const bool is_full = std::popcount(marks[0] | marks[1]) == kSquareCount;
    return is_full || std::ranges::any_of(kLines, [&](Squares line) { return (newest & line) == line; });
  }

  bool WouldBump(int square) const { return marks[1 - turn] & (1u << square); }

  World After(int square) const {
    World next = *this;
    next.history[next.length++] = '0' + square;
    next.tried[turn] |= 1u << square;
    if (!WouldBump(square)) {
      next.marks[turn] |= 1u << square;
      next.turn = 1 - turn;
    }
    return next;
  }
};

// Draws from every world that fits a view, each as often as an opponent who moves at random would
// bring it about. That makes all the possible boards equally likely, as is usual for IS-MCTS.
class Resampler {
 public:
  Resampler(const View& view, int seed) : view_(view), random_(seed) {
    Collect(World(), view.tries, 1.0);
    SPIEL_CHECK_FALSE(worlds_.empty());
    pick_ = std::discrete_distribution<size_t>(weights_.begin(), weights_.end());
    states_.resize(worlds_.size());
  }

  std::unique_ptr<State> Draw() {
    static const auto game = open_spiel::LoadGame("phantom_ttt");
    const size_t index = pick_(random_);
    // A copy costs less than playing the moves again, which leaves more time for the search.
    std::unique_ptr<State>& state = states_[index];
    if (!state) {
      state = game->NewInitialState();
      for (const char* move = worlds_[index].history; *move; ++move) state->ApplyAction(*move - '0');
    }
    return state->Clone();
  }

 private:
  // Keeps each way for `world` to go on in which the player makes `tries` and is then to move.
  void Collect(const World& world, const char* tries, double weight) {
    if (world.IsOver()) return;
    if (world.turn != view_.player) {
      const Squares tried = world.tried[world.turn];
      const int choices = kSquareCount - std::popcount(tried);
      for (int square = 0; square < kSquareCount; ++square) {
        const bool is_new = !(tried & (1u << square));
        if (is_new && CanStillFit(world, square, tries)) {
          Collect(world.After(square), tries, weight / choices);
        }
      }
    } else if (*tries) {
      const int square = *tries - '0';
      if (world.WouldBump(square) == DidBump(square)) Collect(world.After(square), tries + 1, weight);
    } else {
      worlds_.push_back(world);
      weights_.push_back(weight);
    }
  }

  // Saves time: the opponent cannot have taken a square on which the player later put a mark.
  bool CanStillFit(const World& world, int square, const char* tries) const {
    return world.WouldBump(square) || DidBump(square) || !std::strchr(tries, '0' + square);
  }

  bool DidBump(int square) const { return view_.bumps & (1u << square); }

  View view_;
  std::mt19937 random_;
  std::vector<World> worlds_;
  std::vector<double> weights_;
  std::discrete_distribution<size_t> pick_;
  std::vector<std::unique_ptr<State>> states_;
};

}  // namespace

// An exception cannot pass through ctypes, so these return -1. OpenSpiel has printed the reason.

// Returns the bot's action.
extern "C" int choose(const View* view, int seed, double seconds, double exploration, int final_policy,
                      bool merges_move_orders) try {
  std::mt19937 seeds(seed);
  Resampler resampler(*view, seeds());
  const auto evaluator = std::make_shared<algorithms::RandomRolloutEvaluator>(/*n_rollouts=*/1, seeds());
  algorithms::ISMCTSBot bot(seeds(), evaluator, exploration, /*max_simulations, unused with a time=*/0,
                            algorithms::kUnlimitedNumWorldSamples,
                            static_cast<algorithms::ISMCTSFinalPolicyType>(final_policy),
                            /*use_observation_string=*/merges_move_orders,
                            /*allow_inconsistent_action_sets=*/false, seconds);
  bot.SetResampler(
      [&](const State&, open_spiel::Player, std::function<double()>) { return resampler.Draw(); });
  // Even the state that it searches from is a guess, so the hidden marks never reach it.
  return bot.Step(*resampler.Draw());
} catch (const std::exception&) {
  return -1;
}

// Reports the histories of `count` draws, so that the resampler can be checked.
extern "C" int draw_worlds(const View* view, int seed, int count, void (*report)(const char*)) try {
  Resampler resampler(*view, seed);
  for (int drawn = 0; drawn < count; ++drawn) {
    std::string history;
    for (open_spiel::Action action : resampler.Draw()->History()) history += '0' + action;
    report(history.c_str());
  }
  return 0;
} catch (const std::exception&) {
  return -1;
}
