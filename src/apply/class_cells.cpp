#include "class_cells.hpp"

#include <utility>

#include "rulegen/core/error.hpp"
#include "rulegen/data/limits.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {

ClassId class_position(const std::string& name, std::vector<std::string>& classes) {
  if (const auto known = match_class(name, classes)) return *known;
  classes.push_back(name);
  return static_cast<ClassId>(classes.size() - 1);
}

ClassCells::ClassCells(std::string column, std::vector<std::string> known, Unknown unknown)
    : column_(std::move(column)), known_(std::move(known)), unknown_(unknown) {}

std::vector<ClassId> ClassCells::read(std::span<const std::string> cells, const TableStream& stream,
                                      std::vector<std::string>& classes) {
  std::vector<ClassId> ids;
  ids.reserve(cells.size());
  for (const std::string& cell : cells) {
    auto seen = spellings_.find(cell);
    if (seen == spellings_.end()) seen = spellings_.emplace(cell, look_up(cell, stream, classes)).first;
    ++seen->second.rows;
    ids.push_back(seen->second.id);
  }
  return ids;
}

ClassCells::Spelling ClassCells::look_up(const std::string& cell, const TableStream& stream,
                                         std::vector<std::string>& classes) const {
  if (spellings_.size() >= known_.size() + table_limits::classes) {
    throw InputError("column '{}' has more than {} different values, so it does not hold classes", printable(column_),
                     table_limits::classes);
  }
  if (const auto id = match_class(cell, known_)) return {Kind::known, *id};
  if (stream.spells_missing(cell)) return {Kind::missing, -1};
  return {Kind::unknown, unknown_ == Unknown::added ? class_position(cell, classes) : -1};
}

std::uint64_t ClassCells::rows_of(Kind kind) const {
  std::uint64_t rows = 0;
  for (const auto& [text, spelling] : spellings_) rows += spelling.kind == kind ? spelling.rows : 0;
  return rows;
}

void ClassCells::check_known(const std::string& source) const {
  // Classes that are added count against the rules, however many they are.
  if (unknown_ == Unknown::added && known_rows() > 0) return;
  check_mostly_seen({known_rows(), unknown_rows(), unknown_text()}, source, column_, known_);
}

std::string ClassCells::unknown_text() const {
  std::vector<std::string> items;
  for (const auto& [text, spelling] : spellings_) {
    if (spelling.kind != Kind::unknown) continue;
    items.push_back(fmt::format("'{}' ({})", printable(text), count_text(spelling.rows, "row")));
  }
  return abridged(items, 8);
}

}  // namespace rulegen
