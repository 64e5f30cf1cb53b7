#include <CLI/CLI.hpp>

#include "arguments.hpp"
#include "svmip/train/method.hpp"

namespace svmip::cli {
namespace {

constexpr std::array<Named<bool>, 2> kYesNo{{{"yes", true}, {"no", false}}};
constexpr std::array<Named<std::size_t>, 2> kBases{{{"0", 0}, {"1", 1}}};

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

  void list(const std::string& name, std::vector<std::string>& target, const std::string& type,
            const std::string& help) {
    command_->add_option(name, target, help)
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name(type)
        ->group(group_);
  }

  template <typename Target, typename Names>
  void choice(const std::string& name, Target& target, const Names& names,
              const std::string& help) {
    add(name, join(names_in(names), "|"), help, [&target, &names, name](const std::string& value) {
      target = find_named(names, value, name + " value").value;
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
      const double parsed = number(name, value, range);
      if (parsed != std::floor(parsed))
        throw InputError("{} must be a whole number, not {}", name, value);
      target = static_cast<Whole>(parsed);
    });
  }

  CLI::Option* output(const std::string& help) {
    return text("-o,--output", to_.output, "FILE", help);
  }

  void target(const std::string& help) {
    text("--target", to_.target, "SOLVER", help + ": cbc, clp, scip, highs, glpk, gurobi, cplex");
  }

  void file_flags() {
    group_ = "Data file (guessed unless given)";
    choice("--format", to_.read.format, kDataFormatNames, "Kind of file");
    add("--delimiter", "CHARACTER", "Itself, or tab, semicolon, comma, pipe, space",
        [read = &to_.read](const std::string& value) {
          const auto* const literal = std::ranges::find_if(kDelimiterNames, [&](const auto& each) {
            return value == std::string(1, each.value);
          });
          read->delimiter = literal != kDelimiterNames.end()
                                ? literal->value
                                : find_named(kDelimiterNames, value, "--delimiter").value;
        });
    choice("--decimal", to_.read.decimal, kDecimalNames, "Decimal mark");
    choice("--header", to_.read.header, kYesNo, "Whether the first row names the columns");
    whole<std::size_t>("--skip", to_.read.skip, {0, 1e9}, "Lines above the table");
  }

  void data_flags() {
    file_flags();
    choice("--index-base", to_.read.index_base, kBases, "First feature index of a LIBSVM file");
    group_ = "Data";
    DataOptions& columns = to_.columns;
    text("--label", columns.label, "NAME|NUMBER",
         "Label column (one headed label, class, target or y, else the last)");
    list("--drop", columns.drop, "COLS", "Columns to leave out");
    list("--categorical", columns.categorical, "COLS",
         "Columns to one-hot encode, whatever they hold");
    list("--positive", columns.positive, "LABELS",
         "Labels to set against the rest (the greater of two)");
    choice("--missing", columns.missing, kMissingNames, "Missing values (impute)");
    choice("--scale", columns.scaling, kScalingNames, "Scaling of numeric features (none)");
    list("--class-weight", columns.class_weights, "balanced|LABEL=W,...", "Weights by class");
    text("--weight", columns.weight, "COL", "Column of weights by example");
  }

  void model_flags() {
    group_ = "Model";
    ProblemOptions& problem = to_.problem;
    text("-f,--formulation", problem.formulation, "NAME",
         "See 'svmip list formulations' (milpsvm-rl)");
    real("-C", problem.c, {}, "Cost of a unit of loss (1)");
    choice("--kernel", problem.kernel.type, kKernelNames, "Kernel (linear)");
    real("--gamma", to_.gamma, {}, "For rbf and poly (1/features)");
    whole<int>("--degree", problem.kernel.degree, {1, 100}, "For poly (3)");
    real("--coef0", problem.kernel.coef0, {}, "For poly (0)");
    choice("--margin", problem.margin, kMarginNames,
           "auto is hard if the classes are separable (soft)");
    real("--big-m", problem.big_m, {},
         "One fixed M, which may exclude the optimum (derived per example)");
  }

  void effort_flags() {
    group_ = "Solve";
    real("--time-limit", to_.time_limit, {0, kInfinity},
         "Wall-clock seconds (30 for integer models)");
    gap_flag();
    whole<unsigned>("--threads", to_.threads, {1, 1024},
                    "For spatial and external solvers (all cores)");
    whole<unsigned>("--seed", to_.seed, {0, 2e9}, "Random seed (1)");
  }

  void gap_flag() { real("--gap", to_.gap, {0, 1}, "Relative gap that counts as optimal (1e-4)"); }

  void solver_flags() {
    effort_flags();
    CLI::Option* named =
        text("--solver", to_.solver, "NAME", join(names_in(methods()), ", ") + " (auto)");
    text("--solver-config", to_.solver_config, "FILE",
         "JSON that describes another external solver")
        ->excludes(named);
    text("--work-dir", to_.run.work_parent, "DIR",
         "Where an external solver's work folder goes (TMPDIR)");
    command_->add_flag("--keep-files", to_.run.keep_files, "Keep that folder")->group(group_);
  }

