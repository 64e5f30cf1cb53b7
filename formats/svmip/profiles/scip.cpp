#include "svmip/profiles/profile.hpp"

namespace svmip {
namespace {

Parameters scip_parameters(const Job& job) {
  Job capped = job;
  if (job.threads) capped.threads = std::min(*job.threads, 64U);
  return capped.named({"limits/time", "limits/gap", "lp/threads", "randomization/randomseedshift"});
}

/// With a settings file, since one bad "set" command makes SCIP drop the rest and exit with 0.
Invocation invoke_scip(const Job& job, const Parameters& parameters) {
  Invocation call;
  call.add_settings("-s", job.prefix + "scip.set", parameters);
  call.add({"-c", "read " + quoted_path(job.model)});
  if (job.start) call.add({"-c", "read " + quoted_path(*job.start)});
  call.add({"-c", "optimize", "-c", "write solution " + quoted_path(job.solution), "-c", "quit"});
  return call;
}

/// For a quadratic objective and for indicators.
bool is_scips_column(std::string_view name) {
  return name == "quadobjvar" || name == "qmatrixvar" || name.starts_with("indslack_") ||
         name.starts_with("indlin") || name.ends_with("_neg");
}

/// From "time | node | ... | dualbound | primalbound | gap | compl."
std::optional<double> scips_root_bound(std::string_view line) {
  std::vector<std::string_view> cells;
  for (std::size_t bar = 0; (bar = line.find('|')) != std::string_view::npos;
       line.remove_prefix(bar + 1))
    cells.push_back(trim(line.substr(0, bar)));
  return cells.size() > 6 && cells[1] == "1" ? parse_number(cells.end()[-3]) : std::nullopt;
}

}  // namespace

Profile scip_profile() {
  return {
      .name = "scip",
      .program = "scip",
      .package = "pyscipopt",
      .capabilities = {true, true, true, true, true, true, true},
      .parameters = scip_parameters,
      .invoke = invoke_scip,
      .start_format = StartFormat::NameValue,
      .start_suffix = ".sol",
      .partial_start_suffix = ".mst",
      .optimal_closes_gap = true,
      .is_own_column = is_scips_column,
      .log = {.version = "SCIP version ",
              .figures = {{"Primal Bound", ":", Figure::Objective},
                          {"Dual Bound", ":", Figure::Bound},
                          {"Solving Time (sec)", ":", Figure::Seconds},
                          {"Solving Nodes", ":", Figure::Nodes}},
              .faults = {{"parameter <", Fault::Parameter}},
              .root_bound = scips_root_bound},
      .rejects =
          "minus-before-bracket number-alone reference-row set-pairs sets-heading semi-threshold "
          "missing-rhs-section mps-long-line qsection indicators-before-quadratic "
          "sets-after-quadratic constant-on-left two-sided-row integer-only-in-section "
          "spaced-power quadratic-not-halved general-constraint two-way-indicator name-255 "
          "bracket-name",
      .misreads =
          "semi-without-lower set-name-on-member second-set semi-integer-section "
          "sense-in-comment negative-upper quadobj-both-triangles qmatrix-asymmetric "
          "set-markers fortran-exponent semi-without-upper lazy-level bound-after-free "
          "negative-semi dollar-name keyword-name small-entry"};
}

}  // namespace svmip
