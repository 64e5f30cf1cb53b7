// The public options that the inner layers take as they are. Each member has a flag of its name.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "svmip/base/choices.hpp"

namespace svmip {

/// The most bytes in a line of any file, or in an event.
inline constexpr std::size_t kLongestLine = 100'000'000;

/// In the order in which they are tried, but for the colon, which times have too. A space stands
/// for any run of spaces and tabs.
inline constexpr std::array<Named<char>, 6> kDelimiterNames{{{"tab", '\t'},
                                                             {"semicolon", ';'},
                                                             {"comma", ','},
                                                             {"pipe", '|'},
                                                             {"space", ' '},
                                                             {"colon", ':'}}};
inline constexpr std::array<Named<char>, 2> kDecimalNames{{{"point", '.'}, {"comma", ','}}};

inline constexpr std::array<Named<char>, 2> kQuoteNames{{{"double", '"'}, {"single", '\''}}};

/// How to read a data file. Whatever is left unset is guessed from the start of the file.
struct ReadOptions {
  std::optional<DataFormat> format{};
  std::optional<char> delimiter{};
  std::optional<char> decimal{};
  std::optional<bool> header{};
  std::optional<std::size_t> skip{};  ///< Lines above the table.
  std::optional<std::size_t> index_base{};
  /// A row that holds these headings is the header. A rule sets them to its own.
  std::vector<std::string> expected_names{};
  std::optional<std::string>
      charset{};  ///< As iconv names it. It is never guessed. Default: UTF-8.
  /// The cells that are missing, besides empty ones, in place of the usual marks. A rule keeps
  /// them.
  std::optional<std::vector<std::string>> na{};
  std::optional<char> quote{};
  /// A column whose cells are also kept exactly as written, for predictions to carry along.
  std::optional<std::string> id{};
  /// Takes a file even if most cells of a category have levels that the rule never saw.
  bool new_levels = false;
};

/// What the columns of a data file mean. They are given by heading or by number, from 1.
struct Columns {
  /// By default, one headed label, class, target or y, or else the last.
  std::optional<std::string> label{};
  std::vector<std::string> drop{};
  std::vector<std::string> positive{};  ///< The labels that stand against the rest.
  std::optional<std::string> weight{};
  std::vector<std::string> class_weight{};  ///< "balanced", or "LABEL=WEIGHT" entries.
  Scaling scale = Scaling::Auto;
  std::vector<std::string> categorical{};
  MissingPolicy missing = MissingPolicy::Impute;
  std::vector<std::string> numeric{};  ///< Features, though they look like ids or codes.
};

/// Slice `number` of `count`, from 1.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;
};

struct TuneOptions {
  std::vector<double> grid{};    ///< Values of C. By default 0.01, 0.1 and so on up to 1000.
  std::vector<double> gammas{};  ///< Empty for the one in the training options,
  std::vector<std::string> formulations{};  ///< and likewise.
  std::size_t folds = 5;
  std::optional<std::size_t> repeats{};  ///< By default 1.
  bool nested = false;
  std::optional<std::string> work{};  ///< A folder in which to save each cell, and to resume from.
  std::optional<Shard> shard{};       ///< Solves only these cells, and chooses nothing.
  /// Gets the numbers of finished cells and of all, from one thread at a time.
  std::function<void(std::size_t, std::size_t)> progress{};
  std::vector<std::size_t> features_grid{};  ///< Values of max_features. Empty like `gammas`.
  std::vector<double> cap_grid{};            ///< For the formulations with the ramp loss.
  /// In place of the data's own class weights. By default both, if it has none and one class
  /// dominates.
  std::vector<Weighting> weight_grid{};
  /// By default the accuracy; under `automatic` the AUC, or with several classes Balanced.
  std::optional<Metric> metric{};
  /// Scales the data, fills in the grids that are left empty, and asks for
  /// probabilities.
  bool automatic = false;
};

struct ExportOptions {
  std::string path;  ///< Ends in .mps or .lp, with or without .gz.
  /// By default big-M, unless M is unsafe and the target takes indicators.
  std::optional<Encoding> encoding{};
  std::optional<std::string> target{};  ///< A solver, for which a start is written too.
  std::optional<double> tighten{};      ///< Seconds to spend on tighter bounds.
};

struct TwonormOptions {
  std::size_t examples = 100;
  std::size_t features = 2;
  double outliers = 0.1;  ///< Share of the examples.
  std::uint64_t seed = 1;
};

}  // namespace svmip
