#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "svmip/data/table.hpp"

namespace svmip {

/// The training rows of a table, from which the meaning of each column is inferred.
struct LabelledRows {
  const Table& table;
  std::span<const std::size_t> rows;
  std::span<const std::uint32_t> class_of;  ///< For each of the rows.
};

/// How many rows of some group each class has.
class ClassCounts {
 public:
  void add(std::uint32_t class_index, double count = 1);
  void add(const ClassCounts& other);
  [[nodiscard]] double total() const;
  /// Whether the two groups differ in their classes by far more than chance would make them.
  [[nodiscard]] bool differs_from(const ClassCounts& other) const;

 private:
  std::vector<double> counts_;
};

}  // namespace svmip
