// When a change cannot matter. If the regulariser is a norm of f, and so does not depend on the
// examples, then:
//  - A new example cannot lower the optimum. If it has no loss, the rule still attains it.
//  - Without an example whose multiplier is 0, the other multipliers still prove the same bound.
//  - Without an outlier, no rule gains more than its capped cost, and this one gains that.
#include "svmip/update/pair_trainer.hpp"

#include <algorithm>

#include "svmip/hinge/duality.hpp"
#include "svmip/hinge/separability.hpp"
#include "svmip/train/margin.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip {
namespace {

/// A warm fit that is not proved this closely is done again from cold.
constexpr double kWarmGap = kSameObjective;

bool regularises_f_alone(const Formulation& formulation, const Options& options) {
  return traits_of(formulation.norm).of_f_alone && !options.big_m && !has_constraints(options);
}

}  // namespace

PairTrainer::PairTrainer(Dataset data, Options options, Constraints constraints)
    : data_(std::make_shared<Dataset>(std::move(data))),
      options_(std::move(options)),
      constraints_(std::move(constraints)),
      used_(*data_, options_, constraints_),
      formulation_(find_named(formulations(), options_.formulation, "formulation")) {
  formulation_.loss.cap = options_.cap.value_or(formulation_.loss.cap);
}

std::shared_ptr<Dataset> PairTrainer::packed_data() const {
  auto data = std::make_shared<Dataset>(Dataset{SparseMatrix(data_->features()), {}, {}, {}});
  for (std::size_t i = 0; i < data_->size(); ++i) {
    if (data_->weights[i] > 0)
      data->append(data_->x.row(i), data_->y[i], data_->weights[i], data_->ids[i]);
  }
  return data;
}

std::vector<double> PairTrainer::packed(const std::vector<double>& values) const {
  std::vector<double> kept;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (data_->weights[i] > 0) kept.push_back(values[i]);
  }
  return kept;
}

void PairTrainer::pack() {
  fitter_.reset();
  fitted_.reset();
  if (removed_ == 0) return;
  outcome_.best.rule.alpha = packed(outcome_.best.rule.alpha);
  outcome_.multipliers = packed(outcome_.multipliers);
  const std::shared_ptr<const Dataset> before = std::exchange(data_, packed_data());
  for (std::size_t& i : overlap_) {
    i = static_cast<std::size_t>(std::ranges::lower_bound(data_->ids, before->ids[i]) -
                                 data_->ids.begin());
  }
  removed_ = 0;
}

Problem PairTrainer::problem_on(std::shared_ptr<const Dataset> data) const {
  const Problem problem(std::move(data), options_, constraints_);
  return hard_ ? problem.with_loss(kSeparation) : problem;
}

std::pair<Problem, Outcome> PairTrainer::snapshot() const {
  Outcome outcome = outcome_;
  outcome.best.rule.alpha = packed(outcome.best.rule.alpha);
  outcome.multipliers = packed(outcome.multipliers);
  return {problem_on(packed_data()), std::move(outcome)};
}

std::optional<Hint> PairTrainer::hint() const {
  if (!outcome_.best.found()) return std::nullopt;
  return Hint{outcome_.best.rule, outcome_.multipliers};
}

PairState PairTrainer::state() const {
  if (!outcome_.best.found()) return {};
  Hint answer{outcome_.best.rule, packed(outcome_.multipliers)};
  answer.rule.alpha = packed(answer.rule.alpha);
  DecisionRule wide = used_.widened({.weights = answer.rule.w});
  answer.rule.w = std::move(wide.weights);
  return {std::move(answer),
          std::move(wide.features),
          hard_,
          outcome_.best.objective,
          stands_ ? outcome_.lower_bound() : std::nullopt,
          outcome_.solver,
          outcome_.proof()};
}

