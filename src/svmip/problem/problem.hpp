// problem/ says what is minimised. A Problem is data, a regulariser, a loss and any constraints.
// An SvmModel states it as a Model, and a Region gives the bounds and big-M values that keep its
// optimum.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "svmip/base/deadline.hpp"
#include "svmip/problem/constraints.hpp"
#include "svmip/problem/regulariser.hpp"
#include "svmip/rule/decision_rule.hpp"

namespace svmip {

/// Throws InputError for options that make no problem.
void validate(const Options& options, std::size_t classes);

bool has_capped_loss(const Options& options);
/// Whether the model has integer columns of its own.
bool is_discrete(const Options& options);

/// In a list of formulations, a cap is meant for those with the ramp loss. If there are any, this
/// takes it from the others.
void keep_cap_for_ramps(std::span<Options> list);

inline constexpr double kDefaultTimeLimit = 30;
/// That many seconds where the model has, or an edit may give it, integer columns. Otherwise none.
double default_time_limit(const Options& options);

/// A data set under one formulation: what is minimised, whichever model or search does it.
/// Copies share their data.
class Problem {
 public:
  /// Margin::Auto counts as soft here; settle_margin chooses between the two.
  Problem(std::shared_ptr<const Dataset> data, Options options, Constraints constraints,
          KernelMeans means = {});
  /// For features that are called x1, x2 and so on.
  Problem(const std::shared_ptr<const Dataset>& data, const Options& options);

  /// The same under another loss, with no fixed M. Its costs follow the data set as it is now, to
  /// which examples may have been appended.
  [[nodiscard]] Problem with_loss(Loss loss) const;
  /// The same without the user's constraints.
  [[nodiscard]] Problem unconstrained() const;
  /// With real weights, on any of the features.
  [[nodiscard]] Problem without_budgets() const;
  [[nodiscard]] Problem without_outlier_limit() const;
  /// The same, with a regulariser whose model is in a KernelBasis. It is unchanged if that does not
  /// apply, or at the deadline. Deriving another problem from the result undoes this. A coarser
  /// `resolution` loses some rules.
  [[nodiscard]] Problem in_stable_basis(const Deadline& deadline,
                                        double resolution = kInSpan) const;
  [[nodiscard]] bool has_stable_basis() const;

  [[nodiscard]] Problem without_big_m() const { return with_loss(loss_); }

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const FeatureSpace& space() const { return *space_; }
  [[nodiscard]] const Dataset& data() const { return *space_->data; }
  [[nodiscard]] std::size_t size() const { return costs_.size(); }
  [[nodiscard]] bool constrained() const {
    return !constraints_.signs.empty() || !constraints_.limits.empty() || has_constraints(options_);
  }
  [[nodiscard]] bool has_budget() const { return svmip::has_budget(options_); }
  [[nodiscard]] const Constraints& constraints() const { return constraints_; }
  /// Whether it has constraints that the fitters and the searches on them cannot take.
  [[nodiscard]] bool needs_model() const;
  [[nodiscard]] bool linear() const { return space_->kernel.is_linear(); }
  [[nodiscard]] Norm norm() const { return norm_; }
  [[nodiscard]] const NormTraits& traits() const { return traits_of(norm_); }
  [[nodiscard]] bool quadratic() const { return traits().quadratic; }
  [[nodiscard]] std::string_view kind() const { return model_kind(norm_, loss_); }
  [[nodiscard]] const Loss& loss() const { return loss_; }
  [[nodiscard]] const Regulariser& regulariser() const { return *regulariser_; }
  /// C times each example's weight.
  [[nodiscard]] const std::vector<double>& costs() const { return costs_; }
  [[nodiscard]] double class_cost(double label) const;
  [[nodiscard]] double mean_cost() const {
    return (class_cost(1) + class_cost(-1)) / static_cast<double>(size());
  }
  /// How many outliers of mean cost this much of the objective would pay for.
  [[nodiscard]] double outliers_worth(double amount) const {
    return amount / (loss_.cap * mean_cost());
  }
  [[nodiscard]] std::optional<double> fixed_big_m() const { return options_.big_m; }
  [[nodiscard]] Tail tail(std::size_t i) const {
    return fixed_big_m() && !data().tails.empty() ? data().tails[i] : loss_.tail(fixed_big_m());
  }
  /// Whether each loss is the capped one plus its tail. With an M below the cap it jumps instead.
  [[nodiscard]] bool adds_tails() const {
    return fixed_big_m().value_or(kInfinity) >= loss_.outlier_shortfall();
  }
  /// Whether its model keeps alpha within the costs, though a fixed M can need more.
  [[nodiscard]] bool boxes_alpha() const { return fixed_big_m() && norm_ == Norm::L2InAlpha; }

  /// y_i (f(x_i) + b) for every example.
  [[nodiscard]] std::vector<double> margins(const Coefficients& rule) const;
  /// Whether the rule has a value for each of this problem's weights and alphas, and a margin that
  /// it allows. A rule from a file must pass this before anything else is asked of it.
  [[nodiscard]] bool has_shape_of(const Coefficients& rule) const;
  /// From the rule alone. Infinite if it breaks a hard margin, a fixed M, a sign or a budget, and
  /// also under an edit, which only a point of the model can satisfy. `scores`, unless empty, are f
  /// at every example.
  [[nodiscard]] double objective(const Coefficients& rule,
                                 std::span<const double> scores = {}) const;
  /// Whether some rules, at some costs, have an objective below 0.
  [[nodiscard]] bool can_be_negative() const { return traits().chooses_margin; }
  /// Whether its fixed M is part of what it means, so that it has no optimum without one.
  [[nodiscard]] bool needs_its_big_m() const { return traits().chooses_margin && fixed_big_m(); }
  /// Whether the constant rule is feasible, if there are no constraints.
  [[nodiscard]] bool admits_constant_rule() const {
    return !loss_.forbids_misses() || traits().chooses_margin;
  }
  /// Whether the objective can fall for ever, if there are no constraints.
  [[nodiscard]] bool is_unbounded() const;
  /// The best rule that always answers with the costlier class.
  [[nodiscard]] Coefficients constant_rule() const;

  [[nodiscard]] DecisionRule decision_rule(const Coefficients& rule) const;

 private:
  void price();

  Options options_;
  Constraints constraints_;
  std::shared_ptr<const FeatureSpace> space_;
  std::vector<double> costs_;
  Norm norm_;
  Loss loss_;
  std::shared_ptr<const Regulariser> regulariser_;
};

/// rSVM with the hinge loss is unbounded exactly when C is below this.
double rsvm_threshold(const Problem& problem);

/// The best feasible rule that is known, with its objective.
struct Incumbent {
  Coefficients rule;
  double objective = kInfinity;
  /// If the user has edited the model: its whole point, and by name the columns that were added.
  std::vector<double> point{};
  std::map<std::string, double> added_columns{};

  [[nodiscard]] bool found() const { return objective < kInfinity; }
  /// Each takes the candidate if it is better by more than rounding.
  bool offer(const Problem& problem, Coefficients candidate);
  bool take(Incumbent candidate);
};

}  // namespace svmip
