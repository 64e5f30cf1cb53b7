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
  double highest = -1;
  double its_c = 0;
  for (std::size_t k = 0; k < plan.candidates().size(); ++k) {
    std::vector<CellResult> results;
    for (const std::size_t fold : folds)
      results.push_back(cells.results[plan.cell(fold, k)].value());
    const std::optional<double> accuracy = choice.scores.emplace_back(pool(results)).accuracy;
    const double c = plan.candidates()[k].c;
    if (accuracy && *accuracy > highest + (c < its_c ? -kLongSumRounding : kLongSumRounding)) {
      choice.best = k;
      highest = *accuracy;
      its_c = c;
    }
  }
  return choice;
}

}  // namespace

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
