#pragma once

#include <optional>
#include <vector>

#include "svmip/base/named.hpp"
#include "svmip/base/results.hpp"
#include "svmip/model/check.hpp"

namespace svmip {

constexpr bool is_proved(Status status) {
  return status != Status::Feasible && status != Status::NoSolution;
}

/// Why a solve ended, once its answer has been checked and has this status. `reported` is the
/// method's own reason. If that is a proof which the check did not confirm, the digits fell short.
constexpr Stopped confirmed(Stopped reported, Status status) {
  if (is_proved(status)) return Stopped::Proved;
  return reported == Stopped::Proved ? Stopped::Precision : reported;
}

/// What a solver says about a Model. It is a claim until it has been checked.
struct SolveResult {
  Status status = Status::NoSolution;
  std::vector<double> point{};  ///< A value for each column, if has_point(status).
  std::optional<double> objective{};
  std::optional<double> bound{};
  Precision precision{};
  NoticeList notices{};
  bool bound_is_checked = false;  ///< By duality, so that it holds however the model is scaled.
  Stopped stopped =
      Stopped::Proved;  ///< What ended it, which is a proof unless something cut it short.
};

}  // namespace svmip
