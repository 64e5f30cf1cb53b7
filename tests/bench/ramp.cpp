// Ramp-loss proofs, beside an earlier release and three other solvers.
//
//   bench_ramp RESULTS --program SVMIP [--baseline SVMIP] [--only REGEX] [--seconds 60]
//              [--data DIR] [--docs FILE]
//
// ramp_runs.hpp explains the options. --docs rewrites the tables in that Markdown file.
#include <array>

#include "ramp_runs.hpp"
#include "svmip/base/strings.hpp"
#include "svmip/text/input_file.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip::bench {
namespace {

constexpr std::array kPaperFormulations{"svmip1", "svmip2", "gsvm1-rl", "gsvm2-rl", "milpsvm-rl"};
constexpr std::array kMainFormulations{"svmip1", "milpsvm-rl"};

std::string cell(const std::optional<Run>& run) {
  if (!run) return "";
  if (run->proved()) return fmt::format("**{:.3g} s**", run->seconds);
  return run->status == "feasible" ? fmt::format("{:.1f}%", 100 * (1 - run->bound / run->objective))
                                   : "no rule";
}

std::string objective(const std::optional<Run>& run) {
  return run && run->status != "no_solution" ? fmt::format("{:.4f}", run->objective) : "";
}

std::string speedup(const std::optional<Run>& slow, const std::optional<Run>& fast) {
  if (!slow || !fast || !slow->proved() || !fast->proved()) return "";
  return fmt::format("{:.1f}", slow->seconds / fast->seconds);
}

std::string heading(const std::vector<std::string>& titles) {
  std::string text = fmt::format("| Set | Formulation | {} |\n|---|---|", join(titles, " | "));
  for (std::size_t k = 0; k < titles.size(); ++k) text += "--:|";
  return text + '\n';
}

std::string row(const Model& model, const std::vector<std::string>& cells) {
  return fmt::format("| {} | `{}` | {} |\n", model.set, model.formulation, join(cells, " | "));
}

std::string release_table(Runner& runner) {
  std::string text = heading({"190e59d", "Now", "Times faster", "One thread", "Gain from two"});
  for (const char* set : {"n500d5", "bupa1", "pima1"}) {
    for (const char* formulation : kMainFormulations) {
      const Model model{set, formulation};
      const std::optional<Run> before = runner.run(model, "baseline");
      const std::optional<Run> now = runner.run(model, "svmip");
      const std::optional<Run> alone = runner.run(model, "svmip-1");
      text += row(
          model, {cell(before), cell(now), speedup(before, now), cell(alone), speedup(alone, now)});
    }
  }
  return text;
}

std::string real_table(Runner& runner) {
  std::string text = heading({"svmip's rule", "svmip", "Peer's rule", "Peer"});
  for (const char* set : {"bupa1", "pima1", "breast1", "heart1", "german1", "wdbc1", "wpbc1",
                          "ionosphere1", "australian1", "sonar1", "adult1"}) {
    for (const char* formulation : kMainFormulations) {
      const Model model{set, formulation};
      const std::optional<Run> ours = runner.run(model, "svmip");
      const std::optional<Run> peer =
          runner.run(model, model.formulation == "svmip1" ? "scip" : "highs");
      text += row(model, {objective(ours), cell(ours), objective(peer), cell(peer)});
    }
  }
  return text;
}

std::string paper_table(Runner& runner) {
  std::string text = heading({"Best rule", "Within 60 s", "Within 600 s"});
  int soon = 0;
  int late = 0;
  for (const int d : {2, 5, 10}) {
    for (const int n : {60, 100, 200, 500}) {
      for (const char* formulation : kPaperFormulations) {
        const Model model{fmt::format("n{}d{}", n, d), formulation};
        const std::optional<Run> first = runner.run(model, "svmip");
        const std::optional<Run> second =
            first && !first->proved() ? runner.run(model, "svmip-long") : std::nullopt;
        soon += first && first->proved() ? 1 : 0;
        late += second && second->proved() ? 1 : 0;
        text += row(model, {objective(second ? second : first), cell(first), cell(second)});
      }
    }
  }
  return text + fmt::format("| Proved | | | {} of 60 | {} of 60 |\n", soon, soon + late);
}

std::string peer_table(Runner& runner) {
  std::string text = heading({"svmip", "Cbc", "HiGHS", "SCIP"});
  for (const char* set : {"n60d2", "n100d2", "n200d2", "n60d5"}) {
    const Model model{set, "milpsvm-rl"};
    std::vector<std::string> cells;
    for (const char* solver : {"svmip", "cbc-cli", "highs", "scip"})
      cells.push_back(cell(runner.run(model, solver)));
    text += row(model, cells);
  }
  return text;
}

void write_table(const std::string& path, std::string_view name, const std::string& table) {
  const std::string marker = fmt::format("<!-- {} table -->\n", name);
  std::string text(InputFile(path).rest());
  const std::size_t start = text.find(marker);
  const std::size_t end = text.rfind(marker);
  if (start == end)
    throw InputError("{}: the two markers for the {} table are missing", path, name);
  write_file(path, text.replace(start + marker.size(), end - start - marker.size(), table));
}

void run_all(const std::string& results, std::map<std::string, std::string> flags) {
  Runner runner({results, flags["--only"], flags["--data"], flags["--program"], flags["--baseline"],
                 parse_number(flags["--seconds"]).value_or(60)});
  for (const auto& [name, make] : {std::pair("release", &release_table),
                                   {"real", &real_table},
                                   {"paper", &paper_table},
                                   {"peer", &peer_table}}) {
    const std::string table = make(runner);
    fmt::print("{}\n", table);
    if (flags.contains("--docs")) write_table(flags["--docs"], name, table);
  }
}

}  // namespace
}  // namespace svmip::bench

int main(int count, char** words) try {
  if (count % 2 != 0)
    throw svmip::InputError("usage: bench_ramp RESULTS --program SVMIP [--OPTION VALUE]...");
  std::map<std::string, std::string> flags;
  for (int k = 2; k < count; k += 2) flags[words[k]] = words[k + 1];
  svmip::bench::run_all(words[1], flags);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
