#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "figure_tables.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

using MetricsJson = nlohmann::ordered_json;

void add_fraction(MetricsJson& object, const std::string& key, const Share& share) {
  if (share.known()) object[key] = share.value();
}

void add_with_interval(MetricsJson& object, const std::string& key, const Share& share) {
  add_fraction(object, key, share);
  if (share.known()) object[key + "_interval"] = {share.low(), share.high()};
}

void add_differences(MetricsJson& object, const std::string& key, const Differences& differences) {
  if (!differences.known()) return;
  const std::optional<double> explained = differences.r_squared();
  object[key] = {{"rows", differences.rows()},
                 {"r_squared", explained ? MetricsJson(*explained) : MetricsJson()},
                 {"typical", differences.typical()},
                 {"root_mean_square", differences.root_mean_square()},
                 {"worst", differences.worst()}};
}

MetricsJson conclusion_metrics(const Conclusion& conclusion) {
  return conclusion.visit([](Conclusion::Undecided) { return MetricsJson(); },
                          [](const std::string& name) { return MetricsJson(name); },
                          [](double number) { return MetricsJson(number); },
                          [](const Conclusion::OfScore& of) {
                            return MetricsJson{{"score", of.score}};
                          });
}

MetricsJson rule_metrics(const RuleBase& base, const Score& score) {
  MetricsJson list = MetricsJson::array();
  for (RuleIndex rule = 0; rule < score.rules.size(); ++rule) {
    const RuleScore& of = score.rules[rule];
    MetricsJson& item = list.emplace_back();
    item["rule"] = rule < base.rules.size() ? MetricsJson(rule + 1) : MetricsJson("else");
    item["then"] = conclusion_metrics(conclusion_of(base, rule));
    item["rows"] = rule_share(base, of).hits;
    add_fraction(item, "share", rule_share(base, of));
    add_with_interval(item, "precision", base.standalone() ? of.alone.precision : of.precision);
    add_with_interval(item, "accuracy", base.standalone() ? of.alone.accuracy : of.accuracy);
    if (base.gives_numbers()) {
      if (of.given.known()) item["range"] = {of.given.low, of.given.high};
      item["far_outside"] = of.far_outside;
      add_differences(item, "from_network", of.from_network);
      add_differences(item, "from_labels", of.from_labels);
    } else if (!base.standalone() && rule < base.rules.size()) {
      item["rows_alone"] = of.alone.share.hits;
      add_with_interval(item, "precision_alone", of.alone.precision);
      add_with_interval(item, "accuracy_alone", of.alone.accuracy);
      item["needs_rules_above"] = needs_rules_above(base, of);
    }
  }
  return list;
}

