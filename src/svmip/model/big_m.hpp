// Rows that a binary switches off, whether by a large coefficient or as an indicator.
#pragma once

#include "svmip/base/error.hpp"
#include "svmip/model/row_limits.hpp"

namespace svmip {

/// sign * terms <= limit where the binary is at its trigger, and <= limit + big_m where it is not.
struct SwitchedRow {
  Indicator indicator;
  double sign = 1;
  double limit = 0;
  double big_m = 0;
  double needed = kInfinity;  ///< An M that cuts off no point, by the bounds and the rows.
  std::optional<RowId> by{};  ///< The row that gives that, if one does by itself.

  /// The row's terms but for its binary.
  [[nodiscard]] std::vector<Term> terms(const Model& model) const;
};

std::vector<SwitchedRow> switched_rows(const Model& model, Pace pace = Pace::Quick);

/// With each M lowered to what is needed. It has the same points.
Model with_least_big_m(Model model, NoticeList& notices);

/// With an indicator in place of each big-M. An M that the rest does not imply stays
/// as a row of its own, so it has the same points.
Model with_indicators(const Model& model, NoticeList& notices);

/// One M for each indicator: from the bounds and rows where they give one, else `fallback`. Without
/// a fallback, an unbounded row is refused by name: M is never guessed.
std::vector<double> derive_big_m(const Model& model, std::optional<double> fallback,
                                 NoticeList& notices);

}  // namespace svmip
