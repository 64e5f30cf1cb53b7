#include "svmip/deploy/markdown.hpp"

#include "svmip/base/error.hpp"
#include "svmip/base/strings.hpp"
#include "svmip/rule/description.hpp"
#include "svmip/rule/scorecard.hpp"

namespace svmip {
namespace {

std::string as_plain_text(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    if (contains("\\`*_[]<|&~$", std::string_view(&c, 1))) plain += '\\';
    plain += c == '\n' || c == '\r' ? ' ' : c;
  }
  return plain;
}

std::string markdown_table(std::string_view headings, std::span<const Fact> rows) {
  std::string table = fmt::format("\n| {} |\n|---|--:|\n", headings);
  for (const auto& [name, value] : rows)
    table += fmt::format("| {} | {} |\n", as_plain_text(name), as_plain_text(value));
  return table;
}

std::string markdown_card(const PrintedCard& card) {
  std::string page = fmt::format("## {}\n", as_plain_text(card.title));
  for (const auto* rows : {&card.items, &card.risks}) {
    page += "\n";
    for (const std::vector<std::string>& row : *rows) {
      for (const std::string& cell : row) page += fmt::format("| {} ", as_plain_text(cell));
      page += "|\n";
      if (&row == &rows->front()) page += row.size() == 2 ? "|---|--:|\n" : "|--:|--:|--:|\n";
    }
  }
  for (const std::string& note : card.notes) page += fmt::format("\n{}\n", as_plain_text(note));
  return page;
}

}  // namespace

std::string format_markdown(const Classifier& classifier) {
  if (const std::optional<PrintedCard> card = printed_card(classifier)) return markdown_card(*card);
  if (const Kernel& kernel = classifier.pairs.front().rule.kernel; !kernel.is_linear())
    throw InputError("a table takes only a linear rule, and this one has the {}; use `to` libsvm",
                     kernel.describe());
  std::string page = fmt::format(
      "This rule was trained by svmip, as {} with C = {:g}. Its value f(x) is the sum of each term "
      "times its weight.\n"
      "A term such as colour=red is 1 where it holds, and otherwise 0.\n",
      as_plain_text(classifier.formulation), classifier.c);
  if (classifier.pairs.size() > 1)
    page +=
        "The class that wins most pairs is chosen, and a tie goes to the greater sum of f(x) in "
        "its favour.\n";
  for (const PairRule& pair : classifier.pairs) {
    PrintedRule shown = printed(pair, classifier);
    shown.terms.insert(shown.terms.begin(), {"(constant)", shown.intercept});
    page += fmt::format("\n## {}\n", as_plain_text(describe_choice(pair, classifier)));
    page += markdown_table("Term | Weight", shown.terms);
    if (pair.calibration) page += fmt::format("\n`{}`\n", describe(*pair.calibration));
    if (!shown.fills.empty()) page += markdown_table("If this is missing | Take", shown.fills);
  }
  return page;
}

}  // namespace svmip
