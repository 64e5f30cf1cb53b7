#include "svmip/inspect/explain/explain.hpp"

#include "support/json.hpp"
#include "support/peers.hpp"
#include "svmip/api/explain.hpp"
#include "svmip/api/files.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/model/check.hpp"
#include "svmip/model/propagation.hpp"
#include "svmip/solvers/in_process.hpp"

namespace svmip::test {
namespace {

/// Random models are drawn until enough of them suit a test, which takes far fewer than this.
constexpr std::size_t kMostTries = 100'000;

/// The conflict rebuilt from its names alone, and then again without each member.
std::vector<Model> conflict_and_its_parts(const Model& model, const Conflict& conflict) {
  std::vector<Model> models;
  const std::size_t members =
      conflict.rows.size() + conflict.bounds.size() + conflict.sets.size() + conflict.semis.size();
  for (std::size_t left_out = 0; left_out <= members; ++left_out) {
    std::size_t count = 0;
    const auto kept = [&](const std::vector<std::string>& names, const std::string& name) {
      return std::ranges::count(names, name) > 0 && ++count != left_out;
    };
    Model& part = models.emplace_back();
    for (std::size_t j = 0; j < model.columns().size(); ++j) {
      const Column& stated = model.columns()[j];
      Column column{stated.name, -kInfinity, kInfinity, 0, stated.domain};
      if (stated.name.starts_with('z')) column = {stated.name, 0, 1, 0, Domain::Integer};
      for (const ColumnBound& bound : conflict.bounds) {
        if (bound.column != column.name || ++count == left_out) continue;
        (bound.side == Side::Lower ? column.lower : column.upper) =
            bound.side == Side::Lower ? stated.lower : stated.upper;
      }
      const bool semi = kept(conflict.semis, column.name);
      if (semi) column.lower = model.stated_bounds(column_at(j)).lower;
      part.add_column(column);
      if (semi) part.make_semi(column_at(j));
    }
    for (std::size_t i = 0; i < model.rows().size(); ++i) {
      if (kept(conflict.rows, model.rows()[i].name))
        part.copy_row(model, row_at(i), model.rows()[i]);
    }
    for (const OrderedSet& set : model.sets()) {
      if (kept(conflict.sets, set.name)) part.add_set(set);
    }
  }
  return models;
}

/// What the docs say that a move from this side is measured against.
double size_of_side(const Model& model, double side) {
  double smallest = kInfinity;
  const auto include = [&](const auto& all) {
    for (const auto& each : all) {
      for (const double end : {each.lower, each.upper})
        smallest = std::min(smallest, end == 0 ? kInfinity : std::abs(end));
    }
  };
  include(model.rows());
  include(model.columns());
  return std::max(std::abs(side), smallest);
}

/// The least relative shift of a linear program's sides and bounds, as a textbook states it.
Model textbook_repair(const Model& model) {
  Model elastic;
  for (const Column& column : model.columns()) elastic.add_column({column.name, -kInfinity});
  const auto add = [&](std::vector<Term> terms, double lower, double upper) {
    for (const auto& [sign, side] : {std::pair(1.0, lower), {-1.0, upper}})
      terms.push_back({elastic.add_column({.name = fmt::format("s{}", elastic.columns().size()),
                                           .cost = 1 / size_of_side(model, side)}),
                       sign});
    elastic.add_row({fmt::format("c{}", elastic.rows().size()), lower, upper}, terms);
  };
  for (std::size_t j = 0; j < model.columns().size(); ++j)
    add({{column_at(j), 1}}, model.columns()[j].lower, model.columns()[j].upper);
  for (std::size_t i = 0; i < model.rows().size(); ++i)
    add({model.terms(row_at(i)).begin(), model.terms(row_at(i)).end()}, model.rows()[i].lower,
        model.rows()[i].upper);
  return elastic;
}

using Square = std::vector<std::vector<double>>;

double largest_column_sum(const Square& matrix) {
  std::vector<double> sums(matrix.size());
  for (const std::vector<double>& row : matrix) {
    for (std::size_t j = 0; j < row.size(); ++j) sums[j] += std::abs(row[j]);
  }
  return std::ranges::max(sums);
}

/// By Gauss and Jordan, in place.
Square inverse_of(Square matrix) {
  for (std::size_t k = 0; k < matrix.size(); ++k) {
    const double pivot = std::exchange(matrix[k][k], 1);
    for (double& entry : matrix[k]) entry /= pivot;
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      if (i != k) add_scaled(matrix[i], -std::exchange(matrix[i][k], 0), matrix[k]);
    }
  }
  return matrix;
}

Reasons reasons_for(const Model& model) {
  return find_reasons(model, model.is_discrete() ? cbc_solver() : clp_solver(),
                      {.deadline = Deadline(60), .may_give_up = true});
}

/// SCIP confirms each conflict and repair. Returns the share of them that were shown irreducible.
double check_conflicts(const Scratch& scratch, const ModelShape& shape, std::size_t count) {
  std::mt19937_64 random(shape.rows + count);
  std::vector<Model> questions;
  std::vector<std::optional<double>> expected;  // The optimum, or nothing if infeasible.
  double irreducible = 0;
  for (std::size_t found = 0, tries = 0; found < count; ++tries) {
    BOOST_REQUIRE_LT(tries, kMostTries);
    Model model = small_model(random, shape);
    model.clear_objective();
    const Reasons reasons = reasons_for(model);
    if (!reasons.conflict) continue;
    ++found;
    const std::vector<Model> parts = conflict_and_its_parts(model, *reasons.conflict);
    irreducible += reasons.conflict->irreducible ? 1 : 0;
    for (std::size_t k = 0; k < (reasons.conflict->irreducible ? parts.size() : 1); ++k) {
      questions.push_back(parts[k]);
      expected.push_back(k == 0 ? std::nullopt : std::optional(0.0));
    }
    const Repair repair = reasons.repair.value_or(Repair());
    BOOST_CHECK(repair.least);
    questions.push_back(repair.model);
    expected.emplace_back(0);
    if (model.is_discrete()) continue;
    questions.push_back(textbook_repair(model));
    double relative = 0;
    for (const Shift& shift : repair.shifts)
      relative += std::abs(shift.to - shift.from) / size_of_side(model, shift.from);
    expected.emplace_back(relative);
  }
  const std::vector<PeerAnswer> answers = ask_scip(scratch, questions);
  for (std::size_t k = 0; k < answers.size(); ++k) {
    BOOST_TEST_CONTEXT(text_of(scratch.path(fmt::format("peer{}.lp", k)))) {
      BOOST_CHECK_EQUAL(answers[k].status, expected[k] ? "optimal solution found" : "infeasible");
      check_close(answers[k].objective.value_or(0), expected[k].value_or(0), 1e-4);
    }
  }
  return irreducible / static_cast<double>(count);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(explain, Scratch)

BOOST_AUTO_TEST_CASE(scip_confirms_the_conflicts_of_linear_programs) {
  if (!have_program("scip")) return;
  BOOST_CHECK_EQUAL(check_conflicts(*this, {.rows = 7}, 40), 1);
  BOOST_CHECK_EQUAL(check_conflicts(*this, {.rows = 30, .columns = 30, .bounded = false}, 30), 1);
}

BOOST_AUTO_TEST_CASE(scip_confirms_the_conflicts_of_discrete_models) {
  if (!have_program("scip")) return;
  BOOST_CHECK_GE(check_conflicts(*this, {.rows = 4, .integers = true}, 40), 0.95);
  BOOST_CHECK_GE(check_conflicts(*this, {.rows = 4, .sets = true}, 25), 0.95);
}

BOOST_AUTO_TEST_CASE(propagation_never_condemns_a_feasible_model) {
  if (!have_program("scip")) return;
  std::mt19937_64 random(5);
  std::vector<Model> condemned;
  for (std::size_t tries = 0; condemned.size() < 150; ++tries) {
    BOOST_REQUIRE_LT(tries, kMostTries);
    const Model model = small_model(random, {.rows = 5, .integers = condemned.size() % 2 == 0});
    const std::optional<Contradiction> found = propagate(model, 0);
    if (!found || found->rows.size() < 2) continue;
    Model& part = condemned.emplace_back(model.without_rows());
    for (const RowId id : found->rows) part.copy_row(model, id, model.row(id));
  }
  for (const PeerAnswer& answer : ask_scip(*this, condemned))
    BOOST_CHECK_EQUAL(answer.status, "infeasible");
}

BOOST_AUTO_TEST_CASE(a_conflict_is_printed_saved_and_repaired) {
  write("m.lp",
        "min\n x + y + z\nst\n demand: x + y >= 10\n cap_x: x - z <= 2\n cap_y: y + z <= 5\n "
        "other: x + 2 z <= 40\nend\n");
  check_contains(shell("svmip solve m.lp").out, "svmip explain m.lp");
  check_contains(shell("svmip explain m.lp").out, "  cap_x: x - z <= 2\n");
  const nlohmann::json found = json_of(*this, "svmip explain m.lp -o c.mps --repaired r.lp", 3);
  BOOST_CHECK(found.at("conflict").at("rows") == nlohmann::json({"demand", "cap_x", "cap_y"}));
  BOOST_CHECK(found.at("conflict").at("bounds").empty() && found.at("conflict").at("irreducible"));
  check_close(found.at("repair").at("total"), 3);
  BOOST_CHECK_EQUAL(json_of(*this, "svmip solve c.mps", 3).at("status"), "infeasible");
  BOOST_CHECK_EQUAL(json_of(*this, "svmip solve r.lp").at("status"), "optimal");
  check_refused(*this, "svmip explain m.lp -o m.lp", 2, "is an input");
}

BOOST_AUTO_TEST_CASE(conflicts_without_rows_or_without_bounds_are_found) {
  for (const auto& [text, lines] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"c: y >= 1\nbounds\n 3 <= x <= 2", {"x >= 3", "x <= 2"}},
           {"c: y >= 1\nbounds\n .2 <= x <= .8\ngeneral\n x", {"x >= 0.2", "x <= 0.8"}},
           {"c: 5 <= x + y <= 3", {"c: 5 <= x + y <= 3"}},
           {"c: 0 x >= 1", {"c: 0 >= 1"}},
           {"c: 2 x + 4 y = 7\nbounds\n x <= 9\ngeneral\n x y", {"c: 2 x + 4 y = 7"}},
           {"c: x >= 1\n d: x <= 2\nbounds\n 3 <= x <= 9\nsemi\n x",
            {"c: x >= 1", "d: x <= 2", "x = 0 or x >= 3"}}}) {
    const Reasons reasons = reasons_for(model_of("min\n x\nst\n" + text + "\nend\n"));
    BOOST_CHECK_MESSAGE(
        reasons.conflict && reasons.conflict->lines == lines && reasons.conflict->irreducible,
        text);
    BOOST_CHECK_MESSAGE(reasons.repair && reasons.repair->least, text);
  }
}

