#pragma once

#include <cstdio>

#include <nlohmann/json_fwd.hpp>

#include "arguments.hpp"
#include "svmip/train/training.hpp"

namespace svmip::cli {

using Json = nlohmann::ordered_json;

/// To standard error. If nobody is reading that, the work goes on.
void remark(const std::string& text);
void print_notices(const Notices& notices);
void print_json(const Json& object);
Json or_null(std::optional<double> value);

/// Columns as wide as their contents.
void print_table(const std::vector<std::vector<std::string>>& rows, std::FILE* stream = stdout);
/// Throws InputError if the results did not all reach standard output.
void flush_results();

/// What every solve reports.
void print_standing(const Standing& standing, double seconds);
Json standing_json(const Standing& standing, double seconds);
ExitCode exit_code_of(Status status);

/// Fails before any work if an output cannot be written, or is one of the inputs.
void check_outputs(const Arguments& arguments);

}  // namespace svmip::cli
