#include "svmip/spatial/tighten.hpp"

#include <algorithm>
#include <numeric>

#include "svmip/heuristics/descent.hpp"
#include "svmip/model/hazard.hpp"
#include "svmip/problem/constrained_region.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/evidence/convex_solver.hpp"
#include "svmip/spatial/gram/gram_search.hpp"
#include "svmip/spatial/spatial.hpp"

namespace svmip {
namespace {

Model relaxation_within(const SvmModel& svm, const Incumbent& incumbent) {
  Tangents tangents(svm.model());
  tangents.surround(svm.encode(incumbent.rule), incumbent.objective);
  Model relaxation = tangents.relaxation();
  std::vector<Term> objective;
  for (std::size_t j = 0; j < relaxation.columns().size(); ++j)
    objective.push_back({column_at(j), relaxation.columns()[j].cost});
  relaxation.add_row({"cutoff", -kInfinity, incumbent.objective * (1 + kFeasibilityTolerance)},
                     objective);
  return relaxation;
}

void tighten_once(const Problem& problem, const Incumbent& incumbent, Region& region,
                  const Deadline& deadline) {
  const SvmModel svm(problem, region, Encoding::BigM);
  ConvexSolver program(relaxation_within(svm, incumbent));
  const std::vector<double> known = problem.margins(incumbent.rule);
  // The incumbent may meet the rows only to a tolerance, and it must stay within the region.
  const auto raise = [&](double& lower, std::span<const Term> terms, double feasible) {
    program.set_objective(terms);
    const std::optional<double> bound = program.solve({.deadline = deadline}).bound;
    if (!bound) return;
    const double least = with_room({*bound, 0}).lower;
    if (least <= feasible) lower = std::max(lower, least);
  };
  std::vector<std::size_t> order(problem.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return region.big_m(i); });
  for (const std::size_t i : order) {
    if (deadline.reached()) return;
    if (!region.never_outlier(i)) raise(region.margins[i].lower, svm.margin_terms(i), known[i]);
  }
}

/// Where some search applies. It may improve the incumbent.
std::optional<Region> search_region(const Problem& problem, Incumbent& incumbent,
                                    const SolveOptions& options) {
  if (const std::optional<Lifted> lifted = Lifted::of(problem)) {
    Incumbent linear;
    linear.offer(lifted->linear(), lifted->lift(incumbent.rule));
    const std::optional<Region> region = search_region(lifted->linear(), linear, options);
    offer_lowered(*lifted, problem, linear, options.deadline, incumbent);
    // The region holds the linear rule, which has to be as good under the kernel.
    if (!region || !gap_closed(incumbent.objective, linear.objective, 0)) return std::nullopt;
    Region margins{problem.loss(), region->margins};
    const std::vector<double> known = problem.margins(incumbent.rule);
    for (std::size_t i = 0; i < known.size(); ++i)
      margins.margins[i].widen(with_room({known[i], known[i]}));
    return margins;
  }
  const bool in_gram = !problem.fixed_big_m() && prefers_gram_search(problem, incumbent.objective);
  if (!in_gram && !suits_spatial_search(problem)) return std::nullopt;
  auto [result, hull] = in_gram ? GramSearch(problem, incumbent).enclose(options)
                                : SpatialSearch(problem, incumbent).enclose(options);
  incumbent = std::move(result.best);
  return std::move(hull);
}

}  // namespace

void tighten_by_lp(const Problem& problem, const Incumbent& incumbent, Region& region,
                   const Deadline& deadline) {
  if (region.largest_big_m() >= kUntrustedBigM) return;
  // Nothing limits GSVM2's alphas, so no certificate would come of its own model.
  const Problem stable = problem.traits().sums_scores ? problem.in_stable_basis(deadline) : problem;
  for (double before = kInfinity; region.total_big_m() < 0.97 * before && !deadline.reached();) {
    before = region.total_big_m();
    tighten_once(stable, incumbent, region, deadline);
  }
}

Region tighten(const Problem& problem, Incumbent& incumbent, const SolveOptions& options) {
  SolveOptions exact = options;
  exact.gap = 0;
  exact.deadline = options.deadline.share(0.75);
  const std::optional<Region> searched = search_region(problem, incumbent, exact);
  Region region = problem.constrained() ? constrained_region(SvmModel(problem), incumbent.objective)
                                        : derive_region(problem, incumbent.objective);
  if (searched) region.intersect(*searched);
  tighten_by_lp(problem, incumbent, region, options.deadline);
  return region;
}

}  // namespace svmip
