#pragma once

#include "svmip/rule/classifier.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip {

/// A rule file is versioned JSON with all that predicting needs. docs/files.md has the layout.
std::string format_rule(const Classifier& classifier);
void write_rule(const Classifier& classifier, const std::string& path);
Classifier read_rule(const std::string& path);
Classifier read_rule(InputFile& input);

}  // namespace svmip
