#include <fmt/format.h>

#include "figure_tables.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

using Totals = std::vector<Total>;

void add_share(Totals& totals, std::string name, std::string heading, const Share& share, bool interval = true) {
  totals.push_back({std::move(name),
                    std::move(heading),
                    {percent_text(share), interval && share.known() ? interval_text(share) : ""},
                    share.known() ? std::optional(share.value()) : std::nullopt});
}

void add_amount(Totals& totals, std::string name, std::string heading, bool known, double amount) {
  totals.push_back({std::move(name),
                    std::move(heading),
                    {known ? amount_text(amount, 0) : "-"},
                    known ? std::optional(amount) : std::nullopt,
                    false});
}

/// Three decimals, but 1 only when it is exactly that.
std::string fraction_text(double value) { return value == 1 ? "1" : fmt::format("{:.3f}", std::min(value, 0.999)); }

void add_differences(Totals& totals, std::string_view whose, std::string_view actual, const Differences& differences,
                     bool leading) {
  const std::string name = fmt::format("{}from the {}", whose, actual);
  const std::optional<double> explained = differences.r_squared();
  totals.push_back({fmt::format("R squared {}against the {}", whose, actual),
                    leading ? "R squared" : "",
                    {explained ? fraction_text(*explained) : "-"},
                    explained,
                    false});
  add_amount(totals, "typical difference " + name, leading ? "typical difference" : "", differences.known(),
             differences.known() ? differences.typical() : 0);
  add_amount(totals, "worst difference " + name, "", differences.known(), differences.worst());
}

void add_fidelity(Totals& totals, const RuleBase& base, const Score& score, const Viewpoint& view) {
  if (base.standalone()) {
    add_share(totals, "rows decided", "decided", score.decided);
    add_share(totals, fmt::format("agreement with the {} on those", view.model), "agreement", score.fidelity);
  }
  if (view.rare_flags && view.flagged) {
    const ClassScore& flag = score.classes[*view.flagged];
    add_share(totals, fmt::format("the {}'s '{}' that the rules reproduce", view.model, printable(flag.name)),
              "reproduced", flag.fidelity);
    add_share(totals, fmt::format("the rules' '{}' that the {} confirms", printable(flag.name), view.model),
              "confirmed", flag.precision);
  }
  if (base.standalone()) return;
  add_share(totals, fmt::format("fidelity to the {}", view.model), "fidelity", score.fidelity);
  if (!view.constant_answer) return;
  const ClassScore& constant = score.classes[*view.constant_answer];
  add_share(totals, fmt::format("fidelity of always answering '{}'", printable(constant.name)), "", constant.answered,
            false);
}

void add_accuracy(Totals& totals, const RuleBase& base, const Score& score, const Viewpoint& view) {
  if (view.constant_label && view.flagged) {
    const ClassScore& flag = score.classes[*view.flagged];
    add_share(totals, fmt::format("the labels' '{}' that the rules find", printable(flag.name)), "", flag.found);
    add_share(totals, fmt::format("the rules' '{}' that the labels confirm", printable(flag.name)), "", flag.accuracy);
  }
  add_share(totals, base.standalone() ? "accuracy of the rules on the decided rows" : "accuracy of the rules",
            view.constant_label ? "" : "accuracy", score.accuracy);
  if (view.constant_label && !base.standalone()) {
    const ClassScore& constant = score.classes[*view.constant_label];
    add_share(totals, fmt::format("accuracy of always answering '{}'", printable(constant.name)), "", constant.labelled,
              false);
  }
  if (!view.by_auc) return add_share(totals, fmt::format("accuracy of the {}", view.model), "", score.network_accuracy);
  Total& total = totals.emplace_back(Total{fmt::format("AUC of the {}", view.model), "", {"-"}, {}, false});
  if (const auto& auc = score.network_auc) {
    total.shown = {fraction_text(auc->value), fraction_text(auc->low) + '-' + fraction_text(auc->high)};
    total.value = auc->value;
  }
}

}  // namespace

std::vector<Total> totals_of(const RuleBase& base, const Score& score, const Viewpoint& view) {
  Totals totals;
  const bool numbers = base.gives_numbers();
  numbers ? add_differences(totals, "", view.model, score.from_network, view.answered)
          : add_fidelity(totals, base, score, view);
  for (Total& total : totals) total.of_imitation = true;
  if (numbers) {
    add_differences(totals, "", "labels", score.from_labels, !view.answered);
    add_differences(totals, fmt::format("of the {} ", view.model), "labels", score.network_from_labels, false);
  } else {
    add_accuracy(totals, base, score, view);
  }
  return totals;
}

std::vector<Total> group_totals(const RuleBase& base, const Score& score, const Viewpoint& view) {
  Totals totals = totals_of(base, score, view);
  if (!view.flagged) return totals;
  const ClassScore& flag = score.classes[*view.flagged];
  add_share(totals, "", fmt::format("'{}' by the rules", printable(flag.name)), flag.given);
  add_share(totals, "", "by the " + view.model, flag.answered);
  add_share(totals, "", "by label", flag.labelled);
  return totals;
}

}  // namespace rulegen
