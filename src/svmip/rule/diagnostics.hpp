#pragma once

#include "svmip/data/examples.hpp"
#include "svmip/rule/classifier.hpp"

namespace svmip {

/// Where an example lies, from best to worst.
enum class Place { Safe, OnMargin, InsideMargin, Misclassified, Outlier };

inline constexpr std::array<Named<Place>, 5> kPlaceNames{{{"safe", Place::Safe},
                                                          {"on_margin", Place::OnMargin},
                                                          {"inside_margin", Place::InsideMargin},
                                                          {"misclassified", Place::Misclassified},
                                                          {"outlier", Place::Outlier}}};

/// With more than two classes, the value and margin are those of the example's worst pair, and the
/// loss is summed over its pairs.
struct ExampleMargin {
  ExampleId id{};
  std::size_t class_index = 0;
  std::size_t predicted = 0;
  double value = 0;
  double margin = kInfinity;
  double loss = 0;  ///< Before C and the example's weight.
  Place place = Place::Safe;
};

/// The distance between the two margins, among the preprocessed features. A constant rule has none,
/// and a kernel only the L2 distance in its own space.
struct MarginWidth {
  std::optional<double> l1;
  std::optional<double> l2;
  std::optional<double> l_infinity;
};

struct Diagnostics {
  std::vector<ExampleMargin> examples;
  std::vector<MarginWidth> widths;                  ///< One for each pair of classes.
  std::array<std::size_t, 5> places{};              ///< How many examples are in each Place.
  std::vector<std::vector<std::size_t>> confusion;  ///< By true class, then by predicted class.
  double accuracy = 0;
  double balanced_accuracy = 0;  ///< The mean accuracy of the classes that have examples.
  double regulariser = 0;        ///< As in training.
  double loss = 0;               ///< On these examples, times C and their weights.
  /// Examples on or inside the margin, but for the outliers that a ramp loss gives up.
  std::size_t support_vectors = 0;
  std::size_t features_used = 0;

  [[nodiscard]] std::size_t count(Place place) const {
    return places[static_cast<std::size_t>(place)];
  }
  /// The outliers with the lowest margins, worst first: the likeliest to be mislabelled.
  [[nodiscard]] std::vector<ExampleMargin> worst_outliers(std::size_t most) const;
};

/// `values`, unless empty, are a two-class rule's decision values, which saves computing them.
Diagnostics diagnose(const Classifier& classifier, const Examples& examples,
                     std::span<const double> values = {});

}  // namespace svmip
