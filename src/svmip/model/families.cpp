#include "svmip/model/families.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_set>

#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

constexpr auto kEnd = std::string_view::npos;
/// What tools call the things that have no name.
constexpr std::array<std::string_view, 10> kPlainNames{
    "row", "con", "cons", "constraint", "col", "var", "variable", "eq", "lin", "unnamed"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool opens(char c) { return c == '(' || c == '[' || c == '{'; }
bool closes(char c) { return c == ')' || c == ']' || c == '}'; }

/// Pyomo writes c_e_NAME_ for an equation, and likewise for the other kinds of row.
std::string_view undecorated(std::string_view name) {
  for (const std::string_view mark : {"c_e_", "c_l_", "c_u_", "r_l_", "r_u_"}) {
    if (name.size() > mark.size() + 1 && name.back() == '_' && name.starts_with(mark))
      return name.substr(mark.size(), name.size() - mark.size() - 1);
  }
  return name;
}

/// The first digit, unless that is in a first word with a plain word after it, as in co2_limit.
std::size_t first_index_digit(std::string_view text) {
  const auto digit_from = [&](std::size_t at) {
    const auto found = std::find_if(text.begin() + at, text.end(), is_digit) - text.begin();
    return found == std::ssize(text) ? kEnd : static_cast<std::size_t>(found);
  };
  const std::size_t digit = digit_from(0);
  const std::size_t second = text.find('_') + 1;
  if (digit >= second || second == text.size() || text[second] < 'a') return digit;
  const std::size_t later = digit_from(second);
  return later == kEnd || later > text.find('_', second) ? later : digit;
}

/// What is left of a name without its certain indices: those in brackets, after # or $, and from
/// its first word with a digit.
struct Head {
  std::string text;
  bool is_bracketed = false;
  bool has_several = false;  // Indices.

  void read(std::string_view name) {
    name = undecorated(name);
    name.remove_prefix(std::min(name.size(), name.find_first_not_of('_')));
    text.clear();
    is_bracketed = false;
    int depth = 0;
    for (const char c : name) {
      if (depth == 0 && (c == '#' || c == '$') && !text.empty()) break;
      is_bracketed |= opens(c);
      depth += opens(c) ? 1 : 0;
      if (depth == 0) text += c;
      depth -= depth > 0 && closes(c) ? 1 : 0;
    }
    has_several = false;
    if (const std::size_t at = first_index_digit(text); !is_bracketed && at != kEnd) {
      has_several = text.find_first_of("_.,", at) < text.size() - 1;
      text.resize(std::min(at, text.rfind('_', at)));
    }
    text.resize(text.find_last_not_of("_.") + 1);
    if (text.empty()) text = "unnamed";
  }
};

/// The distinct heads of some names.
struct Heads {
  template <typename Named>
  explicit Heads(const std::vector<Named>& items) {
    std::unordered_map<std::string, std::uint32_t> known;
    Head head;
    places.reserve(items.size());
    for (const Named& item : items) {
      head.read(item.name);
      if (!places.empty() && distinct[places.back()].text == head.text) {
        places.push_back(places.back());
        continue;
      }
      places.push_back(known.try_emplace(head.text, distinct.size()).first->second);
      if (places.back() == distinct.size()) distinct.push_back(head);
    }
  }

  std::vector<Head> distinct;
  std::vector<std::uint32_t> places;
};

std::vector<std::string_view> words_of(std::string_view name) {
  constexpr std::string_view kBetween = "_.,#$ ()[]{}'\"";
  std::vector<std::string_view> words;
  for (std::size_t at = name.find_first_not_of(kBetween); at != kEnd;) {
    const std::size_t end = name.find_first_of(kBetween, at);
    words.push_back(name.substr(at, end - at));
    at = name.find_first_not_of(kBetween, end);
  }
  return words;
}

using Words = std::unordered_set<std::string_view>;

/// What the names say of a word.
struct Vocabulary {
  Words first;  // Some name starts with each of these.
  /// Those after the first in the columns' names. It is unset while the columns are grouped.
  std::optional<Words> of_columns;
};

/// Only the other names show that Lyon is an index in make_Lyon_3, and link is none in
/// setup_link_3. An index has alternatives that are written as it is, and no name starts with it.
/// In a row, a plain word must also be an index of some column.
class Stems {
 public:
  Stems(const Heads& heads, const Vocabulary& words) : words_(words) {
    Words seen;
    for (const Head& head : heads.distinct) {
      const std::string_view text = head.text;
      for (std::size_t at = text.find('_'); !head.is_bracketed && at != kEnd;
           at = text.find('_', at + 1)) {
        if (may_be_index(text, at) && seen.insert(text.substr(0, text.find('_', at + 1))).second)
          ++alternatives_[text.substr(0, at)][stands_out(text, at) ? 1 : 0];
      }
    }
  }

  [[nodiscard]] std::string_view of(const Head& head) const {
    const std::string_view text = head.text;
    for (std::size_t at = text.find('_'); !head.is_bracketed && at != kEnd;
         at = text.find('_', at + 1)) {
      if (!may_be_index(text, at)) continue;
      // Two plain words are more often min and max, or in and out.
      const std::array<std::size_t, 2>& counts = alternatives_.at(text.substr(0, at));
      if (stands_out(text, at) ? counts[1] >= 2 : counts[0] >= 3) return text.substr(0, at);
    }
    return text;
  }

 private:
  static bool stands_out(std::string_view text, std::size_t at) {
    return is_capital(text[at + 1]) && !is_capital(text.front());
  }
  [[nodiscard]] bool may_be_index(std::string_view text, std::size_t at) const {
    const std::string_view word = text.substr(at + 1, text.find('_', at + 1) - at - 1);
    return !words_.first.contains(word) &&
           (stands_out(text, at) || !words_.of_columns || words_.of_columns->contains(word));
  }

  const Vocabulary& words_;
  std::unordered_map<std::string_view, std::array<std::size_t, 2>> alternatives_;
};

Partition partition_of(const Heads& heads, const Vocabulary& words) {
  const Stems stems(heads, words);
  Partition partition;
  std::unordered_map<std::string_view, std::uint32_t> known;
  std::vector<std::uint32_t> places;
  for (const Head& head : heads.distinct) {
    const std::string_view stem = stems.of(head);
    places.push_back(known.try_emplace(stem, known.size()).first->second);
    if (places.back() < partition.families.size()) continue;
    const bool plain = stem.size() < 3 || std::ranges::count(kPlainNames, lower_case(stem)) > 0;
    partition.families.push_back(
        {std::string(stem),
         {},
         !plain || head.is_bracketed || head.has_several || stem != head.text});
  }
  partition.places.reserve(heads.places.size());
  for (const std::uint32_t head : heads.places) {
    partition.families[places[head]].members.push_back(partition.places.size());
    partition.places.push_back(places[head]);
  }
  return partition;
}

}  // namespace

