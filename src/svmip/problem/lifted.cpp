#include "svmip/problem/lifted.hpp"

namespace svmip {
namespace {

/// Above this rank, the L2 regulariser is better searched in the Gram matrix.
constexpr std::size_t kHighestRankUnderL2 = 30;

}  // namespace

std::optional<Lifted> Lifted::of(const Problem& problem) {
  if (problem.linear() || !problem.loss().is_capped() || problem.constrained() ||
      problem.fixed_big_m())
    return std::nullopt;
  const std::size_t most =
      problem.quadratic() ? kHighestRankUnderL2 : problem.traits().most_search_features;
  std::optional<KernelBasis> basis =
      KernelBasis::of(problem.space(), kInSpan, {}, std::min(most, problem.size() * 2 / 3));
  if (!basis || basis->pivots().empty()) return std::nullopt;
  auto data = std::make_shared<Dataset>(problem.data());
  data->x = SparseMatrix(basis->pivots().size());
  for (std::size_t i = 0; i < data->size(); ++i) {
    const std::vector<Wide>& row = basis->coordinates(i);
    for (std::size_t k = 0; k < row.size(); ++k) data->x.push(k, row[k].value());
    data->x.end_row();
  }
  Options options = problem.options();
  options.kernel = KernelType::Linear;
  return Lifted(problem, Problem(data, options), std::move(*basis));
}

Coefficients Lifted::lift(const Coefficients& rule) const {
  Coefficients lifted = linear_.regulariser().zero();
  lifted.w = linear_.space().combine(rule.alpha);
  if (!lifted.alpha.empty()) lifted.alpha = rule.alpha;
  lifted.b = rule.b;
  return lifted;
}

Coefficients Lifted::lower(Coefficients rule) const {
  if (rule.alpha.empty())
    rule.alpha = basis_.alpha_at({rule.w.begin(), rule.w.end()}, problem_.data().y);
  rule.w.clear();
  return rule;
}

/// A rule below the bound has a regulariser below it too, and that limits how far the coordinates
/// can have moved any of its margins.
double Lifted::lower_bound(double bound) const {
  const double error =
      (basis_.error() + kLastDigits) * problem_.regulariser().largest_score(std::max(bound, 0.0));
  if (problem_.loss().jumps()) return bound * (1 - 2 * error);
  return bound - error * (norm_1(problem_.costs()) + static_cast<double>(problem_.size()));
}

}  // namespace svmip
