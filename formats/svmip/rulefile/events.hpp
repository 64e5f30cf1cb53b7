#pragma once

#include "svmip/base/ids.hpp"
#include "svmip/data/preprocessing.hpp"

namespace svmip {

/// A line of "update --stream". docs/updating.md has the layout.
struct Event {
  std::optional<Table> added;  ///< One row.
  std::vector<ExampleId> removed;
};

/// `source` and `line` are for messages. Throws InputError.
Event parse_event(std::string_view text, const Preprocessing& preprocessing,
                  const std::string& source, std::size_t line);

}  // namespace svmip
