// accept/ turns a solver's claim into a checked answer. Every point of a model comes through here,
// whether it is from Clp or Cbc, a program, a plug-in or a solution file. A method that needs no
// model offers its rules to Problem::objective, which this also ends in. conclude() sets the
// status.
#pragma once

#include "svmip/accept/outcome.hpp"
#include "svmip/formulate/svm_model.hpp"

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

/// Takes a solver's verdict, or its point and its bound, into `outcome`. `known` is the objective
/// of any feasible rule that the outcome does not hold. Returns the best rule that turned up.
/// Throws CheckError for a bad point or a false verdict.
Incumbent accept_answer(const SvmModel& svm, const SolveResult& result, const SolveOptions& options,
                        Outcome& outcome, double known = kInfinity);

}  // namespace svmip
