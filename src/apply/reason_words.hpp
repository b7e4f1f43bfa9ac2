#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "output_line.hpp"
#include "rulegen/reasons/explainer.hpp"
#include "rulegen/report/wording.hpp"
#include "score_causes.hpp"

namespace rulegen {

/// Writes reasons and changes: for CSV in words, with the row's values, and for JSON as in rule files. All that the
/// rows of one reason share is worded once, so that a row costs only its own values.
class ReasonWords {
 public:
  /// All three must outlive it. Tables have these `columns`, in order.
  ReasonWords(const RuleFile& file, const std::vector<WantedColumn>& columns, bool json);

  /// Readies it for the rows of a table. Several threads may then call the other members.
  void take(const Table& table, const Explanations& explanations);

  /// `conclusion` is that of the deciding rule. In CSV, the terms of scores are part of the reason.
  void write_reason(std::size_t row, const Conclusion& conclusion, OutputLine& line) const;
  /// For JSON: the value, the baseline and the causes of each score in the reason or the conclusion.
  void write_scores(std::size_t row, const Conclusion& conclusion, OutputLine& line) const;
  void write_change(std::size_t row, OutputLine& line) const;

 private:
  /// One phrase of a reason, and where to find the row's value for it.
  struct Part {
    Phrase phrase;
    std::string text;
    std::size_t position = 0;  ///< Among the columns, or else among the scores.
    bool names_terms = false;  ///< Whether it is the last phrase on a score.
    ScoreCauses::Side side = ScoreCauses::Side::either;
  };
  struct Words {
    std::string json;
    std::vector<Part> parts;
  };
  /// A cause in words. If it has a `column`, the row's cell goes between the two texts.
  struct Label {
    std::string start;
    std::optional<std::size_t> column;
    std::string end;
  };
  struct ScoreValues {
    std::string name;  ///< Printable, or spelt for JSON.
    ScoreCauses causes;
    std::vector<Label> labels;  ///< For each cause.
  };

  Label label_of(const ScoreCauses::Cause& cause, const Scorecard& score) const;
  std::string cell_text(std::size_t column, double number) const;
  Words words_of(const Reason& reason) const;
  std::size_t column_position(const std::string& name) const;
  std::size_t score_position(const std::string& name) const;
  void append_value(const Part& part, std::size_t row, std::string& out) const;
  void append_label(const Label& label, std::size_t row, std::string& out) const;
  void append_causes(const ScoreValues& score, const std::vector<std::size_t>& causes, std::size_t row,
                     std::string& out) const;

  const RuleBase& base_;
  const Layout& layout_;
  const std::vector<WantedColumn>& columns_;
  bool json_;
  std::vector<std::string> names_;  ///< Of the columns: printable, or spelt for JSON.
  std::vector<char> is_date_;
  std::vector<ScoreValues> scores_;
  std::unordered_map<std::shared_ptr<const Reason>, Words> known_;
  std::size_t known_premises_ = 0;

  const Table* table_ = nullptr;
  const Explanations* explanations_ = nullptr;
  std::vector<const Words*> words_;  ///< For each row.
};

}  // namespace rulegen
