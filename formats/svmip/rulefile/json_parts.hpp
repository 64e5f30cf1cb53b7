// What the stored formats share. Nothing outside this folder includes it.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "svmip/data/classes.hpp"
#include "svmip/data/kernel.hpp"
#include "svmip/data/preprocessing.hpp"
#include "svmip/rule/specification.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip {

/// Within StoredFormat::read, marks the file as damaged unless `holds`.
void expect(bool holds, std::string_view what);

template <typename T>
concept CountOrId = std::is_enum_v<T> ||(std::is_integral_v<T> && !std::is_same_v<T, bool>);

template <typename T, typename = void>
struct StrictSerializer : nlohmann::adl_serializer<T> {};

/// The library would cast any number, such as 2.5, -1 or 1e58, to a count or an id.
template <CountOrId T>
struct StrictSerializer<T> : nlohmann::adl_serializer<T> {
  static void from_json(const auto& json, T& value) {
    const auto* whole = json.template get_ptr<const std::uint64_t*>();
    if (whole != nullptr) value = static_cast<T>(*whole);
    expect(whole != nullptr && T{} <= value && static_cast<std::uint64_t>(value) == *whole,
           "whole number");
  }
};

using Json =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t,
                         std::uint64_t, double, std::allocator, StrictSerializer>;

struct StoredFormat {
  std::string_view name;
  int version;
  std::string_view remedy;  ///< For a file that is damaged.

  /// A document with the format's name and version.
  [[nodiscard]] Json start() const;
  /// Checks the name and version, and hands over the document. Any fault becomes an InputError.
  void read(InputFile& input, const std::function<void(const Json&)>& decode) const;
};

Json or_null(std::optional<double> value);
std::optional<double> number_or_null(const Json& json);
std::optional<double> cap_from(const Json& json);

Json to_json(const Kernel& kernel);
Json to_json(const Preprocessing& preprocessing);
/// The features that some weights are for, under the key `features`. With none, they are for all.
void add_features(std::span<const std::uint32_t> features, Json& json);
std::vector<std::uint32_t> features_from(const Json& json, std::size_t weights, std::size_t all);

Json to_json(const Classes& classes);
Json to_json(const SparseMatrix& matrix);
Json to_json(Options options, const Preprocessing& preprocessing);
Json to_json(const Hint& hint);

Kernel kernel_from(const Json& json);
Preprocessing preprocessing_from(const Json& json, const Classes& classes);
Options options_from(const Json& json, const Preprocessing& preprocessing);
Hint hint_from(const Json& json);
Classes classes_from(const Json& json);
SparseMatrix matrix_from(const Json& json, std::size_t columns);

}  // namespace svmip
