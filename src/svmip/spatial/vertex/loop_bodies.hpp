// The loops behind Loops, where each has its contract. loops.cpp includes this once for each
// instruction set.

// These only steer the search, and were chosen by measurement. No value of theirs can make a bound
// wrong.
/// A term that is this many spreads below zero at the centre is taken to cost nothing in the cell.
inline constexpr float kSafeSpreads = 2;
inline constexpr float kMomentum = 0.7F;
/// The multipliers of terms with no cap move this much faster than the others.
inline constexpr float kUncappedStep = 3;

inline float locate(const Terms& terms, const FloatCell& cell, Workspace& work) {
  const float top_cap = cell.cap_centre + cell.cap_half;
  const float kink_centre = cell.cap_centre / terms.slope;
  const float kink_half = cell.cap_half / terms.slope;
  Floats variance{};
  std::size_t undecided = 0;
  for (std::size_t i = 0; i < terms.size(); i += kLanes) {
    Floats residual = load(cell.fixed_row + i) * cell.fixed;
    Floats magnitude = size_of(residual);
    Floats range{};
    Floats square{};
    for (std::size_t j = cell.sides; j-- > 1;) {
      const Floats row = load(cell.rows[j] + i);
      const Floats change = size_of(row) * cell.half[j];
      residual += row * cell.centre[j];
      magnitude += size_of(row * cell.centre[j]);
      range += change;
      square += change * change;
    }
    const Floats first_row = load(cell.rows[0] + i);
    const Floats first = size_of(first_row) * cell.half[0];
    residual += first_row * cell.centre[0];
    square += first * first + std::numeric_limits<float>::min();
    const Floats spread = square * rough_inverse_root(square);
    store(&work.residuals[i], residual);
    store(&work.ranges[i], range);
    store(&work.spreads[i], spread);
    store(&work.magnitudes[i], magnitude + size_of(first_row * cell.centre[0]) + range + first);
    store(&work.momentum[i], Floats{});

    // A term that is nowhere negative takes the multiplier that first brings all of it to the cap.
    const Floats lowest = residual - range - first;
    const Floats enough =
        i < terms.capped ? lesser(1.01F * top_cap / (lowest + 0.02F * spread), all(terms.slope))
                         : all(terms.slope);
    const Floats multiplier = lowest > 0 ? enough : load(&work.multipliers[i]);
    const Ints safe = residual + lesser(range + first, kSafeSpreads * spread) <= 0;
    store(&work.multipliers[i], safe ? Floats{} : multiplier);
    if (i < terms.capped) {
      const Floats change = range + size_of(first_row * cell.half[0] - kink_half);
      undecided += static_cast<std::size_t>(
          __builtin_popcount(greater_lanes(change, size_of(residual - kink_centre))));
    }
    const Floats swing =
        load(&terms.weights[i]) * lesser(terms.slope * spread, all(cell.cap_centre));
    variance += safe ? Floats{} : swing * swing;
  }
  work.undecided = undecided;
  return __builtin_sqrtf(sum_of(variance));
}

/// The sum of a_i b_i from `begin` to `end`.
inline float product(const float* a, const float* b, std::size_t begin, std::size_t end) {
  Floats sum{};
  for (std::size_t i = begin; i < end; i += kLanes) sum += load(a + i) * load(b + i);
  return sum_of(sum);
}

