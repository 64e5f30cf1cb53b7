// Models that svmip did not make: their dialects, rounded data, sparse squares and long chains.
#include <numeric>

#include "support/json.hpp"
#include "support/peers.hpp"
#include "svmip/files/model_files.hpp"
#include "svmip/inspect/explain/explain.hpp"
#include "svmip/model/propagation.hpp"
#include "svmip/model/squares.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/solvers/neighbourhoods.hpp"
#include "svmip/solvers/solve_model.hpp"

namespace svmip::test {
namespace {

std::string model_fixture(const std::string& name) {
  return source_path("tests/fixtures/models/" + name);
}

/// The sum of (x_j - x_j+1)^2 / 2 along free columns, with `extra` added to Q's diagonal.
Model path_of_squares(std::size_t size, double extra) {
  Model model;
  std::vector<QuadraticTerm> terms;
  for (std::size_t j = 0; j < size; ++j) {
    const ColumnId x = model.add_column({fmt::format("x{}", j), -kInfinity});
    terms.push_back({x, x, extra + (j == 0 || j + 1 == size ? 1 : 2)});
    if (j > 0) terms.push_back({column_at(j - 1), x, -1});
  }
  model.set_quadratic(terms);
  return model;
}

/// Each column is at least 1 above the last, and they must all fit within `room`.
Model chain_of(std::size_t links, double room, double upper) {
  Model model;
  for (std::size_t j = 0; j <= links; ++j) model.add_column({fmt::format("x{}", j), 0, upper});
  std::vector<std::size_t> order(links);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937_64(1));
  for (const std::size_t i : order)
    model.add_row({fmt::format("r{}", i), 1},
                  std::array{Term{column_at(i), -1}, Term{column_at(i + 1), 1}});
  model.add_row({"last", -kInfinity, room}, std::array{Term{column_at(links), 1}});
  return model;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(other_models, Scratch)

BOOST_AUTO_TEST_CASE(dialects_have_the_optima_of_the_solvers_that_write_them) {
  for (const auto& [name, optimum] : {std::pair("xpress-semi-integer.lp", 3.0),
                                      {"xpress-threshold.lp", 2.3},
                                      {"xpress-sets-by-name.mps", -5},
                                      {"xpress-sets-pairs.mps", -5},
                                      {"refrow.mps", -5},
                                      {"one-line.lp", 11},
                                      {"product-no-star.lp", -3},
                                      {"two-sets-of-bounds.mps", -3}})
    check_result(json_of(*this, "svmip solve " + model_fixture(name)), "optimal", optimum);
  write("both.lp",
        "min\n x\nst\n c: x >= 1\nbounds\n 2 <= x <= 9\nsemi-continuous\n x >= 3\nend\n");
  check_refused(*this, "svmip solve both.lp", 2, "both a threshold and a lower bound");
  write("twice.mps", "NAME\nROWS\n N o\nCOLUMNS\n x o -1\nBOUNDS\n UP a x 1\n UP b x 2\nENDATA\n");
  check_refused(*this, "svmip solve twice.mps", 2, "a second set of bounds");
}

BOOST_AUTO_TEST_CASE(rounded_data_holds_within_the_tolerance_and_says_so) {
  for (const auto& [name, optimum] :
       {std::pair("rounded-equations.lp", 471.0), {"ulp-bounds.lp", 1}}) {
    for (const std::string command : {"svmip solve ", "svmip explain "}) {
      const nlohmann::json found = json_of(*this, command + model_fixture(name));
      BOOST_CHECK_EQUAL(found["status"], "optimal");
      check_close(found["objective"].get<double>(), optimum, 1e-9);
      check_contains(found["warning_codes"].dump(), "within-tolerance");
      BOOST_CHECK_EQUAL(
          json_of(*this, command + model_fixture(name) + " --feasibility 0", 3)["status"],
          "infeasible");
    }
    check_contains(shell("svmip audit " + model_fixture(name)).out, "warning [within-tolerance]");
    BOOST_CHECK_EQUAL(shell("svmip audit --feasibility 0 " + model_fixture(name)).exit_code, 1);
  }
}

BOOST_AUTO_TEST_CASE(the_three_commands_agree_on_a_wider_tolerance) {
  write("m.lp", "min\n x + y\nst\n a: x + y >= 1.001\n b: x - y = 0\n c: x <= 0.5\nend\n");
  for (const auto& [command, failure] : {std::pair("solve", 3), {"explain", 3}, {"audit", 1}}) {
    BOOST_CHECK_EQUAL(shell(fmt::format("svmip {} m.lp --feasibility 1e-4", command)).exit_code,
                      failure);
    BOOST_CHECK_EQUAL(shell(fmt::format("svmip {} m.lp --feasibility 1e-3", command)).exit_code, 0);
  }
  run("svmip solve m.lp --feasibility 1e-3 -o m.sol && svmip audit m.lp --solution m.sol "
      "--feasibility 1e-3");
}

BOOST_AUTO_TEST_CASE(a_hard_margin_has_no_such_tolerance) {
  write("touching.csv", "x,label\n0,a\n1,a\n1,b\n2,b\n");
  BOOST_CHECK_EQUAL(json_of(*this, "svmip train touching.csv -f lpsvm --margin hard", 3)["status"],
                    "infeasible");
}

BOOST_AUTO_TEST_CASE(sparse_squares_reach_a_closed_form) {
  constexpr std::size_t kSize = 3000;
  Model model = path_of_squares(kSize, 0);
  BOOST_CHECK_LE(std::ranges::max(sum_of_squares(model).forms, {}, &std::vector<Term>::size).size(),
                 2U);
  model.add_row({"ends", 6}, std::array{Term{column_at(0), -1}, Term{column_at(kSize - 1), 1}});
  const SolveResult result = solve_model(model, clp_solver(), {});
  BOOST_REQUIRE(result.status == Status::Optimal && result.backing == Backing::Checked);
  check_close(result.objective.value() * (kSize - 1), 18, 1e-7);
  check_close(sum_of_squares(path_of_squares(kSize, -0.01)).negative_eigenvalue * 199, -1, 0.01);
}

BOOST_AUTO_TEST_CASE(sparse_squares_under_rows_agree_with_highs) {
  if (!have_program("highs")) return;
  std::mt19937_64 random(28);
  const auto number = [&] { return static_cast<double>(random() % 19) - 9; };
  for (int trial = 0; trial < 20; ++trial) {
    Model model = path_of_squares(110, 0.5);
    for (std::size_t j = 0; j < model.columns().size(); ++j) {
      Column& column = model.column(column_at(j));
      column.cost = number();
      if (j % 3 > 0) column.lower = j % 9 == 1 ? 0 : -3;
      if (j % 3 > 1) column.upper = j % 33 == 2 ? -3 : 2;
    }
    for (std::size_t i = 0; i < 12; ++i) {
      const double side = number();
      model.add_row({fmt::format("r{}", i), side, i % 3 == 0 ? side : side + 4},
                    std::array{Term{column_at(9 * i), 2}, Term{column_at(random() % 110), number()},
                               Term{column_at(9 * i + 2), 1}});
    }
    write_model(model, path("q.mps"), {});
    const SolveResult result = solve_model(model, clp_solver(), {.gap = 0});
    BOOST_REQUIRE(result.status == Status::Optimal);
    check_close(result.objective.value(),
                std::stod(shell("highs q.mps | sed -n 's/^Objective value *://p'").out), 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(a_long_chain_is_followed_in_any_order) {
  for (const double upper : {kInfinity, 30'000.0}) {
    BOOST_CHECK(!propagate(chain_of(20'000, 20'000, upper), 1e-7));
    BOOST_CHECK_EQUAL(propagate(chain_of(20'000, 19'999, upper), 1e-7).value().rows.size(),
                      20'001U);
  }
  const Model chain = chain_of(20'000, 19'999, kInfinity);
  const Conflict conflict =
      find_conflict(chain, Families(chain), Proof::Checked, {}, clp_solver(), {});
  BOOST_CHECK(conflict.irreducible);
  BOOST_CHECK_EQUAL(conflict.lines.size(), 20'002U);
}

BOOST_AUTO_TEST_CASE(propagation_sees_through_sets) {
  const Model model = model_of(
      "min\n x\nst\n a: x >= 1\n b: y + z >= 1\n c: z - y <= 0\nsos\n s: S1:: x:1 y:2\nend\n");
  const Contradiction found = propagate(model, 1e-7).value();
  BOOST_CHECK_EQUAL(found.rows.size() + found.sets.size(), 4U);
}

BOOST_AUTO_TEST_CASE(an_equation_in_whole_numbers_agrees_with_enumeration) {
  for (int total = 0; total < 120; ++total) {
    bool met = false;
    for (int a = 0; a < 12; ++a) {
      for (int b = 0; b < 12; ++b)
        met |= total >= 11 * a + 14 * b && (total - 11 * a - 14 * b) % 17 == 0;
    }
    const Model model = model_of(
        fmt::format("min\n a\nst\n r: 11 a + 14 b + 17 c = {}\ngeneral\n a b c\nend\n", total));
    BOOST_CHECK_EQUAL(propagate(model, 1e-7).has_value(), !met);
  }
  BOOST_CHECK_EQUAL(
      json_of(*this, "svmip solve " + model_fixture("equality-knapsack.lp"), 3)["proof"],
      "checked");
}

BOOST_AUTO_TEST_CASE(an_obvious_point_needs_no_time) {
  const Model cover =
      model_of("min\n x + y + z\nst\n a: x + y >= 1\n b: y + z >= 1\nbinary\n x y z\nend\n");
  BOOST_CHECK_EQUAL(solve_model(cover, cbc_solver(), {.deadline = Deadline(0)}).objective.value(),
                    3);
}

BOOST_AUTO_TEST_CASE(neighbourhoods_find_and_improve_a_cover) {
  Model model;
  constexpr std::size_t kRing = 24;
  for (std::size_t j = 0; j < kRing; ++j) model.add_column({"x", 0, 1, 1, Domain::Integer});
  for (std::size_t j = 0; j < kRing; ++j)
    model.add_row({"r", 1}, std::array{Term{column_at(j), 1}, Term{column_at((j + 1) % kRing), 1}});
  NeighbourhoodSearch search(
      model,
      [](const Model& part, std::span<const double> start, const Deadline&) {
        return solve_any(part, start, {});
      },
      1);
  std::vector<double> point;
  for (int step = 0; step < 20; ++step) search.try_once(point, std::vector(kRing, 0.5), {});
  BOOST_CHECK(find_violations(model, point).empty());
  BOOST_CHECK_LE(model.objective(point), 14);  // The optimum is 12, and the first guess 24.
}

BOOST_AUTO_TEST_CASE(sets_beside_integers_agree_with_scip) {
  if (!have_program("scip")) return;
  std::mt19937_64 random(29);
  std::vector<Model> models;
  for (int trial = 0; trial < 150; ++trial) {
    Model& model = models.emplace_back();
    for (std::size_t j = 0; j < 16; ++j)
      model.add_column({fmt::format("x{}", j), 0, 4, -static_cast<double>(1 + random() % 9),
                        j < 8 ? Domain::Integer : Domain::Continuous});
    for (int i = 0; i < 7; ++i) {
      std::vector<Term> terms(6);
      for (Term& term : terms)
        term = {column_at(random() % 16), static_cast<double>(random() % 90) / 10 - 2};
      model.add_row({fmt::format("r{}", i), -kInfinity, static_cast<double>(random() % 20)}, terms);
    }
    for (const std::size_t first : {8, 12}) {
      OrderedSet set{
          fmt::format("s{}", first), random() % 2 == 0 ? SosType::One : SosType::Two, {}};
      for (std::size_t k = 0; k < 4; ++k)
        set.members.push_back({column_at(first + k), static_cast<double>(k + 1)});
      model.add_set(set);
    }
  }
  const std::vector<PeerAnswer> answers = ask_scip(*this, models);
  for (unsigned k = 0; k < models.size(); ++k)
    check_close(solve_any(models[k], {}, {.gap = 0, .threads = 1 + k % 3}).objective.value(),
                answers[k].objective.value(), 1e-5);
}

BOOST_AUTO_TEST_CASE(a_file_that_swells_is_refused_by_name) {
  run("(echo min; yes '\\ a comment' | head -c 120000000) | gzip > m.lp.gz");
  check_refused(*this, "svmip audit m.lp.gz", 2, "m.lp.gz: it unpacks to over");
  run("(echo '{\"Vars\": ['; yes '0,' | head -c 30000000) | gzip > s.json.gz");
  check_refused(*this, "svmip audit --solution s.json.gz " + model_fixture("one-line.lp"), 2,
                "s.json.gz: it unpacks to over 10 MB");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
