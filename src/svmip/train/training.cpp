#include "svmip/train/training.hpp"

#include <algorithm>

#include "svmip/problem/constraints.hpp"
#include "svmip/rule/points.hpp"
#include "svmip/rule/scorecard.hpp"
#include "svmip/train/advice.hpp"
#include "svmip/train/margin.hpp"
#include "svmip/train/solve_problem.hpp"
#include "svmip/train/used_features.hpp"

namespace svmip {

std::vector<ClassPair> class_pairs(std::size_t classes) {
  std::vector<ClassPair> pairs;
  for (std::size_t negative = 0; negative < classes; ++negative) {
    for (std::size_t positive = negative + 1; positive < classes; ++positive)
      pairs.push_back({negative, positive});
  }
  return pairs;
}

void Totals::add(const Outcome& outcome) {
  const bool first = outcomes++ == 0;
  if (!contains(solver, outcome.solver)) solver += (first ? "" : ", ") + outcome.solver;
  if (outcome.nodes) nodes = nodes.value_or(0) + *outcome.nodes;
  core_hours = outcome.core_hours;
  restart = first ? outcome.restart : std::max(restart, outcome.restart);
  iterations += outcome.iterations;
  stopped = std::max(stopped, outcome.stopped);
  if (first || (has_point(status) && outcome.status != Status::Optimal)) status = outcome.status;
  weakest_ = std::max(weakest_, std::optional(outcome.proof()));
  proof = is_proved(status) ? weakest_ : std::nullopt;
  if (!has_point(status)) {
    objective = bound = std::nullopt;
    return;
  }
  objective = objective.value_or(0) + outcome.best.objective;
  bound = outcome.bound && (first || bound)
              ? std::optional(bound.value_or(0) + outcome.bound->value)
              : std::nullopt;
}

Training::Training(const Options& problem, Preprocessing preprocessing, Classes classes,
                   std::size_t size)
    : classifier{problem.formulation, problem.c, std::move(preprocessing), std::move(classes), {}},
      examples(size) {}

void Training::add(const Problem& problem, Outcome outcome, ClassPair pair) {
  const std::vector<Class>& classes = classifier.classes.all();
  const std::string prefix =
      classes.size() == 2 ? ""
                          : fmt::format("'{}' against '{}': ", excerpt(classes[pair.positive].name),
                                        excerpt(classes[pair.negative].name));
  std::vector<double> scores;
  if (has_point(outcome.status)) scores = problem.space().scores(outcome.best.rule);
  advise(problem, classifier.preprocessing, scores, outcome);
  for (const Notice& notice : outcome.notices)
    notices.push_back({notice.code, "{}{}", prefix, notice.message});
  Totals::add(outcome);
  if (!has_point(outcome.status)) return;

  const Coefficients& rule = outcome.best.rule;
  double square = dot(rule.w, rule.w);
  if (!problem.linear()) {
    values_ = scores;
    for (std::size_t i = 0; i < values_.size(); ++i) {
      square += problem.data().y[i] * rule.alpha[i] * values_[i];
      values_[i] += rule.b;
    }
  }
  DecisionRule decision = with_ties_broken(problem.decision_rule(rule), outcome.best.objective,
                                           norm_1(problem.costs()));
  std::optional<double> unit;
  if (const auto whole = points_of(decision.weights, problem.options().points.value_or(0))) {
    const WholePoints exact = with_short_unit(*whole);
    decision.weights = weights_of(exact);
    unit = exact.unit;
  }
  const double length =
      problem.linear() ? norm_2(decision.weights) : std::sqrt(std::max(square, 0.0));
  classifier.pairs.push_back({pair.negative,
                              pair.positive,
                              std::move(decision),
                              outcome.status,
                              outcome.best.objective,
                              outcome.lower_bound(),
                              problem.loss(),
                              problem.fixed_big_m(),
                              problem.regulariser().value_given(rule, scores),
                              length,
                              {},
                              unit});
  answers.push_back({rule, std::move(outcome.multipliers)});
  added_columns = std::move(outcome.best.added_columns);
}

void Training::finish(const Examples& data) {
  if (classifier.pairs.size() > 1) values_.clear();
  diagnostics = diagnose(classifier, data, values_);
  advise_if_weak(classifier, diagnostics, notices);
  for (const ExampleMargin& example : diagnostics.examples) {
    if (example.place == Place::Outlier) outliers.push_back(example.id);
  }
}

Training train(const TrainingData& data, const Options& problem, const Method& method,
               const SolveOptions& options, std::span<const Hint> hints,
               std::span<const Calibration> calibrations, std::optional<double> threshold) {
  validate(problem, data.classes.size());
  Training training(problem, data.preprocessing, data.classes, data.size());
  const std::vector<ClassPair> pairs = class_pairs(data.classes.size());
  for (std::size_t k = 0; k < pairs.size(); ++k) {
    SolveOptions share = options;
    share.deadline = options.deadline.share(1 / static_cast<double>(pairs.size() - k));
    const auto examples =
        std::make_shared<Dataset>(data.pair(pairs[k].negative, pairs[k].positive));
    Constraints narrow = constraints_for(problem, data.preprocessing);
    const UsedFeatures used(*examples, problem, narrow);
    const SettledMargin pair =
        settle_margin(Problem(examples, problem, narrow, {options.threads, method.memory}), share);
    Method own = method;
    own.estimates &= pairs.size() == 1;
    if (own.checkpoint && pairs.size() > 1)
      own.checkpoint->folder += fmt::format("/pair-{}", k + 1);
    Outcome outcome = solve_problem(pair.problem, own, share,
                                    hints.empty() ? std::nullopt : std::optional(hints[k]));
    pair.qualify(outcome);
    training.add(pair.problem, std::move(outcome), pairs[k]);
    if (!has_point(training.status)) return training;

    DecisionRule& rule = training.classifier.pairs.back().rule;
    rule = used.widened(std::move(rule));
  }
  if (!calibrations.empty()) {
    const std::vector<ValueScale> scales = value_scales(training.classifier, data);
    for (std::size_t k = 0; k < pairs.size(); ++k)
      training.classifier.pairs[k].calibration = calibrations[k].on(scales[k]);
  }
  training.classifier.threshold = threshold;
  make_card(data, problem, training.classifier);
  // Where a threshold gives the labels, it does not matter on which side of 0 the rows lie.
  if (threshold)
    std::erase_if(training.notices, [](const Notice& each) { return each.code == "one-class"; });
  training.finish(data);
  return training;
}

}  // namespace svmip
