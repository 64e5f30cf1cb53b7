#include "svmip/model/row_limits.hpp"

#include <algorithm>
#include <numeric>

#include "svmip/base/numeric.hpp"
#include "svmip/model/implied_bounds.hpp"

namespace svmip {
namespace {

constexpr std::size_t kLooksAtAnEntry = 5;
constexpr std::size_t kLeastLooks = 4'000'000;
constexpr std::size_t kThorough = 20;

/// Calls visit(column, a's coefficient, b's coefficient) for each column that either has.
void for_each_of_both(std::span<const Term> a, std::span<const Term> b, auto visit) {
  for (auto x = a.begin(), y = b.begin(); x != a.end() || y != b.end();) {
    const bool in_a = x != a.end() && (y == b.end() || x->column <= y->column);
    const bool in_b = y != b.end() && (x == a.end() || y->column <= x->column);
    visit((in_a ? x : y)->column, in_a ? x->value : 0, in_b ? y->value : 0);
    if (in_a) ++x;
    if (in_b) ++y;
  }
}

}  // namespace

/// The largest value of some terms within the bounds.
class RowLimits::Sum {
 public:
  Sum(const std::vector<Interval>& bounds, Term fixed) : bounds_(bounds), fixed_(fixed) {}

  double add(ColumnId column, double factor) {
    const Interval& range = bounds_[index(column)];
    const double end = column == fixed_.column ? fixed_.value
                       : factor > 0            ? range.upper
                                               : range.lower;
    return add(factor == 0 ? 0 : factor * end);
  }
  double add(double part) {
    sum_ += part;

    return part;
  }
  [[nodiscard]] double value() const {
    if (!std::isfinite(sum_)) return kInfinity;
    return static_cast<double>(sum_);
  }

 private:
  const std::vector<Interval>& bounds_;
  Term fixed_;
  long double sum_ = 0;
};

RowLimits::RowLimits(const Model& model, std::size_t questions, Pace pace)
    : model_(model),
      starts_(model.columns().size() + 2),
      allowance_((pace == Pace::Quick ? 1 : kThorough) *
                 (kLeastLooks + kLooksAtAnEntry * model.nonzeros()) / (questions + 1)) {
  if (questions == 0) return;
  bounds_ = implied_bounds(model, kInfinity);
  // In a model with no point, every limit is true and none is of use.
  const bool crossed =
      std::ranges::any_of(bounds_, [](const Interval& range) { return range.lower > range.upper; });
  for (std::size_t j = 0; j < bounds_.size(); ++j) {
    const Column& column = model.columns()[j];
    if (crossed) bounds_[j] = {column.lower, column.upper};
    if (column.is_integer()) bounds_[j] = whole_within(bounds_[j]);
  }
  std::vector<RowId> plain;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    if (!is_evidence(model, row_at(i))) continue;
    plain.push_back(row_at(i));
    for (const Term& term : model.terms(row_at(i))) ++starts_[index(term.column) + 2];
  }
  std::ranges::stable_sort(plain, {}, [&](RowId id) { return model.terms(id).size(); });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  rows_.resize(starts_.back());
  for (const RowId id : plain) {
    for (const Term& term : model.terms(id)) rows_[starts_[index(term.column) + 1]++] = id;
  }
}

/// It takes off the multiple of other_sign * other <= its side that covers the terms they share.
double RowLimits::most_under(std::span<const Term> terms, double sign, Term fixed, RowId other,
                             double other_sign) const {
  const double side = other_sign > 0 ? model_.row(other).upper : -model_.row(other).lower;
  if (std::isinf(side)) return kInfinity;
  double multiple = 0;
  for_each_of_both(terms, model_.terms(other), [&](ColumnId column, double a, double b) {
    if (b != 0 && column != fixed.column)
      multiple = std::max(multiple, sign * a / (other_sign * b));
  });
  if (multiple == 0) return kInfinity;
  Sum sum(bounds_, fixed);
  sum.add(multiple * side);
  for_each_of_both(terms, model_.terms(other), [&](ColumnId column, double a, double b) {
    const double rest = sign * a - multiple * other_sign * b;
    if (std::abs(rest) > kLastDigits * std::abs(a)) sum.add(column, rest);
  });
  return sum.value();
}

RowLimits::Limit RowLimits::most(std::span<const Term> terms, double sign, Term fixed,
                                 RowId own) const {
  Sum sum(bounds_, fixed);
  Term chief{{}, -kInfinity};
  for (const Term& term : terms) {
    const double part = sum.add(term.column, sign * term.value);
    if (part > chief.value && term.column != fixed.column) chief = {term.column, part};
  }
  Limit limit{sum.value()};
  if (chief.value == -kInfinity) return limit;
  std::size_t work = 0;
  for (std::size_t k = starts_[index(chief.column)]; k < starts_[index(chief.column) + 1]; ++k) {
    work += terms.size() + model_.terms(rows_[k]).size();
    if (work > allowance_) break;
    for (const double other_sign : {1, -1}) {
      if (rows_[k] == own) continue;
      if (const double value = most_under(terms, sign, fixed, rows_[k], other_sign);
          value < limit.value)
        limit = {value, rows_[k]};
    }
  }
  return limit;
}

}  // namespace svmip
