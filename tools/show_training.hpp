// What the commands that end in a rule have in common.
#pragma once

#include "console.hpp"

namespace svmip::cli {

/// Reads DATA, and says what was read.
Data read_data(const Arguments& arguments, const std::string& path);
inline Data read_data(const Arguments& arguments) { return read_data(arguments, arguments.data); }

/// The rules of --compare, checked against the features and classes of `subject`.
template <typename Diagnosed>
ReportOptions report_options(const Arguments& arguments, const Diagnosed& subject) {
  ReportOptions options{.namer = flag_for};
  for (const std::string& path : arguments.compare) {
    options.compare.push_back({path.substr(path.rfind('/') + 1), Rule::load(path)});
    require_comparable(options.compare.back(), subject.feature_names(), subject.classes());
  }
  return options;
}

Result train_and_save(const Arguments& arguments, const Data& data, const Options& options,
                      const Settings& settings, const ReportOptions& report);
/// Says that another process has the state file.
std::function<void()> waiting_for(const std::string& path);

/// Saves whichever of the rule, the report and the trainer's state were asked for, or none of them.
void save_result(const Arguments& arguments, const Result& result, const ReportOptions& report,
                 const Trainer* trainer = nullptr);
/// `keys` are the command's own, for --json.
ExitCode print_result(const Arguments& arguments, const Result& result,
                      const Json& keys = Json::object());

void print_facts(const Diagnosis& diagnosis, std::FILE* stream);

}  // namespace svmip::cli