BOOST_AUTO_TEST_CASE(a_repair_keeps_small_shifts_of_large_sides_and_can_be_solved) {
  for (const auto& [rows, total] :
       {std::pair("x >= 1000000001\n x <= 1000000000\n y >= 2\n y <= 1", 2.0),
        {"0.185 x + 700 y = 9000000\nbounds\n -6 <= x <= -2\n y <= 3\ngeneral\n z",
         9000000.37 - 2100}}) {
    write("m.lp", fmt::format("min\n x + z\nst\n {}\nend\n", rows));
    check_close(json_of(*this, "svmip explain m.lp --repaired r.lp", 3).at("repair").at("total"),
                total, 1e-5);
    BOOST_CHECK_EQUAL(json_of(*this, "svmip solve r.lp").at("status"), "optimal");
  }
}

BOOST_AUTO_TEST_CASE(a_conflict_that_time_cut_short_says_so) {
  write(
      "m.lp",
      "min\n x\nst\n a: x + y >= 10\n b: x <= 2\n c: y <= 3\n d: x - y <= 9\ngeneral\n x y\nend\n");
  const nlohmann::json found = json_of(*this, "svmip explain m.lp --time-limit 0", 3);
  BOOST_CHECK(!found.at("conflict").at("irreducible") &&
              found.at("conflict").at("rows").size() >= 3);
}

