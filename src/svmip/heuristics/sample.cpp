#include "svmip/heuristics/sample.hpp"

#include <algorithm>

namespace svmip {

Problem sample_of(const Problem& problem, std::size_t size, std::mt19937_64& random) {
  const Dataset& data = problem.data();
  auto sample = std::make_shared<Dataset>(
      Dataset{SparseMatrix(data.features()), {}, {}, {}, {}, data.generators});
  for (const double label : {-1.0, 1.0}) {
    std::vector<std::size_t> members;
    for (std::size_t i = 0; i < data.size(); ++i) {
      if (data.y[i] == label) members.push_back(i);
    }
    // GSVM2's regulariser is a sum over the examples, so it shrinks with the sample by itself.
    const bool shrinks = problem.traits().sums_scores;
    std::vector<std::size_t> chosen;
    std::sample(members.begin(), members.end(), std::back_inserter(chosen),
                std::max(20 + members.size() * size / data.size(), shrinks ? 0 : size / 4), random);
    const double share =
        shrinks ? 1 : static_cast<double>(chosen.size()) / static_cast<double>(members.size());
    for (const std::size_t i : chosen)
      sample->append(data.x.row(i), data.y[i], data.weights[i] / share, data.ids[i]);
  }
  return Problem(std::move(sample), problem.options(), problem.constraints())
      .without_outlier_limit();
}

}  // namespace svmip
