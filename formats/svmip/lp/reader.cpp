#include "svmip/lp/reader.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "svmip/base/strings.hpp"
#include "svmip/lp/general.hpp"
#include "svmip/lp/tokens.hpp"
#include "svmip/modelfile/builder.hpp"

namespace svmip {
namespace {

struct Expression {
  std::vector<Term> terms;
  std::vector<QuadraticTerm> quadratic;
  std::optional<double> constant;
};

bool is_relation(TokenKind kind) {
  return kind == TokenKind::Less || kind == TokenKind::Greater || kind == TokenKind::Equal;
}

bool is_infinity(const Token& token) {
  if (token.kind != TokenKind::Name || token.text.size() > 8) return false;
  const std::string word = lower_case(token.text);
  return word == "inf" || word == "infinity";
}

TokenKind mirrored(TokenKind relation) {
  if (relation == TokenKind::Equal) return relation;
  return relation == TokenKind::Less ? TokenKind::Greater : TokenKind::Less;
}

/// Applies "item RELATION value" to a row or a column.
template <typename Item>
void constrain(Item& item, TokenKind relation, double value) {
  if (relation != TokenKind::Less) item.lower = value;
  if (relation != TokenKind::Greater) item.upper = value;
}

class LpReader {
 public:
  explicit LpReader(InputFile& input)
      : input_(input), tokens_(input), builder_(input.path(), ModelFormat::Lp) {}

  ModelFile read() {
    if (tokens_.peek().kind != TokenKind::Section || tokens_.peek().section > LpSection::Maximise) {
      fail("Minimize or Maximize, with which an LP file starts");
    }
    read_objective(tokens_.take().section);
    while (tokens_.peek().kind == TokenKind::Section && tokens_.peek().section != LpSection::End) {
      if (tokens_.peek().section <= LpSection::Maximise) fail("one objective only");
      read_section(tokens_.take());
    }
    if (!tokens_.accept(TokenKind::Section)) note(Trait::MissingEnd);
    if (tokens_.peek().kind != TokenKind::EndOfFile) fail("nothing after End");
    if (builder_.rows() == 0) note(Trait::EmptyExpression, "no rows");
    for (const std::size_t line : tokens_.long_lines()) builder_.note(Trait::LongLine, line);
    for (const ColumnId id : binaries_) {
      Column& column = builder_.model().column(id);
      column.lower = std::max(column.lower, 0.0);
      column.upper = std::min(column.upper, 1.0);
    }
    for (const auto& [id, threshold] : thresholds_) {
      Column& column = builder_.model().column(id);
      if (std::exchange(column.lower, threshold) != 0)
        note(Trait::Unsupported,
             fmt::format("both a threshold and a lower bound on '{}'", excerpt(column.name)));
    }
    if (!tokens_.problem_name().empty()) builder_.model().header().name = tokens_.problem_name();
    return builder_.finish();
  }

 private:
  [[noreturn]] void fail(std::string_view expected) {
    throw FileError("{}:{}: found '{}' but expected {}", input_.path(), tokens_.peek().line,
                    excerpt(tokens_.peek().text), expected);
  }

  void note(Trait trait, std::string_view subject = {}) { builder_.note(trait, line_, subject); }

  bool at_section_end() {
    line_ = tokens_.peek().line;
    return tokens_.peek().kind == TokenKind::Section || tokens_.peek().kind == TokenKind::EndOfFile;
  }

  Token expect(TokenKind kind, std::string_view expected) {
    if (tokens_.peek().kind != kind) fail(expected);
    return tokens_.take();
  }

  ColumnId column() {
    const Token name = expect(TokenKind::Name, "a column name");
    return builder_.column(name.text, name.line);
  }

  bool at_label() {
    const TokenKind kind = tokens_.peek().kind;
    return (kind == TokenKind::Name || kind == TokenKind::Number) &&
           tokens_.peek(1).kind == TokenKind::Colon;
  }

  std::string label() {
    if (!at_label()) return {};
    std::string name = tokens_.take().text;
    tokens_.take();
    return name;
  }

  /// +1 or -1, or nothing if no sign comes next.
  std::optional<double> sign() {
    std::optional<double> product;
    while (tokens_.peek().kind == TokenKind::Plus || tokens_.peek().kind == TokenKind::Minus) {
      if (product) note(Trait::DoubleSign);
      product = product.value_or(1) * (tokens_.take().kind == TokenKind::Minus ? -1 : 1);
    }
    return product;
  }

