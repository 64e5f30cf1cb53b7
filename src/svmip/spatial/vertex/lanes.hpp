// Vectors of kLanes 32-bit lanes. loops.cpp includes this once for each instruction set.

using Floats = float __attribute__((vector_size(4 * kLanes)));
using Ints = std::int32_t __attribute__((vector_size(4 * kLanes)));
using Words = std::uint32_t __attribute__((vector_size(4 * kLanes)));
using Halves = std::uint16_t __attribute__((vector_size(4 * kLanes)));
// In memory a vector may start at any element, and aliases only arrays of its elements.
// Clang would ignore the alignment in a using declaration.
typedef float StoredFloats __attribute__((vector_size(4 * kLanes), aligned(4)));
typedef std::uint32_t StoredWords __attribute__((vector_size(4 * kLanes), aligned(4)));

inline constexpr std::size_t kLaneBits = std::countr_zero(kLanes);

inline Floats load(const float* from) { return *reinterpret_cast<const StoredFloats*>(from); }
inline Words load(const std::uint32_t* from) { return *reinterpret_cast<const StoredWords*>(from); }
inline void store(float* to, Floats values) { *reinterpret_cast<StoredFloats*>(to) = values; }
inline void store(std::uint32_t* to, Words words) { *reinterpret_cast<StoredWords*>(to) = words; }

inline Floats all(float value) { return value - Floats{}; }
inline Words all(std::uint32_t word) { return word - Words{}; }
inline Words bits_of(Floats values) { return reinterpret_cast<Words>(values); }
inline Floats floats_of(Words words) { return reinterpret_cast<Floats>(words); }

inline Words lane_numbers() {
  static constexpr std::array<std::uint32_t, kWidestVector> kNumbers{0, 1, 2,  3,  4,  5,  6,  7,
                                                                     8, 9, 10, 11, 12, 13, 14, 15};
  return load(kNumbers.data());
}
/// All ones in the lanes whose number has this bit.
inline Words lanes_with_bit(std::size_t bit) { return -((lane_numbers() >> bit) & 1U); }

// Each gives `b` where `a` is not a number.
inline Floats lesser(Floats a, Floats b) { return a < b ? a : b; }
inline Floats greater(Floats a, Floats b) { return a > b ? a : b; }
inline Floats size_of(Floats values) { return floats_of(bits_of(values) & 0x7FFFFFFFU); }

/// Within 4%, and finite at 0. It only steers.
inline Floats rough_inverse_root(Floats values) {
  return floats_of(0x5F3759DFU - (bits_of(values) >> 1U));
}

/// Each half word of `a` plus, or minus, that of `b`, modulo 2^16.
inline Words add_halves(Words a, Words b) {
  return reinterpret_cast<Words>(reinterpret_cast<Halves>(a) + reinterpret_cast<Halves>(b));
}
inline Words subtract_halves(Words a, Words b) {
  return reinterpret_cast<Words>(reinterpret_cast<Halves>(a) - reinterpret_cast<Halves>(b));
}

/// Swaps each lane with the one whose number differs in this bit.
template <std::size_t kBit, std::size_t... kLane>
Floats swapped(Floats values, std::index_sequence<kLane...> /*lanes*/) {
  return __builtin_shufflevector(values, values, (kLane ^ (std::size_t{1} << kBit))...);
}

template <std::size_t kBits = kLaneBits>
float sum_of(Floats values) {
  if constexpr (kBits == 0) {
    return values[0];
  } else {
    return sum_of<kBits - 1>(values +
                             swapped<kBits - 1>(values, std::make_index_sequence<kLanes>()));
  }
}

template <std::size_t kBits = kLaneBits>
float least_of(Floats values) {
  if constexpr (kBits == 0) {
    return values[0];
  } else {
    return least_of<kBits - 1>(
        lesser(values, swapped<kBits - 1>(values, std::make_index_sequence<kLanes>())));
  }
}
