#include "svmip/lp/tokens.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "svmip/base/named.hpp"
#include "svmip/modelfile/builder.hpp"
#include "svmip/text/limits.hpp"

namespace svmip {
namespace {

// Longer spellings come before their prefixes.
constexpr std::array<Named<LpSection>, 47> kKeywords{{{"minimize", LpSection::Minimise},
                                                      {"minimise", LpSection::Minimise},
                                                      {"minimum", LpSection::Minimise},
                                                      {"min", LpSection::Minimise},
                                                      {"maximize", LpSection::Maximise},
                                                      {"maximise", LpSection::Maximise},
                                                      {"maximum", LpSection::Maximise},
                                                      {"max", LpSection::Maximise},
                                                      {"subject to", LpSection::Rows},
                                                      {"such that", LpSection::Rows},
                                                      {"s.t.", LpSection::Rows},
                                                      {"st.", LpSection::Rows},
                                                      {"st", LpSection::Rows},
                                                      {"lazy constraints", LpSection::Rows},
                                                      {"user cuts", LpSection::Rows},
                                                      {"bounds", LpSection::Bounds},
                                                      {"bound", LpSection::Bounds},
                                                      {"general constraints", LpSection::General},
                                                      {"general constraint", LpSection::General},
                                                      {"gencons", LpSection::General},
                                                      {"g.c.", LpSection::General},
                                                      {"generals", LpSection::Generals},
                                                      {"general", LpSection::Generals},
                                                      {"gen", LpSection::Generals},
                                                      {"integers", LpSection::Generals},
                                                      {"integer", LpSection::Generals},
                                                      {"binaries", LpSection::Binaries},
                                                      {"binary", LpSection::Binaries},
                                                      {"bin", LpSection::Binaries},
                                                      {"semi-continuous", LpSection::Semi},
                                                      {"semi continuous", LpSection::Semi},
                                                      {"semi integers", LpSection::SemiIntegers},
                                                      {"semi integer", LpSection::SemiIntegers},
                                                      {"semi-integers", LpSection::SemiIntegers},
                                                      {"semi-integer", LpSection::SemiIntegers},
                                                      {"s.i.", LpSection::SemiIntegers},
                                                      {"s.c.", LpSection::Semi},
                                                      {"partial integers", LpSection::Unsupported},
                                                      {"partial integer", LpSection::Unsupported},
                                                      {"p.i.", LpSection::Unsupported},
                                                      {"semis", LpSection::Semi},
                                                      {"semi", LpSection::Semi},
                                                      {"sos", LpSection::Sets},
                                                      {"pwlobj", LpSection::CurvedCost},
                                                      {"pwl", LpSection::Unsupported},
                                                      {"scenario", LpSection::Unsupported},
                                                      {"end", LpSection::End}}};

constexpr std::array<Named<TokenKind>, 17> kSymbols{{{"<->", TokenKind::Equivalent},
                                                     {"->", TokenKind::Implies},
                                                     {"<=", TokenKind::Less},
                                                     {"=<", TokenKind::Less},
                                                     {">=", TokenKind::Greater},
                                                     {"=>", TokenKind::Greater},
                                                     {"==", TokenKind::Equal},
                                                     {"<", TokenKind::Less},
                                                     {">", TokenKind::Greater},
                                                     {"=", TokenKind::Equal},
                                                     {"+", TokenKind::Plus},
                                                     {"-", TokenKind::Minus},
                                                     {"*", TokenKind::Times},
                                                     {"^", TokenKind::Power},
                                                     {"[", TokenKind::Open},
                                                     {"]", TokenKind::Close},
                                                     {":", TokenKind::Colon}}};

/// By character. It is a table because every character of a file is looked up.
constexpr auto kEndsName = [] {
  std::array<bool, 256> table{};
  for (const unsigned char symbol : std::string_view("+-*^<>=:]")) table[symbol] = true;
  return table;
}();

/// Gurobi's names may hold anything within brackets, as in x[1,-2].
std::size_t name_length(std::string_view text) {
  std::size_t depth = 0;
  std::size_t at = 0;
  text = text.substr(0, kLongestName + 1);
  for (; at < text.size() && text[at] != ' ' && text[at] != '\t'; ++at) {
    if (depth == 0 && kEndsName[static_cast<unsigned char>(text[at])]) break;
    if (text[at] == '[') ++depth;
    if (text[at] == ']') --depth;
  }
  return at;
}

}  // namespace

void LpTokens::scan_to(std::size_t ahead) {
  for (std::string_view line; ahead_.size() <= ahead;) {
    if (!rest_.empty()) {
      scan_token();
    } else if (input_.next(line)) {
      start_line(line);
    } else {
      ahead_.push_back({.text = "the end of the file", .line = input_.line_number()});
    }
  }
}

Token LpTokens::take() {
  peek();
  Token token = std::move(ahead_.front());
  ahead_.pop_front();
  return token;
}

bool LpTokens::accept(TokenKind kind) {
  if (peek().kind != kind) return false;
  ahead_.pop_front();
  return true;
}

std::size_t LpTokens::scan_section(std::string_view line) {
  // Few lines start with a word that has only a keyword's characters.
  const auto* const stop = std::ranges::find_if_not(
      line, [](char c) { return ((c | ' ') >= 'a' && (c | ' ') <= 'z') || c == '.' || c == '-'; });
  if (stop - line.begin() < 2 || (stop != line.end() && *stop != ' ' && *stop != '\t')) return 0;
  const std::string start = lower_case(line.substr(0, 24));
  for (const auto& [keyword, section] : kKeywords) {
    if (!start.starts_with(keyword)) continue;
    const std::string_view rest = line.substr(keyword.size());
    if (!rest.empty() && rest.front() != ' ' && rest.front() != '\t') continue;
    // A row or a column may be called like a keyword.
    if (trim(rest).find_first_of(":<>=") == 0 || lower_case(trim(rest)) == "free") continue;
    ahead_.push_back({TokenKind::Section, std::string(line.substr(0, keyword.size())), 0, section,
                      input_.line_number()});
    skipping_ = section == LpSection::Unsupported;
    whole_words_ = section == LpSection::General || section == LpSection::CurvedCost;
    ended_ = section == LpSection::End;
    // Gurobi lets these headings go on.
    if (section <= LpSection::Maximise && lower_case(trim(rest)).starts_with("multi-objective")) {
      ahead_.push_back({TokenKind::Section, "multi-objectives", 0, LpSection::Unsupported,
                        input_.line_number()});
      skipping_ = true;
    }
    if (const auto level = parse_number(trim(rest)); level && keyword == "lazy constraints") {
      ahead_.back().value = *level;
      return line.size();
    }
    return keyword.size();
  }
  return 0;
}

void LpTokens::start_line(std::string_view line) {
  constexpr std::string_view kTitle = "\\Problem name:";
  if (line.starts_with(kTitle)) problem_name_ = trim(line.substr(kTitle.size()));
  from_gurobi_ |= line.starts_with("\\ LP format - for model browsing");
  if (line.size() > 510) long_lines_.push_back(input_.line_number());
  line = trim(line.substr(0, line.find('\\')));
  if (ended_ && !line.empty())
    input_.fail("the model goes on after End; if a column is called end, rename it");
  line.remove_prefix(scan_section(line));
  if (!skipping_) rest_ = line;
  line_started_ = false;
}

void LpTokens::scan_token() {
  std::size_t blanks = 0;
  while (blanks < rest_.size() && (rest_[blanks] == ' ' || rest_[blanks] == '\t')) ++blanks;
  rest_.remove_prefix(blanks);
  Token token{.kind = TokenKind::Name,
              .line = input_.line_number(),
              .after_space = !std::exchange(line_started_, true) || blanks > 0};
  std::size_t length = rest_.front() == '[' ? 0 : name_length(rest_);
  if (whole_words_) {
    length = std::min(rest_.size(), rest_.find_first_of(" \t"));
  } else if (rest_.starts_with("<-") && !rest_.starts_with("<->") && ahead_.size() > 2 &&
             ahead_.end()[-2].kind == TokenKind::Equal) {
    token.kind = TokenKind::ImpliedBy;  // As in "z = 1 <- x >= 2". Elsewhere it is "< -".
    length = 2;
  } else if ((rest_.front() >= '0' && rest_.front() <= '9') || rest_.front() == '.') {
    const auto [stop, error] =
        std::from_chars(rest_.data(), rest_.data() + rest_.size(), token.value);
    if (error == std::errc::result_out_of_range) token.value = beyond_doubles({rest_.data(), stop});
    if (error == std::errc::invalid_argument)
      input_.fail("'{}' is not a number; correct it", excerpt(rest_.substr(0, length)));
    // Some writers label rows with bare numbers or with names that start like one.
    if (!rest_.substr(length).starts_with(':')) {
      token.kind = TokenKind::Number;
      length = static_cast<std::size_t>(stop - rest_.data());
    }
  } else if (rest_.front() == '/') {
    token.kind = TokenKind::Divide;
    length = 1;
  } else if (length == 0) {
    const auto* symbol = std::ranges::find_if(kSymbols, [&](const auto& each) {
      return rest_.front() == each.name.front() && rest_.starts_with(each.name);
    });
    token.kind = symbol->value;
    length = symbol->name.size();
  } else if (from_gurobi_ && !rest_.substr(length).starts_with('^')) {
    length = std::min(rest_.size(), rest_.find_first_of(" \t:", length));
  }
  token.text = rest_.substr(0, length);
  input_.require_short(token.text);
  ahead_.push_back(std::move(token));
  rest_.remove_prefix(length);
}

}  // namespace svmip
