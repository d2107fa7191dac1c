// Blocks, with their axes, regions, predicate and initialisation.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/tir/accesses.h"
#include "analysis/tir/builder.h"
#include "analysis/tir/builtins.h"
#include "analysis/tir/host_symbols.h"
#include "analysis/tir/rules.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::tir {
namespace {

using AxisKind = ir::Axis::Kind;

void report_repeated(Context& context, const Call& call, std::string_view advice = {}) {
  context.report(rules::repeated_declaration, call.node[0].span(),
                 fmt::format("this block already has a `{}`{}", call.spelling(), advice));
}

Value block(Context& context, const Arguments& arguments) {
  auto* block = make_statement<ir::Block>(context, arguments.span());
  if (arguments.has("name")) block->name = to_text(context, arguments["name"]).value_or("");
  if (!block->name.empty() && !context.tir->block_suffix.empty()) {
    block->name = context.arena.copy(std::string(block->name) + context.tir->block_suffix);
  }
  block->is_realized = Context::truth(arguments["no_realize"].value) != true;
  return make_construct(context, {frame_of(block, Frame::Kind::block)});
}

Value init(Context& context, const Arguments& arguments) {
  ir::Block* block = context.tir->current_block(arguments.call);
  if (block == nullptr) return {};
  if (std::exchange(block->has_init, true)) {
    report_repeated(context, arguments.call);
    return {};
  }
  block->init_span = arguments.span();
  return make_construct(context, {{.body = &block->init, .span = arguments.span()}});
}

Value where(Context& context, const Arguments& arguments) {
  Operand predicate = arguments["predicate"];
  if (const auto number = predicate.value.integer(); number == 0 || number == 1) {
    predicate.value = Value::of_boolean(number == 1);
  }
  const ir::Scalar* condition = to_condition(context, predicate, arguments.call.spelling());
  if (ir::Block* block = context.tir->current_block(arguments.call)) {
    if (block->value != nullptr) {
      report_repeated(context, arguments.call, "; join the conditions with `and`");
      block->is_open = true;
    }
    block->value = condition;
    context.tir->predicate_spans[block] = arguments.span();
  }
  return Value::none();
}

// Clears `is_complete` if one of them cannot be read.
std::vector<ir::Region> listed_regions(Context& context, const Arguments& arguments,
                                       bool& is_complete) {
  std::vector<Operand> operands(arguments.rest.begin(), arguments.rest.end());
  if (operands.size() == 1 && operands[0].value.is_sequence()) {
    const Operand list = operands[0];
    operands.clear();
    for (size_t i = 0; i < list.value.items().size(); ++i) operands.push_back(item_of(list, i));
  }
  std::vector<ir::Region> regions;
  for (const Operand& operand : operands) {
    if (auto region = as_region(context, operand.value)) {
      regions.push_back(std::move(*region));
    } else if (operand.value.buffer() != nullptr || !operand.value.holds_opaque()) {
      report_argument(context, operand, "an element or a slice of a buffer");
    }
  }
  is_complete &= regions.size() == operands.size();
  return regions;
}

Value regions(Context& context, const Arguments& arguments) {
  bool is_complete = !arguments.call.is_open;
  std::vector<ir::Region> listed = listed_regions(context, arguments, is_complete);
  if (ir::Block* block = context.tir->current_block(arguments.call)) {
    const bool is_read = arguments.name == "reads";
    if (std::exchange(is_read ? block->declares_reads : block->declares_writes, true)) {
      report_repeated(context, arguments.call, "; list all regions in one call");
      block->is_open = true;
    }
    (is_read ? block->reads : block->writes) = std::move(listed);
    if (is_complete) {
      grammar::Span& span = is_read ? block->reads_span : block->writes_span;
      span = arguments.span();
      span.begin = arguments.call.node.callee().span().end;
    }
  }
  return Value::none();
}

bool are_different_constants(const ir::Attribute& left, const ir::Attribute& right) {
  const bool is_constant =
      left.is(ir::Attribute::Kind::integer) || left.is(ir::Attribute::Kind::string);
  return is_constant && left.kind == right.kind &&
         (left.integer != right.integer || left.text != right.text);
}

// Dictionaries under one key are merged, at any depth.
void merge(Context& context, std::vector<ir::NamedAttribute>& entries,
           std::span<const ir::NamedAttribute> added, grammar::Span span) {
  for (const ir::NamedAttribute& entry : added) {
    const auto old = std::find_if(entries.begin(), entries.end(),
                                  [&](const auto& other) { return other.name == entry.name; });
    if (old == entries.end()) {
      entries.push_back(entry);
    } else if (old->value.is(ir::Attribute::Kind::dictionary)) {
      std::vector<ir::NamedAttribute> inner(old->value.entries.begin(), old->value.entries.end());
      merge(context, inner, entry.value.entries, span);
      old->value.entries = context.arena.copy(inner);
    } else if (are_different_constants(old->value, entry.value)) {
      context.report(rules::repeated_declaration, span,
                     fmt::format(R"(the attribute "{}" already has another value)", entry.name));
    }
  }
}

Value block_attributes(Context& context, const Arguments& arguments) {
  const auto entries = to_annotations(context, arguments["attrs"]);
  if (ir::Block* block = context.tir->enclosing_block(arguments.call)) {
    merge(context, block->annotations, entries, arguments["attrs"].node.span());
  }
  return Value::none();
}

// Unlike the block's other parts, in every version an axis must stand directly in it.
Value add_axes(Context& context, const Arguments& arguments, const std::vector<ir::Axis>& axes) {
  ir::Block* block = context.tir->direct_block(arguments.call);
  std::vector<Value> variables;
  for (const ir::Axis& axis : axes) {
    if (block != nullptr) block->axes.push_back(axis);
    variables.push_back(block != nullptr ? Value(axis.variable) : Value());
  }
  return variables.size() == 1 ? variables[0] : Value::list(context.arena, variables);
}

ir::Extent to_domain(Context& context, const Operand& operand) {
  const ir::Scalar* start = nullptr;
  const ir::Scalar* stop = nullptr;
  const ir::Scalar* range = operand.value.scalar();
  if (operand.value.is_sequence() && operand.value.items().size() >= 2) {
    start = to_index(context, item_of(operand, 0));
    stop = to_index(context, item_of(operand, 1));
    const ir::Scalar* extent = simplified_distance(context, start, stop);
    if (extent->constant()) return {start, extent};
  } else if (range != nullptr && range->is(ir::Scalar::Kind::reference)) {
    const ir::Scalar* opaque = ir::make_opaque(context.arena, {});
    context.cannot_know(operand.node.span(), "this domain of an axis");
    return {opaque, opaque};
  } else {
    stop = to_index(context, operand);
    start = ir::make_integer(context.arena, 0,
                             stop->dtype.is_integral() ? stop->dtype : ir::dtypes::int32);
  }
  if (start->constant() == 0) return {start, stop};
  return {start, arithmetic::combine(context.arena, ir::Scalar::Kind::subtract, stop, start)};
}

template <AxisKind kind>
Value axis(Context& context, const Arguments& arguments) {
  ir::Extent domain = to_domain(context, arguments["dom"]);
  if (!domain.extent->is_opaque && !domain.extent->dtype.is_int()) {
    context.report(rules::invalid_block_axis, arguments["dom"].node.span(),
                   fmt::format("the extent of an axis must be a signed integer, but this is {}",
                               ir::to_string(domain.extent->dtype)));
    domain.extent = ir::make_opaque(context.arena, {});
  }
  const ir::Scalar* value = to_index(context, arguments["binding"]);
  if (!value->is_opaque && !value->dtype.is_int()) {
    context.report(rules::invalid_block_axis, arguments["binding"].node.span(),
                   fmt::format("an axis must be bound to a signed integer, but this is {}",
                               ir::to_string(value->dtype)));
    value = ir::make_opaque(context.arena, {});
  }
  ir::DType dtype =
      arguments.has("dtype") ? to_dtype(context, arguments["dtype"]) : ir::dtypes::int32;
  if (!dtype.is_opaque()) {
    dtype.bits = std::max({dtype.bits, domain.min->dtype.bits, domain.extent->dtype.bits});
  }
  return add_axes(
      context, arguments,
      {{kind, ir::make_variable(context.arena, {}, dtype), domain, value, arguments.span()}});
}

std::optional<ir::Extent> loop_domain(Context& context, const Operand& operand) {
  const ir::Scalar* variable = operand.value.scalar();
  for (const Frame& frame : context.tir->frames()) {
    if (frame.kind == Frame::Kind::loop && frame.statement->as<ir::Loop>()->variable == variable) {
      return frame.domain;
    }
  }
  if (!operand.value.holds_opaque()) {
    context.report(rules::invalid_block_axis, operand.node.span(),
                   "`T.axis.remap` takes only the variables of enclosing loops; bind anything "
                   "else with `T.axis.spatial` or `T.axis.reduce`");
  }
  return std::nullopt;
}

bool check_letters(Context& context, const Arguments& arguments, std::string_view letters) {
  const grammar::Span span = arguments["kinds"].node.span();
  const auto count = static_cast<int64_t>(arguments["bindings"].value.items().size());
  if (letters.find_first_not_of("SR") != std::string_view::npos) {
    context.report(
        rules::invalid_block_axis, span,
        fmt::format(R"(an axis is `S` (spatial) or `R` (reduce), but this says "{}")", letters));
    return false;
  }
  if (static_cast<int64_t>(letters.size()) == count) return true;
  context.report(rules::invalid_block_axis, span,
                 fmt::format("`{}` is given {} for {}", arguments.call.spelling(),
                             counted(static_cast<int64_t>(letters.size()), "letter"),
                             counted(count, "loop variable")));
  return false;
}

Value remap(Context& context, const Arguments& arguments) {
  const std::optional<std::string_view> letters = to_text(context, arguments["kinds"]);
  const Operand bindings = arguments["bindings"];
  if (!bindings.value.is_sequence()) report_argument(context, bindings, "a list of loop variables");
  if (!letters || !bindings.value.is_sequence() || !check_letters(context, arguments, *letters)) {
    return context.tir->add_opaque(arguments.span());
  }
  std::vector<ir::Axis> axes;
  const ir::Scalar* opaque = ir::make_opaque(context.arena, {});
  for (size_t i = 0; i < letters->size(); ++i) {
    const Operand binding = item_of(bindings, i);
    const std::optional<ir::Extent> domain = loop_domain(context, binding);
    if (!domain && !binding.value.holds_opaque()) return context.tir->add_opaque(arguments.span());
    const ir::Scalar* value = domain ? binding.value.scalar() : opaque;
    axes.push_back({(*letters)[i] == 'S' ? AxisKind::spatial : AxisKind::reduce,
                    ir::make_variable(context.arena, {}, value->dtype),
                    domain.value_or(ir::Extent{opaque, opaque}), value, arguments.span()});
  }
  return add_axes(context, arguments, axes);
}

constexpr std::string_view axis_signature = "dom, binding, dtype='int32'";

constexpr Builtin block_table[] = {
    {"sblock {block until 0.23}", "name='', no_realize=False, exec_scope='' {since 0.25}",
     "Opens a block: the unit of computation that a schedule transforms.", block},
    {"sblock_attr {block_attr until 0.23}", "attrs", "Sets annotations of the enclosing block.",
     block_attributes},
    {"init", "", "Holds the statements that run before the first step of a reduction.", init},
    {"where", "predicate", "Runs the block only where the condition holds.", where},
    {"reads", "*buffer_slices", "Declares the regions that the block reads.", regions},
    {"writes", "*buffer_slices", "Declares the regions that the block writes.", regions},
    {"axis.spatial, axis.S", axis_signature,
     "Declares an axis whose values each give another output element.", axis<AxisKind::spatial>},
    {"axis.reduce, axis.R", axis_signature, "Declares an axis over which the block accumulates.",
     axis<AxisKind::reduce>},
    {"axis.scan", axis_signature, "Declares an axis whose values must be taken in order.",
     axis<AxisKind::scan>},
    {"axis.opaque", axis_signature, "Declares an axis about which a schedule may assume nothing.",
     axis<AxisKind::opaque>},
    {"axis.remap", "kinds, bindings, dtype='int32'",
     "Declares an axis for each loop variable: S for spatial, R for reduction.", remap},
};

}  // namespace

std::span<const Builtin> block_builtins() { return block_table; }

}  // namespace tvmscript::analysis::tir
