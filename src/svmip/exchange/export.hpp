// exchange/ is the round trip through another solver: it exports a model, and decodes a solution.
#pragma once

#include "svmip/data/training_data.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/rulefile/manifest.hpp"
#include "svmip/solvers/external/command.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

/// A model with all that goes into its files.
struct PreparedExport {
  Export summary;  ///< Without the paths and the command.
  Model model;
  std::vector<std::string> comments;
  Manifest manifest;
  std::vector<double> start;  ///< Empty if no rule is known.
};

/// Throws InputError if the data has more than two classes.
Problem only_pair(const TrainingData& data, const Options& problem);

/// Builds the model of a two-class task, and writes nothing.
PreparedExport prepare_export(const TrainingData& data, const Options& problem,
                              const ExportOptions& settings, const Profile* target,
                              const SolveOptions& options);

/// Throws the InputError that an export would, as far as that can be told without solving.
void require_exportable(const TrainingData& data, const Options& problem,
                        const ExportOptions& settings, const Profile* target);

/// The solver that a configuration file or else the target names, if either does.
std::optional<Installed> target_for(const std::optional<std::string>& target,
                                    const Settings& settings);

/// What a command for the user to run carries.
Limits command_limits(const ExportOptions& output, const Settings& settings);

/// Where the command puts its solution, given a path with no suffix.
std::string solution_path(const std::string& stem, const Profile& target);

/// Writes the model and its manifest, and for a target the files of its command. Either all the
/// files appear or none does.
Export write_export(const PreparedExport& prepared, const ExportOptions& output,
                    const std::optional<Installed>& target = {}, const Limits& limits = {});

}  // namespace svmip
