// rulegen._core: only the passage of values between Python and C++. Arrays pass as plain buffers, so that one build
// works with every release of NumPy. rulegen/_core.pyi describes the functions.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <sstream>

#include "applied_rules.hpp"
#include "call.hpp"
#include "fit.hpp"
#include "rulegen/apply/feed_check.hpp"
#include "rulegen/apply/rule_input.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/version.hpp"
#include "rulegen/data/make_dataset.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/network/network.hpp"
#include "rulegen/report/export.hpp"

namespace py = pybind11;

namespace rulegen::python {
namespace {

using Texts = std::vector<std::string>;

template <class Cell>
std::span<Cell> cells_of(const py::buffer_info& buffer) {
  if (buffer.itemsize != sizeof(Cell) || PyBuffer_IsContiguous(buffer.view(), 'C') == 0)
    throw std::invalid_argument("the array has the wrong type or order");
  return {static_cast<Cell*>(buffer.ptr), static_cast<std::size_t>(buffer.size)};
}

template <class Cell>
std::vector<Cell> vector_of(const py::handle& array) {
  const py::buffer_info buffer = array.cast<py::buffer>().request();
  const std::span<Cell> cells = cells_of<Cell>(buffer);
  return {cells.begin(), cells.end()};
}

template <class Cell>
py::bytearray bytes_of(const std::vector<Cell>& cells) {
  return {reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(Cell)};
}

Answers answers_of(const py::tuple& said) {
  return {vector_of<ClassId>(said[0]), vector_of<float>(said[1]), vector_of<double>(said[2])};
}

/// A Frame, with a hold on the arrays that it points into.
struct HeldFrame {
  Frame frame;
  std::vector<py::buffer_info> buffers;

  HeldFrame(const py::list& columns, std::size_t rows) : frame{.rows = rows} {
    using Type = ColumnView::Type;
    for (const py::handle column : columns) {
      const py::buffer_info& cells = buffers.emplace_back(column.attr("cells").cast<py::buffer>().request());
      if (cells.ndim != 1 || static_cast<std::size_t>(cells.size) != rows)
        throw std::invalid_argument("the columns differ in length");
      const bool wide = cells.itemsize == sizeof(double);
      const bool real = cells.format.ends_with('d') || cells.format.ends_with('f');
      const Type type = real ? (wide ? Type::float64 : Type::float32) : (wide ? Type::int64 : Type::codes);
      frame.columns.push_back({column.attr("name").cast<std::string>(), type, cells.ptr, cells.strides[0],
                               column.attr("categories").cast<Texts>(), column.attr("dates").cast<bool>()});
    }
  }
};

/// A `rulegen._model.Adapter`, which the caller keeps alive, as a Model. It is asked only from the calling thread.
class PythonModel final : public Model {
 public:
  explicit PythonModel(py::handle adapter) : adapter_(adapter), name_(adapter.attr("name").cast<std::string>()) {
    learn();
  }

  const Texts& classes() const override { return classes_; }
  bool thread_safe() const override { return false; }
  bool has_probabilities() const override { return has_probabilities_; }
  std::pair<std::string, std::string> origin() const override { return {"From Python", name_}; }

  Answers answer(const Table& table) const override {
    const py::gil_scoped_acquire locked;
    py::dict columns;
    for (const Column& column : table.columns) {
      const py::object categories = column.numeric() ? py::none() : py::cast(column.categories);
      columns[py::str(column.name)] =
          py::make_tuple(column.numeric() ? bytes_of(column.numbers) : bytes_of(column.codes), categories);
    }
    return answers_of(adapter_.attr("answer_table")(columns));
  }

  Answers first_answers(const Dataset& training) override {
    Answers answers = answer_rows(training);
    const py::gil_scoped_acquire locked;
    learn();
    return answers;
  }

