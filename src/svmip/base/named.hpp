#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "svmip/base/choices.hpp"
#include "svmip/base/error.hpp"
#include "svmip/base/strings.hpp"

namespace svmip {

template <typename Entries>
std::vector<std::string> names_in(const Entries& entries) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const auto& entry : entries) names.emplace_back(entry.name);
  return names;
}

/// The entry with this name, from any table whose entries have one. `what` is for the error.
template <typename Entries>
const auto& find_named(const Entries& entries, std::string_view name, std::string_view what) {
  for (const auto& entry : entries) {
    if (entry.name == name) return entry;
  }
  throw InputError("unknown {} '{}'; choose one of {}", what, excerpt(name),
                   list_some(names_in(entries), entries.size()));
}

}  // namespace svmip
