// update/ keeps a classifier optimal while examples come and go, and skips the solves that a change
// cannot matter to.
#pragma once

#include "svmip/train/training.hpp"
#include "svmip/update/pair_trainer.hpp"

namespace svmip {

struct StagedChange {
  Examples added{};  ///< Their ids count from 1, and will follow those already given out.
  std::vector<ExampleId> removed{};
  std::optional<std::size_t> window{};           ///< Then keep only this many, the newest.
  std::optional<Preprocessing> preprocessing{};  ///< If the added examples change it.
};

/// A classifier that is kept optimal while its examples come and go.
class LiveTraining {
 public:
  explicit LiveTraining(TrainerState state);

  [[nodiscard]] TrainerState state() const;
  [[nodiscard]] const Options& problem() const { return problem_; }
  [[nodiscard]] const Preprocessing& preprocessing() const { return data_.preprocessing; }
  [[nodiscard]] const Classes& classes() const { return data_.classes; }
  [[nodiscard]] std::size_t size() const { return data_.size() - removed_; }
  [[nodiscard]] Examples examples() const;
  /// Whether it has all of these, under the same ids, however either is scaled.
  [[nodiscard]] bool has_examples_of(const TrainingData& other) const;

  /// Throws InputError, with nothing changed, for an unknown id or a class left empty.
  Changed apply(const StagedChange& change);
  Summary solve(const Method& method, const SolveOptions& options);

  /// After a solve that found a rule: that for the first two classes.
  [[nodiscard]] DecisionRule rule_of_first_pair() const { return pairs_.front().rule(); }
  /// The last solve in full, which takes a pass over the examples. Nothing may have changed since.
  [[nodiscard]] Training training() const;

 private:
  /// Without the names of levels that only removed examples had.
  [[nodiscard]] Preprocessing present_preprocessing() const;
  [[nodiscard]] std::vector<std::size_t> positions_to_remove(const StagedChange& change) const;
  template <typename Visit>
  void for_pairs_of(std::size_t class_index, Visit visit);

  Options problem_;
  TrainingData data_;  // A removed example has weight 0 until the next packing.
  std::size_t removed_ = 0;
  std::vector<std::size_t> class_sizes_;
  std::vector<ClassPair> classes_of_pairs_;
  std::vector<PairTrainer> pairs_;
};

}  // namespace svmip
