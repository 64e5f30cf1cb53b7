#pragma once

#include "svmip/spatial/spatial.hpp"

namespace svmip {

/// Whether the problem has a budget, and the methods that need no model take each of its subsets.
bool suits_subset_search(const Problem& problem);

/// Branch and bound on which features a rule may use. Under the hinge loss, a fit without those
/// that are excluded bounds a branch. Under a capped loss, each subset gets a spatial search for a
/// rule that beats the best of all. `start` is a feasible rule, and `bound` is known to hold.
std::unique_ptr<Search> make_subset_search(const Problem& problem, Incumbent start, double bound,
                                           std::size_t memory);

}  // namespace svmip
