#include "svmip/model/big_m.hpp"

#include <algorithm>
#include <set>

#include "svmip/base/strings.hpp"
#include "svmip/model/fresh_names.hpp"
#include "svmip/model/lowering.hpp"

namespace svmip {
namespace {

/// A round lowers one M of each row, and a row can have several.
constexpr int kMostRounds = 8;

/// A smaller one, but for 0, would only be a tiny coefficient.
constexpr double kLeastBigM = 1e-3;

/// How far a limit is above a side: at least 0, and rounded up to seven digits unless it has those
/// but for rounding.
double excess(double limit, double side) {
  const double noise = kLastDigits * std::max(std::abs(limit), std::abs(side));
  if (!std::isfinite(limit)) return kInfinity;
  if (limit - side <= noise) return 0;
  const auto rounded = [](double value) {
    return parse_number(fmt::format("{:.7g}", value)).value_or(value);
  };
  const double value = std::max(limit - side, kLeastBigM);
  const double near = rounded(value);
  return near >= value - noise ? near
                               : rounded(near + std::pow(10, std::floor(std::log10(near)) - 6));
}

/// A binary's coefficient is a big-M if it is the row's largest one on a binary, and outweighs some
/// other kind of column. A weight in a knapsack is none.
std::optional<SwitchedRow> as_switched(const Model& model, RowId id) {
  const Row& row = model.row(id);
  if ((row.lower > -kInfinity) == (row.upper < kInfinity)) return std::nullopt;
  const std::span<const Term> terms = model.terms(id);
  const auto size_if_binary = [&](const Term& term) {
    const Column& column = model.column(term.column);
    return column.is_binary() && column.lower == 0 && column.upper == 1 ? std::abs(term.value) : 0;
  };
  const auto binary = std::ranges::max_element(terms, {}, size_if_binary);
  if (terms.size() < 2 || size_if_binary(*binary) <= 1 || !model.is_plain(id)) return std::nullopt;
  const double big_m = std::abs(binary->value);
  const double sign = row.upper < kInfinity ? 1 : -1;
  const double side = sign > 0 ? row.upper : -row.lower;
  double smallest = kInfinity;
  double equals = 0;
  std::size_t lesser = 0;
  std::size_t negative = 0;
  for (const Term& term : terms) {
    if (!model.column(term.column).is_binary()) smallest = std::min(smallest, std::abs(term.value));
    equals += size_if_binary(term) == big_m ? 1 : 0;
    lesser += size_if_binary(term) > 0 && size_if_binary(term) < big_m ? 1 : 0;
    negative += sign * term.value < 0 ? 1 : 0;
  }
  const bool rises = sign * binary->value > 0;
  const bool is_gate = side == 0 && negative == 1 && !rises && equals == 1;
  if (smallest == kInfinity ? !is_gate : big_m <= smallest) return std::nullopt;
  if (lesser > 0 && std::abs(side) > (equals + 1) * big_m) return std::nullopt;
  return SwitchedRow{{id, binary->column, rises ? 1 : 0}, sign, rises ? side - big_m : side, big_m};
}

/// The binary, with the value at which the row need not hold.
Term released(const Indicator& indicator) { return {indicator.binary, 1.0 - indicator.trigger}; }

Row with_limit(Row row, double sign, double limit) {
  (sign > 0 ? row.upper : row.lower) = sign * limit + 0.0;
  return row;
}

/// The model with `add` called in place of each of these rows, which are in order.
Model rewritten(const Model& model, std::span<const SwitchedRow> rows, auto add) {
  Model result = model.without_rows();
  result.reserve(model.nonzeros());
  auto next = rows.begin();
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    if (next != rows.end() && next->indicator.row == row_at(i)) {
      add(result, *next++);
    } else {
      result.copy_row(model, row_at(i), model.rows()[i]);
    }
  }
  return result;
}

/// Whether a side would lose digits that matter if M were added to it.
bool swallows(double big_m, const Row& row) {
  return std::ranges::any_of(std::array{-row.lower, row.upper}, [&](double side) {
    return std::abs((side + big_m) - big_m - side) >
           kFeasibilityTolerance * std::max(1.0, std::abs(side));
  });
}

[[noreturn]] void refuse_unbounded(const Model& model, RowId id) {
  const std::span<const Term> terms = model.terms(id);
  const Row& row = model.row(id);
  const auto open = std::ranges::find_if(terms, [&](const Term& term) {
    const Interval reach = model.reach({&term, 1});
    return (row.lower > -kInfinity && std::isinf(reach.lower)) ||
           (row.upper < kInfinity && std::isinf(reach.upper));
  });
  throw InputError(
      "indicator row '{}' is unbounded, or nearly so, and no big-M follows from the bounds and "
      "rows; bound {}, or "
      "give a value that you know to be valid with `big_m`",
      row.name,
      open == terms.end() ? "its columns"
                          : fmt::format("column '{}'", model.column(open->column).name));
}

}  // namespace

