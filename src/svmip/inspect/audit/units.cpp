// Families whose units are far from those of the others that share their columns.
#include <algorithm>

#include "svmip/inspect/audit/audit.hpp"

namespace svmip {
namespace {

/// A price or a weight can be large too, but then so is the right-hand side. So both must be off.
constexpr double kFarCoefficients = 100;
constexpr double kFarAmounts = 30;

constexpr Check kUnits{"odd-units", Severity::Warning,
                       "check the units of these coefficients against the right-hand sides"};

/// Geometric means over a block.
struct Scale {
  std::size_t block = 0;
  double coefficient = 0;
  std::optional<double> amount;  // Of one column that would use up a row.
};

/// What a row has to give: its side, or what a binary adds to that.
std::vector<double> rooms_of(const Model& model) {
  std::vector<double> rooms;
  for (const Row& row : model.rows()) {
    double room = std::isfinite(side_of(row)) ? std::abs(side_of(row)) : 0;
    for (const Term& term : model.terms(row_at(rooms.size()))) {
      if (model.column(term.column).is_binary()) room = std::max(room, std::abs(term.value));
    }
    rooms.push_back(room);
  }
  return rooms;
}

Scale scale_of(const FamilyMatrix& matrix, std::size_t block, std::span<const double> rooms) {
  constexpr std::size_t kSample = 1000;
  const auto entries = matrix.entries(block);
  std::array<double, 2> logs{};
  std::array<double, 2> counts{};
  for (std::size_t k = 0; k < entries.size(); k += entries.size() / kSample + 1) {
    const double size = std::abs(entries[k].value);
    const std::array figures{size, rooms[index(entries[k].row)] / size};
    for (std::size_t part = 0; part < 2; ++part) {
      if (figures[part] == 0) continue;
      logs[part] += std::log(figures[part]);
      ++counts[part];
    }
  }
  return {block, std::exp(logs[0] / counts[0]),
          counts[1] > 0 ? std::optional(std::exp(logs[1] / counts[1])) : std::nullopt};
}

/// `direction` is 1 to try the block with the largest coefficients, and -1 for the smallest.
void check_extreme(const FamilyMatrix& matrix, std::span<const Scale> scales, double direction,
                   Findings& findings) {
  const auto beyond = [&](double a, double b) { return std::pow(a / b, direction); };
  const Scale& odd = *std::ranges::max_element(
      scales, {}, [&](const Scale& each) { return direction * each.coefficient; });
  const Scale* nearest = nullptr;
  if (!odd.amount) return;
  for (const Scale& other : scales) {
    if (&other == &odd) continue;
    if (beyond(odd.coefficient, other.coefficient) < kFarCoefficients) return;
    if (other.amount && (nearest == nullptr || beyond(*other.amount, nearest->amount.value()) < 1))
      nearest = &other;
  }
  if (nearest == nullptr || beyond(nearest->amount.value(), *odd.amount) < kFarAmounts) return;
  const Outline& outline = matrix.outline;
  const FamilyBlock& block = outline.blocks[odd.block];
  // Of just two that differ, the one in plain units is not to blame.
  if (!matrix.families.rows.families[block.rows].is_named || block.sizes == Interval{1, 1}) return;
  findings.add(
      kUnits, place_of(matrix.model, matrix.entries(odd.block).front().row), odd.coefficient,
      fmt::format("its family's coefficients on {} are about {:.2g}, so about {:.2g} units fill a "
                  "row; in {} they are about {:.2g}, and it takes about {:.2g}",
                  outline.columns[block.columns].name, odd.coefficient, *odd.amount,
                  outline.rows[outline.blocks[nearest->block].rows].name, nearest->coefficient,
                  nearest->amount.value()));
}

}  // namespace

void check_units(const FamilyMatrix& matrix, Findings& findings) {
  const std::vector<double> rooms = rooms_of(matrix.model);
  const std::vector<FamilyBlock>& blocks = matrix.outline.blocks;
  std::vector<std::vector<Scale>> scales(matrix.outline.columns.size());
  for (std::size_t k = 0; k < blocks.size(); ++k) {
    const Family& columns = matrix.families.columns.families[blocks[k].columns];
    const Column& first = matrix.model.columns()[columns.members.front()];
    const bool is_share = first.lower >= 0 && first.upper <= 1;
    if (columns.is_named && columns.members.size() > 1 && !is_share)
      scales[blocks[k].columns].push_back(scale_of(matrix, k, rooms));
  }
  for (const std::vector<Scale>& each : scales) {
    for (const double direction : {1, -1}) {
      if (each.size() > 1) check_extreme(matrix, each, direction, findings);
    }
  }
}

}  // namespace svmip
