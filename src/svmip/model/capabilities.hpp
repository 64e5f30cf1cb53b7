#pragma once

#include "svmip/model/hazard.hpp"
#include "svmip/model/sets.hpp"

namespace svmip {

/// What a solver answers correctly, beyond LP.
struct Capabilities {
  bool milp = false;
  bool qp = false;
  bool miqp = false;
  bool indicators = false;
  bool sets = false;  ///< Without this or the next, it gets binaries in their place.
  bool semis = false;
  bool quadratic_rows = false;

  double largest_big_m = kSafeBigM;  ///< From this M on, it is better off with any indicators.
  /// It takes sets whose members are continuous, have a lower bound of 0 and are in no other set.
  bool simple_sets = false;

  /// `kind` is as Model::kind gives it.
  [[nodiscard]] bool covers(std::string_view kind) const {
    return kind == "LP" || (kind == "QP" && qp) || (kind == "MILP" && milp) ||
           (kind == "MIQP" && miqp) || (kind == "QCP" && quadratic_rows) ||
           (kind == "MIQCP" && quadratic_rows && miqp);
  }
  /// What of this model it can be given as it is.
  [[nodiscard]] KeptSets kept_in(const Model& model) const;
  [[nodiscard]] std::vector<std::string> names() const;
  /// Throws InputError, naming this solver and others to try, unless it covers that kind.
  void require(std::string_view kind, std::string_view solver) const;
};

}  // namespace svmip
