// The programs cbc and clp.
#include "svmip/profiles/profile.hpp"

namespace svmip {
namespace {

Parameters cbc_parameters(const Job& job) {
  Job changed = job;
  changed.threads = job.threads > 1U ? std::optional(std::min(*job.threads, 99U)) : std::nullopt;
  Parameters own;
  if (job.seconds) own.emplace_back("timeMode", "elapsed");
  if (job.gap) own.insert(own.end(), {{"allowableGap", "0"}, {"increment", "1e-9"}});
  if (job.seed) {  // To Cbc, 0 means a seed from the clock.
    changed.seed = *job.seed + 1;
    own.emplace_back("randomCbcSeed", std::to_string(*job.seed + 1));
  }
  // Its preprocessing cuts off the optimum of many small models with general integers.
  if (job.has_integers()) own.emplace_back("preprocess", "off");
  return changed.named({"seconds", "ratioGap", "threads", "randomSeed"}, own);
}

Invocation invoke_coin(const Job& job, const Parameters& parameters) {
  Invocation call{{job.model}};
  for (const auto& [name, value] : parameters) call.add({"-" + name, value});
  if (job.start) call.add({"-mipstart", *job.start});
  call.add({job.kind == "QP" ? "-barrier" : "-solve", "-solution", job.solution});
  if (job.folder) call.add({"-saveSolution", job.solution + ".bin"});
  return call;
}

/// Cbc's progress lines also come from its sub-problems, so only its summary is believed.
LogGrammar coin_log() {
  return {.version = "Version: ",
          .figures = {{"Objective value:", ":", Figure::Objective},
                      {"Lower bound:", ":", Figure::FixedPointBound},
                      {"", "Exiting as integer gap of", Figure::Gap},
                      {"Cbc0013I", " to ", Figure::RootBound},
                      {"Total time", "(Wallclock seconds)", Figure::Seconds},
                      {"Optimal objective ", "iterations time", Figure::Seconds},
                      {"Enumerated nodes", ":", Figure::Nodes}},
          .faults = {{"No match for ", Fault::Parameter},
                     {" valid range is ", Fault::Parameter},
                     {"<Possible options for ", Fault::Parameter}}};
}

}  // namespace

Profile cbc_profile() {
  return {.name = "cbc-cli",
          .program = "cbc",
          .capabilities = {.milp = true, .qp = true},
          .parameters = cbc_parameters,
          .invoke = invoke_coin,
          .start_format = StartFormat::Cbc,
          .start_suffix = ".txt",
          .optimal_closes_gap = true,
          .log = coin_log(),
          .takes_free_columns = false,
          .rejects =
              "number-alone reference-row set-pairs sets-heading set-name-on-member "
              "free-without-keyword "
              "sense-on-same-line mps-duplicate-entry column-only-in-bounds missing-rhs-section "
              "mps-long-line qmatrix qsection set-markers dollar-comment fortran-exponent "
              "semi-integer-bound semi-without-upper long-infinity constant-on-left "
              "lp-duplicate-entry duplicate-objective-term no-space-after-number short-header "
              "missing-end general-constraint two-way-indicator indicator unbounded-semi "
              "quadratic-row name-160",
          .misreads =
              "second-set semi-threshold semi-integer-section space-in-name negative-upper "
              "quadobj-both-triangles undeclared-column lazy-level two-sided-row maximise "
              "lp-constant lp-quadratic miqp silent-indicator negative-semi name-100 "
              "bracket-name keyword-name vanishing-entry"};
}

Profile clp_profile() {
  return {.name = "clp-cli",
          .program = "clp",
          .capabilities = {.qp = true},
          .parameters =
              [](const Job& job) {
                return job.named({"seconds", "", "", ""});
              },
          .invoke = invoke_coin,
          .log = coin_log(),
          .rejects =
              "unsupported free-without-keyword sense-on-same-line mps-duplicate-entry "
              "column-only-in-bounds missing-rhs-section mps-long-line qmatrix qsection "
              "dollar-comment fortran-exponent semi-integer-bound semi-without-upper "
              "long-infinity constant-on-left lp-duplicate-entry duplicate-objective-term "
              "no-space-after-number short-header missing-end general-constraint "
              "two-way-indicator indicator quadratic-row name-160",
          .misreads =
              "space-in-name negative-upper quadobj-both-triangles undeclared-column lazy-level "
              "two-sided-row maximise lp-constant lp-quadratic integers silent-indicator sets "
              "semi name-100 bracket-name keyword-name vanishing-entry"};
}

}  // namespace svmip
