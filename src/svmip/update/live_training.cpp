#include "svmip/update/live_training.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "svmip/problem/constraints.hpp"
#include "svmip/train/margin.hpp"

namespace svmip {

LiveTraining::LiveTraining(TrainerState state)
    : problem_(std::move(state.problem)),
      data_(std::move(state.data)),
      class_sizes_(data_.classes.size()),
      classes_of_pairs_(class_pairs(data_.classes.size())) {
  validate(problem_, data_.classes.size());
  for (const std::uint32_t k : data_.class_of) ++class_sizes_[k];
  for (const auto [negative, positive] : classes_of_pairs_) {
    pairs_.emplace_back(data_.pair(negative, positive), problem_,
                        constraints_for(problem_, data_.preprocessing));
    if (!state.pairs.empty()) pairs_.back().restore(state.pairs[pairs_.size() - 1]);
  }
}

Examples LiveTraining::examples() const {
  Examples kept{SparseMatrix(data_.x.columns()), {}, {}, {}, data_.ids_used};
  for (std::size_t i = 0; i < data_.size(); ++i) {
    if (data_.weights[i] > 0)
      kept.append(data_.x.row(i), data_.class_of[i], data_.weights[i], data_.ids[i]);
  }
  return kept;
}

bool LiveTraining::has_examples_of(const TrainingData& other) const {
  const Examples own = examples();
  if (own.x.columns() != other.x.columns() || own.size() < other.size() ||
      classes().names() != other.classes.names())
    return false;
  const auto values = [](SparseRow row, const Preprocessing& units) {
    std::map<std::size_t, double> nonzeros;
    for (std::size_t k = 0; k < row.size(); ++k)
      nonzeros[row.features[k]] = units.unscaled(row.features[k], row.values[k]);
    return nonzeros;
  };
  const auto is_within = [](const auto& these, const auto& those, const Preprocessing& units) {
    return std::ranges::all_of(these, [&](const auto& entry) {
      const auto& [j, value] = entry;
      const double zero = units.unscaled(j, 0);
      const double theirs = those.contains(j) ? those.at(j) : zero;
      return std::abs(value - theirs) <= kNegligible * (std::abs(value) + std::abs(zero) + 1);
    });
  };
  for (std::size_t i = 0; i < other.size(); ++i) {
    const auto ours = values(own.x.row(i), preprocessing());
    const auto theirs = values(other.x.row(i), other.preprocessing);
    if (own.ids[i] != other.ids[i] || own.class_of[i] != other.class_of[i] ||
        !is_within(ours, theirs, other.preprocessing) || !is_within(theirs, ours, preprocessing()))
      return false;
  }
  return true;
}

Preprocessing LiveTraining::present_preprocessing() const {
  std::vector<bool> needed(data_.x.columns());
  for (std::size_t i = 0; i < data_.size(); ++i) {
    for (const std::uint32_t feature : data_.x.row(i).features)
      needed[feature] = needed[feature] || data_.weights[i] > 0;
  }
  for (const auto& [feature, sign] : constraints_for(problem_, data_.preprocessing).signs)
    needed[feature] = true;
  Preprocessing present = data_.preprocessing;
  present.forget_levels(needed);
  for (InputColumn& input : present.inputs) {
    if (input.levels.forgotten() != 0) input.levels = Levels(input.levels.names());
  }
  return present;
}

TrainerState LiveTraining::state() const {
  TrainerState state{problem_, {examples(), present_preprocessing(), data_.classes, {}}, {}};
  for (const PairTrainer& pair : pairs_) state.pairs.push_back(pair.state());
  return state;
}

/// Positions past the end stand for the examples that are about to be added.
std::vector<std::size_t> LiveTraining::positions_to_remove(const StagedChange& change) const {
  std::set<std::size_t> positions;
  for (const ExampleId id : change.removed) {
    const auto i =
        static_cast<std::size_t>(std::ranges::lower_bound(data_.ids, id) - data_.ids.begin());
    if (i == data_.size() || data_.ids[i] != id || data_.weights[i] == 0) {
      throw InputError("no example has the id {}: {}; nothing was changed", number(id),
                       number(id) < 1 || std::cmp_greater(number(id), data_.ids_used)
                           ? fmt::format("ids run from 1 to {}", data_.ids_used)
                           : "it has been removed, or its row was left out");
    }
    positions.insert(i);
  }
  const std::size_t total = size() + change.added.size();
  for (std::size_t i = 0; change.window && total - positions.size() > *change.window; ++i) {
    if (i >= data_.size() || data_.weights[i] > 0) positions.insert(i);
  }

  std::vector<std::size_t> sizes = class_sizes_;
  for (const std::uint32_t k : change.added.class_of) ++sizes[k];
  for (const std::size_t i : positions) {
    const std::size_t k =
        i < data_.size() ? data_.class_of[i] : change.added.class_of[i - data_.size()];
    if (--sizes[k] > 0) continue;
    throw InputError(
        "this would leave the class '{}' with no example; add one first{}. Nothing was changed",
        excerpt(data_.classes.name(k)), change.window ? ", or widen the window" : "");
  }
  const bool needs_gram = problem_.kernel != KernelType::Linear &&
                          (problem_.formulation != "svm" || problem_.margin != Margin::Soft);
  if (needs_gram && data_.classes.size() == 2 && total - positions.size() > kMostKernelExamples) {
    throw InputError(
        "under a kernel, this model takes {} examples at most; remove some, or keep a window",
        kMostKernelExamples);
  }
  return {positions.begin(), positions.end()};
}

template <typename Visit>
void LiveTraining::for_pairs_of(std::size_t class_index, Visit visit) {
  for (std::size_t k = 0; k < pairs_.size(); ++k) {
    if (classes_of_pairs_[k].negative == class_index) visit(pairs_[k], -1.0);
    if (classes_of_pairs_[k].positive == class_index) visit(pairs_[k], 1.0);
  }
}

Changed LiveTraining::apply(const StagedChange& change) {
  const std::vector<std::size_t> leaving = positions_to_remove(change);
  if (change.preprocessing) data_.preprocessing = *change.preprocessing;
  const Examples& added = change.added;
  Changed changed;
  for (std::size_t i = 0; i < added.size(); ++i) {
    const ExampleId id{static_cast<std::int64_t>(data_.ids_used) + number(added.ids[i])};
    data_.append(added.x.row(i), added.class_of[i], added.weights[i], id);
    ++class_sizes_[added.class_of[i]];
    for_pairs_of(added.class_of[i], [&](PairTrainer& pair, double y) {
      pair.add(added.x.row(i), y, added.weights[i], id);
    });
    changed.added.push_back(id);
  }
  data_.ids_used += added.ids_used;
  for (const std::size_t i : leaving) {
    data_.weights[i] = 0;
    ++removed_;
    --class_sizes_[data_.class_of[i]];
    for_pairs_of(data_.class_of[i], [&](PairTrainer& pair, double) { pair.remove(data_.ids[i]); });
    changed.removed.push_back(data_.ids[i]);
  }
  if (removed_ > size()) {
    static_cast<Examples&>(data_) = examples();
    removed_ = 0;
  }
  return changed;
}

Summary LiveTraining::solve(const Method& method, const SolveOptions& options) {
  Totals totals;
  for (std::size_t k = 0; k < pairs_.size(); ++k) {
    SolveOptions share = options;
    share.deadline = options.deadline.share(1 / static_cast<double>(pairs_.size() - k));
    totals.add(pairs_[k].solve(method, share));
  }
  return totals;
}

Training LiveTraining::training() const {
  Training training(problem_, present_preprocessing(), data_.classes, size());
  for (std::size_t k = 0; k < pairs_.size(); ++k) {
    auto [problem, outcome] = pairs_[k].snapshot();
    if (problem_.margin == Margin::Auto && outcome.notices.empty())
      outcome.notices.push_back(margin_notice(problem));
    training.add(problem, outcome, classes_of_pairs_[k]);
    if (!has_point(training.status)) return training;
    DecisionRule& rule = training.classifier.pairs.back().rule;
    rule = pairs_[k].used().widened(std::move(rule));
  }
  training.finish(examples());
  return training;
}

}  // namespace svmip
