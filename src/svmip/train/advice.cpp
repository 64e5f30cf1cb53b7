#include "svmip/train/advice.hpp"

#include <algorithm>
#include <numeric>

namespace svmip {
namespace {

/// "`scale` standard, or ", unless the data is scaled already.
Message scaling_or(const Preprocessing& tried) {
  return tried.scale.empty() ? Message("`scale` standard, or ") : Message();
}

Message weighting_or(const Preprocessing& tried) {
  return tried.class_weights.empty() ? Message("`class_weight` balanced, ") : Message();
}

Message remedy_for_constant(const Problem& problem, const Preprocessing& tried, Status status) {
  const bool constrained = problem.constrained();
  return Message("try {}{}{}{}{}{}a C above {:g}",
                 status == Status::Optimal ? "" : "a longer time limit, ",
                 constrained ? "looser constraints, " : "",
                 !constrained && problem.linear() ? "a kernel, " : "",
                 problem.loss().is_hinge() ? "the ramp loss if there are outliers, " : "",
                 weighting_or(tried), scaling_or(tried), problem.options().c);
}

void advise_on_rule(const Problem& problem, const Preprocessing& tried, const Coefficients& rule,
                    std::span<const double> scores, Status status, NoticeList& notices) {
  const double c = problem.options().c;
  if (rule.r <= kNegligible) {
    const double threshold = rsvm_threshold(problem);
    const Message remedy =
        problem.loss().forbids_misses()
            ? Message("the margin r is 0, as when the classes are not separable; use `margin` soft")
            : Message(
                  "the margin r is 0, so the rule means nothing; try C between {:.4g} and {:.4g}, "
                  "nearer "
                  "the first, or another kernel",
                  threshold, std::max(c, 2 * threshold));
    notices.push_back({"no-classifier", "no classifier: {}", remedy});
    return;
  }

  const auto [least, most] = std::ranges::minmax(scores);
  if (most - least <= kFeasibilityTolerance * rule.r) {
    notices.push_back({"constant-rule",
                       "the rule is constant: it gives every example the same class; {}",
                       remedy_for_constant(problem, tried, status)});
    notices.push_back(
        {"try-auto",
         "'svmip tune' with `automatic` tries scaling, losses, C and class weights for you"});
  } else if (least + rule.b > 0 || most + rule.b <= 0) {
    notices.push_back({"one-class",
                       "the rule puts every training example in one class; try {}a larger C",
                       weighting_or(tried)});
  } else if (problem.traits().sums_scores && problem.space().kernel.type == KernelType::Rbf) {
    notices.push_back(
        {"memorises",
         "under an RBF kernel gsvm2 can set each f(x) freely, so it memorises; test the rule on "
         "other data"});
  }
}

void advise_on_required(const Problem& problem, const Preprocessing& tried,
                        const Coefficients& rule, NoticeList& notices) {
  for (const std::size_t column : problem.constraints().required) {
    if (uses_column(problem.constraints(), features_with_weight(rule.w), column)) continue;
    notices.push_back(
        {"required-unused",
         "'{}' has its place in the rule, but its best weight is 0; under `points` "
         "it must have some",
         excerpt(tried.sparse ? tried.feature_name(column) : tried.inputs[column].name)});
  }
}

}  // namespace

void advise_if_weak(const Classifier& classifier, const Diagnostics& figures, NoticeList& notices) {
  constexpr double kLeastAuc = 0.65;
  constexpr double kLeastShareOfTheWay = 0.15;  // From a constant's balanced accuracy to 1.
  constexpr double kUneven = 2;
  const auto says_so = [](const Notice& each) {
    return each.code == "constant-rule" || each.code == "one-class" || each.code == "no-classifier";
  };
  const double chance = 1 / static_cast<double>(classifier.classes.size());
  const bool ranks = figures.auc.value_or(1) >= kLeastAuc;
  const bool labels = classifier.threshold ||
                      figures.balanced_accuracy >= std::lerp(chance, 1, kLeastShareOfTheWay);
  if ((ranks && labels) || std::ranges::any_of(notices, says_so)) return;
  std::vector<double> sizes;
  for (const std::vector<std::size_t>& row : figures.confusion)
    sizes.push_back(std::accumulate(row.begin(), row.end(), 0.0));
  const bool unweighted = classifier.preprocessing.class_weights.empty() &&
                          std::ranges::max(sizes) > kUneven * std::ranges::min(sizes);
  notices.push_back(
      {"weak-rule",
       "the rule does little better than a constant: on its own training rows its AUC is {:.2f} "
       "and its balanced accuracy {:.0f}%; {}",
       figures.auc.value_or(0.5), 100 * figures.balanced_accuracy,
       unweighted ? Message("it pays to ignore the rare class, so use `class_weight` balanced")
       : ranks && sizes.size() == 2
           ? Message("it ranks the rows well, so choose a threshold with `min_recall`")
       : classifier.pairs.front().loss.is_capped()
           ? Message("a capped loss can give up most of a class, so try `formulation` svm")
           : Message("these columns may say little about the label, unless a kernel, more features "
                     "or another C helps")});
}

void advise(const Problem& problem, const Preprocessing& tried, std::span<const double> scores,
            Outcome& outcome) {
  NoticeList& notices = outcome.notices;
  if (const std::optional<double> big_m = problem.fixed_big_m()) {
    notices.push_back(
        problem.needs_its_big_m()
            ? Notice("fixed-big-m",
                     "M = {:g} is part of rsvm-rl, which is unbounded without it; the result "
                     "holds for this M",
                     *big_m)
            : Notice("fixed-big-m",
                     "the result is for the model with fixed M = {:g}, which may exclude the "
                     "true optimum; without `big_m`, a valid M is derived",
                     *big_m));
  }
  if (outcome.stopped == Stopped::Precision) {
    notices.push_back({"precision", "the proof ran out of floating-point digits; try {}a smaller C",
                       scaling_or(tried)});
  }
  if (outcome.stopped == Stopped::OutOfReach) {
    notices.push_back(
        {"out-of-reach",
         "the rule is not proved optimal: a proof would take far longer than the "
         "default {:g} s, so the search stopped early. {} would bring a proof nearer, and a longer "
         "`time_limit` is used in full",
         kDefaultTimeLimit,
         problem.linear() ? "Fewer features" : "Fewer examples or a simpler kernel"});
  }
  if (has_point(outcome.status)) {
    advise_on_rule(problem, tried, outcome.best.rule, scores, outcome.status, notices);
    advise_on_required(problem, tried, outcome.best.rule, notices);
  } else if (outcome.status != Status::NoSolution &&
             (problem.constrained() || outcome.has_added_rows)) {
    notices.push_back(
        outcome.status == Status::Infeasible
            ? Notice("infeasible",
                     "infeasible: no rule obeys the constraints that were added; loosen "
                     "them, or use a soft margin if it is hard")
            : Notice("unbounded",
                     "unbounded: the objective can fall for ever; bound the added "
                     "columns, or raise C under rsvm"));
  } else if (outcome.status == Status::Infeasible && problem.loss().forbids_misses()) {
    notices.push_back({"not-separable",
                       "infeasible: the classes are not separable with the {}, so no hard margin "
                       "exists; use `margin` soft or auto, or another kernel",
                       problem.space().kernel.describe()});
  } else if (outcome.status == Status::Unbounded) {
    notices.push_back(
        {"unbounded",
         "unbounded: at C = {:g}, widening the margin r pays more than the losses cost; "
         "try C from {:.4g} to about {:.4g}",
         problem.options().c, rsvm_threshold(problem), 5 * rsvm_threshold(problem)});
  } else if (outcome.status == Status::NoSolution) {
    notices.push_back({"no-solution",
                       "no solution: the solver stopped before it had a rule; raise its time "
                       "limit, or try {}another solver",
                       scaling_or(tried)});
  }
}

}  // namespace svmip
