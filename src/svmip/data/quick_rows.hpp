// Products with an example, in any order of summing. A row with no gaps goes on vector
// instructions.
#pragma once

#include <array>

#include "svmip/base/instruction_set.hpp"
#include "svmip/base/numeric.hpp"
#include "svmip/data/sparse.hpp"

namespace svmip {

inline double quick_dot(SparseRow x, std::span<const double> dense) {
  std::size_t k = 0;
  double sum = 0;
  if (x.size() == dense.size()) {
    std::array<Four, 4> sums{};
    for (; k + 16 <= x.size(); k += 16) {
      for (std::size_t part = 0; part < 4; ++part)
        sums[part] += four_at(&x.values[k + 4 * part]) * four_at(&dense[k + 4 * part]);
    }
    const Four all = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    sum = (all[0] + all[1]) + (all[2] + all[3]);
  }
  const auto term = [&](std::size_t at) { return x.values[at] * dense[x.features[at]]; };
  for (; k + 4 <= x.size(); k += 4) sum += (term(k) + term(k + 1)) + (term(k + 2) + term(k + 3));
  for (; k < x.size(); ++k) sum += term(k);
  return sum;
}

/// Asks for the start of a row that will soon be read.
inline void prefetch(SparseRow x) {
  for (std::size_t k = 0; k < std::min<std::size_t>(x.size(), 64); k += 8) {
    __builtin_prefetch(&x.values[k]);
    __builtin_prefetch(&x.features[k]);
  }
}

inline void quick_add(std::span<double> dense, double factor, SparseRow x) {
  if (x.size() == dense.size()) return add_scaled(dense, factor, x.values);
  x.add_to(dense, factor);
}

}  // namespace svmip
