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
/// The library's keys for a result, and then the command's own.
template <typename Value>
Json json_of(const Value& value, const Json& keys = Json::object()) {
  Json json;
  if constexpr (requires { to_json(value, flag_for); }) {
    json = Json::parse(to_json(value, flag_for));
  } else {
    json = Json::parse(to_json(value));
  }
  json.update(keys);
  return json;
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
/// What the rest of a proof would take, if that is known, and the command that would spread it.
void print_spreading(const Summary& summary, const Arguments& arguments);
double seconds_spent(const Settings& settings);
inline Json seconds_json(const Settings& settings) {
  return {{"seconds", seconds_spent(settings)}};
}
ExitCode exit_code_of(Status status);

/// "0 indicators, 3 sets"
std::string constructs_of(const ModelSize& size);

}  // namespace svmip::cli
