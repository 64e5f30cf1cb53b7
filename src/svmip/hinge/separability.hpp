#pragma once

#include <optional>

#include "svmip/base/deadline.hpp"
#include "svmip/data/dataset.hpp"

namespace svmip {

/// A few examples, at most two more than there are features, that no hyperplane separates: their
/// classes' convex hulls share a point. Empty if none were found. A weight of 0 leaves an example
/// out.
std::vector<std::size_t> find_overlap(const Dataset& data, const Deadline& deadline);

}  // namespace svmip
