#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rulegen/model/decision.hpp"
#include "rulegen/model/model.hpp"
#include "rulegen/rules/score.hpp"
#include "rulegen/sample/draw.hpp"
#include "rulegen/training/training.hpp"

namespace rulegen {

/// What the input files hold, whatever their names.
struct Checksums {
  std::uint32_t data = 0;
  std::optional<std::uint32_t> test;
  std::optional<std::uint32_t> network;
};

struct Subject;

/// What a run starts from: the rows, already split, and the model unless it is yet to be trained.
struct Inputs {
  Dataset train;
  std::optional<Dataset> test;  ///< None when nothing is held out.
  std::shared_ptr<Model> model;
  Checksums checksums;
  std::vector<std::string> warnings;  ///< Of rows that no figure counts.
  /// When the model has answered already, elsewhere: the subject, but for its table, which is `train.features`.
  std::shared_ptr<Subject> prepared;
};

/// Rows with the model's outcomes. Those and the labels are positions in `Subject::classes`.
struct JudgedRows {
  Table table;
  Outcomes answers;
  std::vector<ClassId> labels;       ///< Empty when the table has none, or they cannot be compared with the outcomes.
  std::vector<std::int32_t> groups;  ///< As in `Dataset`.
  std::vector<double> weights;       ///< As in `Dataset`.
  /// When there is a `Subject::class_of_interest`: the model's probability of it, if it gives one, and whether the row
  /// carries that label, if there are labels.
  std::vector<double> probabilities;
  std::vector<bool> of_interest;
  std::vector<double> label_numbers;  ///< Empty unless the labels are numbers.
};

/// What the rules are to explain: a model, the decision that is taken from its answers, and the outcome on each row.
/// Training or loading it is the slow part of many runs, so one Subject serves any number of searches.
struct Subject {
  JudgedRows train;
  std::optional<JudgedRows> test;
  std::vector<std::string> classes;  ///< The outcomes, then the labels that are none. Empty for numbers.
  std::shared_ptr<const Model> model;
  Decision decision;
  std::string class_of_interest;          ///< The decision's, or else the rarer of the model's two classes.
  std::optional<TrainedNetwork> trained;  ///< When the network is our own.
  Layout layout;
  Checksums checksums;
  std::vector<std::string> warnings;       ///< As in `Inputs`.
  std::shared_ptr<const Samples> samples;  ///< When it was prepared elsewhere: those that were drawn there.

  /// For any rows with the table's columns, if the model `answers_queries`.
  Outcomes outcomes_of(const Table& rows) const { return decision.decide(model->answer(rows), model->classes()); }
};

}  // namespace rulegen
