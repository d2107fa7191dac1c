// Loads, stores and regions of buffers.
#include "analysis/tir/accesses.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/tir/builder.h"
#include "analysis/tir/builtins.h"
#include "analysis/tir/host_symbols.h"
#include "analysis/tir/rules.h"
#include "analysis/tir/warnings.h"

namespace tvmscript::analysis::tir {
namespace {

using ir::Version;
using ScalarKind = ir::Scalar::Kind;

std::string buffer_name(const ir::Buffer* buffer) {
  return buffer->name.empty() ? "the buffer" : fmt::format("`{}`", buffer->name);
}

void report_index_count(Context& context, grammar::Span span, const ir::Buffer* buffer,
                        size_t count) {
  Diagnostic& diagnostic =
      context.report(rules::index_count, span,
                     fmt::format("{} has {}, but is given {}", buffer_name(buffer),
                                 counted(static_cast<int64_t>(buffer->shape.size()), "dimension"),
                                 counted(static_cast<int64_t>(count), "index", "indices")));
  if (buffer->span) diagnostic.note(buffer->span, "its shape is " + ir::describe(buffer->shape));
}

const ir::Scalar* one_like(Context& context, const ir::Scalar* index) {
  return ir::make_integer(context.arena, 1,
                          index->dtype.is_integral() ? index->dtype.element() : ir::dtypes::int32);
}

std::vector<Operand> index_operands(Context& context, const ir::Buffer* buffer,
                                    const Operand& index) {
  // An opaque index may be a tuple of any length.
  if (index.value.is_opaque() && buffer->has_rank && buffer->shape.size() != 1 &&
      !is_host_integer(context, index.value)) {
    return std::vector<Operand>(buffer->shape.size(), {Value(), index.node});
  }
  if (!index.value.is_sequence()) return {index};
  std::vector<Operand> operands;
  for (size_t i = 0; i < index.value.items().size(); ++i) operands.push_back(item_of(index, i));
  return operands;
}

struct SliceBounds {
  const ir::Scalar* start;
  const ir::Scalar* stop;
  const ir::Scalar* step;  // null if it is left out
};

SliceBounds slice_bounds(Context& context, const ir::Buffer* buffer, size_t dimension,
                         const Operand& slice) {
  const auto part = [&](size_t position, const ir::Scalar* otherwise) {
    const Value& value = slice.value.items()[position];
    const bool has_node = slice.node.is(grammar::Kind::slice) && slice.node[position];
    return value.is_none()
               ? otherwise
               : to_index(context, {value, has_node ? slice.node[position] : slice.node});
  };
  const ir::Scalar* size = dimension < buffer->shape.size() ? buffer->shape[dimension]
                                                            : ir::make_opaque(context.arena, {});
  return {part(0, ir::make_integer(context.arena, 0, ir::dtypes::int32)), part(1, size),
          part(2, nullptr)};
}

const ir::Scalar* vector_index(Context& context, const SliceBounds& bounds) {
  ir::Arena& arena = context.arena;
  const ir::Scalar* step = bounds.step != nullptr ? bounds.step : one_like(context, bounds.start);
  if (step->constant())
    step = arithmetic::cast(arena, one_like(context, bounds.start)->dtype, step);
  const ir::Scalar* length =
      arithmetic::combine(arena, ScalarKind::subtract, bounds.stop, bounds.start);
  length = arithmetic::combine(arena, ScalarKind::subtract,
                               arithmetic::combine(arena, ScalarKind::add, length, step), 1);
  const ir::Scalar* lanes = arithmetic::simplify(
      arena, arithmetic::combine(arena, ScalarKind::floor_divide, length, step),
      arithmetic::Variables::any);
  return lanes->constant() == 1 ? bounds.start : arithmetic::ramp(arena, bounds.start, step, lanes);
}

// Null after a report.
const ir::Scalar* element_load(Context& context, grammar::Span span, const ir::Buffer* buffer,
                               const std::vector<Operand>& operands) {
  if (buffer->has_rank && operands.size() != buffer->shape.size()) {
    report_index_count(context, span, buffer, operands.size());
    return nullptr;
  }
  ir::ScalarList indices;
  for (const Operand& operand : operands) {
    if (!indices.empty() && indices.back()->dtype.is_vector()) {
      context.report(rules::invalid_store, operands[indices.size() - 1].node.span(),
                     "only the last index of an access may be a vector");
      return nullptr;
    }
    indices.push_back(
        operand.value.is(Value::Kind::slice)
            ? vector_index(context, slice_bounds(context, buffer, indices.size(), operand))
            : to_index(context, operand));
    if (indices.back()->dtype.is_handle() && context.version >= Version::v26) {
      report_argument(context, operand, "an integer as an index");
      return nullptr;
    }
  }
  return make_load(context, buffer, indices, span);
}

Value make_slice(Context& context, grammar::Span span, const ir::Buffer* buffer,
                 const std::vector<Operand>& operands) {
  ir::Region region = whole_region(context, buffer, span);
  for (ir::Extent& extent : region.extents) {
    if (extent.extent->dtype.is_integral())
      extent.min = ir::make_integer(context.arena, 0, extent.extent->dtype);
  }
  region.extents.resize(std::max(region.extents.size(), operands.size()));
  for (size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].value.is(Value::Kind::slice)) {
      const SliceBounds bounds = slice_bounds(context, buffer, i, operands[i]);
      region.extents[i] = {bounds.start, simplified_distance(context, bounds.start, bounds.stop)};
    } else {
      const ir::Scalar* index = to_index(context, operands[i]);
      region.extents[i] = {index, one_like(context, index)};
    }
  }
  return context.arena.make<Slice>(std::move(region), operands.size());
}

