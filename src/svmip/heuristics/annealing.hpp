#pragma once

#include <random>

#include "svmip/hinge/half_spaces.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/problem/shared_best.hpp"

namespace svmip {

/// Whether the problem has the 0-1 loss and no constraints, and is small enough for moves of single
/// examples to pay.
bool suits_annealing(const Problem& problem);

/// Simulated annealing on which examples a 0-1 rule keeps. Its rule is always the shortest that
/// meets their margins, and a move takes only a few pivots to find the next. One thread's working
/// state.
class Annealing {
 public:
  /// `fitter` makes exact the rules that are offered to `best`.
  Annealing(const HalfSpaces& spaces, HingeFitter& fitter, SharedBest& best,
            const std::mt19937_64& random);

  /// Tries to give up an example, or to take one back in exchange for a few others. True if that
  /// led to a new best rule.
  bool step(const Deadline& deadline);

 private:
  struct State {
    ShortestPoint shortest;
    std::vector<bool> kept;
    std::vector<double> margins;
    double loss = 0;
    double objective = kInfinity;
  };

  void restart();
  bool move(double temperature);
  void set_kept(State& state, std::size_t example, bool kept) const;
  bool settle(State& state, double limit);
  std::optional<std::size_t> pick_holder(const State& state, std::size_t spared);
  std::optional<std::size_t> pick_missed();
  bool take_back(double limit);
  double uniform() { return std::uniform_real_distribution<double>()(random_); }

  const HalfSpaces& spaces_;
  HingeFitter& fitter_;
  SharedBest& best_;
  std::mt19937_64 random_;
  double mean_cost_;
  double first_temperature_ = 0;
  std::size_t steps_ = 0;
  State state_;
  State trial_;
  std::vector<std::size_t> missed_;
};

}  // namespace svmip
