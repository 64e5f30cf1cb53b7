// What the benchmarks of proofs share: their command line, and the cells of their tables.
#pragma once

#include <fmt/format.h>

#include <vector>

#include "runs.hpp"

namespace svmip::bench {

/// The time of a proof, or the gap that was left.
std::string cell(const std::optional<Run>& run);
std::string objective(const std::optional<Run>& run);

struct TableMaker {
  std::string_view name;  ///< As in the markers <!-- NAME table --> of the docs.
  std::string (*make)(Runner&);
};

/// A benchmark's main(). It prints each table, and with --docs FILE rewrites it there.
int run_tables(int count, char** words, double default_seconds,
               const std::vector<TableMaker>& tables);

}  // namespace svmip::bench
