// accept/ turns a solver's point into a checked rule. Every point of a model comes through here,
// whether it is from Clp or Cbc, a program, a plug-in or a solution file. A method that needs no
// model offers its rules to Problem::objective, which this also ends in. conclude() sets the
// status.
#pragma once

#include "svmip/problem/svm_model.hpp"
#include "svmip/train/accept/outcome.hpp"

namespace svmip {

struct AcceptedPoint {
  Incumbent given;  ///< The rule in the point, repaired if it needed that.
  Incumbent best;   ///< The same, or a better rule that turned up while it was checked.
};

/// Recomputes the objective from the rule. A big-M leak, a weight beyond its limit or a lack of
/// digits is repaired by fixing the integers and solving again. Throws CheckError if the point does
/// not satisfy the model, or cannot be repaired.
AcceptedPoint accept_point(const SvmModel& svm, const SolveResult& result, const Deadline& deadline,
                           NoticeList& notices);

/// Whether the model could be Infeasible or Unbounded, given the objective of a feasible rule or
/// infinity.
bool could_be(Status verdict, const SvmModel& svm, double known);

}  // namespace svmip