  double side() {
    const double factor = sign().value_or(1);
    if (!is_infinity(tokens_.peek())) {
      const Token number = expect(TokenKind::Number, "a number");
      if (std::isinf(number.value)) note(Trait::HugeNumber, excerpt(number.text));
      return as_bound(factor * number.value) + 0.0;
    }
    if (role_) note(Trait::InfiniteSide);
    if (tokens_.take().text.size() > 3) note(Trait::LongInfinity);
    return factor * kInfinity;
  }

  double coefficient() {
    if (std::isinf(tokens_.peek().value)) fail("a finite number");
    return expect(TokenKind::Number, "a number").value;
  }

  TokenKind relation() {
    if (!is_relation(tokens_.peek().kind)) fail("+, -, <=, >= or =");
    return tokens_.take().kind;
  }

  /// The terms in [ ], after the bracket that opens them.
  void read_quadratic(double factor, Expression& expression) {
    const std::size_t start = expression.quadratic.size();
    while (!tokens_.accept(TokenKind::Close)) {
      double value = factor * sign().value_or(1);
      if (tokens_.peek().kind == TokenKind::Number) value *= coefficient();
      const ColumnId first = column();
      ColumnId second = first;
      if (tokens_.accept(TokenKind::Power)) {
        if (tokens_.peek().after_space) note(Trait::SpacedPower);
        if (tokens_.peek().value != 2) fail("the power 2");
        tokens_.take();
      } else {
        if (tokens_.peek().kind == TokenKind::Name) {
          note(Trait::ProductWithoutStar);
        } else {
          expect(TokenKind::Times, "^2 or * in a quadratic term");
        }
        second = column();
      }
      expression.quadratic.push_back({first, second, first == second ? value : value / 2});
    }
    if (tokens_.accept(TokenKind::Divide)) {
      if (tokens_.peek().value != 2) fail("/ 2");
      tokens_.take();
      return;
    }
    if (in_objective_) note(Trait::QuadraticNotHalved);
    for (std::size_t k = start; k < expression.quadratic.size(); ++k)
      expression.quadratic[k].value *= 2;
  }

  Expression expression() {
    Expression result;
    for (bool first = true;; first = false) {
      const std::optional<double> factor = sign();
      const TokenKind kind = tokens_.peek().kind;
      const bool starts_term =
          kind == TokenKind::Name || kind == TokenKind::Number || kind == TokenKind::Open;
      if (!factor && (!first || !starts_term)) return result;
      double value = factor.value_or(1);
      if (tokens_.accept(TokenKind::Open)) {
        if (value < 0) note(Trait::MinusBeforeBracket);
        read_quadratic(value, result);
        continue;
      }
      if (kind == TokenKind::Number) {
        value *= coefficient();
        if (tokens_.peek().kind != TokenKind::Name) {
          result.constant = result.constant.value_or(0) + value;
          continue;
        }
        if (!tokens_.peek().after_space) note(Trait::NoSpaceAfterNumber, tokens_.peek().text);
      }
      result.terms.push_back({column(), value});
    }
  }

  void note_repeats(const Expression& sum, Trait trait, std::string_view owner) {
    last_use_.resize(builder_.model().columns().size());
    ++expressions_;
    for (const Term& term : sum.terms) {
      if (std::exchange(last_use_[index(term.column)], expressions_) == expressions_) {
        note(trait, fmt::format("{} in {}", builder_.model().column(term.column).name, owner));
      }
    }
  }

  void read_objective(LpSection sense) {
    at_section_end();
    ModelHeader& header = builder_.model().header();
    header.sense = sense == LpSection::Maximise ? Sense::Maximise : Sense::Minimise;
    if (std::string name = label(); !name.empty()) header.objective_name = std::move(name);
    const Expression sum = expression();
    in_objective_ = false;
    if (sum.terms.empty() && sum.quadratic.empty())
      note(Trait::EmptyExpression, "an empty objective");
    note_repeats(sum, Trait::DuplicateObjectiveTerm, "the objective");
    header.constant = sum.constant.value_or(0);
    for (const Term& term : sum.terms) builder_.model().column(term.column).cost += term.value;
    for (const QuadraticTerm& term : sum.quadratic) builder_.add_quadratic(term);
    if (at_section_end()) return;
    const std::string word = lower_case(tokens_.peek().text);
    const bool two_words = word + " " + lower_case(tokens_.peek(1).text) ==
                           (word == "such" ? "such that" : "subject to");
    if (!two_words && word != "st" && word != "s.t.") fail("+, - or Subject To");
    note(Trait::HeadingInLine);
    if (two_words) tokens_.take();
    Token heading = tokens_.take();
    heading.section = LpSection::Rows;
    read_section(heading);
  }

