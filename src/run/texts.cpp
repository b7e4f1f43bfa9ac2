#include "texts.hpp"

#include <fmt/format.h>

#include "rulegen/core/text.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

std::string accuracy_line(std::string_view side, const JudgedRows& rows) {
  const Share right = rows.model_accuracy();
  if (!right.known()) return "";
  return fmt::format("Accuracy on {} rows: {} ({} of {})\n", side, percent_text(right), count_text(right.hits),
                     count_text(right.rows));
}

std::string accuracy_json(std::string_view side, const JudgedRows& rows) {
  const Share right = rows.model_accuracy();
  const std::string accuracy = right.known() ? fmt::format(R"(, "network_accuracy": {})", right.value()) : "";
  return fmt::format(",\n  \"{}\": {{\"rows\": {}{}}}", side, rows.table.rows, accuracy);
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
  text += fmt::format("Classes: {}\n", printable(joined(subject.model->classes())));
  return text + accuracy_line("training", subject.train) + (subject.test ? accuracy_line("test", *subject.test) : "");
}

std::string network_metrics_json(const Subject& subject) {
  std::string json = "{\n  \"format\": \"rulegen-network-metrics\",\n  \"version\": 1";
  if (subject.trained) json += fmt::format(",\n  \"epochs\": {}", subject.trained->curve.epochs.size());
  json += accuracy_json("train", subject.train);
  if (subject.test) json += accuracy_json("test", *subject.test);
  return json + "\n}\n";
}

}  // namespace rulegen
