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
  train.add({"state", to.state, "Save what update needs", "FILE"});
  train.report();
  train.training_data();
  train.add_all("Model", to.options);
  train.solver();
  train.add_all("Solve", to.keeping);
  train["--checkpoint"]->excludes("--state");
  train["--shard"]->needs("--checkpoint");

  Flags predict(app, to, "predict", run_predict, "Apply a rule to data",
                "svmip predict rule.json new.csv -o predictions.csv");
  predict.positional("RULE", to.rule, "From train or decode");
  predict.positional("DATA", to.data, "With or without labels");
  predict.output(FileKind::Predictions, "Where the predictions go (stdout)");
  predict.add({"threshold", to.threshold,
               "The probability from which a row is positive (the rule's own)", Interval{0, 1}});
  predict.add({"id", to.read.id, "A column to copy to the output", "COL"});
  predict.new_data();

  Flags exporter(app, to, "export", run_export,
                 "Write a model as MPS or LP, with the manifest that decode needs",
                 "svmip export data.csv -f svmip1 -o model.mps --target scip");
  exporter.several("DATA", to.data_sets, "As for train; several for a folder");
  exporter
      .output(FileKind::Model,
              "MODEL.mps or MODEL.lp, with or without .gz; or FOLDER/, for a study of every "
              "combination of the lists")
      ->required();
  exporter.add_all("Export", to.exported, {"encoding", "target", "tighten"});
  exporter.add(
      {"encoding", to.study.encodings, "Of the ramp or the 0-1 loss (bigm)", kEncodingNames});
  exporter.add({"target", to.study.targets,
                "Write what this solver reads correctly, a start and its command", "SOLVER"});
  exporter.add({"tighten", to.study.tightenings,
                "Seconds to spend on bounds, smaller M and fixed binaries", Interval{0, 1e9}});
  exporter
      .add(
          {"starts", to.study.starts, "Whether a study's runs get a start (yes)", kStudyStartNames})
      ->excludes("--no-start");
  exporter.add({"param_sets", to.study.param_sets,
                "Sets of parameters for a study, such as none,'Cuts=2 Presolve=0'", "SET"});
  exporter.training_data();
  exporter.add_all("Model", to.options,
                   {"formulation", "c", "big_m", "probability", "min_recall", "min_specificity",
                    "min_precision"});
  exporter.add(
      {"formulation", to.study.formulations, "See 'svmip list formulations' (milpsvm-rl)", "NAME"});
  exporter.add({"grid", to.study.grid, "Cost of a unit of loss (1)", Interval{}});
  exporter.add({"big_m", to.study.big_ms,
                "One fixed M, which may exclude the optimum (derived per example)", Interval{}});
  exporter.add_all("Solve", to.settings,
                   {"solver", "solver_log", "work_dir", "keep_files", "memory", "threads", "seed"});
  exporter.add({"seed", to.study.seeds, "Random seed (1)", Interval{0, UINT32_MAX}});
  exporter["--solver-config"]->excludes("--target");

  Flags decode(app, to, "decode", run_decode, "Turn any solver's solution into a checked rule",
               "svmip decode model.mps model.sol --log solver.log -o rule.json");
  decode.positional("MODEL", to.model,
                    "From export; or its folder, for a table of all the results");
  decode.output(FileKind::Rule, "Save the rule, or a folder's table (FOLDER/results.csv)");
  decode.positional("SOLUTION", to.solution, "See 'svmip list formats'")->required(false);
  decode.add({"test", to.test, "Labelled examples on which to score a folder's rules", "DATA"});
  decode.report();
  decode.add_all("Solution", to.decode);
  decode.new_data();
}

