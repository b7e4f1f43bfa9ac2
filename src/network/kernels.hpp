#pragma once

#include <array>
#include <span>
#include <vector>

#include "program.hpp"

namespace rulegen::importer {

/// Few enough that a layer's inputs and outputs stay in the nearest caches, and whole vectors, so that every row goes
/// through the same instructions.
constexpr std::size_t block_rows = 120;

/// One variable, for a block of rows.
template <class Real>
struct alignas(32) Buffer : std::array<Real, block_rows> {};

/// `result` is none of the operands.
template <class Real>
void run_op(Op op, Real* result, const std::array<const Real*, 3>& operands);

double fold_op(Op op, const std::array<double, 3>& operands);

template <class Real>
void run_line_op(LineOp op, std::span<const Real* const> operands, std::span<Real* const> results);

std::vector<double> fold_line_op(LineOp op, std::span<const double> operands);

/// The sum of each table's chosen row.
template <class Real>
void sum_tables(const Dense<Real>& layer, std::span<const double* const> table_rows, std::span<Real* const> results);

/// The results hold the layer's start already, if it has one.
template <class Real>
void run_dense(const Dense<Real>& layer, std::span<const Real* const> inputs, std::span<Real* const> results);

/// Writes the first `rows` rows of the buffers in `columns`, one row after another.
void write_by_rows(std::span<const float* const> columns, std::size_t rows, float* to);

}  // namespace rulegen::importer
