// compare/ finds how two models differ, whatever their format and order, in linear time.
#pragma once

#include <map>

#include "svmip/model/explanation.hpp"
#include "svmip/modelfile/model_file.hpp"

namespace svmip {

ModelDiff compare(const ModelFile& before, const ModelFile& after, const DiffOptions& options);

/// Their families, with the types, bounds, senses and signs that those have, and no number.
ModelDiff compare_structure(const Model& before, const Model& after, const DiffOptions& options);

/// Counts differences, and lists the first `most` of each kind and the first of each family.
class Differences {
 public:
  explicit Differences(std::size_t most) : most_(most) {}

  /// The difference to fill in, if it is listed.
  Difference* add(Item item, Edit change, const std::string& name, const std::string& family);
  ModelDiff take();

 private:
  struct Found {
    DifferenceCount count;
    std::vector<Difference> listed;
  };

  std::size_t most_;
  std::map<std::pair<Item, Edit>, Found> found_;
};

}  // namespace svmip
