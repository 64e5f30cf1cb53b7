#include "svmip/profiles/profile.hpp"

namespace svmip {
namespace {

/// At its defaults, Gurobi restates indicators and sets with an M of its own, through which they
/// leak.
Parameters gurobi_parameters(const Job& job) {
  return job.named({"TimeLimit", "MIPGap", "Threads", "Seed"},
                   job.switches_rows ? Parameters{{"IntegralityFocus", "1"}} : Parameters());
}

Invocation invoke_gurobi(const Job& job, const Parameters& parameters) {
  Invocation call;
  for (const auto& [name, value] : parameters) call.add({fmt::format("{}={}", name, value)});
  if (job.start) call.add({"InputFile=" + *job.start});
  call.add({"ResultFile=" + job.solution, job.model});
  return call;
}

/// For a ranged row, and for the constant of an objective.
bool is_gurobis_column(std::string_view name) {
  return name.starts_with("Rg") || name.starts_with("MPS_Rg") || name == "Constant";
}

}  // namespace

Profile gurobi_profile() {
  return {.name = "gurobi",
          .program = "gurobi_cl",
          .package = "gurobipy",
          .capabilities = {true, true, true, true, true, true, true, kUntrustedBigM},
          .parameters = gurobi_parameters,
          .invoke = invoke_gurobi,
          .start_format = StartFormat::NameValue,
          .solution_suffix = ".json",
          .is_own_column = is_gurobis_column,
          // It appends each run to its log, and the root relaxation reports an optimum of its own.
          .log = {.version = "Gurobi Optimizer version ",
                  .new_runs = {"Optimize a model with", "logging started"},
                  .summaries = {"Explored "},
                  .claims = {{"Optimal solution found (", Claim::WithinGap},
                             {"Optimal objective ", Claim::Optimal},
                             {" iterations time ", Claim::None},
                             {"Model is infeasible", Claim::Infeasible},
                             {"Model is infeasible or unbounded", Claim::InfeasibleOrUnbounded},
                             {"Infeasible or unbounded model", Claim::InfeasibleOrUnbounded},
                             {"Model is unbounded", Claim::Unbounded},
                             {"Infeasible model", Claim::Infeasible},
                             {"Unbounded model", Claim::Unbounded},
                             {"Time limit reached", Claim::NoSolution}},
                  .figures = {{"Best objective ", "objective", Figure::Objective},
                              {"Optimal objective ", "objective", Figure::Objective},
                              {"Best objective ", ", best bound ", Figure::Bound},
                              {"Explored ", ") in", Figure::Seconds},
                              {"", "iterations and", Figure::Seconds},
                              {"Explored ", "Explored", Figure::Nodes}},
                  .faults = {{"Unknown parameter", Fault::Parameter},
                             {"Error 10009", Fault::Licence},
                             {"Model too large for size-limited", Fault::Size}},
                  .root_bound = root_bound_by_nodes},
          .last_role = RowRole::Lazy3,
          .rejects =
              "product-without-star reference-row no-space-after-number two-way-indicator "
              "name-255 keyword-name",
          .misreads =
              "set-pairs interleaved-sets semi-threshold semi-integer-section sense-in-comment "
              "constant-on-left"};
}

}  // namespace svmip
