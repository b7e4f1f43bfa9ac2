#include "rulegen/data/reading/column_settings.hpp"

#include "rulegen/data/reading/column_finder.hpp"

namespace rulegen::reading {

std::vector<ColumnSettings> column_settings(const TableHead& head, const DataOptions& options, const Layout& trained) {
  const ColumnFinder finder(head.names);
  const std::vector<bool> ignored = finder.listed(options.ignore);
  const std::vector<bool> kept = finder.listed(options.keep);
  const std::vector<bool> categorical = finder.listed(options.categorical);
  const std::vector<bool> verbatim = finder.listed(options.verbatim);
  const std::vector<bool> numeric = finder.listed(options.numeric);
  const std::vector<bool> dates = finder.listed(trained.dates);
  const auto group = finder.by_name_or_number(options.group);
  std::vector<ColumnSettings> settings(head.names.size());
  for (std::size_t i = 0; i < settings.size(); ++i) {
    const bool pandas_index = head.names[i] == "Unnamed: 0";
    settings[i] = {.declared = pandas_index ? Declared::row_names : head.declarations[i].type,
                   .ignored = ignored[i],
                   .group = group == i,
                   .kept = kept[i] || dates[i],
                   .categorical = categorical[i],
                   .verbatim = verbatim[i],
                   .numeric = numeric[i],
                   .dates = dates[i]};
  }
  return settings;
}

}  // namespace rulegen::reading
