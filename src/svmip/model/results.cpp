#include "svmip/base/results.hpp"

#include "svmip/base/numeric.hpp"
#include "svmip/model/model.hpp"

namespace svmip {

std::optional<double> relative_gap(std::optional<double> objective, std::optional<double> bound) {
  if (!objective || !bound) return std::nullopt;
  const double difference = std::abs(*objective - *bound);
  if (std::abs(*objective) > kZeroObjective) return difference / std::abs(*objective);
  return difference <= kFeasibilityTolerance ? std::optional(0.0) : std::nullopt;
}

ModelSize size_of(const Model& model) {
  return {model.kind(),        model.rows().size(),  model.columns().size(),
          model.nonzeros(),    model.integers(),     model.indicators().size(),
          model.sets().size(), model.semis().size(), model.quadratic_rows().size()};
}

}  // namespace svmip
