#pragma once

#include <string>
#include <vector>

namespace svmip {

using TableRows = std::vector<std::vector<std::string>>;

/// With no headings, a table of names and values. All text is escaped here.
std::string html_table(const std::vector<std::string>& headings, const TableRows& rows);

/// `caption` is HTML.
std::string figure(const std::string& plots, std::string_view caption);

/// `body` is HTML.
std::string html_page(std::string_view title, std::string_view body);

}  // namespace svmip
