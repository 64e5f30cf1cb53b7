#include "svmip/solvers/coin/osi.hpp"

#include <OsiSolverInterface.hpp>

#include "svmip/base/error.hpp"
#include "svmip/solvers/coin/load.hpp"

namespace svmip {

void load_into(OsiSolverInterface& solver, const Model& model) {
  if (!model.quadratic().empty())
    throw InputError("Osi has no quadratic objective; use a formulation that is an LP or a MILP");
  if (!model.indicators().empty())
    throw InputError("Osi has no indicators; generate the model with Encoding::BigM");
  if (!model.sets().empty() || !model.semis().empty() || !model.quadratic_rows().empty()) {
    throw InputError(
        "Osi has no sets, semi-continuous columns or quadratic rows; use Encoding::BigM");
  }
  ClpSimplex staged;
  load_model(model, staged);
  const auto in_solver_terms = [&](const double* values, int count) {
    std::vector<double> bounds(values, values + count);
    for (double& bound : bounds)
      bound = std::clamp(bound, -solver.getInfinity(), solver.getInfinity());
    return bounds;
  };
  const int columns = staged.numberColumns();
  const int rows = staged.numberRows();
  solver.loadProblem(*staged.matrix(), in_solver_terms(staged.getColLower(), columns).data(),
                     in_solver_terms(staged.getColUpper(), columns).data(),
                     staged.getObjCoefficients(),
                     in_solver_terms(staged.getRowLower(), rows).data(),
                     in_solver_terms(staged.getRowUpper(), rows).data());
  solver.setObjSense(model.header().sense == Sense::Minimise ? 1 : -1);
  solver.setDblParam(OsiObjOffset, 0 - model.header().constant);
  for (int j = 0; j < columns; ++j) {
    if (model.column(ColumnId{j}).is_integer()) solver.setInteger(j);
  }
}

}  // namespace svmip
