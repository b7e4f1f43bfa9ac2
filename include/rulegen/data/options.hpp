#pragma once

#include <string>
#include <vector>

#include "rulegen/core/settings.hpp"

namespace rulegen {

/// The `data.` settings. Wherever one names a column, it takes a name in any letter case or a 1-based number.
struct DataOptions {
  enum class Header { detect, present, absent };
  enum class Separator { detect, comma, semicolon, tab, space, bar };
  enum class Decimal { detect, point, comma };

  std::string file;
  std::string target;
  std::string test;
  double test_fraction;
  std::string group;
  std::string answers;

  Header header;
  Separator separator;
  Decimal decimal;
  std::string encoding;
  std::vector<std::string> names;
  std::vector<std::string> ignore;
  std::vector<std::string> keep;
  std::vector<std::string> categorical;
  std::vector<std::string> verbatim;
  std::vector<std::string> missing;

  void declare(SettingTable& table);
};

}  // namespace rulegen
