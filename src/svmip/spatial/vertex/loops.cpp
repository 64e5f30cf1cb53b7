// Each namespace below supplies a vector width and three operations that the compiler's vector
// types lack, and then takes in the same source. Only code between the target pragmas uses the
// wider instructions, so the standard headers must all come first.
#include "svmip/spatial/vertex/loops.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#define SVMIP_PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define SVMIP_BEGIN_TARGET(name) \
  SVMIP_PRAGMA(clang attribute push(__attribute__((target(name))), apply_to = function))
#define SVMIP_END_TARGET SVMIP_PRAGMA(clang attribute pop)
#else
#define SVMIP_BEGIN_TARGET(name) SVMIP_PRAGMA(GCC push_options) SVMIP_PRAGMA(GCC target(name))
#define SVMIP_END_TARGET SVMIP_PRAGMA(GCC pop_options)
#endif

namespace svmip::vertex {
namespace {

namespace portable {

constexpr std::size_t kLanes = 4;
#include "svmip/spatial/vertex/lanes.hpp"

/// max(0, a - b) in each unsigned half of each word.
Words excess(Words a, Words b) {
  const auto left = reinterpret_cast<Halves>(a);
  const auto right = reinterpret_cast<Halves>(b);
  return reinterpret_cast<Words>((left > right ? left : right) - right);
}
/// A bit for each lane in which a > b.
unsigned greater_lanes(Floats a, Floats b) {
  const Ints bits = (a > b) & Ints{1, 2, 4, 8};
  return static_cast<unsigned>(bits[0] | bits[1] | bits[2] | bits[3]);
}
/// Moves the chosen lanes to the front. The rest hold anything.
Floats pack(Floats values, unsigned lanes) {
  std::array<float, kLanes> packed{};
  for (std::size_t lane = 0, size = 0; lane < kLanes; size += (lanes >> lane++) & 1U)
    packed[size] = values[lane];
  return load(packed.data());
}

#include "svmip/spatial/vertex/loop_bodies.hpp"

}  // namespace portable

#if defined(__x86_64__)

/// For each set of eight lanes, their numbers in order, one to a byte.
constexpr std::array<std::uint64_t, 256> kPackOrders = [] {
  std::array<std::uint64_t, 256> orders{};
  for (std::uint64_t lanes = 0; lanes < orders.size(); ++lanes) {
    for (std::uint64_t lane = 8; lane-- > 0;) {
      if (((lanes >> lane) & 1U) != 0) orders[lanes] = orders[lanes] << 8U | lane;
    }
  }
  return orders;
}();

SVMIP_BEGIN_TARGET("avx2,fma,popcnt")
namespace avx2 {

constexpr std::size_t kLanes = 8;
#include "svmip/spatial/vertex/lanes.hpp"

Words excess(Words a, Words b) {
  return reinterpret_cast<Words>(
      _mm256_subs_epu16(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
}
unsigned greater_lanes(Floats a, Floats b) {
  return static_cast<unsigned>(_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_GT_OQ)));
}
Floats pack(Floats values, unsigned lanes) {
  return _mm256_permutevar8x32_ps(
      values, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(kPackOrders[lanes]))));
}

#include "svmip/spatial/vertex/loop_bodies.hpp"

}  // namespace avx2
SVMIP_END_TARGET

SVMIP_BEGIN_TARGET("avx512f,avx512bw,avx512dq,avx512vl,fma,popcnt")
namespace avx512 {

constexpr std::size_t kLanes = 16;
#include "svmip/spatial/vertex/lanes.hpp"

Words excess(Words a, Words b) {
  return reinterpret_cast<Words>(
      _mm512_subs_epu16(reinterpret_cast<__m512i>(a), reinterpret_cast<__m512i>(b)));
}
unsigned greater_lanes(Floats a, Floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_GT_OQ); }
Floats pack(Floats values, unsigned lanes) {
  return _mm512_mask_compress_ps(values, static_cast<__mmask16>(lanes), values);
}

#include "svmip/spatial/vertex/loop_bodies.hpp"

}  // namespace avx512
SVMIP_END_TARGET

#endif

}  // namespace

Workspace::Workspace(const Terms& terms, std::size_t sides)
    : kinked_lanes(terms.weights.size()),
      kinked_terms(terms.weights.size() + 2 * kChunk),
      kinked_rows(sides, FloatArray(kinked_terms.size())),
      table((std::size_t{1} << sides) / portable::kLanes * kChunk / 2),
      values(std::size_t{1} << sides) {
  for (FloatArray* array :
       {&multipliers, &residuals, &ranges, &spreads, &magnitudes, &factors, &gradient, &momentum,
        &kinked_residuals, &kinked_multipliers, &kinked_weights})
    array->resize(kinked_terms.size());
}

const Loops& loops_for([[maybe_unused]] InstructionSet set) {
#if defined(__x86_64__)
  if (set == InstructionSet::Avx512) return avx512::kLoops;
  if (set == InstructionSet::Avx2) return avx2::kLoops;
#endif
  return portable::kLoops;
}

}  // namespace svmip::vertex