MetricsJson class_metrics(const RuleBase& base, const Score& score) {
  MetricsJson list = MetricsJson::array();
  for (const ClassScore& of : score.classes) {
    MetricsJson& item = list.emplace_back();
    item["class"] = of.name;
    item["predicted"] = of.predicted;
    if (of.answered.known()) item["network_predicted"] = of.fidelity.rows;
    add_fraction(item, "share", of.given);
    add_fraction(item, "network_share", of.answered);
    add_fraction(item, "label_share", of.labelled);
    add_with_interval(item, "fidelity", of.fidelity);
    add_with_interval(item, "precision", of.precision);
    add_fraction(item, "coverage", of.coverage);
    if (base.standalone()) add_with_interval(item, "decided", of.decided);
    add_with_interval(item, "label_rate", of.label_rate);
    add_with_interval(item, "network_label_rate", of.network_label_rate);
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

MetricsJson total_metrics(const RuleBase& base, const Score& score, const Viewpoint& view) {
  MetricsJson object{{"rows", score.rows}};
  if (base.standalone()) add_with_interval(object, "decided", score.decided);
  if (view.flagged && view.answered) {
    const ClassScore& flag = score.classes[*view.flagged];
    MetricsJson flags{{"class", flag.name}};
    add_with_interval(flags, "reproduced", flag.fidelity);
    add_with_interval(flags, "confirmed", flag.precision);
    object["flags"] = std::move(flags);
  }
  add_with_interval(object, "fidelity", score.fidelity);
  if (const ClassScore* commonest = commonest_class(score, &ClassScore::answered))
    add_fraction(object, "constant_fidelity", commonest->answered);
  add_with_interval(object, "accuracy", score.accuracy);
  add_with_interval(object, "network_accuracy", score.network_accuracy);
  if (const auto& auc = score.network_auc) {
    object["network_auc"] = auc->value;
    object["network_auc_interval"] = {auc->low, auc->high};
  }
  if (const ClassScore* commonest = commonest_class(score, &ClassScore::labelled))
    object["labelled_rows"] = commonest->labelled.rows;
  add_differences(object, "from_network", score.from_network);
  add_differences(object, "from_labels", score.from_labels);
  add_differences(object, "network_from_labels", score.network_from_labels);
  if (!base.gives_numbers()) object["per_class"] = class_metrics(base, score);
  return object;
}

MetricsJson score_metrics(const RuleBase& base, const Score& score, const Viewpoint& view) {
  MetricsJson object = total_metrics(base, score, view);
  if (score.rows > 0)
    object["generalisation"] = 1 - static_cast<double>(base.rules.size()) / static_cast<double>(score.rows);
  object["per_rule"] = rule_metrics(base, score);
  if (score.fidelity.known()) {
    object["against_network"] = confusion_metrics(confusion(base, score, &RuleScore::by_answer), score, "network");
  }
  if (score.accuracy.known()) {
    object["against_labels"] = confusion_metrics(confusion(base, score, &RuleScore::by_label), score, "label");
  }
  return object;
}

MetricsJson size_metrics(const RuleBase& base) { return {{"rules", base.rules.size()}, {"premises", base.size()}}; }

/// The start of both formats.
MetricsJson opening_metrics(const char* format, const RuleBase& base, const Viewpoint& view) {
  const Decision& decision = view.decision;
  MetricsJson object{{"format", format}, {"version", 1}, {"decision", nullptr}};
  if (!decision.text().empty()) {
    MetricsJson& part = object["decision"];
    part["text"] = decision.text();
    if (!decision.class_name.empty()) part["class"] = decision.class_name;
    if (decision.threshold) part["threshold"] = *decision.threshold;
    if (!decision.bands.empty()) part["bands"] = decision.bands;
    part["chosen_by_rulegen"] = decision.threshold && decision.automatic;
    part["explanation"] = joined(decision_sentences(view), " ");
  }
  object["weighted"] = view.weighted;
  object.update(size_metrics(base));
  return object;
}

void add_front_figures(MetricsJson& item, const std::string& side, const RuleBase& base, const Score& score,
                       const Viewpoint& view) {
  if (base.standalone()) add_fraction(item, side + "decided", score.decided);
  add_fraction(item, side + "fidelity", score.fidelity);
  add_fraction(item, side + "accuracy", score.accuracy);
  if (const auto explained = score.from_network.r_squared()) item[side + "r_squared"] = *explained;
  if (!view.rare_flags || !view.flagged) return;
  add_fraction(item, side + "flags_reproduced", score.classes[*view.flagged].fidelity);
  add_fraction(item, side + "flags_confirmed", score.classes[*view.flagged].precision);
}

MetricsJson front_metrics(const std::vector<ScoredBase>& front, const Viewpoint& view) {
  MetricsJson list = MetricsJson::array();
  for (const ScoredBase& member : front) {
    MetricsJson& item = list.emplace_back(size_metrics(member.base));
    add_front_figures(item, "train_", member.base, member.train, view);
    if (member.test) add_front_figures(item, "test_", member.base, *member.test, view);
  }
  return list;
}

MetricsJson column_metrics(const std::vector<Reliance>& reliance) {
  MetricsJson list = MetricsJson::array();
  for (const Reliance& on : reliance) {
    for (const std::string& column : on.columns) {
      MetricsJson& item = list.emplace_back();
      item["column"] = column;
      if (column != on.name) item["group"] = on.name;
      item["network"] = on.network ? MetricsJson(*on.network) : MetricsJson();
      item["rules"] = on.rules;
      item["overlooked"] = on.overlooked;
    }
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
  const Viewpoint view(results);
  MetricsJson object = opening_metrics("rulegen-metrics", base, view);
  if (base.standalone()) object["min_agreement"] = results.min_agreement;
  if (results.usual.known()) object["training_range"] = {results.usual.low, results.usual.high};
  object["unfinished"] = results.unfinished;
  object["resumed_from_generation"] = results.resumed_from_generation;
  object["warnings"] = run_warnings(results);
  object["hints"] = results.hints;
  object["train"] = score_metrics(base, train, view);
  object["test"] = test ? score_metrics(base, *test, view) : MetricsJson();
  object["columns"] = column_metrics(results.reliance);
  object["front"] = front_metrics(results.front, view);
  for (const auto& [key, value] : results.measurements) add_measurement(object, key, value);
  return metrics_text(object);
}

std::string evaluation_json(const Evaluation& evaluation) {
  const Viewpoint view(evaluation);
  MetricsJson object = opening_metrics("rulegen-evaluation", evaluation.base, view);
  object["warnings"] = evaluation_warnings(evaluation);
  object["unseen_rows"] = evaluation.unseen_rows;
  object.update(score_metrics(evaluation.base, evaluation.score, view));
  if (const std::vector<double> moved = moved_shares(evaluation); !moved.empty()) object["share_moved"] = moved;
  if (!evaluation.groups.empty()) object["by"] = evaluation.by;
  for (const auto& [name, score] : evaluation.groups) {
    MetricsJson& item = object["groups"].emplace_back(MetricsJson{{"group", name}});
    item.update(total_metrics(evaluation.base, score, view));
  }
  return metrics_text(object);
}

}  // namespace rulegen
