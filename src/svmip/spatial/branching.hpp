#pragma once

#include <array>
#include <optional>

#include "svmip/spatial/relaxation.hpp"
#include "svmip/spatial/spatial.hpp"

namespace svmip {

/// Splits the node that `relaxation` last solved, on a side of its box or on an example's margin.
/// The part that holds its point comes last. Empty if no split can raise the bound.
std::optional<std::array<Node, 2>> branch(Node& node, Strategy strategy, const RuleSpace& space,
                                          const Neighbours& neighbours,
                                          const Relaxation& relaxation, double cutoff);

}  // namespace svmip
