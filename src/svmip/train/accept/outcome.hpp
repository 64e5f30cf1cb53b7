#pragma once

#include "svmip/problem/problem.hpp"
#include "svmip/solvers/solver.hpp"

namespace svmip {

/// A lower bound on the optimum. It cannot be made without saying what it rests on.
struct Bound {
  Bound(double value, Proof proof) : value(value), proof(proof) {}

  double value;
  Proof proof;
};

/// How a Problem was solved. Unlike a SolveResult, it has been checked.
struct Outcome {
  Status status = Status::NoSolution;
  Incumbent best{};
  std::optional<Bound> bound{};
  std::string solver{};
  std::optional<std::size_t> nodes{};  ///< Of the spatial search.
  std::optional<double> core_hours{};  ///< That the rest of its proof would take.
  NoticeList notices{};
  std::vector<double> multipliers{};  ///< Of the examples, if a direct method gave them.
  Restart restart = Restart::Cold;
  std::size_t iterations = 0;  ///< Of a direct method.
  Stopped stopped = Stopped::Proved;
  Proof verdict_proof = Proof::Solver;  ///< What a status of Infeasible or Unbounded rests on.
  bool has_added_rows =
      false;  ///< Whether it is for a model file that holds more than the problem.

  /// An outcome that is Infeasible or Unbounded.
  static Outcome verdict(Status status, Proof proof) {
    return {.status = status, .verdict_proof = proof};
  }
  [[nodiscard]] std::optional<double> lower_bound() const {
    return bound ? std::optional(bound->value) : std::nullopt;
  }
  [[nodiscard]] Proof proof() const { return bound ? bound->proof : verdict_proof; }
  [[nodiscard]] bool is_within(double gap) const {
    return status_of(best.objective, lower_bound(), gap) == Status::Optimal;
  }
  /// Keeps the higher of the two bounds.
  void raise(Bound other) {
    if (!bound || other.value > bound->value) bound = other;
  }
};

/// Sets the status of an outcome with a rule, from a bound that the rule does not refute, and keeps
/// the reason for stopping in step with the status.
void conclude(const Problem& problem, double gap, Outcome& outcome);

}  // namespace svmip
