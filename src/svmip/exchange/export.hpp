// exchange/ is the round trip through another solver: it exports a model, and decodes a solution.
#pragma once

#include "svmip/data/training_data.hpp"
#include "svmip/formulate/svm_model.hpp"
#include "svmip/rulefile/manifest.hpp"
#include "svmip/solve/external/driver.hpp"

namespace svmip {

struct ExportOptions {
  std::string path;
  std::optional<Encoding>
      encoding{};  ///< Default: big-M, unless M is unsafe and the target takes indicators.
  std::optional<Driver> target{};
  std::optional<double> tighten_seconds{};
};

struct Tightening {
  double mean_big_m_before = 0;
  double mean_big_m_after = 0;
  std::size_t fixed_binaries = 0;
  std::size_t bounded_columns = 0;
};

struct Export {
  std::string kind;  ///< As Model::kind gives it.
  ModelSignature model;
  std::size_t integers = 0;
  std::size_t indicators = 0;
  std::optional<Interval> big_m;  ///< The least and the largest.
  std::optional<double> known_objective;
  std::optional<Tightening> tightening;
  std::string manifest_path;
  std::optional<std::string> start_path;
  std::vector<std::string> command;  ///< That solves the model with the target, if there is one,
  std::string solution_path;         ///< and where it puts the solution.
  Notices notices;
};

/// A model with all that goes into its files.
struct PreparedExport {
  Export summary;  ///< Without the paths and the command.
  Model model;
  std::vector<std::string> comments;
  Manifest manifest;
  std::vector<double> start;  ///< Empty if no rule is known.
};

/// Builds the model of a two-class task, and writes nothing.
PreparedExport prepare_export(const TrainingData& data, const ProblemOptions& problem,
                              const ExportOptions& settings, const SolveOptions& options);

/// Writes the model, its manifest, and for a target the heuristic's rule as a MIP start. Either all
/// the files appear or none does.
Export write_export(const PreparedExport& prepared, const ExportOptions& settings);

}  // namespace svmip
