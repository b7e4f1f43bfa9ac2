#pragma once

#include <string>
#include <vector>

#include "rulegen/core/settings.hpp"

namespace rulegen {

/// What a model predicts, or is trained to. `automatic` leaves that to its graph and the table's labels.
enum class NetworkOutput { automatic, classes, number };

/// The `data.` settings. Wherever one names a column, it takes a name in any letter case or a 1-based number.
struct DataOptions {
  enum class Header { detect, present, absent };
  enum class Separator { detect, comma, semicolon, tab, space, bar };
  enum class Decimal { detect, point, comma };
  enum class DateOrder { detect, dmy, mdy, ymd };

  std::string file;
  std::string target;
  std::string test;
  double test_fraction;
  std::string group;  ///< Empty to find the groups, and "none" to have none.
  std::string answers;
  std::string weights;

  Header header;
  Separator separator;
  Decimal decimal;
  DateOrder date_order;
  std::string encoding;
  std::vector<std::string> names;
  std::vector<std::string> ignore;
  std::vector<std::string> keep;
  std::vector<std::string> categorical;
  std::vector<std::string> numeric;
  std::vector<std::string> verbatim;
  std::vector<std::string> missing;  ///< Each a spelling for all columns, or COLUMN=SPELLING for one.
  /// How to take labels and answers that could be classes or amounts. It is no setting of its own: see
  /// `ImportOptions::applied_to`.
  NetworkOutput output = NetworkOutput::automatic;

  void declare(SettingTable& table);
};

}  // namespace rulegen
