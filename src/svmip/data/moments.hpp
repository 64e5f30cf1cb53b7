#pragma once

#include "svmip/data/sparse.hpp"

namespace svmip {

/// Of each column, with every row counted once.
struct ColumnMoments {
  std::vector<double> means;
  std::vector<double> spreads;  ///< The standard deviations.
};

ColumnMoments moments_of(const SparseMatrix& x);

}  // namespace svmip
