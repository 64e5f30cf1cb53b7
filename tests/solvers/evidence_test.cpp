// Wide numbers, certificates, and the solver that says only what they prove.
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <random>

#include "support/support.hpp"
#include "svmip/solvers/evidence/convex_solver.hpp"
#include "svmip/solvers/evidence/optimality_conditions.hpp"

namespace svmip::test {
namespace {

using Long = boost::multiprecision::cpp_bin_float_50;

Long in_full(const Wide& number) {
  return Long(number.value()) + Long((number - number.value()).value());
}

/// A model that is built around a point and multipliers which meet its optimality conditions. Its
/// numbers are small integers times powers of 2, so that the optimum is exact.
struct Planted {
  Model model;
  Certificate proof;
  double optimum = 0;
};

Planted planted(std::mt19937_64& random, int most_exponent) {
  const auto draw = [&](int least, int most) {
    return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
  };
  const auto scale = [&] { return std::ldexp(1.0, draw(-most_exponent, most_exponent)); };
  Planted made;
  Model& model = made.model;
  std::vector<double> units;
  std::vector<double> point;
  std::vector<QuadraticTerm> squares;
  const bool quadratic = draw(0, 1) == 1;
  for (int j = draw(1, 5); j > 0; --j) {
    const double unit = units.emplace_back(scale());
    const double value = point.emplace_back(draw(-4, 4) * unit);
    const bool at_bound = draw(0, 2) == 0;
    const ColumnId column = model.add_column({fmt::format("x{}", j), at_bound ? value : -kInfinity,
                                              kInfinity, at_bound ? draw(0, 3) / unit : 0});
    if (!quadratic || draw(0, 2) == 0) continue;
    squares.push_back({column, column, draw(1, 3) / (unit * unit)});
    model.column(column).cost -= squares.back().value * value;
  }
  model.set_quadratic(squares);
  for (int i = draw(1, 7); i > 0; --i) {
    const double unit = scale();
    const bool binds = draw(0, 2) > 0;
    const double multiplier = binds ? draw(0, 3) / unit : 0;
    std::vector<Term> terms;
    double activity = 0;
    for (std::size_t j = 0; j < point.size(); ++j) {
      terms.push_back({column_at(j), draw(-3, 3) * unit / units[j]});
      activity += terms.back().value * point[j];
      model.column(column_at(j)).cost += multiplier * terms.back().value;
    }
    model.add_row({fmt::format("r{}", i), binds ? activity : activity - unit}, terms);
    made.proof.multipliers.emplace_back(multiplier);
  }
  made.proof.point.assign(point.begin(), point.end());
  model.header().constant = 1000;  // So that no optimum is 0.
  made.optimum = model.objective(point);
  return made;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(evidence)

BOOST_AUTO_TEST_CASE(wide_numbers_have_thirty_digits) {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> uniform(0.1, 30);
  const auto check = [](const Wide& found, const Long& expected) {
    BOOST_CHECK_LT(static_cast<double>(abs(in_full(found) / expected - 1)), 1e-30);
  };
  for (int trial = 0; trial < 300; ++trial) {
    const Wide a = Wide(uniform(random)) / 3;
    const Wide b = Wide(uniform(random)) / 7;
    check(a + b, in_full(a) + in_full(b));
    check(a - b, in_full(a) - in_full(b));
    check(a * b, in_full(a) * in_full(b));
    check(a / b, in_full(a) / in_full(b));
    check(a.square_root(), sqrt(in_full(a)));
    check((-a).exponential(), exp(-in_full(a)));
  }
}

BOOST_AUTO_TEST_CASE(true_multipliers_prove_the_optimum_and_no_others_prove_more) {
  std::mt19937_64 random(2);
  std::normal_distribution<double> normal;
  for (int trial = 0; trial < 500; ++trial) {
    const Planted made = planted(random, trial % 2 == 0 ? 0 : 30);
    check_close(checked_bound(made.model, made.proof), made.optimum, 1e-12);
    for (const double noise : {1e-13, 1e-9, 1e-5, 1.0}) {
      Certificate spoilt = made.proof;
      for (Wide& value : spoilt.multipliers) value *= 1 + noise * normal(random);
      for (Wide& value : spoilt.point) value *= 1 + noise * normal(random);
      BOOST_CHECK_LE(checked_bound(made.model, spoilt), made.optimum + 1e-9);
    }
  }
}

// The optimum is -100, at x = 1e14, which a tolerance on reduced costs would never find.
BOOST_AUTO_TEST_CASE(a_tiny_reduced_cost_is_charged_for_as_far_as_its_column_can_go) {
  const Model model = model_of("min\n -1e-12 x\nst\n 1e-14 x <= 1\nend\n");
  BOOST_CHECK_LE(checked_bound(model, {{0}, {0}}), -100);
  check_close(ConvexSolver(model).solve({}).objective.value(), -100, 1e-9);
}

BOOST_AUTO_TEST_CASE(planted_optima_are_found_and_proved_at_any_scale) {
  std::mt19937_64 random(3);
  for (int trial = 0; trial < 400; ++trial) {
    const Planted made = planted(random, trial % 2 == 0 ? 3 : 15);
    BOOST_TEST_CONTEXT("trial " << trial) {
      const std::optional<Certificate> pivoted = OptimalityConditions(made.model).solve({});
      BOOST_REQUIRE(pivoted);
      check_close(made.model.objective(pivoted->rounded_point()), made.optimum, 1e-9);
      const SolveResult result = ConvexSolver(made.model).solve({});
      BOOST_REQUIRE(result.status == Status::Optimal);
      check_close(result.objective.value(), made.optimum, 1e-4);
      BOOST_CHECK_LE(result.bound.value(), made.optimum + 1e-9);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_row_against_the_optimum_is_infeasible_and_a_free_gain_is_unbounded) {
  std::mt19937_64 random(4);
  for (int trial = 0; trial < 200; ++trial) {
    const Planted made = planted(random, 10);
    Model endless = made.model;
    endless.add_column({.name = "gain", .cost = -1e-7});
    BOOST_CHECK(ConvexSolver(endless).solve({}).status == Status::Unbounded);
    if (!made.model.quadratic().empty()) continue;
    Model impossible = made.model;
    std::vector<Term> costs;
    for (const Column& column : impossible.columns())
      costs.push_back({column_at(costs.size()), column.cost});
    impossible.add_row({"better", -kInfinity, made.optimum - 1001}, costs);
    BOOST_CHECK(ConvexSolver(impossible).solve({}).status == Status::Infeasible);
  }
}

// A cubic kernel on two features has rank 4, and entries so large that their rounding shows.
BOOST_AUTO_TEST_CASE(an_exported_gram_matrix_is_positive_semidefinite_as_written) {
  const Scratch scratch;
  std::mt19937_64 random(5);
  std::string rows = "a,b,label\n";
  for (int i = 0; i < 60; ++i)
    rows += fmt::format("{},{},{}\n", 30 + random() % 40, 150 + random() % 150, i % 2);
  scratch.write("d.csv", rows);
  for (const char* kernel : {"poly", "rbf --gamma 1e-6", "rbf --gamma 0.01"}) {
    scratch.run(fmt::format("svmip export d.csv -f svm --kernel {} -o m.lp", kernel));
    const Model model = model_of(text_of(scratch.path("m.lp")));
    std::vector<std::vector<Long>> q(60, std::vector<Long>(60));
    for (const auto& [first, second, value] : model.quadratic())
      q.at(index(second)).at(index(first)) = value;
    for (std::size_t k = 0; k < q.size(); ++k) {
      BOOST_REQUIRE_MESSAGE(q[k][k] > 0, kernel << " at pivot " << k);
      for (std::size_t i = k + 1; i < q.size(); ++i) {
        for (std::size_t j = k + 1; j <= i; ++j) q[i][j] -= q[i][k] * q[j][k] / q[k][k];
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
