// Models for other solvers, in memory and in files, and the way back from their solutions.
#pragma once

#include "svmip/api/training.hpp"

namespace svmip {

struct PreparedExport;

/// The model of a two-class task, as "svmip export" would write it. Copies are cheap.
class GeneratedModel {
 public:
  /// Under the ramp loss this runs the heuristic, from whose rule each big-M follows.
  GeneratedModel(const Data& data, const Options& options, Encoding encoding = Encoding::BigM,
                 const Settings& settings = {});

  [[nodiscard]] const Model& model() const;
  /// The checked rule in a point with a value for each column. It is Optimal only if the solver's
  /// `bound` proves it. Throws CheckError if the point does not satisfy the model.
  [[nodiscard]] Result decode(std::span<const double> point,
                              std::optional<double> bound = {}) const;
  /// Writes .mps or .lp, with or without .gz, and beside it the manifest that decoding needs.
  void write(const std::string& path) const;

 private:
  std::shared_ptr<const PreparedExport> prepared_;
  double gap_;
};

/// Throws InputError for a file name or a target that export_model would refuse.
void validate(const ExportOptions& options);

/// Writes the model of a two-class task, its manifest, and for a target a start. Either all the
/// files appear or none does.
Export export_model(const Data& data, const Options& options, const ExportOptions& output,
                    const Settings& settings = {});

struct DecodeOptions {
  std::optional<std::string> log{};       ///< The solver's log, for its bound.
  std::optional<std::string> manifest{};  ///< By default, the one beside the model.
  double gap = 1e-4;

  void describe(auto add) {
    add("log", log, "The solver's log, for its bound", "FILE");
    add("manifest", manifest, "The manifest (MODEL.svmip.json)", "FILE");
    add("gap", gap, "Relative gap that counts as optimal (1e-4)", Interval{0, 1});
  }
};

/// The checked rule in any solver's solution file. Throws CheckError if it is not this model's.
Result decode(const std::string& model_path, const std::string& solution_path,
              const DecodeOptions& options = {});

}  // namespace svmip
