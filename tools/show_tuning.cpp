#include "show_tuning.hpp"

#include <fmt/ranges.h>

namespace svmip::cli {
namespace {

std::string remarks_on(const Score& score, bool chosen) {
  std::string remarks = chosen ? "chosen" : "";
  const auto add = [&](std::string_view what, std::size_t folds) {
    if (folds > 0)
      remarks += fmt::format("{}{} in {} of {} folds", remarks.empty() ? "" : "; ", what, folds,
                             score.folds);
  };
  add(name_of(kStatusNames, score.failure.value_or(Status::NoSolution)), score.failed);
  add("constant", score.constant);
  add("cut short", score.timed_out);
  return remarks;
}

/// The score as a bar, on a scale from a little below the lowest to the highest.
void print_budgets(const Tuning& tuning) {
  constexpr double kLongestBar = 24;
  const auto [lowest, highest] = std::ranges::minmax(tuning.budgets, {}, &BudgetScore::score);
  const double floor = lowest.score - std::max(lowest.deviation, 1e-3);
  std::vector<std::vector<std::string>> rows{
      {"features", "cv score", "", "chosen on all the data"}};
  for (const BudgetScore& each : tuning.budgets) {
    const double length = std::ceil(kLongestBar * (each.score - floor) / (highest.score - floor));
    rows.push_back({std::to_string(each.max_features), fmt::format("{:.4f}", each.score),
                    std::string(static_cast<std::size_t>(length), '#'),
                    fmt::format("{}", fmt::join(each.features, ", "))});
  }
  fmt::print("\n");
  print_table(rows);
}

}  // namespace

void print_grid(const Tuning& tuning) {
  std::vector<std::vector<std::string>> rows{{"formulation"}};
  for (const Candidate& each : tuning.candidates) rows.push_back({each.options.formulation});
  const auto add_column = [&](const std::string& heading, const auto& cell) {
    rows[0].emplace_back(heading);
    for (std::size_t k = 1; k < rows.size(); ++k) rows[k].push_back(cell(tuning.candidates[k - 1]));
  };
  const auto varies = [&](const auto& member) {
    return std::ranges::any_of(tuning.candidates, [&](const Candidate& each) {
      return member(each) != member(tuning.candidates.front());
    });
  };
  if (varies([](const Candidate& each) { return each.scale; }))
    add_column("scale", [](const Candidate& each) {
      return std::string(name_of(kScalingNames, each.scale));
    });
  if (varies([](const Candidate& each) { return each.class_weight; }))
    add_column("weights", [](const Candidate& each) {
      return each.class_weight.empty() ? "none" : "balanced";
    });
  if (varies([](const Candidate& each) { return each.options.cap; }))
    add_column("cap", [](const Candidate& each) {
      return each.options.cap ? fmt::format("{:g}", *each.options.cap) : "";
    });
  if (!tuning.budgets.empty())
    add_column("features", [](const Candidate& each) {
      return std::to_string(each.options.max_features.value_or(0));
    });
  if (tuning.candidates.front().options.kernel != KernelType::Linear)
    add_column("gamma", [](const Candidate& each) {
      return fmt::format("{:g}", each.options.gamma.value_or(0));
    });
  add_column("C", [](const Candidate& each) { return fmt::format("{:g}", each.options.c); });
  if (tuning.metric != Metric::Accuracy) {
    add_column(
        fmt::format("cv {}", name_of(kMetricNames, tuning.metric)), [](const Candidate& each) {
          return each.score.value
                     ? fmt::format("{:.4f} (sd {:.3f})", *each.score.value, each.score.spread)
                     : "-";
        });
  }
  add_column("cv accuracy", [](const Candidate& each) {
    const Score& score = each.score;
    return score.accuracy
               ? fmt::format("{:.2f}% (sd {:.1f})", 100 * *score.accuracy, 100 * score.deviation)
               : "-";
  });
  add_column("training", [](const Candidate& each) {
    return each.score.accuracy ? fmt::format("{:.2f}%", 100 * each.score.training_accuracy) : "-";
  });
  add_column("", [&](const Candidate& each) {
    return remarks_on(each.score, tuning.best && &each == &tuning.candidates[*tuning.best]);
  });
  print_table(rows);
  if (!tuning.budgets.empty()) print_budgets(tuning);
  if (tuning.nested_accuracy)
    fmt::print("\nnested     {:.2f}% on examples that took no part in the choice\n",
               100 * *tuning.nested_accuracy);
  if (tuning.nested_score && tuning.metric != Metric::Accuracy)
    fmt::print("           {} {:.4f}\n", name_of(kMetricNames, tuning.metric),
               *tuning.nested_score);
  fmt::print("\n");
  std::fflush(stdout);  // A failure is reported once the rule is saved.
}

std::string flags_of(const Candidate& candidate) {
  Options options = candidate.options;
  std::vector<std::string> words{"-f",      options.formulation,
                                 "-C",      fmt::format("{}", options.c),
                                 "--scale", std::string(name_of(kScalingNames, candidate.scale))};
  if (!candidate.class_weight.empty())
    words.insert(words.end(),
                 {"--class-weight", fmt::format("{}", fmt::join(candidate.class_weight, ","))});
  Options usual{.formulation = options.formulation, .c = options.c};
  const std::vector<Option> defaults = options_in(usual);
  const std::vector<Option> chosen = options_in(options);
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    if (chosen[k].get() == defaults[k].get()) continue;
    if (std::holds_alternative<NameGroups>(chosen[k].blank)) {
      const OptionValue groups = chosen[k].get().value_or(chosen[k].blank);
      for (const std::vector<std::string>& group : std::get<NameGroups>(groups))
        words.insert(words.end(),
                     {flag_for(chosen[k].name), fmt::format("{}", fmt::join(group, ","))});
      continue;
    }
    words.push_back(flag_for(chosen[k].name));
    if (!std::holds_alternative<bool>(chosen[k].blank)) words.push_back(chosen[k].text());
  }
  return shell_command(words);
}

}  // namespace svmip::cli
