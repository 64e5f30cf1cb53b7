#pragma once

#include <CLI/CLI.hpp>

#include "arguments.hpp"

namespace svmip::cli {

inline constexpr std::array<Named<bool>, 2> kYesNo{{{"yes", true}, {"no", false}}};
inline constexpr std::array<Named<std::size_t>, 2> kBases{{{"0", 0}, {"1", 1}}};

/// Declares the flags of one command.
class Flags {
 public:
  Flags(CLI::App& app, Arguments& arguments, const std::string& name,
        ExitCode (*run)(const Arguments&), const std::string& summary, const std::string& example)
      : command_(app.add_subcommand(name, summary)), to_(arguments) {
    command_->footer("Example:\n  " + example);
    command_->callback([&arguments, run] { arguments.command = run; });
    command_->add_flag("--json", to_.json, "Print one JSON object");
  }

  template <typename Target>
  CLI::Option* text(const std::string& name, Target& target, const std::string& type,
                    const std::string& help) {
    return add(name, type, help, [&target](const std::string& value) { target = value; });
  }

  template <typename Target>
  void positional(const std::string& name, Target& target, const std::string& help) {
    text(name, target, "", help)->required()->group("Positionals");
  }

  CLI::Option* list(const std::string& name, std::vector<std::string>& target,
                    const std::string& type, const std::string& help) {
    return items(name, type, help,
                 [&target](const std::vector<std::string>& values) { target = values; });
  }

  template <typename Target, typename Names>
  CLI::Option* choice(const std::string& name, Target& target, const Names& names,
                      const std::string& help) {
    return add(name, words_of(names), help, [&target, &names, name](const std::string& word) {
      target = value_of(names, word, name);
    });
  }

  template <typename Target>
  CLI::Option* real(const std::string& name, Target& target, Interval range,
                    const std::string& help) {
    return add(name, "NUMBER", help, [&target, name, range](const std::string& value) {
      target = number(name, value, range);
    });
  }

  template <typename Whole, typename Target>
  CLI::Option* whole(const std::string& name, Target& target, Interval range,
                     const std::string& help) {
    return add(name, "N", help, [&target, name, range](const std::string& value) {
      target = static_cast<Whole>(whole_number(name, value, range));
    });
  }

  template <typename Value, std::size_t N>
  void choices(const std::string& name, std::vector<Value>& target,
               const std::array<Named<Value>, N>& names, const std::string& help) {
    items(name, words_of(names) + ",...", help,
          [&target, &names, name](const std::vector<std::string>& words) {
            for (const std::string& word : words) target.push_back(value_of(names, word, name));
          });
  }

  /// A comma-separated list of numbers, which replaces the default.
  CLI::Option* reals(const std::string& name, std::vector<double>& target,
                     const std::string& help) {
    return items(name, "NUMBER,...", help, [&target, name](const std::vector<std::string>& values) {
      target.clear();
      for (const std::string& value : values) target.push_back(number(name, value, {}));
    });
  }

  CLI::Option* ids(const std::string& name, std::vector<ExampleId>& target,
                   const std::string& help) {
    return items(name, "ID,...", help, [&target, name](const std::vector<std::string>& values) {
      for (const std::string& value : values)
        target.push_back(static_cast<ExampleId>(
            static_cast<std::int64_t>(whole_number(name, value, {0, 9e15}))));
    });
  }

  CLI::Option* shard(const std::string& help) {
    return add("--shard", "K/N", help, [to = &to_](const std::string& value) {
      const std::size_t slash = value.find('/');
      if (slash == std::string::npos) throw InputError("--shard {}: write K/N, such as 1/4", value);
      const double count = whole_number("N of --shard K/N", value.substr(slash + 1), {1, 1e9});
      to->tune.shard = {static_cast<std::size_t>(
                            whole_number("K of --shard K/N", value.substr(0, slash), {1, count})),
                        static_cast<std::size_t>(count)};
    });
  }

  CLI::Option* flag(const std::string& name, bool& target, const std::string& help) {
    return command_->add_flag(name, target, help)->group(group_);
  }

  CLI::Option* report_flags() {
    CLI::Option* report = text("--report", to_.report, "FILE", "Write an HTML report");
    list("--compare", to_.compare, "RULES", "Other rules to draw in the report")->needs(report);
    return report;
  }

  CLI::Option* output(FileKind kind, const std::string& help) {
    command_->preparse_callback(
        [to = &to_, kind](std::size_t /*words*/) { to->output_kind = kind; });
    return text("-o,--output", to_.output, "FILE", help);
  }

