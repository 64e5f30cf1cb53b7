#pragma once

#include "svmip/cards/item_table.hpp"
#include "svmip/tree/search.hpp"

namespace svmip {

/// Visits every set of items that the budgets allow. The floors of its cells close nearly every
/// set, a fit with real weights nearly all the rest, and a PointSearch the last few. `start` is a
/// feasible rule, and `bound` is known to hold.
std::unique_ptr<Search> make_card_search(const Problem& problem, Incumbent start, double bound,
                                         std::size_t memory);

}  // namespace svmip
