#include <array>

#include "rulegen/config/settings_text.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/random.hpp"
#include "rulegen/pipeline/settings.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace rulegen {
namespace {

using Words = std::vector<std::string>;

Settings from_yaml(std::string_view text) {
  const test::TempFolder folder;
  return load_settings({.files = {folder.write("job.yaml", text)}});
}

Settings from_sets(const Words& sets) { return load_settings({.sets = sets}); }

}  // namespace

TEST_CASE("Settings files give the same values however they are typed") {
  const std::string text = GENERATE(
      "seed: 7\nislands:\n  count: 3\ndata:\n  ignore: [id, Full name]\n",
      "seed: 7\nislands.count: 3\ndata.ignore:\n- id\n- Full name",
      "\xef\xbb\xbfseed: 7\r\nislands:\r\n    count: 3\r\ndata:\r\n    ignore: id, Full name\r\n",
      "# mine\rseed: 7\rislands:\r  count: 3\rdata.ignore: [id, Full name]\r",
      "---\n# mine\nSeed: '7'  # lucky\nIslands: {Count: 3.0}\n\t\ndata.ignore: [\"id\", 'Full name']\n...\n",
      "format: rulegen-settings\nversion: 1\nseed: 7e0\nsearch:\nrules: {}\nislands:\n  count: 3\n  topology: ~\n"
      "data.ignore: [id, Full name]\n---\n",
      R"({"seed": 7, "islands": {"count": 3}, "data": {"ignore": ["id", "Full name"]}})");
  CAPTURE(text);
  CHECK(config_yaml(from_yaml(text)) ==
        config_yaml(from_sets({"seed=7", "islands.count=3", "data.ignore=id,Full name"})));
  CHECK(from_yaml(text).data.ignore == Words{"id", "Full name"});
}

TEST_CASE("A mistake in a settings file is named with its line") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"seed: 1\nislands:\n  cuont: 3\n", "line 3: unknown setting 'islands.cuont'; did you mean 'islands.count'?"},
      {"seed: 1\ntopology: ring\n", "line 2: unknown setting 'topology'; did you mean 'islands.topology'?"},
      {"seed: 1\nseed: 2\n", "line 2: 'seed' is given twice"},
      {"islands:\n  count: 3\nislands.count: 4\n", "line 3: 'islands.count' is given twice"},
      {"\nseed: many\n", "line 2: seed: 'many' is not a number"},
      {"search:\n  crossover_rate: 0,8\n", "line 2: search.crossover_rate: '0,8' is not a number"},
      {"search:\n  crossover_rate: 80\n", "line 2: search.crossover_rate: 80 is outside 0 to 1"},
      {"seed: [1, 2]\n", "line 1: seed: takes one value"},
      {"islands:\n\tcount: 3\n", "line 2: indented with a tab"},
      {"islands:\n  count:3\n", "line 1: 'islands' is a section"},
      {"islands:\n\u00a0 count: 3\n", "line 2: has a no-break space"},
      {"seed:\u00a03\n", "line 1: has a no-break space"},
      {"```yaml\nseed: 3\n```\n", "line 1: a Markdown fence"},
      {"seed=3\n", "line 1: expected YAML lines of 'key: value'"},
      {"seed: 1\ndata.file: \"C:\\data\\x.csv\"\n", "backslash in single quotes"},
      {"data.missing: [none, null]\n", "item 2 of the list is not text; put it in quotes"},
      {"seed: 1\n---\nseed: 2\n", "line 3: a second YAML document"},
      {"version: 2\nfuture: 1\n", "line 1: format version 2 needs a newer rulegen"},
      {"format: rulegen-rules\n", "the format is 'rulegen-rules'"},
      {"data: &again\n  more: *again\n", "nested too deeply"},
  }));
  CHECK_THROWS_AS(from_yaml(text), InputError);
  CHECK_THROWS_WITH(from_yaml(text), Says("job.yaml") && Says(message));
}

TEST_CASE("Paths are relative to their file, and the command line wins") {
  const test::TempFolder folder;
  const std::string first = folder.write("first.yaml", "seed: 2\ndata: {file: a.csv, test: /b.csv, target: x}\n");
  const std::string second = folder.write("second.yaml", "seed: 3\ndata.target: y\n");
  const Settings settings = load_settings({{first, second}, {{"seed", {"4"}}}, {"network.file=n.onnx"}});
  CHECK(settings.data.file == folder.path() / "a.csv");
  CHECK(settings.data.test == "/b.csv");
  CHECK(settings.data.target == "y");
  CHECK(settings.imported.file == "n.onnx");
  CHECK(settings.seed == 4);
}

