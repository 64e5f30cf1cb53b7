#pragma once

#include "svmip/base/named.hpp"
#include "svmip/base/options.hpp"
#include "svmip/data/table.hpp"
#include "svmip/text/input_file.hpp"

namespace svmip {

/// Reads delimited text, LIBSVM or ARFF, told apart by content. The text is UTF-8 unless the
/// options name another charset.
Table read_table(const std::string& path, const ReadOptions& options = {});
Table read_table(InputFile& input, const ReadOptions& options = {});

/// `sample` is the first whole lines of the file.
Table read_delimited(InputFile& input, std::string_view sample, const ReadOptions& options);
Table read_libsvm(InputFile& input, const ReadOptions& options);
Table read_arff(InputFile& input, const ReadOptions& options);

/// The column of ReadOptions::id, once the table has its columns. It sets the table's id_name.
std::optional<std::size_t> find_id(Table& table, const ReadOptions& options);

}  // namespace svmip
