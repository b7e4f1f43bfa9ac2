#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "rulegen/reader/stream.hpp"

namespace rulegen {

/// The position of `name` in `classes`, however it is spelt; a new name is appended.
ClassId class_position(const std::string& name, std::vector<std::string>& classes);

/// Turns a column of labels or answers into classes. A later table may spell a class in another way, or have classes
/// that training lacked. So each distinct spelling is matched once, and its rows are counted for `evaluate`'s warnings.
class ClassCells {
 public:
  enum class Unknown { left_out, added };

  /// `column` names it in messages. `known` are the rules' classes, which every list given to `read` begins with.
  ClassCells(std::string column, std::vector<std::string> known, Unknown unknown);

  /// A missing cell is left out.
  std::vector<ClassId> read(std::span<const std::string> cells, const TableStream& stream,
                            std::vector<std::string>& classes);

  std::uint64_t known_rows() const { return rows_of(Kind::known); }
  std::uint64_t unknown_rows() const { return rows_of(Kind::unknown); }
  std::uint64_t missing_rows() const { return rows_of(Kind::missing); }
  /// Throws InputError when too few of the cells are the rules' classes for a figure to mean anything.
  void check_known(const std::string& source) const;
  /// "'maybe' (12 rows), 'n.k.' (1 row)"
  std::string unknown_text() const;
  bool leaves_out_unknown() const { return unknown_ == Unknown::left_out; }
  const std::string& column() const { return column_; }

 private:
  enum class Kind { known, unknown, missing };
  struct Spelling {
    Kind kind;
    ClassId id;
    std::uint64_t rows = 0;
  };

  Spelling look_up(const std::string& cell, const TableStream& stream, std::vector<std::string>& classes) const;
  std::uint64_t rows_of(Kind kind) const;

  std::string column_;
  std::vector<std::string> known_;
  Unknown unknown_;
  std::map<std::string, Spelling> spellings_;
};

}  // namespace rulegen
