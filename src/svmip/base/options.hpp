// The public options. The `describe` of each struct gives its members their flags, their keywords
// in Python and their keys in stored files, so a new option needs only a member and a line there.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "svmip/base/choices.hpp"
#include "svmip/base/interval.hpp"

namespace svmip {

class ModelEditor;
struct Progress;

/// The most bytes in a line of any file, or in an event.
inline constexpr std::size_t kLongestLine = 100'000'000;

/// In the order in which they are tried, but for the colon, which times have too. A space stands
/// for any run of spaces and tabs.
inline constexpr std::array<Named<char>, 6> kDelimiterNames{{{"tab", '\t'},
                                                             {"semicolon", ';'},
                                                             {"comma", ','},
                                                             {"pipe", '|'},
                                                             {"space", ' '},
                                                             {"colon", ':'}}};
inline constexpr std::array<Named<char>, 2> kDecimalNames{{{"point", '.'}, {"comma", ','}}};

inline constexpr std::array<Named<char>, 2> kQuoteNames{{{"double", '"'}, {"single", '\''}}};

inline constexpr std::array<Named<bool>, 2> kYesNo{{{"yes", true}, {"no", false}}};
inline constexpr std::array<Named<std::size_t>, 2> kIndexBases{{{"0", 0}, {"1", 1}}};
inline constexpr Interval kCounts{0, 1e9};
inline constexpr Interval kThresholds{1, 1000};
inline constexpr double kMostPoints = 100;
/// The most items on a card that svmip's own search takes.
inline constexpr std::size_t kMostCardItems = 16;

/// How far a row or a bound of anybody's model may be missed before that is infeasible.
inline constexpr double kDefaultFeasibility = 1e-7;
void describe_feasibility(auto add, auto& feasibility) {
  add("feasibility", feasibility,
      "How far a row or a bound may be missed before the model is infeasible (1e-7)",
      Interval{0, 0.1});
}

/// How to read a data file. Whatever is left unset is guessed from the start of the file.
struct ReadOptions {
  std::optional<DataFormat> format{};
  std::optional<char> delimiter{};
  std::optional<char> decimal{};
  std::optional<bool> header{};
  std::optional<std::size_t> skip{};  ///< Lines above the table.
  std::optional<std::size_t> index_base{};
  /// A row that holds these headings is the header. A rule sets them to its own.
  std::vector<std::string> expected_names{};
  std::optional<std::string>
      charset{};  ///< As iconv names it. It is never guessed. Default: UTF-8.
  /// The cells that are missing, besides empty ones, in place of the usual marks. A rule keeps
  /// them.
  std::optional<std::vector<std::string>> na{};
  std::optional<char> quote{};
  /// A column whose cells are also kept exactly as written, for predictions to carry along.
  std::optional<std::string> id{};
  /// Takes a file even if most cells of a category have levels that the rule never saw.
  bool new_levels = false;

  void describe(auto add) {
    add("format", format, "Kind of file", kDataFormatNames);
    add("delimiter", delimiter, "What separates the cells, by name or as itself", kDelimiterNames);
    add("decimal", decimal, "Decimal mark", kDecimalNames);
    add("quote", quote, "Quotation marks (double)", kQuoteNames);
    add("charset", charset, "Encoding, such as windows-1252 (UTF-8, never guessed)", "NAME");
    add("na", na, "What a missing cell holds (NA, NaN, null, ? and the like)", "MARK");
    add("header", header, "Whether the first row names the columns", kYesNo);
    add("skip", skip, "Lines above the table", kCounts);
    add("index_base", index_base, "First feature index of a LIBSVM file", kIndexBases);
    add("new_levels", new_levels, "Go on even if most cells of a category have unseen levels");
  }
};

/// What the columns of a data file mean. They are given by heading or by number, from 1.
struct Columns {
  /// By default, one headed label, class, target or y, or else the last.
  std::optional<std::string> label{};
  std::vector<std::string> drop{};
  std::vector<std::string> positive{};  ///< The labels that stand against the rest.
  std::optional<std::string> weight{};
  std::vector<std::string> class_weight{};  ///< "balanced", or "LABEL=WEIGHT" entries.
  Scaling scale = Scaling::Auto;
  std::vector<std::string> categorical{};
  MissingPolicy missing = MissingPolicy::Impute;
  std::vector<std::string> numeric{};  ///< Features, though they look like ids or codes.
  /// Each numeric column gives way to at most so many items. It implies Scaling::Items, and is 9
  /// by default under that.
  std::optional<std::size_t> thresholds{};

