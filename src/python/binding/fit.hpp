#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "frame.hpp"
#include "rulegen/model/model.hpp"
#include "rulegen/pipeline/settings.hpp"

namespace rulegen::python {

/// Told of the stage and of how much of it is done, on the calling thread. It may throw. False stops the search, which
/// then gives its best rules so far.
using Watcher = std::function<bool(const std::string& stage, double share)>;

struct FitRequest {
  Frame frame;  ///< With the labels and weights, in the columns that the settings name.
  Settings settings;
  std::shared_ptr<Model> model;  ///< Null when the settings say what the model is.
  Watcher watcher;
  bool numbers = false;       ///< Whether the caller wants rules that give numbers.
  bool only_prepare = false;  ///< Stop before the search, with the files of a prepared run.
};

struct Fitted {
  std::map<std::string, std::string> files;  ///< By name, as `rulegen run` writes them.
  std::vector<std::string> model_classes;
  std::vector<std::string> log;
  std::vector<std::string> ignored;  ///< A sentence for each setting that had no effect.
};

/// The stages of a run, on rows in memory. Throws InputError, and whatever the model and the watcher throw.
Fitted fit(FitRequest request);

}  // namespace rulegen::python
