#include "svmip/lp/general.hpp"

#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

/// As in "(2," and "-4.5)".
std::optional<double> number_in_point(std::string_view word) {
  if (word.starts_with('(')) word.remove_prefix(1);
  if (word.ends_with(',') || word.ends_with(')')) word.remove_suffix(1);
  return parse_number(word);
}

bool is_label(const Token& token) { return token.text.size() > 1 && token.text.ends_with(':'); }

/// Up to the function's first bracket: "[NAME:] RESULT = FUNCTION", with "( ORDER )" after NORM.
GeneralConstraint* start_constraint(LpTokens& tokens, ModelBuilder& builder,
                                    const std::string& path) {
  const std::size_t line = tokens.peek().line;
  std::string name = is_label(tokens.peek()) ? tokens.take().text : ":";
  name.pop_back();
  const std::string result = tokens.take().text;
  if (tokens.take().text != "=")
    throw FileError("{}:{}: expected a general constraint such as 'r = MAX ( x , y )', with spaces",
                    path, line);
  std::string function = tokens.take().text;
  if (lower_case(function) == "norm") {
    function += " " + tokens.peek(1).text;
    for (int k = 0; k < 3; ++k) tokens.take();
  }
  GeneralConstraint* const general = builder.start_general(function, name, line);
  if (general != nullptr) general->columns.push_back(builder.column(result));
  return general;
}

}  // namespace

void read_general_section(LpTokens& tokens, LpSection section, ModelBuilder& builder,
                          const std::string& path) {
  const auto goes_on = [&] { return tokens.peek().kind == TokenKind::Name; };
  while (goes_on()) {
    GeneralConstraint* general = nullptr;
    if (section == LpSection::General) {
      general = start_constraint(tokens, builder, path);
    } else {
      const Token label = tokens.take();
      general = &builder.start_curved_cost(
          builder.column(label.text.substr(0, label.text.rfind(':'))), label.line);
    }
    while (goes_on() && !is_label(tokens.peek()) && tokens.peek(1).text != "=") {
      const std::string word = tokens.take().text;
      if (general == nullptr || (word.size() == 1 && contains("(),:", word))) continue;
      if (const std::optional<double> number = number_in_point(word)) {
        general->numbers.push_back(*number);
      } else {
        general->columns.push_back(builder.column(word));
      }
    }
  }
}

}  // namespace svmip
