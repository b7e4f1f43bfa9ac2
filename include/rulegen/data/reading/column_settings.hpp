#pragma once

#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/data/reading/table_source.hpp"

namespace rulegen::reading {

/// What the settings, a model and the file's own declarations say about a column.
struct ColumnSettings {
  Declared declared = Declared::nothing;
  bool ignored = false;
  bool group = false;
  bool kept = false;
  bool categorical = false;
  bool verbatim = false;
  bool numeric = false;        ///< Its numbers are amounts, even if they are written like codes.
  bool dates = false;          ///< A model was trained on it as dates.
  bool model_decides = false;  ///< Digits count as amounts unless the model asks for categories.

  bool holds_codes() const { return categorical || verbatim || (declared == Declared::nominal && !numeric); }
};

/// One for each column. Settings that name no column are skipped.
std::vector<ColumnSettings> column_settings(const TableHead& head, const DataOptions& options, const Layout& trained);

}  // namespace rulegen::reading
