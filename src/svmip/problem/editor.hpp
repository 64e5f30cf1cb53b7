#pragma once

#include <vector>

#include "svmip/model/model.hpp"

namespace svmip {

class SvmModel;

/// Adds to a generated model, and can take nothing from it. svmip derives each big-M afterwards,
/// for the model with the additions. A call that does not apply throws InputError, with the reason.
///
///   options.edit = [](ModelEditor& model) {
///     model.add_row({.name = "equal", .lower = 0, .upper = 0},
///                   {{model.weight(0), 1}, {model.weight(1), -1}});
///   };
class ModelEditor {
 public:
  /// svmip makes the editor, and it is valid only during the call that receives it.
  ModelEditor(const SvmModel& generated, Model& model) : generated_(generated), model_(model) {}

  [[nodiscard]] std::size_t features() const;
  [[nodiscard]] const std::vector<ExampleId>& examples() const;
  /// +1 for the positive class, -1 for the other.
  [[nodiscard]] double label(ExampleId example) const;
  /// C times the example's weight.
  [[nodiscard]] double cost(ExampleId example) const;

  /// w_j, for a preprocessed feature counted from 0. It needs the linear kernel, and not GSVM2.
  [[nodiscard]] ColumnId weight(std::size_t feature) const;
  [[nodiscard]] ColumnId intercept() const;
  /// xi_i, by which the example may miss its margin. A hard margin has none.
  [[nodiscard]] ColumnId slack(ExampleId example) const;
  /// The binary z_i, which gives the example up. It needs the ramp loss.
  [[nodiscard]] ColumnId outlier(ExampleId example) const;
  /// y_i (f(x_i) + b), under any kernel.
  [[nodiscard]] std::vector<Term> margin(ExampleId example) const;

  /// A name is new, and is letters, digits and underscores, with a letter first.
  ColumnId add_column(Column column);
  void add_row(Row row, const std::vector<Term>& terms);
  /// A row that holds only where `binary` equals `trigger`, which is 0 or 1.
  void add_row_if(ColumnId binary, int trigger, Row row, const std::vector<Term>& terms);
  /// Keeps a column within these bounds as well as its own.
  void narrow(ColumnId column, const Interval& bounds);

 private:
  [[nodiscard]] std::size_t position(ExampleId example) const;
  void require_column(ColumnId column) const;

  const SvmModel& generated_;
  Model& model_;
};

}  // namespace svmip
