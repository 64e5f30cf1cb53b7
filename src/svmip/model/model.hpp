// model/ holds the solver-neutral Model, with the passes and checks that need no solver.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "svmip/base/ids.hpp"
#include "svmip/base/interval.hpp"

namespace svmip {

enum class Sense { Minimise, Maximise };
enum class Domain { Continuous, Integer };

struct Column {
  std::string name;
  double lower = 0;
  double upper = kInfinity;
  double cost = 0;
  Domain domain = Domain::Continuous;

  [[nodiscard]] bool is_integer() const { return domain == Domain::Integer; }
  [[nodiscard]] bool is_binary() const { return is_integer() && lower >= 0 && upper <= 1; }
  bool operator==(const Column&) const = default;
};

/// A hint to a solver on when to enforce a row. To svmip, every row holds. The later levels of lazy
/// rows are Gurobi's.
enum class RowRole : std::uint8_t { Ordinary, UserCut, Lazy, Lazy2, Lazy3 };

/// lower <= terms <= upper
struct Row {
  std::string name;
  double lower = -kInfinity;
  double upper = kInfinity;
  RowRole role = RowRole::Ordinary;

  [[nodiscard]] bool is_ranged() const {
    return lower != upper && lower > -kInfinity && upper < kInfinity;
  }
  bool operator==(const Row&) const = default;
};

struct Term {
  ColumnId column{};
  double value = 0;
  bool operator==(const Term&) const = default;
};

/// An entry of the symmetric Q, with first <= second. It stands for its mirror image too.
struct QuadraticTerm {
  ColumnId first{};
  ColumnId second{};
  double value = 0;

  /// What multiplies the product of the two columns in x'Qx/2.
  [[nodiscard]] double coefficient() const { return first == second ? value / 2 : value; }
  [[nodiscard]] double at(std::span<const double> point) const {
    return coefficient() * point[index(first)] * point[index(second)];
  }
  bool operator==(const QuadraticTerm&) const = default;
};

/// `row` holds only where `binary` equals `trigger`.
struct Indicator {
  RowId row{};
  ColumnId binary{};
  int trigger = 0;
  bool operator==(const Indicator&) const = default;
};

/// The part x'Qx/2 that a row has beside its linear terms.
struct QuadraticRow {
  RowId row{};
  std::vector<QuadraticTerm> terms;
  bool operator==(const QuadraticRow&) const = default;
};

enum class SosType { One = 1, Two = 2 };

/// A special ordered set. At most one member is nonzero, or under Two at most two neighbours.
struct OrderedSet {
  std::string name;
  SosType type = SosType::One;
  std::vector<Term> members;  ///< Each value is a weight, by which they are ordered.
  bool operator==(const OrderedSet&) const = default;
};

/// A semi-continuous column, or a semi-integer one: it takes no value between 0 and `threshold`.
/// Its bounds admit 0, so that code which ignores this sees a relaxation.
struct SemiColumn {
  ColumnId column{};
  double threshold = 0;
  bool operator==(const SemiColumn&) const = default;
};

struct ModelHeader {
  std::string name = "model";
  std::string objective_name = "obj";
  Sense sense = Sense::Minimise;
  double constant = 0;
  bool operator==(const ModelHeader&) const = default;
};

/// Optimise constant + c'x + x'Qx/2 over ranged rows and bounded columns. Knows nothing of SVMs.
///
///   Model model;
///   const ColumnId x = model.add_column({.name = "x", .cost = 1});
///   model.add_row({.name = "floor", .lower = 3}, std::array{Term{x, 2}});
class Model {
 public:
  ModelHeader& header() { return header_; }
  [[nodiscard]] const ModelHeader& header() const { return header_; }

