#include "svmip/sol/start.hpp"

#include <pugixml.hpp>
#include <sstream>

namespace svmip {
namespace {

std::string name_value_lines(const Model& model, std::span<const double> point) {
  std::string text;
  for (std::size_t j = 0; j < point.size(); ++j)
    text += fmt::format("{} {}\n", model.columns()[j].name, point[j] + 0.0);
  return text;
}

std::string cbc_start(const Model& model, std::span<const double> point) {
  std::string text;
  for (std::size_t j = 0; j < point.size(); ++j)
    text += fmt::format("{} {} {}\n", j, model.columns()[j].name, point[j]);
  return text;
}

std::string glpk_start(const Model& model, std::span<const double> point) {
  std::string text =
      fmt::format("s mip {} {} f {}\n", model.rows().size(), point.size(), model.objective(point));
  for (std::size_t i = 0; i < model.rows().size(); ++i) {
    double activity = 0;
    for (const Term& term : model.terms(row_at(i)))
      activity += term.value * point[index(term.column)];
    text += fmt::format("i {} {}\n", i + 1, activity);
  }
  for (std::size_t j = 0; j < point.size(); ++j) text += fmt::format("j {} {}\n", j + 1, point[j]);
  return text + "e o f\n";
}

std::string cplex_start(const Model& model, std::span<const double> point) {
  pugi::xml_document document;
  pugi::xml_node all = document.append_child("CPLEXSolutions");
  all.append_attribute("version") = "1.2";
  pugi::xml_node solution = all.append_child("CPLEXSolution");
  solution.append_attribute("version") = "1.2";
  pugi::xml_node header = solution.append_child("header");
  header.append_attribute("problemName") = model.header().name.c_str();
  header.append_attribute("solutionName") = "m1";
  header.append_attribute("solutionIndex") = 0;
  pugi::xml_node variables = solution.append_child("variables");
  for (std::size_t j = 0; j < point.size(); ++j) {
    pugi::xml_node variable = variables.append_child("variable");
    variable.append_attribute("name") = model.columns()[j].name.c_str();
    variable.append_attribute("index") = j;
    variable.append_attribute("value") = fmt::format("{}", point[j]).c_str();
  }
  std::ostringstream text;
  document.save(text, " ");
  return text.str();
}

}  // namespace

std::string format_start(const Model& model, std::span<const double> point, StartFormat format) {
  switch (format) {
    case StartFormat::NameValue:
      return name_value_lines(model, point);
    case StartFormat::Cbc:
      return cbc_start(model, point);
    case StartFormat::Highs:
      return fmt::format("=obj= {}\n{}", model.objective(point), name_value_lines(model, point));
    case StartFormat::Glpk:
      return glpk_start(model, point);
    case StartFormat::Cplex:
      return cplex_start(model, point);
    case StartFormat::None:
      break;
  }
  return {};
}

std::string format_solution(const Model& model, std::span<const double> point) {
  return fmt::format("# Solution from svmip\n# Objective value = {}\n{}", model.objective(point),
                     name_value_lines(model, point));
}

}  // namespace svmip
