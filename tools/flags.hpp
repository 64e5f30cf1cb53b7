#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>

#include "console.hpp"

namespace svmip::cli {

/// Declares the flags of one command. CLI11 checks their types, and the library their values.
class Flags {
 public:
  using Names = std::initializer_list<std::string_view>;

  Flags(CLI::App& app, Arguments& arguments, const std::string& name,
        ExitCode (*run)(const Arguments&), const std::string& summary, const std::string& example)
      : command_(app.add_subcommand(name, summary)), to_(arguments) {
    command_->footer("Example:\n  " + example);
    command_->callback([&arguments, run] { arguments.command = run; });
    add({"json", to_.json, "Print one JSON object"});
  }

  CLI::Option* add(const Option& option, const std::string& names = {}) {
    const auto declare = [&]<typename Value>(const Value& /*blank*/) {
      const std::string flags = names.empty() ? flags_for(option.name) : names;
      if constexpr (std::is_same_v<Value, bool>) {
        return command_->add_flag_callback(
            flags, [set = option.set] { set(true); }, std::string(option.help));
      } else if constexpr (std::is_same_v<Value, NameGroups>) {
        const auto split = [set = option.set](const std::vector<std::string>& lists) {
          NameGroups groups;
          for (const std::string& list : lists) groups.push_back(CLI::detail::split(list, ','));
          set(groups);
        };
        return command_
            ->add_option_function<std::vector<std::string>>(flags, split, std::string(option.help))
            ->type_name(option.shape + ",...")
            ->allow_extra_args(false);
      } else {
        CLI::Option* const added =
            command_->add_option_function<Value>(flags, option.set, std::string(option.help));
        if (option.shape == "NUMBER") added->check(is_plain_number);
        if constexpr (std::is_same_v<Value, double> || std::is_same_v<Value, std::string>)
          return added->type_name(option.shape)->take_last();
        return added->type_name(option.shape + ",...")->delimiter(',')->allow_extra_args(false);
      }
    };
    return std::visit(declare, option.blank)->group(group_);
  }

  /// A flag for each option that the struct describes.
  template <typename Struct>
  void add_all(const std::string& group, Struct& options, Names left_out = {}) {
    group_ = group;
    for (const Option& option : options_in(options)) {
      if (std::ranges::count(left_out, option.name) == 0) add(option);
    }
  }

  template <typename Struct>
  void add_some(Struct& options, Names names) {
    for (const Option& option : options_in(options)) {
      if (std::ranges::count(names, option.name) > 0) add(option);
    }
  }

  template <typename Target>
  CLI::Option* positional(const std::string& name, Target& target, std::string_view help) {
    return add({"", target, help}, name)->required()->group("Positionals");
  }

  void several(const std::string& name, std::vector<std::string>& paths, const std::string& help) {
    command_->add_option(name, paths, help)->required()->type_name("")->group("Positionals");
  }

  CLI::Option* output(FileKind kind, std::string_view help) {
    command_->preparse_callback(
        [to = &to_, kind](std::size_t /*words*/) { to->output_kind = kind; });
    return add({"output", to_.output, help, "FILE"}, "-o,--output");
  }

  CLI::Option* report() {
    CLI::Option* const report = add({"report", to_.report, "Write an HTML report", "FILE"});
    add({"compare", to_.compare, "Other rules to draw in the report", "RULE"})->needs(report);
    return report;
  }

  void training_data(Names left_out = {}) {
    add_all(kFileGroup, to_.read, {"new_levels"});
    add_all("Data", to_.columns, left_out);
  }
  void new_data() { add_all(kFileGroup, to_.read, {"index_base"}); }

  /// For a command that chooses its own methods.
  void effort() {
    add_all("Solve", to_.settings,
            {"solver", "solver_config", "param", "solver_log", "work_dir", "keep_files", "memory"});
  }
  void solver() {
    add_all("Solve", to_.settings);
    (*this)["--solver-config"]->excludes("--solver");
  }

  CLI::Option* operator[](const std::string& flag) { return command_->get_option(flag); }

 private:
  static constexpr const char* kFileGroup = "Data file (guessed unless given)";

  static std::string flags_for(std::string_view option) {
    const std::string flag = flag_for(option);
    return flag == "-f"             ? "-f,--formulation"
           : flag == "--grid"       ? "-C,--grid"
           : flag == "--gamma-grid" ? "--gamma-grid,--gamma"
                                    : flag;
  }

  /// Some versions of CLI11 read "1,5" as 15, and all read "" as 0.
  static std::string is_plain_number(const std::string& text) {
    return text.empty() || text.find(',') != std::string::npos ? "'" + text + "' is not a number"
                                                               : "";
  }

  CLI::App* command_;
  Arguments& to_;
  std::string group_ = command_->option_defaults()->get_group();
};

}  // namespace svmip::cli