inline double linearise(const Terms& terms, const FloatCell& cell, Workspace& work, Affine& sum) {
  const float top_cap = cell.cap_centre + cell.cap_half;
  double magnitude = 0;
  work.kinked = 0;
  for (std::size_t begin = 0; begin < terms.size(); begin += kLongestSum * kLanes) {
    const std::size_t end = std::min(terms.size(), begin + kLongestSum * kLanes);
    Floats value{};
    Floats weight_at_cap{};
    Floats sizes{};
    std::size_t kinked = work.kinked;
    for (std::size_t i = begin; i < end; i += kLanes) {
      const Floats weight = load(&terms.weights[i]);
      const Floats multiplier = load(&work.multipliers[i]);
      const Floats residual = load(&work.residuals[i]);
      Floats factor = weight * multiplier;
      sizes += factor * load(&work.magnitudes[i]);
      unsigned lanes = 0;
      if (i < terms.capped) {
        const Floats above = multiplier * residual - cell.cap_centre;
        const Floats range =
            multiplier * load(&work.ranges[i]) +
            size_of(multiplier * load(cell.rows[0] + i) * cell.half[0] - cell.cap_half);
        sizes += multiplier > 0 ? weight * top_cap : Floats{};
        weight_at_cap += above > 0 ? weight : Floats{};
        factor = above > 0 ? Floats{} : factor;
        lanes = greater_lanes(range, size_of(above));
        store(&work.kinked_terms[kinked],
              bits_of(pack(floats_of(lane_numbers() + static_cast<std::uint32_t>(i)), lanes)));
        store(&work.kinked_residuals[kinked], pack(residual, lanes));
        store(&work.kinked_multipliers[kinked], pack(multiplier, lanes));
        store(&work.kinked_weights[kinked], pack(weight, lanes));
        kinked += static_cast<std::size_t>(__builtin_popcount(lanes));
      }
      work.kinked_lanes[i / kLanes] = static_cast<std::uint16_t>(lanes);
      value += factor * residual;
      store(&work.factors[i], factor);
    }
    const double at_cap = sum_of(weight_at_cap);
    sum.centre += sum_of(value) + at_cap * cell.cap_centre;
    sum.rise[0] += at_cap * cell.cap_half;
    magnitude += sum_of(sizes);
    const float* const factors = work.factors.data();
    const std::uint16_t* const kinked_lanes = work.kinked_lanes.data();
    for (std::size_t j = 0; j < cell.sides; ++j) {
      const float* const rows = cell.rows[j];
      float* packed = &work.kinked_rows[j][work.kinked];
      Floats rise{};
      for (std::size_t i = begin; i < end; i += kLanes) {
        const Floats row = load(rows + i);
        const unsigned lanes = kinked_lanes[i / kLanes];
        rise += load(factors + i) * row;
        store(packed, pack(row, lanes));
        packed += __builtin_popcount(lanes);
      }
      sum.rise[j] += static_cast<double>(sum_of(rise)) * cell.half[j];
    }
    work.kinked = kinked;
  }
  for (std::size_t i = 0; i < kChunk + kLanes; i += kLanes)
    store(&work.kinked_weights[work.kinked + i], Floats{});
  return magnitude;
}

/// A chunk of kinked terms in 16-bit integers, two terms to a word. What a term loses to its kink
/// at a vertex is at most `unit` times the positive part of centre -+ rise[0] -+ rise[1] and so on.
struct Chunk {
  static constexpr std::size_t kPairs = kChunk / 2;

  std::size_t pairs;
  float unit;
  alignas(64) std::array<std::uint32_t, kPairs> centre;
  alignas(64) std::array<std::array<std::uint32_t, kPairs>, kMostSides> rise;
};

/// Adding this to a float below 2^22 in size rounds it, and leaves the integer in the low bits.
inline constexpr float kRounder = 0x1.8p23F;

/// Two vectors, each rounded, as the halves of one.
inline Words paired(Floats low, Floats high) {
  return (bits_of(low + kRounder) & 0xFFFFU) | bits_of(high + kRounder) << 16U;
}

