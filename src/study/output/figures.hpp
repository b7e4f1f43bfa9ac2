#pragma once

#include "rulegen/report/html.hpp"
#include "rulegen/study/analysis.hpp"

/// The pictures of the report. The dataset has a finished run.
namespace rulegen {

/// A box of front quality for each configuration, with a dot for each seed.
Html box_plots(const Analysis& analysis, const DatasetAnalysis& dataset);

/// Every configuration's median against work; if they are few, in bands of the middle half of the seeds.
Html quality_chart(const DatasetAnalysis& dataset);
Html diversity_chart(const DatasetAnalysis& dataset);
/// If they are many, a small chart for each, with its band.
Html quality_panels(const Analysis& analysis, const DatasetAnalysis& dataset);
Html diversity_panels(const Analysis& analysis, const DatasetAnalysis& dataset);

/// A configuration's name, after a sample of its line.
Html keyed_name(std::size_t configuration, const std::string& name);

/// Each configuration's islands and links, with the migrants that took them.
Html flow_figures(const Analysis& analysis, std::size_t dataset);

}  // namespace rulegen
