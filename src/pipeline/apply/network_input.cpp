#include "network_input.hpp"

#include <algorithm>
#include <filesystem>

#include "rule_input.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {

bool takes_columns_by_order(const Network& network, const DataOptions& data) {
  if (!network.has_column_names()) return true;
  if (!std::filesystem::is_regular_file(data.file)) return false;  // A pipe cannot be read twice.
  const TableStream probe(data.file, data);
  return std::ranges::none_of(network.columns(),
                              [&](const NetworkColumn& c) { return probe.find(c.name).has_value(); });
}

void bind_by_order(Network& network, Table first_chunk, const TableStream& stream, const DataOptions& data) {
  const auto drop = [&](const std::string& column, std::string_view option) {
    if (column.empty()) return;
    const std::string& name = stream.names()[named_column(stream, column, option)];
    std::erase_if(first_chunk.columns, [&](const Column& other) { return other.name == name; });
  };
  drop(data.target, "data.target");
  drop(data.answers, "data.answers");
  if (data.target.empty() && network.ends_with_label(first_chunk)) first_chunk.columns.pop_back();
  log_line(printable(network.bind(first_chunk)));
}

std::vector<WantedColumn> wanted_by(const Network& network) {
  std::vector<WantedColumn> wanted;
  for (const NetworkColumn& column : network.columns()) {
    if (column.read) wanted.push_back({column.name, column.kind, column.categories});
  }
  return wanted;
}

}  // namespace rulegen