  /// Whether a number and a relation come next, as in "1 <= x".
  bool at_leading_side() {
    const TokenKind kind = tokens_.peek().kind;
    const std::size_t at = kind == TokenKind::Plus || kind == TokenKind::Minus ? 1 : 0;
    return (tokens_.peek(at).kind == TokenKind::Number || is_infinity(tokens_.peek(at))) &&
           is_relation(tokens_.peek(at + 1).kind);
  }

  void read_condition() {
    if (tokens_.peek(1).kind != TokenKind::Equal || tokens_.peek(2).kind != TokenKind::Number)
      return;
    const TokenKind arrow = tokens_.peek(3).kind;
    if (arrow != TokenKind::Implies && arrow != TokenKind::Equivalent &&
        arrow != TokenKind::ImpliedBy)
      return;
    const ColumnId binary = column();
    tokens_.take();
    if (tokens_.peek().value != 0 && tokens_.peek().value != 1) fail("0 or 1 in an indicator");
    const int trigger = static_cast<int>(tokens_.take().value);
    tokens_.take();
    const Indicator indicator{row_at(builder_.rows()), binary, trigger};
    arrow == TokenKind::Implies
        ? builder_.add_indicator(indicator)
        : builder_.add_converse({indicator, arrow == TokenKind::Equivalent}, line_);
  }

  void read_row() {
    Row row{.name = label(), .role = role_.value()};
    read_condition();
    Expression sum;
    bool has_right_side = true;
    if (at_leading_side()) {
      const double left = side();
      const TokenKind first = relation();
      if (at_number_alone()) {
        note(Trait::NumberAlone);
        sum.constant = left;
        constrain(row, first, side());
        has_right_side = false;
      } else {
        constrain(row, mirrored(first), left);
        sum = expression();
        has_right_side = is_relation(tokens_.peek().kind);
        if (has_right_side && tokens_.peek().kind != first)
          fail("both relations to point the same way");
        note(has_right_side ? Trait::TwoSidedRow : Trait::ConstantOnLeft, row.name);
      }
    } else {
      sum = expression();
    }
    if (has_right_side) {
      const TokenKind kind = relation();
      const std::size_t line = tokens_.peek().line;
      constrain(row, kind, side());
      if (tokens_.peek().line == line && tokens_.peek().kind != TokenKind::EndOfFile &&
          !at_label()) {
        fail("the row to end here; only a number may stand on the right");
      }
    }
    add_row(std::move(row), sum);
  }

  /// Whether all that is left of this line is one number, as in "0 >= -1".
  bool at_number_alone() {
    const TokenKind kind = tokens_.peek().kind;
    const std::size_t at = kind == TokenKind::Plus || kind == TokenKind::Minus ? 1 : 0;
    return tokens_.peek(at).kind == TokenKind::Number &&
           tokens_.peek(at + 1).line != tokens_.peek(at).line;
  }

  void add_row(Row row, const Expression& sum) {
    if (sum.constant.value_or(0) != 0) note(Trait::ConstantOnLeft, row.name);
    row.lower -= sum.constant.value_or(0);
    row.upper -= sum.constant.value_or(0);
    note_repeats(sum, Trait::DuplicateEntry, row.name);
    if (sum.terms.empty() && sum.quadratic.empty())
      note(Trait::EmptyExpression, fmt::format("empty row '{}'", excerpt(row.name)));
    const RowId id = builder_.add_row(std::move(row), line_);
    for (const Term& term : sum.terms) builder_.add_entry(id, term.column, term.value);
    for (const QuadraticTerm& term : sum.quadratic) builder_.add_quadratic(id, term);
  }

  void read_bound() {
    std::optional<std::pair<TokenKind, double>> leading;
    if (at_leading_side()) {
      const double value = side();
      leading = {mirrored(relation()), value};
    }
    const ColumnId id = column();
    Column& bounded = builder_.model().column(id);
    if (!leading && lower_case(tokens_.peek().text) == "free") {
      tokens_.take();
      bounded.lower = -kInfinity;
      bounded.upper = kInfinity;
      freed_.insert(id);
      return;
    }
    if (freed_.contains(id)) note(Trait::BoundAfterFree, bounded.name);
    if (leading) constrain(bounded, leading->first, leading->second);
    if (leading && !is_relation(tokens_.peek().kind)) return;
    if (!is_relation(tokens_.peek().kind)) fail("<=, >=, = or free");
    const TokenKind kind = tokens_.take().kind;
    constrain(bounded, kind, side());
  }

