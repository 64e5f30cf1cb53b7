#include <utility>

#include "svmip/api/access.hpp"
#include "svmip/api/files.hpp"
#include "svmip/base/option.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/files/solution_files.hpp"
#include "svmip/model/lowering.hpp"
#include "svmip/recognise/solve_recognised.hpp"
#include "svmip/rule/description.hpp"
#include "svmip/sol/start.hpp"
#include "svmip/solvers/evidence/certificate.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/solvers/solve_model.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {
namespace {

void add_duals(std::vector<double> multipliers, ModelSolution& solution) {
  const Model& model = solution.model;
  if (solution.summary.status != Status::Optimal || model.is_discrete()) return;
  if (multipliers.size() != model.rows().size() || solution.summary.proof != Proof::Checked) return;
  const Certificate certificate{{solution.point.begin(), solution.point.end()},
                                {multipliers.begin(), multipliers.end()}};
  for (const ReducedCost& slope : reduced_costs(model, certificate))
    solution.reduced_costs.push_back(slope.value.size() > slope.rounding ? slope.value.value() : 0);
  solution.duals = std::move(multipliers);
}

void add_rule(const Recognition& recognition, Outcome outcome, ModelSolution& solution) {
  const Problem& problem = recognition.problem();
  const std::optional<Preprocessing> features = recognition.features();
  Training training(
      problem.options(),
      features.value_or(Preprocessing{.sparse = SparseLayout{1, problem.data().features()}}),
      Classes({{"-1", {"-1"}}, {"1", {"1"}}}), problem.size());
  training.classifier.preprocessing.sources = solution.sources;
  training.add(problem, std::move(outcome), {});
  training.finish(Examples::of(problem.data()));
  solution.facts = describe(training.diagnostics, training.classifier);
  // These are in the problem's units or a kernel's coordinates, and not in the model's.
  std::erase_if(solution.facts,
                [](const Fact& fact) { return fact.name == "cost" || fact.name == "margin"; });
  if (features) solution.rule = ApiAccess::rule(std::move(training.classifier));
}

/// The search first, and then the general solver on whatever that leaves open.
SolveResult solve_classifier(const Recognition& recognition, const std::vector<double>& start,
                             const SolveOptions& limits, const Method& method,
                             ModelSolution& solution) {
  Model model = solution.model;
  const double sign = model.header().sense == Sense::Maximise ? -1 : 1;
  model.minimise();
  const SolveOptions own = with_sign(sign, limits);
  RecognisedSolve solved = solve_recognised(model, recognition, start, own, method);
  SolveResult& result = solved.result;
  if (solved.is_open) {
    SolveResult further = solve_model(model, cbc_solver(), own, {}, result.point);
    further.notices.insert(further.notices.begin(), result.notices.begin(), result.notices.end());
    if (has_point(further.status) && result.bound > further.bound) {
      further.bound = std::min(result.bound, further.objective);
      further.backing = Backing::Checked;
      further.status = status_of(further.objective.value_or(kInfinity), further.bound, own.gap);
      further.stopped = confirmed(further.stopped, further.status);
    }
    if (further.point != result.point) solved.outcome.reset();
    result = std::move(further);
  }
  result = with_sign(sign, std::move(result));
  solution.summary =
      summary_of(result, solved.is_open ? cbc_solver()
                                        : Solver{.name = "spatial", .capabilities = {}, .run = {}});
  solution.summary.core_hours = solved.core_hours;
  if (solved.outcome) {
    solution.summary.nodes = solved.outcome->nodes;
    add_rule(recognition, std::move(*solved.outcome), solution);
  }
  return std::move(result);
}

}  // namespace

Solver solver_for(const Method& method, const Model& model) {
  if (method.kind == MethodKind::Model) return method.solver;
  return model.is_discrete() ? cbc_solver() : clp_solver();
}

Method model_method(const Settings& settings) {
  Method method = method_for(settings);
  if (method.kind == MethodKind::Model || method.kind == MethodKind::Auto) return method;
  throw InputError(
      "`solver` {} works from data, not from a model file; train on the data, or use `solver` cbc",
      settings.solver);
}