inline void quantise(const FloatCell& cell, const Workspace& work, std::size_t first,
                     Chunk& chunk) {
  const std::size_t size = std::min(kChunk, work.kinked - first);
  chunk.pairs = (size + 1) / 2;
  alignas(64) std::array<float, kChunk + kLanes> centre;
  alignas(64) std::array<std::array<float, kChunk + kLanes>, kMostSides> rise;
  Floats widest{};
  Floats total{};
  const std::size_t end = (chunk.pairs + kLanes - 1) / kLanes * kLanes + chunk.pairs;
  for (std::size_t k = 0; k < end; k += kLanes) {
    const Floats multiplier = load(&work.kinked_multipliers[first + k]);
    const Floats above = multiplier * load(&work.kinked_residuals[first + k]) - cell.cap_centre;
    const Floats weight = load(&work.kinked_weights[first + k]);
    const Floats signed_weight = above > 0 ? -weight : weight;
    Floats range{};
    for (std::size_t j = 0; j < cell.sides; ++j) {
      const Floats change =
          signed_weight * (multiplier * load(&work.kinked_rows[j][first + k]) * cell.half[j] -
                           (j == 0 ? cell.cap_half : 0));
      store(&rise[j][k], change);
      range += size_of(change);
    }
    const Floats depth = signed_weight * above;
    store(&centre[k], depth);
    widest = greater(widest, range - depth);
    total += greater(range + depth, Floats{});
  }
  // No sum over sides passes 2^15 in size, and no sum over terms 2^16, with room for rounding up.
  chunk.unit = std::max({-least_of(-widest), sum_of(total) / 2, 1e-30F}) / 32000;
  const float scale = 1 / chunk.unit;
  for (std::size_t k = 0; k < chunk.pairs; k += kLanes) {
    const std::size_t partner = k + chunk.pairs;
    // What rounding takes from the sides is given back to the centre, which is then rounded up.
    Floats low_centre = load(&centre[k]) * scale + 0.6F;
    Floats high_centre = load(&centre[partner]) * scale + 0.6F;
    for (std::size_t j = 0; j < cell.sides; ++j) {
      const Floats low = load(&rise[j][k]) * scale;
      const Floats high = load(&rise[j][partner]) * scale;
      store(&chunk.rise[j][k], paired(low, high));
      low_centre += size_of(low - ((low + kRounder) - kRounder));
      high_centre += size_of(high - ((high + kRounder) - kRounder));
    }
    store(&chunk.centre[k], paired(low_centre, high_centre));
  }
}

/// The lanes stand for the first sides and the rows of `table` for the rest, so that a term's loss
/// at a vertex is the excess of a lane of `lows` over an entry of the table.
template <std::size_t kTile>
void subtract_losses(const Chunk& chunk, const Words* lows, const std::uint32_t* table,
                     std::size_t rows, float* values) {
  for (std::size_t row = 0; row < rows; row += kTile, table += kTile * Chunk::kPairs) {
    Words sums[kTile] = {};
    for (std::size_t k = 0; k < chunk.pairs; ++k) {
#pragma GCC unroll 8
      for (std::size_t t = 0; t < kTile; ++t)
        sums[t] = add_halves(sums[t], excess(lows[k], all(table[t * Chunk::kPairs + k])));
    }
#pragma GCC unroll 8
    for (std::size_t t = 0; t < kTile; ++t) {
      const auto loss = reinterpret_cast<Ints>((sums[t] & 0xFFFFU) + (sums[t] >> 16U));
      float* const at = values + (row + t) * kLanes;
      store(at, load(at) - chunk.unit * __builtin_convertvector(loss, Floats));
    }
  }
}

inline void subtract_chunk(const FloatCell& cell, Workspace& work, Chunk& chunk) {
  const Words bias = all(0x80008000U);  // Makes the signed halves unsigned.
  std::uint32_t* const table = work.table.data();
  for (std::size_t k = 0; k < chunk.pairs; k += kLanes) {
    Words low = add_halves(load(&chunk.centre[k]), bias);
    Words high = bias;
    for (std::size_t j = 0; j < cell.sides; ++j) {
      const Words rise = load(&chunk.rise[j][k]);
      if (j < kLaneBits) low = subtract_halves(low, rise);
      if (j >= kLaneBits) high = add_halves(high, rise);
      store(&chunk.rise[j][k], add_halves(rise, rise));
    }
    store(&chunk.centre[k], low);
    store(table + k, high);
    for (std::size_t j = kLaneBits, filled = Chunk::kPairs; j < cell.sides; ++j, filled *= 2) {
      const Words across = load(&chunk.rise[j][k]);
      for (std::size_t at = k; at < filled; at += Chunk::kPairs)
        store(table + filled + at, subtract_halves(load(table + at), across));
    }
  }
  Words lows[Chunk::kPairs];
  for (std::size_t k = 0; k < chunk.pairs; ++k) {
    lows[k] = all(chunk.centre[k]);
#pragma GCC unroll 4
    for (std::size_t j = 0; j < kLaneBits; ++j)
      lows[k] = add_halves(lows[k], all(chunk.rise[j][k]) & lanes_with_bit(j));
  }
  const std::size_t rows = std::size_t{1} << (cell.sides - kLaneBits);
  const auto subtract = rows >= 8   ? subtract_losses<8>
                        : rows == 4 ? subtract_losses<4>
                                    : subtract_losses<2>;
  subtract(chunk, lows, table, rows, work.values.data());
}

