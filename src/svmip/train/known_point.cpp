#include "svmip/train/known_point.hpp"

#include <algorithm>

#include "svmip/solve/verify.hpp"

namespace svmip {
namespace {

/// A change of weight that moves no margin by more than this is rounding.
constexpr double kUnfeltShift = 1e-9;

/// The largest magnitude of each feature. Empty if the model has no weights.
std::vector<double> feature_sizes(const SvmModel& svm) {
  if (!svm.has_weights()) return {};
  const SparseMatrix& x = svm.problem().data().x;
  std::vector<double> sizes(x.columns());
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const SparseRow row = x.row(i);
    for (std::size_t k = 0; k < row.size(); ++k)
      sizes[row.features[k]] = std::max(sizes[row.features[k]], std::abs(row.values[k]));
  }
  return sizes;
}

/// For each column, how far a unit of it can move a margin if it is a weight, and otherwise 0.
std::vector<double> leverages(const SvmModel& svm, const Model& model,
                              std::span<const double> sizes) {
  std::vector<double> leverage(model.columns().size());
  for (std::size_t j = 0; j < sizes.size(); ++j)
    leverage[index(svm.weight(j))] = std::max(sizes[j], 1.0);
  return leverage;
}

/// Each column's bounds, narrowed by the rows that have no other column.
std::vector<Interval> column_limits(const Model& model) {
  std::vector<Interval> limits;
  limits.reserve(model.columns().size());
  for (const Column& column : model.columns()) limits.push_back({column.lower, column.upper});
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const std::span<const Term> terms = model.terms(row_at(i));
    if (terms.size() != 1) continue;
    const double one = model.rows()[i].lower / terms[0].value;
    const double other = model.rows()[i].upper / terms[0].value;
    limits[index(terms[0].column)].narrow({std::min(one, other), std::max(one, other)});
  }
  return limits;
}

/// Moves the weights into their limits. Those whose move is felt are fixed there in the model, and
/// then it returns true.
bool pin_weights(Model& fixed, std::span<const double> leverage, std::vector<double>& point) {
  const std::vector<Interval> limits = column_limits(fixed);
  bool pinned = false;
  for (std::size_t j = 0; j < point.size(); ++j) {
    if (leverage[j] == 0) continue;
    const double within = std::max(limits[j].lower, std::min(point[j], limits[j].upper)) + 0.0;
    if (std::abs(std::exchange(point[j], within) - within) * leverage[j] <= kUnfeltShift) continue;
    fixed.column(column_at(j)).lower = fixed.column(column_at(j)).upper = within;
    pinned = true;
  }
  return pinned;
}

/// Whether a row among the weights is missed by so much that meeting it would move the margins.
bool strains_a_row(const Model& fixed, std::span<const double> leverage,
                   std::span<const double> point) {
  for (std::size_t i = 0; i < fixed.rows().size(); ++i) {
    double activity = 0;
    double least_shift = kInfinity;
    for (const Term& term : fixed.terms(row_at(i))) {
      activity += term.value * point[index(term.column)];
      least_shift = std::min(least_shift, leverage[index(term.column)] / std::abs(term.value));
    }
    const double miss =
        std::max(fixed.rows()[i].lower - activity, activity - fixed.rows()[i].upper);
    if (least_shift < kInfinity && miss * least_shift > kFeasibilityTolerance) return true;
  }
  return false;
}

/// Under GSVM1 alpha pays for the weights. On a small feature, a weight that strays from its alpha
/// by a solver's tolerance can leave much of the objective unpaid.
bool underpays_weights(const SvmModel& svm, std::span<const double> sizes,
                       std::span<const double> point, double objective) {
  if (!svm.has_weights() || !svm.problem().traits().sums_alpha) return false;
  const std::vector<double> paid = svm.decode(point).w;
  for (std::size_t j = 0; j < sizes.size(); ++j) {
    const double stray = std::abs(point[index(svm.weight(j))] - paid[j]);
    if (stray > sizes[j] * (1e-5 * std::abs(objective) + kZeroObjective) && sizes[j] > 0)
      return true;
  }
  return false;
}

