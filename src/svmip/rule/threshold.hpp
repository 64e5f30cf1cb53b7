// The examples here are of two classes, and their values are probabilities.
#pragma once

#include "svmip/base/options.hpp"
#include "svmip/base/rule_results.hpp"
#include "svmip/rule/metrics.hpp"

namespace svmip {

OperatingPoint operating_point(std::span<const Scored> examples, double threshold);

/// Throws InputError if the options ask for a threshold that no data could give.
void require_threshold_possible(const Options& options, std::size_t classes);

/// The threshold that meets the options' minimum and is best in the other measure. Throws
/// InputError if none meets it.
OperatingPoint choose_threshold(std::span<const Scored> examples, const Options& options);

}  // namespace svmip
