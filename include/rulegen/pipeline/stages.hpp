#pragma once

#include "rulegen/extraction/stages.hpp"
#include "rulegen/pipeline/settings.hpp"

/// The stages of extraction/stages.hpp, from the files that the settings name.
namespace rulegen {

/// Reads the files and splits the rows. Uses `seed`, the `data.` keys and `network.file`.
Inputs read_inputs(const Settings& settings);

/// `read_dataset`, or `make_dataset` with its table.
using DatasetMaker = std::function<Dataset(const DataOptions&, const LabelTest&, const Layout&, const ColumnChooser&)>;

/// The same, with `make` in place of reading `data.file`.
Inputs inputs_from(const DatasetMaker& make, const Settings& settings);

/// As the one for StageSettings, and the results also say how to repeat the run.
RunResults assemble_rules(const Subject& subject, const Samples& samples, const Problem& problem,
                          const SearchResult& search, const Settings& settings);

/// The stages up to `answer_rows`, without interruption.
Subject load_subject(const Settings& settings);

/// All the stages in this process, on `thread_count()` threads. The rules are those that `rulegen run` finds.
RunResults extract_rules(Settings settings);

}  // namespace rulegen
