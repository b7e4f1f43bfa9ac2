#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "findings.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

using MetricsJson = nlohmann::ordered_json;

void add_fraction(MetricsJson& object, const std::string& key, Share share) {
  if (share.known()) object[key] = share.value();
}

void add_with_interval(MetricsJson& object, const std::string& key, Share share) {
  add_fraction(object, key, share);
  if (share.known()) object[key + "_interval"] = {share.low(), share.high()};
}

MetricsJson rule_metrics(const RuleBase& base, const Score& score) {
  MetricsJson list = MetricsJson::array();
  for (RuleIndex rule = 0; rule < score.rules.size(); ++rule) {
    MetricsJson& item = list.emplace_back();
    item["rule"] = rule < base.rules.size() ? MetricsJson(rule + 1) : MetricsJson("else");
    item["then"] = class_of(base, rule);
    item["rows"] = score.rules[rule].rows;
    add_with_interval(item, "precision", score.rules[rule].precision);
    add_with_interval(item, "accuracy", score.rules[rule].accuracy);
  }
  return list;
}

MetricsJson class_metrics(const Score& score) {
  MetricsJson list = MetricsJson::array();
  for (const ClassScore& of : score.classes) {
    MetricsJson& item = list.emplace_back();
    item["class"] = of.name;
    item["predicted"] = of.predicted;
    if (score.fidelity.known()) item["network_predicted"] = of.fidelity.rows;
    add_with_interval(item, "fidelity", of.fidelity);
    add_fraction(item, "coverage", of.coverage);
  }
  return list;
}

/// Only the cells that are not zero, so that a thousand classes do not make a million numbers.
MetricsJson confusion_metrics(const Confusion& matrix, const Score& score, const char* actual) {
  MetricsJson list = MetricsJson::array();
  for (std::size_t of = 0; of < matrix.size(); ++of) {
    for (std::size_t given = 0; given < matrix.size(); ++given) {
      if (matrix[of][given] == 0) continue;
      list.push_back(
          {{actual, score.classes[of].name}, {"rules", score.classes[given].name}, {"rows", matrix[of][given]}});
    }
  }
  return list;
}

MetricsJson score_metrics(const RuleBase& base, const Score& score) {
  MetricsJson object{{"rows", score.rows}};
  add_with_interval(object, "fidelity", score.fidelity);
  add_with_interval(object, "accuracy", score.accuracy);
  add_with_interval(object, "network_accuracy", score.network_accuracy);
  if (score.accuracy.known()) object["labelled_rows"] = score.accuracy.rows;
  if (score.rows > 0)
    object["generalisation"] = 1 - static_cast<double>(base.rules.size()) / static_cast<double>(score.rows);
  object["per_rule"] = rule_metrics(base, score);
  object["per_class"] = class_metrics(score);
  if (score.fidelity.known()) {
    object["against_network"] = confusion_metrics(confusion(base, score, &RuleScore::by_answer), score, "network");
  }
  if (score.accuracy.known()) {
    object["against_labels"] = confusion_metrics(confusion(base, score, &RuleScore::by_label), score, "label");
  }
  return object;
}

MetricsJson size_metrics(const RuleBase& base) { return {{"rules", base.rules.size()}, {"premises", base.size()}}; }

MetricsJson front_metrics(const std::vector<ScoredBase>& front) {
  MetricsJson list = MetricsJson::array();
  for (const ScoredBase& member : front) {
    MetricsJson& item = list.emplace_back(size_metrics(member.base));
    add_fraction(item, "train_fidelity", member.train.fidelity);
    add_fraction(item, "train_accuracy", member.train.accuracy);
    if (!member.test) continue;
    add_fraction(item, "test_fidelity", member.test->fidelity);
    add_fraction(item, "test_accuracy", member.test->accuracy);
  }
  return list;
}

void add_measurement(MetricsJson& object, std::string_view key, double value) {
  MetricsJson* place = &object;
  for (auto dot = key.find('.'); dot != std::string_view::npos; dot = key.find('.')) {
    place = &(*place)[std::string(key.substr(0, dot))];
    key.remove_prefix(dot + 1);
  }
  const bool whole = value == std::trunc(value) && std::abs(value) < 0x1p63;
  (*place)[std::string(key)] = whole ? MetricsJson(static_cast<std::int64_t>(value)) : MetricsJson(value);
}

std::string metrics_text(const MetricsJson& object) {
  return object.dump(2, ' ', false, MetricsJson::error_handler_t::replace) + '\n';
}

}  // namespace

std::string metrics_json(const RunResults& results) {
  const auto& [base, train, test] = results.chosen();
  MetricsJson object{{"format", "rulegen-metrics"}, {"version", 1}};
  object.update(size_metrics(base));
  object["unfinished"] = results.unfinished;
  object["resumed_from_generation"] = results.resumed_from_generation;
  object["warnings"] = run_warnings(results);
  object["train"] = score_metrics(base, train);
  object["test"] = test ? score_metrics(base, *test) : MetricsJson();
  object["front"] = front_metrics(results.front);
  for (const auto& [key, value] : results.measurements) add_measurement(object, key, value);
  return metrics_text(object);
}

std::string evaluation_json(const Evaluation& evaluation) {
  const auto& [base, score, model, warnings, layout, unseen_rows] = evaluation;
  MetricsJson object{{"format", "rulegen-evaluation"}, {"version", 1}};
  object.update(size_metrics(base));
  object["warnings"] = all_warnings(score, model, warnings);
  object["unseen_rows"] = unseen_rows;
  object.update(score_metrics(base, score));
  return metrics_text(object);
}

}  // namespace rulegen
