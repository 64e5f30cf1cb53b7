#include "svmip/train/coarse_rules.hpp"

#include "svmip/problem/rounding.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/checked_search.hpp"

namespace svmip {

void offer_coarse_rules(const Problem& problem, const SolveOptions& options, Incumbent& best) {
  if (!problem.has_stable_basis()) return;
  for (const double resolution : {1e-7, 1e-9, 1e-10, 1e-11, 1e-12}) {
    const SolveOptions share{.deadline = options.deadline.share(0.5), .gap = options.gap};
    const SvmModel coarse(problem.in_stable_basis(share.deadline, resolution));
    const SolveResult result = checked_search(coarse.model(), {}, share);
    if (has_point(result.status)) best.take(stretched(problem, coarse.decode(result.point)));
  }
}

}  // namespace svmip
