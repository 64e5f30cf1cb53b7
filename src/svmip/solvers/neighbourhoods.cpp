#include "svmip/solvers/neighbourhoods.hpp"

#include <algorithm>

namespace svmip {
namespace {

/// Most models that are soon proved are proved within this, and gain nothing from a better point.
constexpr double kSecondsBeforeNeighbourhoods = 1;
constexpr double kShareWhileGaining = 0.6;
/// The wider the gap, the less the tree is worth.
constexpr Interval kShareInVain{0.1, 0.5};

/// The model over the columns that are `kept`, without the rows that can no longer be missed.
Model restricted(const Model& model, const std::vector<bool>& kept, std::span<const double> point) {
  Model part;
  std::vector<ColumnId> places(kept.size());
  for (std::size_t j = 0; j < kept.size(); ++j) {
    const Column& column = model.columns()[j];
    if (kept[j])
      places[j] = part.add_column({"", column.lower, column.upper, column.cost, column.domain});
  }
  std::vector<Term> terms;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    double fixed = 0;
    terms.clear();
    for (const auto& [column, value] : model.terms(row_at(i))) {
      if (kept[index(column)]) {
        terms.push_back({places[index(column)], value});
      } else {
        fixed += value * point[index(column)];
      }
    }
    const Row row{"", model.rows()[i].lower - fixed, model.rows()[i].upper - fixed};
    const Interval reach = part.reach(terms);
    if (!terms.empty() && (reach.lower < row.lower || reach.upper > row.upper))
      part.add_row(row, terms);
  }
  return part;
}

}  // namespace

NeighbourhoodSearch::NeighbourhoodSearch(const Model& model, Solve solve, unsigned seed)
    : model_(model),
      solve_(std::move(solve)),
      random_(seed),
      rows_of_(model.columns().size()),
      leanings_(rows_of_.size()) {
  for (std::size_t j = 0; j < rows_of_.size(); ++j) {
    if (model.columns()[j].is_integer()) integers_.push_back(column_at(j));
  }
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    for (const Term& term : model.terms(row_at(i))) {
      rows_of_[index(term.column)].push_back(row_at(i));
      leanings_[index(term.column)] +=
          (term.value > 0 ? 1 : -1) * ((std::isinf(model.rows()[i].upper) ? 1 : 0) -
                                       (std::isinf(model.rows()[i].lower) ? 1 : 0));
    }
  }
  // A few general integers in equations are totals, which must follow the rest.
  const auto is_total = [&](ColumnId column) {
    return !model.column(column).is_binary() &&
           std::ranges::any_of(rows_of_[index(column)], [&](RowId row) {
             return model.row(row).lower == model.row(row).upper;
           });
  };
  if (10 * std::ranges::count_if(integers_, is_total) < std::ssize(integers_))
    std::erase_if(integers_, is_total);
}

/// Each integer goes the way that fewer rows object to: by turns as far as it can, and to the next
/// whole number.
std::vector<double> NeighbourhoodSearch::guess(std::span<const double> relaxed) const {
  std::vector<double> point = round_integers(model_, relaxed);
  for (const ColumnId id : integers_) {
    const std::size_t j = index(id);
    const Interval range = whole_within({model_.column(id).lower, model_.column(id).upper});
    const Interval near{std::floor(relaxed[j] + kNegligible), std::ceil(relaxed[j] - kNegligible)};
    const Interval& ends = tries_ % 2 == 0 && model_.column(id).is_binary() ? range : near;
    if (leanings_[j] != 0) point[j] = leanings_[j] > 0 ? ends.upper : ends.lower;
  }
  return point;
}

/// Breadth first, through the rows, from the first of the shuffled integers.
std::vector<ColumnId> NeighbourhoodSearch::linked(std::size_t count) {
  std::vector<ColumnId> found;
  std::vector<ColumnId> queue;
  std::vector<bool> reached(rows_of_.size());
  std::vector<bool> crossed(model_.rows().size());
  const auto reach = [&](ColumnId column) {
    if (reached[index(column)]) return;
    reached[index(column)] = true;
    queue.push_back(column);
    if (model_.column(column).is_integer()) found.push_back(column);
  };
  for (std::size_t next = 0, seed = 0; found.size() < count; ++next) {
    while (next == queue.size()) reach(integers_[seed++]);
    std::vector<RowId>& rows = rows_of_[index(queue[next])];
    std::ranges::shuffle(rows, random_);
    for (const RowId row : rows) {
      // A row that would take up the whole neighbourhood says nothing about what belongs together.
      if (crossed[index(row)] || model_.terms(row).size() > count) continue;
      crossed[index(row)] = true;
      for (const Term& term : model_.terms(row)) reach(term.column);
    }
  }
  return found;
}

