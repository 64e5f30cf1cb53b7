#include "svmip/api/data.hpp"

#include "svmip/api/access.hpp"
#include "svmip/base/option.hpp"
#include "svmip/data/twonorm.hpp"
#include "svmip/datafile/readers.hpp"
#include "svmip/datafile/records.hpp"
#include "svmip/text/output_file.hpp"

namespace svmip {

Data::Content::Content(Table cells, Columns meaning)
    : table(std::move(cells)), columns(std::move(meaning)) {
  require_in_range(columns);
  data = prepare_training_data(table, columns, notices);
}

Data::Data(const std::vector<std::vector<double>>& rows, const std::vector<int>& labels,
           const std::vector<double>& weights, Scaling scale) {
  const std::size_t width = rows.empty() ? 1 : rows.front().size();
  *this = from(DenseView{flattened(rows, width), width}, labels, weights, scale);
}

Data Data::from(const MatrixView& rows, std::span<const int> labels,
                std::span<const double> weights, Scaling scale) {
  require_matching_sizes(rows_of(rows).rows(), labels.size(), weights.size());
  if (labels.empty()) throw DataError("the data has no rows; give examples of two classes");
  Frame frame;
  std::visit([&](const auto& view) { frame.features = view; }, rows);
  Table table = table_of(frame);
  TableColumn& column = table.columns.emplace_back("", table.columns.size());
  column.declare(ColumnType::Number);
  for (const int label : labels) column.push(std::to_string(label));
  add_weights(weights, "", table);
  return Data(std::make_shared<Content>(std::move(table), Columns{.scale = scale}));
}

Data Data::from_frame(const Frame& frame, const Columns& columns) {
  if (!frame.labels) throw DataError("the data has no labels; give one for each row");
  if (columns.label || columns.weight)
    throw InputError("a frame holds its own labels and weights; leave out `label` and `weight`");
  Table table = table_of(frame);
  if (table.rows() == 0) throw DataError("the data has no rows; give examples of two classes");
  return Data(std::make_shared<Content>(std::move(table), columns));
}

Data Data::read(const std::string& path, const Columns& columns, const ReadOptions& options) {
  return Data(std::make_shared<Content>(read_table(path, options), columns));
}

Data Data::with(Scaling scale, const std::vector<std::string>& class_weight) const {
  Columns columns = content_->columns;
  const bool same_scale = scale == columns.scale || scale == content_->data.preprocessing.scaling;
  if (same_scale && columns.class_weight == class_weight) return *this;
  columns.scale = scale;
  columns.class_weight = class_weight;
  return ApiAccess::with(*this, columns);
}

std::size_t Data::size() const { return content_->data.size(); }

std::vector<std::string> Data::feature_names() const {
  return content_->data.preprocessing.feature_names();
}

std::vector<std::string> Data::classes() const { return content_->data.classes.names(); }

const std::vector<std::string>& Data::summary() const { return content_->data.summary; }

const NoticeList& Data::notices() const { return content_->notices; }

Table read_like(const Preprocessing& trained, const Classes& classes, const std::string& path,
                ReadOptions options, std::string& line, const std::vector<bool>& needed) {
  options.expected_names.clear();
  const bool all = std::ranges::count(needed, true) == 0;
  for (std::size_t k = 0; k < trained.inputs.size(); ++k) {
    if (all || needed[k]) options.expected_names.push_back(trained.inputs[k].name);
  }
  if (trained.sparse && !options.format) options.format = DataFormat::Libsvm;
  if (!options.na) options.na = trained.na;
  const auto has_apostrophe = [](const std::vector<std::string>& names) {
    return std::ranges::any_of(names,
                               [](const std::string& name) { return name.starts_with('\''); });
  };
  if (!options.quote && (has_apostrophe(classes.names()) ||
                         std::ranges::any_of(trained.inputs, [&](const InputColumn& input) {
                           return has_apostrophe(input.levels.names());
                         })))
    options.quote = '"';
  Table table = read_table(path, options);
  line = fmt::format("read {} ({}): {}", table.path, table.format, count_of(table.rows(), "row"));
  return table;
}

void write_twonorm(const TwonormOptions& options, const std::string& path) {
  const Dataset data = generate_twonorm(options);
  OutputFile out(path, FileKind::SimulatedData);
  for (std::size_t j = 0; j < data.features(); ++j) out << fmt::format("x{},", j + 1);
  out << "label\n";
  for (std::size_t i = 0; i < data.size(); ++i) {
    std::vector<double> values(data.features());
    data.x.row(i).add_to(values, 1);
    for (const double value : values) out << value << ",";
    out << data.y[i] << "\n";
  }
  out.commit();
}

}  // namespace svmip
