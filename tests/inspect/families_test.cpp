#include <filesystem>

#include "svmip/model/families.hpp"

#include "support/json.hpp"
#include "svmip/api/audit.hpp"
#include "svmip/base/strings.hpp"

namespace svmip::test {
namespace {

std::vector<std::string> families_of(std::string_view names) {
  Model model;
  for (const std::string_view name : split_words(names)) model.add_row({std::string(name)}, {});
  for (const char* name : {"p_gas_1", "p_oil_1", "p_coal_1"}) model.add_column({name});
  std::vector<std::string> found;
  for (const Family& family : Families(model).rows.families)
    found.push_back(fmt::format("{}:{}", family.name, family.members.size()));
  return found;
}

/// A plan for 24 periods. Each key of `edits` is replaced, or dropped with its line.
std::string plan(const std::map<std::string, std::string>& edits = {}, int demand = 40) {
  std::string costs;
  std::string rows;
  std::string bounds;
  std::string binaries;
  for (int t = 1; t <= 24; ++t) {
    costs += fmt::format(" + 2 make({0}) + 90 on({0}) + stock({0})\n", t);
    rows += fmt::format(" flow({0}): make({0}) {1} - stock({0}) = {2}\n", t,
                        t > 1 ? fmt::format("+ stock({})", t - 1) : "", demand + t % 7);
    rows += fmt::format(" link({0}): make({0}) - 300 on({0}) <= 0\n", t);
    rows += fmt::format(" hours({0}): 0.5 make({0}) <= {1}\n", t, 150 + t);
    bounds += fmt::format(" stock({0}) <= 900\n on({0}) <= 1\n", t);
    binaries += fmt::format(" on({})\n", t);
  }
  std::string text =
      fmt::format("min\n{}st\n{}bounds\n{}general\n{}end\n", costs, rows, bounds, binaries);
  for (const auto& [from, to] : edits) {
    BOOST_REQUIRE_MESSAGE(contains(text, from), from);
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size()))
      text.replace(at, to.empty() ? text.find('\n', at) - at : from.size(), to);
  }
  return text;
}

}  // namespace

struct Reviews : Scratch {
  /// "code:family" for each error and warning.
  [[nodiscard]] std::string said_of(const std::string& text) const {
    std::vector<std::string> said;
    for (const Finding& each : svmip::audit(write("m.lp", text)).findings) {
      if (each.leads > 0 && each.check.severity != Severity::Info)
        said.push_back(fmt::format("{}:{}", each.check.code, each.family.value_or("")));
    }
    return join(said, " ");
  }
};

BOOST_FIXTURE_TEST_SUITE(families, Reviews)

BOOST_AUTO_TEST_CASE(names_are_grouped_as_each_tool_writes_them) {
  for (const auto& [names, expected] : std::vector<std::pair<std::string, std::string>>{
           {"c_u_set_link(Lyon_1)_ c_u_set_link(Brno_2)_ r_l_band(1)_ r_u_band(1)_ c_e_sum_",
            "set_link:2 band:2 sum:1"},
           {"c_e_b(1)_flow(2)_ c_e_b(2)_flow(2)_ c_l_b(1)_cap_", "b_flow:2 b_cap:1"},
           {"cap[a,1] cap[b,2] c1[3] c2[3] need['x',1] need(x.2)", "cap:2 c1:1 c2:1 need:2"},
           {"ship_('a',_1) ship_('b',_2) _C1 _C2", "ship:2 C:2"},
           {"set_link_Lyon_1 set_link_Brno_1 set_link_New_York_2 set_up_Lyon_1_ set_up_Brno_1_",
            "set_link:3 set_up:2"},
           {"out_gas_1 out_oil_1 out_coal_1 flow_in_1 flow_out_1", "out:3 flow_in:1 flow_out:1"},
           {"max_out_1 max_fuel_1 max_gas_1 out_1 fuel_1",
            "max_out:1 max_fuel:1 max_gas:1 out:1 fuel:1"},
           {"co2_limit_1 co2_limit_2 x1_2 x2_a1 y1_A", "co2_limit:2 x:2 y:1"},
           {"max_heat_1 max_ramp_1 max_store_1", "max_heat:1 max_ramp:1 max_store:1"},
           {"x#1#2 x#2#2 y$a y$b R01 R02 7", "x:2 y:2 R:2 unnamed:1"}}) {
    BOOST_CHECK_EQUAL(join(families_of(names), " "), expected);
  }
}