double default_seconds_for(const Model& model) {
  if (model.is_discrete() || !model.quadratic_rows().empty()) return kDefaultTimeLimit;
  return kInfinity;
}

Summary summary_of(const SolveResult& result, const Solver& solver) {
  return {.status = result.status,
          .objective = result.objective,
          .bound = result.bound,
          .stopped = result.stopped,
          .solver = solver.name,
          .proof = is_proved(result.status) ? std::optional(result.proof()) : std::nullopt};
}

void ModelSolution::save(const std::string& path) const {
  if (!has_point(summary.status))
    throw InputError("the solve found no point, so there is none to save");
  write_file(path, format_solution(model, point), FileKind::Solution, sources);
}

void ModelSolution::save_duals(const std::string& path) const {
  if (!has_duals())
    throw InputError("only the checked optimum of a continuous model has duals to save");
  OutputFile out(path, FileKind::Duals, sources);
  out << "kind,name,value,dual\n";
  for (std::size_t i = 0; i < duals.size(); ++i) {
    out << "row," << csv_cell(model.rows()[i].name) << ","
        << activity(model, row_at(i), point) + 0.0 << "," << duals[i] << "\n";
  }
  for (std::size_t j = 0; j < point.size(); ++j) {
    out << "column," << csv_cell(model.columns()[j].name) << "," << point[j] + 0.0 << ","
        << reduced_costs[j] << "\n";
  }
  out.commit();
}

ModelSolution solve_file(const std::string& path, const SolveFileOptions& options,
                         const Settings& settings) {
  require_in_range(options);
  Method method = model_method(settings);
  ModelSolution solution;
  ModelFile file = read_whole_model(path, solution.notices);
  solution.sources = file.sources;
  method = keeping_to(options.keeping, file.sources, std::move(method));
  Model& model = solution.model = std::move(file.model);
  if (options.relax) model = continuous_relaxation(model);
  if (options.duals && model.is_discrete())
    throw InputError("`duals` needs a continuous model, and {} is not; add `relax`", path);
  if (options.duals && !model.quadratic_rows().empty())
    throw InputError("svmip cannot check `duals` under quadratic rows; take them from the solver");
  const Solver solver = solver_for(method, model);
  std::vector<double> start;
  if (options.start)
    start = given_values(read_solution(*options.start, {}, model.header().sense), model);
  SolveOptions limits =
      limits_for(settings, method.checkpoint ? kInfinity : default_seconds_for(model));
  limits.feasibility = options.feasibility;
  const std::optional<Recognition> recognition =
      options.no_recognise ? std::nullopt : Recognition::of(model);
  if (recognition) solution.recognised = recognition->summary();
  const bool searches = recognition && method.kind == MethodKind::Auto;
  if (method.checkpoint && !(searches && solution.recognised)) {
    throw InputError(
        "{}: `checkpoint` keeps svmip's own search, which takes only a classifier that it "
        "recognises, under `solver` auto; leave it out",
        path);
  }
  if (options.rule && !(searches && solution.recognised && recognition->features())) {
    throw InputError(
        "{}: `rule` needs a classifier that svmip's own search solves, with the features "
        "themselves in the file, and this is {}; leave it out",
        path,
        !solution.recognised ? "not recognised as one"
        : searches           ? "one with a kernel"
                             : "for another `solver`");
  }
  SolveResult result = searches ? solve_classifier(*recognition, start, limits, method, solution)
                                : solve_model(model, solver, limits, options.big_m, start);
  if (!searches) solution.summary = summary_of(result, solver);
  if (options.rule && !solution.rule)
    solution.notices.push_back(
        {"no-rule", "there is no `rule`, since svmip's own search did not give the point"});
  solution.point = std::move(result.point);
  add_duals(std::move(result.multipliers), solution);
  std::ranges::move(result.notices, std::back_inserter(solution.notices));
  if (options.duals && has_point(result.status) && !solution.has_duals())
    solution.notices.push_back({"no-duals", "there are no `duals`, since no optimum was checked"});
  return solution;
}

}  // namespace svmip