std::vector<Term> SwitchedRow::terms(const Model& model) const {
  std::vector<Term> others(model.terms(indicator.row).begin(), model.terms(indicator.row).end());
  std::erase_if(others, [&](const Term& term) { return term.column == indicator.binary; });
  return others;
}

std::vector<SwitchedRow> switched_rows(const Model& model, Pace pace) {
  std::vector<SwitchedRow> rows;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    if (const auto row = as_switched(model, row_at(i))) rows.push_back(*row);
  }
  const RowLimits limits(model, rows.size(), pace);
  for (SwitchedRow& row : rows) {
    const auto [most, by] =
        limits.most(row.terms(model), row.sign, released(row.indicator), row.indicator.row);
    row.needed = most >= row.limit + row.big_m ? row.big_m : excess(most, row.limit);
    row.by = by;
  }
  return rows;
}

Model with_least_big_m(Model model, NoticeList& notices) {
  std::set<RowId> lowered;
  Interval largest{0, 0};
  for (int round = 0; round < kMostRounds; ++round) {
    std::vector<SwitchedRow> rows = switched_rows(model, Pace::Thorough);
    std::erase_if(rows, [](const SwitchedRow& row) {
      return row.needed > row.big_m * (1 - kSolverTolerance);
    });
    if (rows.empty()) break;
    model = rewritten(model, rows, [&](Model& result, const SwitchedRow& row) {
      const auto [id, binary, trigger] = row.indicator;
      std::vector<Term> terms = row.terms(model);
      terms.push_back({binary, row.sign * (trigger == 1 ? row.needed : -row.needed)});
      result.add_row(with_limit(model.row(id), row.sign, row.limit + trigger * row.needed), terms);
      lowered.insert(id);
      if (row.big_m > largest.upper) largest = {row.needed, row.big_m};
    });
  }
  notices.push_back(lowered.empty()
                        ? Notice("nothing-tightened",
                                 "no big-M is larger than the bounds and rows show that it must be")
                        : Notice("tightened", "lowered M in {}, the largest from {:g} to {:g}",
                                 count_of(lowered.size(), "row"), largest.upper, largest.lower));
  return model;
}

Model with_indicators(const Model& model, NoticeList& notices) {
  std::vector<SwitchedRow> rows = switched_rows(model);
  std::erase_if(rows, [&](const SwitchedRow& row) {
    return model.row(row.indicator.row).role != RowRole::Ordinary;
  });
  const Model bare = rewritten(model, rows, [&](Model& result, const SwitchedRow& row) {
    result.add_row(with_limit(model.row(row.indicator.row), row.sign, row.limit), row.terms(model));
    result.add_indicator(row.indicator);
  });
  const RowLimits limits(bare, rows.size(), Pace::Thorough);
  Model result = bare;
  FreshNames fresh(model);
  std::size_t kept = 0;
  for (const SwitchedRow& row : rows) {
    const RowId id = row.indicator.row;
    const std::span<const Term> terms = bare.terms(id);
    if (excess(limits.most(terms, row.sign, released(row.indicator), id).value, row.limit) <=
        row.big_m)
      continue;
    ++kept;
    const Row limit =
        with_limit({fresh("max_" + model.row(id).name)}, row.sign, row.limit + row.big_m);
    result.add_row(limit, terms);
  }
  if (rows.empty())
    notices.push_back({"no-big-m", "the model has no big-M to make an indicator of"});
  if (kept > 0) {
    notices.push_back({"big-m-kept",
                       "added {} for an M that acts as a capacity, since no other row implies it",
                       count_of(kept, "row")});
  }
  return result;
}

std::vector<double> derive_big_m(const Model& model, std::optional<double> fallback,
                                 NoticeList& notices) {
  const RowLimits limits(model, model.indicators().size());
  std::vector<double> big_m;
  std::size_t unbounded = 0;
  for (const Indicator& indicator : model.indicators()) {
    const RowId id = indicator.row;
    double implied = 0;
    for (const auto& [sign, side] :
         {std::pair(1.0, model.row(id).upper), {-1.0, -model.row(id).lower}}) {
      if (side == kInfinity) continue;
      const double most = limits.most(model.terms(id), sign, released(indicator), id).value;
      implied = std::max(implied, excess(most, side));
    }
    double derived = std::min(implied, big_m_from_bounds(model, indicator));
    if (indicator.trigger != 0 && swallows(derived, model.row(id))) derived = kInfinity;
    if (!std::isfinite(derived) && !fallback) refuse_unbounded(model, id);
    big_m.push_back(std::isfinite(derived) ? derived : *fallback);
    if (!std::isfinite(derived)) ++unbounded;
  }
  if (unbounded > 0 && std::isfinite(*fallback)) {
    notices.push_back({"assumed-big-m",
                       "{} got M = {:g}; if that is too small, it may exclude the true optimum",
                       count_of(unbounded, "unbounded indicator row"), *fallback});
  }
  return big_m;
}

}  // namespace svmip
