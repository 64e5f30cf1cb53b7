#include "svmip/profiles/profile.hpp"

namespace svmip {
namespace {

/// Its absolute gap would let it stop early on a small objective.
Parameters cplex_parameters(const Job& job) {
  Parameters own;
  if (job.gap) own.emplace_back("mip.tolerances.absmipgap", "0");
  if (job.switches_rows) own.emplace_back("mip.tolerances.integrality", "0");
  return job.named({"timelimit", "mip.tolerances.mipgap", "threads", "randomseed"}, own);
}

Invocation invoke_cplex(const Job& job, const Parameters& parameters) {
  Invocation call{{"-c", "read " + quoted_path(job.model)}};
  if (job.start) call.add({"read " + quoted_path(*job.start)});
  for (auto [name, value] : parameters) {
    std::ranges::replace(name, '.', ' ');
    call.add({fmt::format("set {} {}", name, value)});
  }
  call.add({"optimize", "write " + quoted_path(job.solution)});
  return call;
}

}  // namespace

Profile cplex_profile() {
  return {
      .name = "cplex",
      .program = "cplex",
      .package = "cplex",
      .capabilities = {true, true, true, true, true, true, true, kUntrustedBigM},
      .parameters = cplex_parameters,
      .invoke = invoke_cplex,
      .start_format = StartFormat::Cplex,
      .optimal_closes_gap = true,
      .is_own_column =
          [](std::string_view name) { return name.starts_with("Rg"); },  // For a ranged row.
      .log = {.version = "Version identifier: ",
              .new_runs = {"Log started", "' read."},
              .summaries = {"MIP - ", ":  Objective ="},
              .claims = {{"MIP - Integer infeasible", Claim::Infeasible},
                         {"MIP - Integer infeasible or unbounded", Claim::InfeasibleOrUnbounded},
                         {"MIP - Time limit exceeded, no integer solution", Claim::NoSolution},
                         {"Presolve - Unbounded or infeasible", Claim::InfeasibleOrUnbounded},
                         {"simplex - Infeasible", Claim::Infeasible},
                         {"Presolve - Infeasible", Claim::Infeasible},
                         {"simplex - Unbounded", Claim::Unbounded}},
              .figures = {{"", " Objective =", Figure::Objective},
                          {"Current MIP best bound", "=", Figure::Bound},
                          {"Solution time", "=", Figure::Seconds},
                          {"Total (root+branch&cut)", "=", Figure::Seconds},
                          {"Solution time", "Nodes", Figure::Nodes}},
              .faults = {{"' does not exist", Fault::Parameter},
                         {"Error 32201", Fault::Licence},
                         {"Error  1016", Fault::Size}},
              .root_bound = root_bound_by_nodes},
      .last_role = RowRole::Lazy,
      .rejects =
          "number-alone heading-in-line product-without-star set-pairs sets-heading "
          "semi-integer-section "
          "qmatrix-asymmetric indicators-before-quadratic quadratic-not-halved second-bound "
          "infinite-side constant-on-left space-in-name general-constraint ranged-indicator "
          "name-255 bracket-name keyword-name exponent-name odd-row-name",
      .misreads =
          "semi-without-lower set-name-on-member second-set semi-threshold sense-in-comment "
          "lp-long-line"};
}

}  // namespace svmip
