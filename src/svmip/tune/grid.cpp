#include "svmip/tune/grid.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "svmip/problem/problem.hpp"

namespace svmip {
namespace {

/// Longer chains would gain more from warm starts, and leave fewer to share out.
constexpr std::size_t kLongestChain = 3;

template <typename Value>
void sort_distinct(std::vector<Value>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Puts in place of each candidate one for each value, if there are any.
template <typename Candidate, typename Values, typename Set>
void vary(std::vector<Candidate>& candidates, const Values& values, const Set& set) {
  if (values.empty()) return;
  for (const Candidate& candidate : std::exchange(candidates, {})) {
    for (const auto& value : values) set(candidates.emplace_back(candidate), value);
  }
}

std::vector<Options> with_each_loss(const Options& problem, const TuneOptions& grids) {
  std::vector<Options> problems{problem};
  vary(problems, grids.formulations,
       [](Options& each, const std::string& name) { each.formulation = name; });
  vary(problems, grids.cap_grid, [](Options& each, double cap) { each.cap = cap; });
  keep_cap_for_ramps(problems);
  const auto same = [](const Options& a, const Options& b) {
    return a.formulation == b.formulation && a.cap == b.cap;
  };
  if (!grids.cap_grid.empty())
    problems.erase(std::unique(problems.begin(), problems.end(), same), problems.end());
  return problems;
}

bool one_class_dominates(const TrainingData& data) {
  std::vector<double> totals(data.classes.size());
  for (std::size_t i = 0; i < data.size(); ++i) totals[data.class_of[i]] += data.own_weight(i);
  return 3 * norm_inf(totals) > 2 * norm_1(totals);
}

/// Shuffles the examples and deals them out, class by class. Unless rare classes are guarded, one
/// of a single example is also in the training set of the fold that holds it out.
std::vector<Fold> stratify(const TrainingData& data, std::vector<std::size_t> examples,
                           std::size_t count, RareClasses rare, std::mt19937_64& random) {
  if (examples.size() < count) {
    throw InputError("{} cannot fill {} folds; lower `folds`", count_of(examples.size(), "example"),
                     count);
  }
  // Not std::shuffle, whose order differs between standard libraries, and so between shards.
  for (std::size_t k = examples.size(); k > 1; --k)
    std::swap(examples[k - 1], examples[random() % k]);
  std::ranges::stable_sort(examples, {}, [&](std::size_t i) { return data.class_of[i]; });
  std::vector<Fold> folds(count);
  for (std::size_t f = 0; f < count; ++f) {
    std::vector<bool> present(data.classes.size());
    for (std::size_t k = 0; k < examples.size(); ++k) {
      (k % count == f ? folds[f].held_out : folds[f].training).push_back(examples[k]);
      if (k % count != f) present[data.class_of[examples[k]]] = true;
    }
    for (const std::size_t i : folds[f].held_out) {
      if (rare == RareClasses::Guarded || present[data.class_of[i]]) continue;
      folds[f].training.push_back(i);
      present[data.class_of[i]] = true;
    }
    const auto absent = std::find(present.begin(), present.end(), false);
    if (absent != present.end()) {
      throw InputError(
          "the class '{}' has too few examples to be in every fold's training set; add some, or "
          "merge classes with `positive`",
          excerpt(data.classes.name(static_cast<std::size_t>(absent - present.begin()))));
    }
    std::ranges::sort(folds[f].training);
    std::ranges::sort(folds[f].held_out);
  }
  return folds;
}

}  // namespace

Grid::Grid(const TrainingData& data, const Options& problem, TuneOptions options, unsigned seed,
           RareClasses rare, std::span<const AddedModel> added)
    : options_(std::move(options)),
      classes_(data.classes.size()),
      guards_rare_classes_(rare == RareClasses::Guarded && one_class_dominates(data)) {
  const bool adds = guards_rare_classes_ && options_.weight_grid.empty() &&
                    data.preprocessing.class_weights.empty();
  if (adds) options_.weight_grid = {Weighting::None, Weighting::Balanced};
  fill_grids(problem);
  list_candidates(with_each_loss(problem, options_), false);
  first_added_ = candidates_.size();
  block_ = first_added_ / (adds ? 2 : 1);
  for (const auto& [formulation, on_items] : added) {
    Options other = problem;
    other.formulation = formulation;
    other.cap.reset();
    list_candidates({other}, on_items);
  }
  std::vector<std::size_t> all(data.size());
  std::iota(all.begin(), all.end(), 0);
  std::mt19937_64 random(seed);
  std::mt19937_64 inner_random(~std::uint64_t{seed});  // So that --nested keeps the outer folds.
  for (std::size_t repeat = 0; repeat < options_.repeats.value_or(1); ++repeat) {
    for (const Fold& fold : stratify(data, all, options_.folds, rare, random)) {
      folds_.push_back(fold);
      if (options_.nested) {
        std::ranges::move(stratify(data, fold.training, options_.folds, rare, inner_random),
                          std::back_inserter(folds_));
      }
    }
  }
}

void Grid::fill_grids(const Options& problem) {
  if (problem.kernel == KernelType::Linear && !options_.gammas.empty())
    throw InputError("the linear kernel has no gamma to tune; add `kernel` rbf or poly");
  if (options_.grid.empty()) options_.grid = {0.01, 0.1, 1, 10, 100, 1000};
  if (options_.gammas.empty()) options_.gammas = {kernel_of(problem).gamma};
  if (options_.formulations.empty()) options_.formulations = {problem.formulation};
  sort_distinct(options_.grid);
  sort_distinct(options_.gammas);
  sort_distinct(options_.features_grid);
  if (!options_.features_grid.empty() && problem.max_features)
    throw InputError("`features_grid` chooses `max_features`; leave out one of them");
  if (!options_.cap_grid.empty() && problem.cap)
    throw InputError("`cap_grid` chooses `cap`; leave out one of them");
  sort_distinct(options_.cap_grid);
  sort_distinct(options_.weight_grid);
}

void Grid::list_candidates(std::vector<Options> problems, bool on_items) {
  vary(problems, options_.features_grid,
       [](Options& each, std::size_t most) { each.max_features = most; });
  vary(problems, options_.gammas, [](Options& each, double gamma) { each.gamma = gamma; });
  vary(problems, options_.grid, [](Options& each, double c) { each.c = c; });
  for (const Options& each : problems) validate(each, classes_);
  std::vector<std::optional<Weighting>> weightings(options_.weight_grid.begin(),
                                                   options_.weight_grid.end());
  if (weightings.empty()) weightings.emplace_back();
  for (const std::optional<Weighting>& weighting : weightings) {
    for (const Options& each : problems) candidates_.push_back({each, weighting, on_items});
  }
}

std::vector<Chain> Grid::chains() const {
  const std::size_t values = options_.grid.size();
  std::vector<Chain> chains;
  for (std::size_t first = 0; first < candidates_.size();) {
    const std::size_t length = std::min(kLongestChain, values - first % values);
    for (std::size_t fold = 0; fold < folds_.size(); ++fold)
      chains.push_back({fold, first, length});
    first += length;
  }
  return chains;
}

std::vector<std::size_t> Grid::outer_folds() const {
  std::vector<std::size_t> outer;
  for (std::size_t f = 0; f < folds_.size(); f += options_.nested ? 1 + options_.folds : 1)
    outer.push_back(f);
  return outer;
}

std::vector<std::size_t> Grid::inner_folds(std::size_t outer) const {
  std::vector<std::size_t> inner(options_.nested ? options_.folds : 0);
  std::iota(inner.begin(), inner.end(), outer + 1);
  return inner;
}

}  // namespace svmip
