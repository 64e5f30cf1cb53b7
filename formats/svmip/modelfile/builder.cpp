#include "svmip/modelfile/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace svmip {

ModelBuilder::ModelBuilder(std::string path, ModelFormat format) {
  file_.path = std::move(path);
  file_.format = format;
}

std::optional<ColumnId> ModelBuilder::find_column(std::string_view name) const {
  const auto found = column_ids_.find(name);
  return found == column_ids_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<RowId> ModelBuilder::find_row(std::string_view name) const {
  // Columns tend to list rows in order, and in a large model a look-up by hash misses the cache.
  if (++last_found_ < rows_.size() && !has_duplicate_rows_ && rows_[last_found_].name == name)
    return row_at(last_found_);
  const auto found = row_ids_.find(name);
  if (found == row_ids_.end()) return std::nullopt;
  last_found_ = index(found->second);
  return found->second;
}

ColumnId ModelBuilder::column(std::string_view name) {
  if (const auto found = find_column(name)) return *found;
  const ColumnId id = file_.model.add_column({std::string(name)});
  column_ids_.emplace(name, id);
  return id;
}

RowId ModelBuilder::add_row(Row row, std::size_t line) {
  const RowId id = row_at(rows_.size());
  if (!row.name.empty() && !row_ids_.emplace(row.name, id).second) {
    note(Trait::DuplicateName, line, row.name);
    has_duplicate_rows_ = true;
  }
  rows_.push_back(std::move(row));
  return id;
}

void ModelBuilder::note(Trait trait, std::size_t line, std::string_view subject) {
  file_.traits.push_back({trait, line, std::string(subject)});
}

ModelFile ModelBuilder::finish() {
  std::vector<std::size_t> ends(rows_.size() + 1);
  for (const Entry& entry : entries_) ++ends[index(entry.row) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Term> terms(entries_.size());
  for (const Entry& entry : entries_) terms[ends[index(entry.row)]++] = {entry.column, entry.value};
  entries_ = std::vector<Entry>();

  file_.model.reserve(terms.size());
  for (std::size_t i = 0, start = 0; i < rows_.size(); start = ends[i++]) {
    if (rows_[i].name.empty()) {
      rows_[i].name = fmt::format("r{}", i + 1);
      while (row_ids_.contains(rows_[i].name)) rows_[i].name += '_';
    }
    file_.model.add_row(std::move(rows_[i]), std::span(terms).subspan(start, ends[i] - start));
  }
  file_.model.set_quadratic(std::move(quadratic_));
  std::ranges::sort(indicators_, {}, &Indicator::row);
  for (const Indicator& indicator : indicators_) file_.model.add_indicator(indicator);
  return std::move(file_);
}

}  // namespace svmip
