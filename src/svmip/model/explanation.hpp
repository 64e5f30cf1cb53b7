// Why a model ends as it does, and how two models differ, as plain data in their own names.
#pragma once

#include <map>
#include <optional>

#include "svmip/base/choices.hpp"
#include "svmip/base/message.hpp"
#include "svmip/model/model.hpp"

namespace svmip {

/// Both is for the one value of an equation or of a fixed column.
enum class Side { Lower, Upper, Both };
inline constexpr std::array<Named<Side>, 3> kSideNames{
    {{"lower", Side::Lower}, {"upper", Side::Upper}, {"both", Side::Both}}};

enum class Item { Objective, Column, Row, Coefficient, Set };
inline constexpr std::array<Named<Item>, 5> kItemNames{{{"objective", Item::Objective},
                                                        {"column", Item::Column},
                                                        {"row", Item::Row},
                                                        {"coefficient", Item::Coefficient},
                                                        {"set", Item::Set}}};

struct ColumnBound {
  std::string column;
  Side side = Side::Lower;
  double value = 0;
};

/// The members of a conflict that one family has.
struct ConflictPart {
  std::string family;
  Item item = Item::Row;
  bool are_defaults = false;       ///< They are lower bounds of 0, or the bounds of binaries.
  std::vector<std::size_t> lines;  ///< Their places in the conflict's.
};

/// Members of a model that cannot all hold, even if every other is dropped. Integer columns stay
/// integer, and the column of an indicator stays binary.
struct Conflict {
  std::vector<std::string> rows;
  std::vector<ColumnBound> bounds;
  std::vector<std::string> sets;
  std::vector<std::string> semis;      ///< Columns whose being semi-continuous is a member.
  std::vector<std::string> integers;   ///< The integer columns among those that it mentions.
  std::vector<std::string> lines;      ///< Each member, written out.
  std::vector<ConflictPart> families;  ///< Rows before bounds, and the smallest first.
  /// Whether, for each member, a point was found that meets all the others.
  bool irreducible = false;
  Proof proof = Proof::Checked;  ///< That it is infeasible.
  Model model;                   ///< The members alone, with no objective.
};

/// A move of a row's side or of a column's bound.
struct Shift {
  Item item = Item::Row;
  std::string name;
  Side side = Side::Lower;
  double from = 0;
  double to = 0;
  std::string family{};
};

struct Repair {
  std::vector<Shift> shifts;
  double total = 0;    ///< Of their distances.
  bool least = false;  ///< Whether none is smaller, with each shift as a share of its own size.
  Model model;         ///< With the shifts made. A point of it has been checked.
};

struct RayStep {
  std::string column;
  double step = 0;
  Side missing = Side::Upper;  ///< The bound that would stop this ray.
  /// Whether that bound would stop every ray. Unset if that was not tried.
  std::optional<bool> stops_all{};
  std::string family{};
};

/// A direction in which a feasible point can move for ever, while the objective improves.
struct Ray {
  std::vector<RayStep> steps;
  double slope = 0;  ///< What the objective changes by, when each column moves by its step.
  /// If false, the integer columns are whole only after some large number of steps.
  bool whole = true;
};

struct Conditioning {
  double number = 1;  ///< An estimate for the optimal basis, in the 1-norm and with no scaling.
  /// Those that make it large, the most to blame first. They are empty below 1e6.
  std::vector<std::string> rows;
  std::vector<std::string> columns;
};

enum class Edit { Added, Removed, Changed, Renamed };
inline constexpr std::array<Named<Edit>, 4> kEditNames{{{"added", Edit::Added},
                                                        {"removed", Edit::Removed},
                                                        {"changed", Edit::Changed},
                                                        {"renamed", Edit::Renamed}}};

struct Difference {
  Edit change = Edit::Changed;
  Item item = Item::Row;
  std::string name;      ///< For a coefficient, that of its row or of the objective.
  std::string part;      ///< What of it changed, such as "upper". For a coefficient, its column.
  std::string before;    ///< Empty if it was added,
  std::string after;     ///< or removed.
  std::string family{};  ///< That of `name`.
};

struct DifferenceCount {
  Edit change = Edit::Changed;
  Item item = Item::Row;
  std::size_t count = 0;
  std::map<std::string, std::size_t> families{};  ///< The count in each.
};

struct DiffOptions {
  double tolerance = 1e-15;  ///< Numbers are equal if they differ by this much, relatively.
  std::size_t most = 10000;  ///< Differences to list of each kind, and one of each further family.
  bool structure = false;    ///< Compares the families and their signs, and no numbers.

  void describe(auto add) {
    add("structure", structure, "Compare the families and their signs, and not the numbers");
    add("tolerance", tolerance, "Relative difference up to which numbers are equal (1e-15)",
        Interval{0, 1});
  }
};

struct ModelDiff {
  std::vector<DifferenceCount> counts;  ///< Empty if the models are the same.
  std::vector<Difference> differences;  ///< In the order of the counts.
  NoticeList notices;
};

}  // namespace svmip