  void read_integer(LpSection section) {
    if (!builder_.find_column(tokens_.peek().text))
      note(Trait::IntegerOnlyInSection, tokens_.peek().text);
    const ColumnId id = column();
    builder_.model().column(id).domain = Domain::Integer;
    if (section == LpSection::Binaries) binaries_.push_back(id);
  }

  /// Xpress lets a threshold follow the name.
  void read_semi(bool whole) {
    const ColumnId id = column();
    Column& semi = builder_.model().column(id);
    builder_.make_semi(id);
    if (whole) {
      semi.domain = Domain::Integer;
      note(Trait::SemiIntegerSection);
    }
    if (!tokens_.accept(TokenKind::Greater)) return;
    note(Trait::SemiThreshold);
    thresholds_.push_back({id, side()});
  }

  /// "[NAME:] S1::" starts a set, and "COLUMN: WEIGHT" is a member of it.
  void read_set_part() {
    const auto at_type = [&](std::size_t at) {
      return tokens_.peek(at + 1).kind == TokenKind::Colon &&
             tokens_.peek(at + 2).kind == TokenKind::Colon;
    };
    if (at_label() && (at_type(0) || at_type(2))) {
      const std::string name = at_type(0) ? "" : label();
      if (!builder_.start_set(tokens_.peek().text, name)) fail("S1 or S2");
      for (int k = 0; k < 3; ++k) tokens_.take();
      return;
    }
    if (!builder_.has_set()) fail("a set such as 's: S1:: x:1 y:2'");
    const ColumnId id = column();
    expect(TokenKind::Colon, "a colon and a weight");
    const double factor = sign().value_or(1);
    if (!builder_.add_member(id, factor * coefficient())) {
      throw FileError("{}:{}: column '{}' is in this set twice; remove one", input_.path(), line_,
                      excerpt(builder_.model().column(id).name));
    }
  }

  void read_section(const Token& heading) {
    line_ = heading.line;
    const std::string keyword = lower_case(heading.text);
    if (keyword == "bin" || keyword == "gen") note(Trait::ShortHeader, heading.text);
    if (heading.value != 0) note(Trait::LazyLevel);
    if (heading.section == LpSection::Unsupported)
      note(Trait::Unsupported, heading.text + " section");
    // In a list of columns, a line with only such a name could be either.
    if (std::exchange(in_list_, heading.section >= LpSection::Generals &&
                                    heading.section <= LpSection::Semi) &&
        builder_.find_column(heading.text)) {
      throw FileError(
          "{}:{}: '{}' is both a heading and a column, so the file is ambiguous; rename the "
          "column, or use MPS",
          input_.path(), line_, heading.text);
    }
    role_.reset();
    if (heading.section == LpSection::Rows) role_ = role_under(keyword, heading.value);
    if (heading.section == LpSection::General || heading.section == LpSection::CurvedCost)
      return read_general_section(tokens_, heading.section, builder_, input_.path());
    while (!at_section_end()) {
      if (heading.section == LpSection::Rows) {
        read_row();
      } else if (heading.section == LpSection::Bounds) {
        read_bound();
      } else if (heading.section == LpSection::Semi || heading.section == LpSection::SemiIntegers) {
        read_semi(heading.section == LpSection::SemiIntegers);
      } else if (heading.section == LpSection::Sets) {
        read_set_part();
      } else {
        read_integer(heading.section);
      }
    }
  }

  InputFile& input_;
  LpTokens tokens_;
  ModelBuilder builder_;
  std::size_t line_ = 0;  // Where the present statement starts.
  bool in_objective_ = true;
  bool in_list_ = false;
  std::optional<RowRole> role_;        // Set in a section of rows.
  std::vector<std::size_t> last_use_;  // For each column, the last expression that held it.
  std::size_t expressions_ = 0;
  std::vector<ColumnId> binaries_;
  std::vector<Term> thresholds_;
  std::unordered_set<ColumnId> freed_;
};

}  // namespace

ModelFile read_lp(InputFile& input) { return LpReader(input).read(); }

}  // namespace svmip
