#pragma once

#include <functional>
#include <tuple>
#include <vector>

#include "kernels.hpp"
#include "program.hpp"

namespace rulegen::importer {

/// Runs a Program on one block of rows after another. Each variable is a small buffer with its value for every row of
/// the block, so a step is one loop in vector instructions, and the buffers stay in the cache from step to step. They
/// are its only state, so each thread needs its own Executor and all can share the Program.
class Executor {
 public:
  /// Gives `block_rows` numbers of a column, which it may put in the spare buffer.
  using Source = std::function<const double*(std::size_t column, Buffer<double>& spare)>;

  explicit Executor(const Program& program);

  void run(const Source& source);
  /// One of the program's outputs, in the precision that it has.
  template <class Real>
  const Real* output(std::size_t index) {
    return buffer<Real>(program_.outputs[index].variable());
  }

 private:
  template <class Real>
  struct Memory {
    std::array<Buffer<Real>, 3> spare;
    std::vector<Buffer<Real>> buffers;
    std::vector<const Real*> operands;
    std::vector<Real*> results;
  };

  template <class Real>
  Memory<Real>& memory() {
    return std::get<Memory<Real>>(memory_);
  }
  template <class Real>
  Real* buffer(Variable variable) {
    return memory<Real>().buffers[variable].data();
  }
  /// Each of these is valid until its next call.
  template <class Real>
  std::span<const Real* const> operand_buffers(std::span<const Cell> operands);
  template <class Real>
  std::span<Real* const> result_buffers(const Step& step);

  template <class Real>
  void run_step(const Step& step, const Source& source);
  template <class Real>
  void apply(Op op, const Step& step);
  template <class Real>
  void apply(const Dense<Real>& layer, const Step& step);

  const Program& program_;
  std::tuple<Memory<float>, Memory<double>> memory_;
};

}  // namespace rulegen::importer
