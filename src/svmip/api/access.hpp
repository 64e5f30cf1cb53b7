// api/ is the public interface, on which the command line stands too. It translates the options
// once, and hides the layers below. This header joins the two sides, and is not installed.
#pragma once

#include "svmip/api/training.hpp"
#include "svmip/modelfile/model_file.hpp"
#include "svmip/report/report.hpp"
#include "svmip/train/training.hpp"

namespace svmip {

struct Data::Content {
  Content(Table cells, Columns meaning);

  Table table;  ///< Tuning fits the preprocessing to each fold of it again.
  Columns columns;
  NoticeList notices;
  TrainingData data;
};

/// The examples that a rule is diagnosed on, and what a report says of them.
struct EvaluationSet {
  std::shared_ptr<const Examples> examples;
  std::string source;
  NoticeList notices{};
  std::vector<Moment> history{};
  std::string read{};
  std::optional<Validation> validation{};
  Sources sources{};
};

struct Diagnosis::Content {
  Rule rule;
  Diagnostics figures;
  EvaluationSet evaluated;
};

struct ApiAccess {
  static const Data::Content& content(const Data& data) { return *data.content_; }
  /// The same cells with another meaning.
  static Data with(const Data& data, const Columns& columns) {
    return Data(std::make_shared<Data::Content>(data.content_->table, columns));
  }
  static EvaluationSet evaluated(const Data& data) {
    return {{data.content_, &data.content_->data}, data.content_->table.path, data.notices()};
  }
  static const Classifier& classifier(const Rule& rule) { return *rule.classifier_; }
  static Rule rule(Classifier classifier) {
    return Rule(std::make_shared<Classifier>(std::move(classifier)));
  }
  static Diagnosis diagnosis(Rule rule, Diagnostics figures, EvaluationSet evaluated) {
    return Diagnosis(std::make_shared<Diagnosis::Content>(
        Diagnosis::Content{std::move(rule), std::move(figures), std::move(evaluated)}));
  }
};

// Each of these throws DataError for a wrong size, or a value that is not finite.
std::size_t dense_rows(const DenseView& view);
SparseMatrix rows_of(const MatrixView& view);
std::vector<double> flattened(const std::vector<std::vector<double>>& rows, std::size_t width);
/// Scaled as in training.
SparseMatrix scaled_rows(const Preprocessing& preprocessing, const MatrixView& view);
Examples examples_of(const Preprocessing& preprocessing, const Classes& classes,
                     const MatrixView& view, const std::vector<std::string>& labels,
                     std::span<const double> weights);
void require_matching_sizes(std::size_t rows, std::size_t labels, std::size_t weights);

Table table_of(const Frame& frame);
/// In the form and under the names that a rule was trained with.
Table table_like(const Preprocessing& trained, const Frame& frame);
void add_weights(std::span<const double> weights, const std::string& name, Table& table);

/// Reads a further file for a trained rule, and sets `line` to say what was read.
Table read_like(const Preprocessing& trained, const Classes& classes, const std::string& path,
                ReadOptions options, std::string& line, const std::vector<bool>& needed = {});

struct PreparedExport;
struct Profile;
struct Manifest;
struct Solution;
/// Throws CheckError unless there is a finite value for each column.
void require_point_for(const Model& model, std::span<const double> point);
Result decoded(Model model, Manifest manifest, const Solution& solution, double gap,
               EvaluationSet evaluated);
PreparedExport prepare_export(const Data& data, const Options& options, const ExportOptions& output,
                              Settings settings, const Profile* target = nullptr);

/// Refuses a file that its model does not hold all of, and adds notices on how it was read.
ModelFile read_whole_model(const std::string& path, NoticeList& notices);
/// The solver that the settings name for a model file, or the in-process one that suits the model.
Solver solver_for(const Method& method, const Model& model);
/// Throws InputError for a method that works from data.
Method model_method(const Settings& settings);
double default_seconds_for(const Model& model);
Summary summary_of(const SolveResult& result, const Solver& solver);

/// Points and edits are in the data's own units, so Scaling::Auto leaves those as they are.
Data in_units_for(const Options& options, const Data& data);

/// If the formulation is a plug-in, replaces it with its base and its edit.
Options without_plugins(Options options);
/// A built-in method, a configured program or a plug-in.
Method method_for(const Settings& settings);
/// With the names and defaults that depend on the data settled.
Options problem_for(const Options& options, const Preprocessing& preprocessing,
                    NoticeList& notices);
/// `default_seconds` holds without a time limit. If `history` is given, it must outlive the solve,
/// whose progress it receives.
SolveOptions limits_for(const Settings& settings, double default_seconds,
                        std::vector<Moment>* history = nullptr);
/// For the one solve that the user asked for, as against those of its folds.
Method keeping_to(const CheckpointOptions& keeping, const Sources& sources, Method method);
Result result_of(Training training, EvaluationSet evaluated);

}  // namespace svmip
