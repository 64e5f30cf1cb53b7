#include "svmip/problem/problem.hpp"

#include <algorithm>
#include <tuple>

#include "svmip/base/option.hpp"
#include "svmip/data/span.hpp"
#include "svmip/problem/constraints.hpp"
#include "svmip/problem/kernel_basis.hpp"

namespace svmip {
namespace {

/// Hess and Brooks's value. Without some M, rsvm-rl is unbounded.
constexpr double kRsvmBigM = 10;

const Formulation& formulation_of(const Options& options) {
  return find_named(formulations(), options.formulation, "formulation");
}

bool has_ramp_loss(const Options& options) {
  return formulation_of(options).loss == kRamp && options.margin != Margin::Hard;
}

Loss loss_of(const Options& options) {
  if (options.margin == Margin::Hard) return kSeparation;
  Loss loss = formulation_of(options).loss;
  loss.cap = options.cap.value_or(loss.cap);
  return loss;
}

void require_positive(double value, std::string_view option) {
  if (!(value > 0 && value <= 1e15)) {
    throw InputError("`{}` must be a positive number, 1e15 at most, not {:g}", option, value);
  }
}

void validate_kernel(const Formulation& formulation, const Kernel& kernel) {
  if (kernel.is_linear()) return;
  if (!formulation.takes_kernels) {
    std::vector<std::string> others;
    for (const Formulation& other : formulations()) {
      if (other.takes_kernels && other.loss == formulation.loss) others.emplace_back(other.name);
    }
    throw InputError(
        "{} regularises w, so it takes only the linear kernel; with `kernel` {}, use `formulation` "
        "with one "
        "of {}",
        formulation.name, name_of(kKernelNames, kernel.type), list_some(others));
  }
  require_positive(kernel.gamma, "gamma");
  if (kernel.type != KernelType::Polynomial) return;
  if (kernel.degree < 1 || !std::isfinite(kernel.coef0)) {
    throw InputError("`degree` must be 1 or more, and `coef0` a finite number");
  }
  if (kernel.coef0 < 0 && model_kind(formulation.norm, formulation.loss).ends_with("QP")) {
    throw InputError("a negative `coef0` makes {} non-convex; use 0 or more, or a gsvm formulation",
                     formulation.name);
  }
}

void validate_constraints(const Formulation& formulation, const Options& options,
                          std::size_t classes) {
  if (has_constraints(options) && classes > 2) {
    throw InputError(
        "constraints apply to one rule, and {} classes need several; make it two with `positive`",
        classes);
  }
  if ((limits_weights(options) || !options.require.empty()) &&
      (options.kernel != KernelType::Linear || traits_of(formulation.norm).sums_scores)) {
    throw InputError(
        "`signs`, `points`, `require` and budgets such as `max_features` constrain the weights, "
        "which this model lacks; use the linear kernel, and a formulation other than gsvm2 and "
        "gsvm2-rl");
  }
  require_in_range(Options{.max_thresholds = options.max_thresholds, .points = options.points});
  if (options.max_outliers && !formulation.loss.is_capped()) {
    throw InputError(
        "`max_outliers` needs the ramp or the 0-1 loss, which {} lacks; try `formulation` "
        "milpsvm-rl",
        formulation.name);
  }
}

}  // namespace

void validate(const Options& options, std::size_t classes) {
  const Formulation& formulation = formulation_of(options);
  require_positive(options.c, "c");
  validate_kernel(formulation, kernel_of(options));
  validate_constraints(formulation, options, classes);
  if (options.cap) {
    require_positive(*options.cap, "cap");
    if (!has_ramp_loss(options)) {
      throw InputError("`cap` belongs to the ramp loss, which {} does not have here; leave it out",
                       formulation.name);
    }
  }
  if (!options.big_m) return;
  require_positive(*options.big_m, "big_m");
  if (!has_capped_loss(options)) {
    throw InputError(
        "`big_m` belongs to the ramp loss and the 0-1 loss, and {} has neither here; leave it out",
        formulation.name);
  }
}

bool has_capped_loss(const Options& options) {
  return formulation_of(options).loss.is_capped() && options.margin != Margin::Hard;
}

void keep_cap_for_ramps(std::span<Options> list) {
  if (std::ranges::none_of(list, has_ramp_loss)) return;
  for (Options& options : list) {
    if (!has_ramp_loss(options)) options.cap.reset();
  }
}

bool is_discrete(const Options& options) {
  return has_capped_loss(options) || has_budget(options) || options.points;
}

double default_time_limit(const Options& options) {
  if (is_discrete(options) || options.edit) return kDefaultTimeLimit;
  return kInfinity;
}

Problem::Problem(const std::shared_ptr<const Dataset>& data, const Options& options)
    : Problem(data, options,
              constraints_for(options, {.sparse = SparseLayout{1, data->features()}})) {}

Problem::Problem(std::shared_ptr<const Dataset> data, Options options, Constraints constraints,
                 KernelMeans means)
    : options_(std::move(options)),
      constraints_(std::move(constraints)),
      norm_(formulation_of(options_).norm),
      loss_(loss_of(options_)) {
  validate(options_, 2);
  for (const double label : {1.0, -1.0}) {
    if (std::ranges::count(data->y, label) == 0)
      throw InputError("training needs examples of both classes");
  }
  const Kernel kernel = kernel_of(options_);
  if (norm_ == Norm::L2 && !kernel.is_linear()) norm_ = Norm::L2InAlpha;
  if (traits().chooses_margin && loss_.is_capped() && !options_.big_m) options_.big_m = kRsvmBigM;
  space_ = std::make_shared<FeatureSpace>(std::move(data), kernel, means);
  // One fit by SMO reads few rows, and everything else reads them all, many times.
  if (!loss_.is_hinge() || !traits().squared_length) std::ignore = space_->gram();
  price();
}

void Problem::price() {
  costs_ = data().weights;
  for (double& cost : costs_) cost *= options_.c;
  // Without slack, each class's multipliers sum to the regulariser. The constant rule bounds that.
  double largest = kInfinity;
  if (loss_.jumps() && !fixed_big_m()) largest = std::min(class_cost(1), class_cost(-1));
  std::vector<double> limits(size(), largest);
  for (std::size_t i = 0; i < size() && loss_.has_slack; ++i)
    limits[i] = loss_.largest_multiplier(costs_[i]);
  regulariser_ = traits().make(*space_, limits);
}

Problem Problem::with_loss(Loss loss) const {
  Problem other = *this;
  other.loss_ = loss;
  other.options_.margin = loss.forbids_misses() ? Margin::Hard : Margin::Soft;
  other.options_.big_m.reset();
  if (!loss.is_capped()) other.options_.cap.reset();
  other.price();
  return other;
}

Problem Problem::without_budgets() const {
  Problem other = *this;
  Options& options = other.options_;
  options.max_features = options.max_columns = options.max_thresholds = options.points =
      std::nullopt;
  options.require = {};
  options.at_most_one = {};
  other.constraints_.required = {};
  other.constraints_.groups = {};
  return other;
}

Problem Problem::without_outlier_limit() const {
  Problem other = *this;
  other.options_.max_outliers.reset();
  return other;
}

Problem Problem::unconstrained() const {
  Problem other = without_budgets().without_outlier_limit();
  other.options_.signs.clear();
  other.options_.edit = {};
  other.constraints_ = {};
  return other;
}

bool Problem::needs_model() const {
  // GSVM1 and rSVM pay for w through alpha, so there a weight cannot be limited by itself. Whether
  // a hard margin exists under constraints takes a proof that only a model has.
  const Options& added = options_;
  return constrained() && (added.edit || added.points || !adds_tails() || boxes_alpha() ||
                           !linear() || !traits().of_f_alone || loss_.forbids_misses() ||
                           added.max_features == 0 || added.max_columns == 0);
}

bool Problem::has_stable_basis() const {
  // Under a fixed M the box on alpha is part of svmip2, and an edit's points are in the plain
  // columns.
  return !linear() && !options_.edit &&
         (traits().sums_scores || (traits().squared_length && !fixed_big_m()));
}

Problem Problem::in_stable_basis(const Deadline& deadline, double resolution) const {
  Problem other = *this;
  if (!has_stable_basis()) return other;
  if (std::optional<KernelBasis> basis = KernelBasis::of(*space_, resolution, deadline)) {
    other.regulariser_ = (traits().sums_scores ? make_gsvm2_in_basis : make_l2_in_basis)(
        *space_, std::move(*basis), regulariser_);
  }
  return other;
}

double Problem::class_cost(double label) const {
  double sum = 0;
  for (std::size_t i = 0; i < size(); ++i) sum += data().y[i] == label ? costs_[i] : 0;
  return sum;
}

std::vector<double> Problem::margins(const Coefficients& rule) const {
  std::vector<double> values = space_->scores(rule);
  for (std::size_t i = 0; i < size(); ++i) values[i] = data().y[i] * (values[i] + rule.b);
  return values;
}

bool Problem::has_shape_of(const Coefficients& rule) const {
  const Coefficients zero = regulariser_->zero();
  return rule.w.size() == zero.w.size() && rule.alpha.size() == zero.alpha.size() &&
         (rule.r == 1 || traits().chooses_margin);
}

double Problem::objective(const Coefficients& rule, std::span<const double> scores) const {
  if (!obeys_weight_limits(options_, constraints_, rule.w) ||
      !is_within_limits(constraints_, rule) || options_.edit)
    return kInfinity;
  // On a singular Gram matrix, huge alphas can make any f out of rounding errors.
  double magnitude = 0;
  for (std::size_t i = 0; i < size() && !linear(); ++i)
    magnitude += rule.alpha[i] == 0 ? 0 : std::abs(rule.alpha[i] * space_->diagonal(i));
  if (kLastDigits / 10 * magnitude > kSolverTolerance * std::max(rule.r, 1.0)) return kInfinity;
  const std::vector<double> computed =
      scores.empty() ? space_->scores(rule) : std::vector<double>();
  if (scores.empty()) scores = computed;
  double sum = regulariser_->value_given(rule, scores);
  std::size_t outliers = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    const double shortfall = rule.r - data().y[i] * (scores[i] + rule.b);
    if (!std::isfinite(shortfall)) return kInfinity;
    if (costs_[i] == 0) continue;
    sum += costs_[i] * loss_.cost(shortfall, tail(i));
    outliers += loss_.is_outlier(shortfall) ? 1 : 0;
  }
  if (outliers > options_.max_outliers.value_or(outliers)) return kInfinity;
  return sum;
}

