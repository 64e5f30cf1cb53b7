// Pieces that several regularisers share.
#pragma once

#include "svmip/problem/regulariser.hpp"

namespace svmip {

inline void append_entry(std::vector<Term>& terms, std::size_t column, double value) {
  if (value != 0) terms.push_back({column_at(column), value});
}

/// A free value as the difference of the non-negative columns at `column` and after it.
inline void append_difference(std::vector<Term>& terms, std::size_t column, double value) {
  append_entry(terms, column, value);
  append_entry(terms, column + 1, -value);
}
inline double read_difference(std::span<const double> values, std::size_t column) {
  return values[column] - values[column + 1];
}
inline void write_difference(std::span<double> values, std::size_t column, double value) {
  values[column] = std::fmax(value, 0.0);
  values[column + 1] = std::fmax(-value, 0.0);
}

/// The free columns w_1 to w_d.
void declare_weights(const FeatureSpace& space, Model& model);

/// `factor` times w'x_i.
void append_linear_score(const FeatureSpace& space, std::size_t i, double factor,
                         std::vector<Term>& terms);

/// The most that |w'x_i| can be at any example, if no |w_j| is above its limit.
double largest_linear_score(const FeatureSpace& space, std::span<const double> limits);

}  // namespace svmip
