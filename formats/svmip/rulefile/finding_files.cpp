#include "svmip/rulefile/finding_files.hpp"

#include <set>

#include "svmip/base/strings.hpp"
#include "svmip/rulefile/json_parts.hpp"

namespace svmip {
namespace {

std::string uri_of(const std::string& path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = (byte < 128 && std::isalnum(byte) != 0) || contains("/-._~", {&c, 1});
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

}  // namespace

Baseline::Baseline(const std::string& path) {
  InputFile input(path);
  const std::string_view text = input.rest();
  try {
    require_shallow(text);
    for (const Json document = Json::parse(text); const Json& each : document.at("findings")) {
      const Json family = each.value("family", Json());
      const Json severity = each.value("severity", Json("error"));
      const auto entry = gravest_.try_emplace(
          {each.at("code").get<std::string>(),
           family.is_null() ? std::nullopt : std::optional(family.get<std::string>())},
          Severity::Info);
      for (const auto& [name, value] : kSeverityNames) {
        if (severity == name) entry.first->second = std::min(entry.first->second, value);
      }
    }
  } catch (const Json::exception& error) {
    throw FileError("{}: this is not the JSON of an audit; save that again ({})", path,
                    excerpt(error.what()));
  }
}

bool Baseline::accepts(const Finding& finding) const {
  const auto found = gravest_.find({std::string(finding.check.code), finding.family});
  return found != gravest_.end() && found->second <= finding.check.severity;
}

std::string format_sarif(const std::string& path, std::span<const Finding> findings,
                         const OptionNamer& namer) {
  Json rules = Json::array();
  Json results = Json::array();
  std::set<std::string_view> codes;
  for (const Finding& each : findings) {
    const Check& check = each.check;
    if (codes.insert(check.code).second)
      rules.push_back({{"id", check.code}, {"help", {{"text", check.remedy_text(namer)}}}});
    Json location{{"physicalLocation", {{"artifactLocation", {{"uri", uri_of(path)}}}}}};
    location["physicalLocation"]["region"]["startLine"] = std::max<std::size_t>(each.line, 1);
    if (each.family) location["logicalLocations"].push_back({{"name", *each.family}});
    results.push_back(
        {{"ruleId", check.code},
         {"level",
          check.severity == Severity::Info ? "note" : name_of(kSeverityNames, check.severity)},
         {"message", {{"text", each.place + ": " + each.message}}},
         {"locations", Json::array({location})}});
  }
  const Json run{{"tool", {{"driver", {{"name", "svmip"}, {"rules", rules}}}}},
                 {"results", results}};
  const Json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Json::array({run})}};
  return log.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace svmip
