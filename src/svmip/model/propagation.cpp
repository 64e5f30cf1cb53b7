#include "svmip/model/propagation.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

/// Bounds can creep for ever, so each entry of the matrix is visited about this often at most.
constexpr std::size_t kVisitsOfAnEntry = 20;
constexpr std::size_t kLeastWork = 200'000;
/// A smaller step, as a share of the bound, is not worth following.
constexpr double kLeastStep = 1e-6;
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

/// Whether a total is a sum of these coins, with any number of each. It finds the least sum that
/// has each remainder by the smallest coin (Böcker and Lipták, 2007).
bool can_be_paid(std::int64_t total, std::span<const std::int64_t> coins) {
  const std::int64_t smallest = std::ranges::min(coins);
  if (total < 0) return false;
  std::vector<std::int64_t> least(smallest, total + 1);
  least[0] = 0;
  for (const std::int64_t coin : coins) {
    const std::int64_t cycles = std::gcd(smallest, coin);
    for (std::int64_t first = 0; first < cycles; ++first) {
      for (std::int64_t step = 0, at = first; step < 2 * smallest / cycles; ++step) {
        const std::int64_t next = (at + coin) % smallest;
        least[next] = std::min(least[next], least[at] + coin);
        at = next;
      }
    }
    if (least[total % smallest] <= total) return true;
  }
  return false;
}

/// A constraint is a row, by its position, or a set, after all the rows.
class Propagation {
 public:
  Propagation(const Model& model, double feasibility)
      : model_(model),
        feasibility_(feasibility),
        limits_(2 * model.columns().size()),
        latest_(limits_.size(), kNone),
        starts_(model.columns().size() + 2),
        waiting_(model.rows().size() + model.sets().size()) {}

