#pragma once

#include <array>
#include <optional>

#include "svmip/search/relaxation.hpp"

namespace svmip {

enum class Strategy {
  Boxes,     ///< Halve the box: for few features, however many examples.
  Examples,  ///< Decide one example at a time, and probe the margins: for few outliers.
};

Strategy choose_strategy(const SearchSpace& space, double incumbent);

/// Splits the node that `relaxation` last solved, on a side of its box or on an example's margin.
/// The part that holds its point comes last. Empty if no split can raise the bound.
std::optional<std::array<Node, 2>> branch(Node& node, Strategy strategy, const SearchSpace& space,
                                          const Neighbours& neighbours,
                                          const Relaxation& relaxation, double cutoff);

}  // namespace svmip
