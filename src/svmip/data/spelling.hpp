// What the text of a cell can mean. Files, frames, events and SQL all go by this.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace svmip {

/// They stand for a missing value in any letter case, unless the user names others.
inline constexpr std::array<std::string_view, 6> kUsualMarks{"?",    "na",   "n/a",
                                                             "#n/a", "null", "nan"};
bool is_usual_mark(std::string_view text);

/// The words for false, and those for true, in lower case.
inline constexpr std::array<std::array<std::string_view, 4>, 2> kTruthWords{
    {{"false", "f", "no", "n"}, {"true", "t", "yes", "y"}}};
/// Of one of those words in any case, or of the number 0 or 1.
std::optional<bool> truth_of(std::string_view text);

/// A finite number with the given decimal mark.
std::optional<double> parse_cell(std::string_view cell, char decimal = '.');

/// A whole number with a zero in front, such as "007".
bool is_padded(std::string_view text);
/// A whole number with more digits than a double keeps.
bool is_too_long(std::string_view text);

/// The name of a level or a label. Programs write a whole number as "1", "+1" or "1.0", which have
/// one key. Any other text is its own, "01" and "1.10" too.
std::string key_of(std::string_view text);

/// A spelling without its letter case, outer blanks, final full stop and way of encoding accents.
std::string folded(std::string_view text);
/// The same, and without its way of writing a number.
std::string loose_key_of(std::string_view text);

}  // namespace svmip
