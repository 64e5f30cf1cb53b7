#include "svmip/tune/choice.hpp"

namespace svmip {
namespace {

Score pool(const std::vector<CellResult>& results) {
  Score score{.accuracy = {}, .failure = {}, .folds = results.size()};
  const auto folds = static_cast<double>(results.size());
  double correct = 0;
  double tested = 0;
  for (const CellResult& result : results) {
    if (!has_point(result.status) && score.failed++ == 0) score.failure = result.status;
    score.constant += result.constant ? 1 : 0;
    score.timed_out += result.timed_out ? 1 : 0;
    score.training_accuracy += result.training_accuracy / folds;
    correct += result.correct;
    tested += result.tested;
  }
  if (score.failure) return score;
  score.accuracy = correct / tested;
  double squares = 0;
  for (const CellResult& result : results)
    squares += std::pow(result.correct / result.tested - correct / tested, 2);
  score.deviation = std::sqrt(squares / (folds - 1));
  return score;
}

Choice choose_on(const Plan& plan, const Cells& cells, std::span<const std::size_t> folds) {
  Choice choice;
  for (std::size_t k = 0; k < plan.candidates().size(); ++k) {
    std::vector<CellResult> results;
    for (const std::size_t fold : folds)
      results.push_back(cells.results[plan.cell(fold, k)].value());
    choice.scores.push_back(pool(results));
  }
  choice.best = best_of(plan, choice.scores, std::nullopt);
  return choice;
}

}  // namespace

std::optional<std::size_t> best_of(const Plan& plan, std::span<const Score> scores,
                                   std::optional<std::size_t> budget) {
  const auto size = [&](std::size_t k) {
    return std::pair(plan.candidates()[k].constraints.max_features, plan.candidates()[k].c);
  };
  std::optional<std::size_t> best;
  double highest = -kInfinity;
  for (std::size_t k = 0; k < scores.size(); ++k) {
    const std::optional<double> score = scores[k].accuracy;
    if (!score || (budget && size(k).first != budget)) continue;
    if (*score <= highest + (best && size(k) < size(*best) ? -kLongSumRounding : kLongSumRounding))
      continue;
    best = k;
    highest = *score;
  }
  return best;
}

Choice choose(const Plan& plan, const Cells& cells) {
  Choice choice = choose_on(plan, cells, plan.outer_folds());
  if (!plan.options().nested) return choice;
  std::vector<CellResult> chosen;
  for (const std::size_t outer : plan.outer_folds()) {
    const std::optional<std::size_t> best = choose_on(plan, cells, plan.inner_folds(outer)).best;
    chosen.push_back(best ? cells.results[plan.cell(outer, *best)].value() : CellResult{});
  }
  choice.nested_accuracy = pool(chosen).accuracy;
  return choice;
}

}  // namespace svmip
