// The role of each row and column of a model that trains a classifier, found from the structure
// alone. Whatever has no role is left out, and that is always recorded.
#pragma once

#include "svmip/base/matrix.hpp"
#include "svmip/base/tail.hpp"
#include "svmip/recognise/normal_form.hpp"

namespace svmip {

/// How much of a model its layout holds.
enum class Cover {
  All,
  ButBounds,  ///< It lacks some bounds, or a limit on the errors. So it is a relaxation, and often
              ///< a tight one.
  Part,       ///< It proves nothing about the model, but its rules may give starts.
};

/// label * (score + intercept) + slack / per_shortfall >= margin, unless the example is given up.
/// All of it is in the units of the intercept's column.
struct ExampleRow {
  std::size_t line = 0;
  double factor = 1;  ///< The intercept's coefficient in that line. Its sign is the label.
  Switch switched{};
  std::optional<ColumnId> slack{};
  double per_shortfall = 0;
  double room =
      0;  ///< The most shortfall that the slack can make up, unless the example is given up.
  Tail tail{};
};

/// A weight or the intercept. It is `plus`, less `minus` if it has one.
struct WeightColumns {
  ColumnId plus{};
  std::optional<ColumnId> minus{};
  Interval limits{};
  double price = 0;  ///< Of a unit of its size, or of its square's half.
  /// A column that is at least `size_factor` times its size,
  std::optional<ColumnId> size{};
  double size_factor = 0;
  std::optional<Switch> use{};  ///< and one whose tight value holds it at 0.
};

enum class Penalty { None, Sizes, LargestSize, Squares, Products };

struct ClassifierLayout {
  std::vector<ExampleRow> examples;
  std::vector<WeightColumns> weights;
  WeightColumns intercept;
  Matrix scores;  ///< Row j holds weight j's factor in each example's score.
  /// The rows ask for `margin` once `shift` is added to the intercept, to within `error`.
  double margin = 1;
  double shift = 0;
  double error = 0;
  Penalty penalty = Penalty::None;
  std::optional<std::size_t> most_outliers;
  std::optional<std::size_t> most_features;
  Cover cover = Cover::All;

  void lose(Cover loss) { cover = std::max(cover, loss); }
};

/// Empty unless the model has rows of margins that binaries switch off, around one intercept.
std::optional<ClassifierLayout> find_layout(const NormalForm& form,
                                            const std::vector<QuadraticTerm>& quadratic);

/// What is known while the roles are being found.
struct Roles {
  explicit Roles(const NormalForm& own_form);

  const NormalForm& form;
  std::vector<std::vector<std::size_t>> lines_of;  ///< By column, as a term or as the switch.
  std::vector<bool> line_has_role;
  std::vector<bool> column_has_role;
};

/// The weights' limits, prices and budget. False if they have no regulariser that svmip knows.
bool find_weight_roles(const std::vector<QuadraticTerm>& quadratic, Roles& roles,
                       ClassifierLayout& layout);

/// How many of these switches may be loose, by the lines that count them all.
std::optional<std::size_t> find_count(std::span<const Switch> switches, Roles& roles);

}  // namespace svmip
