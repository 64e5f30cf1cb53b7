#pragma once

#include <cstddef>
#include <cstdint>

namespace svmip {

/// Position of a column or row in a Model, from 0.
enum class ColumnId : std::int32_t {};
enum class RowId : std::int32_t {};

/// An example's row among the data rows of its file, from 1. It survives the removal of others.
enum class ExampleId : std::int64_t {};

constexpr std::size_t index(ColumnId id) { return static_cast<std::size_t>(id); }
constexpr std::size_t index(RowId id) { return static_cast<std::size_t>(id); }
constexpr std::int64_t number(ExampleId id) { return static_cast<std::int64_t>(id); }
constexpr ColumnId column_at(std::size_t position) { return static_cast<ColumnId>(position); }
constexpr RowId row_at(std::size_t position) { return static_cast<RowId>(position); }

}  // namespace svmip
