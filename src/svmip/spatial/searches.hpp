// Which of svmip's own searches takes a problem.
#pragma once

#include "svmip/tree/search.hpp"

namespace svmip {

/// Whether one takes its capped loss whole, with no budget.
bool suits_whole_search(const Problem& problem);

/// The search that is expected to be quickest, for a problem that suits one, or that of subsets or
/// cards. `start` is a feasible rule, and `bound` is known to hold. Given the coordinates of an
/// earlier search of this problem, it is that search again.
std::unique_ptr<Search> make_search(const Problem& problem, Incumbent start,
                                    std::size_t memory = kDefaultSearchMemory, double bound = 0,
                                    std::string_view coordinates = {});

}  // namespace svmip
