// Local search under a capped loss, by fitting the hinge loss to the examples that are kept.
#pragma once

#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/problem/lifted.hpp"

namespace svmip {

/// Margins moved so that 1 is the one asked of each example, under rSVM too.
std::vector<double> unit_margins(const Problem& problem, const Coefficients& rule);

/// Fits the examples that are not outliers under `margins`, and again under the result, while the
/// objective falls. The result is never worse than the rule with those margins.
Incumbent descend(const Problem& problem, HingeFitter& fitter, std::span<const double> margins,
                  const Deadline& deadline);

/// Offers a rule of the linear problem as one of the kernel's.
void offer_lowered(const Lifted& lifted, const Problem& problem, const Incumbent& found,
                   const Deadline& deadline, Incumbent& best);

/// Whether the loss reaches its cap so soon that a descent from a rough rule would give up too many
/// examples at once.
bool is_steep(const Problem& problem);

/// The slope at which a loss reaches its cap where the usual ramp does.
inline double gentle_slope(const Loss& loss) { return loss.cap / kRamp.cap; }

/// A descent that begins under a gentler loss, min(slope * shortfall, cap), and steepens that step
/// by step. Under a loss that is not steep, it is a plain descent.
Incumbent descend_gently(const Problem& problem, HingeFitter& fitter, std::vector<double> margins,
                         double slope, const Deadline& deadline);

}  // namespace svmip