const Family* Partition::find(std::string_view name) const {
  const auto found = std::ranges::find(families, name, &Family::name);
  return found == families.end() ? nullptr : &*found;
}

Families::Families(const Model& model) {
  const Heads of_rows(model.rows());
  const Heads of_columns(model.columns());
  Vocabulary words;
  for (const Heads* heads : {&of_rows, &of_columns}) {
    for (const Head& head : heads->distinct) {
      const std::string_view word = std::string_view(head.text).substr(0, head.text.find('_'));
      if (word.size() > 1) words.first.insert(word);
    }
  }
  columns = partition_of(of_columns, words);
  Words& indices = words.of_columns.emplace();
  if (std::ranges::any_of(of_rows.distinct, [](const Head& head) {
        return !head.is_bracketed && contains(head.text, "_");
      })) {
    for (std::size_t j = 0; j < model.columns().size(); ++j) {
      for (const std::string_view word : indices_of(model.columns()[j].name, columns.of(j))) {
        if (!is_digit(word.back())) indices.insert(word);
      }
    }
  }
  rows = partition_of(of_rows, words);
}

std::vector<std::string_view> indices_of(std::string_view name, const Family& family) {
  std::vector<std::string_view> words = words_of(undecorated(name));
  for (const std::string_view own : words_of(family.name)) {
    const auto word =
        std::ranges::find_if(words, [&](std::string_view each) { return each.starts_with(own); });
    if (word == words.end()) continue;
    word->remove_prefix(own.size());
    if (word->empty()) words.erase(word);
  }
  return words;
}

}  // namespace svmip
