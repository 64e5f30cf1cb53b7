#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace svmip {

/// The values of a category, or the labels of the classes. It never changes, and copies are cheap.
///
/// A stored rule or state forgets the names that it does not need. Such a level keeps its place
/// with an empty name, and sets one of 64 bits. Those usually tell a cell that training saw from a
/// new one, and cannot give a name back.
class Levels {
 public:
  Levels() : Levels(std::vector<std::string>()) {}
  explicit Levels(std::vector<std::string> names, std::uint64_t forgotten = 0);

  [[nodiscard]] const std::vector<std::string>& names() const;
  [[nodiscard]] std::size_t size() const { return names().size(); }
  [[nodiscard]] std::uint64_t forgotten() const { return forgotten_; }

  /// The level that a cell spells: the one of that very name, or else the only one that it matches
  /// loosely. If the levels are a truth value and its opposite, any spelling of those matches.
  [[nodiscard]] std::optional<std::size_t> find(const std::string& text) const;
  [[nodiscard]] bool matches_loosely(std::size_t level) const;
  [[nodiscard]] bool are_truth_values() const;
  [[nodiscard]] bool may_have_forgotten(const std::string& text) const;

  /// Forgets the other names, but for those without which a cell would be read as something else.
  [[nodiscard]] Levels keeping(const std::vector<bool>& needed) const;

 private:
  struct Index;
  std::shared_ptr<const Index> index_;
  std::uint64_t forgotten_;
};

}  // namespace svmip
