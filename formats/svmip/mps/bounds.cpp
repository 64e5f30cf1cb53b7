#include "svmip/mps/bounds.hpp"

#include <utility>

#include "svmip/base/strings.hpp"

namespace svmip {

void MpsBounds::read_line() {
  const std::vector<std::string_view>& words = context_.words;
  const std::string type = lower_case(words[0]);
  const bool valued = type == "up" || type == "lo" || type == "fx" || type == "li" || type == "ui";
  const bool semi = type == "sc" || type == "si";
  if (!valued && !semi && type != "fr" && type != "mi" && type != "pl" && type != "bv") {
    context_.input.fail(
        "'{}' is not a bound type; use UP, LO, FX, FR, MI, PL, BV, LI, UI, SC or SI",
        excerpt(words[0]));
  }
  const std::size_t size = words.size();
  if (size < (valued ? 3 : 2) || size > 4)
    context_.input.fail("expected TYPE SET COLUMN{}", valued ? " VALUE" : "");
  const bool named_set =
      size == 4 ||
      (size == 3 && !valued && (context_.builder.find_column(words[2]) || !parse_number(words[2])));
  if (named_set && !first_set_) first_set_ = words[1];
  in_later_set_ = named_set && first_set_ != words[1];
  if (in_later_set_ && !std::exchange(has_later_set_, true))
    context_.note(Trait::SecondSet, excerpt(words[1]));
  const ColumnId id = context_.late_column(words[named_set ? 2 : 1], Trait::ColumnOnlyInBounds);
  given_.resize(context_.builder.model().columns().size());
  given_[index(id)].line = context_.input.line_number();
  std::optional<double> value;
  if (valued || (semi && size == (named_set ? 4 : 3)))
    value = as_bound(context_.side(words.back()));
  semi ? set_semi(id, type, value) : set(id, type, value.value_or(0));
}

void MpsBounds::set(ColumnId id, const std::string& type, double value) {
  Column& column = context_.builder.model().column(id);
  if (type == "bv" || type == "li" || type == "ui") column.domain = Domain::Integer;
  Given& given = given_[index(id)];
  const bool sets_lower = contains("lo li fx fr mi bv", type);
  const bool sets_upper = contains("up ui fx fr pl bv", type);
  if ((sets_lower && given.lower) || (sets_upper && given.upper))
    context_.note(in_later_set_ ? Trait::Unsupported : Trait::SecondBound,
                  in_later_set_ ? fmt::format("a second set of bounds, with another for '{}'",
                                              excerpt(column.name))
                                : column.name);
  if (type == "bv") {  // It narrows earlier bounds, as in Gurobi.
    column.lower = std::max(column.lower, 0.0);
    column.upper = std::min(column.upper, 1.0);
  } else {
    if (sets_lower) column.lower = type == "fr" || type == "mi" ? -kInfinity : value;
    if (sets_upper) column.upper = value;
    if (type == "fr" || type == "pl") column.upper = kInfinity;
  }
  given.lower |= sets_lower;
  given.upper |= sets_upper;
}

void MpsBounds::set_semi(ColumnId id, const std::string& type, std::optional<double> upper) {
  Column& column = context_.builder.model().column(id);
  if (type == "si") context_.note(Trait::SemiIntegerBound, column.name);
  if (type == "sc" && column.is_integer()) context_.note(Trait::SemiBoundOnInteger, column.name);
  if (upper.value_or(0) == 0) context_.note(Trait::SemiWithoutUpper, column.name);
  if (type == "si") column.domain = Domain::Integer;
  set(id, "up", upper.value_or(column.upper));
  context_.builder.make_semi(id);
  given_[index(id)].semi = true;
}

/// The defaults here are those of CPLEX and Coin.
void MpsBounds::finish(std::span<const std::size_t> lines) {
  ModelBuilder& builder = context_.builder;
  given_.resize(builder.model().columns().size());
  for (std::size_t j = 0; j < given_.size(); ++j) {
    Column& column = builder.model().column(column_at(j));
    const Given& given = given_[j];
    const std::size_t line = j < lines.size() ? lines[j] : given.line;
    if (column.is_integer() && !given.upper) {
      if (!given.lower) column.upper = 1;
      builder.note(given.lower ? Trait::IntegerWithLowerOnly : Trait::IntegerWithoutBounds, line,
                   column.name);
    }
    if (given.semi && !given.lower) builder.note(Trait::SemiWithoutLower, given.line, column.name);
    if (column.upper < 0 && !given.lower) {
      column.lower = -kInfinity;
      builder.note(Trait::NegativeUpper, line, column.name);
    }
  }
}

}  // namespace svmip
