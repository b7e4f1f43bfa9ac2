#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rulegen/report/html.hpp"
#include "rulegen/report/results.hpp"

/// The parts of report.html. templates/run.html has the words around them.
namespace rulegen {

using HtmlRows = std::vector<std::vector<Html>>;

// rules.cpp
/// A rule's premises in plain words.
Html condition_html(const Rule& rule, const Layout& layout);
/// A percentage with its interval below.
Html share_html(Share share);
/// Each rule with its figures on the held-out rows, or else the training rows.
/// `in_full` adds the intervals and the training rows.
Html rule_table_html(const ScoredBase& member, const Layout& layout, bool in_full);
Html columns_html(const RunResults& results);

// front.cpp
struct FrontHtml {
  Html plot;
  Html choices;
  Html members;
};
FrontHtml front_html(const RunResults& results);

// quality.cpp
Html tiles_html(const RunResults& results);
Html classes_html(const RunResults& results);
Html disagreement_html(const RunResults& results);

// confusion.cpp
/// `actual_name` says whose classes the lines of the matrix are.
Html confusion_html(const ScoredBase& member, std::vector<std::uint64_t> RuleScore::*actual,
                    std::string_view actual_name);

// stages.cpp
Html network_html(const RunResults& results);
Html search_html(const RunResults& results);
Html simplifier_html(const RunResults& results);

}  // namespace rulegen
