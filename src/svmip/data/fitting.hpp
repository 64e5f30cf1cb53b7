#pragma once

#include "svmip/data/training_data.hpp"

namespace svmip {

/// Fits the levels, thresholds, fill values, scaling and class weights to the examples of `data`,
/// and encodes them. Their ids are their rows in the table.
EncodingCounts fit_and_encode(TrainingData& data, const Table& table, const Columns& options);

struct Split {
  TrainingData training;  ///< With the preprocessing fitted to it alone.
  Examples held_out;
};

/// Two sets of examples of `whole`, each given by ascending positions.
Split split(const TrainingData& whole, const Table& table, const Columns& options,
            std::span<const std::size_t> training, std::span<const std::size_t> held_out);

}  // namespace svmip
