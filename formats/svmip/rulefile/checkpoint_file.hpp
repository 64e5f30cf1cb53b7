#pragma once

#include <cstdint>

#include "svmip/base/numeric.hpp"
#include "svmip/base/outputs.hpp"
#include "svmip/rule/specification.hpp"

namespace svmip {

/// What is left of a search, or of a share of one.
struct OpenParts {
  std::vector<std::string> parts{};  ///< Each as the bytes that its search makes of it.
  double lowest = kInfinity;         ///< Of their bounds.
  /// No rule outside them is below this, even if the best rule is lost.
  double closed = kInfinity;
  std::size_t nodes = 0;

  [[nodiscard]] double bound() const { return std::min(lowest, closed); }
};

/// One file of a checkpoint: the split of a search into shares, a share, or only a rule.
struct CheckpointPiece {
  /// The fingerprint of the problem, or for a share the checksum of its split.
  std::uint64_t owner = 0;
  std::size_t shares = 0;  ///< How many a split has, or which one a share is.
  double gap = 0;
  std::string coordinates{};  ///< Of a split: what its parts are stated in.
  Coefficients rule{};
  OpenParts open{};
  std::uint64_t checksum = 0;  ///< Set by reading.

  static void transfer(auto& archive, auto& self) {
    archive(self.owner, self.shares, self.gap, self.coordinates, self.rule.w, self.rule.alpha,
            self.rule.b, self.open.parts, self.open.lowest, self.open.closed, self.open.nodes);
  }
};

void write_piece(const CheckpointPiece& piece, const std::string& path, const Sources& sources);
/// The same, unless the file exists. Of several processes that try at once, exactly one writes it.
void write_first_piece(const CheckpointPiece& piece, const std::string& path,
                       const Sources& sources);
/// Throws InputError, with the path, for a file that is not exactly as it was written.
CheckpointPiece read_piece(const std::string& path);

}  // namespace svmip
