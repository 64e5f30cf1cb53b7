#include "svmip/profiles/profile.hpp"

namespace svmip {
namespace {

Parameters highs_parameters(const Job& job) {
  return job.named({"time_limit", "mip_rel_gap", "threads", "random_seed"},
                   job.gap ? Parameters{{"mip_abs_gap", "1e-9"}} : Parameters());
}

Invocation invoke_highs(const Job& job, const Parameters& parameters) {
  Invocation call{{"--model_file", job.model, "--solution_file", job.solution}};
  if (job.start) call.add({"--read_solution_file", *job.start});
  call.add_settings("--options_file", job.prefix + "highs.opt", parameters);
  return call;
}

/// From "[source] processed queued leaves explored% bound ..."
std::optional<double> highs_root_bound(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line);
  const std::size_t at = words.size() > 6 && words[0] != "0" ? 1 : 0;
  return words.size() > 6 && words[at] == "0" && words[at + 3] == "0.00%"
             ? parse_number(words[at + 4])
             : std::nullopt;
}

}  // namespace

Profile highs_profile() {
  return {.name = "highs",
          .program = "highs",
          .package = "highspy",
          .capabilities = {.milp = true, .qp = true},
          .parameters = highs_parameters,
          .invoke = invoke_highs,
          .start_format = StartFormat::Highs,
          .start_suffix = ".sol",
          .log = {.version = "Running HiGHS ",
                  .figures = {{"Primal bound", "bound", Figure::Objective},
                              {"Dual bound", "bound", Figure::Bound},
                              {"Timing ", "Timing", Figure::Seconds},
                              {"HiGHS run time", ":", Figure::Seconds},
                              {"Nodes ", "Nodes", Figure::Nodes}},
                  .faults = {{"\" is unknown", Fault::Parameter},
                             {"of options file", Fault::Parameter},
                             {"for option \"", Fault::Parameter}},
                  .root_bound = highs_root_bound},
          .rejects =
              "minus-before-bracket product-without-star reference-row semi-without-lower "
              "semi-threshold "
              "compressed qmatrix-asymmetric set-markers dollar-comment semi-without-upper "
              "two-sided-row quadratic-not-halved missing-end general-constraint "
              "two-way-indicator miqp indicator silent-indicator sets negative-semi "
              "quadratic-row bracket-name inf-name keyword-name huge-entry",
          .misreads =
              "semi-integer-section sense-in-comment negative-upper mps-duplicate-entry "
              "quadobj-both-triangles semi-bound-on-integer lazy-level constant-on-left "
              "duplicate-objective-term section-name small-entry"};
}

}  // namespace svmip