BOOST_AUTO_TEST_CASE(each_mistake_is_named_by_its_family_and_nothing_else_is) {
  BOOST_CHECK_EQUAL(said_of(plan()), "");
  using Edits = std::map<std::string, std::string>;
  for (const auto& [edits, expected] : std::vector<std::pair<Edits, std::string>>{
           {{{"0.5 make(9)", "- 0.5 make(9)"}}, "odd-sign:hours"},
           {{{"0.5 make(9) <= 159", "0.5 make(9) >= 15"}}, "odd-sign:hours"},
           {{{"0.5 make(9) <= 159", "-0.5 make(9) >= -159"}}, ""},
           {{{"- stock(9) =", "+ stock(9) ="}}, "odd-sign:flow"},
           {{{"make(9) + stock(8) - stock(9) = 42", "-make(9) - stock(8) + stock(9) = -42"}}, ""},
           {{{"0.5 make(9)", "30 make(9)"}}, "odd-coefficient:hours"},
           {{{"<= 159", "<= 159000"}}, "odd-side:hours"},
           {{{" hours(24)", ""}}, "missing-index:hours"},
           {{{" hours(1)", ""}}, ""},
           {{{" hours(24)", " last"}}, ""},
           {{{" stock(9) <= 900", ""}}, "odd-column:stock"},
           {{{"\n on(9)\n", "\n"}}, "odd-column:on continuous-switch:on"},
           {{{"0.5 make", "0.0005 make"}}, "odd-units:hours"},
           {{{"- 300 on", "- 9000 on"}}, "big-m-loose:link"},
           {{{"- 300 on", "- 1e6 on"}}, "big-m-leak:link big-m-loose:link"}}) {
    BOOST_CHECK_EQUAL(said_of(plan(edits)), expected);
  }
}

BOOST_AUTO_TEST_CASE(the_end_of_a_network_needs_no_row) {
  std::string costs;
  std::string rows;
  for (int to = 0; to < 14; ++to) {
    std::string arcs;
    for (int from = 0; from < 14; ++from)
      arcs += from == to ? "" : fmt::format(" + x({},{})", from, to);
    costs += arcs + "\n";
    if (to < 13) rows += fmt::format(" enter({}): {} = 1\n", to, arcs);
  }
  BOOST_CHECK_EQUAL(said_of(fmt::format("min\n{}st\n{}end\n", costs, rows)), "");
}

BOOST_AUTO_TEST_CASE(siblings_raise_few_alarms_in_public_models) {
  std::size_t alarms = 0;
  std::size_t models = 0;
  for (const std::string& folder : {coin_sample(""), shared_path("data/miplib")}) {
    if (!have_file(folder)) continue;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (!contains(entry.path().string(), ".mps")) continue;
      ++models;
      const auto is_of_siblings = [](const auto& count) {
        return count.first.starts_with("odd-") || count.first == "missing-index" ||
               count.first == "continuous-switch";
      };
      alarms += std::ranges::any_of(svmip::audit(entry.path()).counts, is_of_siblings) ? 1 : 0;
    }
  }
  BOOST_CHECK_LE(20 * alarms, models);
}

BOOST_AUTO_TEST_CASE(the_gate_passes_what_was_accepted_and_fails_what_is_new) {
  const std::map<std::string, std::string> loose{{"- 300 on", "- 1e6 on"}};
  write("old.lp", plan(loose));
  write("new data.lp", plan(loose, 55));
  write("worse.lp", plan({{"- 300 on", "- 1e9 on"}}));
  const nlohmann::json old = json_of(*this, "svmip audit old.lp");
  BOOST_CHECK(old.at("findings").size() == 48 && old.at("findings")[0].at("family") == "link");
  BOOST_CHECK(old.at("families")[0].at("name") == "flow" &&
              old.at("families")[0].at("count") == 24);
  write("old.json", old.dump());
  const std::string strict = "svmip audit 'new data.lp' --fail-on warning";
  json_of(*this, strict + " --ignore big-m-leak --ignore big-m-loose:hours", 1);
  json_of(*this, strict + " --ignore big-m-leak --ignore big-m-loose:link");
  BOOST_CHECK_EQUAL(json_of(*this, strict + " --baseline old.json").at("ignored"), 48);
  json_of(*this, "svmip audit worse.lp --baseline old.json", 1);
  check_refused(*this, strict + " --baseline old.lp", 2,
                "old.lp: this is not the JSON of an audit");
  for (int again = 0; again < 2; ++again) json_of(*this, strict + " --sarif a.sarif", 1);
  const nlohmann::json place =
      nlohmann::json::parse(text_of(path("a.sarif")))
          .at("/runs/0/results/0/locations/0/physicalLocation"_json_pointer);
  BOOST_CHECK_EQUAL(place.at("artifactLocation").at("uri"), "new%20data.lp");
  BOOST_CHECK_EQUAL(place.at("region").at("startLine"), 28);
}

