#include "applied_rules.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

#include "call.hpp"
#include "rulegen/apply/feed_check.hpp"
#include "rulegen/apply/rule_input.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/make_dataset.hpp"
#include "rulegen/report/wording.hpp"

namespace rulegen::python {
namespace {

/// Whether all cells are finite, or missing where that is allowed. Without a branch, so that it becomes vectors.
bool all_usual(std::span<const double> cells, bool blanks) {
  constexpr double largest = std::numeric_limits<double>::max();
  std::uint64_t unusual = 0;
  if (blanks) {
    for (const double cell : cells) unusual |= std::abs(cell) > largest ? 1 : 0;
  } else {
    for (const double cell : cells) unusual |= std::abs(cell) <= largest ? 0 : 1;
  }
  return unusual == 0;
}

/// The common case, at the speed of memory: numbers that mean what they say go from the caller's arrays to the
/// evaluator a block at a time. Other columns are first read whole, as a later table's are.
class BlockPredictor {
 public:
  BlockPredictor(const RuleFile& file, const Frame& frame) : base_(file.members.front().base), rows_(frame.rows) {
    const Layout& layout = file.layout;
    Frame others{.rows = frame.rows};
    std::vector<WantedColumn> to_read;
    for (WantedColumn& wanted : wanted_by(file)) {
      const auto view = std::ranges::find(frame.columns, wanted.name, &ColumnView::name);
      if (view == frame.columns.end()) return;
      const bool plain = view->numeric() && wanted.kind == ColumnKind::numeric && layout.missing.empty() &&
                         !layout.missing_in.contains(wanted.name) &&
                         view->dates == (std::ranges::count(layout.dates, wanted.name) > 0);
      (plain ? views_ : others.columns).push_back(*view);
      if (!plain) to_read.push_back(std::move(wanted));
    }
    if (!to_read.empty()) read_ = make_later_table(others.table(), std::move(to_read), layout);
    for (const Column& column : read_.columns) views_.push_back(view_of(column));
    for (const ColumnView& view : views_) {
      const auto seen = std::ranges::find(file.seen, view.name, &SeenCells::column);
      blanks_.push_back(seen == file.seen.end() || seen->blanks);
      if (seen != file.seen.end() && !view.numeric()) seen_categories_.push_back(*seen);
    }
    ready_ = seen_categories_.empty() || unseen_in_all_rows(read_, seen_categories_).rested == 0;
  }

  /// False when the frame has a column or a cell that needs a closer look.
  bool predict(PredictedRows out) const {
    constexpr std::size_t task_rows = 16 * Frame::block_rows;
    std::atomic<bool> usual = ready_;
    parallel_for((rows_ + task_rows - 1) / task_rows, [&](std::size_t task) {
      Table block;
      const std::size_t end = std::min(rows_, (task + 1) * task_rows);
      for (std::size_t first = task * task_rows; first < end && usual; first += Frame::block_rows) {
        if (!fill(block, first, std::min(Frame::block_rows, end - first))) usual = false;
        if (!out.deciding.empty()) std::ranges::copy(deciding_rules(base_, block), &out.deciding[first]);
        if (!out.numbers.empty()) std::ranges::copy(predict_numbers(base_, block), &out.numbers[first]);
      }
    });
    return usual;
  }

 private:
  static ColumnView view_of(const Column& column) {
    if (column.numeric()) return {column.name, ColumnView::Type::float64, column.numbers.data(), sizeof(double)};
    return {column.name, ColumnView::Type::codes, column.codes.data(), sizeof(std::int32_t), column.categories};
  }

  bool fill(Table& block, std::size_t first, std::size_t count) const {
    if (block.rows != count) {
      block = {Frame::source, {}, count};
      for (const ColumnView& view : views_) block.columns.push_back(view.blank(count));
    }
    copy_rows(views_, first, count, block, 0);
    bool usual = true;
    for (std::size_t i = 0; i < views_.size(); ++i) usual = usual && all_usual(block.columns[i].numbers, blanks_[i]);
    return usual;
  }

  const RuleBase& base_;
  std::size_t rows_;
  Table read_;
  std::vector<ColumnView> views_;
  std::vector<bool> blanks_;  ///< For each view, whether training had any.
  std::vector<SeenCells> seen_categories_;
  bool ready_ = false;
};

}  // namespace

std::string predict_frame(const RuleFile& file, const Frame& frame, PredictedRows out, bool allow_unseen) {
  const Call call;
  FeedCheck check(file);
  if (!check.has_groups() && BlockPredictor(file, frame).predict(out)) return "";
  const RuleBase& base = file.members.front().base;
  std::vector<WantedColumn> wanted = wanted_by(file);
  std::ranges::move(untested_dummies(file), std::back_inserter(wanted));
  const Table table = make_later_table(frame.table(), std::move(wanted), file.layout);
  const std::vector<RuleIndex> deciding = check.decide(base, table);
  if (!allow_unseen) check.refuse_if_broken(Frame::source);
  if (!out.deciding.empty()) std::ranges::copy(deciding, out.deciding.begin());
  if (!out.numbers.empty()) std::ranges::copy(predict_numbers(base, table), out.numbers.begin());
  return check.summary();
}

std::vector<std::string> conditions_of(const RuleFile& file) {
  const RuleBase& base = file.members.front().base;
  std::vector<std::string> conditions;
  for (const Rule& rule : base.rules) {
    std::vector<std::string> phrases;
    for (const Phrase& phrase : phrases_of(rule, file.layout, base.scores)) phrases.push_back(phrase_text(phrase));
    conditions.push_back(joined(phrases, " and "));
  }
  conditions.emplace_back();
  return conditions;
}

std::vector<std::string> score_lines_of(const RuleFile& file) {
  std::vector<std::string> lines;
  for (const Scorecard& score : file.members.front().base.scores)
    std::ranges::move(score_lines(score, file.layout, file.seen), std::back_inserter(lines));
  return lines;
}

}  // namespace rulegen::python
