// The 0-1 loss on the benchmark of Santana, Serrano, Schiffer and Vidal, beside their results.
//
//   bench_zero_one RESULTS --program SVMIP --data DIR [--only REGEX] [--seconds 20] [--docs FILE]
//
// The published figures are read from zero-one-reference.csv, which lies beside DIR.
#include <array>
#include <regex>

#include "svmip/base/strings.hpp"
#include "svmip/datafile/readers.hpp"
#include "tables.hpp"

namespace svmip::bench {
namespace {

/// The published objectives carry a solver's tolerances.
constexpr double kSame = 1e-3;

struct Counts {
  std::size_t instances = 0;
  std::size_t cplex = 0;
  std::size_t any = 0;
  std::size_t proved = 0;
  std::size_t first = 0;
  std::size_t as_good = 0;
  std::size_t better = 0;
  std::size_t contradicted = 0;
};

std::string group_of(const std::string& set) {
  std::smatch parts;
  if (std::regex_match(set, parts, std::regex(R"(n\d+d(\d+)[AB]\d)")))
    return fmt::format("Simulated, {} features", parts.str(1));
  return fmt::format("`{}`", set.substr(0, set.size() - 1));
}

std::string zero_one_table(Runner& runner) {
  const Table published = read_table(runner.data() + "/../zero-one-reference.csv");
  std::vector<std::pair<std::string, Counts>> groups;
  Counts all;
  for (std::size_t i = 0; i < published.rows(); ++i) {
    const auto figure = [&](std::string_view name) {
      return published.columns[published.find(name).value()].number(i);
    };
    const double c = figure("C");
    if (c != 1 && c != 100 && c != 10'000) continue;
    const std::string set = published.columns[0].text(i);
    const std::optional<Run> run = runner.run({set, "svm-01", c}, "svmip");
    if (!run) continue;
    auto group = std::ranges::find(groups, group_of(set), &std::pair<std::string, Counts>::first);
    if (group == groups.end()) group = groups.insert(group, {group_of(set), {}});
    const double best = figure("best_objective");
    for (Counts* const counts : {&group->second, &all}) {
      ++counts->instances;
      counts->cplex += figure("proved_by_cplex") > 0 ? 1 : 0;
      counts->any += figure("proved_by_any") > 0 ? 1 : 0;
      counts->proved += run->proved() ? 1 : 0;
      counts->first += run->proved() && figure("proved_by_any") == 0 ? 1 : 0;
      counts->as_good += run->objective <= best * (1 + kSame) ? 1 : 0;
      counts->better += run->objective < best * (1 - kSame) ? 1 : 0;
      counts->contradicted += run->bound > best * (1 + kSame) ? 1 : 0;
    }
  }
  groups.emplace_back("**All**", all);
  std::string text =
      "| Sets | Instances | Proved by CPLEX | By any of the nine | By svmip | By svmip alone | "
      "Rule as good | Rule better | Bound above their rule "
      "|\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n";
  for (const auto& [name, each] : groups) {
    text += fmt::format("| {} | {} | {} | {} | {} | {} | {} | {} | {} |\n", name, each.instances,
                        each.cplex, each.any, each.proved, each.first, each.as_good, each.better,
                        each.contradicted);
  }
  return text;
}

}  // namespace
}  // namespace svmip::bench

int main(int count, char** words) {
  return svmip::bench::run_tables(count, words, 20, {{"zero-one", svmip::bench::zero_one_table}});
}
