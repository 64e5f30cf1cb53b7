#include "svmip/inspect/audit/finding.hpp"

namespace svmip {

std::string Site::text() const {
  if (kind == Kind::Other) return std::string(name);
  if (kind == Kind::Line) return fmt::format("line {}", at.value_or(0));
  return fmt::format("{} '{}'",
                     kind == Kind::Row      ? "row"
                     : kind == Kind::Column ? "column"
                                            : "set",
                     excerpt(name));
}

std::size_t Findings::position_of(const Site& place) {
  if (place.at) return *place.at;
  const auto look_up = [&](auto& by_name, const auto& items) {
    if (by_name.empty()) {
      for (std::size_t k = 0; k < items.size(); ++k) by_name.emplace(items[k].name, k);
    }
    return by_name.at(place.name);
  };
  return place.kind == Site::Kind::Row ? look_up(rows_by_name_, file_.model.rows())
                                       : look_up(columns_by_name_, file_.model.columns());
}

bool Findings::count_note(const Check& check, const Family& family) {
  const auto found = places_.find({Severity::Info, check.code, &family});
  if (found != places_.end()) ++groups_[found->second].count;
  return found != places_.end();
}

void Findings::add(const Check& check, const Site& place, std::optional<double> value,
                   std::string message) {
  const Family* family = nullptr;
  std::size_t line = place.kind == Site::Kind::Line ? place.at.value_or(0) : 0;
  if (const bool row = place.kind == Site::Kind::Row; row || place.kind == Site::Kind::Column) {
    const std::size_t at = position_of(place);
    const std::vector<std::size_t>& lines = row ? file_.row_lines : file_.column_lines;
    if (at < lines.size()) line = lines[at];
    if (families_ != nullptr) family = &(row ? families_->rows : families_->columns).of(at);
  }
  const auto [found, is_new] =
      places_.try_emplace({check.severity, check.code, family}, groups_.size());
  Group& group = is_new ? groups_.emplace_back() : groups_[found->second];
  ++group.count;
  ++by_severity_[static_cast<std::size_t>(check.severity)];
  if (!is_new && check.severity == Severity::Info) return;
  group.findings.push_back({check, place.text(), value, std::move(message),
                            family != nullptr ? std::optional(family->name) : std::nullopt, line});
}

std::vector<Finding> Findings::take() {
  std::map<std::string_view, std::size_t> ranks;
  for (const Group& group : groups_) ranks.emplace(group.findings.front().check.code, ranks.size());
  std::ranges::stable_sort(groups_, {}, [&](const Group& group) {
    const Check& check = group.findings.front().check;
    return std::pair(check.severity, ranks.at(check.code));
  });
  std::vector<Finding> all;
  for (Group& group : groups_) {
    group.findings.front().leads = group.count;
    std::ranges::move(group.findings, std::back_inserter(all));
  }
  groups_.clear();
  places_.clear();
  return all;
}

}  // namespace svmip
