#include "oracle.hpp"

#include "svmip/datafile/readers.hpp"
#include "svmip/hinge/hinge_fitter.hpp"
#include "svmip/problem/svm_model.hpp"
#include "svmip/solvers/in_process.hpp"
#include "svmip/train/accept/accept.hpp"

namespace svmip::test {

std::string Reference::name() const {
  return fmt::format("{} {} C={} on {}", options.formulation, kernel_of(options).describe(),
                     options.c, data);
}

std::string twenty() { return source_path("examples/twenty.csv"); }

std::vector<Reference> references() {
  const Table table = read_table(source_path("tests/fixtures/reference-optima.csv"));
  const std::vector<TableColumn>& columns = table.columns;
  std::vector<Reference> rows;
  for (std::size_t i = 0; i < table.rows(); ++i) {
    const auto number = [&](std::size_t j) {
      return columns[j].is_number(i) ? std::optional(columns[j].number(i)) : std::nullopt;
    };
    const std::string data =
        columns[0].text(i).ends_with("twenty.csv") ? twenty() : shared_path(columns[0].text(i));
    const KernelType kernel = find_named(kKernelNames, columns[2].text(i), "kernel").value;
    if (have_file(data))
      rows.push_back(
          {data,
           {columns[1].text(i), columns[3].number(i), kernel, 0.5, 2, 1, Margin::Soft, number(4)},
           number(5)});
  }
  return rows;
}

TrainingData load(const std::string& path, const Columns& options) {
  NoticeList unseen;
  return prepare_training_data(read_table(path), options, unseen);
}

Problem problem_of(const std::string& path, const Options& options) {
  return {std::make_shared<Dataset>(load(path).pair(0, 1)), options};
}

std::shared_ptr<Dataset> awkward_data(std::mt19937_64& random) {
  std::normal_distribution<double> normal;
  const std::size_t n = 4 + random() % 4;
  const std::size_t d = 1 + random() % 5;
  const auto twist = random() % 8;
  const bool weighted = random() % 3 == 0;
  auto data = std::make_shared<Dataset>();
  std::vector<double> x(d);
  for (std::size_t i = 0; i < n; ++i) {
    const double label = i < 2 ? 2.0 * static_cast<double>(i) - 1 : random() % 2 == 0 ? 1 : -1;
    if (twist != 0 || i % 2 == 0) {  // Otherwise a duplicate, perhaps with the other label.
      for (double& value : x) value = (normal(random) + label / 2) * (random() % 8 == 0 ? 5 : 1);
    }
    if (twist == 1) x.back() = 3;
    if (twist == 2) x.back() = -2 * x.front();
    if (twist == 3) x.front() *= 300;
    if (twist == 4) x.back() /= 300;
    for (double& value : x) value = twist == 5 ? std::round(value) : value;
    data->add(x, label, weighted ? static_cast<double>(1 + random() % 6) / 2 : 1);
  }
  return data;
}

std::shared_ptr<Dataset> shaped_data(std::mt19937_64& random) {
  const std::size_t rows = 12 + random() % 50;
  const std::size_t columns = random() % 2 == 0 ? 3 + random() % 30 : 100 + random() % 150;
  const std::size_t kind = random() % 5;
  const double size = std::pow(10.0, static_cast<double>(random() % 3) - 1);
  std::normal_distribution<double> normal;
  auto data = std::make_shared<Dataset>();
  std::vector<double> x(columns);
  for (std::size_t i = 0; i < rows; ++i) {
    const double y = i % 3 == 0 ? 1 : -1;
    const bool fresh = i == 0 || random() % 8 != 0;
    for (std::size_t j = 0; j < columns && fresh; ++j) {
      x[j] = size * (normal(random) + (j < 2 ? y / 2 : 0));
      if (kind == 1 || kind == 2) x[j] = random() % 8 != 0 ? 0 : kind == 1 ? x[j] : 1;
      if (kind == 3 && j > 0) x[j] = x[j - 1] + x[j] / 20;
      if (kind == 4) x[j] += 30 * size;
    }
    x.back() = x.front();
    data->add(x, y, random() % 4 == 0 ? 3 : 1);
  }
  return data;
}

double objective_by_definition(const Problem& problem, const Coefficients& rule) {
  const Dataset& data = problem.data();
  double sum = 0;
  double squares = 0;
  double sizes = 0;
  for (std::size_t i = 0; i < data.size(); ++i) {
    double score = problem.linear() ? data.x.row(i).dot(rule.w) : 0;
    for (std::size_t j = 0; j < data.size() && !problem.linear(); ++j)
      score += data.y[j] * rule.alpha[j] * problem.space().gram()(i, j);
    if (!problem.linear()) squares += data.y[i] * rule.alpha[i] * score;
    const double shortfall = 1 - data.y[i] * (score + rule.b);
    const double loss = problem.options().formulation.ends_with("-01")
                            ? (shortfall > 0 ? 1 : 0)
                            : std::clamp(shortfall, 0.0, problem.loss().cap);
    sum += problem.options().c * data.weights[i] * loss *
           (problem.options().formulation.ends_with("-sq") ? loss : 1);
    sizes += std::abs(score);
  }
  for (const double weight : rule.w) squares += weight * weight;
  switch (problem.norm()) {
    case Norm::L1:
      return sum + norm_1(rule.w);
    case Norm::LInfinity:
      return sum + norm_inf(rule.w);
    case Norm::Gsvm1:
      return sum + norm_1(rule.alpha);
    case Norm::Gsvm2:
      return sum + sizes;
    default:
      return sum + squares / 2;
  }
}

namespace {

/// The least regulariser that meets the margin of every example with a cost.
double hard_margin_of(const Problem& problem, std::span<const double> costs) {
  const Dataset& data = problem.data();
  auto kept = std::make_shared<Dataset>(Dataset{SparseMatrix(data.features()), {}, {}, {}});
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (costs[i] > 0) kept->append(data.x.row(i), data.y[i], 1, data.ids[i]);
  }
  if (std::ranges::count(kept->y, 1) == 0 || std::ranges::count(kept->y, -1) == 0) return 0;
  Options options = problem.options();
  options.margin = Margin::Hard;
  const SolveResult result = solve_continuous(SvmModel(Problem(kept, options)).model(), {}, {});
  BOOST_REQUIRE(is_proved(result.status));
  return result.objective.value_or(kInfinity);
}

}  // namespace

double brute_force(const Problem& problem) {
  double best = kInfinity;
  for (std::size_t outliers = 0; outliers < std::size_t{1} << problem.size(); ++outliers) {
    std::vector<double> costs = problem.costs();
    double given_up = 0;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (((outliers >> i) & 1U) != 0) given_up += problem.loss().cap * std::exchange(costs[i], 0);
    }
    if (given_up >= best) continue;
    if (problem.loss().jumps()) {
      best = std::min(best, given_up + hard_margin_of(problem, costs));
      continue;
    }
    const std::optional<Fit> fit = make_model_fitter(problem)->fit(costs, {});
    BOOST_REQUIRE(fit);
    best = std::min(best, objective_by_definition(problem, fit->rule));
  }
  return best;
}

double optimum_within(const Problem& problem, const Region& region) {
  const SvmModel svm(problem, region, Encoding::BigM);
  const SolveResult result = solve_any(svm.model(), {}, {});
  BOOST_REQUIRE(has_point(result.status));
  NoticeList unseen;
  return accept_point(svm, result, {}, unseen).given.objective;
}

}  // namespace svmip::test
