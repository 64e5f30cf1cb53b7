#pragma once

#include "svmip/mps/context.hpp"

namespace svmip {

/// Gurobi's sections GENCONS and PWLOBJ.
class MpsGenerals {
 public:
  explicit MpsGenerals(MpsContext& context) : context_(context) {}

  void read_constraint_line();
  void read_cost_line();

 private:
  MpsContext& context_;
  GeneralConstraint* open_ = nullptr;
  bool skipping_ = false;  // The lines of a constraint that is not linear.
};

}  // namespace svmip
