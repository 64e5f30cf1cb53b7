#pragma once

#include "svmip/data/training_data.hpp"
#include "svmip/rule/specification.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip {

struct PairState {
  std::optional<Hint> answer{};           ///< Empty if the last solve found no rule.
  std::vector<std::uint32_t> features{};  ///< Those that its weights are for. Empty if all.
  bool hard = false;
  double objective = 0;
  std::optional<double> bound{};  ///< Empty if unknown, or if the examples have changed since.
  std::string solver{};
  Proof proof = Proof::Solver;
  /// On reading: whether the bound is known to have been stored for exactly this problem.
  bool sealed = false;
};

/// All that re-optimising needs. docs/files.md has the layout.
struct TrainerState {
  Options problem;
  TrainingData data;
  std::vector<PairState> pairs;  ///< One for each two classes, or none before the first solve.
};

/// Throws InputError if the problem has an edit function, which no file can hold.
void write_state(const TrainerState& state, const std::string& path);
TrainerState read_state(const std::string& path);
TrainerState read_state(InputFile& input);

}  // namespace svmip
