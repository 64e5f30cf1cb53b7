#include "svmip/model/hazard.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace svmip {

std::string scaling_hazard(const Model& model) {
  if (model.integers() == 0) return {};
  double big_m = 0;
  double coefficient = 0;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    double on_binary = 0;
    double on_continuous = 0;
    for (const Term& term : model.terms(row_at(i))) {
      const Column& column = model.column(term.column);
      if (column.is_binary() && column.lower < column.upper)
        on_binary = std::max(on_binary, std::abs(term.value));
      if (!column.is_integer()) on_continuous = std::max(on_continuous, std::abs(term.value));
    }
    if (on_continuous > 0) big_m = std::max(big_m, on_binary);
    coefficient = std::max(coefficient, on_continuous);
  }
  if (big_m >= kUntrustedBigM) return fmt::format("M as large as {:g}", big_m);
  return coefficient >= kUntrustedCoefficient
             ? fmt::format("coefficients as large as {:g}", coefficient)
             : "";
}

}  // namespace svmip
