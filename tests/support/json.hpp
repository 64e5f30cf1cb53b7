#pragma once

#include <nlohmann/json.hpp>

#include "support.hpp"

namespace svmip::test {

/// What a command prints with --json, once it has ended with the expected code.
inline nlohmann::json json_of(const Scratch& scratch, const std::string& command,
                              int exit_code = 0) {
  const Output output = scratch.shell(command + " --json");
  BOOST_REQUIRE_MESSAGE(output.exit_code == exit_code, command << " gave " << output.exit_code
                                                               << "\n"
                                                               << output.out << output.err);
  return nlohmann::json::parse(output.out);
}

inline void check_result(const nlohmann::json& result, const std::string& status,
                         double objective) {
  BOOST_CHECK_MESSAGE(result.at("status") == status, result.dump());
  check_close(result.at("objective").get<double>(), objective);
}

inline void check_refused(const Scratch& scratch, const std::string& command, int exit_code,
                          std::string_view part) {
  const Output output = scratch.shell(command);
  BOOST_CHECK_MESSAGE(output.exit_code == exit_code, command << " gave " << output.exit_code);
  check_contains(output.err, part);
}

/// A folder that holds the sample data as t.csv.
struct Project : Scratch {
  Project() { write("t.csv", text_of(source_path("examples/twenty.csv"))); }
};

}  // namespace svmip::test
