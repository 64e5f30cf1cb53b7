// study/ exports many models, and gathers their solutions. Its index.csv is a
// stored format.
#pragma once

#include "svmip/api/study.hpp"

namespace svmip {

std::string in_folder(const std::string& folder, const std::string& name);
std::string index_path(const std::string& folder);

std::string figure_cell(std::optional<double> value);

std::string format_index(const std::vector<StudyEntry>& entries);
std::vector<StudyEntry> read_index(const std::string& folder);

}  // namespace svmip
