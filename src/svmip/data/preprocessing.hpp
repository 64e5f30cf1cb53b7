#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "svmip/base/choices.hpp"
#include "svmip/base/named.hpp"
#include "svmip/data/levels.hpp"
#include "svmip/data/table.hpp"
#include "svmip/data/thresholds.hpp"

namespace svmip {

/// A column of the training file that the rule reads.
struct InputColumn {
  std::string name;
  std::size_t position = 0;
  ColumnType type = ColumnType::Number;
  Levels levels{};        ///< Of a category, which has a feature for each.
  double fill = 0;        ///< For a missing cell: the mean or median, or a level's place.
  std::string heading{};  ///< As the file has it, if blanks make that differ from the name.
  Thresholds items{};     ///< Of a number, if they stand in for it.

  [[nodiscard]] bool is_category() const { return type == ColumnType::Category; }
  [[nodiscard]] bool has_items() const { return items.size() > 0; }
  /// Whether its one feature is the cell's value.
  [[nodiscard]] bool is_value() const { return !is_category() && !has_items(); }
  [[nodiscard]] std::size_t features() const {
    return is_value() ? 1 : levels.size() + items.size();
  }
  [[nodiscard]] std::string feature_name(std::size_t k) const;

  [[nodiscard]] bool is_missing(const TableColumn& cells, std::size_t row) const {
    return cells.looks_missing(row) && !(is_category() && levels.find(cells.text(row)));
  }
  /// Of a cell that is not missing, in a column of numbers or truth values. Throws DataError for
  /// one that is neither.
  [[nodiscard]] double value(const Table& table, std::size_t row, std::size_t column) const;
};

/// The features of a LIBSVM file.
struct SparseLayout {
  std::size_t base = 1;
  std::size_t features = 0;
};

/// A sign under its proper name, and what it asks of each weight.
struct SignedFeatures {
  std::string name;
  Sign sign = Sign::NonNegative;
  std::vector<std::pair<std::size_t, Sign>> features{};
};

/// How a row of a file becomes features. Fitted on the training rows and stored with the rule.
struct Preprocessing {
  std::optional<SparseLayout> sparse{};  ///< If set, there are no inputs.
  std::vector<InputColumn> inputs{};
  bool has_header = false;
  std::size_t width = 0;  ///< Columns of the training file.
  std::string label_name{};
  std::size_t label_position = 0;
  /// Auto only until it is fitted, or in a file that does not say how it was scaled.
  Scaling scaling = Scaling::None;
  /// The model sees (x - offset) / scale. Both are empty if nothing is scaled.
  std::vector<double> offset{};
  std::vector<double> scale{};
  MissingMarks na{};  ///< The training file's own marks for missing cells.

  /// How labelled rows count, in training and after it.
  MissingPolicy missing = MissingPolicy::Impute;
  std::optional<InputColumn> weight{};
  std::vector<double> class_weights{};  ///< Empty if all are 1.

  Sources sources{};  ///< Of the rows that it was fitted to. They are not stored.

  [[nodiscard]] double class_weight(std::size_t k) const {
    return class_weights.empty() ? 1 : class_weights[k];
  }
  /// Feature j as the model sees it, and back in the data's own units.
  [[nodiscard]] double scaled(std::size_t j, double value) const {
    return scale.empty() ? value : (value - offset[j]) / scale[j];
  }
  [[nodiscard]] double unscaled(std::size_t j, double value) const {
    return scale.empty() ? value : value * scale[j] + offset[j];
  }
  /// Of rows that have just these features. A zero stays one unless its feature has an offset.
  [[nodiscard]] SparseMatrix scaled_rows(const SparseMatrix& x) const;
  /// What a sign is for, given a feature's name or a column's name or number. Nothing if no such.
  [[nodiscard]] std::optional<SignedFeatures> find_signed(std::string_view name_or_number,
                                                          Sign sign) const;
  /// The same, but it throws InputError.
  [[nodiscard]] SignedFeatures resolve(std::string_view name_or_number, Sign sign) const;

  /// The place among the inputs, or a sparse feature's own. Throws InputError, naming the option.
  [[nodiscard]] std::size_t column_named(std::string_view name_or_number,
                                         std::string_view option) const;

  [[nodiscard]] std::size_t features() const;
  /// "age", "age >= 65" for a threshold, or "colour=red" for a level.
  [[nodiscard]] std::string feature_name(std::size_t feature) const;
  [[nodiscard]] std::vector<std::string> feature_names() const;
  [[nodiscard]] std::vector<std::string_view> input_names() const;

  /// Forgets the name of each level whose feature is not among the needed.
  void forget_levels(const std::vector<bool>& needed);
};

/// Most numbers in a data set, 6 GB as stored, and most features.
inline constexpr double kMostNumbers = 5e8;
inline constexpr std::size_t kMostFeatures = 10'000'000;

/// Largest feature value. Its square, summed over any row, is still finite.
inline constexpr double kLargestValue = 1e100;

/// Refuses `what` with its size if it has more numbers than the limit.
void require_room(double numbers, std::string_view what, const Message& remedy);

/// Whether the policy leaves this row out for a missing value. Throws InputError if it refuses one.
bool is_dropped(const Table& table, std::size_t row, std::span<const InputColumn> inputs,
                std::span<const std::size_t> sources, MissingPolicy policy);

/// The cells of one category with a level that training never saw.
struct UnseenLevels {
  std::size_t cells = 0;
  std::size_t first_row = 0;
  std::vector<std::string> names{};  ///< The first few.
};

/// What encoding met on its way.
struct EncodingCounts {
  std::size_t imputed = 0;
  std::size_t ignored = 0;                     ///< LIBSVM entries beyond the trained features.
  std::map<std::size_t, UnseenLevels> unseen;  ///< By input.
};

/// In place of a column, for an input that is not to be read.
inline constexpr std::size_t kUnread = SIZE_MAX;

/// The features of `rows`. `sources` says which column of this table holds each input.
SparseMatrix encode(const Preprocessing& preprocessing, const Table& table,
                    std::span<const std::size_t> sources, std::span<const std::size_t> rows,
                    EncodingCounts& counts);

}  // namespace svmip
