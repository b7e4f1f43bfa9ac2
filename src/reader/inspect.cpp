#include "rulegen/reader/inspect.hpp"

#include <algorithm>
#include <limits>

#include "rulegen/core/error.hpp"
#include "rulegen/core/percent.hpp"
#include "rulegen/core/text.hpp"
#include "training_reader.hpp"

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

std::string range_text(const double* numbers, std::size_t count) {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
#pragma omp simd reduction(min : low) reduction(max : high)
  for (std::size_t row = 0; row < count; ++row) {
    low = numbers[row] < low ? numbers[row] : low;
    high = numbers[row] > high ? numbers[row] : high;
  }
  return low > high ? "" : number_text(low) + " to " + number_text(high);
}

std::string values_text(const Column& column) {
  if (column.numeric()) return range_text(column.numbers.data(), column.size());
  std::string text = fmt::format("{}:", column.categories.size());
  for (const std::string& category : column.categories) {
    if (text.size() > 40) return text + ", ...";
    text += (&category == column.categories.data() ? " " : ", ") + excerpt(category);
  }
  return text;
}

std::string columns_text(const TrainingReader& reader) {
  std::vector<std::vector<std::string>> rows = {{"#", "column", "type", "missing", "role", "values"}};
  for (std::size_t i = 0; i < reader.table().columns.size(); ++i) {
    const Column& column = reader.table().columns[i];
    const std::string role = reader.target() == i      ? "target"
                             : reader.answers() == i   ? "answers"
                             : column.left_out.empty() ? "input"
                                                       : "left out: " + column.left_out;
    rows.push_back({std::to_string(i + 1), excerpt(column.name), column.numeric() ? "number" : "category",
                    count_text(column.missing_count()), role, values_text(column)});
  }
  return aligned_text(rows, "rllrll");
}

std::string classes_text(const Dataset& data) {
  const std::vector<ClassId>& ids = data.labels.empty() ? data.answers : data.labels;
  const std::vector<std::size_t> counts = count_codes(ids, data.classes.size());
  std::vector<std::vector<std::string>> rows = {{"class", "rows", "share"}};
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const double share = static_cast<double>(counts[i]) / static_cast<double>(ids.size());
    rows.push_back({excerpt(data.classes[i]), count_text(counts[i]), percent_text(share)});
  }
  return aligned_text(rows, "lrr");
}

std::string notes_text(const Notes& notes) {
  std::string text = notes.empty() ? "" : "\n";
  for (const std::string& note : notes) text += "Note: " + note + "\n";
  return text;
}

}  // namespace

std::string inspect_table(const DataOptions& options) {
  TrainingReader reader(options);
  const std::string text = fmt::format(
      "{}: {} of {}; {}\n\n{}", printable(reader.table().source), count_text(reader.table().rows, "row"),
      count_text(reader.table().columns.size(), "column"), format_text(reader.shape()), columns_text(reader));
  const Notes notes = reader.notes();
  try {
    const Dataset data = reader.take_dataset();
    return text + "\n" + classes_text(data) + notes_text(data.notes);
  } catch (const InputError& error) {
    return text + notes_text(notes) + "\nA run would stop: " + error.what() + "\n";
  }
}

}  // namespace rulegen
