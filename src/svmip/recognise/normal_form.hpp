#pragma once

#include <optional>

#include "svmip/base/numeric.hpp"
#include "svmip/model/model.hpp"

namespace svmip {

/// Numbers of a file that agree this closely are taken for one, and the bound allows for that.
inline constexpr double kSameNumber = kNegligible;

inline bool are_same(double a, double b) {
  return std::abs(a - b) <= kSameNumber * std::min(std::abs(a), std::abs(b));
}

/// While the binary is at `tight`, a line holds as it stands. Otherwise its side is lower by
/// `big_m`.
struct Switch {
  ColumnId binary{};
  int tight = 0;
  double big_m = kInfinity;
};

/// terms >= side
struct Line {
  std::vector<Term> terms;
  double side = 0;
  std::optional<Switch> switched{};
  bool is_bound = false;  ///< It stands for a bound of a column that an equation defined.
};

/// column = constant + terms
struct Definition {
  ColumnId column{};
  double constant = 0;
  std::vector<Term> terms{};
};

/// A minimisation with the same points and objective, but for how people differ in writing it. Each
/// row is one or two lines, and columns that are fixed or defined by an equation are substituted.
struct NormalForm {
  explicit NormalForm(const Model& model);

  [[nodiscard]] const Column& operator[](ColumnId id) const { return columns[index(id)]; }

  std::vector<Column> columns;  ///< One that was substituted is fixed at 0, with no cost.
  double constant = 0;
  std::vector<Line> lines;
  std::vector<Definition> definitions;  ///< None of them uses another's column.
};

}  // namespace svmip
