#pragma once

#include <functional>
#include <string>

#include "rulegen/apply/apply.hpp"
#include "rulegen/run/run.hpp"

/// Each command hands its arguments to the library, and the result to the standard output.
namespace rulegen {

/// All that a command line can give. Each command takes a few of these.
struct Arguments {
  SettingSources settings;
  std::string file;  ///< The rules, model, PLA or study.
  std::string format;
  std::string by;
  std::vector<std::string> ids;
  std::vector<std::string> fixed;
  std::optional<std::size_t> premises;
  std::optional<std::size_t> task;
  std::optional<std::size_t> tasks;
  std::uint64_t steps = 0;
  bool overwrite = false;
  bool explain = false;
  bool allow_unseen = false;
  bool json = false;
  bool markdown = false;
  bool dry_run = false;
  bool summary = false;
};

/// Returns the exit code.
using Command = int (*)(const Arguments&);

namespace command {
int run(const Arguments& arguments);
int train(const Arguments& arguments);
int inspect(const Arguments& arguments);
int predict(const Arguments& arguments);
int evaluate(const Arguments& arguments);
int export_rules(const Arguments& arguments);
int simplify(const Arguments& arguments);
int compare(const Arguments& arguments);
int config(const Arguments& arguments);
}  // namespace command

}  // namespace rulegen
