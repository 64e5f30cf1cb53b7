#include "svmip/data/levels.hpp"

#include <unordered_map>
#include <unordered_set>

#include "svmip/base/hash.hpp"
#include "svmip/data/spelling.hpp"

namespace svmip {
namespace {

/// Part of the stored formats.
std::uint64_t bit_for(const std::string& text) {
  return std::uint64_t{1} << (mix_text(1, loose_key_of(text)) % 64);
}

}  // namespace

struct Levels::Index {
  std::vector<std::string> names;
  std::unordered_map<std::string, std::size_t> exact{};
  std::unordered_map<std::string, std::optional<std::size_t>> loose{};  // None where two match.
  std::optional<std::size_t> true_level{};
};

Levels::Levels(std::vector<std::string> names, std::uint64_t forgotten) : forgotten_(forgotten) {
  Index index{std::move(names)};
  for (std::size_t k = 0; k < index.names.size(); ++k) {
    const std::string& name = index.names[k];
    if (name.empty()) continue;
    index.exact.emplace(name, k);
    const auto [entry, is_new] = index.loose.emplace(loose_key_of(name), k);
    if (!is_new || is_too_long(name)) entry->second.reset();
  }
  for (std::size_t k = 0; k < 2 && index.names.size() == 2; ++k) {
    if (truth_of(index.names[k]) == true && truth_of(index.names[1 - k]) == false)
      index.true_level = k;
  }
  index_ = std::make_shared<const Index>(std::move(index));
}

const std::vector<std::string>& Levels::names() const { return index_->names; }

std::optional<std::size_t> Levels::find(const std::string& text) const {
  const Index& index = *index_;
  auto exact = index.exact.find(text);
  if (exact == index.exact.end()) exact = index.exact.find(key_of(text));
  if (exact != index.exact.end()) return exact->second;
  if (const auto loose = index.loose.find(loose_key_of(text)); loose != index.loose.end())
    return loose->second;
  const std::optional<bool> truth = truth_of(text);
  if (!truth || !index.true_level) return std::nullopt;
  return *truth ? *index.true_level : 1 - *index.true_level;
}

bool Levels::matches_loosely(std::size_t level) const {
  return !names()[level].empty() && index_->loose.at(loose_key_of(names()[level])) == level;
}

bool Levels::are_truth_values() const { return index_->true_level.has_value(); }

bool Levels::may_have_forgotten(const std::string& text) const {
  return (forgotten_ & bit_for(text)) != 0;
}

Levels Levels::keeping(const std::vector<bool>& needed) const {
  if (are_truth_values()) return *this;
  std::unordered_set<std::string> alike;
  for (std::size_t k = 0; k < size(); ++k) {
    if (needed[k] && !is_too_long(names()[k])) alike.insert(loose_key_of(names()[k]));
  }
  std::vector<std::string> kept = names();
  std::uint64_t forgotten = forgotten_;
  for (std::size_t k = 0; k < size(); ++k) {
    std::string& name = kept[k];
    if (needed[k] || name.empty() || is_usual_mark(name) || alike.contains(loose_key_of(name)))
      continue;
    forgotten |= bit_for(name);
    name.clear();
  }
  return Levels(std::move(kept), forgotten);
}

}  // namespace svmip
