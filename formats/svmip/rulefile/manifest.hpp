#pragma once

#include <optional>
#include <string>

#include "svmip/data/classes.hpp"
#include "svmip/data/dataset.hpp"
#include "svmip/data/preprocessing.hpp"
#include "svmip/model/model.hpp"
#include "svmip/rule/specification.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip {

/// Enough to tell whether a model is the one that was written, and roughly how it differs.
struct ModelSignature {
  std::string fingerprint;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t nonzeros = 0;

  static ModelSignature of(const Model& model);
  /// "21 rows where the export had 20", or empty if the model is unchanged.
  [[nodiscard]] std::string difference(const Model& model) const;
};

/// What export stores beside a model, so that a solution can be decoded with nothing else.
struct Manifest {
  Options options;  ///< Without the constraints, and with a margin that is hard or soft.
  std::optional<double> valid_big_m;      ///< An M that provably keeps the optimum.
  std::optional<double> known_objective;  ///< Of a rule that is feasible in the model.
  bool tightened = false;
  bool constrained = false;  ///< The model was generated with the user's constraints.
  ModelSignature model;
  Preprocessing preprocessing;
  Classes classes;
  Dataset data;  ///< Preprocessed.
  /// The margin was to be hard if it could, and is soft only because that was not settled.
  bool margin_unsettled = false;
};

std::string manifest_path(const std::string& model_path);
/// The manifest beside a model, even if the model has since been compressed or unpacked.
std::optional<std::string> find_manifest(const std::string& model_path);
/// The same, or an InputError.
std::string require_manifest(const std::string& model_path);

std::string format_manifest(const Manifest& manifest);
Manifest read_manifest(const std::string& path);
Manifest read_manifest(InputFile& input);

}  // namespace svmip
