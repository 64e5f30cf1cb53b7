#pragma once

#include <array>
#include <optional>

#include "svmip/spatial/strategy.hpp"

namespace svmip {

/// Splits the node that `relaxation` last solved, on a side of its box or on an example's margin.
/// The part that holds its point comes last. Empty if no split can raise the bound.
std::optional<std::array<Node, 2>> branch(Node& node, const NodeRules& rules,
                                          const RuleSpace& space, const Relaxation& relaxation,
                                          double cutoff);

}  // namespace svmip
