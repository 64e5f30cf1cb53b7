// The squared hinge by Newton's method on the rule (Keerthi and DeCoste, 2005). A sign against
// another level is one more squared term, whose target moves as in the method of multipliers.
#include <algorithm>

#include "svmip/data/quick_rows.hpp"
#include "svmip/hinge/duality.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/hinge/squared/newton_steps.hpp"

namespace svmip {
namespace {

class SquaredFitter final : public HingeFitter {
 public:
  explicit SquaredFitter(const Problem& problem)
      : problem_(problem),
        slopes_(slopes_of(problem)),
        ridge_(problem.quadratic() ? 1 : 0),
        step_(make_newton_step(problem_)),
        rule_(problem.regulariser().zero()) {
    for (const auto& [feature, sign, other] : problem.constraints().level_signs) {
      orders_.push(std::min(feature, other), feature < other ? factor_of(sign) : -factor_of(sign));
      orders_.push(std::max(feature, other), feature < other ? -factor_of(sign) : factor_of(sign));
      orders_.end_row();
    }
  }

  bool start_from(const Hint& earlier) override {
    if (earlier.rule.w.size() != rule_.w.size()) return false;
    rule_ = {.w = earlier.rule.w, .b = earlier.rule.b};
    enforce_signs(problem_.constraints(), rule_.w);
    return true;
  }

  std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) override {
    constexpr std::size_t kUsualSteps = 40;
    constexpr std::size_t kMostSteps = 1000;
    Fit result = minimise(costs, kUsualSteps, deadline);
    if (gap_closed(objective_, result.bound, 0) || deadline.reached()) return result;
    // Under large costs each step takes in few examples. Lower ones lead there in longer strides.
    std::size_t steps = kUsualSteps;
    for (const double share : {1e-5, 1e-4, 1e-3, 1e-2, 1e-1}) {
      std::vector<double> lower(costs.size());
      add_scaled(lower, share, costs);
      steps += minimise(lower, kUsualSteps, deadline).iterations;
    }
    if (deadline.reached()) return result;
    result = minimise(costs, kMostSteps, deadline);
    result.iterations += steps;
    return result;
  }

  [[nodiscard]] double work() const override { return work_; }

 private:
  Fit minimise(std::span<const double> costs, std::size_t most_steps, const Deadline& deadline) {
    constexpr int kMostIdleSteps = 5;
    list_terms(costs);
    measure();
    Fit result{{}, 0};
    for (int idle = 0; idle < kMostIdleSteps;) {
      const double before = objective_;
      const bool settled = advance(deadline);
      const bool last = ++result.iterations == most_steps || deadline.reached();
      if (!settled && !last && before - objective_ > kSolverTolerance * objective_) continue;
      const double gap = objective_ - result.bound;
      take_bound(costs, result);
      const double left = objective_ - result.bound;
      if (last || (!move_targets() && left <= kSameObjective / 2 * objective_ + kZeroObjective))
        break;
      idle = left < 0.99 * gap || objective_ < (1 - kNegligible) * before ? 0 : idle + 1;
    }
    result.rule = rule_;
    enforce_signs(problem_.constraints(), result.rule.w);
    return result;
  }

  void list_terms(std::span<const double> costs) {
    constexpr double kStiffness = 100;
    const Dataset& data = problem_.data();
    terms_.clear();
    terms_.reserve(orders_.rows() + costs.size());
    for (const SparseRow& row : orders_.all_rows())
      terms_.push_back({.x = row, .cost = kStiffness * norm_1(costs), .lift = 0, .target = 0});
    for (std::size_t i = 0; i < costs.size(); ++i)
      terms_.push_back({data.x.row(i), data.y[i], costs[i]});
  }

  /// Finds the shortfalls, the objective and the gradient at the rule.
  void measure() {
    gradient_ = {.w = std::vector<double>(rule_.w.size())};
    objective_ = problem_.regulariser().value(rule_);
    on_wide_vectors([&] {
      for (SquaredTerm& term : terms_) {
        if (term.cost == 0) continue;
        term.shortfall = term.target - term.y * (quick_dot(term.x, rule_.w) + term.lift * rule_.b);
        if (term.shortfall <= 0) continue;
        const double pull = 2 * term.cost * term.shortfall;
        quick_add(gradient_.w, -term.y * pull, term.x);
        gradient_.b -= term.y * pull * term.lift;
        objective_ += pull * term.shortfall / 2;
      }
    });
    for (const SquaredTerm& term : std::span(terms_).first(orders_.rows()))
      objective_ -= term.cost * term.target * term.target;
    add_scaled(gradient_.w, ridge_, rule_.w);
    work_ += static_cast<double>(4 * problem_.data().x.nonzeros());
  }

  /// True if it has taken a whole step on which no term changed sides.
  bool advance(const Deadline& deadline) {
    const double before = objective_;
    std::vector<double> shortfalls(terms_.size());
    std::ranges::transform(terms_, shortfalls.begin(), &SquaredTerm::shortfall);
    const Coefficients start =
        std::exchange(rule_, step_->from(rule_, gradient_, terms_, deadline));
    measure();
    if (objective_ <= before * (1 + kLongSumRounding)) {
      return std::ranges::equal(shortfalls, terms_, [](double earlier, const SquaredTerm& now) {
        return (earlier > 0) == (now.shortfall > 0);
      });
    }
    const double length = line_minimum([&](double at) {
      Bend bend;
      for (std::size_t j = 0; j < start.w.size(); ++j)
        bend.add_variable(start.w[j], rule_.w[j], at, slopes_[j], ridge_);
      for (std::size_t i = 0; i < terms_.size(); ++i)
        bend.add_square(shortfalls[i], terms_[i].shortfall, at, terms_[i].cost);
      return bend;
    });
    for (std::size_t j = 0; j < start.w.size(); ++j)
      rule_.w[j] = std::lerp(start.w[j], rule_.w[j], length);
    rule_.b = std::lerp(start.b, rule_.b, length);
    if (!std::isfinite(objective_)) rule_ = start;
    measure();
    return false;
  }

  void take_bound(std::span<const double> costs, Fit& result) const {
    std::vector<double> alpha;
    alpha.reserve(costs.size());
    std::vector<double> pulls(orders_.rows() > 0 ? rule_.w.size() : 0);
    for (const SquaredTerm& term : terms_) {
      const double multiplier = term.curvature() * std::max(term.shortfall, 0.0);
      term.lift == 0 ? term.x.add_to(pulls, multiplier) : alpha.push_back(multiplier);
    }
    if (const double bound = squared_bound(problem_, costs, alpha, pulls); bound > result.bound) {
      result.bound = bound;
      result.multipliers = std::move(alpha);
    }
  }

  /// False if every sign against another level is settled.
  bool move_targets() {
    double largest = 0;
    for (SquaredTerm& term : std::span(terms_).first(orders_.rows())) {
      const double next = std::max(term.shortfall, 0.0);
      largest = std::max(largest, std::abs(next - std::exchange(term.target, next)));
    }
    if (largest > 0) measure();
    return largest > kLongSumRounding;
  }

  Problem problem_;
  std::vector<Slopes> slopes_;
  double ridge_;
  std::unique_ptr<NewtonStep> step_;
  SparseMatrix orders_;             // A row r for each sign against a level: r'w >= 0.
  std::vector<SquaredTerm> terms_;  // Of those, and then of the examples.
  Coefficients rule_;
  Coefficients gradient_;
  double objective_ = 0;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<HingeFitter> make_squared_fitter(const Problem& problem) {
  return std::make_unique<SquaredFitter>(problem);
}

}  // namespace svmip
