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

/// Optimal only if the bound proves it.
inline Status status_of(double objective, std::optional<double> bound, double gap) {
  return bound && gap_closed(objective, *bound, gap) ? Status::Optimal : Status::Feasible;
}

/// What stands behind a result's bound or verdict, from the least to the most.
enum class Backing {
  Word,      ///< Only the solver's word.
  Screened,  ///< The word of a solver that was given no badly scaled model.
  Checked,   ///< Certificates that svmip has checked, on the model that was solved.
};

/// What a solver says about a Model. It is a claim until it has been checked.
struct SolveResult {
  Status status = Status::NoSolution;
  std::vector<double> point{};  ///< A value for each column, if has_point(status).
  std::optional<double> objective{};
  std::optional<double> bound{};
  Precision precision{};
  NoticeList notices{};
  Backing backing = Backing::Word;
  /// What ended it, which is a proof unless something cut it short.
  Stopped stopped = Stopped::Proved;

  /// Whether rounding kept a part of a checked search from being settled.
  bool lacked_digits = false;
  /// Whether a checked search proved that no point is exact, though this one passes its check.
  bool only_nearly_feasible = false;
  /// For a continuous model, those of the rows from which svmip's own bound follows.
  std::vector<double> multipliers{};

  [[nodiscard]] Proof proof() const {
    return backing == Backing::Checked ? Proof::Checked : Proof::Solver;
  }
};

}  // namespace svmip
