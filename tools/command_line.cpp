#include "flags.hpp"
#include "solving.hpp"

namespace svmip::cli {
namespace {

void declare_svm_commands(CLI::App& app, Arguments& to) {
  Flags train(app, to, "train", run_train, "Build, solve and check a model, and print its rule",
              "svmip train data.csv -f milpsvm-rl -C 1 -o rule.json");
  train.positional("DATA", to.data,
                   "Delimited text, LIBSVM or ARFF; may be gzipped, or - for stdin");
  train.output(FileKind::Rule, "Save the rule");
  train.text("--state", to.state, "FILE", "Save what update needs");
  train.flag("--probability", to.options.probability,
             "Calibrate the rule on five folds, to give probabilities");
  train.report_flags();
  train.data_flags();
  train.model_flags();
  train.solver_flags();
  train.real("--memory", to.settings.memory, {0, 1e6},
             "GB of open nodes, beyond which spatial goes depth-first (2)");

  Flags predict(app, to, "predict", run_predict, "Apply a rule to data",
                "svmip predict rule.json new.csv -o predictions.csv");
  predict.positional("RULE", to.rule, "From train or decode");
  predict.positional("DATA", to.data, "With or without labels");
  predict.output(FileKind::Predictions, "Where the predictions go (stdout)");
  predict.real("--threshold", to.threshold, {0, 1},
               "The probability from which a row is positive (where f(x) > 0)");
  predict.text("--id", to.read.id, "COL", "A column to copy to the output");
  predict.new_data_flags();

  Flags exporter(app, to, "export", run_export,
                 "Write a model as MPS or LP, with the manifest that decode needs",
                 "svmip export data.csv -f svmip1 -o model.mps --target scip");
  exporter.positional("DATA", to.data, "As for train");
  exporter
      .output(FileKind::Model,
              "MODEL.mps or MODEL.lp, with or without .gz; or FOLDER/, for a model of each "
              "formulation, C and encoding")
      ->required();
  exporter.target("Write what this solver reads correctly, and a MIP start");
  exporter.real("--tighten", to.tighten, {0, 1e9},
                "Seconds to spend on bounds, smaller M and fixed binaries");
  exporter.study_flags();
  exporter.effort_flags();

  Flags decode(app, to, "decode", run_decode, "Turn any solver's solution into a checked rule",
               "svmip decode model.mps model.sol --log solver.log -o rule.json");
  decode.positional("MODEL", to.model,
                    "From export; or its folder, for a table of all the results");
  decode.text("SOLUTION", to.solution, "", "See 'svmip list formats'")->group("Positionals");
  decode.output(FileKind::Rule, "Save the rule, or a folder's table (FOLDER/results.csv)");
  decode.text("--test", to.test, "DATA", "Labelled examples on which to score a folder's rules");
  decode.report_flags();
  decode.text("--log", to.log, "FILE", "The solver's log, for its bound");
  decode.text("--manifest", to.manifest, "FILE", "The manifest (MODEL.svmip.json)");
  decode.gap_flag();
  decode.new_data_flags();
}

void declare_rule_commands(CLI::App& app, Arguments& to) {
  Flags diagnose(app, to, "diagnose", run_diagnose, "Show a rule's margins on labelled data",
                 "svmip diagnose rule.json data.csv -o margins.csv --report report.html");
  diagnose.positional("RULE", to.rule, "From train or decode");
  diagnose.positional("DATA", to.data, "With labels");
  diagnose.output(FileKind::Margins, "Save each example's margin, loss and place");
  diagnose.report_flags();
  diagnose.new_data_flags();

  Flags tune(app, to, "tune", run_tune,
             "Choose the options by cross-validation, and train with them",
             "svmip tune data.csv --auto -o rule.json --report report.html");
  tune.positional("DATA", to.data, "As for train");
  tune.output(FileKind::Rule, "Save the rule");
  tune.text("--state", to.state, "FILE", "Save what update needs");
  tune.flag("--auto", to.tune.automatic,
            "Scale, choose among losses, C and class weights, and calibrate");
  tune.choice("--metric", to.tune.metric, kMetricNames,
              "What to maximise (accuracy; with --auto, auc or balanced)");
  tune.flag("--probability", to.options.probability,
            "Calibrate the chosen rule, to give probabilities");
  tune.report_flags();
  tune.whole<std::size_t>("--folds", to.tune.folds, {2, 1e6}, "Stratified folds (5)");
  tune.whole<std::size_t>("--repeats", to.tune.repeats, {1, 1e4}, "Times to draw the folds (1)");
  tune.flag("--nested", to.tune.nested, "Also estimate the score of the choice itself");
  CLI::Option* work =
      tune.text("--work", to.tune.work, "DIR", "Save each cell here, and resume from it");
  tune.shard("Solve only slice K of N, from 1")->needs(work);
  tune.data_flags();
  tune.grid_flags();
  tune.solver_flags();

  Flags suspects(app, to, "suspects", run_suspects,
                 "Rank the rows that are likely to be mislabelled",
                 "svmip suspects data.csv -o suspects.csv");
  suspects.positional("DATA", to.data, "As for train");
  suspects.output(FileKind::Suspects, "Where the ranking goes (stdout)");
  suspects.data_flags();
  suspects.effort_flags();

  Flags deploy(app, to, "deploy", run_deploy, "Write a rule as SQL, or as a LIBSVM model",
               "svmip deploy rule.json --to sql -o score.sql");
  deploy.positional("RULE", to.rule, "From train, tune or decode");
  deploy.choice("--to", to.deployment, kDeploymentNames, "What to write")->required();
  deploy.output(FileKind::Sql, "Where it goes (stdout)");
  deploy.text("--id", to.read.id, "COL", "A column for the SQL to select too");

  Flags update(app, to, "update", run_update, "Add or remove examples, and solve again",
               "svmip update model.state --add new.csv --remove 3,17 -o rule.json");
  update.positional("STATE", to.state, "From train --state; it is replaced");
  update.output(FileKind::Rule, "Save the rule");
  CLI::Option* stream =
      update.flag("--stream", to.stream, "Answer JSON events from stdin, a line for each");
  update.text("--add", to.data, "DATA", "Labelled examples, laid out as in training")
      ->excludes(stream);
  update.ids("--remove", to.change.remove, "Examples to remove")->excludes(stream);
  update.whole<std::size_t>("--window", to.change.window, {2, 1e12},
                            "Keep only the newest N examples");
  update.report_flags()->excludes(stream);
  update.new_data_flags();
  update.solver_flags();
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
                 "bigm lowers indicators and sets; sos1 turns indicators into sets");
  convert.real("--big-m", to.options.big_m, kBigM,
               "Lower indicators, with this M where the bounds give none");
  convert.target("Write what this solver reads correctly");

