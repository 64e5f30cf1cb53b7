#include <algorithm>

#include "svmip/search/gauge.hpp"
#include "svmip/search/hinge_fitter.hpp"

namespace svmip {
namespace {

class KinkFitter final : public HingeFitter {
 public:
  explicit KinkFitter(std::shared_ptr<const SearchSpace> space)
      : space_(std::move(space)),
        kinks_(space_->dimension(), space_->hessian()),
        solver_(space_->dimension()),
        point_(space_->dimension()),
        cuts_(0, space_->dimension()),
        unit_box_(space_->box(1)) {
    if (space_->needs_cuts()) gauge_.emplace(*space_);
  }

  std::optional<Fit> fit(std::span<const double> costs, const Deadline& deadline) override {
    if (!(norm_inf(point_) < 1e4)) std::ranges::fill(point_, 0.0);
    do {
      solve(costs, deadline);
    } while (gauge_ && add_cut() && !deadline.reached());

    const Problem& problem = space_->problem();
    Fit result{space_->rule_at(point_)};
    if (gauge_) {
      result.rule.alpha = gauge_->alpha();
      result.rule.w = problem.space().combine(result.rule.alpha);
    } else if (problem.norm() == Norm::L2InAlpha) {
      for (std::size_t i = 0, k = 0; i < costs.size(); ++i)
        result.rule.alpha.push_back(costs[i] > 0 ? solver_.multipliers()[k++] : 0);
    }
    result.bound = bound(costs);
    return result;
  }

  [[nodiscard]] double work() const override {
    return setup_work_ + solver_.work() + (gauge_ ? gauge_->work() : 0);
  }

 private:
  void solve(std::span<const double> costs, const Deadline& deadline) {
    kinks_.clear();
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (costs[i] > 0) kinks_.add_kink(space_->margins().row(i), 1, 1, costs[i]);
    }
    space_->add_regulariser(kinks_, {}, cuts_);
    solver_.solve(kinks_, point_, deadline);
    solver_.snap(kinks_, point_);
    setup_work_ += static_cast<double>(10 * costs.size() * point_.size());
  }

  /// Cuts are kept from fit to fit. False if t is already the regulariser, or no new cut is found.
  bool add_cut() {
    const double value = gauge_->measure(point_);
    if (value <= point_.back() + 1e-9 * value) return false;
    for (std::size_t k = 0; k < cuts_.rows(); ++k) {
      if (dot(cuts_.row(k), point_) <= dot(gauge_->cut(), point_) + 1e-10 * value) return false;
    }
    cuts_.append_row(gauge_->cut());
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

  std::shared_ptr<const SearchSpace> space_;
  KinkProblem kinks_;
  KinkSolver solver_;
  std::vector<double> point_;
  Matrix cuts_;
  std::vector<Interval> unit_box_;
  std::optional<Gauge> gauge_;
  double setup_work_ = 0;
};

}  // namespace

std::unique_ptr<HingeFitter> make_kink_fitter(std::shared_ptr<const SearchSpace> space) {
  return std::make_unique<KinkFitter>(std::move(space));
}

}  // namespace svmip
