#pragma once

#include <random>

#include "svmip/problem/problem.hpp"

namespace svmip {

/// The problem on about `size` of its examples, weighted to stand for all. A rare class keeps more
/// than its share. A limit on the outliers is left out.
Problem sample_of(const Problem& problem, std::size_t size, std::mt19937_64& random);

}  // namespace svmip