TEST_CASE("--set takes lists with or without brackets") {
  CHECK(from_sets({"data.missing=?, n/a"}).data.missing == Words{"?", "n/a"});
  CHECK(from_sets({"data.missing=[?,null]"}).data.missing == Words{"?", "null"});
  CHECK(from_sets({R"(data.ignore=[id, "a, b"])"}).data.ignore == Words{"id", "a, b"});
  CHECK(from_sets({"data.ignore=a=b"}).data.ignore == Words{"a=b"});
  CHECK(from_sets({"data.ignore=id", "data.ignore="}).data.ignore.empty());
  CHECK(from_sets({"data.target=a, b"}).data.target == "a, b");
  CHECK_THROWS_WITH(from_sets({"seed"}), Says("expected key=value"));
}

TEST_CASE("Any text comes back unchanged from config.yaml") {
  const Words pieces = {"?", "-", ":", " ", "#", ",", "[", "]", "{", "}", "\"", "'", "\\",   "\n",  "\r",  "\t",
                        "~", "*", "&", "!", "|", ">", "%", "@", "`", "é", "a",  "1", "null", "yes", "\x1b"};
  Random random(1);
  const auto word = [&] {
    std::string text = random.pick(pieces);
    while (random.chance(0.5)) text += random.pick(pieces);
    return text;
  };
  for (int round = 0; round < 200; ++round) {
    auto settings = defaults<Settings>();
    settings.seed = random() >> 12;
    settings.data.target = word();
    settings.data.group = word();
    settings.data.names = {word(), word(), word(), word()};
    settings.limits.exclude = {word()};
    const Settings read = from_yaml(config_yaml(settings));
    REQUIRE(read.seed == settings.seed);
    REQUIRE(read.data.target == settings.data.target);
    REQUIRE(read.data.group == settings.data.group);
    REQUIRE(read.data.names == settings.data.names);
    REQUIRE(read.limits.exclude == settings.limits.exclude);
  }
}

TEST_CASE("Every key is declared once, and takes its own default back") {
  auto settings = defaults<Settings>();
  const SettingTable table = table_of(settings);
  for (const Setting& setting : table.settings()) {
    CAPTURE(setting.key);
    CHECK(&table.find(setting.key) == &setting);
    CHECK(setting.get() == setting.fallback);
  }
  CHECK(config_yaml(from_yaml(config_yaml(settings))) == config_yaml(settings));
}

TEST_CASE("docs/settings.md is current") {
  auto settings = defaults<Settings>();
  const bool current =
      read_file(test::source_path("docs/settings.md"), 1 << 20) == settings_markdown(table_of(settings));
  INFO("run: build/bin/rulegen config --markdown > docs/settings.md");
  CHECK(current);
}

TEST_CASE("Settings that do not go together are refused") {
  const auto check = [](Words sets) {
    sets.emplace_back("data.file=t.csv");
    check_settings(from_sets(sets));
  };
  const Words probe = {"search.fitness=probe",        "network.inputs=attributes", "sample.cuts=mean",
                       "rules.selection=paper",       "search.mutation=position",  "search.improve=false",
                       "search.survival=generational"};
  const auto probe_with = [&](const char* change) {
    Words sets = probe;
    sets.emplace_back(change);
    check(sets);
  };
  CHECK_NOTHROW(check(probe));
  CHECK_THROWS_WITH(probe_with("network.file=n.onnx"), Says("a network that rulegen trains"));
  CHECK_THROWS_WITH(probe_with("network.inputs=scaled"), Says("network.inputs: attributes"));
  CHECK_THROWS_WITH(probe_with("sample.cuts=learned"), Says("sample.cuts: mean"));
  CHECK_THROWS_WITH(probe_with("rules.selection=front"), Says("rules.selection: paper"));
  CHECK_THROWS_WITH(probe_with("rules.exclude=age"), Says("data.ignore"));
  CHECK_THROWS_WITH(probe_with("islands.variants=improve=true"), Says("search.improve: false"));
  CHECK_THROWS_WITH(check({"network.file=n.onnx", "data.answers=said"}), Says("keep one"));
  CHECK_THROWS_WITH(check({"network.classes=a,b"}), Says("--network"));
  CHECK_THROWS_WITH(check({"run.show_genes=true"}), Says("sample.cuts: mean"));
  CHECK_THROWS_WITH(check({"islands.topology=hypercube", "islands.count=6"}), Says("hypercube"));
  CHECK_THROWS_WITH(probe_with("search.improve=true"), Says("search.improve: false"));
  CHECK_THROWS_WITH(check({"islands.count=auto", "islands.variants=size=3"}), Says("islands.variants"));
  CHECK_THROWS_WITH(check_settings(defaults<Settings>()), Says("--data"));
}

}  // namespace rulegen
