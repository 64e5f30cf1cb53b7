#include "svmip/report/page.hpp"

#include <fmt/format.h>

#include "svmip/report/svg.hpp"

namespace svmip {
namespace {

constexpr std::string_view kStyle = R"(
body{font:15px/1.5 Helvetica,Arial,sans-serif;color:#1a1a1a;background:#fff;max-width:760px;margin:2.5em auto;padding:0 1em;overflow-wrap:anywhere}
h1{font-size:1.6em;margin:0}h2{font-size:1.15em;margin:2em 0 .6em}h1+p{color:#555;margin:.2em 0 1.5em}
table{border-collapse:collapse;margin:1em 0;border-top:1.5px solid;border-bottom:1.5px solid;font-variant-numeric:tabular-nums}
th,td{padding:.2em .8em;text-align:right;vertical-align:top}thead th{border-bottom:1px solid}
tr>:first-child,.facts td{text-align:left}.facts{width:100%}.facts td:first-child{color:#555;white-space:nowrap}
pre{background:#f5f5f5;padding:.8em 1em;white-space:pre-wrap;font-size:13px}
figure{margin:2em 0;break-inside:avoid}figure>svg{display:block;width:100%}figcaption{font-size:13.5px;margin-top:.5em}
.card{break-after:page;break-inside:avoid}.card table{display:inline-table;vertical-align:top;margin-right:2.5em}
@media print{body{margin:0 auto}h2{break-after:avoid}}
.warning{border-left:4px solid #E69F00;padding-left:.8em}
)";

}  // namespace

std::string html_table(const std::vector<std::string>& headings, const TableRows& rows) {
  const auto line = [](const std::vector<std::string>& cells, std::string_view tag) {
    std::string html = "<tr>";
    for (const std::string& cell : cells) html += fmt::format("<{0}>{1}</{0}>", tag, escape(cell));
    return html + "</tr>\n";
  };
  std::string html = headings.empty()
                         ? "<table class=\"facts\">\n"
                         : fmt::format("<table><thead>{}</thead>\n", line(headings, "th"));
  for (const std::vector<std::string>& row : rows) html += line(row, "td");
  return html + "</table>\n";
}

std::string figure(const std::string& plots, std::string_view caption) {
  return fmt::format("<figure>\n{}<figcaption>{}</figcaption></figure>\n", plots, caption);
}

std::string html_page(std::string_view title, std::string_view body) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
      "<title>{0}</title><style>{1}</style></head><body>\n<h1>{0}</h1>\n{2}</body></html>\n",
      escape(title), kStyle, body);
}

}  // namespace svmip
