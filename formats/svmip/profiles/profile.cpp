#include "svmip/profiles/profile.hpp"

#include "svmip/files/model_files.hpp"

namespace svmip {

Parameters Job::named(const std::array<const char*, 4>& names, const Parameters& own) const {
  Parameters all;
  const auto add = [&](const char* name, const auto& value) {
    if (value && *name != '\0') all.emplace_back(name, fmt::format("{}", *value));
  };
  add(names[0], seconds);
  add(names[1], gap);
  add(names[2], threads);
  add(names[3], seed);
  all.insert(all.end(), own.begin(), own.end());
  for (const auto& given : parameters) {
    std::erase_if(
        all, [&](const auto& each) { return lower_case(each.first) == lower_case(given.first); });
    all.push_back(given);
  }
  return all;
}

void Invocation::add_settings(const std::string& flag, const std::string& path,
                              const Parameters& parameters) {
  if (parameters.empty()) return;
  std::string text;
  for (const auto& [name, value] : parameters) text += fmt::format("{} = {}\n", name, value);
  files.emplace_back(path, std::move(text));
  add({flag, path});
}

std::string quoted_path(const std::string& path) {
  return path.find_first_of(" \t'") == std::string::npos ? path : '"' + path + '"';
}

const std::vector<Profile>& profiles() {
  static const std::vector<Profile> all{scip_profile(), highs_profile(), glpk_profile(),
                                        cbc_profile(),  clp_profile(),   gurobi_profile(),
                                        cplex_profile()};
  return all;
}

const Profile& profile_of(std::string_view name) {
  const std::span<const Profile> own = profiles_for(name);
  return own.size() == 1 ? own.front() : find_named(profiles(), name, "target");
}

std::span<const Profile> profiles_for(std::string_view solver) {
  for (const Profile& each : profiles()) {
    if (each.name == solver || each.program == solver) return {&each, 1};
  }
  return profiles();
}

bool Profile::reads(std::string_view hazard) const {
  return !lists(rejects, hazard) && !lists(misreads, hazard);
}

void Profile::require_indicators() const {
  if (capabilities.indicators) return;
  throw InputError("{} rejects or silently misreads indicator constraints; use `encoding` bigm",
                   program);
}

void Profile::require_sets() const {
  if (capabilities.sets) return;
  throw InputError("{} cannot be trusted with special ordered sets; use `encoding` bigm", program);
}

void Profile::require_readable(const Model& model, const std::string& path) const {
  capabilities.require(model.kind(), name);
  if (!model.indicators().empty()) require_indicators();
  if (!model.sets().empty()) require_sets();
  if (!model.quadratic().empty() && format_to_write(path) == ModelFormat::Lp &&
      !reads("lp-quadratic")) {
    throw InputError("{} silently misreads a quadratic objective in an LP file; write .mps instead",
                     program);
  }
  if (path.ends_with(".gz") && !reads("compressed")) {
    throw InputError(
        "{} cannot read .gz files unless it was built with zlib; leave .gz off the name", program);
  }
}

}  // namespace svmip
