#include "svmip/heuristics/multistart.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

#include "svmip/heuristics/annealing.hpp"
#include "svmip/heuristics/descent.hpp"
#include "svmip/heuristics/sample.hpp"

namespace svmip {
namespace {

/// Starts that are made whatever the work, and local optima that are searched around.
constexpr std::size_t kFewestStarts = 4;
constexpr std::size_t kElite = 5;
constexpr std::size_t kMovesForAStart = 30;

/// Above twice this many examples, the first start is a good rule for a sample of this size.
constexpr std::size_t kSampleSize = 2000;

class MultiStart {
 public:
  MultiStart(const Problem& problem, HingeFitter& fitter, const SolveOptions& options,
             HeuristicEffort effort)
      : problem_(problem),
        fitter_(fitter),
        options_(options),
        effort_(effort),
        first_work_(fitter.work()),
        random_(options.seed) {
    for (std::size_t i = 0; i < problem.size(); ++i)
      members_[problem.data().y[i] > 0 ? 1 : 0].push_back(i);
  }

  Incumbent run() {
    best_.offer(problem_, problem_.constant_rule());
    const bool large = problem_.linear() && problem_.size() > 2 * kSampleSize;
    if (large) start_from_sample();
    keep(descend_from_afar(std::vector(problem_.size(), 1.0)));
    for (std::size_t start = 0; start < effort_.starts && !options_.deadline.reached(); ++start) {
      if ((large || start >= kFewestStarts) && spent(suits_annealing(problem_) ? 0.2 : 0.7)) break;
      if (const auto fit = fitter_.fit(random_subset(), options_.deadline))
        keep(descend_from_afar(unit_margins(problem_, fit->rule)));
    }
    if (suits_annealing(problem_) && best_.found()) return anneal();
    for (const Incumbent& start : std::vector<Incumbent>(elite_)) search_around(start);
    return std::move(best_);
  }

 private:
  [[nodiscard]] bool spent(double share) const {
    return fitter_.work() - first_work_ > share * effort_.work;
  }

  Incumbent descend_from_afar(std::vector<double> margins) {
    return descend_gently(problem_, fitter_, std::move(margins), gentle_slope(problem_.loss()),
                          options_.deadline);
  }

  void keep(const Incumbent& found) {
    if (!found.found()) return;
    if (best_.offer(problem_, found.rule)) options_.report(best_.objective, -kInfinity);
    const auto same = [&](const Incumbent& other) {
      return std::abs(other.objective - found.objective) <=
             kSameObjective * std::abs(found.objective);
    };
    if (std::ranges::any_of(elite_, same)) return;
    elite_.insert(std::ranges::upper_bound(elite_, found.objective, {}, &Incumbent::objective),
                  found);
    if (elite_.size() > kElite) elite_.pop_back();
  }

  void start_from_sample() {
    const Problem small = sample_of(problem_, kSampleSize, random_);
    const SolveOptions quiet{.deadline = options_.deadline.share(0.4), .seed = options_.seed};
    const Incumbent found =
        find_good_rule(small, *make_fitter(small), quiet, {effort_.starts, effort_.work / 2});
    if (found.found())
      keep(descend(problem_, fitter_, unit_margins(problem_, found.rule), options_.deadline));
  }

  /// Costs that keep up to 4 (d + 1) examples, scaled up to stand for all. Small sizes are
  /// favoured, since a large subset is rarely free of outliers.
  std::vector<double> random_subset() {
    const std::size_t unit = problem_.data().features() + 1;
    const std::size_t largest = std::max<std::size_t>(2, std::min(4 * unit, problem_.size() / 2));
    const std::size_t size = 2 + random_() % (random_() % 2 == 0 ? largest - 1 : (largest + 1) / 2);
    std::vector<double> costs(problem_.size());
    for (std::size_t k = 0; k < size; ++k) {
      const std::vector<std::size_t>& members = members_[k % 2];
      const std::size_t i = members[random_() % members.size()];
      costs[i] =
          problem_.costs()[i] * static_cast<double>(problem_.size()) / static_cast<double>(size);
    }
    return costs;
  }

  Incumbent anneal() {
    const HalfSpaces spaces{RuleSpace(problem_)};
    SharedBest best(problem_, std::move(best_));
    Annealing annealing(spaces, fitter_, best, random_);
    const auto sides = static_cast<double>(spaces.rows.columns());
    const double work_of_move = 30 * sides * (static_cast<double>(problem_.size()) + 4 * sides);
    const auto moves = std::min(kMovesForAStart * effort_.starts,
                                static_cast<std::size_t>(effort_.work / work_of_move));
    for (std::size_t k = 0; k < moves && !options_.deadline.reached(); ++k) {
      if (annealing.step(options_.deadline)) options_.report(best.objective(), -kInfinity);
    }
    return best.get();
  }

  /// Moves each example near the threshold to its other side in turn, and descends from there.
  void search_around(Incumbent current) {
    const double threshold = problem_.loss().outlier_margin();
    for (bool improved = true; improved;) {
      improved = false;
      std::vector<double> margins = unit_margins(problem_, current.rule);
      std::vector<std::size_t> order(margins.size());
      std::iota(order.begin(), order.end(), 0);
      std::ranges::stable_sort(order, {},
                               [&](std::size_t i) { return std::abs(margins[i] - threshold); });
      order.resize(std::min<std::size_t>(order.size(), 40));
      for (std::size_t k = 0; k < order.size() && !improved; ++k) {
        if (spent(1) || options_.deadline.reached()) return;
        const double margin =
            std::exchange(margins[order[k]], margins[order[k]] < threshold ? 1 : -kInfinity);
        const Incumbent found = descend(problem_, fitter_, margins, options_.deadline);
        margins[order[k]] = margin;
        improved =
            found.objective < current.objective - kSameObjective * std::abs(current.objective);
        if (improved) keep(current = found);
      }
    }
  }

  const Problem& problem_;
  HingeFitter& fitter_;
  const SolveOptions& options_;
  HeuristicEffort effort_;
  double first_work_;
  std::mt19937_64 random_;
  std::array<std::vector<std::size_t>, 2> members_;
  Incumbent best_;
  std::vector<Incumbent> elite_;
};

}  // namespace

Incumbent find_good_rule(const Problem& problem, HingeFitter& fitter, const SolveOptions& options,
                         HeuristicEffort effort) {
  return MultiStart(problem, fitter, options, effort).run();
}

}  // namespace svmip