BOOST_AUTO_TEST_CASE(a_conflict_of_quadratic_rows_needs_a_solver_for_them) {
  write("q.lp",
        "min\n x\nst\n disc: [ x^2 + y^2 ] <= 1\n far: x + y >= 2\n idle: x <= 7\nbounds\n x "
        "free\n y free\nend\n");
  check_refused(*this, "svmip explain q.lp", 2, "quadratic rows");
  if (!have_program("scip")) return;
  const nlohmann::json conflict =
      json_of(*this, "svmip explain q.lp --solver scip", 3).at("conflict");
  BOOST_CHECK(conflict.at("rows") == nlohmann::json({"disc", "far"}) &&
              conflict.at("proof") == "solver");
}

BOOST_AUTO_TEST_CASE(coins_infeasible_samples_are_explained) {
  for (const char* name : {"galenet.mps", "galenetbnds.mps", "exmip1.5.mps"}) {
    if (!have_file(coin_sample(name)) || !have_program("scip")) continue;
    const Explanation found = svmip::explain(coin_sample(name));
    const Conflict conflict = found.conflict.value_or(Conflict());
    BOOST_REQUIRE_MESSAGE(conflict.irreducible && found.repair, name);
    const auto answers =
        ask_scip(*this, conflict_and_its_parts(svmip::solve(coin_sample(name)).model, conflict));
    for (std::size_t k = 0; k < answers.size(); ++k)
      BOOST_CHECK_EQUAL(answers[k].status == "infeasible", k == 0);
  }
}

