#include "schedule.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace rulegen::importer {
namespace {

/// Depth first, so that a column is loaded, imputed and scaled while it is in the cache.
std::vector<Step> needed_steps(const Builder& builder, std::span<const Cell> outputs) {
  std::vector<Step> ordered;
  std::vector<bool> seen(builder.steps().size());
  std::vector<std::pair<const Step*, std::size_t>> path;  // With the number of operands visited.
  const auto visit = [&](Cell cell) {
    if (cell.constant() || seen[builder.step_of(cell.variable())]) return;
    seen[builder.step_of(cell.variable())] = true;
    path.emplace_back(&builder.steps()[builder.step_of(cell.variable())], 0);
  };
  for (const Cell output : outputs) {
    for (visit(output); !path.empty();) {
      auto& [step, visited] = path.back();
      if (visited < step->operands.size()) {
        visit(step->operands[visited++]);
      } else {
        ordered.push_back(*step);
        path.pop_back();
      }
    }
  }
  return ordered;
}

std::vector<std::size_t> count_reads(const Program& program, std::size_t variables) {
  std::vector<std::size_t> reads(variables);
  for (const Cell output : program.outputs) ++reads[output.variable()];
  for (const Step& step : program.steps) {
    for (const Cell operand : step.operands) {
      if (!operand.constant()) ++reads[operand.variable()];
    }
  }
  return reads;
}

/// Moves an added constant into a unit's bias, or a ReLU into its floor. False if `producer` cannot take it.
template <class Real>
bool absorb(Step& producer, std::size_t unit, Op op, double number) {
  const auto* layer = std::get_if<DenseLayer<Real>>(&producer.action);
  if (layer == nullptr || (*layer)->floors[unit] != -infinity || std::isnan(number)) return false;
  if (op == Op::add) (*layer)->biases[unit] += static_cast<Real>(number);
  if (op == Op::maximum) (*layer)->floors[unit] = static_cast<Real>(number);
  return op == Op::add || op == Op::maximum;
}

void fuse_into_layers(std::vector<Step>& steps, std::span<const std::size_t> reads) {
  std::vector<std::pair<Step*, std::size_t>> made_at(reads.size());
  for (Step& step : steps) {
    for (std::size_t unit = 0; unit < step.results.size(); ++unit) made_at[step.results[unit]] = {&step, unit};
    const auto* op = std::get_if<Op>(&step.action);
    if (op == nullptr || step.operands.size() != 2 || !step.operands[1].constant()) continue;
    const Variable sum = step.operands[0].variable();
    const double number = step.operands[1].number();
    const auto [producer, unit] = made_at[sum];
    if (reads[sum] == 1 &&
        (absorb<float>(*producer, unit, *op, number) || absorb<double>(*producer, unit, *op, number))) {
      producer->results[unit] = step.results[0];
      made_at[step.results[0]] = made_at[sum];
      step.results.clear();
    }
  }
  std::erase_if(steps, [](const Step& step) { return step.results.empty(); });
}

class BufferPool {
 public:
  Variable take() {
    if (free_.empty()) return size_++;
    const Variable buffer = free_.back();
    free_.pop_back();
    return buffer;
  }
  void give_back(Variable buffer) { free_.push_back(buffer); }
  std::size_t size() const { return size_; }

 private:
  std::vector<Variable> free_;
  Variable size_ = 0;
};

/// Whether a step is a later part of a wide layer. It adds to the earlier sums in their own buffers, which is safe as
/// nothing else reads those.
template <class Real>
bool continues(const Step& step) {
  const auto* layer = std::get_if<DenseLayer<Real>>(&step.action);
  return layer != nullptr && (*layer)->continues;
}

void assign_buffers(Program& program, const Builder& builder, std::vector<std::size_t> reads) {
  BufferPool single;
  BufferPool full;
  const auto pool = [&](Variable variable) -> BufferPool& {
    return builder.precision_of(variable) == Precision::single ? single : full;
  };
  std::vector<Variable> buffers(reads.size());
  for (Step& step : program.steps) {
    const bool in_place = continues<float>(step) || continues<double>(step);
    for (std::size_t i = 0; i < step.results.size(); ++i) {
      if (in_place) ++reads[step.operands[i].variable()];  // So its buffer is not given back.
      buffers[step.results[i]] = in_place ? buffers[step.operands[i].variable()] : pool(step.results[i]).take();
    }
    for (Cell& operand : step.operands) {
      if (operand.constant()) continue;
      const Variable read = operand.variable();
      if (--reads[read] == 0) pool(read).give_back(buffers[read]);
      operand = Cell::of(buffers[read]);
    }
    for (Variable& result : step.results) {
      if (reads[result] == 0) pool(result).give_back(buffers[result]);
      result = buffers[result];
    }
  }
  for (Cell& output : program.outputs) output = Cell::of(buffers[output.variable()]);
  program.single_buffers = single.size();
  program.full_buffers = full.size();
}

}  // namespace

Program schedule(const Builder& builder, std::vector<Cell> outputs) {
  Program program{needed_steps(builder, outputs), std::move(outputs)};
  std::vector<std::size_t> reads = count_reads(program, builder.variable_count());
  fuse_into_layers(program.steps, reads);
  assign_buffers(program, builder, std::move(reads));
  return program;
}

}  // namespace rulegen::importer
