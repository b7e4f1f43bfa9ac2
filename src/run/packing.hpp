#pragma once

#include <string>
#include <string_view>

#include "rulegen/pipeline/stages.hpp"

namespace rulegen {

/// Every answer of the model that the rules depend on, so that resuming on another kind of CPU cannot change one.
struct AllAnswers {
  Samples samples;
  std::vector<ClassId> train;
  std::vector<ClassId> test;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& samples& train& test;
  }
};

/// `to_bytes` and `from_bytes`, compiled once for the types that packing.cpp lists.
template <class Value>
struct Packing {
  static std::string pack(const Value& value);
  static Value unpack(std::string_view bytes);
};

}  // namespace rulegen
