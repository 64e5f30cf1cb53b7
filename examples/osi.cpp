// Loads a model into an OsiSolverInterface, here Clp's, and decodes the solution.
#include <OsiClpSolverInterface.hpp>
#include <iostream>
#include <svmip/svmip.hpp>

int main() try {
  const svmip::Data data({{0, 1}, {1, 2}, {0, 3}, {3, 0}, {4, 1}, {3, 1}, {-9, 9}},
                         {-1, -1, -1, 1, 1, 1, 1});
  const svmip::GeneratedModel generated(data, {.formulation = "milpsvm-rl"});

  OsiClpSolverInterface solver;
  solver.setLogLevel(0);
  svmip::load_into(solver, generated.model());
  solver.branchAndBound();
  if (!solver.isProvenOptimal()) return 1;

  const svmip::Result result = generated.decode(
      {solver.getColSolution(), generated.model().columns().size()}, solver.getObjValue());
  if (result.status != svmip::Status::Optimal) return 1;
  std::cout << "optimal, with objective " << result.objective.value_or(0) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
