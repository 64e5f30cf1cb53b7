#include "support/json.hpp"
#include "support/peers.hpp"
#include "svmip/inspect/compare/compare.hpp"
#include "svmip/modelfile/portable.hpp"

namespace svmip::test {
namespace {

/// The same model with its rows and columns in another order.
Model shuffled(const Model& model, std::mt19937_64& random) {
  const auto order_of = [&](std::size_t size) {
    std::vector<std::size_t> order(size);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random);
    return order;
  };
  Model other;
  other.header() = model.header();
  std::vector<ColumnId> places(model.columns().size());
  for (const std::size_t j : order_of(places.size())) {
    Column column = model.columns()[j];
    column.lower = model.stated_bounds(column_at(j)).lower;
    places[j] = other.add_column(column);
    if (model.semi_of(column_at(j)) != nullptr) other.make_semi(places[j]);
  }
  const auto moved = [&](std::span<const Term> terms) {
    std::vector<Term> copy(terms.begin(), terms.end());
    for (Term& term : copy) term.column = places[index(term.column)];
    return copy;
  };
  for (const std::size_t i : order_of(model.rows().size())) {
    const RowId row = other.add_row(model.rows()[i], moved(model.terms(row_at(i))));
    if (const Indicator* indicator = model.indicator_of(row_at(i)))
      other.add_indicator({row, places[index(indicator->binary)], indicator->trigger});
  }
  for (const OrderedSet& set : model.sets())
    other.add_set({set.name, set.type, moved(set.members)});
  return other;
}

std::vector<Difference> differences_of(const Model& first, const Model& second) {
  return compare({"a", {}, first, {}, {}}, {"b", {}, second, {}, {}}, {}).differences;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(diff, Scratch)

BOOST_AUTO_TEST_CASE(order_and_format_make_no_difference_and_each_edit_makes_one) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    Model model = small_model(random, {.rows = 8, .integers = true, .sets = true});
    model.header().constant = trial % 3;
    NoticeList unseen;
    const Model other = make_portable(shuffled(model, random),
                                      trial % 2 == 0 ? ModelFormat::Lp : ModelFormat::Mps, unseen);
    BOOST_REQUIRE(differences_of(model, other).empty() && differences_of(other, model).empty());
    const std::vector<std::pair<std::string, std::function<void(Model&)>>> edits{
        {"cost", [](Model& m) { m.column(column_at(2)).cost += 1e-9; }},
        {"upper", [](Model& m) { m.column(column_at(1)).upper += 1; }},
        {"lower", [](Model& m) { m.row(row_at(3)).lower = -77; }},
        {"constant", [](Model& m) { m.header().constant += 1; }},
        {"name", [](Model& m) { m.column(column_at(0)).name = "first"; }},
        {"x0 * x1",
         [](Model& m) {
           m.set_quadratic({{column_at(0), column_at(1), 1}});
         }},
        {"", [](Model& m) {
           m.add_row({"more", 1}, std::array{Term{column_at(0), 1}});
         }}};
    for (const auto& [part, edit] : edits) {
      Model edited = model;
      edit(edited);
      const std::vector<Difference> found = differences_of(other, edited);
      BOOST_REQUIRE_MESSAGE(found.size() == 1 && found[0].part == part,
                            part << " in trial " << trial);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_summary_comes_first_and_the_exit_code_tells) {
  write("a.lp",
        "min\n x + y\nst\n x + y >= 1\n x - y <= 2\n c: x + 3 y <= 9\n old: y <= 4\nsos\n s: S2:: "
        "x:1 y:2\nend\n");
  write("b.lp",
        "min\n y + x\nst\n c: 4 y + x + v <= 9\n x - y <= 2\n x + y >= 1\ngeneral\n y\nsos\n s: "
        "S1:: x:1 y:2\nend\n");
  const Output output = shell("svmip diff a.lp b.lp");
  BOOST_CHECK_EQUAL(output.exit_code, 1);
  BOOST_CHECK_EQUAL(
      output.out,
      "1 column added: v\n1 change to columns: y\n1 row removed: old\n1 coefficient added: c\n"
      "1 coefficient changed: c\n1 change to sets: s\n\n"
      "+ column v: in [0, inf], cost 0\n~ column y, type: continuous -> integer\n- "
      "row old: y <= 4\n"
      "+ coefficient of v in c: 1\n~ coefficient of y in c: 3 -> 4\n~ set s, "
      "members: SOS2(x, y) -> SOS1(x, y)\n");
  BOOST_CHECK_EQUAL(json_of(*this, "svmip diff a.lp b.lp", 1).at("differences").size(), 6);
  BOOST_CHECK(json_of(*this, "svmip convert a.lp a.mps.gz >&2; svmip diff a.mps.gz a.lp")
                  .at("differences")
                  .empty());
  run("sed 's/3 y/3.0000001 y/' a.lp > near.lp; ! svmip diff a.lp near.lp && svmip diff a.lp "
      "near.lp --tolerance 1e-6");
  write("part.lp", "min\n x\nst\ngencons\n g: x = EXP ( y )\nend\n");
  check_refused(*this, "svmip diff part.lp part.lp", 2, "cannot represent");
}

BOOST_AUTO_TEST_CASE(content_is_compared_by_what_it_means) {
  const auto exit_code = [&](const std::string& first, const std::string& second) {
    write("a.lp", "min\n" + first + "\nend\n");
    write("b.lp", "min\n" + second + "\nend\n");
    return shell("svmip diff a.lp b.lp --tolerance 1e-6").exit_code;
  };
  BOOST_CHECK_EQUAL(exit_code("x\nbounds\n x >= inf", "x\nbounds\n x free"), 1);
  BOOST_CHECK_EQUAL(exit_code("x\nst\n x + y >= 1\n x - y <= 2",
                              "x\nst\n x - y <= 2.0000001\n 1.0000001 x + y >= 1"),
                    0);
  BOOST_CHECK_EQUAL(exit_code("x\nsos\n S2:: x:1 y:2 z:3", "x\nsos\n S2:: x:3 y:2 z:1"), 0);
  BOOST_CHECK_EQUAL(exit_code("x\nsos\n S2:: x:1 y:2 z:3", "x\nsos\n S2:: x:2 y:1 z:3"), 1);
  const Model squares = model_of("min\n x + y + [ x^2 + 3 y^2 ]\nend\n");
  for (const Difference& each :
       differences_of(squares, model_of("min\n v + u + [ u^2 + 3 v^2 ]\nend\n")))
    BOOST_CHECK(each.change == Edit::Renamed && each.after == (each.before == "x" ? "u" : "v"));
}

BOOST_AUTO_TEST_CASE(coins_samples_differ_from_their_conversions_only_in_names) {
  for (const char* name : {"afiro.mps", "brandy.mps", "e226.mps", "exmip1.mps", "p0033.mps"}) {
    if (!have_file(coin_sample(name))) continue;
    const Output output = shell(
        fmt::format("svmip convert {0} c.lp >&2; svmip diff {0} c.lp --json", coin_sample(name)));
    for (const nlohmann::json& kind :
         nlohmann::json::parse(output.out).value("summary", nlohmann::json()))
      BOOST_CHECK_MESSAGE(kind.at("change") == "renamed", name << kind);
    BOOST_CHECK_LT(output.exit_code, 2);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
