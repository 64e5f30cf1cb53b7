#include <algorithm>

#include "svmip/hinge/gsvm1_cuts.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/hinge/working_set.hpp"

namespace svmip {
namespace {

/// Up to this many examples, every one gets a kink.
constexpr std::size_t kFewExamples = 2000;
/// After this few changes of cost, the optimum is expected nearby.
constexpr std::size_t kFewChanges = 10;
/// A sign or a floor is a kink this many times as steep as all the losses together.
constexpr double kFirmness = 1e3;

class KinkFitter final : public HingeFitter {
 public:
  explicit KinkFitter(std::shared_ptr<const RuleSpace> space)
      : space_(std::move(space)),
        kinks_(space_->dimension(), space_->hessian()),
        solver_(space_->dimension()),
        point_(space_->dimension()),
        cuts_(0, space_->dimension()),
        unit_box_(space_->box(1)),
        working_(space_->margins()) {
    if (space_->needs_cuts()) gsvm1_.emplace(*space_);
  }

  bool start_from(const Hint& earlier) override {
    if (!space_->spans_all_weights()) return false;
    point_ = space_->point_of(earlier.rule);
    costs_ = space_->problem().costs();
    return true;
  }

  std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) override {
    return fit_above(-kInfinity, costs, deadline);
  }

  /// Few examples rest on the floor or lie in their tails, so each gets those kinks only once it
  /// has gone below.
  std::optional<Fit> fit_above(double floor, std::span<const double> costs,
                               const Deadline& deadline) override {
    const Problem& problem = space_->problem();
    floor_ = floor;
    held_.clear();
    tailed_.clear();
    if (floor == -kInfinity && !problem.fixed_big_m()) return fit_once(costs, deadline);
    std::vector<bool> held(costs.size());
    std::vector<bool> tailed(costs.size());
    for (std::optional<Fit> result;; result = fit_once(costs, deadline)) {
      const std::size_t known = held_.size() + tailed_.size();
      for (std::size_t i = 0; i < costs.size(); ++i) {
        const double margin = dot(space_->margins().row(i), point_);
        if (result && !held[i] && costs[i] > 0 && margin < floor) {
          held[i] = true;
          held_.push_back(i);
        }
        if (!tailed[i] && 1 - margin > problem.tail(i).start * (result ? 1 : 0.9)) {
          tailed[i] = true;
          tailed_.push_back(i);
        }
      }
      if (result && (held_.size() + tailed_.size() == known || deadline.reached())) return result;
    }
  }

  [[nodiscard]] double work() const override {
    return setup_work_ + solver_.work() + (gsvm1_ ? gsvm1_->work() : 0);
  }

 private:
  Fit fit_once(std::span<const double> costs, const Deadline& deadline) {
    if (costs.size() > space_->margins().rows()) take_new_examples();
    if (!(norm_inf(point_) < 1e4)) std::ranges::fill(point_, 0.0);
    if (space_->sign_rows().rows() > 0 || held_.size() + tailed_.size() > 0) {
      pull_ = 1;
      for (std::size_t i = 0; i < costs.size(); ++i)
        pull_ += costs[i] * norm_2(space_->margins().row(i));
    }
    const std::size_t steps = solver_.steps();
    do {
      solve(costs, deadline);
    } while (gsvm1_ && add_cut() && !deadline.reached());

    const Problem& problem = space_->problem();
    Fit result{space_->rule_at(point_), bound(costs), working_.multipliers(solver_.multipliers())};
    result.iterations = solver_.steps() - steps;
    if (gsvm1_) {
      result.rule.alpha = gsvm1_->alpha();
      result.rule.w = problem.space().combine(result.rule.alpha);
    } else if (problem.norm() == Norm::L2InAlpha) {
      result.rule.alpha = result.multipliers;
    }
    return result;
  }

  /// The space may be shared with a search, so it is this fitter's own copy that grows.
  void take_new_examples() {
    if (!grown_) {
      space_ = grown_ = std::make_shared<RuleSpace>(*space_);
      kinks_ = KinkProblem(space_->dimension(), space_->hessian());
      working_ = WorkingSet(space_->margins());
    }
    Interval& intercept = unit_box_[space_->rank()];
    for (std::size_t i = space_->margins().rows(); i < space_->problem().data().size(); ++i) {
      grown_->add_next_example();
      const double farthest =
          1 + space_->largest_along(space_->margins().row(i).first(space_->rank()), 1);
      intercept.widen({-farthest, farthest});
    }
  }

