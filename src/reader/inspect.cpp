#include "rulegen/reader/inspect.hpp"

#include <algorithm>
#include <limits>

#include "file_source.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/percent.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/dates.hpp"
#include "rulegen/data/left_out.hpp"
#include "rulegen/data/rare_values.hpp"
#include "rulegen/data/reading/dataset_builder.hpp"

namespace rulegen {

using namespace reading;

namespace {

std::string format_text(const FileShape& shape) {
  static const std::unordered_map<char, const char*> separators = {
      {',', "commas"}, {';', "semicolons"}, {'\t', "tabs"}, {Dialect::blanks, "spaces"}, {'|', "bars"}};
  if (shape.dialect.arff) return "ARFF";
  const auto known = separators.find(shape.dialect.separator);
  const bool commas = std::ranges::any_of(shape.columns, [](auto& column) { return column.style.decimal == ','; });
  return fmt::format("separated by {}{}, {} header",
                     known != separators.end() ? known->second : cited({&shape.dialect.separator, 1}),
                     commas ? ", decimal commas" : "", shape.header.empty() ? "no" : "with a");
}

std::string range_text(const double* numbers, std::size_t count, bool dates) {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
#pragma omp simd reduction(min : low) reduction(max : high)
  for (std::size_t row = 0; row < count; ++row) {
    low = numbers[row] < low ? numbers[row] : low;
    high = numbers[row] > high ? numbers[row] : high;
  }
  const auto text = dates ? date_text : number_text;
  return low > high ? "" : text(low) + " to " + text(high);
}

std::string values_text(const Column& column, bool dates) {
  if (column.numeric()) return range_text(column.numbers.data(), column.size(), dates);
  const bool may_name_people =
      !column.left_out.empty() && column.left_out != left_out::dates && column.left_out != left_out::constant;
  if (may_name_people) return count_text(column.categories.size(), "value");
  std::string text = fmt::format("{}:", column.categories.size());
  for (const std::string& category : column.categories) {
    if (text.size() > 40) return text + ", ...";
    text += (&category == column.categories.data() ? " " : ", ") + excerpt(category);
    if (category == rare_category) break;
  }
  return text;
}

std::string columns_text(const DatasetBuilder& builder) {
  std::vector<std::vector<std::string>> rows = {{"#", "column", "type", "missing", "role", "values"}};
  for (std::size_t i = 0; i < builder.table().columns.size(); ++i) {
    const Column& column = builder.table().columns[i];
    const std::string role = builder.target() == i     ? "target"
                             : builder.answers() == i  ? (column.numeric() ? "scores" : "answers")
                             : builder.weights() == i  ? "weights"
                             : column.left_out.empty() ? "input"
                                                       : "left out: " + column.left_out;
    const bool dates = builder.holds_dates(i);
    const char* type = dates ? "date" : column.numeric() ? "number" : "category";
    rows.push_back({std::to_string(i + 1), excerpt(column.name), type, count_text(column.missing_count()), role,
                    values_text(column, dates)});
  }
  return aligned_text(rows, "rllrll");
}

std::string classes_text(const Dataset& data) {
  const std::vector<ClassId>& ids = data.labels.empty() ? data.answers : data.labels;
  if (ids.empty()) return "";
  std::vector<std::size_t> counts(data.classes.size());
  for (const ClassId id : ids) ++counts[id];
  std::vector<std::vector<std::string>> rows = {{"class", "rows", "share"}};
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] == 0) continue;  // Only the answers have it.
    const double share = static_cast<double>(counts[i]) / static_cast<double>(ids.size());
    rows.push_back({excerpt(data.classes[i]), count_text(counts[i]), percent_text(share)});
  }
  return "\n" + aligned_text(rows, "lrr");
}

std::string amounts_text(const Dataset& data) {
  std::vector<double> sorted = data.label_numbers;
  if (sorted.empty()) return "";
  std::ranges::sort(sorted);
  const auto quartile = [&](std::size_t i) { return number_text(sorted[i * (sorted.size() - 1) / 4]); };
  return fmt::format("\nThe target is a number. Its median is {}, and half the rows lie from {} to {}.\n", quartile(2),
                     quartile(1), quartile(3));
}

std::string one_hot_text(const Layout& layout) {
  if (layout.one_hot.empty()) return "";
  std::vector<std::vector<std::string>> rows = {{"one-hot group", "values"}};
  for (const OneHotGroup& group : layout.one_hot)
    rows.push_back({excerpt(group.name), cited_list(group.values) + (group.complete ? "" : ", or none of them")});
  return "\n" + aligned_text(rows, "ll");
}

std::string notes_text(const Notes& notes) {
  std::string text = notes.empty() ? "" : "\n";
  for (const std::string& note : notes) text += "Note: " + note + "\n";
  return text;
}

}  // namespace

std::string inspect_table(const DataOptions& options) {
  FileSource file(training_path(options), options, {});
  DatasetBuilder builder(file, options);
  const std::string text = fmt::format(
      "{}: {} of {}; {}\n\n{}", printable(builder.table().source), count_text(builder.table().rows, "row"),
      count_text(builder.table().columns.size(), "column"), format_text(file.rows().shape()), columns_text(builder));
  const Notes notes = builder.notes();
  try {
    const Dataset data = builder.take_dataset();
    return text + classes_text(data) + amounts_text(data) + one_hot_text(data.layout) + notes_text(data.notes);
  } catch (const InputError& error) {
    return text + notes_text(notes) + "\nA run would stop: " + error.what() + "\n";
  }
}

}  // namespace rulegen
