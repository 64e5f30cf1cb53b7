#include "svmip/model/family_matrix.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

std::string_view form_of(const Model& model, RowId id) {
  const Row& row = model.row(id);
  const std::string_view form = row.lower == row.upper  ? "indicator ="
                                : row.is_ranged()       ? "indicator range"
                                : row.upper < kInfinity ? "indicator <="
                                                        : "indicator >=";
  return model.indicator_of(id) != nullptr ? form : form.substr(form.find(' ') + 1);
}

std::string_view form_of(const Model& model, ColumnId id) {
  const Column& column = model.column(id);
  const bool whole = column.is_integer();
  if (column.is_binary()) return "binary";
  if (model.semi_of(id) != nullptr) return whole ? "semi-integer" : "semi-continuous";
  if (column.upper < kInfinity && column.lower > -kInfinity)
    return whole ? "integer, bounded" : "bounded";
  if (column.upper < kInfinity) return whole ? "integer, no lower bound" : "no lower bound";
  if (column.lower == -kInfinity) return whole ? "integer, free" : "free";
  if (column.lower == 0) return whole ? "integer >= 0" : ">= 0";
  return whole ? "integer, no upper bound" : "no upper bound";
}

double value_of(const Row& row) { return side_of(row); }
double value_of(const Column& column) { return column.cost; }

template <typename Id, typename Member>
std::vector<FamilyOutline> outlines_of(const Model& model, const std::vector<Member>& all,
                                       const Partition& partition) {
  std::vector<FamilyOutline> outlines;
  for (const Family& family : partition.families) {
    std::set<std::string_view> forms;
    Interval values{kInfinity, -kInfinity};
    for (const std::size_t at : family.members) {
      forms.insert(form_of(model, static_cast<Id>(at)));
      if (const double value = value_of(all[at]) + 0.0; std::isfinite(value))
        values.widen({value, value});
    }
    outlines.push_back({family.name, family.members.size(), all[family.members.front()].name,
                        join({forms.begin(), forms.end()}, " or "),
                        values.lower <= values.upper ? std::optional(values) : std::nullopt});
  }
  return outlines;
}

}  // namespace

FamilyMatrix::FamilyMatrix(const Model& whole)
    : model(whole),
      families(whole),
      outline{outlines_of<RowId>(whole, whole.rows(), families.rows),
              outlines_of<ColumnId>(whole, whole.columns(), families.columns),
              {}} {
  entries_.reserve(model.nonzeros());
  std::vector<std::vector<Entry>> waiting(outline.columns.size());
  for (std::size_t k = 0; k < outline.rows.size(); ++k) {
    std::vector<std::size_t> met;
    for (const std::size_t i : families.rows.families[k].members) {
      for (const auto& [column, value] : model.terms(row_at(i))) {
        const std::size_t place = families.columns.places[index(column)];
        if (waiting[place].empty()) met.push_back(place);
        waiting[place].push_back({row_at(i), column, value});
      }
    }
    std::ranges::sort(met);
    for (const std::size_t place : met) {
      FamilyBlock block{.rows = k, .columns = place, .sizes = {kInfinity, 0}};
      for (const Entry& entry : waiting[place]) {
        ++(entry.value > 0 ? block.positive : block.negative);
        block.sizes.widen({std::abs(entry.value), std::abs(entry.value)});
        entries_.push_back(entry);
      }
      outline.blocks.push_back(block);
      starts_.push_back(entries_.size());
      waiting[place].clear();
    }
  }
}

}  // namespace svmip