  std::optional<Contradiction> run() {
    for (std::size_t j = 0; j < model_.columns().size(); ++j) {
      const Column& column = model_.columns()[j];
      limits_[slot(column_at(j), 1)] = whole(column_at(j), column.upper + feasibility_);
      limits_[slot(column_at(j), -1)] = whole(column_at(j), feasibility_ - column.lower);
      if (is_empty(column_at(j))) return traced(column_at(j), range_of(column_at(j)));
    }
    for (std::size_t k = 0; k < waiting_.size(); ++k) {
      if (!is_set(k) && !model_.is_plain(row_at(k))) continue;
      for (const Term& term : terms_of(k)) ++starts_[index(term.column) + 2];
      waiting_[k] = true;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    constraints_.resize(starts_.back());
    for (std::size_t k = 0; k < waiting_.size(); ++k) {
      if (!waiting_[k]) continue;
      for (const Term& term : terms_of(k)) constraints_[starts_[index(term.column) + 1]++] = k;
    }
    const std::size_t most = kLeastWork + kVisitsOfAnEntry * (model_.nonzeros() + waiting_.size());
    // After one round, the longest step is followed first, which runs along a chain in any order.
    for (std::size_t turn = 0; turn < waiting_.size() || (!queue_.empty() && work_ < most);
         ++turn) {
      const std::size_t next = turn < waiting_.size() ? turn : queue_.top().second;
      round_at_ = turn;
      if (turn >= waiting_.size()) queue_.pop();
      if (!waiting_[next]) continue;
      waiting_[next] = false;
      work_ += 1 + terms_of(next).size();
      if (auto found = is_set(next) ? visit_set(next) : visit(row_at(next))) return found;
    }
    for (std::size_t i = 0; i < model_.rows().size(); ++i) {
      if (auto found = check_remainders(row_at(i))) return found;
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t kNone = -1;

  /// A use of "sign * terms <= limit" for a row. For a set, of one member's limit on -sign *
  /// column.
  struct Visit {
    std::size_t constraint;
    double sign;
    ColumnId member{};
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

  [[nodiscard]] bool is_set(std::size_t constraint) const {
    return constraint >= model_.rows().size();
  }
  [[nodiscard]] const OrderedSet& set_of(std::size_t constraint) const {
    return model_.sets()[constraint - model_.rows().size()];
  }
  [[nodiscard]] std::span<const Term> terms_of(std::size_t constraint) const {
    return is_set(constraint) ? set_of(constraint).members : model_.terms(row_at(constraint));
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
    return range.lower == kInfinity || range.upper == -kInfinity || range.lower > range.upper;
  }
  [[nodiscard]] double least_of(const Term& term, double sign) const {
    return -std::abs(term.value) * limits_[slot(term.column, -sign * term.value)];
  }

  /// Lowers the limit on sign * column, as the last visit demands. False if no value is left.
  bool narrow(ColumnId column, double sign, double end) {
    const std::size_t at = slot(column, sign);
    if (!(std::abs(end) < kLargestWhole && end + kLeastStep * (1 + std::abs(end)) < limits_[at]))
      return true;
    const double length = std::exchange(limits_[at], end) - end;
    steps_.push_back({visits_.size() - 1, latest_[at]});
    latest_[at] = steps_.size() - 1;
    for (std::size_t k = starts_[index(column)]; k < starts_[index(column) + 1]; ++k, ++work_) {
      const std::size_t other = constraints_[k];
      if (other <= round_at_) queue_.emplace(length, other);
      waiting_[other] = true;
    }
    return !is_empty(column);
  }

  /// A member that is clear of 0 keeps all at 0 that are too far from it.
  std::optional<Contradiction> visit_set(std::size_t constraint) {
    const OrderedSet& set = set_of(constraint);
    const auto width = static_cast<std::size_t>(set.type);
    for (std::size_t k = 0; k < set.members.size(); ++k) {
      const Interval range = range_of(set.members[k].column);
      if (range.lower <= kSolverTolerance && range.upper >= -kSolverTolerance) continue;
      visits_.push_back({constraint, range.lower > 0 ? 1.0 : -1.0, set.members[k].column});
      for (std::size_t l = 0; l < set.members.size(); ++l) {
        const ColumnId other = set.members[l].column;
        if (std::max(k, l) - std::min(k, l) >= width &&
            !(narrow(other, 1, 0) && narrow(other, -1, 0)))
          return traced(other, range_of(other));
      }
    }
    return std::nullopt;
  }

  std::optional<Contradiction> visit(RowId id) {
    const double stride = stride_of(model_, id);
    const auto limit_of = [&](double side) {
      if (std::isinf(side) || side >= kHugeBound) return std::copysign(kInfinity, side);
      const double loose = side + feasibility_ + kLongSumRounding * std::abs(side);
      return stride == 0 ? loose : stride * std::floor((loose + kSolverTolerance) / stride);
    };
    const double upper = limit_of(model_.row(id).upper);
    const double lower = -limit_of(-model_.row(id).lower);
    if (lower > upper || lower == kInfinity || upper == -kInfinity)
      return Contradiction{{id}, {}, {}, {}, reach_of(id)};
    if (auto found = narrow_by(id, 1, upper)) return found;
    return narrow_by(id, -1, -lower);
  }

  std::optional<Contradiction> narrow_by(RowId id, double sign, double limit) {
    if (limit == kInfinity) return std::nullopt;
    double room = limit;
    double size = 0;
    std::size_t unlimited = 0;
    for (const Term& term : model_.terms(id)) {
      const double least = least_of(term, sign);
      if (std::isfinite(least)) {
        room -= least;
        size += std::abs(least);
      } else if (++unlimited > 1) {
        return std::nullopt;
      }
    }
    room += (kLongSumRounding + kLastDigits * static_cast<double>(model_.terms(id).size())) * size;
    visits_.push_back({index(id), sign});
    if (unlimited == 0 && room < 0) return traced({}, reach_of(id));
    for (const Term& term : model_.terms(id)) {
      const double least = least_of(term, sign);
      if (unlimited == 1 && std::isfinite(least)) continue;
      const double end =
          whole(term.column, (unlimited == 1 ? room : room + least) / std::abs(term.value));
      if (!narrow(term.column, sign * term.value, end))
        return traced(term.column, range_of(term.column));
    }
    return std::nullopt;
  }

  /// An equation in integers that are bounded on one side asks for a sum of its coefficients.
  std::optional<Contradiction> check_remainders(RowId id) {
    const Row& row = model_.row(id);
    const double side = std::round(row.lower);
    if (!(row.upper < side + 0.5 && std::abs(side) < kLargestWhole) || !model_.is_plain(id) ||
        stride_of(model_, id) == 0)
      return std::nullopt;
    for (const double sign : {1, -1}) {
      std::vector<std::int64_t> coins;
      double total = sign * side;
      double size = 0;
      for (const Term& term : model_.terms(id)) {
        coins.push_back(static_cast<std::int64_t>(std::abs(term.value)));
        total -= least_of(term, sign);
        size += std::abs(least_of(term, sign));
      }
      const std::size_t work = coins.size() * static_cast<std::size_t>(std::ranges::min(coins));
      if (!(size < kLargestWhole) || work > work_on_remainders_) continue;
      work_on_remainders_ -= work;
      if (can_be_paid(static_cast<std::int64_t>(total), coins)) continue;
      visits_.push_back({index(id), sign});
      return traced({}, reach_of(id));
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

  /// With all that the last visit rests on, and both bounds of any column.
  Contradiction traced(std::optional<ColumnId> column, const Interval& reach) {
    Contradiction found{{}, {}, {}, column, reach};
    // For each visit that is needed, the only column that it is needed for, or else kNone.
    std::vector<std::optional<std::size_t>> needed(visits_.size());
    std::vector<bool> listed(waiting_.size() + limits_.size());
    const auto is_new = [&](std::size_t at) { return !listed[at] && (listed[at] = true); };
    const auto need = [&](ColumnId of, double sign, std::size_t before) {
      const std::size_t at = slot(of, sign);
      std::size_t& step = latest_[at];
      while (step != kNone && steps_[step].visit >= before) step = steps_[step].previous;
      if (step != kNone) {
        std::optional<std::size_t>& use = needed[steps_[step].visit];
        use = use.value_or(index(of)) == index(of) ? index(of) : kNone;
      } else if (limits_[at] < kInfinity && is_new(waiting_.size() + at)) {
        found.bounds.push_back({of, sign > 0 ? 1.0 : -1.0});
      }
    };
    if (!column) needed.back() = kNone;
    for (const double sign : {1, -1}) {
      if (column) need(*column, sign, visits_.size());
    }
    for (std::size_t k = visits_.size(); k-- > 0;) {
      if (!needed[k]) continue;
      const auto [constraint, sign, member] = visits_[k];
      if (is_set(constraint)) {
        if (is_new(constraint)) found.sets.push_back(constraint - model_.rows().size());
        need(member, -sign, k);
        continue;
      }
      if (is_new(constraint)) found.rows.push_back(row_at(constraint));
      for (const Term& term : terms_of(constraint)) {
        if (needed[k] != index(term.column)) need(term.column, -sign * term.value, k);
      }
    }
    return found;
  }

  const Model& model_;
  double feasibility_;
  std::vector<double> limits_;
  std::vector<std::size_t> latest_;  // The step behind each limit.
  std::vector<std::size_t> starts_;
  std::vector<std::size_t> constraints_;  // Those of each column in turn.
  std::size_t round_at_ = 0;              // The first round will come to all after this one.
  std::vector<bool> waiting_;
  std::priority_queue<std::pair<double, std::size_t>> queue_;
  std::vector<Visit> visits_;
  std::vector<Step> steps_;
  std::size_t work_ = 0;
  std::size_t work_on_remainders_ = 10'000'000;
};

}  // namespace

std::optional<Contradiction> propagate(const Model& model, double feasibility) {
  return Propagation(model, feasibility).run();
}

}  // namespace svmip
