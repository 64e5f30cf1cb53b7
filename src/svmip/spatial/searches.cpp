#include "svmip/spatial/searches.hpp"

#include "svmip/cards/card_search.hpp"
#include "svmip/spatial/gram/gram_search.hpp"
#include "svmip/spatial/subset_search.hpp"

namespace svmip {

bool suits_whole_search(const Problem& problem) {
  return suits_spatial_search(problem) || suits_gram_search(problem);
}

std::unique_ptr<Search> make_search(const Problem& problem, Incumbent start, std::size_t memory,
                                    double bound, std::string_view coordinates) {
  if (problem.options().points) return make_card_search(problem, std::move(start), bound, memory);
  if (problem.has_budget()) return make_subset_search(problem, std::move(start), bound, memory);
  if (coordinates.empty() ? prefers_gram_search(problem, start.objective)
                          : from_bytes<SearchKind>(coordinates) == SearchKind::Gram)
    return std::make_unique<GramSearch>(problem, start, memory);
  SpatialOptions options{memory};
  if (!coordinates.empty()) options.saved = from_bytes<SavedSpace>(coordinates);
  return std::make_unique<SpatialSearch>(problem, std::move(start), options);
}

}  // namespace svmip
