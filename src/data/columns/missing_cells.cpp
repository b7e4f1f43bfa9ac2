#include "rulegen/data/reading/missing_cells.hpp"

#include <algorithm>

#include "rulegen/core/text.hpp"
#include "rulegen/data/reading/column_finder.hpp"

namespace rulegen::reading {
namespace {

void add_once(std::vector<std::string>& list, std::string_view item) {
  if (std::ranges::count(list, item) == 0) list.emplace_back(item);
}

/// The position of the sign in COLUMN=SPELLING. A name may hold one too, as `region=a` does, so the longest name wins.
std::size_t sign_after_column(const std::string& entry, const ColumnFinder& finder) {
  std::size_t sign = entry.rfind('=');
  while (sign != std::string::npos && (sign == 0 || !finder.by_name(entry.substr(0, sign))))
    sign = sign == 0 ? std::string::npos : entry.rfind('=', sign - 1);
  return sign;
}

}  // namespace

MissingCells::MissingCells(std::span<const std::string> columns, const DataOptions& options, const Layout& trained) {
  const ColumnFinder finder(columns);
  const ColumnFinder training(trained.columns);
  const auto add_own = [&](const std::string& column, std::string_view spelling) {
    if (const auto position = finder.by_trained_name(column, training)) add_once(by_position_[*position].own, spelling);
  };
  for (const std::string& entry : options.missing) {
    const std::size_t sign = sign_after_column(entry, finder);
    if (sign == std::string::npos) {
      common_list_.push_back(entry);
    } else {
      add_own(entry.substr(0, sign), trimmed(std::string_view(entry).substr(sign + 1)));
    }
  }
  for (const std::string& spelling : trained.missing) add_once(common_list_, spelling);
  for (const auto& [column, spellings] : trained.missing_in) {
    for (const std::string& spelling : spellings) add_own(column, spelling);
  }

  common_ = MissingSpellings(common_list_);
  for (auto& [position, column] : by_position_) {
    std::vector<std::string> all = common_list_;
    all.insert(all.end(), column.own.begin(), column.own.end());
    column.name = columns[position];
    column.all = MissingSpellings(std::move(all));
  }
}

const MissingSpellings& MissingCells::in(std::size_t position) const {
  const auto found = by_position_.find(position);
  return found == by_position_.end() ? common_ : found->second.all;
}

void MissingCells::record(Layout& layout) const {
  layout.missing = common_list_;
  for (const auto& [position, column] : by_position_) layout.missing_in[column.name] = column.own;
}

}  // namespace rulegen::reading