BOOST_AUTO_TEST_CASE(a_report_has_the_families_as_text) {
  write("m.mps", "NAME m FREE\nROWS\n N o\n G <b>[1]\nCOLUMNS\n <i> <b>[1] 1e-10\nRHS\nENDATA\n");
  run("svmip audit m.mps --report r.html");
  const std::string page = text_of(path("r.html"));
  BOOST_CHECK(contains(page, "in &lt;b&gt;") && contains(page, "<rect") && !contains(page, "<i>"));
}

BOOST_AUTO_TEST_CASE(structure_ignores_data_and_shows_a_sign) {
  write("a.lp", plan());
  write("b.lp", plan({{"- 300 on", "- 200 on"}, {" hours(1)", ""}}, 55));
  write("c.lp", plan({{"0.5 make(9)", "- 0.5 make(9)"}, {" link(", ""}}, 55));
  BOOST_CHECK(json_of(*this, "svmip diff a.lp b.lp --structure").at("same"));
  const std::string text = shell("svmip diff a.lp c.lp --structure").out;
  check_contains(text, "- row link: <=");
  check_contains(text, "~ coefficient of make in hours: + -> +-");
  write("i.lp", "min\n x\nst\n c: y = 1 -> x <= 3\nbinary\n y\nend\n");
  for (const char* edit : {"s/<=/>=/", "s/= 1/= 0/"})
    json_of(*this, fmt::format("sed '{}' i.lp > j.lp; svmip diff i.lp j.lp --structure", edit), 1);
  const nlohmann::json plain = json_of(*this, "svmip diff a.lp c.lp --most 1", 1);
  BOOST_CHECK(plain.at("summary")[0].at("families") == nlohmann::json({{"link", 24}}));
}

BOOST_AUTO_TEST_CASE(a_repair_moves_the_odd_number_unless_that_is_protected) {
  write("m.lp", plan({{"- stock(3) = 43", "- stock(3) = 43000"}}));
  const auto moved = [&](const std::string& flags) {
    return json_of(*this, "svmip explain m.lp " + flags, 3).at("repair");
  };
  for (const char* flags : {"", "--relax"}) {
    const nlohmann::json changes = moved(flags).at("changes");
    BOOST_CHECK(changes.size() == 1 && changes[0].at("row") == "flow(3)");
    check_close(changes[0].at("to"), 900 - 41 - 42);
  }
  for (const nlohmann::json repair = moved("--protect flow");
       const auto& change : repair.at("changes"))
    BOOST_CHECK_NE(change.at("family"), "flow");
  BOOST_CHECK(moved("--protect flow,link,on --protect stock --protect make").is_null());
  check_refused(*this, "svmip explain m.lp --protect flows", 2, "no such family");
}

BOOST_AUTO_TEST_CASE(a_solution_shows_which_m_binds) {
  write("m.lp", plan({{"+ 90 on", "+ 0 on"}}));
  run("svmip solve m.lp -o m.sol");
  BOOST_CHECK(
      !json_of(*this, "svmip audit m.lp --solution m.sol").at("counts").contains("big-m-binds"));
  write("m.lp", plan({{"- 300 on", "- 42 on"}, {"+ 90 on", "+ 0 on"}}, 37));
  run("svmip solve m.lp -o m.sol");
  BOOST_CHECK(
      json_of(*this, "svmip audit m.lp --solution m.sol").at("counts").contains("big-m-binds"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace svmip::test
