#pragma once

#include <array>
#include <span>
#include <string>

#include "svmip/base/named.hpp"
#include "svmip/model/model.hpp"

namespace svmip {

enum class StartFormat { None, NameValue, Cbc, Highs, Glpk, Cplex };

inline constexpr std::array<Named<StartFormat>, 6> kStartFormatNames{
    {{"none", StartFormat::None},
     {"name-value", StartFormat::NameValue},
     {"cbc", StartFormat::Cbc},
     {"highs", StartFormat::Highs},
     {"glpk", StartFormat::Glpk},
     {"cplex", StartFormat::Cplex}}};

/// A feasible point as a MIP start file. Gurobi and SCIP read NameValue.
std::string format_start(const Model& model, std::span<const double> point, StartFormat format);

/// A point as "name value" lines under its objective, which is the layout of Gurobi's .sol.
std::string format_solution(const Model& model, std::span<const double> point);

}  // namespace svmip
