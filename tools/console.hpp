#pragma once

#include <nlohmann/json_fwd.hpp>

#include "arguments.hpp"

namespace svmip::cli {

using Json = nlohmann::ordered_json;

void print_notices(const Notices& notices);
void print_json(const Json& object);
Json or_null(std::optional<double> value);

/// What every solve reports.
struct Standing {
  Status status = Status::NoSolution;
  std::optional<double> objective;
  std::optional<double> bound;
  double seconds = 0;
  std::string solver;

  void print() const;
  [[nodiscard]] Json json() const;
  [[nodiscard]] ExitCode exit_code() const;
};

/// Fails before any work if an output cannot be written, or is one of the inputs.
void check_output(const Arguments& arguments);

}  // namespace svmip::cli
