// Parts to copy into a model of your own, in any modelling layer.
#pragma once

#include <map>

#include "svmip/api/training.hpp"

namespace svmip {

struct Block {
  /// A column, and the feature or the example's id that it stands for.
  struct Member {
    std::string name;
    ColumnId column;
  };

  Model model;
  std::map<std::string, std::vector<Member>> roles;
};

/// A linear rule for two classes, with no objective. The roles are "features", in the data's own
/// units, and "score", which is the decision value. A row makes the levels of each category sum
/// to 1.
Block block_of(const Rule& rule);

/// A training model for two classes that stays right whatever you add to it. Unlike a
/// GeneratedModel, it has no bound or big-M that svmip derived: a capped loss has indicators,
/// unless `big_m` is given. Scaling::Auto leaves the data's units as they are. Copies are cheap.
class OpenModel {
 public:
  OpenModel(const Data& data, const Options& options);

  /// The roles are "weights", "intercept", "slacks" and "outliers", as far as the formulation has
  /// them.
  [[nodiscard]] const Block& block() const;
  /// The rule in a point with a value for each column. svmip cannot see what you added, so it keeps
  /// the point as it is, and takes your solver's `bound` on its word. Throws CheckError if the
  /// point does not satisfy the block.
  [[nodiscard]] Result decode(std::span<const double> point, std::optional<double> bound = {},
                              double gap = 1e-4) const;

 private:
  struct Content;
  std::shared_ptr<const Content> content_;
};

}  // namespace svmip