BOOST_AUTO_TEST_CASE(a_point_that_follows_a_ray_stays_feasible_and_gains) {
  std::mt19937_64 random(9);
  for (std::size_t found = 0, tries = 0; found < 60; ++tries) {
    BOOST_REQUIRE_LT(tries, kMostTries);
    const Model model =
        small_model(random, {.rows = 3, .integers = found % 2 == 0, .bounded = false});
    const Reasons reasons = reasons_for(model);
    if (reasons.result.status != Status::Unbounded) continue;
    ++found;
    Model feasibility = model;
    feasibility.clear_objective();
    std::vector<double> point = reasons_for(feasibility).result.point;
    const double before = model.objective(point);
    const Ray ray = reasons.ray.value_or(Ray());
    for (const RayStep& each : ray.steps)
      point[index(model.columns_by_name().at(each.column))] += 997 * each.step;
    BOOST_CHECK(find_violations(model, point).empty());
    check_close(model.objective(point) - before, 997 * ray.slope);
    BOOST_CHECK_GT(model.header().sense == Sense::Maximise ? ray.slope : -ray.slope, 0);
  }
}

BOOST_AUTO_TEST_CASE(a_ray_names_the_bounds_that_would_stop_it) {
  write("m.lp", "max\n 3 x + 2 y - z\nst\n link: x - z <= 4\n cap: y <= 5\nend\n");
  const nlohmann::json found = json_of(*this, "svmip explain m.lp", 3);
  BOOST_CHECK(found.at("ray") == nlohmann::json({{"x", 1}, {"z", 1}}) && found.at("slope") == 2);
  BOOST_CHECK(
      found.at("missing_bounds")[0] ==
      nlohmann::json({{"column", "x"}, {"family", "x"}, {"side", "upper"}, {"stops_all", true}}));
  write("m.lp", "max\n x\nst\n 1009 x - 1013 y = 0\ngeneral\n x y\nend\n");
  BOOST_CHECK(json_of(*this, "svmip explain m.lp", 3).at("ray") ==
              nlohmann::json({{"x", 1013}, {"y", 1009}}));
  // Neither a set nor a square lets x and y rise together.
  for (const char* text : {"max\n 5 x + y\nst\n x - v <= 0\nsos\n s: S1:: x:1 v:2\nend\n",
                           "max\n 5 x + y - [ x^2 ]\nst\n x + y >= 0\nend\n"}) {
    write("m.lp", text);
    BOOST_CHECK_MESSAGE(
        json_of(*this, "svmip explain m.lp", 3).at("ray") == nlohmann::json({{"y", 1}}), text);
  }
}

