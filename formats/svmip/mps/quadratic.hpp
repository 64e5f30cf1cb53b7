#pragma once

#include <map>

#include "svmip/mps/context.hpp"

namespace svmip {

/// QUADOBJ lists one triangle of Q in x'Qx/2, and QMATRIX both. QSECTION is used either way.
/// QCMATRIX lists both triangles of a row's x'Qx, which is not halved.
enum class QuadraticLayout { Quadobj, Qmatrix, Qsection, Qcmatrix };

/// One quadratic section, for a row or else for the objective.
class MpsQuadratic {
 public:
  MpsQuadratic(MpsContext& context, QuadraticLayout layout, std::optional<RowId> row)
      : context_(context), layout_(layout), row_(row), line_(context.input.line_number()) {}

  void read_line();
  void finish();

 private:
  MpsContext& context_;
  QuadraticLayout layout_;
  std::optional<RowId> row_;
  std::size_t line_;
  std::map<std::pair<ColumnId, ColumnId>, double> entries_;
};

}  // namespace svmip
