#pragma once

#include <string>
#include <unordered_set>

#include "svmip/model/model.hpp"

namespace svmip {

/// Names for the rows, columns and sets that a pass adds to a model.
class FreshNames {
 public:
  explicit FreshNames(const Model& model) : taken_{model.header().objective_name} {
    for (const Column& column : model.columns()) taken_.insert(column.name);
    for (const Row& row : model.rows()) taken_.insert(row.name);
    for (const OrderedSet& set : model.sets()) taken_.insert(set.name);
  }

  /// The wish, with a number after it if it is taken.
  std::string operator()(const std::string& wish) {
    std::string name = wish;
    while (!taken_.insert(name).second) name = wish + "_" + std::to_string(++suffix_);
    return name;
  }

 private:
  std::unordered_set<std::string> taken_;
  std::size_t suffix_ = 1;
};

}  // namespace svmip