  void target(const std::string& help) {
    text("--target", to_.target, "SOLVER", help + ": cbc, clp, scip, highs, glpk, gurobi, cplex");
  }

  void file_flags() {
    group_ = "Data file (guessed unless given)";
    choice("--format", to_.read.format, kDataFormatNames, "Kind of file");
    add("--delimiter", "CHARACTER", "Itself, or tab, semicolon, comma, pipe, space, colon",
        [read = &to_.read](const std::string& value) {
          const auto* const literal = std::ranges::find_if(kDelimiterNames, [&](const auto& each) {
            return value == std::string(1, each.value);
          });
          read->delimiter = literal != kDelimiterNames.end()
                                ? literal->value
                                : value_of(kDelimiterNames, value, "--delimiter");
        });
    choice("--decimal", to_.read.decimal, kDecimalNames, "Decimal mark");
    choice("--quote", to_.read.quote, kQuoteNames, "Quotation marks");
    text("--charset", to_.read.charset, "NAME",
         "Encoding, such as windows-1252 (UTF-8, never guessed)");
    items("--na", "MARK,...", "What a missing cell holds (NA, NaN, null, ? and the like)",
          [read = &to_.read](const std::vector<std::string>& marks) { read->na = marks; });
    choice("--header", to_.read.header, kYesNo, "Whether the first row names the columns");
    whole<std::size_t>("--skip", to_.read.skip, {0, 1e9}, "Lines above the table");
  }

  void new_data_flags() {
    file_flags();
    flag("--new-levels", to_.read.new_levels,
         "Go on even if most cells of a category have unseen levels");
  }

  void data_flags() {
    file_flags();
    choice("--index-base", to_.read.index_base, kBases, "First feature index of a LIBSVM file");
    group_ = "Data";
    Columns& columns = to_.columns;
    text("--label", columns.label, "NAME|NUMBER",
         "Label column (one headed label, class, target or y, else the last)");
    list("--drop", columns.drop, "COLS", "Columns to leave out");
    list("--categorical", columns.categorical, "COLS",
         "Columns to one-hot encode, whatever they hold");
    list("--numeric", columns.numeric, "COLS",
         "Columns to take as numbers, though they look like ids or codes");
    list("--positive", columns.positive, "LABELS",
         "Labels to set against the rest (the greater of two)");
    choice("--missing", columns.missing, kMissingNames, "Missing values (impute)");
    choice("--scale", columns.scale, kScalingNames, "Scaling of numeric features (auto)");
    list("--class-weight", columns.class_weight, "balanced|LABEL=W,...", "Weights by class");
    text("--weight", columns.weight, "COL", "Column of weights by example");
  }

  void model_flags() {
    group_ = "Model";
    Options& options = to_.options;
    text("-f,--formulation", options.formulation, "NAME",
         "See 'svmip list formulations' (milpsvm-rl)");
    real("-C", options.c, {}, "Cost of a unit of loss (1)");
    real("--gamma", options.gamma, {}, "For rbf and poly (1/features)");
    untuned_flags();
  }

  void study_flags() {
    choices("--encoding", to_.study.encodings, kEncodingNames,
            "Of the ramp or the 0-1 loss (bigm)");
    real("--solver-seconds", to_.study.solver_seconds, {0.01, 1e9},
         "The time limit in the commands of a folder");
    data_flags();
    group_ = "Model";
    list("-f,--formulation", to_.study.formulations, "NAME,...",
         "See 'svmip list formulations' (milpsvm-rl)");
    reals("-C,--grid", to_.study.grid, "Cost of a unit of loss (1)");
    real("--gamma", to_.options.gamma, {}, "For rbf and poly (1/features)");
    untuned_flags();
  }

  void grid_flags() {
    group_ = "Model";
    list("-f,--formulation", to_.tune.formulations, "NAME,...", "Formulations to try (milpsvm-rl)");
    reals("-C,--grid", to_.tune.grid, "Values of C (0.01,0.1,1,10,100,1000)");
    items("--features-grid", "N,...", "Values of --max-features",
          [tune = &to_.tune](const std::vector<std::string>& values) {
            for (const std::string& value : values)
              tune->features_grid.push_back(
                  static_cast<std::size_t>(whole_number("--features-grid", value, {0, 1e9})));
          });
    reals("--cap-grid", to_.tune.cap_grid, "Values of --cap, for the ramp losses");
    choices("--weight-grid", to_.tune.weight_grid, kWeightingNames, "Class weights to try");
    reals("--gamma-grid,--gamma", to_.tune.gammas,
          "Values of gamma, for rbf and poly (1/features)");
    untuned_flags();
  }

