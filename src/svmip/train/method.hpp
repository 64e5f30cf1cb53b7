#pragma once

#include "svmip/solvers/external/run.hpp"
#include "svmip/train/checkpoint.hpp"

namespace svmip {

enum class MethodKind { Auto, Spatial, Direct, Heuristic, Model };

/// What --solver chooses: one of svmip's own methods, or a solver of models.
struct Method {
  MethodKind kind = MethodKind::Auto;
  Solver solver{};  ///< For MethodKind::Model.
  std::size_t memory = kDefaultSearchMemory;
  bool brief = false;      ///< The heuristic makes only a few starts.
  bool estimates = false;  ///< A search that is stopped says what its proof would take.
  std::optional<Checkpoint> checkpoint{};
};

struct MethodInfo {
  std::string name;
  MethodKind kind;
  std::string supports;
  std::string program{};  ///< Empty for a method that runs in this process.
};

const std::vector<MethodInfo>& methods();

/// Throws InputError for an unknown name or a program that is not installed.
Method find_method(std::string_view name, const Settings& settings = {});

std::string name_of(const Method& method);

}  // namespace svmip
