#pragma once

#include "rulegen/report/html.hpp"
#include "rulegen/study/analysis.hpp"

/// The pictures of the report. The dataset has a finished run.
namespace rulegen {

/// A box of front quality for each configuration, with a dot for each seed.
Html box_plots(const Analysis& analysis, const DatasetAnalysis& dataset);

/// Medians against work, in bands of the middle half of the seeds, for the best configurations and the baselines.
Html quality_chart(const Analysis& analysis, const DatasetAnalysis& dataset);
Html diversity_chart(const Analysis& analysis, const DatasetAnalysis& dataset);

/// A configuration's islands and links, with the migrants that took them.
Html flow_figure(const Analysis& analysis, std::size_t dataset, const Standing& standing);

}  // namespace rulegen
