#include "pla_file.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/logic/pla.hpp"

namespace rulegen {
namespace {

using Words = std::vector<std::string_view>;

Words words_of(std::string_view line, std::string_view separators) {
  Words words;
  for (std::size_t start = 0; (start = line.find_first_not_of(separators, start)) != std::string_view::npos;) {
    words.push_back(line.substr(start, line.find_first_of(separators, start) - start));
    start += words.back().size();
    if (words.back().starts_with('#')) return {words.begin(), words.end() - 1};
  }
  return words;
}

/// Removes the first line, with whichever line end it has, and returns it.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

class PlaReader {
 public:
  explicit PlaReader(std::string_view source) : source_(source) {}

  PlaFile read(std::string_view text) && {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    while (!text.empty() && !ended_) {
      ++line_;
      read_line(trimmed(take_line(text)));
    }
    check_whole();
    if (!lists_dont_cares_) file_.dont_care.clear();
    if (!file_.lists_off) file_.off.clear();
    return std::move(file_);
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const { throw InputError("{}, line {}: {}", source_, line_, cause); }

  void read_line(std::string_view line) {
    if (line.empty() || line.starts_with('#')) return;
    if (std::ranges::any_of(line, [](unsigned char byte) { return (byte < ' ' && byte != '\t') || byte == 0x7f; })) {
      refuse("this is not plain text; save the PLA as ASCII or UTF-8");
    }
    if (!line.starts_with('.')) return read_cube(words_of(line, " \t|"));
    const Words words = words_of(line, " \t");
    read_keyword(lower_case(words.front()), {words.begin() + 1, words.end()});
  }

  void read_keyword(const std::string& keyword, const Words& values) {
    if (keyword == ".i") {
      if (file_.inputs > 0) refuse("a second .i line");
      file_.inputs = count(keyword, values, 1, max_pla_inputs);
    } else if (keyword == ".o") {
      const std::size_t outputs = count(keyword, values, 1, max_pla_bytes);
      if (outputs > 1) refuse(fmt::format("the PLA has {} outputs, and only one can be simplified", outputs));
    } else if (keyword == ".p") {
      announced_cubes_ = count(keyword, values, 0, max_pla_bytes);
    } else if (keyword == ".ilb") {
      file_.input_names.assign(values.begin(), values.end());
    } else if (keyword == ".ob") {
      if (values.size() != 1) refuse(".ob must name one output");
      file_.output_name = values.front();
    } else if (keyword == ".type") {
      read_type(values.size() == 1 ? lower_case(values.front()) : "");
    } else if (keyword == ".e" || keyword == ".end") {
      ended_ = true;
    } else {
      refuse(fmt::format("{:?} is not one of .i, .o, .p, .ilb, .ob, .type and .e", keyword.substr(0, 40)));
    }
  }

  std::size_t count(const std::string& keyword, const Words& values, std::size_t least, std::size_t most) const {
    const double value = values.size() == 1 ? parse_number(values.front()).value_or(-1) : -1;
    if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most)) {
      refuse(fmt::format("{} needs a whole number from {} to {}", keyword, least, most));
    }
    return static_cast<std::size_t>(value);
  }

  void read_type(const std::string& type) {
    if (type != "f" && type != "fd" && type != "fr" && type != "fdr") refuse(".type must be f, fd, fr or fdr");
    lists_dont_cares_ = type.starts_with("fd");
    file_.lists_off = type.ends_with('r');
  }

  void read_cube(const Words& words) {
    if (file_.inputs == 0) refuse("expected .i and the number of inputs before any cube");
    std::string symbols;
    for (const std::string_view word : words) symbols += word;
    if (symbols.size() != file_.inputs + 1 || (words.size() > 1 && words.back().size() > 1)) {
      refuse(fmt::format("expected {} input symbols and one output symbol", file_.inputs));
    }
    const char output = symbols.back();
    symbols.pop_back();
    std::ranges::replace(symbols, '2', '-');
    if (const std::size_t stray = symbols.find_first_not_of("01-"); stray != std::string::npos) {
      refuse(fmt::format("input {} is {:?}, not 0, 1 or -", stray + 1, symbols.substr(stray, 1)));
    }
    add_cube({std::move(symbols), line_}, output);
  }

  /// The digits 2, 3 and 4 are the format's older spellings.
  void add_cube(PlaCube cube, char output) {
    ++cubes_;
    if (output == '1' || output == '4') {
      file_.on.push_back(std::move(cube));
    } else if (output == '-' || output == '2') {
      file_.dont_care.push_back(std::move(cube));
    } else if (output == '0') {
      file_.off.push_back(std::move(cube));
    } else if (output != '~' && output != '3') {
      refuse(fmt::format("the output is {:?}, not 1, 0, - or ~", std::string(1, output)));
    }
  }

  void check_whole() const {
    if (file_.inputs == 0) throw InputError("{}: not a PLA, since no .i line gives the number of inputs", source_);
    if (!file_.input_names.empty() && file_.input_names.size() != file_.inputs) {
      throw InputError("{}: .ilb names {} inputs, but .i says {}", source_, file_.input_names.size(), file_.inputs);
    }
    // People edit cubes and leave .p as it was, so a wrong count alone is no fault.
    if (!ended_ && cubes_ < announced_cubes_) {
      refuse(fmt::format("the file seems cut short: it has no .e, and {} of {} cubes", cubes_, announced_cubes_));
    }
  }

  std::string_view source_;
  PlaFile file_;
  std::size_t line_ = 0;
  std::size_t cubes_ = 0;
  std::size_t announced_cubes_ = 0;
  bool lists_dont_cares_ = true;
  bool ended_ = false;
};

}  // namespace

PlaFile read_pla(std::string_view text, std::string_view source) {
  if (text.size() > max_pla_bytes) throw InputError("{}: a PLA may have at most {} bytes", source, max_pla_bytes);
  return PlaReader(source).read(text);
}

std::string pla_text(const PlaFile& file) {
  std::string text = fmt::format(".i {}\n.o 1\n", file.inputs);
  if (!file.input_names.empty()) text += fmt::format(".ilb {}\n", joined(file.input_names, " "));
  if (!file.output_name.empty()) text += fmt::format(".ob {}\n", file.output_name);
  text += fmt::format(".p {}\n", file.on.size());
  for (const PlaCube& cube : file.on) text += cube.inputs + " 1\n";
  return text + ".e\n";
}

}  // namespace rulegen
