#include "svmip/model/big_m.hpp"

#include "support/json.hpp"
#include "support/peers.hpp"
#include "svmip/api/files.hpp"
#include "svmip/model/lowering.hpp"

namespace svmip::test {
namespace {

/// A small model with further rows that binaries switch, by an M that is roomy or is too small.
Model switched_model(std::mt19937_64& random) {
  const auto pick = [&](int least, int most) {
    return static_cast<double>(std::uniform_int_distribution(least, most)(random));
  };
  Model model = small_model(random, {.rows = 3, .integers = random() % 2 == 0});
  const std::size_t own = model.columns().size();
  for (int k = 0; k < 3; ++k)
    model.add_column({fmt::format("z{}", k), 0, 1, pick(-4, 4), Domain::Integer});
  for (int k = 0; k < 5; ++k) {
    const double m = random() % 3 == 0 ? pick(4, 9) : pick(50, 900);
    const double sign = random() % 2 == 0 ? 1 : -1;
    std::vector<Term> terms;
    for (const Term& term : model.terms(row_at(random() % 3))) {
      if (k % 2 == 0 && random() % 4 != 0) terms.push_back({term.column, sign * term.value / 3});
    }
    terms.push_back({column_at(random() % own), sign * pick(1, 3)});
    double side = pick(-3, 3);
    for (std::size_t count = 1 + random() % 2; count > 0; --count) {
      const bool at_one = random() % 2 == 0;
      terms.push_back({column_at(own + random() % 3), sign * (at_one ? m : -m)});
      side += at_one ? m : 0;
    }
    model.add_row(
        {fmt::format("s{}", k), sign > 0 ? -kInfinity : -side, sign > 0 ? side : kInfinity}, terms);
  }
  return model;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(big_m, Scratch)

BOOST_AUTO_TEST_CASE(tightened_and_reencoded_models_keep_scips_optimum) {
  if (!have_program("scip")) return;
  constexpr std::size_t kForms = 4;
  std::mt19937_64 random(31);
  std::vector<Model> models;
  NoticeList notices;
  for (int trial = 0; trial < 250; ++trial) {
    const Model model = switched_model(random);
    const Model with = with_indicators(model, notices);
    models.insert(models.end(), {model, with_least_big_m(model, notices), with,
                                 lower_indicators(with, derive_big_m(with, {}, notices))});
  }
  const std::vector<PeerAnswer> answers = ask_scip(*this, models);
  std::size_t solved = 0;
  for (std::size_t k = 0; k < answers.size(); ++k) {
    const PeerAnswer& original = answers[k - k % kForms];
    BOOST_TEST_CONTEXT(text_of(path(fmt::format("peer{}.lp", k - k % kForms))) << k % kForms) {
      BOOST_CHECK_EQUAL(answers[k].status, original.status);
      check_close(answers[k].objective.value_or(0), original.objective.value_or(0), 1e-5);
    }
    solved += k % kForms == 0 && original.objective ? 1 : 0;
  }
  BOOST_CHECK_GT(solved, 50);
  for (const char* code : {"tightened", "big-m-kept"})
    BOOST_CHECK_GT(std::ranges::count(notices, code, &Notice::code), 50);
}

BOOST_AUTO_TEST_CASE(m_comes_from_the_rows_with_the_binary_at_one) {
  const auto converted = [&](const std::string& rows, const std::string& flags) {
    write("m.lp", fmt::format("min\n x + 50 y\nst\n {}\nbinary\n y\nend\n", rows));
    run("svmip convert m.lp out.lp " + flags);
    return text_of(path("out.lp"));
  };
  const std::string room = "\n cap: 2 x + 3 w <= 200";
  check_contains(converted("link: x - 5000 y <= 0" + room, "--tighten"), "x - 100 y <= 0");
  check_contains(converted("link: y = 0 -> x <= 0" + room, "--encoding bigm"), "x - 100 y <= 0");
  check_contains(converted("link: x - 1e9 y <= 0\n cap: 3 x + 2 y <= 12", "--tighten"),
                 "x - 3.333334 y <= 0");
  check_contains(converted("link: x + w - 1e6 y <= 0\n cap: x + w + v <= 70", "--tighten"),
                 "- 70 y");
  const std::string implied = converted("link: x - 5000 y <= 0" + room, "--encoding indicator");
  BOOST_CHECK(contains(implied, "y = 0 -> + 1 x <= 0") && !contains(implied, "5000"));
  check_contains(converted("link: x - 50 y <= 0" + room, "--encoding indicator"), "x <= 50");
  check_contains(converted("link: x - 50 y <= 0\nuser cuts\n cut: x <= 50", "--encoding indicator"),
                 "max_link");
  check_contains(
      converted("link: y = 0 -> x <= 1e9\n cap: x <= 1000000000.0009", "--encoding bigm"),
      "0.001 y");
  write("m.lp", "max\n x\nst\n r: y = 1 -> x <= 3.3\nbounds\n x <= 1e16\nbinary\n y\nend\n");
  check_refused(*this, "svmip convert m.lp out.lp --encoding bigm", 2, "or nearly so");
}

BOOST_AUTO_TEST_CASE(an_m_in_the_side_widens_no_tolerance) {
  const auto write_with = [&](double m) {
    write("m.lp", fmt::format("max\n x\nst\n r: x + {0} y <= {1}\n on: y + u >= 1\n off: x + {0} u "
                              "<= {0}\nbinary\n y u\nend\n",
                              m, m + 4));
  };
  write_with(1e6);
  write("m.sol", "x 4.5\ny 1\n");
  BOOST_CHECK(json_of(*this, "svmip audit m.lp --solution m.sol", 1)
                  .at("counts")
                  .contains("row-violation"));
  for (const double m : {1e9, 1e16, 1e18}) {
    write_with(m);
    const Summary summary = svmip::solve(path("m.lp")).summary;
    BOOST_CHECK_MESSAGE(summary.status != Status::Optimal ||
                            std::abs(summary.objective.value_or(-9) - ((m + 4) - m)) < 1e-3,
                        m);
  }
}

BOOST_AUTO_TEST_CASE(a_real_capacity_is_told_from_a_large_number) {
  const auto codes = [&](const char* m, const char* demand) {
    write("m.lp", fmt::format("min\n x + 50 y\nst\n link: x - {} y <= 0\n need: x + w >= {}\n"
                              "binary\n y\nend\n",
                              m, demand));
    return json_of(*this, "svmip audit m.lp").at("counts");
  };
  BOOST_CHECK(!codes("250000", "90000").contains("big-m-leak"));
  BOOST_CHECK(codes("250000", "9").contains("big-m-leak"));
  BOOST_CHECK(codes("9999999", "90000").contains("big-m-leak"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
