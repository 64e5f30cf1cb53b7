// The inner loops of the vertex bound, compiled once for each instruction set. vertex_bound.hpp
// gives the mathematics, and docs/search.md the allowance for rounding.
#pragma once

#include <array>
#include <cstdint>
#include <new>
#include <vector>

#include "svmip/base/instruction_set.hpp"

namespace svmip::vertex {

/// A cell has 2^sides vertices. With fewer sides than the least, the rest have no width.
inline constexpr std::size_t kFewestSides = 5;
inline constexpr std::size_t kMostSides = 16;
/// Vertices fall into groups by their first sides, and the lowest of each group steers the ascent.
inline constexpr std::size_t kGroups = std::size_t{1} << kFewestSides;
/// Arrays of terms are padded to a multiple of the widest vector.
inline constexpr std::size_t kWidestVector = 16;
/// Kinked terms are summed in 16 bits, this many at a time.
inline constexpr std::size_t kChunk = 64;
/// A single-precision sum takes at most this many vectors before it moves to double precision.
inline constexpr std::size_t kLongestSum = 32;

template <typename T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kLine{64};

  T* allocate(std::size_t count) { return static_cast<T*>(operator new(count * sizeof(T), kLine)); }
  void deallocate(T* values, std::size_t /*count*/) { operator delete(values, kLine); }
  bool operator==(const CacheLineAllocator&) const = default;
};
using FloatArray = std::vector<float, CacheLineAllocator<float>>;
using WordArray = std::vector<std::uint32_t, CacheLineAllocator<std::uint32_t>>;

/// Term i at a point z is the greatest weight_i * min(beta * r_i, cap * z_0) over multipliers beta
/// in [0, slope], where r_i is row i times z. Terms from `capped` on have no cap.
struct Terms {
  std::vector<FloatArray> coordinates;  ///< Coordinate j of every row.
  FloatArray weights;                   ///< At most 1, and 0 in the padding.
  std::size_t capped = 0;
  float cap = 0;
  float slope = 0;
  std::size_t used = 0;  ///< The arrays have room for more.

  [[nodiscard]] std::size_t size() const { return used; }
};

/// A cell in single precision. Bit j of a vertex's number is set at the upper end of side j.
struct FloatCell {
  std::size_t sides = 0;
  std::array<const float*, kMostSides> rows{};  ///< The terms' coordinate along each side.
  std::array<float, kMostSides> centre{};
  std::array<float, kMostSides> half{};
  const float* fixed_row = nullptr;  ///< The coordinate that does not vary, and its value.
  float fixed = 0;
  float cap_centre = 0;  ///< The cap is cap_centre -+ cap_half at the two ends of side 0.
  float cap_half = 0;
};

/// An affine function on a cell: its value at the centre, and its rise from there along each side.
struct Affine {
  double centre = 0;
  std::array<double, kMostSides> rise{};
};

/// Vertices with weights that sum to 1.
struct Blend {
  std::size_t size = 0;
  std::array<float, kGroups> weights{};
  std::array<std::uint32_t, kGroups> vertices{};
  std::array<float, kMostSides> mean{};  ///< Along each side, from -1 to 1.
};

/// One thread's arrays.
struct Workspace {
  Workspace(const Terms& terms, std::size_t sides);

  // For each term.
  FloatArray multipliers;
  FloatArray residuals;   ///< r at the centre.
  FloatArray ranges;      ///< The most that the sides after the first can change r.
  FloatArray spreads;     ///< The root mean square of the change in r over the vertices.
  FloatArray magnitudes;  ///< The sum of the sizes of the products that make up r.
  FloatArray factors;     ///< Of r in the affine part.
  FloatArray gradient;
  FloatArray momentum;
  std::vector<std::uint16_t> kinked_lanes;  ///< A bit for each term, a word for each vector.

  std::size_t undecided = 0;  ///< Terms whose loss reaches the cap in only a part of the cell.

  // For each term that meets its cap within the cell, packed together.
  std::size_t kinked = 0;
  WordArray kinked_terms;
  std::vector<FloatArray> kinked_rows;
  FloatArray kinked_residuals;
  FloatArray kinked_multipliers;
  FloatArray kinked_weights;

  WordArray table;    ///< For one chunk of kinked terms.
  FloatArray values;  ///< At each vertex.
  std::array<float, kGroups> group_least{};
  std::array<std::uint32_t, kGroups> group_vertex{};
};

/// The calls for one cell come in this order. The three in the middle repeat.
struct Loops {
  /// Measures the terms on the cell, and sets the multipliers that are plain from that. Returns
  /// how much the loss typically varies among the vertices.
  float (*locate)(const Terms&, const FloatCell&, Workspace&);
  /// Adds to `sum` the piece of each term that holds at the centre, and packs the kinked terms.
  /// Returns the sum of the sizes of all that enters the terms' values.
  double (*linearise)(const Terms&, const FloatCell&, Workspace&, Affine& sum);
  /// Sets the value of each vertex to `sum`, less what the kinks take off there, rounded up.
  void (*enumerate)(const FloatCell&, Workspace&, const Affine& sum);
  /// Moves the multipliers to raise the blend's value. Returns the terms' true sum at its mean.
  float (*ascend)(const Terms&, const FloatCell&, Workspace&, const Blend&, float step);
  /// The least value on the lower and the upper face of each side, after adding `shift[0]` to the
  /// values at the lower end of side 0 and `shift[1]` to the rest. It overwrites the values.
  void (*face_minima)(const FloatCell&, Workspace&, std::array<float, 2> shift,
                      std::array<std::array<float, 2>, kMostSides>& minima);
  /// How much of the bound's weakness is due to each side.
  void (*blame)(const Terms&, const FloatCell&, Workspace&, std::array<float, kMostSides>& shares);
};

const Loops& loops_for(InstructionSet set);

}  // namespace svmip::vertex
