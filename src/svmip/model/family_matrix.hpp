#pragma once

#include "svmip/model/families.hpp"
#include "svmip/model/outline.hpp"

namespace svmip {

/// A model's matrix, cut up by its families. The model must outlive it.
class FamilyMatrix {
 public:
  struct Entry {
    RowId row;
    ColumnId column;
    double value;
  };

  explicit FamilyMatrix(const Model& whole);

  /// Those of the block at this position in the outline, row by row.
  [[nodiscard]] std::span<const Entry> entries(std::size_t block) const {
    return {entries_.data() + starts_[block], starts_[block + 1] - starts_[block]};
  }

  const Model& model;
  Families families;
  Outline outline;

 private:
  std::vector<Entry> entries_;
  std::vector<std::size_t> starts_{0};
};

/// Its upper side if that is finite, and otherwise its lower one.
inline double side_of(const Row& row) { return row.upper < kInfinity ? row.upper : row.lower; }

}  // namespace svmip
