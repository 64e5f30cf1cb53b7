#include "inputs.hpp"

#include "console.hpp"

#include <filesystem>

#include "console.hpp"
#include "svmip/rulefile/rule_file.hpp"

namespace svmip::cli {

Method chosen_method(const Arguments& arguments) {
  Method method =
      arguments.solver_config
          ? Method{MethodKind::Model,
                   external_solver(read_solver_config(*arguments.solver_config), arguments.run)}
          : find_method(arguments.solver, arguments.run);
  method.memory = static_cast<std::size_t>(arguments.memory_gb * 1e9);
  return method;
}

TrainingData load_training_data(const Arguments& arguments, const Table& table) {
  Notices notices;
  TrainingData data = prepare_training_data(table, arguments.columns, notices);
  for (const std::string& line : data.summary) remark(line + "\n");
  print_notices(notices);
  return data;
}

Table read_like(const Preprocessing& trained, const Arguments& arguments) {
  ReadOptions read = arguments.read;
  read.expected_names = names_in(trained.inputs);
  if (trained.sparse && !read.format) read.format = DataFormat::Libsvm;
  Table table = read_table(arguments.data, read);
  remark(
      fmt::format("read {} ({}): {}\n", table.path, table.format, count_of(table.rows(), "row")));
  return table;
}

ProblemOptions chosen_problem(const Arguments& arguments, const TrainingData& data) {
  ProblemOptions problem = arguments.problem;
  problem.kernel.gamma = arguments.gamma.value_or(1 / static_cast<double>(data.x.columns()));
  if (arguments.gamma && problem.kernel.is_linear())
    print_notices({"--gamma has no effect without --kernel rbf or poly"});
  for (const std::string_view entry : arguments.signs) {
    if (!entry.ends_with("=+") && !entry.ends_with("=-"))
      throw InputError("--sign {}: write FEATURE=+ or FEATURE=-", excerpt(entry));
    problem.constraints.signs.emplace_back(
        data.preprocessing.resolve(entry.substr(0, entry.size() - 2), "--sign"),
        find_named(kSignNames, entry.substr(entry.size() - 1), "sign").value);
  }
  return problem;
}

std::vector<Comparison> load_comparisons(const Arguments& arguments,
                                         const Preprocessing& preprocessing,
                                         const Classes& classes) {
  std::vector<Comparison> comparisons;
  for (const std::string& path : arguments.compare) {
    comparisons.push_back({std::filesystem::path(path).filename().string(), read_rule(path)});
    require_comparable(comparisons.back(), preprocessing, classes);
  }
  return comparisons;
}

}  // namespace svmip::cli
