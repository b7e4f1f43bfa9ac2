#include "network_input.hpp"

#include <algorithm>
#include <filesystem>

#include "rulegen/core/log.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

void bind_by_order(Network& network, Table first_rows, const DataOptions& data) {
  std::vector<std::string> names;
  for (const Column& column : first_rows.columns) names.push_back(column.name);
  const auto drop = [&](const std::string& column, std::string_view option) {
    if (column.empty()) return;
    const std::string& name = names[named_column(names, column, option)];
    std::erase_if(first_rows.columns, [&](const Column& other) { return other.name == name; });
  };
  drop(data.answers, "data.answers");
  drop(data.weights, "data.weights");
  if (!network.predicts_classes()) {
    network.confirm_classes(first_rows,
                            data.target.empty() ? "" : names[named_column(names, data.target, "data.target")]);
  }
  drop(data.target, "data.target");
  if (data.target.empty() && network.ends_with_label(first_rows)) first_rows.columns.pop_back();
  log_line(printable(network.bind(first_rows)));
}

}  // namespace

bool takes_columns_by_order(const Network& network, const DataOptions& data) {
  if (!network.has_column_names()) return true;
  if (!std::filesystem::is_regular_file(data.file)) return false;  // A pipe cannot be read twice.
  const Layout& trained = network.layout();
  const TableStream probe(data.file, data, {}, Layout{.missing = trained.missing, .encoding = trained.encoding});
  return std::ranges::none_of(network.columns(),
                              [&](const NetworkColumn& c) { return probe.find(c.name).has_value(); });
}

TableStream stream_by_order(Network& network, const DataOptions& data) {
  return {data.file, data, network.layout(), [&](const Table& first_rows) {
            bind_by_order(network, first_rows, data);
            return wanted_by(network);
          }};
}

}  // namespace rulegen
