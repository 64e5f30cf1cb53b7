#include "show_training.hpp"

namespace svmip::cli {

ExitCode run_suspects(const Arguments& arguments) {
  constexpr std::size_t kMostListed = 20;
  const Data data = read_data(arguments);
  Settings settings = arguments.settings;
  settings.stop = catch_interrupts();
  const Suspects suspects = find_suspects(data, settings);
  const std::string path = arguments.output.value_or("-");
  if (arguments.output || !arguments.json) suspects.save(path);
  if (arguments.json) {
    Json json{{"examples", suspects.ranked.size()},
              {"estimated_mislabelled", suspects.expected},
              {"likeliest", Json::array()}};
    for (std::size_t k = 0; k < std::min(kMostListed, suspects.ranked.size()); ++k)
      json["likeliest"].push_back(suspects.ranked[k].id);
    print_json(json_of(data.notices(), json));
  } else {
    fmt::print(path == "-" ? stderr : stdout,
               "about {:.0f} of {} seem mislabelled; the likeliest come first\n", suspects.expected,
               count_of(suspects.ranked.size(), "row"));
  }
  return ExitCode::Done;
}

}  // namespace svmip::cli
