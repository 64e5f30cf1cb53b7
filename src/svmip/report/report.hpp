#pragma once

#include "svmip/rule/diagnostics.hpp"

namespace svmip {

/// How a solve stood at one time.
struct Moment {
  double seconds = 0;
  std::optional<double> objective;
  std::optional<double> bound;
};

struct Comparison {
  std::string name;
  Classifier classifier;
};

struct ReportContent {
  std::string source;  ///< The file that the examples came from.
  const Classifier& classifier;
  const Examples& examples;
  const Diagnostics& diagnostics;
  std::span<const Moment> history{};
  std::span<const Comparison> comparisons{};
  Notices notices{};
};

/// Throws InputError unless the comparison has these features and classes.
void require_comparable(const Comparison& comparison, const Preprocessing& preprocessing,
                        const Classes& classes);

/// One HTML page that needs no network and no script. Its size does not grow with the examples.
std::string format_report(const ReportContent& content);

}  // namespace svmip