inline void enumerate(const FloatCell& cell, Workspace& work, const Affine& sum) {
  float* const values = work.values.data();
  double lowest_corner = sum.centre;
  for (std::size_t j = 0; j < cell.sides; ++j) lowest_corner -= sum.rise[j];
  Floats first = all(static_cast<float>(lowest_corner));
  for (std::size_t j = 0; j < kLaneBits; ++j)
    first += floats_of(bits_of(all(static_cast<float>(2 * sum.rise[j]))) & lanes_with_bit(j));
  store(values, first);
  std::size_t count = kLanes;
  for (std::size_t j = kLaneBits; j < cell.sides; ++j, count *= 2) {
    const auto across = static_cast<float>(2 * sum.rise[j]);
    for (std::size_t v = 0; v < count; v += kLanes)
      store(values + count + v, load(values + v) + across);
  }
  for (std::size_t start = 0; start < work.kinked; start += kChunk) {
    Chunk chunk;
    quantise(cell, work, start, chunk);
    subtract_chunk(cell, work, chunk);
  }
  for (std::size_t group = 0; group < kGroups; group += kLanes) {
    Floats least = load(values + group);
    Words where = all(static_cast<std::uint32_t>(group));
    for (std::size_t v = group + kGroups; v < count; v += kGroups) {
      const Floats value = load(values + v);
      where = value < least ? all(static_cast<std::uint32_t>(v)) : where;
      least = lesser(value, least);
    }
    store(&work.group_least[group], least);
    store(&work.group_vertex[group], where + lane_numbers());
  }
}

/// Plus or minus `half`, by the end of the side at which each vertex lies.
inline Floats offsets_at(Words vertices, std::size_t side, float half) {
  return floats_of(bits_of(all(-half)) ^ (vertices >> side) << 31U);
}

/// For each kinked term, the blend's mean of r over the vertices at which the term is below its
/// cap.
inline void differentiate_kinked(const FloatCell& cell, Workspace& work, const Blend& blend) {
  constexpr std::size_t kTile = 8;
  const std::size_t size = (blend.size + kTile - 1) / kTile * kTile;
  alignas(64) std::array<std::array<float, kGroups>, kMostSides> offsets;
  alignas(64) std::array<float, kGroups> caps;
  for (std::size_t t = 0; t < size; t += kLanes) {
    const Words vertices = load(&blend.vertices[t]);
    for (std::size_t j = 0; j < cell.sides; ++j)
      store(&offsets[j][t], offsets_at(vertices, j, cell.half[j]));
    store(&caps[t], cell.cap_centre + offsets_at(vertices, 0, cell.cap_half));
  }
  for (std::size_t k = 0; k < work.kinked; k += kLanes) {
    const Floats multiplier = load(&work.kinked_multipliers[k]);
    Floats mean{};
    for (std::size_t first = 0; first < size; first += kTile) {
      Floats residuals[kTile];
#pragma GCC unroll 8
      for (Floats& residual : residuals) residual = load(&work.kinked_residuals[k]);
      for (std::size_t j = 0; j < cell.sides; ++j) {
        const Floats row = load(&work.kinked_rows[j][k]);
#pragma GCC unroll 8
        for (std::size_t t = 0; t < kTile; ++t) residuals[t] += row * offsets[j][first + t];
      }
#pragma GCC unroll 8
      for (std::size_t t = 0; t < kTile; ++t) {
        mean = multiplier * residuals[t] < caps[first + t]
                   ? mean + blend.weights[first + t] * residuals[t]
                   : mean;
      }
    }
    store(&work.kinked_weights[k], mean);
  }
  for (std::size_t k = 0; k < work.kinked; ++k)
    work.gradient[work.kinked_terms[k]] = work.kinked_weights[k];
}