  void describe(auto add) {
    add("label", label, "Label column (one headed label, target, class or y, else the last)",
        "COL");
    add("drop", drop, "Columns to leave out", "COL");
    add("categorical", categorical, "Columns to take as categories, whatever they hold", "COL");
    add("numeric", numeric, "Columns to take as numbers, though they look like ids or codes",
        "COL");
    add("positive", positive, "Labels to set against the rest (the greater of two)", "LABEL");
    add("missing", missing, "What becomes of a row with a missing value (impute)", kMissingNames);
    add("scale", scale, "Scaling of numeric features (auto: if their ranges need it)",
        kScalingNames);
    add("thresholds", thresholds, "Turn each numeric column into at most this many yes-or-no items",
        kThresholds);
    add("class_weight", class_weight, "Weights by class", "balanced|LABEL=W");
    add("weight", weight, "Column of weights by example", "COL");
  }
};

/// What to minimise.
struct Options {
  std::string formulation = "milpsvm-rl";
  double c = 1;
  KernelType kernel = KernelType::Linear;
  std::optional<double> gamma{};  ///< Default: 1 / features.
  int degree = 3;
  double coef0 = 0;
  Margin margin = Margin::Soft;
  std::optional<double> big_m{};
  std::map<std::string, Sign> signs{};  ///< By feature name.
  std::optional<std::size_t> max_features{};
  std::optional<std::size_t> max_outliers{};
  /// Adds rows and columns. It is called on each model that is built, perhaps several times.
  std::function<void(ModelEditor&)> edit{};
  std::optional<double> cap{};  ///< The most that an example costs under the ramp loss. Default: 2.
  std::optional<std::size_t> max_columns{};
  /// Also calibrates the rule, on five folds, so that it gives probabilities.
  bool probability = false;
  /// One of these chooses the threshold on those folds, for two classes. It implies `probability`.
  std::optional<double> min_recall{};
  std::optional<double> min_specificity{};
  std::optional<double> min_precision{};
  std::vector<std::string> require{};  ///< Columns that each take a place in the budgets.
  std::vector<std::vector<std::string>> at_most_one{};  ///< Groups of columns.
  std::optional<std::size_t> max_thresholds{};          ///< Of any one column.
  /// Each weight is a whole number of at most this size, times one unit that is free.
  std::optional<std::size_t> points{};

  [[nodiscard]] bool chooses_threshold() const {
    return min_recall || min_specificity || min_precision;
  }

