#pragma once

#include "svmip/base/named.hpp"
#include "svmip/base/options.hpp"

namespace svmip {

/// How a delimited file is laid out.
struct Layout {
  char delimiter = ',';
  char decimal = '.';
  char quote = '"';
  std::size_t skip = 0;  ///< Lines above the table.
  bool header = false;
  bool row_names = false;  ///< The header has no cell for the first column, as in R's write.table.
  std::size_t width = 0;
};

/// Fills in what `options` leaves open from `sample`, the first whole lines of the file `path`.
Layout guess_layout(const std::string& path, std::string_view sample, const ReadOptions& options);

}  // namespace svmip
