// Ramp-loss proofs, beside three other solvers.
//
//   bench_ramp RESULTS --program SVMIP  [--only REGEX] [--seconds 60]
//              [--data DIR] [--docs FILE]
//
// runs.hpp explains the options. --docs rewrites the tables in that Markdown file.
#include <array>

#include "svmip/base/strings.hpp"
#include "tables.hpp"

namespace svmip::bench {
namespace {

constexpr std::array kPaperFormulations{"svmip1", "svmip2", "gsvm1-rl", "gsvm2-rl", "milpsvm-rl"};
constexpr std::array kMainFormulations{"svmip1", "milpsvm-rl"};

std::string heading(const std::vector<std::string>& titles) {
  std::string text = fmt::format("| Set | Formulation | {} |\n|---|---|", join(titles, " | "));
  for (std::size_t k = 0; k < titles.size(); ++k) text += "--:|";
  return text + '\n';
}

std::string row(const Model& model, const std::vector<std::string>& cells) {
  return fmt::format("| {} | `{}` | {} |\n", model.set, model.formulation, join(cells, " | "));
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

}  // namespace
}  // namespace svmip::bench

int main(int count, char** words) {
  using namespace svmip::bench;
  return run_tables(count, words, 60,
                    {{"real", real_table}, {"paper", paper_table}, {"peer", peer_table}});
}
