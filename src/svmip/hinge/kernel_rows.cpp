#include "svmip/hinge/kernel_rows.hpp"

#include <utility>

namespace svmip {
namespace {

/// Fresh memory costs as much as a cheap kernel does, so released rows get only this many bytes for
/// each operation that a value takes.
constexpr double kBytesForAnOperation = 2e5;

}  // namespace

KernelRows::KernelRows(const FeatureSpace& space, std::vector<std::size_t> examples)
    : space_(space),
      examples_(std::move(examples)),
      rows_(examples_.size()),
      last_use_(examples_.size()),
      released_(examples_.size()) {}

std::vector<double> KernelRows::spare_row() {
  const double bytes = sizeof(double) * static_cast<double>((held_.size() + 1) * examples_.size());
  const bool full = bytes > static_cast<double>(space_.means.memory);
  if (held_.size() > 1 &&
      (full || (panel_ && bytes > kBytesForAnOperation * panel_->work_of_value()))) {
    const auto oldest = std::ranges::min_element(held_, {}, [&](std::size_t place) {
      return std::pair(!released_[place], last_use_[place]);
    });
    if (full || released_[*oldest]) {
      std::swap(*oldest, held_.back());
      std::vector<double> row = std::exchange(rows_[held_.back()], {});
      held_.pop_back();
      return row;
    }
  }
  return std::vector<double>(examples_.size());
}

std::span<const double> KernelRows::row(std::size_t place) {
  last_use_[place] = ++uses_;
  released_[place] = false;
  if (space_.has_gram() && examples_.size() == space_.data->size()) return space_.gram().row(place);
  std::vector<double>& row = rows_[place];
  if (!row.empty()) return row;
  row = spare_row();
  held_.push_back(place);
  if (space_.has_gram()) {
    const std::span<const double> whole = space_.gram().row(examples_[place]);
    for (std::size_t k = 0; k < row.size(); ++k) row[k] = whole[examples_[k]];
    work_ += 4 * static_cast<double>(row.size());
    return row;
  }
  const SparseMatrix& x = space_.data->x;
  if (!panel_) {
    std::vector<SparseRow> members(examples_.size());
    for (std::size_t k = 0; k < members.size(); ++k) members[k] = x.row(examples_[k]);
    panel_.emplace(space_.kernel, members, x.columns(), space_.means.threads);
  }
  panel_->fill(x.row(examples_[place]), row);
  work_ += panel_->work_of_value() * static_cast<double>(row.size());
  return row;
}

void KernelRows::keep(std::span<const std::size_t> places) {
  panel_.reset();
  keep_places(examples_, places);
  keep_places(rows_, places);
  keep_places(last_use_, places);
  keep_places(released_, places);
  held_.clear();
  for (std::size_t place = 0; place < rows_.size(); ++place) {
    if (rows_[place].empty()) continue;
    keep_places(rows_[place], places);
    held_.push_back(place);
  }
}

}  // namespace svmip
