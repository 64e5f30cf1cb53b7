#include "svmip/train/accept/weight_limits.hpp"

#include <algorithm>
#include <utility>

#include "svmip/data/span.hpp"
#include "svmip/model/check.hpp"
#include "svmip/problem/constraints.hpp"

namespace svmip {
namespace {

std::vector<double> feature_sizes(const SparseMatrix& x) {
  std::vector<double> sizes(x.columns());
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const SparseRow row = x.row(i);
    for (std::size_t k = 0; k < row.size(); ++k)
      sizes[row.features[k]] = std::max(sizes[row.features[k]], std::abs(row.values[k]));
  }
  return sizes;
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
  const std::vector<double> paid = svm.decode(point).w;
  for (std::size_t j = 0; j < sizes.size(); ++j) {
    const double stray = std::abs(point[index(svm.weight(j))] - paid[j]);
    if (stray > sizes[j] * (kSolverTolerance * std::abs(objective) + kZeroObjective) &&
        sizes[j] > 0)
      return true;
  }
  return false;
}

/// No alpha pays for a weight outside the examples' span, however small it is.
bool leaves_span(const SvmModel& svm, std::span<const double> sizes, const std::vector<double>& w) {
  const std::vector<double> within = project_on_span(svm.problem().data().x, w);
  for (std::size_t j = 0; j < sizes.size(); ++j) {
    if (std::abs(w[j] - within[j]) * sizes[j] > kFeasibilityTolerance) return true;
  }
  return false;
}

}  // namespace

WeightLimits::WeightLimits(const SvmModel& svm, std::span<const double> point) : svm_(svm) {
  if (!svm.constrained() || !svm.has_weights()) return;
  fixed_ = fix_integers(svm.model(), point);
  sizes_ = feature_sizes(svm.problem().data().x);
  leverage_.resize(point.size());
  for (std::size_t j = 0; j < sizes_.size(); ++j)
    leverage_[index(svm.weight(j))] = std::max(sizes_[j], 1.0);
}

bool WeightLimits::enforce(std::vector<double>& point) {
  if (!fixed_) return false;
  const std::vector<Interval> limits = column_limits(*fixed_);
  bool moved = false;
  for (std::size_t j = 0; j < point.size(); ++j) {
    if (leverage_[j] == 0) continue;
    const double within = std::max(limits[j].lower, std::min(point[j], limits[j].upper)) + 0.0;
    if (std::abs(std::exchange(point[j], within) - within) * leverage_[j] <= kNegligible) continue;
    Column& weight = fixed_->column(column_at(j));
    moved |= weight.lower < weight.upper;
    weight.lower = weight.upper = within;
  }
  return moved;
}

bool WeightLimits::are_kept(std::span<const double> point) const {
  if (!fixed_) return true;
  if (strains_a_row(*fixed_, leverage_, point)) return false;
  if (!svm_.problem().traits().sums_alpha || svm_.edits() == Edits::Unknown) return true;
  return !underpays_weights(svm_, sizes_, point, svm_.model().objective(point)) &&
         !leaves_span(svm_, sizes_, rule_at(point).w);
}

Coefficients WeightLimits::rule_at(std::span<const double> point) const {
  Coefficients rule = svm_.decode(point);
  for (std::size_t j = 0; j < sizes_.size(); ++j) {
    const std::size_t column = index(svm_.weight(j));
    rule.w[j] = std::abs(point[column]) * leverage_[column] < kNegligible ? 0 : point[column];
  }
  if (svm_.problem().options().points) rule.w = svm_.whole_weights(point);
  if (fixed_) enforce_signs(svm_.problem().constraints(), rule.w);
  return rule;
}

}  // namespace svmip
