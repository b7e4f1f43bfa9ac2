#include "texts.hpp"

#include <fmt/format.h>

#include "rulegen/core/text.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

/// With a class below this share, accuracy says little more than how rare it is.
constexpr double rare_share = 0.2;

/// How a model does against the labels of some rows.
struct ModelFigures {
  Share accuracy;
  Share of_interest;
  std::optional<Auc> auc;
  Differences from_labels;

  explicit ModelFigures(const JudgedRows& rows) {
    AucCounter ranking;
    const Outcomes& answers = rows.answers;
    for (std::size_t row = 0; row < rows.table.rows; ++row) {
      const double weight = rows.weights.empty() ? 1 : rows.weights[row];
      if (!rows.labels.empty() && !answers.classes.empty())
        accuracy.add_row(rows.labels[row] == answers.classes[row], weight);
      if (!rows.label_numbers.empty() && !answers.numbers.empty())
        from_labels.add(answers.numbers[row], rows.label_numbers[row], weight);
      if (rows.of_interest.empty() || rows.probabilities.empty()) continue;
      of_interest.add_row(rows.of_interest[row] != 0, weight);
      ranking.add(rows.probabilities[row], rows.of_interest[row] != 0, weight);
    }
    auc = ranking.auc();
  }

  std::optional<double> r_squared() const { return from_labels.known() ? from_labels.r_squared() : std::nullopt; }
};

std::string figures_line(std::string_view side, const JudgedRows& rows, bool by_auc, const Subject& subject) {
  const ModelFigures figures(rows);
  if (const auto r_squared = figures.r_squared()) {
    return fmt::format("R squared on {} rows: {:.3f}, with a typical difference of {:.4g}\n", side, *r_squared,
                       figures.from_labels.typical());
  }
  if (by_auc && figures.auc) {
    return fmt::format("AUC on {} rows: {:.3f} ({:.3f} to {:.3f}), for '{}' in {} of {}\n", side, figures.auc->value,
                       figures.auc->low, figures.auc->high, printable(subject.class_of_interest),
                       count_text(figures.of_interest.hits), count_text(figures.of_interest.rows));
  }
  const Share& right = figures.accuracy;
  if (!right.known()) return "";
  const std::string counts =
      rows.weights.empty() ? fmt::format("{} of {}", count_text(right.hits), count_text(right.rows)) : "by weight";
  return fmt::format("Accuracy on {} rows: {} ({})\n", side, percent_text(right), counts);
}

std::string figures_json(std::string_view side, const JudgedRows& rows) {
  const ModelFigures figures(rows);
  std::string json = fmt::format(",\n  \"{}\": {{\"rows\": {}", side, rows.table.rows);
  if (figures.accuracy.known()) json += fmt::format(R"(, "network_accuracy": {})", figures.accuracy.value());
  if (figures.auc) json += fmt::format(R"(, "network_auc": {})", figures.auc->value);
  if (const auto r_squared = figures.r_squared()) json += fmt::format(R"(, "network_r_squared": {})", *r_squared);
  return json + "}";
}

}  // namespace

std::string genes_text(const Sample& sample, const RuleBase& base) {
  std::vector<std::string> attributes;
  for (const Binning& column : sample.columns) {
    for (const double cut : column.cuts) attributes.push_back(premise_text({column.name, Op::at_least, cut}));
    for (const std::string& category : column.categories) {
      attributes.push_back(premise_text({column.name, Op::in, 0, {category}}));
    }
  }
  std::string text = fmt::format("\nAs genes (1 holds, 0 does not, -1 inactive) over {}:\n", joined(attributes));
  for (const Rule& rule : base.rules) text += fmt::format("  {}\n", printable(gene_text(sample, rule)));
  return text;
}

std::string network_text(const Subject& subject) {
  std::string text;
  if (subject.trained) {
    text = fmt::format("{}\nTraining stopped: {}\n", subject.trained->description, subject.trained->curve.stop_text());
  }
  if (!subject.model->classes().empty())
    text += fmt::format("Classes: {}\n", printable(joined(subject.model->classes())));
  const ModelFigures training(subject.train);
  const bool by_auc =
      training.of_interest.value() < rare_share || !training.accuracy.known() || !subject.decision.likeliest();
  text += figures_line("training", subject.train, by_auc, subject);
  return subject.test ? text + figures_line("test", *subject.test, by_auc, subject) : text;
}

std::string network_metrics_json(const Subject& subject) {
  std::string json = "{\n  \"format\": \"rulegen-network-metrics\",\n  \"version\": 1";
  if (subject.trained) json += fmt::format(",\n  \"epochs\": {}", subject.trained->curve.epochs.size());
  json += figures_json("train", subject.train);
  if (subject.test) json += figures_json("test", *subject.test);
  return json + "\n}\n";
}

}  // namespace rulegen
