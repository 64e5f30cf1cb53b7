#include <utility>

#include "svmip/inspect/audit/audit.hpp"
#include "svmip/model/lowering.hpp"
#include "svmip/solvers/partial_point.hpp"

namespace svmip {
namespace {

constexpr std::string_view kDistrust =
    "do not use this solution; check that it belongs to this model, and solve again with better "
    "scaling";

/// In the order of ViolationKind.
constexpr std::array<Check, 6> kViolations{
    {{"bound-violation", Severity::Error, kDistrust},
     {"integrality-violation", Severity::Error, kDistrust},
     {"row-violation", Severity::Error, kDistrust},
     {"indicator-violation", Severity::Error, kDistrust},
     {"set-violation", Severity::Error, kDistrust},
     {"semicontinuous-violation", Severity::Error, kDistrust}}};
constexpr Check kRounded{"rounded-violation", Severity::Error,
                         "fix the integers at whole values and solve again"};
constexpr Check kLeak{"solution-leak", Severity::Error,
                      "fix the binaries and solve again; then lower M or use an indicator"};
constexpr Check kObjective{"objective-mismatch", Severity::Error, kDistrust};
constexpr Check kMismatch{"solution-mismatch", Severity::Error,
                          "give the whole solution of this model"};
constexpr Check kNoPoint{"no-solution", Severity::Error,
                         "solve again, or see the other findings for a cause"};
constexpr Check kSound{"solution-ok", Severity::Info, "none"};

Site place_of(const Violation& violation) {
  if (violation.kind == ViolationKind::Set) return set_place(violation.name);
  const bool row =
      violation.kind == ViolationKind::Row || violation.kind == ViolationKind::Indicator;
  return row ? row_place(violation.name) : column_place(violation.name);
}

void check_point(const Model& model, const SolveResult& result, Findings& findings) {
  for (const Violation& violation : find_violations(model, result.point, result.precision)) {
    findings.add(kViolations[static_cast<std::size_t>(violation.kind)], place_of(violation),
                 violation.amount, describe(violation));
  }
  for (const Violation& leak : find_leaks(model, result.point, result.precision)) {
    findings.add(
        kLeak, place_of(leak), leak.amount,
        fmt::format(
            "it holds only through an integer that is not quite whole: once that is rounded, {}",
            describe(leak)));
  }
  const std::vector<double> rounded = round_integers(model, result.point);
  if (rounded != result.point) {
    std::array<bool, kViolations.size()> reported{};
    for (const Violation& violation : find_violations(model, rounded, result.precision)) {
      if (std::exchange(reported[static_cast<std::size_t>(violation.kind)], true)) continue;
      findings.add(kRounded, place_of(violation), violation.amount,
                   "the worst of its kind after rounding the integers: " + describe(violation));
    }
  }
  if (result.objective &&
      !objective_matches(model, result.point, *result.objective, result.precision)) {
    const double objective = model.objective(result.point);
    findings.add(kObjective, "objective", objective - *result.objective,
                 fmt::format("the file claims {:.10g}, but its values give {:.10g}",
                             *result.objective, objective));
  }
}

}  // namespace

void check_solution(const ModelFile& file, const Solution& solution, double feasibility,
                    Findings& findings) {
  const Model& model = file.model;
  SolveResult result;
  try {
    result = completed(model, match_solution(solution, model, file.helpers));
  } catch (const CheckError& error) {
    findings.add(kMismatch, "solution", {}, error.what());
    return;
  }
  if (!has_point(result.status)) {
    findings.add(kNoPoint, "solution", {},
                 fmt::format("the file holds no point to check; its status is {}",
                             solution.claim == Claim::InfeasibleOrUnbounded
                                 ? "infeasible or unbounded"
                                 : name_of(kStatusNames, result.status)));
    return;
  }
  const std::size_t errors = findings.count(Severity::Error);
  check_point(loosened(model, feasibility), result, findings);
  if (findings.count(Severity::Error) > errors) return;
  check_binding_big_m(model, result.point, findings);
  const double objective = model.objective(result.point);
  findings.add(
      kSound, "solution", objective,
      fmt::format(
          "it meets every bound, row, set and indicator, also with its integers rounded; the "
          "objective "
          "is {:.10g}{}",
          objective,
          result.objective ? fmt::format(", and the file claims {:.10g}", *result.objective) : ""));
}

}  // namespace svmip