void PairTrainer::restore(const PairState& state) {
  if (!state.answer) return;
  hard_ = state.hard && options_.margin != Margin::Soft;
  const Problem problem = problem_on(data_);
  Coefficients rule = state.answer->rule;
  if (!rule.w.empty()) rule.w = used_.narrowed({.weights = rule.w, .features = state.features});
  if (!problem.has_shape_of(rule)) return;
  outcome_ = {.status = Status::Feasible, .best = {rule, state.objective}, .solver = state.solver};
  if (state.answer->multipliers.size() == problem.size())
    outcome_.multipliers = state.answer->multipliers;
  if (!problem.loss().is_capped() && regularises_f_alone(formulation_, options_) &&
      !outcome_.multipliers.empty()) {
    outcome_.bound = Bound(dual_bound(problem, outcome_.multipliers), Proof::Checked);
  } else if (state.sealed && state.bound) {
    outcome_.bound = Bound(*state.bound, state.proof);
  }
  rule_ = problem.decision_rule(rule);
  stands_ = !has_constraints(options_) && (hard_ || options_.margin != Margin::Hard) &&
            std::abs(problem.objective(rule) - state.objective) <=
                kNegligible * std::abs(state.objective);
  if (options_.margin == Margin::Auto && !hard_ && problem.linear())
    overlap_ = find_overlap(*data_, {});
}

void PairTrainer::add(SparseRow given, double y, double weight, ExampleId id) {
  const SparseMatrix narrow = used_.narrowed(given);
  const SparseRow x = narrow.row(0);
  if (narrow.columns() > data_->features()) {
    pack();
    rule_.weights.resize(narrow.columns());
    outcome_.best.rule.w.resize(narrow.columns());
  }
  const double safe = formulation_.loss.jumps() ? 1 + kClearOfJump / 2 : 1;
  stands_ = stands_ && regularises_f_alone(formulation_, options_) && y * rule_.value(x) >= safe;
  data_->append(x, y, weight, id);
  for (std::vector<double>* values : {&outcome_.best.rule.alpha, &outcome_.multipliers}) {
    if (!values->empty()) values->push_back(0);
  }
}

bool PairTrainer::removal_keeps_optimum(std::size_t i, double shortfall) const {
  if (!regularises_f_alone(formulation_, options_)) return false;
  if (options_.margin == Margin::Auto && !hard_ && overlap_.empty()) return false;
  const std::vector<double>& alpha = outcome_.best.rule.alpha;
  if (!alpha.empty() && alpha[i] != 0) return false;
  if (formulation_.loss.is_capped() && !hard_) return formulation_.loss.is_outlier(shortfall);
  return !outcome_.multipliers.empty() && outcome_.multipliers[i] == 0;
}

void PairTrainer::remove(ExampleId id) {
  const auto i =
      static_cast<std::size_t>(std::ranges::lower_bound(data_->ids, id) - data_->ids.begin());
  const double cost = options_.c * std::exchange(data_->weights[i], 0);
  ++removed_;
  if (std::ranges::count(overlap_, i) > 0) overlap_.clear();
  if (!stands_) return;
  const double shortfall = 1 - data_->y[i] * rule_.value(data_->x.row(i));
  stands_ = removal_keeps_optimum(i, shortfall);
  if (!stands_ || hard_) return;
  outcome_.best.objective -= cost * formulation_.loss.cost(shortfall);
  if (formulation_.loss.is_capped() && outcome_.bound)
    outcome_.bound->value -= formulation_.loss.cap * cost;
}

bool PairTrainer::fits_directly(const Method& method) const {
  return (method.kind == MethodKind::Auto || method.kind == MethodKind::Direct) &&
         formulation_.loss.is_hinge() && regularises_f_alone(formulation_, options_) &&
         ((options_.kernel == KernelType::Linear && !formulation_.loss.squared) ||
          options_.margin == Margin::Soft);
}

const Outcome& PairTrainer::solve(const Method& method, const SolveOptions& options) {
  outcome_.iterations = 0;
  outcome_.notices.clear();
  outcome_.stopped = Stopped::Proved;
  if (stands_ && outcome_.bound && outcome_.is_within(options.gap)) {
    outcome_.status = Status::Optimal;
    outcome_.restart = Restart::Skipped;
    outcome_.bound->value = std::min(outcome_.bound->value, outcome_.best.objective);
    return outcome_;
  }
  stands_ = false;
  bool done = false;
  if (fits_directly(method)) {
    outcome_.restart = prepare_fitter({options.threads, method.memory});
    done = outcome_.restart == Restart::Warm && refit(options, std::min(options.gap, kWarmGap));
    if (!done && outcome_.restart == Restart::Warm) {
      outcome_.best = {};
      fitter_.reset();
      outcome_.restart = prepare_fitter({options.threads, method.memory});
    }
    done = done || refit(options, options.gap);
  }
  if (!done) solve_afresh(method, options);
  stands_ = has_point(outcome_.status);
  return outcome_;
}