  Flags solve(app, to, "solve", run_solve, "Solve a model file and check the answer",
              "svmip solve model.mps -o model.sol");
  solve.positional("MODEL", to.model, "MPS or LP; may be gzipped");
  solve.output(FileKind::Solution, "Save the solution as NAME VALUE lines");
  solve.real("--big-m", to.options.big_m, kBigM,
             "M for unbounded indicator rows, if an external solver needs one");
  solve.flag("--relax", to.relax, "Solve the continuous relaxation");
  solve.text("--duals", to.duals, "FILE",
             "Save a continuous model's duals and reduced costs as CSV");
  solve.solver_flags();

  Flags explain(app, to, "explain", run_explain,
                "Say why a model is infeasible, unbounded or badly conditioned",
                "svmip explain model.mps -o conflict.lp");
  explain.positional("MODEL", to.model, "MPS or LP; may be gzipped");
  explain.output(FileKind::Model, "Save the conflict as a model");
  explain.text("--repaired", to.repaired, "FILE", "Save the model with the least repair made");
  explain.solver_flags();

  Flags diff(app, to, "diff", run_diff, "Compare two model files, whatever their format and order",
             "svmip diff old.mps new.lp");
  diff.positional("A", to.model, "MPS or LP; may be gzipped");
  diff.positional("B", to.other_model, "Likewise");
  diff.real("--tolerance", to.diff.tolerance, {0, 1},
            "Relative difference up to which numbers are equal (1e-15)");
  diff.whole<std::size_t>("--most", to.most, {0, 1e12},
                          "Differences to list of each kind (20; 10000 in JSON)");
}

void declare_other_commands(CLI::App& app, Arguments& to) {
  Flags generate(app, to, "generate", run_generate, "Write simulated data",
                 "svmip generate twonorm -n 200 -d 2 -o data.csv");
  generate.positional("FAMILY", to.topic, "twonorm");
  generate.output(FileKind::SimulatedData, "Where the CSV goes (stdout)");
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
  arguments.settings.threads = usable_cores();
  arguments.settings.started = std::chrono::steady_clock::now();
  CLI::App app("svmip: support vector machines as LP, QP, MILP and MIQP models", "svmip");
  app.set_version_flag("--version", "svmip " SVMIP_VERSION);
  app.require_subcommand(0, 1);
  app.footer("'svmip COMMAND --help' gives a command's flags and an example.");
  declare_svm_commands(app, arguments);
  declare_rule_commands(app, arguments);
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
