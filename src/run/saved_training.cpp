#include "saved_training.hpp"

#include "rulegen/cluster/stop.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/stopwatch.hpp"
#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

void say_epoch(const LearningCurve& curve, std::size_t epoch_limit) {
  const Epoch& last = curve.epochs.back();
  const std::string accuracy = fmt::format(", {} accuracy {}", curve.validated ? "validation" : "training",
                                           percent_text(curve.validated ? last.validation_accuracy : last.accuracy));
  say("Epoch {} of at most {}: loss {:.4g}{}", curve.epochs.size(), epoch_limit, last.loss,
      curve.numbers ? "" : accuracy);
}

}  // namespace

std::optional<TrainedNetwork> train_with_checkpoints(const Inputs& inputs, const Settings& settings,
                                                     RunCheckpoint& checkpoint) {
  constexpr double seconds_between_lines = 5;
  const double interval = settings.job.checkpoint_interval;
  Stopwatch since_saved;
  Stopwatch since_said;
  TrainingObserver observer;
  observer.keep_going = [&](const TrainingState& state) {
    const bool stop = should_stop();
    if (stop || (interval > 0 && since_saved.seconds() >= interval)) {
      checkpoint.save(checkpoint_part::training, state);
      since_saved = {};
    }
    return !stop;
  };
  observer.on_epoch = [&](const LearningCurve& curve, std::size_t epoch_limit) {
    if (since_said.seconds() < seconds_between_lines) return;
    say_epoch(curve, epoch_limit);
    since_said = {};
  };

  const auto saved = checkpoint.load<TrainingState>(checkpoint_part::training);
  log_line(saved ? fmt::format("Training resumes in epoch {}", saved->curve.epochs.size() + 1)
                 : "Training the network");
  return train_on(inputs, settings, observer, saved ? &*saved : nullptr);
}

}  // namespace rulegen
