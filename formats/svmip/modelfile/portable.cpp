#include "svmip/modelfile/portable.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "svmip/base/numeric.hpp"
#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

constexpr std::size_t kLongestSafeName = 100;

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_plain(char c) { return is_letter(c) || is_digit(c) || contains(".(),#", {&c, 1}); }

bool is_safe_in_lp(const std::string& name) {
  static const std::set<std::string_view> keywords{
      "min",  "minimize", "minimise", "minimum", "max",      "maximize", "maximise", "maximum",
      "st",   "s.t.",     "st.",      "subject", "such",     "bound",    "bounds",   "free",
      "bin",  "binary",   "binaries", "gen",     "general",  "generals", "int",      "integer",
      "semi", "semis",    "sos",      "end",     "integers", "lazy",     "user",     "pwlobj",
      "pwl",  "scenario", "gencons",  "g.c."};
  const bool like_exponent =
      name[0] == 'e' && (name.size() == 1 || name[1] == 'e' || is_digit(name[1]));
  return is_letter(name[0]) && std::ranges::all_of(name, is_plain) && !like_exponent &&
         !keywords.contains(name) && !name.starts_with("inf") && !name.starts_with("nan");
}

bool is_safe_in_mps(const std::string& name) {
  return name[0] != '$' && name[0] != '*' && !looks_like_section(name) && name != "'marker'" &&
         std::ranges::all_of(name, [](unsigned char c) { return c > ' ' && c != 0x7F; });
}

/// Hands out safe, distinct names, keeping those that are safe already.
class Names {
 public:
  template <typename Items>
  Names(const Items& items, ModelFormat format) : format_(format) {
    for (const auto& item : items) reserved_.insert(item.name);
  }

  void forbid(std::initializer_list<std::string> names) { used_.insert(names); }

  std::string keep(const std::string& name) {
    if (is_safe_name(name, format_) && used_.insert(name).second) return name;
    std::string repaired = invent(name);
    changes_.push_back(fmt::format("'{}' to '{}'", excerpt(name), repaired));
    return repaired;
  }

  std::string invent(const std::string& wish) {
    std::string stem = wish.substr(0, kLongestSafeName - 20);
    std::ranges::replace_if(
        stem, [](char c) { return !is_plain(c); }, '_');
    if (!is_safe_name(stem, format_)) stem = "n_" + stem;
    std::string name = stem;
    while (reserved_.contains(name) || !used_.insert(name).second)
      name = fmt::format("{}_{}", stem, ++suffix_);
    return name;
  }

  void report(std::string_view noun, NoticeList& notices) const {
    if (changes_.empty()) return;
    notices.push_back({"renamed", "renamed {} that some solver would misread, such as {}",
                       count_of(changes_.size(), noun), changes_.front()});
  }

 private:
  ModelFormat format_;
  std::unordered_set<std::string> reserved_;
  std::unordered_set<std::string> used_;
  std::vector<std::string> changes_;
  std::size_t suffix_ = 1;
};

}  // namespace

bool looks_like_section(std::string_view name) {
  constexpr std::array kHeadings{"name", "objsense", "qsection", "qcmatrix", "csection"};
  return name.size() <= 8 && std::ranges::count(kHeadings, lower_case(name)) > 0;
}

bool is_safe_name(std::string_view name, ModelFormat format) {
  if (name.empty() || name.size() > kLongestSafeName) return false;
  return format == ModelFormat::Lp ? is_safe_in_lp(lower_case(name))
                                   : is_safe_in_mps(lower_case(name));
}

std::optional<MpsRange> exact_range(const Row& row) {
  const double range = row.upper - row.lower;
  if (range > 0 && row.lower + range == row.upper) return MpsRange{true, range};
  if (range > 0 && row.upper - range == row.lower) return MpsRange{false, range};
  return std::nullopt;
}

Model make_portable(const Model& model, ModelFormat format, NoticeList& notices,
                    RowRole last_role) {
  Model result = model.without_rows();
  result.clear_sets();
  result.clear_semis();
  ModelHeader& header = result.header();
  if (!is_safe_name(header.name, ModelFormat::Mps)) header.name = "model";
  Names columns(model.columns(), format);
  // Under SOS in MPS, a line that starts with such a name starts a set.
  if (format == ModelFormat::Mps && !model.sets().empty())
    columns.forbid({"S1", "S2", "s1", "s2", "S3", "s3"});
  std::size_t rounded = 0;
  for (std::size_t j = 0; j < model.columns().size(); ++j) {
    Column& column = result.column(column_at(j));
    column.name = columns.keep(column.name);
    const Interval stated = model.stated_bounds(column_at(j));
    const Interval bounds = column.is_integer() ? whole_within(stated) : stated;
    rounded += bounds == stated ? 0 : 1;
    column.lower = bounds.lower;
    column.upper = bounds.upper;
    if (model.semi_of(column_at(j)) != nullptr) result.make_semi(column_at(j));
  }
  if (rounded > 0) {
    notices.push_back({"bounds-rounded", "made the bounds of {} whole, since GLPK refuses others",
                       count_of(rounded, "integer column")});
  }
  if (header.constant != 0 || model.columns().empty()) {
    const ColumnId one = result.add_column({columns.invent("constant"), 1, 1, header.constant});
    header.constant = 0;
    notices.push_back({"constant-column",
                       "the objective's constant is carried by column '{}', fixed at 1",
                       result.column(one).name});
  }

  Names rows(model.rows(), format);
  header.objective_name = rows.invent(header.objective_name);
  std::size_t split = 0;
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    const auto add = [&](Row row) {
      row.role = std::min(model.rows()[i].role, last_role);
      result.copy_row(model, row_at(i), std::move(row));
    };
    const Row& row = model.rows()[i];
    if (row.is_ranged() &&
        (format == ModelFormat::Lp || !model.is_plain(row_at(i)) || !exact_range(row))) {
      add({rows.invent(row.name + "_lo"), row.lower, kInfinity});
      add({rows.invent(row.name + "_up"), -kInfinity, row.upper});
      ++split;
    } else {
      add({rows.keep(row.name), row.lower, row.upper});
    }
  }
  if (format == ModelFormat::Lp && model.rows().empty()) {
    result.add_row({rows.invent("nothing"), 0}, {});
    notices.push_back({"row-added", "added a row that always holds, since GLPK needs one"});
  }
  Names sets(model.sets(), format);
  for (const OrderedSet& set : model.sets())
    result.add_set({sets.keep(set.name), set.type, set.members});
  sets.report("set", notices);
  columns.report("column", notices);
  rows.report("row", notices);
  if (split > 0)
    notices.push_back(
        {"ranged-rows-split", "wrote {} as two rows each", count_of(split, "ranged row")});
  return result;
}

}  // namespace svmip
