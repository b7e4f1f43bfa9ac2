#include "rule_cells.hpp"

#include <iterator>

#include "network_input.hpp"
#include "rulegen/apply/rule_input.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/text.hpp"
#include "rules_decision.hpp"

namespace rulegen {

RuleCells::RuleCells(const RuleFile& file, const PredictRequest& request)
    : base_(file.members.front().base), json_(request.json), wanted_(wanted_by(file)) {
  const std::vector<RuleFigures>& figures = file.members.front().figures;
  const std::string nothing = json_ ? "null" : "";
  for (RuleIndex rule = 0; rule <= base_.rules.size(); ++rule) {
    const auto* name = conclusion_of(base_, rule).as<std::string>();
    const bool measured = !figures.empty() && figures[rule].precision.has_value();
    texts_.push_back({name != nullptr ? spelt_text(*name, json_) : nothing,
                      rule < base_.rules.size() ? std::to_string(rule + 1) : spelt_text("else", json_),
                      measured ? number_text(*figures[rule].precision) : nothing});
  }
  if (!request.explain) return;
  if (figures.empty() && !base_.gives_numbers())
    say("These rules were edited or never measured, so precision is left empty");
  wanted_ = explainer_.emplace(file, request.fixed).columns();
  words_.emplace(file, explainer_->columns(), json_);
  if (request.network.empty()) return;
  const bool on_number = is_on_number(file.decision) || (file.decision.class_name.empty() && base_.gives_numbers());
  network_ =
      Network::load(request.network, on_number ? NetworkOutput::number : request.network_output, request.network_pick);
  network_->name_classes(request.network_classes);
  std::ranges::move(inputs_beside_rules(*network_, request.network, request.data, file.layout),
                    std::back_inserter(wanted_));
  decision_.emplace(*network_, request, &file);
}

std::vector<std::string> RuleCells::names() const {
  if (!explainer_) return {"prediction"};
  std::vector<std::string> names{"prediction", "rule", "because", "precision", "to_change", "changes_to"};
  if (json_ && !base_.scores.empty()) names.emplace_back("scores");
  if (network_) names.insert(names.end(), {"model_prediction", "model_changes_to", "model_changes"});
  return names;
}

void RuleCells::take(Table table, std::vector<RuleIndex> deciding) {
  table_ = std::move(table);
  before_.deciding = std::move(deciding);
  if (base_.gives_numbers()) before_.numbers = predict_numbers(base_, table_);
  if (!explainer_) return;

  const auto first_input = table_.columns.begin() + std::ssize(explainer_->columns());
  Table inputs{table_.source, {std::move_iterator(first_input), std::move_iterator(table_.columns.end())}, table_.rows};
  table_.columns.erase(first_input, table_.columns.end());
  explanations_ = explainer_->explain(table_);
  words_->take(table_, explanations_);
  // What a change leads to comes from the evaluator, like any prediction, and not from the search.
  const Table changed = explainer_->changed(table_, explanations_);
  after_.deciding = deciding_rules(base_, changed);
  if (base_.gives_numbers()) after_.numbers = predict_numbers(base_, changed);
  if (!network_) return;

  before_.model = decision_->decide(network_->answer(inputs));
  after_.model = decision_->decide(network_->answer(explainer_->changed(std::move(inputs), explanations_)));
  for (std::size_t row = 0; row < table_.rows; ++row) {
    if (explanations_.to_change(row).empty()) continue;
    ++changes_;
    model_changes_ += model_changes(row) ? 1 : 0;
  }
}

/// Nearly any change moves a model's number, so there it must move the way that the rules' number does.
bool RuleCells::model_changes(std::size_t row) const {
  if (before_.model.numbers.empty()) return after_.model.classes[row] != before_.model.classes[row];
  const auto direction = after_.model.numbers[row] <=> before_.model.numbers[row];
  return base_.gives_numbers() ? direction == (after_.numbers[row] <=> before_.numbers[row]) : std::is_neq(direction);
}

void RuleCells::write_prediction(const Predictions& predictions, std::size_t row, OutputLine& line) const {
  if (!predictions.numbers.empty()) return line.number(predictions.numbers[row]);
  line.spelt() += texts_[predictions.deciding[row]].prediction;
}

void RuleCells::write(std::size_t row, OutputLine& line) const {
  write_prediction(before_, row, line);
  if (!explainer_) return;
  const RuleIndex rule = before_.deciding[row];
  const bool can_change = !explanations_.to_change(row).empty();
  line.spelt() += texts_[rule].number;
  words_->write_reason(row, conclusion_of(base_, rule), line);
  line.spelt() += texts_[rule].precision;
  words_->write_change(row, line);
  can_change ? write_prediction(after_, row, line) : line.nothing();
  if (json_ && !base_.scores.empty()) words_->write_scores(row, conclusion_of(base_, rule), line);
  if (!network_) return;
  decision_->write(before_.model, row, line);
  if (can_change) {
    decision_->write(after_.model, row, line);
    line.spelt() += model_changes(row) ? "true" : "false";
  } else {
    line.nothing();
    line.nothing();
  }
}

std::string RuleCells::model_summary() const {
  if (changes_ == 0) return "";
  return fmt::format("The network changes too for {} of {}.", count_text(model_changes_),
                     count_text(changes_, "proposed change"));
}

}  // namespace rulegen
