#include "svmip/model/implied_bounds.hpp"

#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

/// A pass is repeated only while it gives some column a limit that it lacked.
constexpr int kMostPasses = 8;

/// Narrows the columns by sign * terms <= limit. True if one gains a limit that it lacked.
bool narrow_by(std::span<const Term> terms, double sign, double limit,
               std::vector<Interval>& bounds) {
  if (limit == kInfinity) return false;
  const auto least_of = [&](const Term& term) {
    const Interval& range = bounds[index(term.column)];
    return sign * term.value * (sign * term.value > 0 ? range.lower : range.upper);
  };
  double room = limit;
  double size = std::abs(limit);
  std::size_t unlimited = 0;
  for (const Term& term : terms) {
    const double least = least_of(term);
    if (std::isfinite(least)) {
      room -= least;
      size += std::abs(least);
    } else if (++unlimited > 1) {
      return false;
    }
  }
  room += kNegligible * size;
  bool gained = false;
  for (const Term& term : terms) {
    const double least = least_of(term);
    if (unlimited == 1 && std::isfinite(least)) continue;
    const double end = (unlimited == 1 ? room : room + least) / (sign * term.value);
    if (!std::isfinite(end)) continue;
    Interval& range = bounds[index(term.column)];
    const bool from_above = sign * term.value > 0;
    gained |= std::isinf(from_above ? range.upper : range.lower);
    range.narrow(from_above ? Interval{.upper = end} : Interval{.lower = end});
  }
  return gained;
}

}  // namespace

std::vector<Interval> implied_bounds(const Model& model, double cutoff) {
  std::vector<Interval> bounds;
  std::vector<Term> costs;  // The quadratic part is never negative, so it can be left out.
  for (const Column& column : model.columns()) {
    if (column.cost != 0) costs.push_back({column_at(bounds.size()), column.cost});
    bounds.push_back({column.lower, column.upper});
  }
  bool gained = true;
  for (int pass = 0; gained && pass < kMostPasses; ++pass) {
    gained = narrow_by(costs, 1, cutoff - model.header().constant, bounds);
    for (std::size_t i = 0; i < model.rows().size(); ++i) {
      if (!is_evidence(model, row_at(i))) continue;
      gained |= narrow_by(model.terms(row_at(i)), 1, model.rows()[i].upper, bounds);
      gained |= narrow_by(model.terms(row_at(i)), -1, -model.rows()[i].lower, bounds);
    }
  }
  return bounds;
}

}  // namespace svmip
