// Reports reductions with the wrong kind of axis, and stores that drop a fraction.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/arithmetic/conditions.h"
#include "analysis/tir/scalar_rules.h"
#include "analysis/tir/warnings.h"

namespace tvmscript::analysis::tir {
namespace {

using ir::Scalar;

bool is_whole_number(const Scalar* value) {
  while (value->is(Scalar::Kind::cast) || value->is(Scalar::Kind::broadcast)) {
    value = value->operands[0];
    if (!value->dtype.is_any_float()) return true;
  }
  // A constant has been folded by now; `check_stored_number` has seen it.
  return !value->is_symbolic || value->is_call("floor") || value->is_call("ceil") ||
         value->is_call("round") || value->is_call("trunc") || value->is_call("nearbyint");
}

void report_lossy(Context& context, const ir::Store& store) {
  const ir::Buffer& buffer = *store.target->buffer;
  context
      .report(
          rules::lossy_store, store.value_span,
          fmt::format("this value is {}, but {} holds {}, so its fraction is dropped",
                      ir::to_string(store.written_dtype), buffer.name, ir::to_string(buffer.dtype)))
      .note(buffer.span, fmt::format("{} is declared here", buffer.name));
}

void check_store(Context& context, const ir::Store& store) {
  if (store.written_dtype.is_any_float() && store.target->dtype.is_integral() &&
      !store.value->is_opaque && !is_whole_number(store.value))
    report_lossy(context, store);
}

bool has_several_values(const ir::Axis& axis) {
  return !axis.domain.extent->is_opaque && axis.domain.extent->constant() != 1;
}

bool holds_load(const Scalar* scalar) {
  return scalar->is(Scalar::Kind::load) ||
         std::any_of(scalar->operands.begin(), scalar->operands.end(), holds_load);
}

// A recurrence, such as a running sum, reads other elements of what it writes.
bool reads_other_element(const ir::Store& store) {
  bool is_found = false;
  ir::for_each_node(store.value, [&](const Scalar* node) {
    is_found |= node->is(Scalar::Kind::load) && node->buffer == store.target->buffer &&
                !ir::structurally_equal(node, store.target);
  });
  return is_found;
}

void check_reduction_axes(Context& context, const ir::Block& block) {
  // Among several statements, one may well fill a cache along the reduction.
  const auto* store = ir::only<ir::Store>(block.body);
  if (!store) return;
  for (const ir::Axis& axis : block.axes) {
    if (axis.kind != ir::Axis::Kind::reduce || !has_several_values(axis) ||
        reads_other_element(*store))
      continue;
    // An index that is loaded, as in a histogram, may pick the same element again.
    auto is_axis = [&](const Scalar* index) {
      return arithmetic::uses(index, axis.variable) && !holds_load(index);
    };
    if (std::none_of(store->target->operands.begin(), store->target->operands.end(), is_axis))
      continue;
    context
        .report(rules::reduction_indexes_output, store->target->span,
                fmt::format("{} is a reduction axis, but it picks the element of {} that is "
                            "written; make it spatial",
                            axis.variable->text, store->target->buffer->name))
        .note(axis.span, fmt::format("{} is declared here", axis.variable->text));
    return;
  }
}

bool is_used_in(const ir::Statements& body, const Scalar* variable) {
  bool is_used = false;
  ir::for_each_statement(body, [&](const ir::Statement& statement) {
    is_used |= statement.is(ir::Statement::Kind::opaque);
    ir::for_each_scalar(statement, [&](const Scalar* scalar) {
      is_used |= scalar->is_opaque || arithmetic::uses(scalar, variable);
    });
  });
  return is_used;
}

bool has_constant_index(const Scalar* value) {
  const auto is_constant = [](const Scalar* index) { return !index->is_symbolic; };
  return std::ranges::any_of(value->operands,
                             value->is(Scalar::Kind::load) ? +is_constant : has_constant_index);
}

void check_init(Context& context, const ir::Block& block) {
  auto is_spatial = [](const ir::Axis& axis) { return axis.kind == ir::Axis::Kind::spatial; };
  if (!block.has_init || !block.matches.empty() ||
      !std::all_of(block.axes.begin(), block.axes.end(), is_spatial))
    return;
  // Where every axis picks what is initialised, the reduction runs inside the block, which is
  // sound.
  for (const ir::Axis& axis : block.axes) {
    if (!has_several_values(axis) || is_used_in(block.init, axis.variable)) continue;
    context
        .report(rules::init_without_reduction, block.init_span,
                fmt::format("this block has no reduction axis, so T.init runs again for each value "
                            "of {}; make {} a reduction axis",
                            axis.variable->text, axis.variable->text))
        .note(axis.span, fmt::format("{} is declared spatial here", axis.variable->text));
    return;
  }
  // TVM turns a reduction axis of extent 1 into the index 0, and leaves its `T.init` behind.
  const auto* store = ir::only<ir::Store>(block.body);
  if (store && !has_constant_index(store->value) && !block.axes.empty() &&
      std::ranges::all_of(block.axes, has_several_values)) {
    context.report(
        rules::init_without_reduction, block.init_span,
        fmt::format("this block has no reduction axis, so T.init resets {} before every update",
                    store->target->buffer->name));
  }
}

// The block that is all that `body` runs, in whatever loops.
const ir::Block* sole_block(const ir::Statements& body) {
  const auto* loop = ir::only<ir::Loop>(body);
  return loop != nullptr ? sole_block(loop->body) : ir::only<ir::Block>(body);
}

// Whether each value of `variable` starts the same sum of `block` again.
bool restarts_sum(const ir::Block& block, const Scalar* variable) {
  const auto* start = ir::only<ir::Store>(block.init);
  const auto* update = ir::only<ir::Store>(block.body);
  if (!start || !update || block.is_open || !block.matches.empty() ||
      !ir::structurally_equal(start->target, update->target) || is_used_in(block.init, variable) ||
      (block.value != nullptr && arithmetic::uses(block.value, variable)))
    return false;
  bool is_summed = false;
  for (const ir::Axis& axis : block.axes) {
    if (axis.value->is_opaque) return false;
    if (!arithmetic::uses(axis.value, variable)) continue;
    if (axis.kind == ir::Axis::Kind::reduce || is_used_in(block.init, axis.variable)) return false;
    is_summed |= arithmetic::uses(update->value, axis.variable);
  }
  return is_summed;
}

// Nothing else in the loop takes a sum before the next iteration clears it.
void check_init_in_loop(Context& context, const ir::Loop& loop) {
  const ir::Block* block = loop.mode == ir::Loop::Mode::serial ? sole_block(loop.body) : nullptr;
  if (block == nullptr || !block->has_init ||
      std::ranges::count(block->axes, ir::Axis::Kind::reduce, &ir::Axis::kind) == 0)
    return;
  const auto axis = std::ranges::find(block->axes, loop.variable, &ir::Axis::value);
  if (axis == block->axes.end() || axis->kind != ir::Axis::Kind::spatial ||
      !has_several_values(*axis) || loop.range.extent->constant() == 1 ||
      !restarts_sum(*block, loop.variable))
    return;
  context
      .report(rules::init_without_reduction, block->init_span,
              fmt::format("{0} picks no element of the output, so T.init runs again for each of "
                          "its values; make {0} a reduction axis",
                          axis->variable->text))
      .note(axis->span, fmt::format("{} is declared spatial here", axis->variable->text));
}

void check_nested_init(Context& context, const ir::Block& outer) {
  const ir::Block* inner = outer.has_init ? sole_block(outer.body) : nullptr;
  if (inner == nullptr || !inner->has_init) return;
  for (const ir::Axis& axis : outer.axes) {
    if (axis.kind != ir::Axis::Kind::reduce || !has_several_values(axis) ||
        !restarts_sum(*inner, axis.variable))
      continue;
    context
        .report(rules::init_without_reduction, inner->init_span,
                fmt::format("this T.init runs again for each value of the outer reduction axis {}, "
                            "and clears the sum; the outer T.init is enough",
                            axis.variable->text))
        .note(outer.init_span, "the outer T.init");
    return;
  }
}

}  // namespace

void check_stored_number(Context& context, const ir::Store& store) {
  const double number = store.value->floating;
  if (store.target->dtype.is_integral() && number != std::trunc(number))
    report_lossy(context, store);
}

void check_stores(Context& context, const ir::PrimFunction& function) {
  ir::for_each_statement(function.body, [&](const ir::Statement& statement) {
    if (const auto* store = statement.as<ir::Store>()) check_store(context, *store);
    if (const auto* block = statement.as<ir::Block>(); block && !block->is_open) {
      check_reduction_axes(context, *block);
      check_init(context, *block);
      check_nested_init(context, *block);
    }
    if (const auto* loop = statement.as<ir::Loop>()) check_init_in_loop(context, *loop);
  });
}

}  // namespace tvmscript::analysis::tir
