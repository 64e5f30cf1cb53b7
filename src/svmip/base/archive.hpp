// Values as bytes, for state that must come back exactly and fast. Checkpoints hold these bytes, so
// a change in what any transfer() lists is a new version of that format.
#pragma once

#include <bit>
#include <cstring>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "svmip/base/error.hpp"
#include "svmip/base/interval.hpp"

namespace svmip {

static_assert(std::endian::native == std::endian::little && sizeof(std::size_t) == 8);

template <typename T>
concept PlainBytes = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Interval>;

/// Any other type lists its members in `static void transfer(auto& archive, auto& self)`.
class ArchiveWriter {
 public:
  void operator()(const auto&... values) { (put(values), ...); }
  [[nodiscard]] std::string take() { return std::move(bytes_); }

 private:
  template <typename T>
  void put(const T& value) {
    if constexpr (PlainBytes<T>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof(T));
    } else if constexpr (std::ranges::contiguous_range<T>) {
      put(value.size());
      if constexpr (PlainBytes<typename T::value_type>) {
        if (!value.empty())
          bytes_.append(reinterpret_cast<const char*>(value.data()),
                        value.size() * sizeof(value[0]));
      } else {
        for (const auto& each : value) put(each);
      }
    } else {
      T::transfer(*this, value);
    }
  }
  template <typename A, typename B>
  void put(const std::pair<A, B>& pair) {
    (*this)(pair.first, pair.second);
  }
  template <typename T>
  void put(const std::optional<T>& value) {
    (*this)(static_cast<std::uint8_t>(value.has_value()), value.value_or(T{}));
  }
  template <typename... Kinds>
  void put(const std::variant<Kinds...>& value) {
    std::visit([&](const auto& held) { (*this)(static_cast<std::uint8_t>(value.index()), held); },
               value);
  }

  std::string bytes_;
};

/// Throws InputError where the bytes run out.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::string_view bytes) : bytes_(bytes) {}

  void operator()(auto&... values) { (get(values), ...); }

 private:
  void require(std::size_t size) const {
    if (size > bytes_.size()) throw InputError("it ends too soon");
  }
  void copy(void* to, std::size_t size) {
    require(size);
    if (size > 0) std::memcpy(to, bytes_.data(), size);
    bytes_.remove_prefix(size);
  }

  template <typename T>
  void get(T& value) {
    if constexpr (PlainBytes<T>) {
      copy(&value, sizeof(T));
    } else if constexpr (std::ranges::contiguous_range<T>) {
      std::size_t size = 0;
      get(size);
      require(size);
      value.resize(size);
      if constexpr (PlainBytes<typename T::value_type>) {
        copy(value.data(), size * sizeof(value[0]));
      } else {
        for (auto& each : value) get(each);
      }
    } else {
      T::transfer(*this, value);
    }
  }
  template <typename A, typename B>
  void get(std::pair<A, B>& pair) {
    (*this)(pair.first, pair.second);
  }
  template <typename T>
  void get(std::optional<T>& value) {
    std::uint8_t present = 0;
    (*this)(present, value.emplace());
    if (present == 0) value.reset();
  }
  template <typename... Kinds>
  void get(std::variant<Kinds...>& value) {
    std::uint8_t place = 0;
    get(place);
    if (place >= sizeof...(Kinds)) throw InputError("it has a part of an unknown kind");
    ((place-- == 0 ? get(value.template emplace<Kinds>()) : void()), ...);
  }

  std::string_view bytes_;
};

std::string bytes_of(const auto&... values) {
  ArchiveWriter writer;
  writer(values...);
  return writer.take();
}

template <typename T>
T from_bytes(std::string_view bytes) {
  T value{};
  ArchiveReader{bytes}(value);
  return value;
}

}  // namespace svmip
