#pragma once

#include <deque>
#include <string>

#include "svmip/text/input_file.hpp"

namespace svmip {

enum class LpSection {
  Minimise,
  Maximise,
  Rows,
  Bounds,
  Generals,
  Binaries,
  SemiIntegers,
  Semi,
  Sets,
  General,     ///< Its tokens are whole words, as names,
  CurvedCost,  ///< and so are these.
  Unsupported,
  End
};

enum class TokenKind {
  Section,
  Name,
  Number,
  Plus,
  Minus,
  Times,
  Power,
  Divide,
  Open,
  Close,
  Colon,
  Less,
  Greater,
  Equal,
  Implies,
  Equivalent,
  ImpliedBy,
  EndOfFile
};

struct Token {
  TokenKind kind = TokenKind::EndOfFile;
  std::string text{};
  double value = 0;  ///< Of a number, or the level after the heading of lazy constraints.
  LpSection section = LpSection::End;
  std::size_t line = 0;
  bool after_space = true;
};

/// The tokens of an LP file. A keyword is a section only at the start of a line.
class LpTokens {
 public:
  explicit LpTokens(InputFile& input) : input_(input) {}

  const Token& peek(std::size_t ahead = 0) {
    if (ahead == 0 && !ahead_.empty()) return ahead_.front();
    scan_to(ahead);
    return ahead_[ahead];
  }
  Token take();
  /// Takes the next token if it is of this kind.
  bool accept(TokenKind kind);
  /// From the comment that CPLEX puts at the top. Empty if there is none.
  [[nodiscard]] const std::string& problem_name() const { return problem_name_; }
  /// Those longer than CPLEX reads.
  [[nodiscard]] const std::vector<std::size_t>& long_lines() const { return long_lines_; }

 private:
  void scan_to(std::size_t ahead);
  void start_line(std::string_view line);
  void scan_token();
  std::size_t scan_section(std::string_view line);

  InputFile& input_;
  std::deque<Token> ahead_;
  std::string problem_name_;
  std::vector<std::size_t> long_lines_;
  bool ended_ = false;
  std::string_view rest_;  // Of the line, which is scanned only as far as tokens are asked for.
  bool line_started_ = false;
  bool skipping_ = false;  // Inside a section whose syntax is not ours to parse.
  bool whole_words_ = false;
  bool from_gurobi_ = false;  // Then only a blank or a colon ends a name.
};

}  // namespace svmip
