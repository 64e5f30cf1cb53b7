#pragma once

#include "svmip/base/options.hpp"
#include "svmip/data/dataset.hpp"

namespace svmip {

/// Breiman's twonorm with Brooks's clustered outliers. Class +1 is N(0, I) and class -1 is
/// N(2/sqrt(d), I), in turn. The last rows are labelled +1 and drawn from N(10/sqrt(d), 0.001 I).
Dataset generate_twonorm(const TwonormOptions& options);

}  // namespace svmip