  void describe(auto add) {
    add("formulation", formulation,
        "The regulariser and loss, as 'svmip list formulations' has them (milpsvm-rl)", "NAME");
    add("c", c, "Cost of a unit of loss (1)", Interval{});
    add("kernel", kernel, "Kernel (linear)", kKernelNames);
    add("gamma", gamma, "For rbf and poly (1/features)", Interval{});
    add("degree", degree, "For poly (3)", Interval{1, 100});
    add("coef0", coef0, "For poly (0)", Interval{});
    add("margin", margin, "auto is hard if the classes are separable (soft)", kMarginNames);
    add("cap", cap, "Most that an example costs under the ramp loss (2)", Interval{});
    add("big_m", big_m, "One fixed M, which may exclude the optimum (derived per example)",
        Interval{});
    add("signs", signs, "Keep these weights at least, or at most, 0", "FEATURE=+|-");
    add("max_features", max_features, "Most features with a weight", kCounts);
    add("max_columns", max_columns,
        "Most columns with a weight, with all the levels of a category as one", kCounts);
    add("max_thresholds", max_thresholds, "Most thresholds of one column with a weight",
        Interval{1, 1e9});
    add("require", require, "Columns that the rule must use", "COL");
    add("at_most_one", at_most_one, "A group of columns of which it may use one; can be repeated",
        "COL");
    add("points", points, "Make each weight a whole number up to this size, times one unit",
        Interval{1, kMostPoints});
    add("max_outliers", max_outliers, "Most examples to give up, under the ramp or the 0-1 loss",
        kCounts);
    add("probability", probability, "Calibrate the rule on five folds, to give probabilities");
    add("min_recall", min_recall, "Choose a threshold that finds this share of the positives",
        Interval{0, 1});
    add("min_specificity", min_specificity, "Choose one that clears this share of the negatives",
        Interval{0, 1});
    add("min_precision", min_precision, "Choose one above which this share is positive",
        Interval{0, 1});
  }
};

/// How to minimise it.
struct Settings {
  std::string solver = "auto";
  /// Wall-clock seconds. By default an integer model gets 30, or less if a proof is out of reach.
  std::optional<double> time_limit{};
  double gap = 1e-4;
  unsigned threads = 1;
  unsigned seed = 1;
  /// Raise it from any thread to end the solve with the best rule so far.
  const std::atomic<bool>* stop = nullptr;
  /// Called often, and by one thread at a time.
  std::function<void(const Progress&)> progress{};
  /// When the time limit began to run, if that was before the call.
  std::optional<std::chrono::steady_clock::time_point> started{};
  double memory =
      2;  ///< GB for a kernel's rows, or for open nodes before a search goes depth-first.
  /// A JSON file that describes an external solver, in place of `solver`.
  std::optional<std::string> solver_config{};
  std::string work_dir{};  ///< Where an external solver's work folder goes.
  bool keep_files = false;
  std::vector<std::string> param{};  ///< NAME=VALUE entries for an external solver.
  std::optional<std::string> solver_log{};
  std::string python = "python3";  ///< That has the solvers' packages, unless SVMIP_PYTHON is set.

  void describe(auto add) {
    add("time_limit", time_limit, "Wall-clock seconds for a solve (at most 30 for integer models)",
        Interval{0});
    add("gap", gap, "Relative gap that counts as optimal (1e-4)", Interval{0, 1});
    add("threads", threads, "For spatial, cbc, tune and external solvers (all cores)",
        Interval{1, 1024});
    add("seed", seed, "Random seed (1)", Interval{0, UINT32_MAX});
    add("solver", solver, "A method or a solver, as 'svmip list solvers' has them (auto)", "NAME");
    add("solver_config", solver_config, "JSON that describes another external solver", "FILE");
    add("param", param, "A parameter of an external solver, by its own name", "NAME=VALUE");
    add("solver_log", solver_log, "Where the solver's own log goes as it runs; - is stderr",
        "FILE");
    add("work_dir", work_dir, "Where an external solver's work folder goes (TMPDIR)", "DIR");
    add("keep_files", keep_files, "Keep an external solver's work folder");
    add("memory", memory, "GB for a kernel's rows, or for a search's open nodes (2)",
        Interval{0, 1e6});
  }
};

/// Slice `number` of `count`, from 1.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;
};

/// For a proof that outlasts one run, or one machine.
struct CheckpointOptions {
  std::optional<std::string> checkpoint{};  ///< A folder that keeps the search, to go on from.
  std::optional<Shard> shard{};  ///< Searches only this share. A run without one gathers them.

  void describe(auto add) {
    add("checkpoint", checkpoint, "Keep the search here, and go on from what is there", "DIR");
    add("shard", shard, "Search only share K of N, from 1", "K/N");
  }
};

