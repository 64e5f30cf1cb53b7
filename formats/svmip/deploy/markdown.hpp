#pragma once

#include "svmip/rule/classifier.hpp"

namespace svmip {

/// A linear rule as a table for people to read. Throws InputError for a kernel.
std::string format_markdown(const Classifier& classifier);

}  // namespace svmip
