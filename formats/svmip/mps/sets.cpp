#include "svmip/mps/sets.hpp"

#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

/// A column or a set may be called S1 too.
bool is_set_heading(const MpsContext& context) {
  const std::vector<std::string_view>& words = context.words;
  if (words[0].size() != 2 || !contains("s1 s2 s3", lower_case(words[0]))) return false;
  if (words.size() == 5) return false;
  if (!context.builder.has_set() || words.size() == 4) return true;
  if (words.size() == 3) return !context.builder.find_column(words[1]) || !parse_number(words[2]);
  return !context.builder.find_column(words[0]) || (words.size() == 2 && !parse_number(words[1]));
}

}  // namespace

void add_set_member(MpsContext& context, ColumnId column, std::optional<double> weight) {
  if (context.builder.add_member(column, weight)) return;
  context.input.fail("column '{}' is in this set twice; remove one",
                     excerpt(context.builder.model().column(column).name));
}

bool read_set_line(MpsContext& context) {
  std::vector<std::string_view>& words = context.words;
  if (is_set_heading(context)) {
    const std::size_t name = words.size() > 2 && words[1] == "SOS" ? 2 : 1;
    return context.builder.start_set(words[0], name < words.size() ? words[name] : "");
  }
  if (const std::string_view last = words.back();
      contains(last, ":") && !context.builder.find_column(last)) {
    words.back() = last.substr(0, last.rfind(':'));
    words.push_back(last.substr(last.rfind(':') + 1));
  }
  if (words.size() == 5 && context.builder.has_set()) {
    context.builder.resume_set(words[0]);
    context.note(Trait::SetPairs);
    add_set_member(context, context.known_column(words[1]), context.number(words[2]));
    words.erase(words.begin() + 1, words.begin() + 3);
  }
  if (!context.builder.has_set() || words.size() > 3)
    context.input.fail("expected S1 or S2 and a name, and then a line for each COLUMN WEIGHT");
  const bool weighted = words.size() == 3 || (words.size() == 2 && parse_number(words[1]));
  if (words.size() == (weighted ? 3 : 2)) {
    context.note(Trait::SetNameOnMember);
    if (context.builder.resume_set(words[0])) context.note(Trait::InterleavedSets);
  }
  add_set_member(context, context.known_column(words[words.size() - (weighted ? 2 : 1)]),
                 weighted ? std::optional(context.number(words.back())) : std::nullopt);
  return true;
}

}  // namespace svmip
