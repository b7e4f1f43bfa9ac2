#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "rulegen/core/error.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/data/reading/column_finder.hpp"
#include "shape/shape.hpp"

namespace rulegen::reading {
namespace {

/// Names the unnamed, and numbers repeated names as pandas does: x, x.1, x.2.
void make_names_distinct(FileShape& shape) {
  std::unordered_set<std::string> taken(shape.names.begin(), shape.names.end());
  std::unordered_map<std::string, std::size_t> uses;
  std::vector<std::string> renamed;
  for (std::size_t i = 0; i < shape.names.size(); ++i) {
    std::string& name = shape.names[i];
    const bool unnamed = name.empty();
    if (unnamed) name = generated_column_name(i);
    if (unnamed ? taken.insert(name).second : uses[name]++ == 0) continue;
    const std::string stem = name;
    std::size_t& number = uses[stem + '\0'];
    while (!taken.insert(name).second) name = fmt::format("{}.{}", stem, ++number);
    renamed.push_back(name);
  }
  if (!renamed.empty()) shape.notes.push_back("the header repeats names; the repeats are " + cited_list(renamed));
}

std::size_t count_found(std::span<const std::string> names, const ColumnFinder& header) {
  return std::ranges::count_if(names, [&](const std::string& name) { return header.by_name(name).has_value(); });
}

bool holds_classes(const Opening& file, const FirstRows& rows, std::size_t column) {
  const SpellingIndex classes(file.expected.training.classes, class_key);
  std::size_t cells = 0;
  std::size_t known = 0;
  for (const Cells row : rows) {
    if (column >= row.size() || file.missing.among_words(row[column])) continue;
    ++cells;
    known += classes.find(std::string(row[column])) ? 1 : 0;
  }
  return 10 * known > 9 * cells;
}

/// A file that is one column short may lack an identifier rather than the label. Refuses it if it looks so.
void check_label_is_absent(const Opening& file, const FirstRows& rows) {
  const Layout& training = file.expected.training;
  const auto label = std::ranges::find(training.columns, training.target);
  const std::size_t place = label - training.columns.begin();
  const bool one_earlier = place > 0 && holds_classes(file, rows, place - 1);
  const bool in_place = holds_classes(file, rows, place);
  if (!one_earlier && !in_place) return;
  for (const std::string& unused : training.left_out) {
    if (std::find(training.columns.begin(), label, unused) != label ? one_earlier : in_place)
      throw InputError(
          "{}: it has no header and one column less than the training file, which may be {} or {}; add a header, or "
          "set data.names",
          file.source, cited(training.target), cited(unused));
  }
}

std::vector<std::string> names_from_training(const Opening& file, const FirstRows& rows, FileShape& shape) {
  const Layout& training = file.expected.training;
  const std::size_t width = shape.columns.size();
  // A network knows only its inputs, but their generated names say where they stood.
  if (training.target.empty() && width > training.columns.size() &&
      std::ranges::all_of(training.columns, is_generated_name)) {
    shape.notes.emplace_back("the columns are taken to stand where they did in the training file, its label included");
    return std::vector<std::string>(width);
  }
  std::vector<std::string> names = training.columns;
  if (width + 1 == names.size() && std::erase(names, training.target) > 0) check_label_is_absent(file, rows);
  if (width != names.size())
    throw InputError("{}: no header names the training file's columns, and it has {} where that file has {}",
                     file.source, count_text(width, "column"), training.columns.size());
  if (!shape.header.empty() || !is_generated_name(names[0]) || width < training.columns.size())
    shape.notes.push_back(fmt::format("the columns are taken in the training file's order{}",
                                      width < training.columns.size() ? ", without its label" : ""));
  return names;
}

/// Whether the training file's names must be placed by position: it had no header of its own, or this file has none.
bool goes_by_position(const Opening& file, const FileShape& shape) {
  const std::vector<std::string>& trained = file.expected.training.columns;
  if (trained.empty() || shape.header.empty()) return !trained.empty();
  const std::size_t found = count_found(trained, ColumnFinder(shape.header));
  return found == 0 && std::ranges::all_of(trained, is_generated_name);
}

/// Whether `data.names` replaces the header. It does not if the header already has all that a model needs.
bool takes_stated_names(const Opening& file, const FileShape& shape) {
  const std::vector<std::string>& names = file.options.names;
  if (names.empty() || file.expected.names.empty()) return !names.empty();
  if (count_found(file.expected.names, ColumnFinder(shape.header)) == file.expected.names.size()) return false;
  return names.size() == shape.columns.size() || !goes_by_position(file, shape);
}

}  // namespace

void name_columns(const Opening& file, const FirstRows& rows, FileShape& shape) {
  const std::size_t width = shape.columns.size();
  if (takes_stated_names(file, shape)) {
    shape.names = file.options.names;
    if (shape.names.size() != width)
      throw InputError("{}: data.names has {} for {}", file.source, count_text(shape.names.size(), "name"),
                       count_text(width, "column"));
  } else if (goes_by_position(file, shape)) {
    shape.names = names_from_training(file, rows, shape);
  } else {
    shape.names = shape.header;
    shape.names.resize(width);
    if (shape.header.empty())
      shape.notes.emplace_back("no header, so the columns are column_1, column_2, ... (see data.header, data.names)");
  }
  make_names_distinct(shape);
}

}  // namespace rulegen::reading
