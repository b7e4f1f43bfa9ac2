#include <algorithm>

#include "classifier.hpp"
#include "executor.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"

namespace rulegen::importer {
namespace {

/// The rows that one thread takes at a time: enough to pay for setting up its buffers.
constexpr std::size_t task_rows = 32 * block_rows;

template <class Real>
std::optional<std::size_t> first_nan(const Real* numbers, std::size_t rows) {
  // A count over the whole block runs in vector instructions, which a search does not.
  int count = 0;
  for (std::size_t row = 0; row < block_rows; ++row) count += std::isnan(numbers[row]) ? 1 : 0;
  for (std::size_t row = 0; count > 0 && row < rows; ++row) {
    if (std::isnan(numbers[row])) return row;
  }
  return std::nullopt;
}

/// Answers the rows of one table, and says which cell is to blame when the graph gives NaN for one.
class Classification {
 public:
  Classification(const Classifier& classifier, std::span<const Column* const> columns, Answers& answers)
      : classifier_(classifier), columns_(columns), converters_(columns.size()), answers_(answers) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i] != nullptr) converters_[i].emplace(classifier.inputs[i], *columns[i]);
    }
  }

  void answer_rows(std::size_t first, std::size_t end) const {
    Executor executor(classifier_.program);
    for (; first < end; first += block_rows) {
      const std::size_t rows = std::min(block_rows, end - first);
      executor.run(
          [&](std::size_t column, Buffer<double>& spare) { return converters_[column]->block(first, rows, spare); });
      run_checks(executor, first, rows);
      classifier_.class_count == 0 ? collect_numbers(executor, first, rows) : collect(executor, first, rows);
    }
  }

 private:
  void run_checks(Executor& executor, std::size_t first, std::size_t rows) const {
    for (std::size_t check = 0; check < classifier_.checked_inputs.size(); ++check) {
      const auto row = first_nan(executor.output<double>(classifier_.class_count + 1 + check), rows);
      if (!row) continue;
      const auto input = classifier_.checked_inputs[check];
      if (!input) refuse_row(first + *row);
      const Column& column = *columns_[*input];
      if (column.missing(first + *row)) refuse_missing(column);
      throw InputError("column '{}' has '{}', a category that the network does not know and refuses", column.name,
                       column.text(first + *row));
    }
  }

  void collect_numbers(Executor& executor, std::size_t first, std::size_t rows) const {
    const auto* numbers = executor.output<double>(0);
    for (std::size_t row = 0; row < rows; ++row) {
      if (!std::isfinite(numbers[row])) refuse_row(first + row, numbers[row]);
      answers_.numbers[first + row] = numbers[row];
    }
  }

  void collect(Executor& executor, std::size_t first, std::size_t rows) const {
    const std::size_t count = classifier_.class_count;
    std::vector<const float*> outputs(count + 1);
    for (std::size_t i = 0; i <= count; ++i) {
      outputs[i] = executor.output<float>(i);
      if (const auto row = first_nan(outputs[i], rows)) refuse_row(first + *row);
    }
    write_by_rows(std::span(outputs).first(count), rows, &answers_.probabilities[first * count]);
    const float* const positions = outputs[count];
    const auto last = static_cast<float>(count - 1);
    for (std::size_t row = 0; row < rows; ++row) {
      answers_.classes[first + row] = static_cast<ClassId>(std::clamp(positions[row], 0.0F, last));
    }
  }

  [[noreturn]] static void refuse_missing(const Column& column) {
    throw InputError(
        "column '{}' has a missing cell, and the network has no imputer for it. Fill the cells as its training did, or "
        "export it with its imputer",
        column.name);
  }

  [[noreturn]] void refuse_row(std::size_t row, double given = no_number) const {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const InputColumn& input = classifier_.inputs[i];
      if (input.read && !input.imputed && input.type != Type::text && columns_[i]->missing(row)) {
        refuse_missing(*columns_[i]);
      }
    }
    throw InputError("the network gives {} for a row ({}): a value is outside its range, or its weights are damaged",
                     std::isnan(given) ? "NaN" : "infinity", row_text(row));
  }

  std::string row_text(std::size_t row) const {
    constexpr std::size_t long_enough = 160;
    std::string text;
    for (const Column* column : columns_) {
      if (text.size() > long_enough) return text + ", ...";
      if (column != nullptr) text += (text.empty() ? "" : ", ") + column->name + " = " + column->text(row);
    }
    return text;
  }

  const Classifier& classifier_;
  std::span<const Column* const> columns_;
  std::vector<std::optional<ColumnConverter>> converters_;
  Answers& answers_;
};

}  // namespace

Answers classify(const Classifier& classifier, std::span<const Column* const> columns, std::size_t rows) {
  Answers answers{.probabilities = std::vector<float>(rows * classifier.class_count)};
  classifier.class_count == 0 ? answers.numbers.resize(rows) : answers.classes.resize(rows);
  const Classification classification(classifier, columns, answers);
  parallel_for((rows + task_rows - 1) / task_rows, [&](std::size_t task) {
    classification.answer_rows(task * task_rows, std::min(rows, (task + 1) * task_rows));
  });
  return answers;
}

}  // namespace rulegen::importer
