// exchange/ is the round trip through another solver: it exports a model, and decodes a solution.
#pragma once

#include "svmip/data/training_data.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/rulefile/manifest.hpp"
#include "svmip/solvers/external/driver.hpp"

namespace svmip {

/// A model with all that goes into its files.
struct PreparedExport {
  Export summary;  ///< Without the paths and the command.
  Model model;
  std::vector<std::string> comments;
  Manifest manifest;
  std::vector<double> start;  ///< Empty if no rule is known.
};

/// Builds the model of a two-class task, and writes nothing.
PreparedExport prepare_export(const TrainingData& data, const Options& problem,
                              const ExportOptions& settings, const SolveOptions& options);

/// Throws the InputError that an export would, as far as that can be told without solving.
void require_exportable(const TrainingData& data, const Options& problem,
                        const ExportOptions& settings);

struct Driver;

/// Where the command for a model puts its solution.
std::string solution_path(const std::string& model_path, const Driver& target);

/// Writes the model, its manifest, and for a target the heuristic's rule as a MIP start. Either all
/// the files appear or none does.
Export write_export(const PreparedExport& prepared, const ExportOptions& settings);

}  // namespace svmip
