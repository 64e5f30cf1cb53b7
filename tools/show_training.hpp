#pragma once

#include <nlohmann/json.hpp>

#include "console.hpp"
#include "svmip/report/report.hpp"

namespace svmip::cli {

/// What a command knows of a training beyond its result.
struct Occasion {
  std::string source;
  const Examples& examples;
  std::vector<Comparison> comparisons{};
  std::vector<Moment> history{};
  Json keys = Json::object();  ///< The command's own, for --json.
};

/// Saves the rule and the report, if asked.
void save_training(const Arguments& arguments, const Training& training, const Occasion& occasion);
ExitCode print_result(const Arguments& arguments, const Training& training,
                      const Occasion& occasion, double seconds);
/// Both of those.
ExitCode show_training(const Arguments& arguments, const Training& training,
                       const Occasion& occasion, double seconds);

void print_facts(const Diagnostics& diagnostics, const Classifier& classifier, std::FILE* stream);
Json diagnostics_json(const Diagnostics& diagnostics);
/// The weights and intercept of a linear rule, in the data's own units. Nothing for a kernel.
Json formula_json(const DecisionRule& rule, const Preprocessing& preprocessing);

}  // namespace svmip::cli
