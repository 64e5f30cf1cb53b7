#include "svmip/data/labelled_rows.hpp"

#include "svmip/base/numeric.hpp"

namespace svmip {
namespace {

/// The log-likelihood of `part` rows out of `all` being in one class, at their own share.
double fit_of(double part, double all) {
  const auto term = [&](double count) { return count > 0 ? count * std::log(count / all) : 0; };
  return term(part) + term(all - part);
}

}  // namespace

void ClassCounts::add(std::uint32_t class_index, double count) {
  if (class_index >= counts_.size()) counts_.resize(class_index + 1);
  counts_[class_index] += count;
}

void ClassCounts::add(const ClassCounts& other) {
  for (std::uint32_t k = 0; k < other.counts_.size(); ++k) add(k, other.counts_[k]);
}

double ClassCounts::total() const { return norm_1(counts_); }

// A G-test of each class against the rest, at four standard deviations.
bool ClassCounts::differs_from(const ClassCounts& other) const {
  ClassCounts both = *this;
  both.add(other);
  for (std::size_t k = 0; k < both.counts_.size(); ++k) {
    const double ours = k < counts_.size() ? counts_[k] : 0;
    const double gain = fit_of(ours, total()) + fit_of(both.counts_[k] - ours, other.total()) -
                        fit_of(both.counts_[k], both.total());
    if (2 * gain > 16) return true;
  }
  return false;
}

}  // namespace svmip
