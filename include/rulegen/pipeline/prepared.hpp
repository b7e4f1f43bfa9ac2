#pragma once

#include <map>
#include <string>

#include "rulegen/extraction/subject.hpp"
#include "rulegen/pipeline/settings.hpp"

/// A prepared run: all that the search needs of a model, stored where the model lives, so that the search can run on a
/// cluster that does not have it. One file holds the split rows, the model's outcomes and the drawn samples, and takes
/// the place of the table in `data.file`.
namespace rulegen {

/// The files of a prepared run's folder, by name. `rulegen run FOLDER/job.yaml` then searches there, and finds the
/// rules that these samples give here. The cells of columns that are left out, which may name people, are not stored.
std::map<std::string, std::string> prepared_files(Subject subject, Samples samples, Settings settings);

/// For settings that are `prepared`. Throws InputError when the file is damaged or too new, and when a setting that
/// shaped its contents has another value now.
Inputs read_prepared(const Settings& settings);

}  // namespace rulegen
