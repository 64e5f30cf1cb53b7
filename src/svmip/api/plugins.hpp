// Formulations and solvers from outside svmip. Each then goes by its name in Options and Settings,
// for the rest of the process. A name that is taken throws InputError.
#pragma once

#include "svmip/api/training.hpp"

namespace svmip {

/// Another formulation's model with more rows and columns. Rule files and manifests name the base,
/// so that programs without the plug-in can read them.
struct FormulationPlugin {
  std::string name;
  std::string base;
  std::function<void(ModelEditor&)> edit;
};

void register_formulation(FormulationPlugin plugin);

/// A minimisation within the solver's capabilities.
struct SolverTask {
  const Model& model;
  std::span<const double> start;  ///< A feasible point, or empty.
  double seconds;                 ///< May be infinite.
  double gap;
  unsigned threads;
  unsigned seed;
};

/// svmip checks the point, and calls it optimal only if the bound proves it and no known rule
/// refutes that. Optimal with no bound claims the point's objective as one.
struct SolverAnswer {
  Status status = Status::NoSolution;
  std::vector<double> point{};  ///< A value for each column, if Optimal or Feasible.
  std::optional<double> bound{};
};

struct SolverPlugin {
  std::string name;
  std::function<SolverAnswer(const SolverTask&)> solve;
  /// What it answers correctly, beyond LP.
  bool milp = false;
  bool qp = false;
  bool miqp = false;
  bool indicators = false;
};

void register_solver(SolverPlugin plugin);

}  // namespace svmip