BOOST_AUTO_TEST_CASE(the_condition_is_that_of_the_dense_inverse) {
  std::mt19937_64 random(4);
  std::normal_distribution<double> normal;
  for (int trial = 0; trial < 20; ++trial) {
    constexpr int kSize = 12;
    Square matrix(kSize, std::vector<double>(kSize));
    for (std::vector<double>& row : matrix)
      std::ranges::generate(row, [&] { return normal(random); });
    for (int j = 0; trial % 2 == 0 && j < kSize; ++j)
      matrix[7][j] = matrix[2][j] - matrix[4][j] + 1e-7 * matrix[7][j];
    Model model;
    for (int j = 0; j < kSize; ++j)
      model.add_column({fmt::format("x{}", j), -kInfinity, kInfinity, 1});
    for (int i = 0; i < kSize; ++i) {
      std::vector<Term> terms(kSize);
      for (int j = 0; j < kSize; ++j) terms[j] = {ColumnId{j}, matrix[i][j]};
      const double side = std::accumulate(matrix[i].begin(), matrix[i].end(), 0.0);
      model.add_row({fmt::format("r{}", i), side, side}, terms);
    }
    const double exact = largest_column_sum(matrix) * largest_column_sum(inverse_of(matrix));
    Conditioning found = reasons_for(model).conditioning.value_or(Conditioning());
    BOOST_CHECK_MESSAGE(found.number > exact / 3 && found.number < exact * 1.001,
                        found.number << " for " << exact);
    std::ranges::sort(found.rows);
    BOOST_CHECK((found.rows == (trial % 2 == 0 ? std::vector<std::string>{"r2", "r4", "r7"}
                                               : std::vector<std::string>())));
  }
}

BOOST_AUTO_TEST_CASE(duals_are_the_slopes_of_the_optimum) {
  std::mt19937_64 random(2);
  for (std::size_t found = 0, tries = 0; found < 30; ++tries) {
    BOOST_REQUIRE_LT(tries, kMostTries);
    Model model = small_model(random, {.rows = 4});
    if (found % 3 == 0) {
      model.minimise();
      model.set_quadratic({{column_at(0), column_at(0), 2},
                           {column_at(0), column_at(1), 1},
                           {column_at(1), column_at(1), 2}});
    }
    const auto solved = [&](const Model& each) {
      write_model(each, path("m.mps"));
      return svmip::solve(path("m.mps"));
    };
    const ModelSolution solution = solved(model);
    if (!solution.has_duals()) continue;
    ++found;
    for (std::size_t i = 0; i < model.rows().size(); ++i) {
      Interval slopes{kInfinity, -kInfinity};
      for (const double step : {0x1p-10, -0x1p-10}) {
        Model moved = model;
        moved.row(row_at(i)).lower += step;
        moved.row(row_at(i)).upper += step;
        const double worst = model.header().sense == Sense::Minimise ? kInfinity : -kInfinity;
        const double slope = (solved(moved).summary.objective.value_or(worst) -
                              solution.summary.objective.value_or(0)) /
                             step;
        slopes.widen({slope, slope});
      }
      BOOST_CHECK(solution.duals[i] > slopes.lower - 1e-5 &&
                  solution.duals[i] < slopes.upper + 1e-5);
    }
  }
}

BOOST_AUTO_TEST_CASE(duals_are_saved_only_for_a_continuous_model) {
  write("m.lp", "max\n 3 x + y\nst\n room: 2 x + 2 y <= 5\n idle: y <= 9\ngeneral\n x\nend\n");
  check_refused(*this, "svmip solve m.lp --duals d.csv", 2, "--relax");
  check_result(json_of(*this, "svmip solve m.lp --relax --duals d.csv"), "optimal", 7.5);
  BOOST_CHECK_EQUAL(
      text_of(path("d.csv")),
      "kind,name,value,dual\nrow,room,5,1.5\nrow,idle,0,0\ncolumn,x,2.5,0\ncolumn,y,0,-2\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
