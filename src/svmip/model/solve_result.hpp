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

inline constexpr std::array<Named<Stopped>, 7> kStoppedNames{
    {{"proved", Stopped::Proved},
     {"heuristic", Stopped::Heuristic},
     {"solver", Stopped::Solver},
     {"precision", Stopped::Precision},
     {"out_of_reach", Stopped::OutOfReach},
     {"time_limit", Stopped::TimeLimit},
     {"interrupted", Stopped::Interrupted}}};

constexpr bool is_proved(Status status) {
  return status != Status::Feasible && status != Status::NoSolution;
}

/// Why a solve ended, once its answer has been checked and has this status. `reported` is the
/// method's own reason. If that is a proof which the check did not confirm, the digits fell short.
constexpr Stopped confirmed(Stopped reported, Status status) {
  if (is_proved(status)) return Stopped::Proved;
  return reported == Stopped::Proved ? Stopped::Precision : reported;
}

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
  Stopped stopped =
      Stopped::Proved;  ///< What ended it, which is a proof unless something cut it short.
};

/// |objective - bound| / |objective|, where that is defined.
inline std::optional<double> relative_gap(std::optional<double> objective,
                                          std::optional<double> bound) {
  if (!objective || !bound) return std::nullopt;
  const double difference = std::abs(*objective - *bound);
  if (std::abs(*objective) > kZeroObjective) return difference / std::abs(*objective);
  return difference <= kFeasibilityTolerance ? std::optional(0.0) : std::nullopt;
}

}  // namespace svmip
