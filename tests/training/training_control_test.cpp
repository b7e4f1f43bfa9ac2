#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/vector.hpp>
#include <fstream>
#include <set>
#include <sstream>

#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/reader/read.hpp"
#include "support/files.hpp"
#include "training_support.hpp"

namespace rulegen::test::training {
namespace {

TrainingState through_archive(const TrainingState& state) {
  std::stringstream bytes;
  boost::archive::binary_oarchive(bytes) << state;
  TrainingState loaded;
  boost::archive::binary_iarchive(bytes) >> loaded;
  return loaded;
}

/// Interrupts training at every chance, checks the result against one run, and returns the states that it saved.
std::vector<TrainingState> check_resuming(const Dataset& data, const Settings& settings) {
  std::vector<TrainingState> saved;
  const TrainingObserver interrupting{[&](const TrainingState& state) {
    saved.push_back(through_archive(state));
    return false;
  }};
  auto network = train_network(training_data(data), options_with(settings), 1, interrupting);
  while (!network) {
    const TrainingState state = saved.back();
    network = train_network(training_data(data), options_with(settings), 1, interrupting, &state);
  }
  const TrainedNetwork whole = train(data, settings);
  CHECK((network->onnx == whole.onnx));
  CHECK(network->curve.csv() == whole.curve.csv());
  CHECK(network->description == whole.description);
  return saved;
}

}  // namespace

TEST_CASE("interrupted training resumes to the same bytes") {
  SECTION("within epochs, with validation") {
    const auto saved = check_resuming(mixed_table(3000, 3), {{"epochs", {"12"}}});
    CHECK(std::ranges::count_if(saved, [](const TrainingState& state) { return state.position > 0; }) >= 3);
  }
  SECTION("for a number") { CHECK(check_resuming(mixed_amounts(3000), {{"epochs", {"20"}}}).size() >= 2); }
  SECTION("row by row") {
    CHECK(check_resuming(mixed_table(500, 3), {{"model", {"perceptron"}}, {"epochs", {"200"}}}).size() >= 3);
  }
  SECTION("in the trial of a small table of categories, and after it") {
    Made data(300);
    data.categories("a", 5, [](std::size_t row) { return row % 5; }).categories("b", 7, [](std::size_t row) {
      return row % 7;
    });
    data.labelled(2, [](std::size_t row) { return row % 5 == row % 7; });
    std::set<TrainingState::Stage> stages;
    for (const TrainingState& state : check_resuming(data, {})) stages.insert(state.stage);
    CHECK(stages == std::set{TrainingState::Stage::trial, TrainingState::Stage::noise_free});
  }
}

TEST_CASE("training that release 0.1 began goes on as it would have there") {
  std::ifstream file(source_path("tests/training/fixtures/state-0.1.0.bin"), std::ios::binary);
  TrainingState state;
  boost::archive::binary_iarchive(file, boost::archive::no_header) >> state;
  REQUIRE(state.curve.epochs.size() < 40);
  state = through_archive(state);

  auto reading = defaults<DataOptions>();
  reading.file = source_path("configs/data/wisconsin.csv");
  const Dataset data = read_dataset(reading);
  const auto options = options_with({{"hidden", {"3"}}, {"batch", {"1"}}, {"epochs", {"41"}}});
  const LearningCurve curve = train_network(training_data(data), options, 1, {}, &state).value().curve;
  CHECK(curve.epochs[39].loss == Approx(0.0751486).epsilon(0.003));
  CHECK(curve.epochs[40].loss == Approx(0.0742297).epsilon(0.003));
}

TEST_CASE("the order of the columns does not change the network") {
  const Made data = mixed_table(200, 3);
  Made turned = data;
  std::ranges::reverse(turned.features.columns);
  const Settings settings = {{"inputs", {GENERATE("scaled", "raw")}}, {"epochs", {"5"}}};
  CHECK(imported_answers(train(turned, settings), turned.features).probabilities ==
        imported_answers(train(data, settings), data.features).probabilities);
}

TEST_CASE("validation rows share no group with the rows that train") {
  // Each person has ten equal rows and a label by coin, which only a network that has met the person can know.
  constexpr std::size_t people = 210;
  const auto draw = [](std::size_t row, const std::string& what) { return Random(row % people, what).unit(); };
  Made data(10 * people);
  for (const std::string name : {"a", "b", "c", "d", "e", "f"}) {
    data.numbers(name, [&](std::size_t row) { return draw(row, name); });
  }
  data.labelled(2, [&](std::size_t row) { return draw(row, "label") < 0.5; });
  const auto validated = [&] {
    return train(data, {{"epochs", {"15"}}, {"validation_fraction", {"0.3"}}}).curve.epochs.back().validation_accuracy;
  };
  CHECK(validated() > 0.85);
  for (std::size_t row = 0; row < data.features.rows; ++row) data.groups.push_back(static_cast<int>(row % people));
  CHECK(validated() < 0.7);
}

TEST_CASE("a state from another network is refused") {
  const Dataset data = mixed_table(50, 2);
  const TrainingState state{{1, 2, 3}};
  CHECK_THROWS_WITH(train_network(training_data(data), options_with({}), 1, {}, &state), Says("another table"));
}

TEST_CASE("the network depends on the seed and not on the threads") {
  const Dataset data = GENERATE(true, false) ? mixed_table(1200, 3) : mixed_amounts(1200);
  const Settings threaded = {{"hidden", {"250", "200"}}, {"batch", {"1000"}}, {"epochs", {"2"}}};
  const int before = thread_count();
  set_thread_count(1);
  const std::string alone = train(data, threaded).onnx;
  CHECK((train(data, threaded, 2).onnx != alone));
  set_thread_count(3);
  CHECK((train(data, threaded).onnx == alone));
  set_thread_count(before);
}

TEST_CASE("early stopping keeps the epoch with the lowest validation loss, and reports each epoch") {
  Made data = mixed_table(2000, 2);
  Random random(3);
  for (ClassId& label : data.labels) label ^= random.chance(0.3) ? 1 : 0;
  std::size_t reported = 0;
  const TrainingObserver counting{
      {}, [&](const LearningCurve& curve, std::size_t) { reported += curve.epochs.size() == reported + 1; }};
  const TrainedNetwork network = train_network(training_data(data), options_with({}), 1, counting).value();

  const LearningCurve& curve = network.curve;
  CHECK(curve.stopped == StopReason::validation);
  CHECK(reported == curve.epochs.size());
  CHECK(&*std::ranges::min_element(curve.epochs, {}, &Epoch::validation_loss) == &curve.epochs[curve.kept_epoch - 1]);
  CHECK(curve.kept_epoch < curve.epochs.size());
  CHECK((train(data, {{"epochs", {std::to_string(curve.kept_epoch)}}}).onnx == network.onnx));
}

TEST_CASE("the learning curve is a CSV with empty cells where nothing validated") {
  const std::string header = "epoch,loss,accuracy,validation_loss,validation_accuracy\n";
  CHECK(LearningCurve{{{0.5, 0.75}}}.csv() == header + "1,0.5,0.75,,\n");
  CHECK(LearningCurve{{{0.5, 0.75, 0.25, 1}}, true}.csv() == header + "1,0.5,0.75,0.25,1\n");
}

TEST_CASE("a diverging loss is reported with its remedy") {
  Made data = mixed_table(200, 2);
  CHECK_THROWS_WITH(train(data, {{"optimizer", {"sgd"}}, {"rate", {"1000"}}}),
                    Says("diverged") && Says("network.rate"));
  data.numbers("vast", [](std::size_t row) { return 1e200 * static_cast<double>(row); });
  const std::string model = GENERATE("mlp", "perceptron", "sigmoid");
  CHECK_THROWS_WITH(train(data, {{"inputs", {"raw"}}, {"model", {model}}}), Says("network.inputs"));
}

TEST_CASE("settings that cannot work are refused by name") {
  const Dataset data = mixed_table(50, 2);
  CHECK_THROWS_WITH(train(data, {{"model", {"perceptron"}}, {"hidden", {"3"}}}), Says("network.hidden"));
  CHECK_THROWS_WITH(train(data, {{"hidden", {"4096", "4096", "4096"}}}), Says("the limit is"));
  CHECK_THROWS_WITH(options_with({{"hidden", {"8", "0"}}}), Says("network.hidden: 0 is outside"));
  CHECK_THROWS_WITH(options_with({{"stop", {"soon"}}}), Says("'soon' is not one of"));
  CHECK_THROWS_WITH(train(Made(4).labelled(2, [](std::size_t row) { return row % 2; })),
                    Says("made.csv: there is no column"));
}

TEST_CASE("settings read back as they were given") {
  for (const auto& [key, value] : std::vector<Settings::value_type>{{"hidden", {"8", "4"}},
                                                                    {"hidden", {"none"}},
                                                                    {"hidden", {"auto"}},
                                                                    {"stop", {"plateau", "validation"}},
                                                                    {"rate", {"0.4"}},
                                                                    {"batch", {"auto"}}}) {
    TrainingOptions options = options_with({{key, value}});
    CHECK(table_of(options).find("network." + key).get() == value);
  }
}

}  // namespace rulegen::test::training
