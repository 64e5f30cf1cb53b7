#pragma once

#include <map>
#include <optional>
#include <set>
#include <string_view>

#include "svmip/modelfile/general.hpp"
#include "svmip/modelfile/name_index.hpp"

namespace svmip {

/// Collects what a reader meets, in any order, and makes a ModelFile of it.
class ModelBuilder {
 public:
  ModelBuilder(std::string path, ModelFormat format);

  Model& model() { return file_.model; }
  Row& row(RowId id) { return rows_[index(id)]; }
  [[nodiscard]] std::size_t rows() const { return rows_.size(); }

  [[nodiscard]] std::optional<ColumnId> find_column(std::string_view name) const;
  [[nodiscard]] std::optional<RowId> find_row(std::string_view name) const;
  /// The column of this name, added if it is new.
  ColumnId column(std::string_view name, std::size_t line = 0);
  /// A name that is taken is noted. In MPS it goes on meaning the first row, and in LP, where
  /// nothing refers to a row, the second gets another.
  RowId add_row(Row row, std::size_t line);
  void add_entry(RowId row, ColumnId column, double value) {
    entries_.push_back({row, column, value});
  }
  void add_quadratic(QuadraticTerm term) { quadratic_.push_back(term); }
  void add_quadratic(RowId row, QuadraticTerm term) { quadratic_rows_[row].push_back(term); }
  /// `type` is "S1" or "S2", in either case. False for any other word.
  bool start_set(std::string_view type, std::string_view name);
  [[nodiscard]] bool has_set() const { return !sets_.empty(); }
  /// Makes the last set of this name the present one. False if there is none, or it is that
  /// already.
  bool resume_set(std::string_view name);
  /// Adds to the present set. With no weight, the member comes after the others. False if the
  /// column is in that set already.
  bool add_member(ColumnId column, std::optional<double> weight);
  void reweigh_last_member(double weight) { sets_[present_set_].members.back().value = weight; }
  /// It applies to the bounds that the column has in the end.
  void make_semi(ColumnId column) { semis_.insert(column); }
  void add_indicator(Indicator indicator) { indicators_.push_back(indicator); }
  void add_converse(Converse converse, std::size_t line);
  /// `function` is Gurobi's word for it. Null, with the trait Unsupported, if that is not linear.
  /// The result is valid until the next call.
  GeneralConstraint* start_general(std::string_view function, std::string_view name,
                                   std::size_t line);
  GeneralConstraint& start_curved_cost(ColumnId column, std::size_t line);
  void note(Trait trait, std::size_t line, std::string_view subject = {});

  ModelFile finish();

 private:
  struct Entry {
    RowId row;
    ColumnId column;
    double value;
  };

  void finish_sets();

  ModelFile file_;
  std::vector<Row> rows_;
  std::vector<Entry> entries_;
  std::vector<QuadraticTerm> quadratic_;
  std::map<RowId, std::vector<QuadraticTerm>> quadratic_rows_;
  std::vector<Indicator> indicators_;
  std::vector<Converse> converses_;
  std::vector<GeneralConstraint> generals_;
  std::vector<OrderedSet> sets_;
  std::size_t present_set_ = 0;
  std::map<std::string, std::size_t, std::less<>> set_ids_;
  std::set<std::pair<std::size_t, ColumnId>> members_;
  std::set<ColumnId> semis_;
  NameIndex column_ids_;
  NameIndex row_ids_;
  mutable std::size_t last_found_ = 0;
  bool has_duplicate_rows_ = false;
};

/// The value of a well-formed number that no double is near: 0 or an infinity.
inline double beyond_doubles(std::string_view number) {
  const std::size_t exponent = number.find_first_of("eE");
  const bool tiny = exponent == std::string_view::npos
                        ? number.find('.') < number.find_first_of("123456789")
                        : number[exponent + 1] == '-';
  return tiny ? 0 : number.starts_with('-') ? -kInfinity : kInfinity;
}

/// For the rows under a heading, in lower case, and any level after it.
inline RowRole role_under(std::string_view heading, double level) {
  if (heading.starts_with("user")) return RowRole::UserCut;
  if (!heading.starts_with("lazy")) return RowRole::Ordinary;
  return level == 3 ? RowRole::Lazy3 : level == 2 ? RowRole::Lazy2 : RowRole::Lazy;
}

/// A bound or right-hand side as readers take it.
inline double as_bound(double value) {
  return std::abs(value) >= kInfiniteBound ? std::copysign(kInfinity, value) : value;
}

}  // namespace svmip
