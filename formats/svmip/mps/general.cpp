#include "svmip/mps/general.hpp"

#include "svmip/base/strings.hpp"

namespace svmip {

void MpsGenerals::read_constraint_line() {
  const std::vector<std::string_view>& words = context_.words;
  ModelBuilder& builder = context_.builder;
  if (!builder.find_column(words[0]) && !parse_number(words[0])) {
    const bool norm = lower_case(words[0]) == "norm" && words.size() > 1;
    const std::string function =
        norm ? fmt::format("{} {}", words[0], words[1]) : std::string(words[0]);
    if (skipping_ && !general_kind(function)) return;
    open_ = builder.start_general(function, words.back(), context_.input.line_number());
    skipping_ = open_ == nullptr;
    return;
  }
  if (skipping_) return;
  if (open_ == nullptr)
    context_.input.fail("expected the kind of a general constraint, such as MAX");
  for (const std::string_view word : words) {
    if (const std::optional<ColumnId> column = builder.find_column(word)) {
      // A function lists its argument before its result.
      open_->columns.insert(
          open_->kind == GeneralKind::Pwl ? open_->columns.begin() : open_->columns.end(), *column);
    } else {
      open_->numbers.push_back(context_.side(word));
    }
  }
}

void MpsGenerals::read_cost_line() {
  const std::vector<std::string_view>& words = context_.words;
  if (words.size() != 3) context_.input.fail("expected COLUMN X Y");
  const ColumnId column = context_.known_column(words[0]);
  if (open_ == nullptr || open_->kind != GeneralKind::PwlObjective ||
      open_->columns.front() != column)
    open_ = &context_.builder.start_curved_cost(column, context_.input.line_number());
  open_->numbers.insert(open_->numbers.end(),
                        {context_.number(words[1]), context_.number(words[2])});
}

}  // namespace svmip
