#pragma once

#include "svmip/tune/cells.hpp"

namespace svmip {

/// The --work folder: a file for each finished cell, so that processes can share it with no lock.
class CellStore {
 public:
  /// Creates the folder if need be.
  CellStore(std::string folder, const TuningData& data, const Grid& grid, const CellOptions& cells,
            const SolveOptions& options);

  /// What the folder holds, by Grid::cell. Throws InputError for another tuning's result.
  [[nodiscard]] std::vector<std::optional<CellResult>> load() const;
  void save(std::size_t cell, const CellResult& result) const;

 private:
  std::string folder_;
  std::size_t cells_;
  TuningSignature signature_;
  Sources sources_;
};

}  // namespace svmip
