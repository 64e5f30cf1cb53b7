#include "svmip/api/plugins.hpp"

#include <algorithm>
#include <mutex>

#include "svmip/api/access.hpp"

namespace svmip {
namespace {

struct Registry {
  std::mutex mutex;
  std::map<std::string, FormulationPlugin> formulations;  // Each on a built-in base.
  std::map<std::string, Solver> solvers;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

template <typename Plugins, typename BuiltIn>
void require_new(const std::string& name, const Plugins& plugins, const BuiltIn& built_in) {
  if (name.empty() || plugins.contains(name) || std::ranges::count(names_in(built_in), name) > 0)
    throw InputError("the name '{}' is empty or taken; register under another", excerpt(name));
}

/// If the base is a plug-in, moves on to its base and puts its edit first.
void resolve(const Registry& plugins, std::string& base, std::function<void(ModelEditor&)>& edit) {
  const auto found = plugins.formulations.find(base);
  if (found == plugins.formulations.end()) return;
  base = found->second.base;
  edit = [first = found->second.edit, second = edit](ModelEditor& model) {
    first(model);
    if (second) second(model);
  };
}

SolveResult run_plugin(const SolverPlugin& plugin, const Model& model,
                       std::span<const double> start, const SolveOptions& options) {
  SolverAnswer answer = plugin.solve(
      {model, start, options.deadline.remaining(), options.gap, options.threads, options.seed});
  if (answer.bound && !std::isfinite(*answer.bound)) answer.bound.reset();
  const Stopped stopped = options.deadline.cause().value_or(
      is_proved(answer.status) ? Stopped::Proved : Stopped::Solver);
  if (!has_point(answer.status))
    return {.status = answer.status, .bound = answer.bound, .stopped = stopped};
  if (answer.point.size() != model.columns().size() || !std::isfinite(norm_1(answer.point))) {
    throw SolverError("{} gave {}, and the model needs {} finite ones; correct the plug-in",
                      plugin.name, count_of(answer.point.size(), "value"), model.columns().size());
  }
  if (answer.status == Status::Optimal && !answer.bound)
    answer.bound = model.objective(answer.point);
  return {.status = answer.status,
          .point = std::move(answer.point),
          .bound = answer.bound,
          .stopped = stopped};
}

}  // namespace

void register_formulation(FormulationPlugin plugin) {
  if (!plugin.edit)
    throw InputError("'{}' has no edit function; give it one", excerpt(plugin.name));
  Registry& plugins = registry();
  const std::scoped_lock lock(plugins.mutex);
  require_new(plugin.name, plugins.formulations, formulations());
  resolve(plugins, plugin.base, plugin.edit);
  find_named(formulations(), plugin.base, "formulation");
  const std::string name = plugin.name;
  plugins.formulations.emplace(name, std::move(plugin));
}

void register_solver(SolverPlugin plugin) {
  if (!plugin.solve)
    throw InputError("'{}' has no solve function; give it one", excerpt(plugin.name));
  Registry& plugins = registry();
  const std::scoped_lock lock(plugins.mutex);
  require_new(plugin.name, plugins.solvers, methods());
  Solver& solver = plugins.solvers[plugin.name];
  solver = {plugin.name, {plugin.milp, plugin.qp, plugin.miqp, plugin.indicators}, {}};
  solver.run = std::bind_front(run_plugin, std::move(plugin));
}

Options without_plugins(Options options) {
  Registry& plugins = registry();
  const std::scoped_lock lock(plugins.mutex);
  resolve(plugins, options.formulation, options.edit);
  return options;
}

Method method_for(const Settings& settings) {
  Registry& plugins = registry();
  const std::scoped_lock lock(plugins.mutex);

  const auto found = plugins.solvers.find(settings.solver);
  Method method =
      settings.solver_config
          ? Method{MethodKind::Model,
                   external_solver(read_solver_config(*settings.solver_config), settings)}
      : found != plugins.solvers.end() ? Method{MethodKind::Model, found->second}
                                       : find_method(settings.solver, settings);
  if (!parameters_from(settings.param).empty() && !settings.solver_config &&
      std::ranges::count(profiles(), settings.solver, &Profile::name) == 0)
    throw InputError("`param` is for an external solver, and {} is none; choose one with `solver`",
                     settings.solver);
  method.memory = static_cast<std::size_t>(settings.memory * 1e9);
  return method;
}

}  // namespace svmip