  void solve(std::span<const double> costs, const Deadline& deadline) {
    const auto count = static_cast<std::size_t>(std::ranges::count_if(costs, std::identity{}));
    if (count <= kFewExamples) {
      working_.choose_all(costs);
      return solve_working_set(deadline);
    }
    // From a sample a quarter as large, about this many examples are on the wrong side.
    const auto uncertain = [&](std::size_t examples) {
      return static_cast<std::size_t>(2 * std::sqrt(examples * point_.size()));
    };
    for (std::size_t stride = 1024; costs_.empty() && stride > 1; stride /= 4) {
      if (count / stride >= 5 * point_.size() + 100)
        solve_near(sample(costs, stride), uncertain(count / stride), deadline);
    }
    std::size_t changes = costs.size() - std::min(costs.size(), costs_.size());
    for (std::size_t i = 0; i < std::min(costs.size(), costs_.size()); ++i)
      changes += costs[i] != costs_[i] ? 1 : 0;
    costs_.assign(costs.begin(), costs.end());
    solve_near(costs, changes <= kFewChanges ? 8 * point_.size() + 100 : uncertain(count),
               deadline);
  }

  /// Costs under which one example in `stride` stands for the rest. A wider stride keeps a subset.
  static std::vector<double> sample(std::span<const double> costs, std::size_t stride) {
    std::vector<double> sampled(costs.size());
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (((i * 0x9E3779B97F4A7C15U) >> 40U) % stride == 0)
        sampled[i] = costs[i] * static_cast<double>(stride);
    }
    return sampled;
  }

  void solve_near(std::span<const double> costs, std::size_t size, const Deadline& deadline) {
    const auto objective = [&] {
      setup_work_ += static_cast<double>(4 * costs.size() * point_.size());
      return working_.loss() + space_->regulariser(point_);
    };
    working_.choose_near(costs, point_, size);
    std::vector<double> best = point_;
    for (double least = objective();;) {
      solve_working_set(deadline);
      const std::size_t crossed = working_.measure(point_);
      const double value = objective();
      if (crossed == 0) return;
      if (value < least) std::tie(best, least) = std::tie(point_, value);
      if (deadline.reached()) {
        point_ = best;
        return;
      }
      if (value > least && crossed > size / 2) {  // Too few examples held the point back.
        point_ = best;
        working_.choose_near(costs, point_, size *= 2);
      } else {
        working_.admit();
      }
    }
  }

  void solve_working_set(const Deadline& deadline) {
    kinks_.clear();
    working_.add_kinks(kinks_);
    space_->add_signs(kinks_, kFirmness * pull_);
    for (const std::size_t i : held_)
      kinks_.add_kink(space_->margins().row(i), 1, floor_, kFirmness * pull_);
    for (const std::size_t i : tailed_) space_->add_tail(kinks_, i, kFirmness * pull_);
    space_->add_regulariser(kinks_, {}, cuts_);
    solver_.solve(kinks_, point_, deadline);
    solver_.snap(kinks_, point_);
    setup_work_ += static_cast<double>(
        10 * std::min(space_->margins().rows(), kinks_.size() + kFewExamples) * point_.size());
  }

  /// Cuts are kept from fit to fit. False if t is already the regulariser, or no new cut is found.
  bool add_cut() {
    const double value = gsvm1_->measure(point_);
    if (value <= point_.back() + kNegligible * value) return false;
    for (std::size_t k = 0; k < cuts_.rows(); ++k) {
      if (dot(cuts_.row(k), point_) <= dot(gsvm1_->cut(), point_) + kLeastGain * value)
        return false;
    }
    cuts_.append_row(gsvm1_->cut());
    return true;
  }

  /// The minorant on a box that holds an optimum, since no rule outside is as good as this one.
  [[nodiscard]] double bound(std::span<const double> costs) const {
    double objective = space_->regulariser(point_);
    for (std::size_t i = 0; i < costs.size(); ++i)
      objective += costs[i] * std::max(0.0, 1 - dot(space_->margins().row(i), point_));
    const Regulariser& regulariser = space_->problem().regulariser();
    const double growth = std::max({1.0, regulariser.radius(objective) / regulariser.radius(1)});
    std::vector<Interval> box = unit_box_;
    for (Interval& side : box) side = {growth * side.lower, growth * side.upper};
    return std::min(objective, solver_.minorant().minimum(box));
  }

  std::shared_ptr<const RuleSpace> space_;
  std::shared_ptr<RuleSpace> grown_;
  KinkProblem kinks_;
  KinkSolver solver_;
  std::vector<double> point_;
  Matrix cuts_;
  std::vector<Interval> unit_box_;
  WorkingSet working_;
  std::vector<double> costs_;  // Of the last fit by a working set.
  std::optional<Gsvm1Cuts> gsvm1_;
  double setup_work_ = 0;
  double pull_ = 0;  // The most that the losses can gain from a step of unit length.
  double floor_ = 0;
  std::vector<std::size_t> held_;  // Above the floor.
  std::vector<std::size_t> tailed_;
};

}  // namespace

std::unique_ptr<HingeFitter> make_kink_fitter(std::shared_ptr<const RuleSpace> space) {
  return std::make_unique<KinkFitter>(std::move(space));
}

}  // namespace svmip
