#include <fmt/ranges.h>

#include "console.hpp"

namespace svmip::cli {
namespace {

constexpr std::size_t kMostInText = 20;
constexpr std::size_t kLongestText = 200;

std::string shortened(const std::string& text) {
  if (text.size() <= kLongestText) return text;
  return text.substr(0, text.rfind(' ', kLongestText)) + " ...";
}

std::string line_of(const Difference& each) {
  const std::string item(name_of(kItemNames, each.item));
  if (each.change == Edit::Renamed)
    return fmt::format("~ {} {} is now {}", item, each.before, each.after);
  const std::string place =
      each.item == Item::Coefficient ? fmt::format("{} of {} in {}", item, each.part, each.name)
      : each.part.empty()            ? fmt::format("{} {}", item, each.name)
                                     : fmt::format("{} {}, {}", item, each.name, each.part);
  if (each.change == Edit::Changed)
    return fmt::format("~ {}: {} -> {}", place, shortened(each.before), shortened(each.after));
  return fmt::format("{} {}: {}", each.change == Edit::Added ? '+' : '-', place,
                     shortened(each.before + each.after));
}

void print_comparison(const ModelDiff& comparison) {
  std::size_t total = 0;
  for (const auto& [change, item, count, families] : comparison.counts) {
    const std::string_view noun = name_of(kItemNames, item);
    std::vector<std::string> parts;
    parts.reserve(families.size());
    for (const auto& [family, own] : families)
      parts.push_back(own > 1 ? fmt::format("{} ({})", family, own) : family);
    fmt::print(
        "{}: {}\n",
        change == Edit::Changed && item != Item::Coefficient
            ? fmt::format("{} to {}", count_of(count, "change"),
                          item == Item::Objective ? "the objective" : fmt::format("{}s", noun))
            : fmt::format("{} {}", count_of(count, noun), name_of(kEditNames, change)),
        printable(fmt::format("{}", fmt::join(parts, ", "))));
    total += count;
  }
  if (!comparison.differences.empty()) fmt::print("\n");
  for (const Difference& each : comparison.differences)
    fmt::print("{}\n", printable(line_of(each)));
  if (total > comparison.differences.size())
    fmt::print("and {} more; --most lists them\n", total - comparison.differences.size());
}

}  // namespace

ExitCode run_diff(const Arguments& arguments) {
  DiffOptions options = arguments.diff;
  options.most = arguments.most.value_or(arguments.json ? options.most : kMostInText);
  const ModelDiff comparison = diff(arguments.model, arguments.other_model, options);
  print_notices(comparison.notices);
  if (arguments.json) {
    print_json(json_of(comparison));
  } else if (comparison.counts.empty()) {
    fmt::print("the models {}\n", options.structure ? "have the same structure" : "are the same");
  } else {
    print_comparison(comparison);
  }
  return comparison.counts.empty() ? ExitCode::Done : ExitCode::CheckFailed;
}

}  // namespace svmip::cli
