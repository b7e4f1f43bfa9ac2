#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/core/version.hpp"
#include "rulegen/logic/pla.hpp"
#include "rulegen/report/export.hpp"

namespace rulegen {
namespace {

/// One command's options, which fill in the command line when they are parsed.
class CommandSyntax {
 public:
  CommandSyntax(CLI::App& program, CommandLine& line, const char* name, Command command, const char* summary)
      : given(line.arguments), app_(*program.add_subcommand(name, summary)) {
    app_.callback([&line, command] { line.command = command; });
  }

  CLI::Option* value(const char* name, const char* type, const std::string& help,
                     const std::function<void(const std::string&)>& take) {
    return app_.add_option_function<std::string>(name, take, help)->type_name(type)->take_last();
  }
  CLI::Option* values(const char* name, const char* type, std::vector<std::string>& field, const char* help) {
    return app_.add_option(name, field, help)->type_name(type)->allow_extra_args(name[0] != '-');
  }
  void flag(const char* name, bool& field, const char* help) { app_.add_flag(name, field, help); }
  void examples(const char* lines) { app_.footer(fmt::format("Examples:{}", lines)); }

  /// An option that stands for a setting.
  CLI::Option* setting(const char* name, const char* type, const char* key, const char* help) {
    return value(name, type, help, [&options = given.settings.options, name, key](const std::string& text) {
      options.push_back({key, {text}, Assignment::Form::exact, name});
    });
  }
  void file(const char* name, const char* help) {
    value(name, "", help, [&file = given.file](const std::string& text) { file = text; })->required();
  }
  void table(const char* help) { setting("TABLE", "", "data.file", help)->required(); }
  void target() { setting("--target", "COLUMN", "data.target", "The label column, by name or number from 1"); }
  void threshold() {
    setting("--threshold", "P", "decision.threshold",
            "Decide on the rarer class, or decision.class, from this probability");
  }
  /// A flag that stands for a setting.
  void switch_on(const char* name, const char* key, const char* help) {
    app_.add_flag_callback(
        name,
        [&options = given.settings.options, name, key] {
          options.push_back({key, {"true"}, Assignment::Form::exact, name});
        },
        help);
  }
  void sets() { values("--set", "KEY=VALUE", given.settings.sets, "Any setting; `rulegen config` lists them"); }
  void number(const char* name, std::optional<std::size_t>& field, const char* help) {
    value(name, "N", help, [&field, name](const std::string& text) { field = count(name, text); });
  }
  void premises() { number("--premises", given.premises, "Take the largest member of a front.json within N premises"); }
  void allow_unseen() {
    flag("--allow-unseen", given.allow_unseen, "Go on even if most answers rest on new categories or blanks");
  }

  static std::uint64_t count(const char* option, const std::string& text) {
    try {
      return static_cast<std::uint64_t>(checked_number(text, {0, 1e15}, true));
    } catch (const InputError& error) {
      throw InputError("{}: {}", option, error.what());
    }
  }

  Arguments& given;

