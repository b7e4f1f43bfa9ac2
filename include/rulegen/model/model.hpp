#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "rulegen/data/dataset.hpp"

namespace rulegen {

/// Whatever the rules are to explain: our own network, an ONNX file, a column of answers, a function. The stages know a
/// model only by this, so a new kind of model needs no change to them. Every member may throw InputError.
class Model {
 public:
  virtual ~Model() = default;

  /// In the order of its probabilities. None when it gives a number.
  virtual const std::vector<std::string>& classes() const = 0;
  /// For any table with the training table's columns. A row's answer depends on that row alone.
  virtual Answers answer(const Table& table) const = 0;
  /// For the training or the test rows, which may carry the answers with them.
  virtual Answers answer_rows(const Dataset& rows) const { return answer(rows.features); }
  /// The same for the training rows, before any other question. A model may learn from them what its classes are
  /// called.
  virtual Answers first_answers(const Dataset& training) { return answer_rows(training); }

  /// Whether `answer` works, so that the sample can have made-up rows.
  virtual bool answers_queries() const { return true; }
  /// Whether several threads may call it at once. If not, only the calling thread does, with large tables.
  virtual bool thread_safe() const { return true; }
  /// False when it gives only classes.
  virtual bool has_probabilities() const { return true; }
  /// The values of a column at which its answer may jump, rising; none if it does not say.
  virtual std::span<const double> thresholds(const std::string& /*column*/) const { return {}; }

  /// What texts call it.
  virtual std::string noun() const { return "model"; }
  /// Where it came from, for the report: {"Imported from", "model.onnx"}.
  virtual std::pair<std::string, std::string> origin() const = 0;
  /// An ONNX file that gives its answers, if it has one.
  virtual std::optional<std::string> onnx() const { return std::nullopt; }
};

}  // namespace rulegen
