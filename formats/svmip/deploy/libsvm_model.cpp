// LIBSVM gives a pair to the class that it lists first if the decision value is above 0. The
// classes are therefore listed backwards, so that the first of each pair is its positive one.
#include "svmip/deploy/libsvm_model.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "svmip/base/error.hpp"
#include "svmip/base/named.hpp"
#include "svmip/base/strings.hpp"

namespace svmip {
namespace {

int label_of(const Class& each) {
  const double value = parse_number(each.name).value_or(0.5);
  if (value != std::floor(value) || std::abs(value) > 2e9) {
    throw InputError(
        "LIBSVM's labels are whole numbers, and this rule has the class '{}'; use `to` sql, or "
        "train on numbered classes",
        excerpt(each.name));
  }
  return static_cast<int>(value);
}

/// The index that each feature has in LIBSVM's data: its own in a LIBSVM file, and otherwise the
/// place of its column among the inputs.
std::vector<std::size_t> indices_of(const Classifier& classifier) {
  const Preprocessing& trained = classifier.preprocessing;
  std::vector<std::size_t> indices;
  for (std::size_t j = 0; trained.sparse && j < trained.features(); ++j)
    indices.push_back(j + trained.sparse->base);
  const std::vector<bool> used = classifier.inputs_used();
  for (std::size_t k = 0; k < trained.inputs.size(); ++k) {
    const InputColumn& input = trained.inputs[k];
    if (used[k] && input.is_category()) {
      throw InputError(
          "LIBSVM has no categories, and this rule uses the levels of '{}'; use `to` sql, or train "
          "on numeric columns",
          excerpt(input.name));
    }
    if (used[k] && input.has_items()) {
      throw InputError(
          "LIBSVM has no thresholds, and this rule has some on '{}'; use `to` sql, or train "
          "without `thresholds`",
          excerpt(input.name));
    }
    indices.insert(indices.end(), input.features(), k + 1);
  }
  return indices;
}

std::string kernel_lines(const Kernel& kernel) {
  if (kernel.is_linear()) return "kernel_type linear\n";
  if (kernel.type == KernelType::Rbf)
    return fmt::format("kernel_type rbf\ngamma {}\n", kernel.gamma);
  return fmt::format("kernel_type polynomial\ndegree {}\ngamma {}\ncoef0 {}\n", kernel.degree,
                     kernel.gamma, kernel.coef0);
}

/// A linear rule has one support vector, which is its weights in the data's own units.
DecisionRule as_expansion(const DecisionRule& rule, const Preprocessing& trained) {
  if (!rule.kernel.is_linear()) {
    if (trained.scale.empty()) return rule;
    throw InputError(
        "a LIBSVM model cannot scale its input, and this rule's {} is on scaled features; scale "
        "the file first, and train with `scale` none",
        rule.kernel.describe());
  }
  const DecisionRule formula = unscaled(rule, trained);
  DecisionRule expansion{rule.kernel, {}, {}, {}, {1}, formula.intercept};
  for (std::size_t j = 0; j < formula.weights.size(); ++j)
    expansion.support.push(formula.feature_of(j), formula.weights[j]);
  expansion.support.end_row();
  return expansion;
}

}  // namespace

std::string format_libsvm_model(const Classifier& classifier, NoticeList& notices) {
  const Preprocessing& trained = classifier.preprocessing;
  const std::vector<std::size_t> indices = indices_of(classifier);
  const std::size_t last = classifier.classes.size() - 1;
  const double cut = classifier.cut();
  if (!std::isfinite(cut))
    throw InputError(
        "at this `threshold` every row gets the same label, which LIBSVM cannot express; choose "
        "another");
  std::vector<int> labels;
  for (std::size_t k = 0; k <= last; ++k)
    labels.push_back(label_of(classifier.classes.all()[last - k]));
  std::vector<PairRule> pairs = classifier.pairs;
  std::ranges::sort(pairs, std::greater{},
                    [](const PairRule& pair) { return std::pair(pair.positive, pair.negative); });

  std::vector<std::size_t> counts(last + 1);
  std::string rho = "rho";
  std::array<std::string, 2> sigmoids{"probA", "probB"};
  std::string vectors;
  for (const PairRule& pair : pairs) {
    const DecisionRule rule = as_expansion(pair.rule, trained);
    const Calibration fit = pair.calibration.value_or(Calibration{});
    rho += fmt::format(" {}", cut - rule.intercept);
    sigmoids[0] += fmt::format(" {}", 0 - fit.slope);
    sigmoids[1] += fmt::format(" {}", 0 - fit.log_odds(cut));
    // A vector is listed under the pair's first class, with a coefficient for each other class.
    std::vector<double> coefficients(last);
    for (std::size_t k = 0; k < rule.coefficients.size(); ++k) {
      coefficients[last - pair.negative - 1] = rule.coefficients[k];
      vectors += fmt::format("{}", fmt::join(coefficients, " "));
      const SparseRow row = rule.support.row(k);
      for (std::size_t at = 0; at < row.size(); ++at)
        vectors += fmt::format(" {}:{}", indices[row.features[at]], row.values[at]);
      vectors += " \n";
      ++counts[last - pair.positive];
    }
  }
  if (!trained.sparse) {
    notices.push_back({"libsvm-indices",
                       "LIBSVM's indices count these columns from 1: {}. It takes a missing value "
                       "as 0, so fill those in first",
                       list_some(names_in(trained.inputs), 20)});
  }
  if (classifier.is_calibrated()) {
    notices.push_back(
        {"libsvm-probabilities",
         "run svm-predict without -b 1 for this rule's labels, since with it LIBSVM takes the "
         "likeliest class{}",
         last > 1 ? ", and couples the pairs into other probabilities than svmip's" : ""});
  }
  if (last > 1)
    notices.push_back({"libsvm-ties",
                       "where classes win as many pairs, LIBSVM takes the greater label, and svmip "
                       "the greater sum"});
  return fmt::format("svm_type c_svc\n{}nr_class {}\ntotal_sv {}\n{}\nlabel {}\n{}nr_sv {}\nSV\n{}",
                     kernel_lines(pairs.front().rule.kernel), last + 1,
                     std::ranges::count(vectors, '\n'), rho, fmt::join(labels, " "),
                     classifier.is_calibrated() ? sigmoids[0] + "\n" + sigmoids[1] + "\n" : "",
                     fmt::join(counts, " "), vectors);
}

}  // namespace svmip