Coefficients rule_at(const SvmModel& svm, std::span<const double> point) {
  Coefficients rule = svm.decode(point);
  for (std::size_t j = 0; svm.has_weights() && j < rule.w.size(); ++j)
    rule.w[j] = point[index(svm.weight(j))];
  return rule;
}

std::vector<ColumnId> added_columns(const SvmModel& svm, const Model& model) {
  std::vector<bool> own(model.columns().size());
  for (const ColumnId column : svm.own_columns()) own[index(column)] = true;
  std::vector<ColumnId> added;
  for (std::size_t j = 0; j < own.size(); ++j) {
    if (!own[j]) added.push_back(column_at(j));
  }
  return added;
}

/// The point's objective, or what its rule and the added columns cost if that is more.
double true_objective(const SvmModel& svm, const Model& model, std::span<const double> point) {
  double cost = svm.problem().objective(rule_at(svm, point));
  for (const ColumnId column : added_columns(svm, model))
    cost += model.column(column).cost * point[index(column)];
  const double claimed = model.objective(point);
  return cost > claimed + 1e-7 * std::abs(claimed) + 1e-10 ? cost : claimed;
}

/// A point may charge its rule more loss than the rule has. If the added rows allow, drops that.
void drop_spare_loss(const SvmModel& svm, const Model& model, KnownPoint& known) {
  const std::vector<double> cheapest = svm.encode(rule_at(svm, known.values));
  std::vector<double> point = known.values;
  for (const ColumnId column : svm.own_columns()) point[index(column)] = cheapest[index(column)];
  const double objective = model.objective(point);
  if (!gap_closed(known.objective, objective, 0) && find_violations(model, point).empty())
    known = {Status::Feasible, std::move(point), objective};
}

}  // namespace

KnownPoint check_as_rule(const SvmModel& svm, const Model& model, std::vector<double> point,
                         Formulated formulated, const Deadline& deadline) {
  const std::vector<double> sizes = feature_sizes(svm);
  const std::vector<double> leverage = leverages(svm, model, sizes);
  Model fixed = fix_integers(model, point);
  KnownPoint known;
  for (std::size_t round = 0; round <= svm.problem().data().features() + 1; ++round) {
    const bool pinned = pin_weights(fixed, leverage, point);
    const double claimed = model.objective(point);
    if (!strains_a_row(fixed, leverage, point) && find_violations(model, point).empty() &&
        !(formulated == Formulated::Intact && underpays_weights(svm, sizes, point, claimed))) {
      const double objective =
          formulated == Formulated::Intact ? true_objective(svm, model, point) : claimed;
      if (objective < kInfinity) known = {Status::Feasible, point, objective};
      if (objective == claimed && !pinned) break;
    }
    if (round > 0 && !pinned) break;
    point = polish(fixed, point, deadline);
    if (point.empty()) break;
  }
  if (has_point(known.status) && formulated == Formulated::Intact)
    drop_spare_loss(svm, model, known);
  return known;
}

void take_point(const SvmModel& svm, const Model& model, const KnownPoint& point,
                Outcome& outcome) {
  outcome.best = {rule_at(svm, point.values), point.objective};
  // A weight that is only rounding would count as a feature in use.
  const std::vector<double> leverage = leverages(svm, model, feature_sizes(svm));
  for (std::size_t j = 0; svm.has_weights() && j < outcome.best.rule.w.size(); ++j) {
    double& weight = outcome.best.rule.w[j];
    if (std::abs(weight) * leverage[index(svm.weight(j))] < kUnfeltShift) weight = 0;
  }
  for (const ColumnId column : added_columns(svm, model))
    outcome.added_columns[model.column(column).name] = point.values[index(column)];
}

}  // namespace svmip
