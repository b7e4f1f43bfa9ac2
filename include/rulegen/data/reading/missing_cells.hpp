#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/data/reading/spelling.hpp"

namespace rulegen::reading {

/// Which cells are missing in each column of one table, by `data.missing` and by what the training table had.
///
/// An entry `months=-9` holds for that column alone if a column has that name. Any other entry is a spelling for all.
class MissingCells {
 public:
  MissingCells(std::span<const std::string> columns, const DataOptions& options, const Layout& trained);

  const MissingSpellings& in(std::size_t position) const;
  /// Sets `missing` and `missing_in`.
  void record(Layout& layout) const;

 private:
  struct OfColumn {
    std::string name;
    std::vector<std::string> own;
    MissingSpellings all{{}};
  };

  std::vector<std::string> common_list_;
  MissingSpellings common_{{}};
  std::map<std::size_t, OfColumn> by_position_;
};

}  // namespace rulegen::reading
