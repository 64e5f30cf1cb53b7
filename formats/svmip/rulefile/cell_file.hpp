#pragma once

#include <map>

#include "svmip/base/outputs.hpp"
#include "svmip/model/solve_result.hpp"
#include "svmip/rule/calibration.hpp"
#include "svmip/rule/specification.hpp"

namespace svmip {

/// One candidate, trained on all but one fold and tested on that.
struct CellResult {
  Status status = Status::NoSolution;
  bool constant = false;   ///< The rule puts all its training examples in one class.
  bool timed_out = false;  ///< The solve was cut short, so another run may give another result.
  double correct = 0;      ///< The weight of the held-out examples that it got right,
  double tested = 0;       ///< and of them all.
  double training_accuracy = 0;
  std::vector<Hint> answers{};  ///< Where the next value of C starts.
  /// For each held-out example, each pair's decision value. Version 1 has none.
  std::vector<double> values{};
  std::vector<ValueScale> scales{};  ///< Of each pair, likewise.
};

/// What a cell's result depends on, by name. Results combine only if these are equal.
using TuningSignature = std::map<std::string, std::string>;

struct StoredCell {
  TuningSignature signature;
  std::size_t number = 0;
  CellResult result;
};

void write_cell(const StoredCell& cell, const std::string& path, const Sources& sources);
StoredCell read_cell(const std::string& path);

}  // namespace svmip
