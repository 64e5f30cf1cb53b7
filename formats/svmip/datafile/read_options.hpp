#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "svmip/base/named.hpp"

namespace svmip {

enum class DataFormat { Delimited, Libsvm, Arff };

inline constexpr std::array<Named<DataFormat>, 3> kDataFormatNames{
    {{"csv", DataFormat::Delimited}, {"libsvm", DataFormat::Libsvm}, {"arff", DataFormat::Arff}}};

/// In the order in which they are tried. A space stands for any run of spaces and tabs.
inline constexpr std::array<Named<char>, 5> kDelimiterNames{
    {{"tab", '\t'}, {"semicolon", ';'}, {"comma", ','}, {"pipe", '|'}, {"space", ' '}}};
inline constexpr std::array<Named<char>, 2> kDecimalNames{{{"point", '.'}, {"comma", ','}}};

/// Whatever is left unset is guessed from the start of the file.
struct ReadOptions {
  std::optional<DataFormat> format{};
  std::optional<char> delimiter{};
  std::optional<char> decimal{};
  std::optional<bool> header{};
  std::optional<std::size_t> skip{};  ///< Lines above the table.
  std::optional<std::size_t> index_base{};
  /// Headings that a rule expects. A row that holds them is the header.
  std::vector<std::string> expected_names{};
};

}  // namespace svmip
