#pragma once

#include <cstdio>
#include <nlohmann/json.hpp>

#include "arguments.hpp"

namespace svmip::cli {

using Json = nlohmann::ordered_json;

/// The flag for an option of the library, such as "--time-limit" for "time_limit".
std::string flag_for(std::string_view option);

/// Text from a file with its control characters spelled out, so that it cannot steer a terminal.
std::string printable(std::string_view text);
/// A line on standard error. If nobody is reading that, the work goes on.
void remark(const std::string& line);
/// Leaves out those that it has printed before.
void print_notices(const NoticeList& notices);
void print_json(const Json& object);

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// Columns as wide as their contents.
void print_table(const std::vector<std::vector<std::string>>& rows, std::FILE* stream = stdout);
/// Throws InputError if the results did not all reach standard output.
void flush_results();

/// What the command's time was spent on. A solver that ran elsewhere has a time that svmip never
/// saw.
enum class Timed { Solve, Check };

/// What every solve reports. Its time counts from when the settings say that it started.
void print_summary(const Summary& summary, const Settings& settings, Timed timed = Timed::Solve);
Json summary_json(const Summary& summary, const Settings& settings);
double seconds_spent(const Settings& settings);
ExitCode exit_code_of(Status status);

Json size_json(const ModelSize& size);
/// "0 indicators, 3 sets"
std::string constructs_of(const ModelSize& size);

}  // namespace svmip::cli
