#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace svmip {

/// Positions by name, in one flat table that holds no name itself. With millions of names, a map of
/// nodes spends a third of the reading time on missing the cache.
class NameIndex {
 public:
  /// `items` are those that the positions are in, and each has a `name`.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name, const auto& items) const {
    const std::uint32_t hash = hash_of(name);
    for (std::size_t at = hash; slots_[at &= slots_.size() - 1].is_used(); ++at) {
      const Slot& slot = slots_[at];
      if (slot.hash == hash && items[slot.position].name == name) return slot.position;
    }
    return std::nullopt;
  }

  /// For a name that it does not have.
  void add(std::string_view name, std::size_t position) {
    if (2 * ++count_ > slots_.size()) {
      for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
        if (slot.is_used()) place(slot);
      }
    }
    place({hash_of(name), static_cast<std::uint32_t>(position)});
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t position = UINT32_MAX;

    [[nodiscard]] bool is_used() const { return position != UINT32_MAX; }
  };

  static std::uint32_t hash_of(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
  }
  void place(const Slot& slot) {
    std::size_t at = slot.hash;
    while (slots_[at &= slots_.size() - 1].is_used()) ++at;
    slots_[at] = slot;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t count_ = 0;
};

}  // namespace svmip