  void untuned_flags() {
    Options& options = to_.options;
    choice("--kernel", options.kernel, kKernelNames, "Kernel (linear)");
    whole<int>("--degree", options.degree, {1, 100}, "For poly (3)");
    real("--coef0", options.coef0, {}, "For poly (0)");
    choice("--margin", options.margin, kMarginNames,
           "auto is hard if the classes are separable (soft)");
    real("--cap", options.cap, {}, "Most that an example costs under the ramp loss (2)");
    real("--big-m", options.big_m, {},
         "One fixed M, which may exclude the optimum (derived per example)");
    items("--sign", "FEATURE=+|-,...", "Keep these weights at least, or at most, 0",
          [&options](const std::vector<std::string>& entries) {
            for (const std::string& entry : entries) add_sign(entry, options);
          });
    whole<std::size_t>("--max-features", options.max_features, {0, 1e9},
                       "Most features with a weight");
    whole<std::size_t>("--max-columns", options.max_columns, {0, 1e9},
                       "The same, with all the levels of a category as one");
    whole<std::size_t>("--max-outliers", options.max_outliers, {0, 1e9},
                       "Most examples to give up, under the ramp or the 0-1 loss");
  }

  void effort_flags() {
    group_ = "Solve";
    real("--time-limit", to_.settings.time_limit, {0, kInfinity},
         "Wall-clock seconds for a solve (at most 30 for integer models)");
    gap_flag();
    whole<unsigned>("--threads", to_.settings.threads, {1, 1024},
                    "For spatial, tune and external solvers (all cores)");
    whole<unsigned>("--seed", to_.settings.seed, {0, 2e9}, "Random seed (1)");
  }

  void gap_flag() {
    real("--gap", to_.settings.gap, {0, 1}, "Relative gap that counts as optimal (1e-4)");
  }

  void solver_flags() {
    effort_flags();
    CLI::Option* named =
        text("--solver", to_.settings.solver, "NAME", words_of(list_solvers(), ", ") + " (auto)");
    text("--solver-config", to_.settings.solver_config, "FILE",
         "JSON that describes another external solver")
        ->excludes(named);
    text("--work-dir", to_.settings.work_dir, "DIR",
         "Where an external solver's work folder goes (TMPDIR)");
    flag("--keep-files", to_.settings.keep_files, "Keep that folder");
  }

 private:
  static double number(const std::string& name, const std::string& text, Interval range) {
    // CLI11's own conversion would read 1,5 as 15.
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || std::isnan(value))
      throw InputError("{} must be a number, not '{}'", name, text);
    if (value < range.lower || value > range.upper) {
      throw InputError("{} must be from {:g} to {:g}, not {}", name, range.lower, range.upper,
                       text);
    }
    return value;
  }

  template <typename Entries>
  static std::string words_of(const Entries& entries, const std::string& separator = "|") {
    return CLI::detail::join(
        entries, [](const auto& entry) { return entry.name; }, separator);
  }

  template <typename Value, std::size_t N>
  static Value value_of(const std::array<Named<Value>, N>& names, const std::string& word,
                        const std::string& flag) {
    for (const auto& [name, value] : names) {
      if (name == word) return value;
    }
    throw InputError("unknown {} value '{}'; choose one of {}", flag, word, words_of(names, ", "));
  }

  static void add_sign(const std::string& entry, Options& options) {
    if (!entry.ends_with("=+") && !entry.ends_with("=-"))
      throw InputError("--sign {}: write FEATURE=+ or FEATURE=-", entry);
    const Sign sign = entry.ends_with('+') ? Sign::NonNegative : Sign::NonPositive;
    if (options.signs.emplace(entry.substr(0, entry.size() - 2), sign).first->second != sign)
      throw InputError("--sign {}: this feature has both signs; give one, or --drop it", entry);
  }

  static double whole_number(const std::string& name, const std::string& text, Interval range) {
    const double value = number(name, text, range);
    if (value != std::floor(value))
      throw InputError("{} must be a whole number, not {}", name, text);
    return value;
  }

  CLI::Option* items(const std::string& name, const std::string& type, const std::string& help,
                     const std::function<void(const std::vector<std::string>&)>& store) {
    return command_->add_option_function<std::vector<std::string>>(name, store, help)
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name(type)
        ->group(group_);
  }

  CLI::Option* add(const std::string& name, const std::string& type, const std::string& help,
                   const std::function<void(const std::string&)>& store) {
    return command_->add_option_function<std::string>(name, store, help)
        ->type_name(type)
        ->group(group_)
        ->take_last();
  }

  CLI::App* command_;
  Arguments& to_;
  std::string group_ = command_->option_defaults()->get_group();
};

}  // namespace svmip::cli
