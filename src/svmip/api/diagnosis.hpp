#pragma once

#include "svmip/api/rule.hpp"
#include "svmip/base/results.hpp"

namespace svmip {

struct Comparison {
  std::string name;
  Rule rule;
};

/// Throws InputError unless the other rule has these features and classes.
void require_comparable(const Comparison& other, const std::vector<std::string>& feature_names,
                        const std::vector<std::string>& classes);

struct ReportOptions {
  std::vector<Comparison> compare{};       ///< Other rules to draw.
  OptionNamer namer{};                     ///< For the notices.
  std::vector<BudgetScore> budgets{};      ///< From the tuning that chose the rule.
  std::optional<Validation> validation{};  ///< Likewise. By default, that of a calibration.
};

/// A rule's margins on labelled examples. It never changes, and copies are cheap.
class Diagnosis {
 public:
  /// On a file, which is treated as the training file was. `by` names a column whose levels are
  /// groups.
  Diagnosis(const Rule& rule, const std::string& path, const ReadOptions& options = {},
            const std::optional<std::string>& by = {});
  /// On arrays. Each label is one of the rule's classes, and `weights` is empty or has one a row.
  Diagnosis(const Rule& rule, const MatrixView& rows, const std::vector<std::string>& labels,
            std::span<const double> weights = {});
  /// On a frame with labels.
  static Diagnosis of(const Rule& rule, const Frame& frame,
                      const std::optional<std::string>& by = {});

  [[nodiscard]] const Diagnostics& figures() const;
  [[nodiscard]] std::vector<Fact> facts() const;
  /// With a heading above each column and before each row.
  [[nodiscard]] std::vector<std::vector<std::string>> confusion_table() const;
  /// With a heading above each column. These two are empty if the figures lack that part.
  [[nodiscard]] std::vector<std::vector<std::string>> threshold_table() const;
  [[nodiscard]] std::vector<std::vector<std::string>> group_table() const;
  /// What was read from a file, in a line.
  [[nodiscard]] const std::string& read() const;
  [[nodiscard]] const NoticeList& notices() const;

  /// Writes each example's margin, loss and place as CSV.
  void save_margins(const std::string& path) const;
  /// One HTML page that needs no network and no script.
  [[nodiscard]] std::string report(const ReportOptions& options = {}) const;
  void save_report(const std::string& path, const ReportOptions& options = {}) const;

 private:
  friend struct ApiAccess;
  struct Content;
  explicit Diagnosis(std::shared_ptr<const Content> content) : content_(std::move(content)) {}

  std::shared_ptr<const Content> content_;
};

}  // namespace svmip
