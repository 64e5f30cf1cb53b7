// Why anybody's model is infeasible, unbounded or badly conditioned, and how two models differ.
#pragma once

#include "svmip/api/training.hpp"
#include "svmip/model/explanation.hpp"

namespace svmip {

/// What the status calls for is set, unless a notice says why it could not be found.
struct Explanation {
  Summary summary;
  std::optional<Recognised> recognised;
  std::optional<Conflict> conflict;
  std::optional<Repair> repair;
  std::optional<Ray> ray;
  std::optional<Conditioning> conditioning;
  NoticeList notices;
};

/// Where to save models, as `convert` would, if the one explained is infeasible, and how to explain
/// it.
struct ExplainOutputs {
  std::optional<std::string> conflict{};
  std::optional<std::string> repaired{};
  double feasibility = kDefaultFeasibility;
  bool relax = false;                  ///< Explains the continuous relaxation.
  std::vector<std::string> protect{};  ///< Families of rows or columns that no repair may change.

  void describe(auto add) {
    add("relax", relax, "Explain the continuous relaxation");
    add("protect", protect, "Keep these families out of the repair", "FAMILY");
    describe_feasibility(add, feasibility);
    add("conflict", conflict, "Save the conflict as a model", "FILE");
    add("repaired", repaired, "Save the model with the least repair made", "FILE");
  }
};

/// The time limit is for all of it. By default a discrete model gets 30 seconds.
Explanation explain(const std::string& path, const Settings& settings = {},
                    const ExplainOutputs& outputs = {});

/// What would turn the first file's model into the second's.
ModelDiff diff(const std::string& first, const std::string& second,
               const DiffOptions& options = {});

}  // namespace svmip
