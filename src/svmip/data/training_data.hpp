// data/ turns a Table of cells, from a file or from arrays, into numeric examples. The
// preprocessing that it fits is stored with the rule.
#pragma once

#include <string>
#include <vector>

#include "svmip/base/options.hpp"
#include "svmip/data/classes.hpp"
#include "svmip/data/examples.hpp"
#include "svmip/data/preprocessing.hpp"

namespace svmip {

/// A table turned into numeric examples of two or more classes.
struct TrainingData : Examples {
  Preprocessing preprocessing;
  Classes classes;
  std::vector<std::string> summary;  ///< What was read, in a few lines.

  /// An example's weight without that of its class.
  [[nodiscard]] double own_weight(std::size_t i) const {
    return weights[i] / preprocessing.class_weight(class_of[i]);
  }
};

/// Chooses the label, rows and features, and fits the preprocessing to those rows.
TrainingData prepare_training_data(const Table& table, const Columns& options, NoticeList& notices);

}  // namespace svmip
