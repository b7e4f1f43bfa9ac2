#include "network_input.hpp"

#include <algorithm>
#include <filesystem>

#include "rulegen/core/error.hpp"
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

/// The table is read once, with the rules' spellings of a missing cell. A spelling that only the network knows, such
/// as -999, would reach it as a number.
void check_spellings(const Layout& network, const std::string& path, const DataOptions& data, const Layout& rules) {
  const auto is_known = [&](const std::string& cell) {
    return cell.empty() || std::ranges::count(rules.missing, cell) + std::ranges::count(data.missing, cell) > 0;
  };
  for (const std::string& cell : network.missing) {
    if (is_known(cell)) continue;
    throw InputError(R"({}: it takes '{}' for a missing cell, and the rules do not; add it to their "missing_cells")",
                     path, cell);
  }
  for (const auto& [column, cells] : network.missing_in) {
    const auto own = rules.missing_in.find(column);
    for (const std::string& cell : cells) {
      if (is_known(cell) || (own != rules.missing_in.end() && std::ranges::count(own->second, cell) > 0)) continue;
      throw InputError(
          "{}: it takes '{}' for a missing cell of column '{}', and the rules do not; add it to their "
          R"("missing_cells_by_column")",
          path, cell, column);
    }
  }
}

/// Gives each input the training file's spelling, since a stream refuses two names for one column. False if none is
/// among that file's columns.
bool spell_as_in_training(std::vector<WantedColumn>& inputs, const Layout& training) {
  std::vector<std::string> names(inputs.size());
  std::ranges::transform(inputs, names.begin(), &WantedColumn::name);
  const auto positions = match_columns(names, training.columns);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (positions[i]) inputs[i].name = training.columns[*positions[i]];
  }
  return std::ranges::any_of(positions, [](auto position) { return position.has_value(); });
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

std::vector<WantedColumn> inputs_beside_rules(Network& network, const std::string& path, const DataOptions& data,
                                              const Layout& training) {
  check_spellings(network.layout(), path, data, training);
  std::vector<WantedColumn> inputs = wanted_by(network);
  // The training layout also names the columns of a table without a header.
  if (spell_as_in_training(inputs, training) || !takes_columns_by_order(network, data)) return inputs;
  if (data.file == "-" || std::filesystem::is_fifo(data.file))
    throw InputError("{}: the network names no columns, so the table must be a file, not a pipe", path);
  if (!stream_by_order(network, data).next()) throw InputError("{}: the table has no rows", data.file);
  inputs = wanted_by(network);
  spell_as_in_training(inputs, training);
  return inputs;
}

}  // namespace rulegen
