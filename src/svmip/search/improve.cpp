#include "svmip/search/improve.hpp"

#include <algorithm>
#include <future>
#include <numeric>
#include <random>

#include "svmip/search/heuristic.hpp"
#include "svmip/search/shared_best.hpp"

namespace svmip {
namespace {

/// A step that raises the objective by this many mean costs is taken with probability 1 / e.
constexpr double kTemperature = 0.3;
constexpr std::size_t kStepsBeforeReturning = 500;
constexpr std::size_t kMostMovedExamples = 30;

class Walk {
 public:
  Walk(const Problem& problem, Incumbent start, const SolveOptions& options, double bound,
       double stall)
      : problem_(problem),
        options_(options),
        bound_(bound),
        stall_(stall),
        best_(problem, std::move(start)) {
    patience_.seconds = stall;
  }

  Incumbent run() {
    // A fitter that is not direct holds a whole model, which is too large to have one a thread.
    const unsigned threads = has_direct_fitter(problem_) ? options_.threads : 1;
    std::vector<std::future<void>> others;
    for (unsigned k = 1; k < threads; ++k)
      others.push_back(std::async(std::launch::async, [this, k] { wander(k); }));
    wander(0);
    for (std::future<void>& other : others) other.get();
    return best_.get();
  }

 private:
  void wander(unsigned thread) {
    std::seed_seq seed{options_.seed, thread};
    std::mt19937_64 random(seed);
    const Deadline deadline = options_.deadline.with(patience_);
    const std::unique_ptr<HingeFitter> fitter = make_fitter(problem_);
    std::exponential_distribution<double> tolerated(1 / (kTemperature * problem_.mean_cost()));
    Incumbent current;
    for (std::size_t step = 0; !deadline.reached(); ++step) {
      if (step % kStepsBeforeReturning == 0) current = best_.get();
      std::vector<double> margins = unit_margins(problem_, current.rule);
      random() % 2 == 0 ? blur(margins, random) : move_some(margins, random);
      Incumbent found = descend(problem_, *fitter, margins, deadline);
      const double before = best_.objective();
      if (best_.offer(found) && !gap_closed(before, found.objective, options_.gap))
        patience_.seconds = patience_.clock.seconds() + stall_;
      if (thread == 0) options_.report(best_.objective(), bound_, kInfinity);
      if (found.objective < current.objective + tolerated(random)) current = std::move(found);
    }
  }

  /// Adds noise, so that the examples near the outliers' threshold fall on either side of it.
  static void blur(std::vector<double>& margins, std::mt19937_64& random) {
    std::normal_distribution<double> noise(
        0, 1.5 * std::exp(-2 * std::uniform_real_distribution<double>()(random)));
    for (double& margin : margins) margin += noise(random);
  }

  /// Either takes back a few outliers, or gives up a few of the examples that miss their margin.
  void move_some(std::vector<double>& margins, std::mt19937_64& random) const {
    const bool taking_back = random() % 2 == 0;
    std::vector<double*> candidates;
    for (double& margin : margins) {
      if (margin < 1 && problem_.loss().is_outlier(1 - margin) == taking_back)
        candidates.push_back(&margin);
    }
    std::ranges::shuffle(candidates, random);
    const std::size_t most = 1 + random() % kMostMovedExamples;
    candidates.resize(std::min<std::size_t>(candidates.size(), 1 + random() % most));
    for (double* const margin : candidates) *margin = taking_back ? 1 : -kInfinity;
  }

  const Problem& problem_;
  const SolveOptions& options_;
  double bound_;
  double stall_;
  Patience patience_;
  SharedBest best_;
};

}  // namespace

Incumbent improve_rule(const Problem& problem, Incumbent start, const SolveOptions& options,
                       double bound, double stall) {
  return Walk(problem, std::move(start), options, bound, stall).run();
}

}  // namespace svmip
