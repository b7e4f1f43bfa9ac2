#pragma once

#include <cstdint>
#include <string>

#include "rulegen/network/import_options.hpp"

namespace rulegen::importer {

/// What a graph predicts, as far as the graph itself shows.
enum class OutputKind : std::uint8_t {
  classes,
  number,
  logit_or_number,        ///< One score, which may be either.
  classes_or_multi_label  ///< A sigmoid for each class, so that a row may have several classes or none.
};

/// `shown`, as `network.output` overrules it.
OutputKind with_setting(OutputKind shown, NetworkOutput setting);

/// Throws InputError that names the cause and `network.output`, unless the kind is `classes`.
void require_classes(OutputKind kind);

/// For a graph whose `output` has several labels for each row.
[[noreturn]] void refuse_multi_label(const std::string& output, std::size_t labels);

}  // namespace rulegen::importer