 private:
  CLI::App& app_;
};

void add_job_options(CommandSyntax& syntax) {
  syntax.values("CONFIG", "", syntax.given.settings.files, "YAML files of settings; later ones and options win");
  syntax.setting("--data", "FILE", "data.file", "The table: CSV, TSV, .data or ARFF, plain or gzip");
  syntax.target();
  syntax.setting("--test", "FILE", "data.test", "A test table; without it, a share of the rows is held out");
  syntax.setting("--network", "FILE", "network.file", "An ONNX network to use in place of training one");
  syntax.threshold();
  syntax.switch_on("--scores", "rules.scores", "Let rules use scores, which add up points");
  syntax.switch_on("--standalone", "rules.standalone",
                   "Find rules that each hold alone, and leave the other rows undecided");
  syntax.setting("--out", "DIR", "run.out", "The folder for the results (default: rulegen-out)");
  syntax.setting("--seed", "N", "seed", "Starts every random choice");
  syntax.sets();
  syntax.flag("--overwrite", syntax.given.overwrite,
              "Replace the folder's results, unless they are this run's, unfinished");
}

void add_run(CLI::App& program, CommandLine& line) {
  CommandSyntax syntax(program, line, "run", command::run,
                       "Find rules for a table; the same line resumes a stopped run");
  add_job_options(syntax);
  syntax.examples(R"(
  rulegen run --data churn.csv --target churned --out churn
  rulegen run --data churn.csv --network model.onnx --set rules.max_total_premises=20
  mpirun -np 8 rulegen run job.yaml --set run.time_limit=2h)");
}

void add_train(CLI::App& program, CommandLine& line) {
  CommandSyntax syntax(program, line, "train", command::train, "Train the network only, and save it as ONNX");
  add_job_options(syntax);
  syntax.examples(R"(
  rulegen train --data churn.csv --out churn
  rulegen train --data churn.csv --set network.hidden=64,32 --set network.activation=tanh)");
}

void add_inspect(CLI::App& program, CommandLine& line) {
  CommandSyntax syntax(program, line, "inspect", command::inspect, "Show how a table is read, and what is left out");
  syntax.table("The table");
  syntax.target();
  syntax.sets();
  syntax.examples(R"(
  rulegen inspect churn.csv
  rulegen inspect wdbc.data --target 2 --set data.header=false)");
}

void add_predict(CLI::App& program, CommandLine& line) {
  CommandSyntax syntax(program, line, "predict", command::predict, "Predict each row of a table, as CSV");
  syntax.file("MODEL", "A rules.json, a front.json with --premises, or an .onnx file");
  syntax.table("The table, or - for the standard input");
  syntax.flag("--explain", syntax.given.explain, "Add the reason, and the smallest change that alters the prediction");
  syntax.values("--fixed", "COLUMNS", syntax.given.fixed, "Columns that cannot change, such as age,sex")
      ->delimiter(',');
  syntax.setting("--network", "FILE", "network.file", "The ONNX network to check each change against");
  syntax.threshold();
  syntax.flag("--json", syntax.given.json, "Print a JSON object for each row");
  syntax.values("--id", "COLUMN", syntax.given.ids, "Copy this column to the output");
  syntax.allow_unseen();
  syntax.premises();
  syntax.sets();
  syntax.examples(R"(
  rulegen predict churn/rules.json new.csv --id customer --explain > scored.csv
  rulegen predict churn/rules.json new.csv --explain --fixed age --network churn/network.onnx --json
  zcat new.csv.gz | rulegen predict churn/network.onnx -)");
}

void add_evaluate(CLI::App& program, CommandLine& line) {
  CommandSyntax syntax(program, line, "evaluate", command::evaluate, "Measure rules on any table");
  syntax.file("RULES", "A rules.json, or a front.json with --premises");
  syntax.table("The table, or - for the standard input");
  syntax.target();
  syntax.setting("--network", "FILE", "network.file", "The ONNX network to measure fidelity against");
  syntax.threshold();
  syntax.value("--by", "COLUMN", "Also give the figures for each group of this column",
               [&line](const std::string& text) { line.arguments.by = text; });
  syntax.premises();
  syntax.flag("--json", syntax.given.json, "Print the figures as JSON");
  syntax.allow_unseen();
  syntax.sets();
  syntax.examples(R"(
  rulegen evaluate churn/rules.json june.csv --network churn/network.onnx
  rulegen evaluate churn/front.json june.csv --premises 8 --json)");
}

void add_export(CLI::App& program, CommandLine& line) {
  CommandSyntax syntax(program, line, "export", command::export_rules, "Print rules as text or as code");
  syntax.file("RULES", "A rules.json, or a front.json with --premises");
  syntax
      .value("--to", "FORMAT", "One of " + joined(export_formats()),
             [&line](const std::string& text) { line.arguments.format = text; })
      ->required();
  syntax.premises();
  syntax.examples(R"(
  rulegen export churn/rules.json --to sql
  rulegen export churn/front.json --premises 8 --to python > churn_rules.py)");
}

void add_simplify(CLI::App& program, CommandLine& line) {
  CommandSyntax syntax(program, line, "simplify", command::simplify, "Minimise a one-output PLA");
  syntax.file("PLA", "A file in the Berkeley PLA format");
  syntax.given.steps = default_pla_steps;
  syntax.value("--steps", "N", fmt::format("The budget of the exact search (default: {})", default_pla_steps),
               [&line](const std::string& text) { line.arguments.steps = CommandSyntax::count("--steps", text); });
  syntax.examples("\n  rulegen simplify 9sym.pla > 9sym-minimal.pla");
}

void add_compare(CLI::App& program, CommandLine& line) {
  CommandSyntax syntax(program, line, "compare", command::compare,
                       "Compare island configurations; the same line does the missing runs");
  syntax.file("STUDY", "A YAML file of datasets, configurations and seeds");
  syntax.setting("--out", "DIR", "run.out", "The folder for the results (default: rulegen-study)");
  syntax.setting("--data", "FILE", "data.file", "A table to use in place of the study's datasets");
  syntax.target();
  syntax.setting("--network", "FILE", "network.file", "An ONNX network to use in place of training one");
  syntax.sets();
  syntax.flag("--dry-run", syntax.given.dry_run, "List the runs, and do none");
  syntax.number("--task", syntax.given.task, "Do only run N, counted from 0, as a task of a job array");
  syntax.number("--tasks", syntax.given.tasks, "Split the runs into N shares, of which --task names one");
  syntax.flag("--summary", syntax.given.summary, "Only summarise the runs that are done");
  syntax.examples(R"(
  rulegen compare configs/studies/small.yaml --out small
  rulegen compare configs/studies/topology.yaml --data churn.csv --out churn-topology
  mpirun -np 16 rulegen compare study.yaml --out study
  rulegen compare study.yaml --out study --task 3 --tasks 20)");
}

void add_config(CLI::App& program, CommandLine& line) {
  CommandSyntax syntax(program, line, "config", command::config,
                       "Print every setting and its meaning, as YAML to edit");
  syntax.values("CONFIG", "", syntax.given.settings.files, "YAML files whose values to show in place of the defaults");
  syntax.sets();
  syntax.flag("--markdown", syntax.given.markdown, "Print the reference page instead");
  syntax.examples(R"(
  rulegen config > job.yaml
  rulegen config job.yaml --set islands.count=32)");
}

void add_commands(CLI::App& program, CommandLine& line) {
  for (const auto add : {add_run, add_train, add_inspect, add_predict, add_evaluate, add_export, add_simplify,
                         add_compare, add_config}) {
    add(program, line);
  }
}

/// The one of `names` that `word` is a slip for, or else all of them.
std::string choices_text(const std::string& word, std::span<const std::string> names) {
  const std::string nearest = nearest_word(word, names);
  const bool close = word.starts_with(nearest) || std::ranges::is_permutation(word, nearest) ||
                     3 * edit_distance(lower_case(word), nearest) <= nearest.size();
  return close ? fmt::format("did you mean '{}'?", nearest) : fmt::format("there are {}.", joined(names));
}

[[noreturn]] void refuse_arguments(const CLI::App& chosen, const CLI::ParseError& error) {
  const std::vector<std::string> unused = chosen.remaining();
  const auto unknown = std::ranges::find_if(
      unused, [](const std::string& word) { return word.starts_with('-') && word != "-" && word != "--"; });
  if (unknown == unused.end()) throw InputError("{}; see `rulegen {} --help`", error.what(), chosen.get_name());
  std::vector<std::string> names;
  for (const CLI::Option* option : chosen.get_options()) {
    if (option->nonpositional() && option != chosen.get_help_ptr()) names.push_back(option->get_name());
  }
  const std::string word = unknown->substr(0, unknown->find('='));
  throw InputError("{0} has no option '{1}'; {2} See `rulegen {0} --help`", chosen.get_name(), word,
                   choices_text(word, names));
}

[[noreturn]] void refuse_usage(const CLI::App& program, const CLI::ParseError& error, const char* first_word) {
  const auto chosen = program.get_subcommands();
  if (!chosen.empty() && chosen[0]->get_name() == first_word) refuse_arguments(*chosen[0], error);
  std::vector<std::string> names;
  for (const CLI::App* known : program.get_subcommands({})) names.push_back(known->get_name());
  if (first_word == nullptr || *first_word == '-') {
    throw InputError("give a command first: {}; see `rulegen --help`", joined(names));
  }
  throw InputError("unknown command '{}'; {} See `rulegen --help`", first_word, choices_text(first_word, names));
}

}  // namespace

CommandLine parse_command_line(int count, const char* const* words) {
  CommandLine line;
  CLI::App program("Draws if-then rules from a neural network trained on a table.", "rulegen");
  program.set_version_flag("--version", fmt::format("rulegen {}", version()));
  program.require_subcommand(1);
  // Newer versions of CLI11 would reflow the examples as prose.
  [](auto& formatter) {
    if constexpr (requires { formatter.enable_footer_formatting(false); }) formatter.enable_footer_formatting(false);
  }(*program.get_formatter());
  add_commands(program, line);
  program.footer(R"(Examples:
  rulegen run --data churn.csv --out churn
  rulegen predict churn/rules.json new.csv
  rulegen run --help

Exit codes: 0 done; 2 bad input or settings; 3 done, but no rule base reaches rules.min_fidelity;
75 stopped with a checkpoint, run again to go on; 1 otherwise.)");
  try {
    program.parse(count, words);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    program.exit(request, text);
    return {.text = text.str()};
  } catch (const CLI::ParseError& error) {
    refuse_usage(program, error, words[1]);
  }
  return line;
}

}  // namespace rulegen