bool Problem::is_unbounded() const {
  return traits().chooses_margin && loss_ == kHinge &&
         options_.c < rsvm_threshold(*this) * (1 - kLongSumRounding);
}

Coefficients Problem::constant_rule() const {
  Coefficients rule = regulariser_->zero();
  rule.b = class_cost(1) > class_cost(-1) ? rule.r : 0 - rule.r;
  if (loss_.squared) rule.b = (class_cost(1) - class_cost(-1)) / (class_cost(1) + class_cost(-1));
  enforce_limits(constraints_, rule);
  return rule;
}

DecisionRule Problem::decision_rule(const Coefficients& rule) const {
  DecisionRule result;
  result.kernel = space_->kernel;
  result.intercept = rule.b + 0.0;
  result.unit_margin = rule.r;
  if (linear()) {
    result.weights = traits().sums_scores ? project_on_span(data().x, rule.w) : rule.w;
    for (double& weight : result.weights) weight += 0.0;
    return result;
  }
  result.support = SparseMatrix(data().features());
  for (std::size_t i = 0; i < rule.alpha.size(); ++i) {
    if (rule.alpha[i] == 0) continue;
    result.support.append_row(data().x.row(i));
    result.coefficients.push_back(data().y[i] * rule.alpha[i]);
  }
  return result;
}

double rsvm_threshold(const Problem& problem) {
  return problem.options().c / (2 * std::min(problem.class_cost(1), problem.class_cost(-1)));
}

bool Incumbent::offer(const Problem& problem, Coefficients candidate) {
  const double value = problem.objective(candidate);
  return take({std::move(candidate), value});
}

bool Incumbent::take(Incumbent candidate) {
  const double value = candidate.objective;
  if (!(value < objective - kLeastGain * std::abs(value) - kZeroObjective / 10)) return false;
  *this = std::move(candidate);
  return true;
}

}  // namespace svmip
