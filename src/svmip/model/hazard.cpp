#include "svmip/model/hazard.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

/// An equation passes the coefficients of one column on to the others: with w = 1e4 alpha, a margin
/// row that has 1e4 w has in effect 1e8 alpha. This is the largest such product.
double largest_chained_coefficient(const Model& model) {
  const auto is_equation = [&](std::size_t i) {
    return model.rows()[i].lower == model.rows()[i].upper;
  };
  std::vector<double> leverage(model.columns().size());
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    if (is_equation(i)) continue;
    for (const Term& term : model.terms(row_at(i))) {
      double& most = leverage[index(term.column)];
      most = std::max(most, std::abs(term.value));
    }
  }
  double largest = 0;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    if (!is_equation(i)) continue;
    double entry = 0;
    double gain = 0;
    for (const Term& term : model.terms(row_at(i))) {
      if (model.column(term.column).is_integer() || term.value == 0) continue;
      entry = std::max(entry, std::abs(term.value));
      gain = std::max(gain, leverage[index(term.column)] / std::abs(term.value));
    }
    largest = std::max(largest, entry * gain);
  }
  return largest;
}

struct LargestEntries {
  double big_m = 0;
  double on_continuous = 0;
};

LargestEntries largest_entries(const Model& model) {
  LargestEntries largest;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    double on_binary = 0;
    double on_continuous = 0;
    for (const Term& term : model.terms(row_at(i))) {
      const Column& column = model.column(term.column);
      if (column.is_binary() && column.lower < column.upper)
        on_binary = std::max(on_binary, std::abs(term.value));
      if (!column.is_integer()) on_continuous = std::max(on_continuous, std::abs(term.value));
    }
    if (on_continuous > 0) largest.big_m = std::max(largest.big_m, on_binary);
    largest.on_continuous = std::max(largest.on_continuous, on_continuous);
  }
  return largest;
}

}  // namespace

double largest_big_m(const Model& model) { return largest_entries(model).big_m; }

std::string scaling_hazard(const Model& model) {
  const auto [big_m, coefficient] = largest_entries(model);
  if (big_m >= kUntrustedBigM) return fmt::format("M as large as {:g}", big_m);
  if (coefficient >= kUntrustedCoefficient)
    return fmt::format("coefficients as large as {:g}", coefficient);
  const double chained = largest_chained_coefficient(model);
  return chained >= kUntrustedChain ? fmt::format("coefficients that multiply to {:g}", chained)
                                    : "";
}

bool is_tiny_objective(double objective) {
  const double size = std::abs(objective);
  return size > kZeroObjective && size < kTinyObjective;
}

}  // namespace svmip
