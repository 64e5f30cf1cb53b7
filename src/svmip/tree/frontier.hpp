#pragma once

#include <algorithm>
#include <concepts>
#include <memory>
#include <vector>

#include "svmip/base/numeric.hpp"

namespace svmip {

/// A part of a search is a plain value. It needs nothing from the thread or the search that made
/// it, and an archive can take it.
template <typename Part>
concept TreePart = std::copyable<Part> && requires(const Part& part) {
  { part.bound() } -> std::same_as<double>;
  { part.bytes() } -> std::same_as<std::size_t>;   // That it holds on the heap.
  { part.is_quick() } -> std::same_as<bool>;       // Too quick to be worth a lock of its own.
  { part.waits_for(part) } -> std::same_as<bool>;  // The order among equal bounds.
};

/// All that is left of a search. A tree starts from one, and leaves it ready to go on.
template <TreePart Part>
class Frontier {
 public:
  double closed = kInfinity;  ///< The lowest bound of any part that was let go.
  std::size_t nodes = 0;

  [[nodiscard]] bool empty() const { return heap_.empty(); }
  [[nodiscard]] std::size_t size() const { return heap_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  /// The open parts. Only the first has its place, as the one with the lowest bound.
  [[nodiscard]] const Part& operator[](std::size_t k) const { return *heap_[k].part; }
  [[nodiscard]] double bound() const { return empty() ? closed : std::min(closed, heap_[0].bound); }

  void push(Part part) {
    bytes_ += size_of(part);
    heap_.push_back({part.bound(), std::make_unique<Part>(std::move(part))});
    std::ranges::push_heap(heap_, std::greater<>{});
  }
  /// The part with the lowest bound.
  Part pop() {
    std::ranges::pop_heap(heap_, std::greater<>{});
    Part lowest = std::move(*heap_.back().part);
    heap_.pop_back();
    bytes_ -= size_of(lowest);
    return lowest;
  }

 private:
  struct Entry {
    double bound;
    std::unique_ptr<Part> part;

    bool operator>(const Entry& other) const {
      return bound == other.bound ? part->waits_for(*other.part) : bound > other.bound;
    }
  };

  static std::size_t size_of(const Part& part) {
    constexpr std::size_t kAllocatorOverhead = 80;
    // Twice the entry, since the heap grows by doubling.
    return 2 * sizeof(Entry) + sizeof(Part) + kAllocatorOverhead + part.bytes();
  }

  std::vector<Entry> heap_;
  std::size_t bytes_ = 0;
};

}  // namespace svmip
