// Proofs under --max-features, beside SCIP and HiGHS.
//
//   bench_budgets RESULTS --program SVMIP --data DIR [--only REGEX] [--seconds 30] [--docs FILE]
//
// The problems are read from sparse-optima.csv, which lies beside DIR.
#include <filesystem>

#include "svmip/datafile/readers.hpp"
#include "tables.hpp"

namespace svmip::bench {
namespace {

std::string budget_table(Runner& runner) {
  const Table known = read_table(runner.data() + "/../sparse-optima.csv");
  std::string text =
      "| Set | Formulation | Features | Optimum | svmip's rule | svmip | Peer | Peer's rule | "
      "Peer's proof |\n"
      "|---|---|--:|--:|--:|--:|---|--:|--:|\n";
  for (std::size_t i = 0; i < known.rows(); ++i) {
    const auto most = static_cast<std::size_t>(known.columns[3].number(i));
    const Model model{std::filesystem::path(known.columns[0].text(i)).stem(),
                      known.columns[1].text(i), known.columns[2].number(i), most};
    const char* const peer = model.formulation == "svmip1" ? "scip" : "highs";
    const std::optional<Run> ours = runner.run(model, "svmip");
    const std::optional<Run> theirs = runner.run(model, peer);
    text += fmt::format("| {} | `{}` | {} | {:.4f} | {} | {} | `{}` | {} | {} |\n", model.set,
                        model.formulation, most, known.columns[4].number(i), objective(ours),
                        cell(ours), peer, objective(theirs), cell(theirs));
  }
  return text;
}

}  // namespace
}  // namespace svmip::bench

int main(int count, char** words) {
  return svmip::bench::run_tables(count, words, 30, {{"budgets", svmip::bench::budget_table}});
}
