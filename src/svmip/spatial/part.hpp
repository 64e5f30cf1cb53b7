#pragma once

#include <variant>

#include "svmip/spatial/conflicts.hpp"
#include "svmip/spatial/relaxation.hpp"
#include "svmip/spatial/vertex/cell.hpp"

namespace svmip {

/// An open part of the space of rules: a Node or a Selection that is yet to be solved, or a Cell
/// that has been bounded and is yet to be split.
struct Part {
  std::variant<Node, Cell, Selection> shape;

  [[nodiscard]] double bound() const {
    return std::visit([](const auto& each) { return each.bound; }, shape);
  }
  [[nodiscard]] std::size_t bytes() const {
    return std::visit([](const auto& each) { return each.bytes(); }, shape);
  }
  [[nodiscard]] bool is_quick() const { return std::holds_alternative<Cell>(shape); }
  [[nodiscard]] static bool waits_for(const Part& /*other*/) { return false; }
  static void transfer(auto& archive, auto& self) { archive(self.shape); }
};

}  // namespace svmip
