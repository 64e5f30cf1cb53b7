#pragma once

#include <string>
#include <vector>

#include "svmip/data/classes.hpp"
#include "svmip/data/examples.hpp"
#include "svmip/data/preprocessing.hpp"

namespace svmip {

/// Columns are given by heading or by number, from 1.
struct DataOptions {
  std::optional<std::string>
      label{};  ///< Default: one headed label, class, target or y, else the last.
  std::vector<std::string> drop{};
  std::vector<std::string> categorical{};
  std::vector<std::string> positive{};
  std::optional<std::string> weight{};
  std::vector<std::string> class_weights{};  ///< "balanced", or "LABEL=WEIGHT" entries.
  MissingPolicy missing = MissingPolicy::Impute;
  Scaling scaling = Scaling::None;
};

/// A table turned into numeric examples of two or more classes.
struct TrainingData : Examples {
  Preprocessing preprocessing;
  Classes classes;
  std::vector<std::string> summary;  ///< What was read, in two or three lines.
};

/// Chooses the label, rows and features, and fits the preprocessing to those rows.
TrainingData prepare_training_data(const Table& table, const DataOptions& options,
                                   Notices& notices);

}  // namespace svmip
