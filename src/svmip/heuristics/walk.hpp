#pragma once

#include <random>

#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/problem/shared_best.hpp"

namespace svmip {

inline std::mt19937_64 generator_for(unsigned seed, unsigned thread) {
  std::seed_seq seeds{seed, thread};
  return std::mt19937_64(seeds);
}

/// Goes from one local optimum of a capped loss to a nearby one, and sometimes accepts a worse. One
/// thread's working state.
class Walk {
 public:
  Walk(const Problem& problem, HingeFitter& fitter, SharedBest& best,
       const std::mt19937_64& random);

  /// True if the step found a new best rule.
  bool step(const Deadline& deadline);

 private:
  double draw_slope(std::span<const double> margins);
  void blur(std::vector<double>& margins, double slope);
  void move_some(std::vector<double>& margins);
  double uniform() { return std::uniform_real_distribution<double>()(random_); }

  const Problem& problem_;
  HingeFitter& fitter_;
  SharedBest& best_;
  std::mt19937_64 random_;
  Incumbent current_;
  std::size_t steps_ = 0;
};

}  // namespace svmip
