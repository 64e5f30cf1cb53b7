#include "svmip/model/propagation.hpp"

#include <deque>
#include <numeric>

#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

/// Bounds can creep for ever, so each entry of the matrix is visited about this often at most.
constexpr std::size_t kVisitsOfAnEntry = 20;
constexpr std::size_t kLeastWork = 1'000'000;
/// A smaller step, as a share of the bound, is not worth following.
constexpr double kLeastStep = 1e-4;
/// Up to this, doubles hold every whole number.
constexpr double kLargestWhole = 1e15;

/// The number of which a row's value is always a multiple. 0 if there is none.
double stride_of(const Model& model, RowId id) {
  std::int64_t divisor = 0;
  for (const Term& term : model.terms(id)) {
    if (!model.column(term.column).is_integer() || term.value != std::round(term.value) ||
        std::abs(term.value) > kLargestWhole)
      return 0;
    divisor = std::gcd(divisor, static_cast<std::int64_t>(term.value));
  }
  return static_cast<double>(divisor);
}

double loosened(double limit) { return limit + kFeasibilityTolerance * (1 + std::abs(limit)); }

class Propagation {
 public:
  explicit Propagation(const Model& model)
      : model_(model),
        limits_(2 * model.columns().size()),
        latest_(limits_.size(), kNone),
        rows_of_(model.columns().size()),
        queued_(model.rows().size()) {}

