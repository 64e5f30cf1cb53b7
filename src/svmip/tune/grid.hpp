// tune/ chooses among candidate options by cross-validation. A cell is one candidate on one fold.
#pragma once

#include "svmip/data/training_data.hpp"
#include "svmip/rule/specification.hpp"

namespace svmip {

/// A training set and the examples held out from it, as ascending positions.
struct Fold {
  std::vector<std::size_t> training;
  std::vector<std::size_t> held_out;
};

/// Cells with consecutive values of C on one fold. Each starts from the answer of the one before,
/// so a chain is the unit of work for threads and shards.
struct Chain {
  std::size_t fold = 0;
  std::size_t first_candidate = 0;
  std::size_t length = 0;
};

/// One choice from each grid.
struct GridPoint {
  Options problem;
  std::optional<Weighting> weighting{};  ///< Unset for the data's own class weights.
  bool on_items = false;                 ///< In place of the data's own scaling.
};

/// A formulation to try beside those of the grids, with each of their other values.
struct AddedModel {
  std::string formulation;
  bool on_items = false;
};

inline std::vector<std::string> class_weight_for(Weighting weighting) {
  return weighting == Weighting::Balanced ? std::vector<std::string>{"balanced"}
                                          : std::vector<std::string>();
}

enum class RareClasses { AsGiven, Guarded };

/// The cells of a cross-validation. Their numbering is part of the stored format.
///
/// For each repeat there are k folds, and under `nested` each is followed by the k inner folds of
/// its training set.
class Grid {
 public:
  /// Throws InputError if a candidate is no problem, or some fold would lack a class.
  Grid(const TrainingData& data, const Options& problem, TuneOptions options, unsigned seed,
       RareClasses rare = RareClasses::AsGiven, std::span<const AddedModel> added = {});

  /// Whether the best score could go to a rule that all but ignores the smaller classes.
  [[nodiscard]] bool guards_rare_classes() const { return guards_rare_classes_; }
  /// Whether it tries class weights that were not asked for. Their cells come after the others'.
  [[nodiscard]] bool adds_weights() const { return block_ < first_added_; }

  [[nodiscard]] std::size_t classes() const { return classes_; }
  [[nodiscard]] const TuneOptions& options() const { return options_; }
  /// By weighting, formulation, cap, budget and gamma, and then by rising C. Added models follow.
  [[nodiscard]] const std::vector<GridPoint>& candidates() const { return candidates_; }
  [[nodiscard]] const std::vector<Fold>& folds() const { return folds_; }
  [[nodiscard]] std::vector<Chain> chains() const;
  [[nodiscard]] std::size_t cells() const { return folds_.size() * candidates_.size(); }
  [[nodiscard]] std::size_t cell(std::size_t fold, std::size_t candidate) const {
    if (candidate >= first_added_) return candidate * folds_.size() + fold;
    return (candidate / block_ * folds_.size() + fold) * block_ + candidate % block_;
  }
  [[nodiscard]] std::vector<std::size_t> outer_folds() const;
  [[nodiscard]] std::vector<std::size_t> inner_folds(std::size_t outer) const;

 private:
  void fill_grids(const Options& problem);
  void list_candidates(std::vector<Options> problems, bool on_items);

  TuneOptions options_;
  std::vector<GridPoint> candidates_;
  std::vector<Fold> folds_;
  std::size_t block_ = 0;  // Candidates that were asked for.
  std::size_t first_added_ = 0;
  std::size_t classes_;
  bool guards_rare_classes_;
};

}  // namespace svmip
