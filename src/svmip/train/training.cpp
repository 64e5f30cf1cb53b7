#include "svmip/train/training.hpp"

#include <algorithm>

#include "svmip/train/first_rule.hpp"
#include "svmip/train/solve_problem.hpp"

namespace svmip {

void Training::add(const Problem& problem, const Outcome& outcome, std::size_t negative,
                   std::size_t positive) {
  const std::string prefix =
      classifier.classes.size() == 2
          ? ""
          : fmt::format("'{}' against '{}': ", excerpt(classifier.classes.all[positive].name),
                        excerpt(classifier.classes.all[negative].name));
  for (const std::string& notice : outcome.notices) notices.push_back(prefix + notice);
  const bool first = classifier.pairs.empty();
  if (!contains(solver, outcome.solver)) solver += (first ? "" : ", ") + outcome.solver;
  if (outcome.nodes) nodes = nodes.value_or(0) + *outcome.nodes;
  if (first || outcome.status != Status::Optimal) status = outcome.status;
  if (!has_point(outcome.status)) {
    objective = bound = std::nullopt;
    return;
  }
  objective = objective.value_or(0) + outcome.best.objective;
  bound = outcome.bound && (first || bound) ? std::optional(bound.value_or(0) + *outcome.bound)
                                            : std::nullopt;
  const Coefficients& rule = outcome.best.rule;
  classifier.pairs.push_back({negative, positive, problem.decision_rule(rule), outcome.status,
                              outcome.best.objective, outcome.bound});
  const std::vector<double> margins = problem.margins(rule);
  for (std::size_t i = 0; i < margins.size(); ++i) {
    if (rule.r - margins[i] > 2 + kFeasibilityTolerance) outliers.push_back(problem.data().ids[i]);
  }
  std::ranges::sort(outliers);
  outliers.erase(std::unique(outliers.begin(), outliers.end()), outliers.end());
}

Training train(const TrainingData& data, const ProblemOptions& problem, const Method& method,
               const SolveOptions& options) {
  Training training;
  training.classifier = {problem.formulation, problem.c, data.preprocessing, data.classes, {}};
  training.examples = data.ids.size();
  const std::size_t classes = data.classes.size();
  std::size_t left = classes * (classes - 1) / 2;
  for (std::size_t negative = 0; negative < classes; ++negative) {
    for (std::size_t positive = negative + 1; positive < classes; ++positive) {
      SolveOptions share = options;
      share.deadline = options.deadline.share(1 / static_cast<double>(left--));
      Notices notices;
      const Problem pair =
          settle_margin(Problem(std::make_shared<Dataset>(data.pair(negative, positive)), problem),
                        share, notices);
      Outcome outcome = solve_problem(pair, method, share);
      outcome.notices.insert(outcome.notices.begin(), notices.begin(), notices.end());
      training.add(pair, outcome, negative, positive);
      if (!has_point(training.status)) return training;
    }
  }
  std::size_t correct = 0;
  for (std::size_t i = 0; i < training.examples; ++i) {
    if (training.classifier.predict(data.x.row(i)).class_index == data.class_of[i]) ++correct;
  }
  training.accuracy = static_cast<double>(correct) / static_cast<double>(training.examples);
  return training;
}

}  // namespace svmip
