// Rules and their diagnostics in words, for the terminal and the report alike.
#pragma once

#include "svmip/rule/diagnostics.hpp"

namespace svmip {

/// A linear rule in the data's own units, with the digits that matter. A yes-or-no category is one
/// term.
struct PrintedRule {
  std::string intercept;
  std::vector<Fact> terms{};  ///< Each feature's weight, unless that is 0.
  std::vector<Fact> fills{};  ///< What stands in for a missing cell, wherever that has a weight.
};

PrintedRule printed(const PairRule& pair, const Classifier& classifier);
/// "'yes' if f(x) > 0, else 'no'"
std::string describe_choice(const PairRule& pair, const Classifier& classifier);
std::string describe(const Calibration& fit);

/// The rule as a formula in the data's own units, a term to a line.
std::vector<std::string> describe(const PairRule& pair, const Classifier& classifier,
                                  std::size_t most_terms);

std::vector<Fact> describe(const Diagnostics& diagnostics, const Classifier& classifier);

/// With a heading above each column and before each row.
std::vector<std::vector<std::string>> confusion_table(const Diagnostics& diagnostics,
                                                      const Classes& classes);

/// These two have a row of headings, or are empty.
std::vector<std::vector<std::string>> threshold_table(const Diagnostics& diagnostics,
                                                      const Classifier& classifier);
std::vector<std::vector<std::string>> group_table(const Diagnostics& diagnostics);

}  // namespace svmip
