#include <nlohmann/json.hpp>

#include "console.hpp"
#include "inputs.hpp"
#include "solving.hpp"
#include "svmip/audit/audit.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/solve/in_process.hpp"
#include "svmip/solve/verify.hpp"

namespace svmip::cli {

ExitCode run_solve(const Arguments& arguments) {
  const Stopwatch clock;
  const Method method = chosen_method(arguments);
  if (method.kind != MethodKind::Auto && method.kind != MethodKind::Model) {
    throw InputError(
        "--solver {} works from data, not from a model file; use 'svmip train', or --solver cbc",
        arguments.solver);
  }
  const ModelFile file = read_model(arguments.model);
  require_complete(file);
  print_notices(text_notices(file));
  const Model& model = file.model;
  const bool integer = model.integers() > 0 || !model.indicators().empty();
  const Solver solver = method.kind == MethodKind::Model ? method.solver
                        : integer                        ? cbc_solver()
                                                         : clp_solver();
  double limit = kInfinity;
  if (integer) limit = kDefaultTimeLimit;
  const SolveResult result = solve_model(model, solver, Solving(arguments, limit, clock).options(),
                                         arguments.problem.big_m);
  print_notices(result.notices);
  if (arguments.output && has_point(result.status))
    write_file(*arguments.output, format_solution(model, result.point));
  const Standing standing{.status = result.status,
                          .objective = result.objective,
                          .bound = result.bound,
                          .solver = solver.name,
                          .stopped = result.stopped};
  if (arguments.json) {
    Json json = standing_json(standing, clock.seconds());
    json["warnings"] = result.notices;
    print_json(json);
  } else {
    print_standing(standing, clock.seconds());
  }
  return exit_code_of(standing.status);
}

}  // namespace svmip::cli
