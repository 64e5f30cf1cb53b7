// The ways between special ordered sets and binaries. Both keep a model's columns and rows in their
// places, and add others after them.
#pragma once

#include "svmip/model/model.hpp"

namespace svmip {

/// Which constructs to keep as they are.
struct KeptSets {
  bool sets = false;
  bool semis = false;
};

/// Whether a semi-continuous column lies below 0, which solvers reject or misread.
bool has_negative_semis(const Model& model);

/// An equivalent model with binaries in place of the sets and the semi-continuous columns. A column
/// is switched off by a big-M where the bounds and rows give a modest one, and else by an
/// indicator.
Model lower_sets(const Model& model, KeptSets kept = {});

/// An equivalent model with an SOS1 set in place of each indicator. The set holds a slack that
/// relieves the row, and a column that is 1 where the row must hold.
class SetEncoding {
 public:
  explicit SetEncoding(const Model& model);

  [[nodiscard]] const Model& model() const { return model_; }
  /// A point of the first model, with values for the new columns. An empty one stays empty.
  [[nodiscard]] std::vector<double> lift(std::span<const double> point) const;

 private:
  Model model_;
  /// For each new column, the row that gives it a value.
  std::vector<RowId> sources_;
};

}  // namespace svmip