bool has_step(Version version, const Value& index) {
  if (!index.is(Value::Kind::slice)) return false;
  const Value& step = index.items()[2];
  const bool is_one = step.integer() == 1 || (step.scalar() && step.scalar()->constant() == 1);
  return !step.is_none() && (version < Version::v25 || !is_one);
}

bool have_same_lanes(ir::DType left, ir::DType right) {
  return left.lanes == right.lanes && left.is_scalable == right.is_scalable;
}

const ir::Scalar* stored_value(Context& context, const ir::Scalar* target, const Operand& operand) {
  const ir::Scalar* opaque = ir::make_opaque(context.arena, {});
  const ir::Scalar* value = try_scalar(context, operand.value);
  const bool is_number =
      value != nullptr && (!value->dtype.is_handle() || target->dtype.is_handle());
  if (value != nullptr && (value->is_opaque || target->is_opaque)) return value;
  if (is_number && have_same_lanes(target->dtype, value->dtype)) return value;
  const auto* slice = operand.value.object_as<Slice>();
  if (slice != nullptr && (value == nullptr || slice->is_partial() || slice->is_chained)) {
    slice->report_as_number(context, operand.node.span());
  } else if (!is_number) {
    context.report(rules::invalid_store, operand.node.span(),
                   fmt::format("{} cannot be stored in {}", describe(operand.value),
                               buffer_name(target->buffer)));
  } else {
    context.report(
        rules::invalid_store, operand.node.span(),
        fmt::format("this value is {}, but the store to {} takes {}; the lanes must agree",
                    ir::to_string(value->dtype), buffer_name(target->buffer),
                    ir::to_string(target->dtype)));
  }
  return opaque;
}

}  // namespace

std::string Slice::describe() const {
  if (!is_partial()) return "a slice of " + buffer_name(region.buffer);
  return fmt::format("a region of {} ({} for {})", buffer_name(region.buffer),
                     counted(static_cast<int64_t>(index_count), "index", "indices"),
                     counted(static_cast<int64_t>(region.extents.size()), "dimension"));
}

Value Slice::attribute(Context& context, grammar::Node node, std::string_view name) {
  if (name == "buffer" || name == "source") return region.buffer;
  const ir::Scalar* vector = as_scalar(context);
  if (vector != nullptr && name == "astype") return scalar_attribute(context, node, vector, name);
  if (name != "astype")
    return context.cannot_know(node.span(), fmt::format("`.{}` of a region", name));
  report_as_number(context, node[0].span());
  return {};
}

Value Slice::subscript(Context& context, grammar::Node node, const Operand& index) {
  const std::vector<Operand> operands = index_operands(context, region.buffer, index);
  if (context.version < Version::v25 || index.value.holds_opaque() ||
      operands.size() > region.extents.size())
    return context.cannot_know(node.span(), "this part of a region");
  // The indices count from the start of the region, as in a buffer of its extents.
  ir::Buffer window = *region.buffer;
  window.shape.clear();
  for (const ir::Extent& extent : region.extents) window.shape.push_back(extent.extent);
  ir::Region part = make_slice(context, node.span(), &window, operands).object_as<Slice>()->region;
  part.buffer = region.buffer;
  for (size_t i = 0; i < part.extents.size(); ++i) {
    part.extents[i].min = arithmetic::combine(context.arena, ScalarKind::add, region.extents[i].min,
                                              part.extents[i].min);
  }
  return context.arena.make<Slice>(std::move(part), region.extents.size(), true);
}

void Slice::report_as_number(Context& context, grammar::Span span) const {
  if (is_partial()) return report_index_count(context, span, region.buffer, index_count);
  if (is_chained) return report_chained_index(context, span, region.buffer);
  if (context.version < Version::v27) {
    context.report(rules::invalid_store, span, "only the last index of an access may be a slice");
    return;
  }
  context.report(
      rules::other_version, span,
      "from TVM 0.27 a slice is a region and no vector; index with `T.Ramp(start, 1, lanes)`");
}

void report_chained_index(Context& context, grammar::Span span, const ir::Buffer* buffer) {
  context.report(
      rules::index_count, span,
      fmt::format("an element of {} takes all its indices in one pair of brackets, as in `[i, j]`",
                  buffer_name(buffer)));
}

