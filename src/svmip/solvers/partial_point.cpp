#include "svmip/solvers/partial_point.hpp"

#include <algorithm>

#include "svmip/solvers/in_process.hpp"
#include "svmip/solvers/solve_model.hpp"

namespace svmip {
namespace {

constexpr double kMostSecondsToComplete = 10;

bool is_missing(double value) { return std::isnan(value); }

std::vector<double> best_point_with(Model model, std::span<const double> partial,
                                    const Deadline& deadline) {
  const std::size_t columns = model.columns().size();
  for (std::size_t j = 0; j < columns; ++j) {
    // As rows, so that a value outside a column's own bounds is infeasible.
    if (!is_missing(partial[j]))
      model.add_row({fmt::format("given_{}", j), partial[j], partial[j]},
                    std::array{Term{column_at(j), 1}});
  }
  return solve_model(std::move(model), cbc_solver(), {.deadline = deadline}).point;
}

}  // namespace

std::vector<double> complete_point(const Model& model, std::vector<double> partial,
                                   const Deadline& deadline) {
  partial.resize(model.columns().size(), std::numeric_limits<double>::quiet_NaN());
  std::vector<double> point = partial;
  std::ranges::replace_if(point, is_missing, 0);
  const bool feasible = find_violations(model, point).empty();
  if (!feasible) point.clear();
  if ((feasible && std::ranges::none_of(partial, is_missing)) || !model.quadratic_rows().empty())
    return point;
  const Deadline brief = deadline.with_grace(0.2).within(kMostSecondsToComplete);
  std::vector<double> best = best_point_with(model, partial, brief.share(0.5));
  if (!best.empty() || feasible) return best.empty() ? point : best;
  for (std::size_t j = 0; j < partial.size(); ++j)
    partial[j] = model.columns()[j].is_integer() ? std::round(partial[j])
                                                 : std::numeric_limits<double>::quiet_NaN();
  return best_point_with(model, partial, brief);
}

std::vector<double> usable_start(const Model& model, const std::vector<double>& partial,
                                 const Deadline& deadline, NoticeList& notices) {
  if (partial.empty()) return {};
  std::vector<double> start = complete_point(model, partial, deadline.share(0.3));
  if (start.empty())
    notices.push_back(
        {"start-unused",
         "no feasible point was found with the values of `start`, so it is not used"});
  return start;
}

SolveResult completed(const Model& model, SolveResult result, const Deadline& deadline) {
  if (std::ranges::none_of(result.point, is_missing)) return result;
  result.point = complete_point(model, std::move(result.point), deadline);
  if (result.point.empty()) {
    throw CheckError(
        "the file gives only some columns, and no feasible point was found with those values; "
        "check "
        "that it belongs to this model");
  }
  result.precision = {};
  result.objective = model.objective(result.point);
  return result;
}

}  // namespace svmip