inline float ascend(const Terms& terms, const FloatCell& cell, Workspace& work, const Blend& blend,
                    float step) {
  std::array<float, kMostSides> offsets;
  for (std::size_t j = 0; j < cell.sides; ++j) offsets[j] = cell.half[j] * blend.mean[j];
  const Floats no_cap = all(std::numeric_limits<float>::max());
  const Floats mean_cap = all(cell.cap_centre + cell.cap_half * blend.mean[0]);
  Floats true_sum{};
  for (std::size_t i = 0; i < terms.size(); i += kLanes) {
    Floats residual = load(&work.residuals[i]);
    for (std::size_t j = 0; j < cell.sides; ++j) residual += load(cell.rows[j] + i) * offsets[j];
    const Floats cap = i < terms.capped ? mean_cap : no_cap;
    true_sum += load(&terms.weights[i]) * lesser(greater(terms.slope * residual, Floats{}), cap);
    store(&work.gradient[i], load(&work.multipliers[i]) * residual < cap ? residual : Floats{});
  }
  differentiate_kinked(cell, work, blend);
  for (std::size_t i = 0; i < terms.size(); i += kLanes) {
    const Floats spread = load(&work.spreads[i]);
    const Floats per_spread = rough_inverse_root(spread * spread);
    const Floats multiplier = load(&work.multipliers[i]);
    // A multiplier matters on the scale at which its term reaches the cap within the cell.
    const Floats scale =
        i < terms.capped
            ? lesser(greater(cell.cap_centre * per_spread, multiplier), all(terms.slope))
            : all(kUncappedStep * terms.slope);
    const Floats momentum =
        kMomentum * load(&work.momentum[i]) + load(&work.gradient[i]) * per_spread;
    store(&work.momentum[i], momentum);
    store(&work.multipliers[i],
          lesser(greater(multiplier + step * scale * momentum, Floats{}), all(terms.slope)));
  }
  return sum_of(true_sum);
}

inline void face_minima(const FloatCell& cell, Workspace& work, std::array<float, 2> shift,
                        std::array<std::array<float, 2>, kMostSides>& minima) {
  float* const values = work.values.data();
  const Floats shifts = lanes_with_bit(0) != 0 ? all(shift[1]) : all(shift[0]);
  const Floats none = all(std::numeric_limits<float>::infinity());
  // Each side is folded away in turn, from the last.
  for (std::size_t j = cell.sides; j-- > kLaneBits;) {
    const std::size_t across = std::size_t{1} << j;
    Floats lower = none;
    Floats upper = none;
    for (std::size_t v = 0; v < across; v += kLanes) {
      lower = lesser(lower, load(values + v));
      upper = lesser(upper, load(values + across + v));
      store(values + v, lesser(load(values + v), load(values + across + v)));
    }
    minima[j] = {least_of(lower + shifts), least_of(upper + shifts)};
  }
  const Floats rest = load(values) + shifts;
  for (std::size_t j = 0; j < kLaneBits; ++j) {
    const Ints upper = lanes_with_bit(j) != 0;
    minima[j] = {least_of(upper ? none : rest), least_of(upper ? rest : none)};
  }
}

/// The bound loses by the terms near their concave kink, in proportion to the variance of r - cap.
inline void blame(const Terms& terms, const FloatCell& cell, Workspace& work,
                  std::array<float, kMostSides>& shares) {
  const float kink = cell.cap_centre / terms.slope;
  Floats first{};
  for (std::size_t i = 0; i < terms.capped; i += kLanes) {
    const Floats spread = load(&work.spreads[i]);
    const Floats per_spread = rough_inverse_root(spread * spread);
    const Floats distance = (load(&work.residuals[i]) - kink) * per_spread;
    Floats bell = greater(1 - distance * distance / 8, Floats{});
    bell = bell * bell * bell * bell + 1e-4F;
    // The multiplier that the term would take near its kink, inverted.
    const Floats run = 1 / terms.slope + spread * (1 / cell.cap_centre);
    const Floats density =
        load(&terms.weights[i]) * bell * per_spread * rough_inverse_root(run * run);
    const Floats change =
        load(cell.rows[0] + i) * cell.half[0] - cell.cap_half * (1 / terms.slope + run) / 2;
    first += density * change * change;
    store(&work.gradient[i], density);
  }
  shares[0] = sum_of(first);
  for (std::size_t j = 1; j < cell.sides; ++j) {
    Floats sum{};
    for (std::size_t i = 0; i < terms.capped; i += kLanes) {
      const Floats row = load(cell.rows[j] + i);
      sum += load(&work.gradient[i]) * row * row;
    }
    shares[j] = sum_of(sum) * cell.half[j] * cell.half[j];
  }
}

inline constexpr Loops kLoops{locate, linearise, enumerate, ascend, face_minima, blame};
