// The grids for a table of which nothing is known. docs/benchmarks.md has what they achieve.
#pragma once

#include "svmip/tune/cells.hpp"

namespace svmip {

/// Standard, unless the user has chosen, or centring would make a sparse file dense.
Scaling automatic_scaling(const TuningData& data);

/// Fills in the metric, and each grid that is empty.
TuneOptions automatic_grids(const TrainingData& data, const Options& problem,
                            const Columns& columns, TuneOptions given);

/// Unless the user has listed the formulations, the squared hinge. It is also tried on items, if
/// the user has left the scaling open and asked for nothing that counts the data's own features.
std::vector<AddedModel> automatic_models(const TuningData& given, const Options& problem,
                                         const TuneOptions& grids);

}  // namespace svmip