std::vector<ColumnId> NeighbourhoodSearch::choose(Way way, std::size_t count,
                                                  std::span<const double> point,
                                                  std::span<const double> relaxed) {
  std::ranges::shuffle(integers_, random_);
  if (way == Way::Linked) return linked(count);
  std::vector<bool> binding(way == Way::Binding ? model_.rows().size() : 0);
  for (std::size_t i = 0; i < binding.size(); ++i) {
    const double value = activity(model_, row_at(i), point);
    const Row& row = model_.rows()[i];
    binding[i] = row.lower < row.upper &&
                 std::min(value - row.lower, row.upper - value) <= kFeasibilityTolerance;
  }
  const auto is_promising = [&](ColumnId column) {
    if (way == Way::Binding)
      return std::ranges::any_of(rows_of_[index(column)],
                                 [&](RowId row) { return binding[index(row)]; });
    const double other =
        way == Way::Disputed ? relaxed[index(column)] : model_.column(column).lower;
    return std::abs(point[index(column)] - other) > kNegligible;
  };
  std::vector<ColumnId> chosen = integers_;
  const std::size_t most = way == Way::Raised ? count / 2 : count;
  for (std::size_t k = 0, taken = 0; k < chosen.size() && taken < most; ++k) {
    if (is_promising(chosen[k])) std::swap(chosen[taken++], chosen[k]);
  }
  return chosen;
}

bool NeighbourhoodSearch::try_once(std::vector<double>& point, std::span<const double> relaxed,
                                   const Deadline& deadline) {
  std::vector<double> next = point.empty() ? guess(relaxed) : point;
  // The way that has had the least time for its gains.
  const auto way = static_cast<std::size_t>(std::ranges::min_element(debts_) - debts_.begin());
  ++tries_;
  const Stopwatch clock;
  const std::size_t count =
      std::min(static_cast<std::size_t>(sizes_[way]), (2 * integers_.size() + 2) / 3);
  const std::vector<ColumnId> chosen = choose(static_cast<Way>(way), count, next, relaxed);
  std::vector<bool> kept(next.size(), true);
  for (const ColumnId column : integers_) kept[index(column)] = false;
  for (const ColumnId column : std::span(chosen).first(count)) kept[index(column)] = true;
  std::vector<double> start;
  for (std::size_t j = 0; j < point.size(); ++j) {
    if (kept[j]) start.push_back(point[j]);
  }
  const double seconds = 0.1 + 0.3 * spent_in_vain_ + 2e-6 * static_cast<double>(model_.nonzeros());
  const SolveResult result =
      solve_(restricted(model_, kept, next), start, deadline.within(seconds));
  sizes_[way] = std::max(5.0, static_cast<double>(count) * (is_proved(result.status) ? 1.4 : 0.7));
  debts_[way] += clock.seconds();
  if (!has_point(result.status)) return false;
  for (std::size_t j = 0, k = 0; j < kept.size(); ++j) {
    if (kept[j]) next[j] = result.point[k++];
  }
  next = round_integers(model_, next);
  if ((!point.empty() && gap_closed(model_.objective(point), model_.objective(next), 0)) ||
      !find_violations(model_, next).empty())
    return false;
  debts_[way] -= 0.8 * clock.seconds();
  point = std::move(next);
  return true;
}

bool NeighbourhoodSearch::is_due(double gap) const {
  const double passed = clock_.seconds() - kSecondsBeforeNeighbourhoods;
  return !integers_.empty() && spent_ < kShareWhileGaining * passed &&
         spent_in_vain_ < std::clamp(gap, kShareInVain.lower, kShareInVain.upper) * passed;
}

bool NeighbourhoodSearch::improve(double gap, std::vector<double>& point,
                                  std::span<const double> relaxed, const Deadline& deadline) {
  bool gained = false;
  while (is_due(gap) && !deadline.reached()) {
    const Stopwatch one;
    const bool better = try_once(point, relaxed, deadline);
    spent_ += one.seconds();
    spent_in_vain_ = better ? 0 : spent_in_vain_ + one.seconds();
    gained |= better;
  }
  return gained;
}

}  // namespace svmip