/// The fitter's scaling is that of the data it was made for, so it is renewed as that moves on.
Restart PairTrainer::prepare_fitter(KernelMeans means) {
  if (fitter_ && fitted_ && data_->size() <= 2 * fitted_->size() + 20 &&
      2 * removed_ <= data_->size())
    return Restart::Warm;
  pack();
  fitter_ = make_fitter(
      fitted_.emplace(data_, options_, constraints_, means).with_loss(formulation_.loss));
  const std::optional<Hint> earlier = hint();
  return earlier && fitter_->start_from(*earlier) ? Restart::Warm : Restart::Cold;
}

/// Empty if the classes overlap, or if that could not be settled.
std::optional<Fit> PairTrainer::separate(const Problem& hard, const Deadline& deadline) {
  bool looked = false;
  const auto overlapping = [&] {
    if (!std::exchange(looked, true)) overlap_ = find_overlap(*data_, deadline);
    return !overlap_.empty();
  };
  if (!std::exchange(hard_, false) && overlapping()) return std::nullopt;
  std::optional<Fit> fit =
      fit_hard_margin(hard, *fitter_, {.lower = hard_cost_}, deadline, overlapping);
  hard_ = fit && hard.objective(fit->rule) < kInfinity;
  if (!hard_) return std::nullopt;
  hard_cost_ = std::max(4 * norm_1(fit->multipliers), kLongSumRounding);
  return fit;
}

/// False if the result is not proved to the gap, though there was time.
bool PairTrainer::refit(const SolveOptions& options, double gap) {
  if (!fitted_) return false;
  Outcome outcome{.solver = "direct", .restart = outcome_.restart};
  Problem present = fitted_->with_loss(formulation_.loss);
  std::optional<Fit> fit;
  if (options_.margin != Margin::Soft && overlap_.empty()) {
    const Problem hard = present.with_loss(kSeparation);
    fit = separate(hard, options.deadline);
    if (!fit && overlap_.empty()) return false;
    if (fit) present = hard;
  }
  if (!fit && options_.margin == Margin::Hard) {
    outcome.status = Status::Infeasible;
    outcome.verdict_proof = Proof::Checked;
    outcome_ = std::move(outcome);
    return true;
  }
  if (!fit) fit = fitter_->fit(present.costs(), options.deadline);
  if (!fit) return false;

  outcome.iterations = outcome_.iterations += fit->iterations;
  outcome.best = {fit->rule, present.objective(fit->rule, fit->scores)};
  outcome.bound = Bound(fit->bound, Proof::Checked);
  outcome.multipliers = std::move(fit->multipliers);
  outcome.stopped = options.deadline.ending();
  conclude(present, gap, outcome);
  if (!outcome.bound || outcome.stopped == Stopped::Precision) return false;
  conclude(present, options.gap, outcome);
  outcome_ = std::move(outcome);
  rule_ = present.decision_rule(outcome_.best.rule);
  return true;
}

void PairTrainer::solve_afresh(const Method& method, const SolveOptions& options) {
  pack();
  const SettledMargin settled = settle_margin(Problem(data_, options_, constraints_), options);
  const Problem& problem = settled.problem;
  Outcome outcome = solve_problem(problem, method, options, hint());
  settled.qualify(outcome);
  outcome.iterations += outcome_.iterations;
  outcome.multipliers.clear();  // The bound may be another solver's.
  outcome_ = std::move(outcome);
  hard_ = problem.loss().forbids_misses();
  if (has_point(outcome_.status)) rule_ = problem.decision_rule(outcome_.best.rule);
  if (options_.margin == Margin::Auto && !hard_ && problem.linear() && overlap_.empty())
    overlap_ = find_overlap(*data_, options.deadline);
}

}  // namespace svmip
