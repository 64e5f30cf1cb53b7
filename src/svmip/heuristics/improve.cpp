#include "svmip/heuristics/improve.hpp"

#include "svmip/base/parallel.hpp"
#include "svmip/heuristics/annealing.hpp"
#include "svmip/heuristics/walk.hpp"

namespace svmip {

Incumbent improve_rule(const Problem& problem, Incumbent start, const SolveOptions& options,
                       double bound, double stall) {
  SharedBest best(problem, std::move(start));
  std::optional<HalfSpaces> half_spaces;
  if (suits_annealing(problem)) half_spaces.emplace(RuleSpace(problem));
  Patience patience;
  patience.seconds = stall;
  const auto wander = [&](unsigned thread) {
    const Deadline deadline = options.deadline.with(patience);
    const std::unique_ptr<HingeFitter> fitter = make_fitter(problem);
    Walk walk(problem, *fitter, best, generator_for(options.seed, thread));
    std::optional<Annealing> annealing;
    if (half_spaces)
      annealing.emplace(*half_spaces, *fitter, best, generator_for(options.seed, thread));
    while (!deadline.reached()) {
      const double before = best.objective();
      const bool improved = annealing ? annealing->step(deadline) : walk.step(deadline);
      if (improved && !gap_closed(before, best.objective(), options.gap))
        patience.seconds = patience.clock.seconds() + stall;
      if (thread == 0) options.report(best.objective(), bound, kInfinity);
    }
  };
  // A fitter that is not direct holds a whole model, which is too large to have one a thread.
  on_threads(has_direct_fitter(problem) ? options.threads : 1, wander);
  return best.get();
}

}  // namespace svmip
