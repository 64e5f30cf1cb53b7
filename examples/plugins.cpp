// Registers a formulation and a solver, and trains with both.
#include <OsiClpSolverInterface.hpp>
#include <iostream>
#include <svmip/svmip.hpp>

namespace {

/// The pinball loss: the hinge loss, and a tenth as much for each unit beyond the margin.
void charge_excess(svmip::ModelEditor& model) {
  for (const svmip::ExampleId id : model.examples()) {
    const std::string suffix = std::to_string(svmip::number(id));
    std::vector<svmip::Term> terms = model.margin(id);
    terms.push_back(
        {model.add_column({.name = "over_" + suffix, .cost = 0.1 * model.cost(id)}), -1});
    model.add_row({.name = "cap_" + suffix, .upper = 1}, terms);
  }
}

svmip::SolverAnswer solve_with_osi(const svmip::SolverTask& task) {
  OsiClpSolverInterface solver;
  solver.setLogLevel(0);
  svmip::load_into(solver, task.model);
  solver.initialSolve();
  if (!solver.isProvenOptimal()) return {svmip::Status::NoSolution};
  const double* values = solver.getColSolution();
  return {svmip::Status::Optimal, {values, values + solver.getNumCols()}};
}

}  // namespace

int main() try {
  svmip::register_formulation({.name = "pinball", .base = "lpsvm", .edit = charge_excess});
  svmip::register_solver({.name = "my-osi", .solve = solve_with_osi});

  const svmip::Data data({{-3}, {-1}, {1}, {3}}, {-1, -1, 1, 1});
  const svmip::Result result = svmip::train(data, {.formulation = "pinball"}, {.solver = "my-osi"});
  if (result.status != svmip::Status::Optimal) return 1;
  std::cout << result.solver << " proves the objective " << result.objective.value_or(0) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
