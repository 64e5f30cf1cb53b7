#pragma once

#include "svmip/cards/item_table.hpp"

namespace svmip {

/// Some items with their points, of which those that are 0 are still to be chosen, and a rule.
struct PartialCard {
  std::array<int, kMostCardItems> points{};
  std::array<double, kMostCardItems> weights{};  ///< Of the items that have no points yet.
  double unit = 0;
  double intercept = 0;
};

/// The squared hinge on the cells of a few items, by Newton's method. Items that have points share
/// one unit, and each of the others has a real weight.
class CellFit {
 public:
  struct Result {
    double objective = 0;
    double bound = 0;
  };

  explicit CellFit(const ItemTable& table) : table_(table) {}

  void load(std::span<const ItemId> chosen, std::span<const ItemCell> cells);
  /// Moves the card's rule towards the optimum. It stops early once the bound reaches
  /// `enough.upper`, or the objective is below `enough.lower`.
  Result fit(PartialCard& card, const Interval& enough);

 private:
  void list_variables(const PartialCard& card);
  [[nodiscard]] std::span<const double> column(std::size_t k) const;
  Result measure();
  void step(Result& at);

  const ItemTable& table_;
  bool under_l2_ = table_.problem().quadratic();
  Items chosen_;
  // These have an entry for each cell.
  std::vector<double> positives_;
  std::vector<double> negatives_;
  std::vector<double> features_;  // For each item, then the total of the points, and last ones.
  std::vector<double> scores_;
  std::vector<double> earlier_;
  std::vector<double> work_;
  std::vector<double> bends_;
  // These have one for each variable: the real weights, perhaps the unit, and the intercept.
  std::vector<std::size_t> sources_;  // In features_.
  std::vector<Slopes> slopes_;
  std::vector<double> prices_;
  std::vector<double> values_;
  std::vector<double> gradient_;
  std::vector<double> curvature_;
  KinkedQuadratic quadratic_;
};

}  // namespace svmip
