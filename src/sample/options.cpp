#include "rulegen/sample/draw.hpp"

namespace rulegen {

void SampleOptions::declare(SettingTable& table) {
  table.choice("sample.cuts", cuts, CutPlacement::learned, {"learned", "mean"},
               "Where numeric columns may be cut: at many places, densest where the classes meet, or, as in the paper, "
               "once at the mean.");
  table.number("sample.max_cuts", max_cuts, 127, {1, most_cuts}, "The most learned cuts of one column.");
  table.number("sample.queries", queries, 500000, {0, 1e8},
               "Rows to make up near the training rows, for the network to answer and the search to fit. Small and "
               "very wide tables get fewer. Some more are made to validate on, even at 0.");
  table.number("sample.max_rows", max_rows, 160000, {1000, 4e6},
               "The most rows and queries that the search fits. It keeps those on which the network is least sure.");
  table.flag("sample.balance_classes", balance_classes, false,
             "Give each of the network's classes the same weight in fidelity, however rare it is.");
}

}  // namespace rulegen
