#include "svmip/tune/cells.hpp"

#include <algorithm>
#include <mutex>
#include <thread>

#include "svmip/base/numeric.hpp"
#include "svmip/data/fitting.hpp"
#include "svmip/train/training.hpp"
#include "svmip/tune/cell_store.hpp"

namespace svmip {
namespace {

/// Where class weights are being chosen, they cannot also weigh the score.
CellResult test(Training training, const Split& parts, bool own_weights) {
  const Examples& held_out = parts.held_out;
  CellResult result{training.status};
  result.timed_out = training.stopped >= Stopped::OutOfReach;
  if (!has_point(training.status)) return result;
  const Classifier& rule = training.classifier;
  rule.for_each_row(held_out.x, [&](std::size_t i, std::span<const double> values) {
    const double weight = held_out.weights[i] /
                          (own_weights ? rule.preprocessing.class_weight(held_out.class_of[i]) : 1);

    result.values.insert(result.values.end(), values.begin(), values.end());
    result.tested += weight;
    if (rule.vote(values).class_index == held_out.class_of[i]) result.correct += weight;
  });
  const std::vector<ExampleMargin>& trained = training.diagnostics.examples;
  result.constant = std::ranges::all_of(trained, [&](const ExampleMargin& example) {
    return example.predicted == trained.front().predicted;
  });
  result.training_accuracy = training.diagnostics.accuracy;
  result.scales = value_scales(training.classifier, parts.training);
  result.answers = std::move(training.answers);
  return result;
}

class CellRunner {
 public:
  CellRunner(const TuningData& data, const Grid& grid, const CellOptions& cells,
             const SolveOptions& options)
      : data_(data), grid_(grid), cells_(cells), options_(options) {
    if (const auto& work = grid.options().work) store_.emplace(*work, data, grid, cells, options);
    done_.results = store_ ? store_->load() : std::vector<std::optional<CellResult>>(grid.cells());
    const Shard shard = grid.options().shard.value_or(Shard{});
    const std::vector<Chain> all = grid.chains();
    for (std::size_t k = shard.number - 1; k < all.size(); k += shard.count) {
      chains_.push_back(all[k]);
      total_ += all[k].length;
    }
  }

  Cells run() {
    {
      std::vector<std::jthread> threads;
      for (std::size_t k = 1; k < std::min<std::size_t>(options_.threads, chains_.size()); ++k)
        threads.emplace_back([this] { work(); });
      work();
    }
    if (failure_) std::rethrow_exception(failure_);
    return std::move(done_);
  }

 private:
  [[nodiscard]] bool is_over() const {
    return options_.deadline.interrupted() || cells_.end.reached();
  }

  void work() {
    try {
      for (std::size_t k = next_++; k < chains_.size(); k = next_++) run_chain(chains_[k]);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
      next_ = chains_.size();
    }
  }

  void run_chain(const Chain& chain) {
    const Fold& fold = grid_.folds()[chain.fold];
    std::optional<Split> parts;
    std::vector<Hint> hints;
    for (std::size_t k = 0; k < chain.length && !is_over(); ++k) {
      const std::size_t cell = grid_.cell(chain.fold, chain.first_candidate + k);
      std::optional<CellResult>& result = done_.results[cell];
      const GridPoint& candidate = grid_.candidates()[chain.first_candidate + k];
      const bool stored =
          result && !(cells_.needs_values && has_point(result->status) &&
                      result->values.size() !=
                          fold.held_out.size() * class_pairs(data_.whole.classes.size()).size());
      if (!stored) {
        Columns columns = data_.options;
        if (candidate.weighting) columns.class_weight = class_weight_for(*candidate.weighting);
        if (candidate.on_items) columns.scale = Scaling::Items;
        if (!parts) parts = split(data_.whole, data_.table, columns, fold.training, fold.held_out);
        result.reset();
        CellResult solved = solve(*parts, candidate.problem, hints);
        if (is_over()) return;
        if (store_) store_->save(cell, solved);
        result = std::move(solved);
      }
      hints = std::move(result.value().answers);

      const std::scoped_lock lock(mutex_);
      done_.solved += stored ? 0 : 1;
      if (grid_.options().progress) grid_.options().progress(++finished_, total_);
    }
  }

  [[nodiscard]] CellResult solve(const Split& parts, Options candidate,
                                 std::span<const Hint> hints) const {
    // A fold's categories may have fewer levels than the whole's, and its numbers other cuts.
    std::erase_if(candidate.signs, [&](const auto& sign) {
      return !parts.training.preprocessing.find_signed(sign.first, sign.second);
    });
    Method method = cells_.method;
    if (method.kind == MethodKind::Auto && is_discrete(candidate))
      method.kind = MethodKind::Heuristic;
    const SolveOptions alone{
        options_.deadline.restarted(cells_.seconds.value_or(default_time_limit(candidate)))
            .within(cells_.end.remaining()),
        options_.gap,
        1,
        options_.seed,
        {},
        !cells_.seconds};
    return test(train(parts.training, candidate, method, alone, hints), parts,
                !grid_.options().weight_grid.empty());
  }

  const TuningData& data_;
  const Grid& grid_;
  const CellOptions& cells_;
  const SolveOptions& options_;
  std::optional<CellStore> store_;
  std::vector<Chain> chains_;
  std::size_t total_ = 0;
  std::atomic<std::size_t> next_ = 0;

  std::mutex mutex_;  // Guards all below, but for the results: each belongs to one chain.
  Cells done_;
  std::size_t finished_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

std::size_t Cells::finished() const {
  return results.size() -
         static_cast<std::size_t>(std::ranges::count_if(results, std::logical_not{}));
}

Matrix out_of_fold_values(const TrainingData& data, const Grid& grid, const Cells& cells,
                          std::size_t candidate) {
  Matrix values(data.size(), class_pairs(data.classes.size()).size());
  for (const std::size_t fold : grid.outer_folds()) {
    const CellResult& result = cells.results[grid.cell(fold, candidate)].value();
    auto found = result.values.begin();
    for (const std::size_t i : grid.folds()[fold].held_out) {
      for (std::size_t pair = 0; pair < values.columns(); ++pair)
        values(i, pair) += result.scales.at(pair).standard(*found++) /
                           static_cast<double>(grid.options().repeats.value_or(1));
    }
  }
  return values;
}

std::vector<Scored> scored_pair(const TrainingData& data, const Matrix& values, std::size_t pair) {
  const ClassPair classes = class_pairs(data.classes.size())[pair];
  std::vector<Scored> scored;
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (data.class_of[i] == classes.negative || data.class_of[i] == classes.positive)
      scored.push_back({values(i, pair), data.class_of[i] == classes.positive, data.own_weight(i)});
  }
  return scored;
}

Cells run_cells(const TuningData& data, const Grid& grid, const CellOptions& cells,
                const SolveOptions& options) {
  return CellRunner(data, grid, cells, options).run();
}

}  // namespace svmip
