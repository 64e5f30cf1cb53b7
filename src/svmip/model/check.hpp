#pragma once

#include <span>
#include <string>
#include <vector>

#include "svmip/base/numeric.hpp"
#include "svmip/model/model.hpp"

namespace svmip {

enum class ViolationKind { Bound, Integrality, Row, Indicator, Set, Semi };

struct Violation {
  ViolationKind kind = ViolationKind::Row;
  std::string name;  ///< Of the column, the row or the set.
  double amount = 0;
};

/// How exactly a point is known.
struct Precision {
  int digits = 17;  ///< Significant digits of each value.

  /// The error to allow in a sum whose terms add up to `magnitude` in absolute value.
  [[nodiscard]] double rounding(double magnitude) const;
};

/// All that a point violates by more than solvers' tolerances and its precision explain, worst
/// first. An indicator's row counts where its binary rounds to the trigger.
std::vector<Violation> find_violations(const Model& model, std::span<const double> point,
                                       Precision precision = {});

/// The value of a row's linear and quadratic terms.
double activity(const Model& model, RowId id, std::span<const double> point);

/// Whether the point misses the row's sides by more than the rounding of its terms. Unlike a
/// solver's tolerance, this does not depend on the row's scale. Any indicator is ignored.
bool misses_row(const Model& model, RowId id, std::span<const double> point,
                double rounding = kLongSumRounding);

/// Rows that hold only thanks to an integer column that is not quite whole: a big-M leak.
std::vector<Violation> find_leaks(const Model& model, std::span<const double> point,
                                  Precision precision = {});

std::vector<double> round_integers(const Model& model, std::span<const double> point);

/// The continuous model that remains when the integer columns take their values from `point`.
/// Their terms move to the right-hand sides, so that no big-M is left to leak. Each set and each
/// semi-continuous column is settled as the point has it.
Model fix_integers(const Model& model, std::span<const double> point);

/// Whether an objective that a solver reported is the one recomputed from its point.
bool objective_matches(const Model& model, std::span<const double> point, double claimed,
                       Precision precision = {});

/// "row 'm_7' is violated by 0.3"
std::string describe(const Violation& violation);

}  // namespace svmip