 private:
  static double number(const std::string& name, const std::string& text, Interval range) {
    const std::optional<double> value = parse_number(text);
    if (!value || std::isnan(*value))
      throw InputError("{} must be a number, not '{}'", name, excerpt(text));
    if (*value < range.lower || *value > range.upper) {
      throw InputError("{} must be from {:g} to {:g}, not {}", name, range.lower, range.upper,
                       text);
    }
    return *value;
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
  std::string group_ = "Options";
};

void declare_svm_commands(CLI::App& app, Arguments& to) {
  Flags train(app, to, "train", run_train, "Build, solve and check a model, and print its rule",
              "svmip train data.csv -f milpsvm-rl -C 1 -o rule.json");
  train.positional("DATA", to.data,
                   "Delimited text, LIBSVM or ARFF; may be gzipped, or - for stdin");
  train.output("Save the rule");
  train.data_flags();
  train.model_flags();
  train.solver_flags();
  train.real("--memory", to.memory_gb, {0, 1e6},
             "GB of open nodes, beyond which spatial goes depth-first (2)");

  Flags predict(app, to, "predict", run_predict, "Apply a rule to data",
                "svmip predict rule.json new.csv -o predictions.csv");
  predict.positional("RULE", to.rule, "From train or decode");
  predict.positional("DATA", to.data, "With or without labels");
  predict.output("Where the predictions go (stdout)");
  predict.file_flags();

  Flags exporter(app, to, "export", run_export,
                 "Write a model as MPS or LP, with the manifest that decode needs",
                 "svmip export data.csv -f svmip1 -o model.mps --target scip");
  exporter.positional("DATA", to.data, "As for train");
  exporter.output("MODEL.mps or MODEL.lp, with or without .gz")->required();
  exporter.choice("--encoding", to.encoding, kEncodingNames, "Of the ramp loss (bigm)");
  exporter.target("Write what this solver reads correctly, and a MIP start");
  exporter.real("--tighten", to.tighten, {0, 1e9},
                "Seconds to spend on bounds, smaller M and fixed binaries");
  exporter.data_flags();
  exporter.model_flags();
  exporter.effort_flags();

  Flags decode(app, to, "decode", run_decode, "Turn any solver's solution into a checked rule",
               "svmip decode model.mps model.sol --log solver.log -o rule.json");
  decode.positional("MODEL", to.model, "From export");
  decode.positional("SOLUTION", to.solution, "See 'svmip list formats'");
  decode.output("Save the rule");
  decode.text("--log", to.log, "FILE", "The solver's log, for its bound");
  decode.text("--manifest", to.manifest, "FILE", "The manifest (MODEL.svmip.json)");
  decode.gap_flag();
}

void declare_file_commands(CLI::App& app, Arguments& to) {
  constexpr Interval kBigM{1e-9, 1e15};
  Flags audit(app, to, "audit", run_audit, "Report on anybody's MPS or LP file",
              "svmip audit model.mps --target cbc --solution model.sol");
  audit.positional("MODEL", to.model, "MPS or LP; may be gzipped");
  audit.text("--solution", to.solution, "FILE", "Check this solution too");
  audit.target("Report what this solver rejects or misreads");
  audit.text("--manifest", to.manifest, "FILE", "The manifest (MODEL.svmip.json, if it exists)");

  Flags convert(app, to, "convert", run_convert,
                "Rewrite a model file so that every solver reads it alike",
                "svmip convert model.lp model.mps --encoding bigm");
  convert.positional("IN", to.model, "MPS or LP; may be gzipped");
  convert.positional("OUT", to.output, "Its name gives the format");
  convert.choice("--encoding", to.encoding, kEncodingNames,
                 "bigm lowers indicators, with M from the bounds");
  convert.real("--big-m", to.problem.big_m, kBigM,
               "Lower indicators, with this M where the bounds give none");
  convert.target("Write what this solver reads correctly");

  Flags solve(app, to, "solve", run_solve, "Solve a model file and check the answer",
              "svmip solve model.mps -o model.sol");
  solve.positional("MODEL", to.model, "MPS or LP; may be gzipped");
  solve.output("Save the solution as NAME VALUE lines");
  solve.real("--big-m", to.problem.big_m, kBigM,
             "M for unbounded indicator rows, if an external solver needs one");
  solve.solver_flags();
}

void declare_other_commands(CLI::App& app, Arguments& to) {
  Flags generate(app, to, "generate", run_generate, "Write simulated data",
                 "svmip generate twonorm -n 200 -d 2 -o data.csv");
  generate.positional("FAMILY", to.topic, "twonorm");
  generate.output("Where the CSV goes (stdout)");
  generate.whole<std::size_t>("-n", to.twonorm.examples, {2, 1e9}, "Examples (100)");
  generate.whole<std::size_t>("-d", to.twonorm.features, {1, 1e7}, "Features (2)");
  generate.real("--outliers", to.twonorm.outliers, {0, 1},
                "Share of the examples in the outlier cluster (0.1)");
  generate.whole<std::uint64_t>("--seed", to.twonorm.seed, {0, 9e15}, "Random seed (1)");

  Flags list(app, to, "list", run_list, "Show what is supported and installed",
             "svmip list solvers");
  list.positional("TOPIC", to.topic, "formulations, solvers or formats");
}

}  // namespace

Arguments parse_command_line(int count, char** words) {
  Arguments arguments;
  CLI::App app("svmip: support vector machines as LP, QP, MILP and MIQP models", "svmip");
  app.set_version_flag("--version", "svmip " SVMIP_VERSION);
  app.require_subcommand(0, 1);
  app.footer("'svmip COMMAND --help' gives a command's flags and an example.");
  declare_svm_commands(app, arguments);
  declare_file_commands(app, arguments);
  declare_other_commands(app, arguments);
  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    if (error.get_exit_code() != 0) {
      throw InputError("{}; see 'svmip {}--help'", error.what(),
                       chosen.empty() ? "" : chosen.front()->get_name() + " ");
    }
    app.exit(error);
    return {};
  }
  if (arguments.command == nullptr) throw InputError("give a command\n\n{}", app.help());
  return arguments;
}

}  // namespace svmip::cli
