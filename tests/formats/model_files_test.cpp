#include "svmip/files/model_files.hpp"

#include <CoinMpsIO.hpp>

#include "support/oracle.hpp"
#include "svmip/model/check.hpp"
#include "svmip/modelfile/portable.hpp"
#include "svmip/problem/svm_model.hpp"

namespace svmip::test {
namespace {

Model random_model(std::mt19937_64& random) {
  std::normal_distribution<double> normal;
  const auto number = [&] {
    return random() % 4 == 0 ? std::round(normal(random))
                             : normal(random) * std::pow(10.0, normal(random) * 4);
  };
  const auto interval = [&] {
    const double a = number();
    const std::array<Interval, 7> choices{
        {{}, {a, kInfinity}, {-kInfinity, a}, {a, a}, {a, a + std::abs(number())}, {0, 1}, {0, a}}};
    return choices[random() % choices.size()];
  };
  constexpr std::array kAwkward{"x",  "end", "e1",  "a b", "x[1]", "name", "free",
                                "$a", "1x",  "RHS", "obj", "inf",  "S1",   "sos"};
  const auto name = [&](std::size_t k) {
    return random() % 4 == 0 ? kAwkward[random() % kAwkward.size()] : fmt::format("v{}", k);
  };
  Model model;
  model.header() = {"random", "obj", random() % 2 == 0 ? Sense::Minimise : Sense::Maximise,
                    random() % 2 == 0 ? 0 : number()};
  const std::size_t columns = 1 + random() % 12;
  for (std::size_t j = 0; j < columns; ++j) {
    const Interval bounds = interval();
    model.add_column({name(j), bounds.lower, bounds.upper, number(),
                      random() % 3 == 0 ? Domain::Integer : Domain::Continuous});
    if (random() % 4 == 0) model.make_semi(column_at(j));
  }
  const auto column = [&] { return column_at(random() % columns); };
  const auto quadratic = [&] {
    std::vector<QuadraticTerm> terms(random() % 5);
    for (QuadraticTerm& term : terms) term = {column(), column(), number()};
    return terms;
  };
  for (std::size_t k = random() % 3; k > 0; --k) {
    OrderedSet set{name(k), random() % 2 == 0 ? SosType::One : SosType::Two, {}};
    for (std::size_t j = 0; j < columns; ++j) {
      if (random() % 2 == 0) set.members.push_back({column_at(j), number()});
    }
    model.add_set(set);
  }
  for (std::size_t i = random() % 8; i > 0; --i) {
    std::vector<Term> terms(random() % 14);
    for (Term& term : terms) term = {column(), number()};
    const Interval sides = interval();
    const RowId row = model.add_row({name(i), sides.lower, sides.upper}, terms);
    const auto kind = random() % 4;
    if (kind == 0) model.add_indicator({row, column(), static_cast<int>(random() % 2)});
    if (kind == 1) model.add_quadratic(row, quadratic());
  }
  model.set_quadratic(quadratic());
  return model;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(model_files, Scratch)

BOOST_AUTO_TEST_CASE(every_formulation_reads_back_identical) {
  for (const Formulation& each : svmip::formulations()) {
    for (const KernelType type : {KernelType::Linear, KernelType::Rbf, KernelType::Polynomial}) {
      if (type != KernelType::Linear && !each.takes_kernels) continue;
      const Problem problem = problem_of(twenty(), {std::string(each.name), 0.3, type});
      std::vector<Model> models{SvmModel(problem).model()};
      if (each.loss.is_capped() && each.norm != Norm::Rsvm)
        models.push_back(SvmModel(problem, derive_region(problem, 7), Encoding::BigM).model());
      for (const Model& model : models) {
        for (const char* name : {"m.mps", "m.lp", "m.mps.gz", "m.lp.gz"}) {
          write_model(model, path(name));
          BOOST_CHECK_MESSAGE(read_model(path(name)).model == model, each.name << " as " << name);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(random_models_read_back_identical) {
  std::mt19937_64 random(3);
  for (int trial = 0; trial < 1000; ++trial) {
    const std::string file = path(trial % 2 == 0 ? "m.mps" : "m.lp");
    NoticeList notices;
    const Model model = make_portable(random_model(random), format_to_write(file), notices);
    write_model(model, file);
    BOOST_REQUIRE_MESSAGE(read_model(file).model == model, text_of(file));
    BOOST_REQUIRE(read_model(file).is_whole());
  }
}

BOOST_AUTO_TEST_CASE(coin_samples_have_coins_counts) {
  for (const std::string name :
       {"afiro", "brandy", "e226", "finnis", "exmip1", "galenet", "hello", "lseu", "nw460", "p0033",
        "p0201", "p0548", "pack1", "retail3", "tp3", "wedding_16"}) {
    const std::string file = coin_sample(name + ".mps");
    if (!have_file(file)) continue;
    CoinMpsIO coin;
    coin.messageHandler()->setLogLevel(0);
    BOOST_REQUIRE_EQUAL(coin.readMps(file.c_str(), ""), 0);
    const Model model = read_model(file).model;
    BOOST_TEST_CONTEXT(name) {
      BOOST_REQUIRE_EQUAL(model.rows().size(), coin.getNumRows());
      BOOST_REQUIRE_EQUAL(model.columns().size(), coin.getNumCols());
      BOOST_CHECK_EQUAL(model.nonzeros(), coin.getNumElements());
      for (int j = 0; j < coin.getNumCols(); ++j) {
        BOOST_CHECK_EQUAL(model.columns()[j].is_integer(), coin.isInteger(j));
        check_close(std::min(model.columns()[j].upper, 1e30), std::min(coin.getColUpper()[j], 1e30),
                    1e-12);
      }
      for (int i = 0; i < coin.getNumRows(); ++i)
        check_close(std::max(model.rows()[i].lower, -1e30), std::max(coin.getRowLower()[i], -1e30),
                    1e-12);
    }
  }
}

BOOST_AUTO_TEST_CASE(fixed_mps_may_have_spaces_in_names) {
  const Model model = model_of(
      "NAME          FIXED\r\nOBJSENSE\r\n    MAX\r\nROWS\r\n N  THE COST\r\n E  ROW 1\r\n L  ROW "
      "2\r\nCOLUMNS\r\n"
      "    X 1       THE COST  1.5            ROW 1     2\r\n"
      "    Y         ROW 2     1\r\n"
      "RHS\r\n              ROW 1     4              THE COST  -7\r\n"
      "RANGES\r\n    RNG       ROW 1     -1             ROW 2     3\r\n"
      "BOUNDS\r\n UI BND       X 1       9\r\n MI BND       Y\r\nENDATA\r\n");
  BOOST_CHECK((model.header() == ModelHeader{"FIXED", "THE COST", Sense::Maximise, 7}));
  BOOST_CHECK((model.columns() ==
               std::vector<Column>{{"X 1", 0, 9, 1.5, Domain::Integer}, {"Y", -kInfinity}}));
  BOOST_CHECK((model.rows() == std::vector<Row>{{"ROW 1", 3, 4}, {"ROW 2", -3, 0}}));
}

BOOST_AUTO_TEST_CASE(quadratic_sections_mean_the_same) {
  const std::string start = "NAME\nROWS\n N obj\nCOLUMNS\n x obj 0\n y obj 0\nRHS\n";
  for (const std::string& text : {start + "QUADOBJ\n x x 2\n y x 1\n y y 2\nENDATA\n",
                                  start + "QMATRIX\n x x 2\n x y 1\n y x 1\n y y 2\nENDATA\n",
                                  start + "QSECTION obj\n x x 2\n x y 1\n y y 2\nENDATA\n",
                                  std::string("min\n [ 2 x^2 + 2 x * y + 2 y * y ]/2\nst\nend\n"),
                                  std::string("min\n obj: [ x ^ 2 + x*y + y ^2 ]\nst\nend\n")}) {
    BOOST_CHECK_EQUAL(model_of(text).objective(std::array{2.0, 3.0}), 4 + 6 + 9);
  }
}

BOOST_AUTO_TEST_CASE(lp_dialects_mean_the_same) {
  const Model expected = model_of(
      "Maximize\n o: 3 x + 2 y + 0 z\nSubject To\n c: x - y <= 4\n d: z = 1 -> x >= -2\nBounds\n x "
      "free\n 1 <= y <= 5\nGenerals\n y\nBinaries\n z\nEnd\n");
  BOOST_CHECK((expected.indicators() == std::vector<Indicator>{{row_at(1), column_at(2), 1}}));
  for (const char* text :
       {"\\* PuLP *\\\nMaximize\nOBJ: 3 x + 2 y\nSubject To\nc: x - y <= 4\nd: z = 1 -> x >= "
        "-2\nBounds\n-inf <= x <= +inf\n1 <= y <= 5\nGenerals\ny\nBinaries\nz\nEnd",
        "max\n obj: +3 x +2 y\nst\n c: +1 x -1 y <= +4\n d: z=1->x>=-2\nbounds\n x free\n y <= 5\n "
        "y >= 1\n z <= 1\nbin\n z\ngen\n y\nsemi\nend\n",
        "\\ENCODING=ISO-8859-1\r\nMAXIMISE 3x\r\n + 2y\r\nsuch that\r\n c: x + -1 y + 1\r\n =< "
        "5\r\nLazy Constraints\r\n d: z = 1 -> x > -2\r\nBOUNDS\r\n x >= -1e30\r\n 5 >= y >= "
        "1\r\nBINARY z\r\nGENERAL y\r\nEND\r\n"}) {
    BOOST_CHECK_MESSAGE(model_of(text).fingerprint() == expected.fingerprint(), text);
  }
  BOOST_CHECK_EQUAL(model_of("min\n x[1,-2] + 10 Constant\nst\nend\n").columns()[0].name,
                    "x[1,-2]");
}

BOOST_AUTO_TEST_CASE(set_dialects_mean_the_same) {
  const std::string columns = " x obj 1\n y obj 1\n z obj 1\n";
  const std::string start = "NAME\nROWS\n N obj\nCOLUMNS\n";
  const std::string mps = start + columns + "RHS\n";
  const std::string marked =
      start + " S2 sos1 'MARKER' 'SOSORG'\n" + columns + " sos1 'MARKER' 'SOSEND'\nENDATA\n";
  const std::string lp = "min\n x + y + z\nst\nSOS\n";
  const OrderedSet expected{
      "sos1", SosType::Two, {{column_at(0), 1}, {column_at(1), 2}, {column_at(2), 3}}};
  for (const std::string& text :
       {mps + "SOS\n S2 sos1\n z 3\n x 1\n y 2\nENDATA\n",
        mps + "SOS\n S2 SOS sos1 7\n sos1 x 1\n sos1 y 2\n sos1 z 3\nENDATA\n",
        mps + "SETS\n S2\n x:1\n y:2\n z:3\nENDATA\n", mps + "SOS\n S2 sos1\n x\n y\n z\nENDATA\n",
        marked, lp + " sos1: S2:: x:1 y:2 z:3\nend\n", lp + "S2:: \n y: 2\n x: 1\n z: 3\nend\n",
        lp + " sos1: s2 :: x : 1 y : +2 z : 3\nend\n"}) {
    BOOST_CHECK_MESSAGE(model_of(text).sets() == std::vector{expected}, text);
  }
  BOOST_CHECK(model_of(lp + "end\n").sets().empty());
  check_contains(error_of([&] { model_of(lp + " s: S1:: x:1 x:2\nend\n"); }),
                 "text:5: column 'x' is in this set twice");
}

BOOST_AUTO_TEST_CASE(quadratic_rows_and_semis_mean_the_same_in_both_formats) {
  const Model expected = model_of(
      "min\n x + y\nst\n c: x + [ 3 x^2 + 4 x * y ] <= 1\nbounds\n 2 <= x <= 9\n y >= 1\ngeneral\n "
      "x\nsemi\n x y\nend\n");
  BOOST_CHECK_EQUAL(activity(expected, row_at(0), std::array{2.0, 5.0}), 2 + 12 + 40);
  BOOST_CHECK((expected.semis() == std::vector<SemiColumn>{{column_at(0), 2}, {column_at(1), 1}}));
  const std::string start =
      "NAME\nROWS\n N obj\n L c\nCOLUMNS\n x obj 1 c 1\n y obj 1\nRHS\n c 1\nBOUNDS\n SI B x 9\n "
      "LO B x 2\n LO B y 1\n";
  for (const char* rest : {" SC B y 1e30\nQCMATRIX c\n x x 3\n x y 2\n y x 2\n",
                           " SC B y\nQSECTION c\n x x 6\n y x 4\n"})
    BOOST_CHECK_MESSAGE(model_of(start + rest + "ENDATA\n").fingerprint() == expected.fingerprint(),
                        rest);
}

BOOST_AUTO_TEST_CASE(unusual_spellings_read_as_the_plain_ones) {
  const auto mps = [](std::string_view row, std::string_view side, std::string_view bound,
                      std::string_view end) {
    return fmt::format(
        "NAME\nROWS\n N obj\n G c {}\nCOLUMNS\n x obj 1 c 1\nRHS\n R c {}\nBOUNDS\n {}\nENDATA\n{}",
        row, side, bound, end);
  };
  const std::string lp = "min\n x\nst\n{}\n c: x >= 15\nbounds\n x >= {}\nend\n";
  for (const std::string& text :
       {mps("$ demand", "15 $ units", "MI B x $ none", ""), mps("", "1.5D+01", "MI B x", ""),
        mps("", "15", "LO B x -1.79769313486232e+308", ""),
        mps("", "15", "MI B x", "NAME\nQUADOBJ\n x x 2\nENDATA\n"),
        fmt::format(fmt::runtime(lp), "Lazy Constraints 2", "-inf"),
        fmt::format(fmt::runtime(lp), "", "-1.79769313486232e+308")}) {
    BOOST_CHECK_MESSAGE(
        model_of(text).fingerprint() == model_of(mps("", "15", "MI B x", "")).fingerprint(), text);
  }
  BOOST_CHECK_EQUAL(
      model_of("max\n x\nst\nLazy Constraints 2\n x <= 4\nend\n").terms(row_at(0))[0].value, 1);
  check_contains(error_of([] { model_of("min\n 1e999 x\nst\nend\n"); }), "a finite number");
}

BOOST_AUTO_TEST_CASE(errors_give_the_line_and_the_cause) {
  const std::string start = "NAME\nROWS\n N obj\n L c\nCOLUMNS\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {start + " x m_7 1\nENDATA\n", "text:6: row 'm_7' is not declared"},
      {start + " x c 1,5\nENDATA\n", "text:6: '1,5' is not a number"},
      {start + " x c nan\nENDATA\n", "text:6: 'nan'"},
      {start + " x c 1\nBOUNDS\n XX B x 1\nENDATA\n", "text:8: 'XX' is not a bound type"},
      {start + " x c 1\n", "without ENDATA"},
      {"min\n x\nst\n c: x y >= 1\nend\n", "text:4: found 'y'"},
      {"min\n x\nst\n c: x >= 2 y\nend\n", "only a number may stand on the right"},
      {"x + y\n", "text:1:"},
      {"min\n x\nst\ngeneral\n end\n x\nend\n", "text:6: the model goes on after End"}};
  for (const auto& each : cases)
    check_contains(error_of([&] { model_of(each.first); }), each.second);
}

BOOST_AUTO_TEST_CASE(what_cannot_be_represented_is_named) {
  const std::string mps = "NAME\nROWS\n N obj\n L c\nCOLUMNS\n x c 1\nRHS\n";
  const std::vector<std::array<std::string, 3>> cases{
      {"a.mps", mps + "SOS\n S3 s\n x 1\nENDATA\n", "a set of type S3"},
      {"a.mps", mps + "QCMATRIX obj\n x x 1\nENDATA\n", "QCMATRIX for the N row"},
      {"a.mps", mps + "CSECTION k 0 QUAD\n x\nENDATA\n", "cone"},
      {"a.lp", "min\n x\nst\n q: z = 1 -> [ x^2 ] <= 1\nend\n", "quadratic row 'q'"},
      {"a.lp", "min multi-objectives\n A: Priority=2\n x\nst\n x >= 1\nend\n", "multi-objectives"},
      {"a.lp", "min\n x\nst\n c: x >= 1\n", "cut off"}};
  for (const auto& [name, text, part] : cases) {
    const ModelFile file = read_model(write(name, text));
    check_contains(error_of([&] { require_complete(file); }), part);
  }
}

BOOST_AUTO_TEST_CASE(an_unfinished_output_leaves_the_old_file) {
  write("kept.txt", "old");
  OutputFile(path("kept.txt"), FileKind::Scratch) << std::string(1'000'000, 'x');
  BOOST_CHECK_EQUAL(text_of(path("kept.txt")), "old");
  BOOST_CHECK_EQUAL(shell("ls -A | grep -c tmp").out, "0\n");
  check_contains(error_of([] { write_file("/dev/full", "text", FileKind::Scratch); }),
                 "cannot write");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