struct TuneOptions {
  std::vector<double> grid{};    ///< Values of C. By default 0.01, 0.1 and so on up to 1000.
  std::vector<double> gammas{};  ///< Empty for the one in the training options,
  std::vector<std::string> formulations{};  ///< and likewise.
  std::size_t folds = 5;
  std::optional<std::size_t> repeats{};  ///< By default 1.
  bool nested = false;
  std::optional<std::string> work{};  ///< A folder in which to save each cell, and to resume from.
  std::optional<Shard> shard{};       ///< Solves only these cells, and chooses nothing.
  /// Gets the numbers of finished cells and of all, from one thread at a time.
  std::function<void(std::size_t, std::size_t)> progress{};
  std::vector<std::size_t> features_grid{};  ///< Values of max_features. Empty like `gammas`.
  std::vector<double> cap_grid{};            ///< For the formulations with the ramp loss.
  /// In place of the data's own class weights. By default both, if it has none and one class
  /// dominates.
  std::vector<Weighting> weight_grid{};
  /// By default the accuracy; under `automatic` the AUC, or with several classes Balanced.
  std::optional<Metric> metric{};
  /// Scales the data, fills in the grids that are left empty, and asks for
  /// probabilities.
  bool automatic = false;

  void describe(auto add) {
    add("automatic", automatic, "Scale, choose among losses, C and class weights, and calibrate");
    add("metric", metric, "What to maximise (accuracy; if automatic, auc or balanced)",
        kMetricNames);
    add("folds", folds, "Stratified folds (5)", Interval{2, 1e6});
    add("repeats", repeats, "Times to draw the folds (1)", Interval{1, 1e4});
    add("nested", nested, "Also estimate the score of the choice itself");
    add("work", work, "Save each cell here, and resume from it", "DIR");
    add("shard", shard, "Solve only slice K of N, from 1", "K/N");
    add("formulations", formulations, "Formulations to try (milpsvm-rl)", "NAME");
    add("grid", grid, "Values of C (0.01,0.1,1,10,100,1000)", Interval{});
    add("features_grid", features_grid, "Values of the most features", kCounts);
    add("cap_grid", cap_grid, "Values of the cap, for the ramp losses", Interval{});
    add("weight_grid", weight_grid, "Class weights to try", kWeightingNames);
    add("gammas", gammas, "Values of gamma, for rbf and poly (1/features)", Interval{});
  }
};

struct ScorecardOptions {
  std::size_t items = 5;
  std::vector<double> grid{};  ///< Values of C to choose from. By default 0.03 and 0.1.

  void describe(auto add) {
    add("items", items, "Most items on the card (5)", Interval{1, kMostCardItems});
    add("grid", grid, "Values of C to choose from (0.03,0.1)", Interval{});
  }
};

struct ExportOptions {
  std::string path;  ///< Ends in .mps or .lp, with or without .gz.
  /// By default big-M, unless M is unsafe and the target takes indicators.
  std::optional<Encoding> encoding{};
  std::optional<std::string> target{};  ///< A solver, for which a start is written too.
  std::optional<double> tighten{};      ///< Seconds to spend on tighter bounds.
  bool no_start = false;
  /// For the command, which also carries the gap, the seed and the parameters of the Settings.
  std::optional<double> solver_seconds{};
  std::optional<unsigned> threads{};

  void describe(auto add) {
    add("encoding", encoding, "Of the ramp or the 0-1 loss (bigm)", kEncodingNames);
    add("target", target, "Write what this solver reads correctly, and a MIP start", "SOLVER");
    add("tighten", tighten, "Seconds to spend on bounds, smaller M and fixed binaries",
        Interval{0, 1e9});
    add("no_start", no_start, "Give the solver no start");
    add("solver_seconds", solver_seconds, "The time limit in the solver's command",
        Interval{0.01, 1e9});
    add("threads", threads, "For the export, and in the solver's command (its own default)",
        Interval{1, 1024});
  }
};

struct TwonormOptions {
  std::size_t examples = 100;
  std::size_t features = 2;
  double outliers = 0.1;  ///< Share of the examples.
  std::uint64_t seed = 1;

  void describe(auto add) {
    add("examples", examples, "Examples (100)", Interval{2, 1e9});
    add("features", features, "Features (2)", Interval{1, 1e7});
    add("outliers", outliers, "Share of the examples in the outlier cluster (0.1)", Interval{0, 1});
    add("seed", seed, "Random seed (1)", Interval{0, 9e15});
  }
};

}  // namespace svmip