void declare_rule_commands(CLI::App& app, Arguments& to) {
  Flags diagnose(app, to, "diagnose", run_diagnose, "Show a rule's margins on labelled data",
                 "svmip diagnose rule.json data.csv -o margins.csv --report report.html");
  diagnose.positional("RULE", to.rule, "From train or decode");
  diagnose.positional("DATA", to.data, "With labels");
  diagnose.output(FileKind::Margins, "Save each example's margin, loss and place");
  diagnose.add({"by", to.by, "Also give the figures for each level of this column", "COL"});
  diagnose.report();
  diagnose.new_data();

  Flags tune(app, to, "tune", run_tune,
             "Choose the options by cross-validation, and train with them",
             "svmip tune data.csv --auto -o rule.json --report report.html");
  tune.positional("DATA", to.data, "As for train");
  tune.output(FileKind::Rule, "Save the rule");
  tune.add({"state", to.state, "Save what update needs", "FILE"});
  tune.report();
  tune.add_all("Tuning", to.tune);
  tune["--shard"]->needs("--work");
  tune.training_data();
  tune.add_all("Model", to.options, {"formulation", "c", "gamma"});
  tune.solver();

  Flags card(app, to, "scorecard", run_scorecard,
             "Make a card of a few items with whole points, and a risk for each total",
             "svmip scorecard data.csv --items 5 -o card.json --report card.html");
  card.positional("DATA", to.data, "As for train");
  card.output(FileKind::Rule, "Save the card, which is a rule");
  card.report();
  card.add_all("Card", to.card);
  card.add({"points", to.options.points, "Most points for an item, up or down (5)",
            Interval{1, kMostPoints}});
  card.add({"thresholds", to.columns.thresholds, "Most thresholds to try in a numeric column (9)",
            kThresholds});
  card.add({"max_thresholds", to.options.max_thresholds, "Most of them on the card (2)",
            Interval{1, 1e9}});
  card.add_some(to.options, {"signs", "require", "at_most_one", "max_columns", "min_recall",
                             "min_specificity", "min_precision"});
  card.training_data({"thresholds", "scale"});
  card.add_all("Solve", to.settings,
               {"time_limit", "gap", "solver", "solver_config", "param", "solver_log", "work_dir",
                "keep_files"});
  card.add({"time_limit", to.settings.time_limit, "Wall-clock seconds for it all (at most 25)",
            Interval{0}});

  Flags suspects(app, to, "suspects", run_suspects,
                 "Rank the rows that are likely to be mislabelled",
                 "svmip suspects data.csv -o suspects.csv");
  suspects.positional("DATA", to.data, "As for train");
  suspects.output(FileKind::Suspects, "Where the ranking goes (stdout)");
  suspects.training_data();
  suspects.effort();

  Flags deploy(app, to, "deploy", run_deploy,
               "Write a rule as SQL, a table, rows of a model, or for LIBSVM",
               "svmip deploy rule.json --to sql -o score.sql");
  deploy.positional("RULE", to.rule, "From train, tune or decode");
  deploy.output(FileKind::Sql, "Where it goes (stdout)");
  deploy.add({"to", to.deployment, "What to write", kDeploymentNames})->required();
  deploy.add({"threshold", to.threshold,
              "The probability from which a row is positive (the rule's own)", Interval{0, 1}});
  deploy.add({"id", to.read.id, "A column for the SQL to select too", "COL"});

  Flags update(app, to, "update", run_update, "Add or remove examples, and solve again",
               "svmip update model.state --add new.csv --remove 3,17 -o rule.json");
  update.positional("STATE", to.state, "From train --state; it is replaced");
  update.output(FileKind::Rule, "Save the rule");
  CLI::Option* const stream =
      update.add({"stream", to.stream, "Answer JSON events from stdin, a line for each"});
  update.add({"add", to.data, "Labelled examples, laid out as in training", "DATA"})
      ->excludes(stream);
  update.add({"remove", to.change.remove, "The ids of examples to remove", Interval{0, 9e15}})
      ->excludes(stream);
  update.add(
      {"window", to.change.window, "Keep only this many examples, the newest", Interval{2, 1e12}});
  update.report()->excludes(stream);
  update.new_data();
  update.solver();
}

void declare_file_commands(CLI::App& app, Arguments& to) {
  Flags audit(app, to, "audit", run_audit, "Report on anybody's MPS or LP file",
              "svmip audit model.mps --target cbc --solution model.sol");
  audit.positional("MODEL", to.model, "MPS or LP; may be gzipped");
  audit.add_all("Audit", to.audit);

  Flags convert(app, to, "convert", run_convert,
                "Rewrite a model file so that every solver reads it alike",
                "svmip convert model.lp model.mps --encoding bigm");
  convert.positional("IN", to.model, "MPS or LP; may be gzipped");
  convert.positional("OUT", to.output, "Its name gives the format");
  convert.add_all("Conversion", to.convert);

  Flags solve(app, to, "solve", run_solve, "Solve a model file and check the answer",
              "svmip solve model.mps -o model.sol");
  solve.positional("MODEL", to.model, "MPS or LP; may be gzipped");
  solve.output(FileKind::Solution, "Save the solution as NAME VALUE lines");
  solve.add(
      {"duals", to.duals, "Save a continuous model's duals and reduced costs as CSV", "FILE"});
  solve.add({"rule", to.saved_rule, "Save the rule of a classifier that svmip recognises", "FILE"});
  solve.add_all("Model", to.solve);
  solve.solver();

  Flags explain(app, to, "explain", run_explain,
                "Say why a model is infeasible, unbounded or badly conditioned",
                "svmip explain model.mps -o conflict.lp");
  explain.positional("MODEL", to.model, "MPS or LP; may be gzipped");
  explain.output(FileKind::Model, "Save the conflict as a model");
  explain.add_all("Explanation", to.explain, {"conflict"});
  explain.solver();

  Flags diff(app, to, "diff", run_diff, "Compare two model files, whatever their format and order",
             "svmip diff old.mps new.lp");
  diff.positional("A", to.model, "MPS or LP; may be gzipped");
  diff.positional("B", to.other_model, "Likewise");
  diff.add(
      {"most", to.most, "Differences to list of each kind (20; 10000 in JSON)", Interval{0, 1e12}});
  diff.add_all("Comparison", to.diff);
}

void declare_other_commands(CLI::App& app, Arguments& to) {
  Flags generate(app, to, "generate", run_generate, "Write simulated data",
                 "svmip generate twonorm -n 200 -d 2 -o data.csv");
  generate.positional("FAMILY", to.topic, "twonorm");
  generate.output(FileKind::SimulatedData, "Where the CSV goes (stdout)");
  generate.add_all("Data", to.twonorm);

  Flags list(app, to, "list", run_list, "Show what is supported and installed",
             "svmip list solvers");
  list.positional("TOPIC", to.topic, "formulations, solvers or formats");
}

}  // namespace

Arguments parse_command_line(int count, char** words) {
  Arguments arguments;
  arguments.words.assign(words + 1, words + count);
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
