#pragma once

#include "svmip/cards/cell_fit.hpp"
#include "svmip/problem/shared_best.hpp"

namespace svmip {

/// No card from here up is looked at. It leaves no gap, since to its user any other card is another
/// answer.
inline double card_cutoff(const SharedBest& best) {
  return best.objective() * (1 - kSameObjective / 10);
}

/// Branch and bound on the points of some items, none of which may be 0. One thread's working
/// state.
class PointSearch {
 public:
  PointSearch(const ItemTable& table, SharedBest& best);

  /// Offers every card on just these items that beats the best, unless it runs out of fits or time.
  /// If it does not, no such card is below both the cutoff and the result.
  double search(std::span<const ItemId> chosen, const Deadline& deadline,
                std::size_t most_fits = SIZE_MAX);

 private:
  void branch(const PartialCard& card, std::size_t decided);
  [[nodiscard]] std::size_t next_item(const PartialCard& card, std::size_t decided) const;
  [[nodiscard]] bool keeps_level_signs(const PartialCard& card) const;
  void offer(const PartialCard& card, double objective);

  const ItemTable& table_;
  SharedBest& best_;
  CellFit fit_;
  std::span<const ItemId> chosen_;
  Deadline deadline_;
  std::size_t fits_left_ = 0;
  double lowest_ = kInfinity;
};

}  // namespace svmip