const ir::Scalar* Slice::as_scalar(Context& context) {
  if (context.version >= Version::v27) return nullptr;
  ir::ScalarList indices;
  for (const auto& [min, extent] : region.extents) {
    if (extent->is_opaque) return ir::make_opaque(context.arena, {});
    if (!indices.empty() && indices.back()->dtype.is_vector()) return nullptr;
    const ir::Scalar* index = min;
    if (extent->constant() != 1)
      index = arithmetic::ramp(context.arena, min, one_like(context, min), extent);
    indices.push_back(index);
  }
  return make_load(context, region.buffer, indices, region.span);
}

const ir::Scalar* ScalarBuffer::as_scalar(Context& context) {
  return make_load(context, buffer, {ir::make_integer(context.arena, 0, ir::dtypes::int32)}, {});
}

const ir::Scalar* make_load(Context& context, const ir::Buffer* buffer,
                            const ir::ScalarList& indices, grammar::Span span) {
  ir::DType dtype = buffer->dtype;
  if (!indices.empty() && indices.back()->dtype.is_vector() && dtype.is_known()) {
    const ir::DType index = indices.back()->dtype;
    dtype = dtype.with_lanes(dtype.lanes * index.lanes, dtype.is_scalable || index.is_scalable);
  }
  return ir::make_scalar(context.arena, {.kind = ScalarKind::load,
                                         .dtype = dtype,
                                         .operands = indices,
                                         .buffer = buffer,
                                         .span = span});
}

Value index_buffer(Context& context, grammar::Node node, const ir::Buffer* buffer,
                   const Operand& index) {
  const std::vector<Operand> operands = index_operands(context, buffer, index);
  bool has_slice = false;
  for (const Operand& operand : operands) {
    has_slice |= operand.value.is(Value::Kind::slice);
    if (!has_step(context.version, operand.value)) continue;
    if (context.version < Version::v27) {
      const ir::Scalar* load = element_load(context, node.span(), buffer, operands);
      return load != nullptr ? Value(load) : Value();
    }
    if (!operand.value.holds_opaque()) {
      context.report(rules::other_version, operand.node.span(),
                     "from TVM 0.27 a slice has no step; index with `T.Ramp(start, step, lanes)`");
    }
    return {};
  }
  const size_t rank = buffer->has_rank ? buffer->shape.size() : operands.size();
  const bool is_partial = operands.size() < rank && context.version >= Version::v25;
  if (is_partial || (has_slice && operands.size() == rank)) {
    return make_slice(context, node.span(), buffer, operands);
  }
  const ir::Scalar* load = element_load(context, node.span(), buffer, operands);
  return load != nullptr ? Value(load) : Value();
}

const ir::Scalar* store_target(Context& context, grammar::Span span, const ir::Buffer* buffer,
                               const Operand& index) {
  return element_load(context, span, buffer, index_operands(context, buffer, index));
}

ir::Store* make_store(Context& context, const ir::Scalar* target, const Operand& value) {
  auto* store = make_statement<ir::Store>(context, target->span ? target->span : value.node.span());
  store->target = target;
  store->value_span = value.node.span();
  store->value = value_with_symbols(context, stored_value(context, target, value));
  store->written_dtype = store->value->dtype;
  check_stored_number(context, *store);
  if (store->written_dtype != target->dtype && target->dtype.is_known() &&
      have_same_lanes(store->written_dtype, target->dtype)) {
    store->value = checked_cast(context, store->value_span, target->dtype, store->value);
  }
  return store;
}

void report_not_a_buffer(Context& context, grammar::Node node, const Value& object) {
  if (object.holds_opaque()) return;
  std::string message = fmt::format("`{}` is {}, and only a buffer can be indexed here",
                                    node.text(), describe(object));
  const ir::Buffer* matched = nullptr;
  if (object.scalar() != nullptr && object.scalar()->dtype.is_handle() && context.tir != nullptr) {
    for (const ir::Parameter& parameter : context.tir->function.parameters) {
      if (parameter.variable == object.scalar()) matched = parameter.buffer;
    }
    message = fmt::format("`{}` is a handle, which cannot be indexed; {}", node.text(),
                          matched != nullptr ? "use the buffer " + buffer_name(matched)
                                             : "give it a shape with `T.match_buffer`");
  }
  Diagnostic& diagnostic = context.report(rules::invalid_store, node.span(), std::move(message));
  if (matched != nullptr && !matched->name.empty()) {
    diagnostic.fix("Index " + buffer_name(matched), {node.span(), std::string(matched->name)});
  }
}

std::optional<ir::Region> as_region(Context& context, const Value& value) {
  if (const auto* slice = value.object_as<Slice>()) return slice->region;
  const ir::Scalar* load = value.scalar();
  if (load == nullptr || !load->is(ScalarKind::load)) return std::nullopt;
  ir::Region region{.buffer = load->buffer, .span = load->span};
  for (const ir::Scalar* index : load->operands)
    region.extents.push_back({index, one_like(context, index)});
  return region;
}

ir::Region whole_region(Context& context, const ir::Buffer* buffer, grammar::Span span) {
  ir::Region region{.buffer = buffer, .span = span};
  for (const ir::Scalar* size : buffer->shape) {
    region.extents.push_back({ir::make_integer(context.arena, 0, ir::dtypes::int32), size});
  }
  return region;
}

}  // namespace tvmscript::analysis::tir
