#pragma once

#include <array>
#include <optional>
#include <vector>

#include "svmip/base/choices.hpp"
#include "svmip/base/named.hpp"
#include "svmip/model/check.hpp"

namespace svmip {

inline constexpr std::array<Named<Status>, 5> kStatusNames{{{"optimal", Status::Optimal},
                                                            {"feasible", Status::Feasible},
                                                            {"infeasible", Status::Infeasible},
                                                            {"unbounded", Status::Unbounded},
                                                            {"no_solution", Status::NoSolution}}};

constexpr bool has_point(Status status) {
  return status == Status::Optimal || status == Status::Feasible;
}

/// What a solver says about a Model. It is a claim until it has been checked.
struct SolveResult {
  Status status = Status::NoSolution;
  std::vector<double> point{};  ///< A value for each column, if has_point(status).
  std::optional<double> objective{};
  std::optional<double> bound{};
  Precision precision{};
  Notices notices{};
  bool bound_is_checked = false;  ///< By duality, so that it holds however the model is scaled.
};

/// |objective - bound| / |objective|, where that is defined.
inline std::optional<double> relative_gap(std::optional<double> objective,
                                          std::optional<double> bound) {
  if (!objective || !bound) return std::nullopt;
  const double difference = std::abs(*objective - *bound);
  if (std::abs(*objective) > kZeroObjective) return difference / std::abs(*objective);
  return difference <= 1e-6 ? std::optional(0.0) : std::nullopt;
}

}  // namespace svmip
