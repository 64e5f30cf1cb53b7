#include "console.hpp"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "svmip/rulefile/manifest.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip::cli {

void print_notices(const Notices& notices) {
  for (const std::string& notice : notices) fmt::print(stderr, "warning: {}\n", notice);
}

void print_json(const Json& object) {
  fmt::print("{}\n", object.dump(-1, ' ', false, Json::error_handler_t::replace));
}

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

void Standing::print() const {
  fmt::print("status     {} ({}, {:.2f} s)\n", name_of(kStatusNames, status), solver, seconds);
  if (objective) fmt::print("objective  {:.10g}\n", *objective);
  if (!bound) return;
  const std::optional<double> gap = relative_gap(objective, bound);
  fmt::print("bound      {:.10g}{}\n", *bound,
             gap ? fmt::format(" (gap {:.4f}%)", 100 * *gap) : "");
}

Json Standing::json() const {
  return {{"status", name_of(kStatusNames, status)},
          {"objective", or_null(objective)},
          {"bound", or_null(bound)},
          {"gap", or_null(relative_gap(objective, bound))},
          {"seconds", seconds},
          {"solver", solver}};
}

ExitCode Standing::exit_code() const {
  if (has_point(status)) return ExitCode::Done;
  return status == Status::NoSolution ? ExitCode::NoSolution : ExitCode::InfeasibleOrUnbounded;
}

void check_output(const Arguments& arguments) {
  if (!arguments.output) return;
  for (const std::string& input : {arguments.data, arguments.model, manifest_path(arguments.model),
                                   arguments.rule, arguments.solution.value_or(""),
                                   arguments.manifest.value_or(""), arguments.log.value_or("")}) {
    if (std::error_code absent; std::filesystem::equivalent(input, *arguments.output, absent)) {
      throw InputError(
          "{} is an input, and writing to it would lose it; give the output another name", input);
    }
  }
  require_writable(*arguments.output);
}

}  // namespace svmip::cli
