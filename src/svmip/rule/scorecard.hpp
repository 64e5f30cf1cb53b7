// A rule as a scorecard: how it becomes one, and its tables and words for every kind of page.
#pragma once

#include "svmip/base/options.hpp"
#include "svmip/rule/classifier.hpp"

namespace svmip {

/// Makes a card of a calibrated rule with points, if what it uses of its training examples is all
/// 0 or 1. A threshold is moved until these examples meet the options' minimum too, since a whole
/// total crosses it at once.
void make_card(const Examples& examples, const Options& options, Classifier& classifier);

std::optional<Scorecard> scorecard_of(const Classifier& classifier);

struct PrintedCard {
  std::string title;
  /// These two start with a row of headings.
  std::vector<std::vector<std::string>> items;
  std::vector<std::vector<std::string>> risks;
  std::vector<std::string> notes;
};

std::optional<PrintedCard> printed_card(const Classifier& classifier);
/// For a terminal.
std::vector<std::string> lines_of(const PrintedCard& card);

}  // namespace svmip
