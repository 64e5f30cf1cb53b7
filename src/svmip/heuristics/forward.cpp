#include "svmip/heuristics/forward.hpp"

#include <algorithm>
#include <set>

#include "svmip/base/parallel.hpp"
#include "svmip/heuristics/descent.hpp"
#include "svmip/heuristics/multistart.hpp"
#include "svmip/heuristics/sample.hpp"

namespace svmip {
namespace {

/// Each step screens its candidates on a small sample, and judges the finalists on a large one.
constexpr std::size_t kScreeningSample = 3000;
constexpr std::size_t kJudgingSample = 12'000;
constexpr std::size_t kMostCandidates = 64;
constexpr std::size_t kFinalists = 6;
constexpr HeuristicEffort kFinalistEffort{12, 3e7};
/// With a large budget, swaps go only to this many of the units that matter least.
constexpr std::size_t kMostSwappedOut = 6;

enum class Care { Quick, Thorough };

/// A subset, and the best rule that was found for it.
struct Trial {
  Units units;
  Incumbent best{};
  /// The hinge objective with balanced classes. A rare class leaves the true one flat, at that of
  /// the constant rule, until several features work together.
  double balanced = kInfinity;

  [[nodiscard]] auto rank() const {
    return std::pair(static_cast<float>(best.objective), balanced);
  }
};

/// `earlier` is a rule of the whole problem on like features.
void try_out(const Subsets& subsets, const Coefficients& earlier, Care care,
             const SolveOptions& options, Trial& trial) {
  trial.best = {};
  if (options.deadline.reached()) return;
  const Restriction part = subsets.restrict_to(trial.units);
  const Problem& problem = part.problem;
  const std::unique_ptr<HingeFitter> fitter = make_fitter(problem);
  const Deadline& deadline = options.deadline;
  Incumbent best;
  best.offer(problem, problem.constant_rule());
  if (!problem.loss().is_capped()) {
    fitter->start_from({part.narrow(earlier)});
    if (const auto fit = fitter->fit(problem.costs(), deadline)) best.offer(problem, fit->rule);
  } else {
    const double slope = gentle_slope(problem.loss());
    const std::vector<double> margins = subsets.problem().margins(earlier);
    best.take(descend_gently(problem, *fitter, margins, slope, deadline));
    if (care == Care::Thorough) {
      if (is_steep(problem)) best.take(descend(problem, *fitter, margins, deadline));
      best.take(find_good_rule(problem, *fitter, {.deadline = deadline, .seed = options.seed},
                               kFinalistEffort));
    }
  }
  if (norm_inf(best.rule.w) == 0) {
    if (const auto fit = fitter->fit(balanced_costs(problem), deadline)) {
      trial.balanced = fit->bound;
      if (problem.loss().is_capped())
        best.take(descend_gently(problem, *fitter, problem.margins(fit->rule),
                                 gentle_slope(problem.loss()), deadline));
    }
  }
  if (best.found()) trial.best = {part.widen(best.rule, subsets.problem()), best.objective};
}

class ForwardSelection {
 public:
  ForwardSelection(const Problem& problem, const SolveOptions& options)
      : problem_(problem),
        options_(options),
        random_(options.seed),
        judging_(sample(problem, kJudgingSample)),
        screening_(sample(judging_.problem(), kScreeningSample)) {}

  Incumbent run() {
    Incumbent best;
    best.offer(problem_, problem_.constant_rule());
    const bool sampled = judging_.problem().size() < problem_.size();
    SolveOptions choosing = options_;
    if (sampled) choosing.deadline = options_.deadline.share(0.6);
    Trial current{{}, {judging_.problem().constant_rule()}};
    const auto keep = [&](Trial trial) {
      current = std::move(trial);
      Coefficients rule = problem_.regulariser().zero();
      rule.w = current.best.rule.w;
      rule.b = current.best.rule.b;
      if (best.offer(problem_, std::move(rule))) options_.report(best.objective, -kInfinity);
    };
    while (std::optional<Trial> next = best_of(additions(current), current, choosing))
      keep(std::move(*next));
    while (std::optional<Trial> next = best_of(swaps(current), current, choosing)) {
      if (next->rank() >= current.rank()) break;
      keep(std::move(*next));
    }
    if (current.units.empty() || (!sampled && !problem_.options().max_outliers)) return best;
    try_out(Subsets(problem_), Coefficients(current.best.rule),
            sampled ? Care::Quick : Care::Thorough, options_, current);
    if (current.best.found()) best.offer(problem_, current.best.rule);
    return best;
  }

 private:
  /// With no limit on the outliers, which only the last fit obeys.
  Subsets sample(const Problem& problem, std::size_t size) {
    if (problem.size() > size + size / 4) return Subsets(sample_of(problem, size, random_));
    return Subsets(problem.without_outlier_limit());
  }

  /// `kept` with each of the most promising units that are not in the current subset.
  void add_candidates(const Units& kept, const Trial& current, std::span<const UnitId> promising,
                      std::vector<Trial>& trials) {
    std::size_t added = 0;
    for (const UnitId unit : promising) {
      if (added == kMostCandidates || kept.size() == judging_.most_units()) return;
      if (std::ranges::count(current.units, unit) > 0) continue;
      Units units = kept;
      units.insert(std::ranges::upper_bound(units, unit), unit);
      if (!judging_.fits(units)) continue;
      ++added;
      if (!judged_.contains(units)) trials.push_back({std::move(units)});
    }
  }

  std::vector<Trial> additions(const Trial& current) {
    std::vector<Trial> trials;
    add_candidates(current.units, current, judging_.by_promise(current.best.rule), trials);
    return trials;
  }

  std::vector<Trial> swaps(const Trial& current) {
    const Units promising = judging_.by_promise(current.best.rule);
    Units leaving = current.units;
    judging_.sort_by_effect(current.best.rule, leaving);
    std::vector<Trial> trials;
    for (const UnitId unit : std::span(leaving).last(std::min(leaving.size(), kMostSwappedOut))) {
      Units kept = current.units;
      std::erase(kept, unit);
      add_candidates(kept, current, promising, trials);
    }
    return trials;
  }

  std::optional<Trial> best_of(std::vector<Trial> trials, const Trial& current,
                               const SolveOptions& options) {
    const auto rank_all = [&](const Subsets& subsets, Care care) {
      for_each_index(trials.size(), options.threads, [&](std::size_t k) {
        try_out(subsets, current.best.rule, care, options, trials[k]);
      });
      std::ranges::stable_sort(trials, {}, &Trial::rank);
    };
    if (trials.size() > kFinalists) {
      rank_all(screening_, Care::Quick);
      trials.resize(kFinalists);
    }
    for (const Trial& trial : trials) judged_.insert(trial.units);
    rank_all(judging_, Care::Thorough);
    if (trials.empty() || !trials.front().best.found()) return std::nullopt;
    return std::move(trials.front());
  }

  const Problem& problem_;
  const SolveOptions& options_;
  std::mt19937_64 random_;
  Subsets judging_;
  Subsets screening_;
  std::set<Units> judged_;
};

}  // namespace

Incumbent select_forward(const Problem& problem, const SolveOptions& options) {
  return ForwardSelection(problem, options).run();
}

}  // namespace svmip
