#pragma once

#include <string>
#include <vector>

#include "rulegen/study/study.hpp"

namespace rulegen {

/// All that decides a study's runs, as named facts in sorted order. Files count by their contents.
using Manifest = SettingTexts;

/// Reads the input files. Throws InputError when one cannot be read.
Manifest manifest_of(const Study& study);

/// A study from before a key existed had what is now its default.
Manifest with_later_keys(Manifest stored, const Study& study);

/// A phrase for each stored fact that no longer holds. A study that has only grown has none.
std::vector<std::string> manifest_changes(const Manifest& stored, const Manifest& wanted);

}  // namespace rulegen
