// report/ draws a rule and its diagnostics as one HTML page.
#pragma once

#include "svmip/base/results.hpp"
#include "svmip/rule/diagnostics.hpp"

namespace svmip {

/// How a solve stood at one time.
struct Moment {
  double seconds = 0;
  std::optional<double> objective;
  std::optional<double> bound;
};

struct OtherRule {
  std::string name;
  const Classifier& classifier;
};

struct ReportContent {
  std::string source;  ///< The file that the examples came from.
  const Classifier& classifier;
  const Examples& examples;
  const Diagnostics& diagnostics;
  std::span<const Moment> history{};
  std::span<const OtherRule> comparisons{};
  std::vector<std::string> warnings{};
  std::span<const BudgetScore> budgets{};
  std::optional<Validation> validation{};
};

/// One HTML page that needs no network and no script. Its size does not grow with the examples.
std::string format_report(const ReportContent& content);

}  // namespace svmip