  void reserve(std::size_t nonzeros) { terms_.reserve(nonzeros); }
  ColumnId add_column(Column column);
  /// Sorts the terms by column, sums those of one column and leaves out zeros.
  RowId add_row(Row row, std::span<const Term> terms);
  /// Puts the terms in order likewise, whichever triangle they come from.
  void set_quadratic(std::vector<QuadraticTerm> terms);
  /// Keeps the indicators in the order of their rows. A row may have one at most.
  void add_indicator(Indicator indicator);
  /// For a row that has neither a quadratic part yet nor an indicator.
  void add_quadratic(RowId row, std::vector<QuadraticTerm> terms);
  /// Sorts the members by weight.
  void add_set(OrderedSet set);
  /// Lets a column be 0 as well as within its present bounds, and widens them to that.
  void make_semi(ColumnId id);
  /// Adds another model's row under a new name and sides, with its indicator and quadratic part.
  RowId copy_row(const Model& from, RowId id, Row row);
  void clear_sets() { sets_.clear(); }
  void clear_semis() { semis_.clear(); }

  Column& column(ColumnId id) { return columns_[index(id)]; }
  Row& row(RowId id) { return rows_[index(id)]; }
  [[nodiscard]] const Column& column(ColumnId id) const { return columns_[index(id)]; }
  [[nodiscard]] const Row& row(RowId id) const { return rows_[index(id)]; }
  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] std::span<const Term> terms(RowId id) const {
    return {terms_.data() + starts_[index(id)], starts_[index(id) + 1] - starts_[index(id)]};
  }
  [[nodiscard]] const std::vector<QuadraticTerm>& quadratic() const { return quadratic_; }
  [[nodiscard]] const std::vector<Indicator>& indicators() const { return indicators_; }
  /// Null for a row that always holds.
  [[nodiscard]] const Indicator* indicator_of(RowId id) const;

  [[nodiscard]] const std::vector<QuadraticRow>& quadratic_rows() const { return quadratic_rows_; }
  /// Empty for a linear row.
  [[nodiscard]] std::span<const QuadraticTerm> quadratic(RowId id) const;
  /// Whether a row is linear and always holds.
  [[nodiscard]] bool is_plain(RowId id) const {
    return indicator_of(id) == nullptr && quadratic(id).empty();
  }
  [[nodiscard]] const std::vector<OrderedSet>& sets() const { return sets_; }
  /// In the order of their columns.
  [[nodiscard]] const std::vector<SemiColumn>& semis() const { return semis_; }
  /// Null for any other column.
  [[nodiscard]] const SemiColumn* semi_of(ColumnId id) const;
  /// The bounds that a file states: for a semi-continuous column, those of its values besides 0.
  [[nodiscard]] Interval stated_bounds(ColumnId id) const;

  [[nodiscard]] std::size_t nonzeros() const { return terms_.size(); }
  [[nodiscard]] std::size_t integers() const;
  /// Whether it has integers, indicators, sets or semi-continuous columns.
  [[nodiscard]] bool is_discrete() const;
  /// "LP", "QP", or with quadratic rows "QCP". If it is discrete, "MILP", "MIQP" or "MIQCP".
  [[nodiscard]] std::string kind() const;

  [[nodiscard]] double objective(std::span<const double> point) const;
  /// The values that a row's terms can take within the bounds of the columns.
  [[nodiscard]] Interval reach(std::span<const Term> terms) const;
  /// The keys are views of this model's names.
  [[nodiscard]] std::unordered_map<std::string_view, ColumnId> columns_by_name() const;

  /// The columns, the sets and the objective, for a pass that rewrites the rows.
  [[nodiscard]] Model without_rows() const;
  void clear_objective();
  /// Turns a maximisation into the minimisation of its negative.
  void minimise();

  /// A hash of all but the model's name and the order of rows and columns. Manifests store it.
  [[nodiscard]] std::uint64_t fingerprint() const;
  bool operator==(const Model&) const = default;

 private:
  ModelHeader header_;
  std::vector<Column> columns_;
  std::vector<Row> rows_;
  std::vector<std::size_t> starts_{0};
  std::vector<Term> terms_;
  std::vector<QuadraticTerm> quadratic_;
  std::vector<Indicator> indicators_;
  std::vector<QuadraticRow> quadratic_rows_;
  std::vector<OrderedSet> sets_;
  std::vector<SemiColumn> semis_;
};

}  // namespace svmip
