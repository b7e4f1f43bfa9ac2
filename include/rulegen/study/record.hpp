#pragma once

#include <array>
#include <boost/serialization/version.hpp>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "rulegen/islands/history.hpp"

namespace rulegen {

inline constexpr double unmeasured = std::numeric_limits<double>::quiet_NaN();

/// What a front is judged by, which follows from the form of its rules.
enum class Quality {
  fidelity,
  decided,    ///< Standalone rules: the share of rows that they decide. Their fidelity is on those rows.
  r_squared,  ///< Rules for a number. It then takes the place of every fidelity and accuracy.
};

/// The figures of one run. docs/studies.md defines them.
struct Measures {
  double front_quality = unmeasured;
  double held_out_fidelity = unmeasured;
  double test_fidelity = unmeasured;
  double test_accuracy = unmeasured;
  double premises = unmeasured;
  double rules = unmeasured;
  double fitted_quality = unmeasured;
  double generations = unmeasured;
  double work = unmeasured;
  double migrants_sent = unmeasured;
  double migrants_accepted = unmeasured;
  double migrants_improved = unmeasured;
  double bytes_sent = unmeasured;
  double seconds = unmeasured;
  double held_out_decided = unmeasured;

  // These depend on the other runs, so the analysis fills them in.
  double work_to_target = unmeasured;  ///< Infinite when the target was not reached.
  double class_agreement = unmeasured;
  double premise_agreement = unmeasured;

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive& front_quality& held_out_fidelity& test_fidelity& test_accuracy& premises& rules& fitted_quality;
    archive& generations& work& migrants_sent& migrants_accepted& migrants_improved& bytes_sent& seconds;
    if (version >= 1) archive& held_out_decided;
  }
};

struct Measure {
  const char* name;
  double Measures::*field;
};

/// In the order of the CSV files' columns.
inline constexpr auto all_measures = std::to_array<Measure>({
    {"front_quality", &Measures::front_quality},
    {"held_out_fidelity", &Measures::held_out_fidelity},
    {"test_fidelity", &Measures::test_fidelity},
    {"test_accuracy", &Measures::test_accuracy},
    {"premises", &Measures::premises},
    {"rules", &Measures::rules},
    {"class_agreement", &Measures::class_agreement},
    {"premise_agreement", &Measures::premise_agreement},
    {"fitted_quality", &Measures::fitted_quality},
    {"work_to_target", &Measures::work_to_target},
    {"work", &Measures::work},
    {"generations", &Measures::generations},
    {"migrants_sent", &Measures::migrants_sent},
    {"migrants_accepted", &Measures::migrants_accepted},
    {"migrants_improved", &Measures::migrants_improved},
    {"bytes_sent", &Measures::bytes_sent},
    {"seconds", &Measures::seconds},
    {"held_out_decided", &Measures::held_out_decided},
});

/// All islands together, after some generation.
struct TracePoint {
  double work = 0;
  double fitted_quality = 0;
  double diversity = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& work& fitted_quality& diversity;
  }
};

/// What every run on a dataset has in common.
struct Conditions {
  std::uint64_t work = 0;  ///< The budget.
  std::uint64_t test_rows = 0;
  std::uint64_t queries = 0;  ///< Made up near the test rows.
  Quality quality = Quality::fidelity;
  std::string decision;  ///< As `Decision::text` has it.
  bool weighted = false;
  bool from_first_release = false;  ///< Release 0.1.0 had another search, and made up other rows.

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive& work& test_rows& queries;
    if (version >= 1) archive& quality& decision& weighted;
    if constexpr (Archive::is_loading::value) from_first_release = version == 0;
  }
};

/// What a study keeps of one run.
struct RunRecord {
  enum class Status { missing, failed, done };

  Status status = Status::missing;
  std::string error;
  Conditions conditions;
  Measures measures;
  std::vector<TracePoint> trace;       ///< By rising work, to the end of the search.
  std::vector<IslandRecord> epochs;    ///< By generation, then island: the ends of some epochs, and of the search.
  std::vector<std::uint16_t> classes;  ///< What the recommended rules give on the first held-out rows, unless numbers.
  std::vector<std::string> premises;   ///< Their distinct premises, sorted.

  bool done() const { return status == Status::done; }
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& status& error& conditions& measures& trace& epochs& classes& premises;
  }
};

}  // namespace rulegen

BOOST_CLASS_VERSION(rulegen::Measures, 1)
BOOST_CLASS_VERSION(rulegen::Conditions, 1)
