#pragma once

#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/rulefile/state_file.hpp"
#include "svmip/train/accept/outcome.hpp"
#include "svmip/train/method.hpp"
#include "svmip/train/used_features.hpp"

namespace svmip {

/// Keeps the optimum for two classes while examples come and go. Its caller sees to it that ids
/// rise, and that neither class is empty at a solve.
///
/// A removed example keeps its place with weight 0 until the places are packed, so that a live
/// fitter and its basis stay valid.
class PairTrainer {
 public:
  PairTrainer(Dataset data, Options options, Constraints constraints);

  /// Takes over a stored answer. Its objective is recomputed, and so is a bound that has
  /// multipliers. Any other bound is kept only if the file's seal holds.
  void restore(const PairState& state);
  [[nodiscard]] PairState state() const;

  void add(SparseRow given, double y, double weight, ExampleId id);
  void remove(ExampleId id);
  /// The outcome's restart and iterations are those of this call.
  const Outcome& solve(const Method& method, const SolveOptions& options);

  /// After a solve that found one.
  [[nodiscard]] DecisionRule rule() const {
    return used_.widened(
        with_ties_broken(rule_, outcome_.best.objective, options_.c * norm_1(data_->weights)));
  }
  [[nodiscard]] const UsedFeatures& used() const { return used_; }
  /// The present problem on the used features, and the last outcome in its terms.
  [[nodiscard]] std::pair<Problem, Outcome> snapshot() const;

 private:
  [[nodiscard]] std::shared_ptr<Dataset> packed_data() const;
  [[nodiscard]] std::vector<double> packed(const std::vector<double>& values) const;
  [[nodiscard]] Problem problem_on(std::shared_ptr<const Dataset> data) const;
  [[nodiscard]] std::optional<Hint> hint() const;
  [[nodiscard]] bool removal_keeps_optimum(std::size_t i, double shortfall) const;
  [[nodiscard]] bool fits_directly(const Method& method) const;
  void pack();

  Restart prepare_fitter(KernelMeans means);
  bool refit(const SolveOptions& options, double gap);
  std::optional<Fit> separate(const Problem& hard, const Deadline& deadline);
  void solve_afresh(const Method& method, const SolveOptions& options);

  std::shared_ptr<Dataset> data_;
  Options options_;
  Constraints constraints_;
  UsedFeatures used_;
  Formulation formulation_;
  std::size_t removed_ = 0;

  Outcome outcome_;  // Its multipliers, if it has any, are the ones behind its bound.
  DecisionRule rule_;
  bool hard_ = false;
  bool stands_ = false;               // No change since the last solve can have mattered.
  std::vector<std::size_t> overlap_;  // Examples that prove the classes inseparable.

  std::optional<Problem> fitted_;  // As it was when the fitter was made, on the growing data.
  std::unique_ptr<HingeFitter> fitter_;
  double hard_cost_ = 1;  // A cost at which the hinge loss last gave the hard margin.
};

}  // namespace svmip
