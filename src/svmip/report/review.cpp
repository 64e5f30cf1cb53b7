#include "svmip/report/review.hpp"

#include <algorithm>
#include <numeric>

#include "svmip/base/strings.hpp"
#include "svmip/report/svg.hpp"

namespace svmip {
namespace {

constexpr std::size_t kMostInTable = 200;
constexpr std::size_t kMostInPicture = 24;

/// The positions of the largest families, in order.
std::vector<std::size_t> largest(const std::vector<FamilyOutline>& families, std::size_t most) {
  std::vector<std::size_t> places(families.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, std::greater{},
                           [&](std::size_t k) { return families[k].count; });
  places.resize(std::min(most, places.size()));
  std::ranges::sort(places);
  return places;
}

std::string span_text(const Interval& range, int digits) {
  const std::string lower = fmt::format("{:.{}g}", range.lower, digits);
  const std::string upper = fmt::format("{:.{}g}", range.upper, digits);
  return lower == upper ? lower : fmt::format("{} to {}", lower, upper);
}

void add_families(const std::vector<FamilyOutline>& families, std::size_t most, auto last_cell,
                  TableRows& table) {
  for (const std::size_t k : largest(families, most)) {
    const FamilyOutline& each = families[k];
    table.push_back({excerpt(each.name), std::to_string(each.count), each.form,
                     each.values ? span_text(*each.values, 6) : "", last_cell(k)});
  }
  if (families.size() > most)
    table.push_back({fmt::format("({} more)", families.size() - most), "", "", "", ""});
}

TableRows row_table(const Outline& outline, std::size_t most) {
  TableRows table{{"rows", "count", "sense", "right-hand side", "terms"}};
  const auto terms = [&](std::size_t rows) {
    std::vector<std::string> names;
    for (const FamilyBlock& block : outline.blocks) {
      if (block.rows == rows) names.push_back(block.signs() + outline.columns[block.columns].name);
    }
    return list_some(names, 6);
  };
  add_families(outline.rows, most, terms, table);
  return table;
}

TableRows column_table(const Outline& outline, std::size_t most) {
  TableRows table{{"columns", "count", "type", "cost", "such as"}};
  add_families(
      outline.columns, most, [&](std::size_t k) { return excerpt(outline.columns[k].example); },
      table);
  return table;
}

/// A cell for each block, coloured by its signs. Where there is room it holds their sizes.
std::string matrix_picture(const Outline& outline) {
  constexpr double kLabels = 140;
  constexpr double kTop = 100;
  constexpr double kHeight = 26;
  constexpr double kRoomForText = 70;
  const std::vector<std::size_t> rows = largest(outline.rows, kMostInPicture);
  const std::vector<std::size_t> columns = largest(outline.columns, kMostInPicture);
  const double width = std::min(120.0, 600.0 / static_cast<double>(columns.size()));
  const auto x_of = [&](std::size_t k) { return kLabels + width * static_cast<double>(k); };
  const auto y_of = [&](std::size_t k) { return kTop + kHeight * static_cast<double>(k); };
  std::string svg = fmt::format(
      "<svg viewBox=\"0 0 800 {}\" role=\"img\" font-size=\"12\"><title>The matrix by "
      "family</title>\n",
      y_of(rows.size()) + 4);
  for (std::size_t k = 0; k < rows.size(); ++k) {
    svg += fmt::format("<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>\n", kLabels - 8,
                       y_of(k) + 17, escape_short(outline.rows[rows[k]].name, 20));
  }
  for (std::size_t k = 0; k < columns.size(); ++k) {
    svg += fmt::format("<text transform=\"translate({:.1f} {}) rotate(-45)\">{}</text>\n",
                       x_of(k) + width / 2, kTop - 6,
                       escape_short(outline.columns[columns[k]].name, 18));
  }
  for (const FamilyBlock& block : outline.blocks) {
    const auto i = static_cast<std::size_t>(std::ranges::find(rows, block.rows) - rows.begin());
    const auto j =
        static_cast<std::size_t>(std::ranges::find(columns, block.columns) - columns.begin());
    if (i == rows.size() || j == columns.size()) continue;
    const std::string sizes = span_text(block.sizes, 2);
    svg += fmt::format(
        "<g><title>{} of sizes {}</title><rect x=\"{:.1f}\" y=\"{}\" width=\"{:.1f}\" "
        "height=\"{}\" fill=\"{}\" fill-opacity=\".45\"/><text x=\"{:.1f}\" y=\"{}\" "
        "font-size=\"9\" text-anchor=\"middle\">{}</text></g>\n",
        count_of(block.positive + block.negative, "coefficient"), sizes, x_of(j) + 1, y_of(i) + 1,
        width - 2, kHeight - 2,
        block.negative == 0   ? kSky
        : block.positive == 0 ? kOrange
                              : kGreen,
        x_of(j) + width / 2, y_of(i) + 16, width >= kRoomForText ? sizes : block.signs());
  }
  const bool whole = rows.size() == outline.rows.size() && columns.size() == outline.columns.size();
  return figure(svg + "</svg>\n",
                fmt::format("The sizes of the coefficients that each family of rows has on each "
                            "family of columns. They are positive where it is blue, negative where "
                            "orange, and of both signs where green.{}",
                            whole ? "" : " Only the largest families are drawn."));
}

std::string findings_html(const Review& review, const OptionNamer& namer) {
  std::string html;
  for (const Finding& each : review.findings) {
    if (each.leads == 0) continue;
    const bool note = each.check.severity == Severity::Info;
    html +=
        fmt::format("<p{}><b>{} [{}]{}</b>, {}<br>{}: {}{}</p>\n", note ? "" : " class=\"warning\"",
                    name_of(kSeverityNames, each.check.severity), each.check.code,
                    each.family ? escape(" in " + *each.family) : "", count_of(each.leads, "case"),
                    escape(each.place), escape(each.message),
                    note ? "" : "<br>Remedy: " + escape(each.check.remedy_text(namer)));
  }
  if (html.empty()) html = "<p>There are none.</p>\n";
  if (review.ignored > 0)
    html += fmt::format("<p>It leaves out {}.</p>\n", count_of(review.ignored, "accepted finding"));
  return html;
}

std::string with_headings(const TableRows& table) {
  return html_table(table.front(), {table.begin() + 1, table.end()});
}

}  // namespace

TableRows table_of(const Outline& outline, std::size_t most) {
  TableRows table = row_table(outline, most);
  table.emplace_back();
  std::ranges::move(column_table(outline, most), std::back_inserter(table));
  return table;
}

std::string format_review(const Review& review, const OptionNamer& namer) {
  const ModelSize& size = review.size;
  TableRows ranges;
  for (const auto& [name, range] : review.ranges)
    ranges.push_back({std::string(name), span_text(range, 3)});
  return html_page(
      "Review of " + review.path,
      fmt::format("<p>{} with {}, {} ({} integer) and {}</p>\n<h2>Findings</h2>\n{}"
                  "<h2>Families</h2>\n{}{}{}<h2>Sizes of the numbers</h2>\n{}",
                  size.kind, count_of(size.rows, "row"), count_of(size.columns, "column"),
                  size.integers, count_of(size.nonzeros, "nonzero"), findings_html(review, namer),
                  with_headings(row_table(review.outline, kMostInTable)),
                  with_headings(column_table(review.outline, kMostInTable)),
                  review.outline.blocks.empty() ? "" : matrix_picture(review.outline),
                  html_table({}, ranges)));
}

}  // namespace svmip