  std::optional<Contradiction> run() {
    for (std::size_t j = 0; j < model_.columns().size(); ++j) {
      const Column& column = model_.columns()[j];
      limits_[slot(column_at(j), 1)] = whole(column_at(j), column.upper);
      limits_[slot(column_at(j), -1)] = whole(column_at(j), -column.lower);
      if (is_empty(column_at(j))) return Contradiction{{}, column_at(j), range_of(column_at(j))};
    }
    for (std::size_t i = 0; i < model_.rows().size(); ++i) {
      if (!model_.is_plain(row_at(i))) continue;
      for (const Term& term : model_.terms(row_at(i)))
        rows_of_[index(term.column)].push_back(row_at(i));
      enqueue(row_at(i));
    }
    while (!queue_.empty() && work_ < kLeastWork + kVisitsOfAnEntry * model_.nonzeros()) {
      const RowId id = queue_.front();
      queue_.pop_front();
      queued_[index(id)] = false;
      if (auto found = visit(id)) return found;
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t kNone = -1;

  /// A use of "sign * terms <= limit" for one row.
  struct Visit {
    RowId row;
    double sign;
  };
  /// A narrowing of one bound.
  struct Step {
    std::size_t visit;
    std::size_t previous;
  };

  /// Where the limit on sign * column is kept.
  static std::size_t slot(ColumnId column, double sign) {
    return 2 * index(column) + (sign > 0 ? 1 : 0);
  }

  [[nodiscard]] double whole(ColumnId column, double limit) const {
    if (limit >= kHugeBound) return kInfinity;
    return model_.column(column).is_integer() ? std::floor(limit + kIntegralityTolerance) : limit;
  }
  [[nodiscard]] Interval range_of(ColumnId column) const {
    return {0 - limits_[slot(column, -1)], limits_[slot(column, 1)] + 0.0};
  }
  [[nodiscard]] bool is_empty(ColumnId column) const {
    const Interval range = range_of(column);
    return range.lower == kInfinity || range.upper == -kInfinity ||
           range.lower > loosened(range.upper);
  }
  [[nodiscard]] double least_of(const Term& term, double sign) const {
    return -std::abs(term.value) * limits_[slot(term.column, -sign * term.value)];
  }

  void enqueue(RowId id) {
    if (queued_[index(id)]) return;
    queued_[index(id)] = true;
    queue_.push_back(id);
  }

  std::optional<Contradiction> visit(RowId id) {
    work_ += 1 + model_.terms(id).size();
    const double stride = stride_of(model_, id);
    const auto limit_of = [stride](double side) {
      if (std::isinf(side) || side >= kHugeBound) return std::copysign(kInfinity, side);
      if (stride == 0) return loosened(side);
      return stride *
             std::floor((side + kSolverTolerance + kLongSumRounding * std::abs(side)) / stride);
    };
    const double upper = limit_of(model_.row(id).upper);
    const double lower = -limit_of(-model_.row(id).lower);
    if (lower > upper || lower == kInfinity || upper == -kInfinity)
      return Contradiction{{id}, {}, reach_of(id)};
    if (auto found = narrow_by({id, 1}, upper)) return found;
    return narrow_by({id, -1}, -lower);
  }

  std::optional<Contradiction> narrow_by(Visit use, double limit) {
    if (limit == kInfinity) return std::nullopt;
    double room = limit;
    double size = 0;
    std::size_t unlimited = 0;
    for (const Term& term : model_.terms(use.row)) {
      const double least = least_of(term, use.sign);
      if (std::isfinite(least)) {
        room -= least;
        size += std::abs(least);
      } else if (++unlimited > 1) {
        return std::nullopt;
      }
    }
    room += kNegligible * size;
    visits_.push_back(use);
    if (unlimited == 0 && room < 0) return Contradiction{rows_behind({}), {}, reach_of(use.row)};
    for (const Term& term : model_.terms(use.row)) {
      const double least = least_of(term, use.sign);
      if (unlimited == 1 && std::isfinite(least)) continue;
      const double end =
          whole(term.column, (unlimited == 1 ? room : room + least) / std::abs(term.value));
      const std::size_t at = slot(term.column, use.sign * term.value);
      if (!(std::abs(end) < kLargestWhole && end + kLeastStep * (1 + std::abs(end)) < limits_[at]))
        continue;
      limits_[at] = end;
      steps_.push_back({visits_.size() - 1, latest_[at]});
      latest_[at] = steps_.size() - 1;
      if (is_empty(term.column))
        return Contradiction{rows_behind(term.column), term.column, range_of(term.column)};
      work_ += rows_of_[index(term.column)].size();
      for (const RowId other : rows_of_[index(term.column)]) enqueue(other);
    }
    return std::nullopt;
  }

  [[nodiscard]] Interval reach_of(RowId id) const {
    Interval reach{0, 0};
    for (const Term& term : model_.terms(id)) {
      reach.lower += least_of(term, 1);
      reach.upper -= least_of(term, -1);
    }
    return reach;
  }

  /// The rows that the last visit rests on, and with them both bounds of a column.
  std::vector<RowId> rows_behind(std::optional<ColumnId> column) {
    std::vector<bool> needed(visits_.size());
    const auto need = [&](std::size_t at, std::size_t before) {
      std::size_t& step = latest_[at];
      while (step != kNone && steps_[step].visit >= before) step = steps_[step].previous;
      if (step != kNone) needed[steps_[step].visit] = true;
    };
    needed.back() = true;
    for (const double sign : {1, -1}) {
      if (column) need(slot(*column, sign), visits_.size());
    }
    std::vector<RowId> rows;
    std::vector<bool> listed(model_.rows().size());
    for (std::size_t k = visits_.size(); k-- > 0;) {
      if (!needed[k]) continue;
      const auto [row, sign] = visits_[k];
      if (!listed[index(row)]) rows.push_back(row);
      listed[index(row)] = true;
      for (const Term& term : model_.terms(row)) need(slot(term.column, -sign * term.value), k);
    }
    return rows;
  }

  const Model& model_;
  std::vector<double> limits_;
  std::vector<std::size_t> latest_;  // The step behind each limit.
  std::vector<std::vector<RowId>> rows_of_;
  std::vector<bool> queued_;
  std::deque<RowId> queue_;
  std::vector<Visit> visits_;
  std::vector<Step> steps_;
  std::size_t work_ = 0;
};

}  // namespace

std::optional<Contradiction> propagate(const Model& model) { return Propagation(model).run(); }

}  // namespace svmip
