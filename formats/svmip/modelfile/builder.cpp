#include "svmip/modelfile/builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "svmip/base/strings.hpp"
#include "svmip/model/fresh_names.hpp"

namespace svmip {

ModelBuilder::ModelBuilder(std::string path, ModelFormat format) {
  file_.path = std::move(path);
  file_.format = format;
}

std::optional<ColumnId> ModelBuilder::find_column(std::string_view name) const {
  const auto found = column_ids_.find(name, file_.model.columns());
  return found ? std::optional(column_at(*found)) : std::nullopt;
}

std::optional<RowId> ModelBuilder::find_row(std::string_view name) const {
  // Columns tend to list rows in order, and in a large model a look-up by hash misses the cache.
  if (++last_found_ < rows_.size() && !has_duplicate_rows_ && rows_[last_found_].name == name)
    return row_at(last_found_);
  const auto found = row_ids_.find(name, rows_);
  if (!found) return std::nullopt;
  last_found_ = *found;
  return row_at(*found);
}

ColumnId ModelBuilder::column(std::string_view name, std::size_t line) {
  if (const auto found = find_column(name)) return *found;
  const ColumnId id = file_.model.add_column({std::string(name)});
  column_ids_.add(name, index(id));
  file_.column_lines.push_back(line);
  return id;
}

RowId ModelBuilder::add_row(Row row, std::size_t line) {
  const RowId id = row_at(rows_.size());
  if (row_ids_.find(row.name, rows_)) {
    note(file_.format == ModelFormat::Lp ? Trait::RepeatedRowName : Trait::DuplicateName, line,
         row.name);
    has_duplicate_rows_ = true;
    if (file_.format == ModelFormat::Lp) row.name.clear();
  } else if (!row.name.empty()) {
    row_ids_.add(row.name, index(id));
  }
  rows_.push_back(std::move(row));
  file_.row_lines.push_back(line);
  return id;
}

void ModelBuilder::add_converse(Converse converse, std::size_t line) {
  note(Trait::TwoWayIndicator, line);
  if (converse.both_ways) add_indicator(converse.indicator);
  converses_.push_back(converse);
}

GeneralConstraint* ModelBuilder::start_general(std::string_view function, std::string_view name,
                                               std::size_t line) {
  const std::optional<GeneralKind> kind = general_kind(function);
  note(
      kind ? Trait::GeneralConstraint : Trait::Unsupported, line,
      fmt::format("the general constraint '{}', of the kind {}", excerpt(name), excerpt(function)));
  return kind ? &generals_.emplace_back(GeneralConstraint{*kind, std::string(name), line})
              : nullptr;
}

GeneralConstraint& ModelBuilder::start_curved_cost(ColumnId column, std::size_t line) {
  note(Trait::GeneralConstraint, line);
  return generals_.emplace_back(GeneralConstraint{
      GeneralKind::PwlObjective, model().column(column).name + "_pwl", line, {column}});
}

bool ModelBuilder::start_set(std::string_view type, std::string_view name) {
  const std::string word = lower_case(type);
  if (word != "s1" && word != "s2") return false;
  sets_.push_back({std::string(name), word == "s1" ? SosType::One : SosType::Two, {}});
  set_ids_[std::string(name)] = present_set_ = sets_.size() - 1;
  return true;
}

bool ModelBuilder::resume_set(std::string_view name) {
  const auto found = set_ids_.find(name);
  return found != set_ids_.end() && std::exchange(present_set_, found->second) != found->second;
}

bool ModelBuilder::add_member(ColumnId column, std::optional<double> weight) {
  std::vector<Term>& members = sets_[present_set_].members;
  members.push_back({column, weight.value_or(members.empty() ? 1 : members.back().value + 1)});
  return members_.emplace(present_set_, column).second;
}

void ModelBuilder::note(Trait trait, std::size_t line, std::string_view subject) {
  file_.traits.push_back({trait, line, std::string(subject)});
}

/// Writers leave sets unnamed, or give them all one name.
void ModelBuilder::finish_sets() {
  if (sets_.empty()) return;
  FreshNames fresh(file_.model);
  std::set<std::string> names;
  for (OrderedSet& set : sets_) {
    while (set.name.empty() || !names.insert(set.name).second)
      set.name = fresh(fmt::format("sos{}", names.size() + 1));
    file_.model.add_set(std::move(set));
  }
}

ModelFile ModelBuilder::finish() {
  std::vector<std::size_t> ends(rows_.size() + 1);
  for (const Entry& entry : entries_) ++ends[index(entry.row) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Term> terms(entries_.size());
  for (const Entry& entry : entries_) terms[ends[index(entry.row)]++] = {entry.column, entry.value};
  entries_ = std::vector<Entry>();

  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (rows_[i].name.empty()) {
      file_.unnamed_rows.push_back(row_at(i));
      rows_[i].name = fmt::format("r{}", i + 1);
      while (row_ids_.find(rows_[i].name, rows_)) rows_[i].name += '_';
    }
  }
  file_.model.reserve(terms.size());
  for (std::size_t i = 0, start = 0; i < rows_.size(); start = ends[i++]) {
    file_.model.add_row(std::move(rows_[i]), std::span(terms).subspan(start, ends[i] - start));
  }
  file_.model.set_quadratic(std::move(quadratic_));
  std::ranges::sort(indicators_, {}, &Indicator::row);
  for (const Indicator& indicator : indicators_) file_.model.add_indicator(indicator);
  for (auto& [row, quadratic] : quadratic_rows_) {
    if (file_.model.indicator_of(row) == nullptr) {
      file_.model.add_quadratic(row, std::move(quadratic));
    } else {
      note(Trait::Unsupported, 0,
           fmt::format("the indicator on quadratic row '{}'", excerpt(file_.model.row(row).name)));
    }
  }
  for (const ColumnId column : semis_) file_.model.make_semi(column);
  finish_sets();
  add_general(generals_, converses_, file_);
  return std::move(file_);
}

}  // namespace svmip
