#include "svmip/files/model_files.hpp"
#include "svmip/profiles/profile.hpp"

namespace svmip {
namespace {

Parameters glpk_parameters(const Job& job) {
  Job whole = job;
  if (job.seconds) whole.seconds = std::floor(std::clamp(*job.seconds + 0.1, 1.0, 2e6));
  return whole.named({"tmlim", job.has_integers() ? "mipgap" : "", "", ""});
}

Invocation invoke_glpk(const Job& job, const Parameters& parameters) {
  Invocation call{{format_to_write(job.model) == ModelFormat::Lp ? "--lp" : "--freemps", job.model,
                   "-w", job.solution}};
  for (const auto& [name, value] : parameters) {
    call.add({"--" + name});
    if (!value.empty()) call.add({value});
  }
  // With its MIP presolver on, glpsol writes all zeros as optimal if nothing beats the start.
  if (job.start) call.add({"--use", *job.start, "--nointopt"});
  return call;
}

}  // namespace

Profile glpk_profile() {
  return {.name = "glpk",
          .program = "glpsol",
          .capabilities = {.milp = true},
          .parameters = glpk_parameters,
          .invoke = invoke_glpk,
          .start_format = StartFormat::Glpk,
          .start_suffix = ".sol",
          .optimal_closes_gap = true,
          .log = {.version = "GLPK LP/MIP Solver ",
                  // Once its LP has broken down, the bounds that it had printed are not sound.
                  .summaries = {"glp_intopt: cannot solve"},
                  .claims = {{"RELATIVE MIP GAP TOLERANCE REACHED", Claim::WithinGap},
                             {"HAS NO PRIMAL FEASIBLE", Claim::Infeasible},
                             {"HAS NO DUAL FEASIBLE", Claim::InfeasibleOrUnbounded},
                             {"HAS UNBOUNDED", Claim::Unbounded}},
                  .figures = {{"+", " mip =", Figure::Objective},
                              {"+", ">>>>>", Figure::Objective},
                              {"+", " >=", Figure::Bound},
                              {"+", " <=", Figure::Bound},
                              {"+", "tree is empty", Figure::NoGap},
                              {"Time used", ":", Figure::Seconds},
                              {"+", ";", Figure::Nodes}},
                  .faults = {{"Invalid option '", Fault::Parameter}}},
          .rejects =
              "semi-without-lower semi-integer-section number-alone heading-in-line reference-row "
              "second-set second-bound infinite-side "
              "space-in-name crossed-bounds fractional-bound unsupported sense-on-next-line "
              "sense-on-same-line mps-duplicate-entry column-only-in-bounds set-markers "
              "fortran-exponent huge-number lazy-level constant-on-left two-sided-row "
              "lp-duplicate-entry duplicate-objective-term double-sign empty-expression "
              "general-constraint two-way-indicator lp-constant quadratic indicator "
              "silent-indicator sets semi quadratic-row name-255 dollar-name bracket-name",
          .misreads =
              "sense-in-comment integer-with-lower-only negative-upper mps-constant "
              "mps-entry-1e-12"};
}

}  // namespace svmip
