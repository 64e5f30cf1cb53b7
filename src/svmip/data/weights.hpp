#pragma once

#include "svmip/data/training_data.hpp"

namespace svmip {

/// The weight in a cell of the --weight column: a number, zero or more.
double example_weight(const Table& table, std::size_t row, std::size_t column);

/// The weight of each class under --class-weight. Empty if there are no entries.
std::vector<double> fit_class_weights(const TrainingData& data,
                                      const std::vector<std::string>& entries);

}  // namespace svmip
