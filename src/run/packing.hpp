#pragma once

#include <boost/serialization/version.hpp>
#include <string>
#include <string_view>

#include "rulegen/pipeline/stages.hpp"

namespace rulegen {

/// Every answer of the model that the rules depend on, so that resuming on another kind of CPU cannot change one.
struct AllAnswers {
  Samples samples;
  Outcomes train;  ///< The doubts of these two are not stored: only sampling needs them.
  Outcomes test;
  // What the answers settled of the decision.
  std::string class_name;
  double automatic_threshold = 0;  ///< 0 when there is none.

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive& samples& train.classes& test.classes;
    if (version >= 1) archive& train.numbers& test.numbers& class_name& automatic_threshold;
  }
};

/// `to_bytes` and `from_bytes`, compiled once for the types that packing.cpp lists.
template <class Value>
struct Packing {
  static std::string pack(const Value& value);
  static Value unpack(std::string_view bytes);
};

}  // namespace rulegen

BOOST_CLASS_VERSION(rulegen::AllAnswers, 1)
