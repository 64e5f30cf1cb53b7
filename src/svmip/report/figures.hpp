// The report's figures. Each is HTML, and empty if it has nothing to show.
#pragma once

#include "svmip/report/page.hpp"
#include "svmip/report/report.hpp"
#include "svmip/report/svg.hpp"

namespace svmip {

/// The examples of one pair of classes, under its rule.
struct PairView {
  PairView(const ReportContent& report, std::size_t pair_index);

  [[nodiscard]] bool positive(std::size_t k) const {
    return content.examples.class_of[members[k]] == pair.positive;
  }
  [[nodiscard]] double margin(std::size_t k) const { return positive(k) ? values[k] : -values[k]; }
  [[nodiscard]] std::string class_name(bool is_positive) const {
    return "class " + content.classifier.classes.name(is_positive ? pair.positive : pair.negative);
  }

  const ReportContent& content;
  std::size_t index;
  const PairRule& pair;
  std::vector<std::size_t> members;  ///< Positions among the examples.
  std::vector<double> values;        ///< The decision value of each.
};

inline std::string_view class_colour(bool positive) { return positive ? kOrange : kBlue; }

std::string roc_figure(const PairView& view);
std::string calibration_figure(const PairView& view);
std::string data_figure(const PairView& view);
std::string margin_figure(const PairView& view);
std::string weight_figure(const PairView& view);
std::string budget_figure(std::span<const BudgetScore> budgets);
std::string history_figure(std::span<const Moment> history);

}  // namespace svmip
