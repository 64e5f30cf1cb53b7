// Pieces that several regularisers share.
#pragma once

#include "svmip/formulate/regulariser.hpp"

namespace svmip {

inline void append_entry(std::vector<Term>& terms, std::size_t column, double value) {
  if (std::abs(value) > kSmallestEntry) terms.push_back({column_at(column), value});
}

/// The free columns w_1 to w_d.
void declare_weights(const FeatureSpace& space, Model& model);

/// `factor` times w'x_i.
void append_linear_score(const FeatureSpace& space, std::size_t i, double factor, std::vector<Term>& terms);

/// GSVM2's sum of |f(x_i)|, over any regulariser's f: columns fp_i, fm_i >= 0 at unit cost, and
/// rows f(x_i) = fp_i - fm_i. `inner` has `inner_columns` columns and no cost of its own.
std::unique_ptr<Regulariser> sum_of_scores(const FeatureSpace& space, std::unique_ptr<Regulariser> inner,
                                           std::size_t inner_columns);

}  // namespace svmip
