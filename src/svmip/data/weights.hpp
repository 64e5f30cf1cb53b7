#pragma once

#include "svmip/data/training_data.hpp"

namespace svmip {

/// The weight in a cell of the --weight column: a number, zero or more.
double example_weight(const Table& table, std::size_t row, std::size_t column);

/// Multiplies the weights of the examples by those of their classes.
void apply_class_weights(TrainingData& data, const std::vector<std::string>& class_weights);

}  // namespace svmip
