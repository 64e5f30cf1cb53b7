// Rules and their diagnostics in words, for the terminal and the report alike.
#pragma once

#include "svmip/rule/diagnostics.hpp"

namespace svmip {

/// The rule as a formula in the data's own units, a term to a line.
std::vector<std::string> describe(const PairRule& pair, const Classifier& classifier,
                                  std::size_t most_terms);

std::vector<Fact> describe(const Diagnostics& diagnostics, const Classifier& classifier);

/// With a heading above each column and before each row.
std::vector<std::vector<std::string>> confusion_table(const Diagnostics& diagnostics,
                                                      const Classes& classes);

}  // namespace svmip