 private:
  /// A function shows only by its first answers what it gives.
  void learn() {
    classes_ = adapter_.attr("class_names").cast<Texts>();
    has_probabilities_ = adapter_.attr("has_probabilities").cast<bool>();
  }

  py::handle adapter_;
  std::string name_;
  Texts classes_;
  bool has_probabilities_ = false;
};

/// A text is read as after `--set KEY=`, and a list item by item.
Settings settings_of(const Texts& files, const py::dict& values) {
  SettingSources sources{files};
  for (const auto& [key, value] : values) {
    Assignment& assignment = sources.options.emplace_back(Assignment{key.cast<std::string>()});
    if (value.is_none()) {
      assignment.form = Assignment::Form::blank;
    } else if (py::isinstance<py::str>(value)) {
      assignment.value = {value.cast<std::string>()};
      assignment.form = Assignment::Form::bare;
    } else {
      assignment.value = value.cast<Texts>();
    }
  }
  return load_settings(sources);
}

py::dict setting_values(const Texts& files, const py::dict& values) {
  Settings settings = settings_of(files, values);
  py::dict all;
  for (const auto& [key, value] : current_values(table_of(settings))) all[py::str(key)] = py::cast(value);
  return all;
}

py::tuple fit_columns(const py::list& columns, std::size_t rows, const Texts& files, const py::dict& values,
                      const py::object& adapter, const py::function& watcher, bool numbers, bool only_prepare) {
  const HeldFrame held(columns, rows);
  FitRequest request{held.frame,
                     settings_of(files, values),
                     adapter.is_none() ? nullptr : std::make_shared<PythonModel>(adapter),
                     [&](const std::string& stage, double share) {
                       const py::gil_scoped_acquire locked;
                       return watcher(stage, share).cast<bool>();
                     },
                     numbers,
                     only_prepare};
  Fitted fitted;
  {
    const py::gil_scoped_release unlocked;
    fitted = fit(std::move(request));
  }
  py::dict contents;
  for (const auto& [name, bytes] : fitted.files) contents[py::str(name)] = py::bytes(bytes);
  return py::make_tuple(contents, fitted.model_classes, fitted.log, fitted.ignored);
}

std::string predict_columns(const RuleFile& file, const py::list& columns, const py::buffer& out, bool allow_unseen) {
  const py::buffer_info buffer = out.request(true);
  const HeldFrame held(columns, buffer.size);
  const PredictedRows rows = file.members.front().base.gives_numbers()
                                 ? PredictedRows{.numbers = cells_of<double>(buffer)}
                                 : PredictedRows{.deciding = cells_of<RuleIndex>(buffer)};
  const py::gil_scoped_release unlocked;
  return predict_frame(file, held.frame, rows, allow_unseen);
}

/// What the rules' decision makes of a model's answers: the names of the outcomes, then positions in them or numbers.
py::tuple decided(const RuleFile& file, const Answers& answers, const Texts& classes) {
  Decision decision = file.decision;
  decision.number = file.members.front().base.gives_numbers();
  const Outcomes outcomes = decision.decide(answers, classes);
  return py::make_tuple(decision.outcomes(classes),
                        decision.number ? bytes_of(outcomes.numbers) : bytes_of(outcomes.classes));
}

py::tuple network_outcomes(const RuleFile& file, const py::list& columns, std::size_t rows, const std::string& onnx) {
  const HeldFrame held(columns, rows);
  const Network network = Network::from_bytes(onnx, "network.onnx");
  Answers answers;
  {
    const py::gil_scoped_release unlocked;
    const Call call;
    answers = network.answer(make_later_table(held.frame.table(), wanted_by(network), file.layout));
  }
  return decided(file, answers, network.classes());
}

/// The output of one of the program's commands, for rules and rows in memory.
template <class Request>
std::string command_output(void (*command)(const Request&, std::ostream&), Request request, const RuleFile& file,
                           const HeldFrame& held) {
  const py::gil_scoped_release unlocked;
  const Call call;
  const Table table = held.frame.table();
  request.held = {&file, &table};
  request.data.file = Frame::source;
  std::ostringstream out;
  command(request, out);
  return std::move(out).str();
}

std::string explain_columns(const RuleFile& file, const py::list& columns, std::size_t rows, const Texts& fixed,
                            bool json, bool allow_unseen) {
  const PredictRequest request{
      .data = defaults<DataOptions>(), .explain = true, .allow_unseen = allow_unseen, .json = json, .fixed = fixed};
  return command_output(predict, request, file, {columns, rows});
}

std::string evaluate_columns(const RuleFile& file, const py::list& columns, std::size_t rows, const py::dict& roles,
                             const std::string& by, bool json, bool allow_unseen) {
  const EvaluateRequest request{
      .data = settings_of({}, roles).data, .json = json, .allow_unseen = allow_unseen, .by = by};
  return command_output(evaluate, request, file, {columns, rows});
}

py::dict describe(const RuleFile& file) {
  const RuleBase& base = file.members.front().base;
  py::list used, conclusions;
  for (const ColumnUse& use : columns_of(file)) used.append(use.name);
  for (const WantedColumn& dummy : untested_dummies(file)) used.append(dummy.name);
  for (RuleIndex rule = 0; rule <= base.rules.size(); ++rule) {
    conclusions.append(conclusion_of(base, rule)
                           .visit([](Conclusion::Undecided) -> py::object { return py::none(); },
                                  [](const Conclusion::OfScore& of) { return py::cast(of.score); },
                                  [](const auto& value) { return py::cast(value); }));
  }
  py::list figures;
  for (const RuleFigures& of : file.members.front().figures) {
    figures.append(py::dict(py::arg("rows") = of.rows, py::arg("precision") = of.precision,
                            py::arg("accuracy") = of.accuracy, py::arg("difference") = of.difference));
  }
  py::dict facts;
  facts["numbers"] = base.gives_numbers();
  facts["of_number"] = file.decision.class_name.empty() && (base.gives_numbers() || !file.decision.likeliest());
  facts["unfinished"] = file.unfinished;
  facts["used"] = used;
  facts["conditions"] = conditions_of(file);
  facts["conclusions"] = conclusions;
  facts["figures"] = figures;
  facts["scores"] = score_lines_of(file);
  facts["columns"] = file.layout.columns;
  facts["target"] = file.layout.target;
  facts["weights"] = file.layout.weights;
  facts["outcomes"] = file.decision.outcomes(file.layout.classes);
  return facts;
}

}  // namespace
}  // namespace rulegen::python

PYBIND11_MODULE(_core, module) {
  using namespace rulegen;
  using namespace rulegen::python;
  py::register_exception<InputError>(module, "InputError", PyExc_ValueError);
  module.attr("version") = std::string(version());
  module.def("setting_values", setting_values);
  module.def("fit", fit_columns);
  module.def("match_class", [](const std::string& name, const Texts& classes) { return match_class(name, classes); });
  module.def("named_column", [](const Texts& columns, const std::string& name, const std::string& key) {
    return named_column(columns, name, key);
  });

  py::class_<RuleFile>(module, "Rules")
      .def(py::init([](const std::string& json, const std::string& source, std::optional<std::size_t> premises) {
        const Call call;
        RuleFile file = one_rule_base(parse_rule_file(json, source), premises, source);
        file.front = false;
        return file;
      }))
      .def("describe", describe)
      .def("predict", predict_columns)
      .def("explain", explain_columns)
      .def("evaluate", evaluate_columns)
      .def("network_outcomes", network_outcomes)
      .def("model_outcomes", [](const RuleFile& file, const py::tuple& said,
                                const Texts& classes) { return decided(file, answers_of(said), classes); })
      .def("export", [](const RuleFile& file, const std::string& format) { return exported(file, format); });
}
