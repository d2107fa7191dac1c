// The attributes and methods of buffers.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/python/session.h"
#include "analysis/python/words.h"
#include "analysis/tir/accesses.h"
#include "analysis/tir/buffer_views.h"
#include "analysis/tir/buffers.h"
#include "analysis/tir/builder.h"
#include "analysis/tir/builtins.h"
#include "analysis/tir/host_symbols.h"
#include "analysis/tir/layouts.h"
#include "analysis/tir/rules.h"

namespace tvmscript::analysis::tir {
namespace {

using ir::Version;
using ScalarKind = ir::Scalar::Kind;

Value list_of(Context& context, ir::Scalars scalars) {
  std::vector<Value> items;
  for (const ir::Scalar* scalar : scalars) items.emplace_back(without_symbols(context, scalar));
  return Value::list(context.arena, items);
}

Value text_of(Context& context, std::string_view text) {
  return text.empty() ? Value() : Value::of_string(context.arena.copy(text));
}

std::optional<int64_t> access_mask(Context& context, const Operand& operand) {
  const std::optional<std::string_view> letters = operand.value.string();
  if (!letters) return to_constant(context, operand);
  if (letters->find_first_not_of("rw") != std::string_view::npos) {
    report_argument(context, operand, R"("r", "w" or "rw")");
    return std::nullopt;
  }
  const auto has = [&](char letter) { return letters->find(letter) != std::string_view::npos; };
  return (has('r') ? 1 : 0) | (has('w') ? 2 : 0);
}

Value access_pointer(Context& context, const ir::Buffer& buffer, const Arguments& arguments) {
  ir::Arena& arena = context.arena;
  const std::optional<int64_t> mask = access_mask(context, arguments["access_mask"]);
  if (!mask || !buffer.has_rank || arguments["content_lanes"].value.integer().value_or(1) != 1) {
    context.cannot_know(arguments.span(), "this pointer");
    return ir::make_opaque(arena, {}, ir::dtypes::handle);
  }
  const ir::Scalar* offset = to_scalar(
      context, arguments.has("offset") ? arguments["offset"] : Operand{Value::of_integer(0)});
  const ir::Scalar* extent = ir::make_integer(arena, 1, ir::dtypes::int64);
  if (arguments.has("extent")) {
    extent = to_scalar(context, arguments["extent"]);
  } else if (!buffer.shape.empty()) {
    const ir::ScalarList factors = buffer.strides.size() == buffer.shape.size()
                                       ? ir::ScalarList{buffer.strides[0], buffer.shape[0]}
                                       : buffer.shape;
    extent = arithmetic::combine(arena, ScalarKind::subtract, product(context, factors), offset);
  }
  const ir::Scalar* dtype = ir::make_string(arena, ir::to_string(buffer.dtype));
  return ir::make_call(arena, "tvm_access_ptr", ir::dtypes::handle,
                       {ir::make_call(arena, "type_annotation", buffer.dtype, {dtype}), buffer.data,
                        arithmetic::combine(arena, ScalarKind::add, buffer.element_offset, offset),
                        extent, ir::make_integer(arena, *mask, ir::dtypes::int32)});
}

// The access from `begin` to as many elements as `dtype` has lanes. Null if it is not known.
const ir::Scalar* vector_access(Context& context, const ir::Buffer& buffer,
                                const Arguments& arguments, ir::DType dtype) {
  const ir::Scalar* first = store_target(context, arguments.span(), &buffer, arguments["begin"]);
  if (first == nullptr || first->operands.empty()) return first;
  ir::ScalarList indices(first->operands.begin(), first->operands.end());
  const int lanes = dtype.is_scalable ? 1 : dtype.lanes / std::max<int>(buffer.dtype.lanes, 1);
  if (dtype.is_opaque()) {
    indices.back() = ir::make_opaque(context.arena, {});
  } else if (lanes > 1 && !indices.back()->dtype.is_vector()) {
    indices.back() = arithmetic::ramp(context.arena, indices.back(),
                                      ir::make_integer(context.arena, 1, ir::dtypes::int32),
                                      ir::make_integer(context.arena, lanes, ir::dtypes::int32));
  }
  return make_load(context, &buffer, indices, arguments.span());
}

Value vector_load(Context& context, const ir::Buffer& buffer, const Arguments& arguments) {
  const ir::DType dtype =
      arguments.has("dtype") ? to_dtype(context, arguments["dtype"]) : buffer.dtype;
  const ir::Scalar* load = vector_access(context, buffer, arguments, dtype);
  if (load == nullptr) return {};
  if (!arguments.has("predicate")) return load;
  ir::Scalar masked = *load;
  masked.detail = context.arena.make<ir::Attribute>(
      ir::Attribute::of_scalar(to_scalar(context, arguments["predicate"])));
  return ir::make_scalar(context.arena, masked);
}

Value vector_store(Context& context, const ir::Buffer& buffer, const Arguments& arguments) {
  const Operand value{to_scalar(context, arguments["value"]), arguments["value"].node};
  const ir::Scalar* target = vector_access(context, buffer, arguments, value.value.scalar()->dtype);
  if (target == nullptr) return {};
  ir::Store* store = make_store(context, target, value);
  if (arguments.has("predicate")) store->predicate = to_scalar(context, arguments["predicate"]);
  return context.arena.make<PendingStore>(store);
}

Value pointer_to(Context& context, const ir::Buffer& buffer, const Arguments& arguments) {
  const ir::Scalar* element =
      store_target(context, arguments.span(), &buffer, arguments["indices"]);
  if (element == nullptr) return {};
  const Call call{.node = arguments.call.node,
                  .positional = {{element, arguments["indices"].node}}};
  return call_scalar(context, "address_of", call);
}

// `elem_offset_of` and `byte_offset_of`.
Value offset_of(Context& context, const ir::Buffer& buffer, const Arguments& arguments) {
  ir::Arena& arena = context.arena;
  const ir::Scalar* element =
      store_target(context, arguments.span(), &buffer, arguments["indices"]);
  const auto is_inner = arguments.has("inner") ? Context::truth(arguments["inner"].value) : true;
  if (element == nullptr || !is_inner) return {};
  const ir::Scalar* offset = ir::make_call(arena, "buffer_offset", ir::dtypes::int32, {element});
  if (!*is_inner)
    offset = arithmetic::combine(arena, ScalarKind::add, buffer.element_offset, offset);
  if (arguments.name == "elem_offset_of") return offset;
  if (!buffer.dtype.is_known()) return {};
  return arithmetic::combine(
      arena, ScalarKind::floor_divide,
      arithmetic::combine(arena, ScalarKind::multiply, offset, buffer.dtype.bits), 8);
}

Value scope(Context& context, const ir::Buffer& buffer, const Arguments& /*arguments*/) {
  return text_of(context, buffer.scope);
}

struct BufferMethod : Declaration {
  using Body = Value (*)(Context& context, const ir::Buffer& buffer, const Arguments& arguments);

  constexpr BufferMethod(std::string_view paths, std::string_view signature,
                         std::string_view summary, Body body)
      : Declaration(paths, signature, summary), body(body) {}

  Body body;
};

constexpr BufferMethod methods[] = {
    {"access_ptr", "access_mask, ptr_type='handle', content_lanes=1, offset=0, extent=None",
     "A pointer to the buffer, with the kind of the access.", access_pointer},
    {"vload", "begin, dtype=None, predicate=None {until 0.26}", "Reads a vector of elements.",
     vector_load},
    {"vstore", "begin, value, predicate=None {until 0.26}", "Writes a vector of elements.",
     vector_store},
    {"scope", "", "The storage scope.", scope},
    {"ptr_to {since 0.25}", "indices", "The address of an element.", pointer_to},
    {"elem_offset_of {since 0.25}", "indices, inner=True",
     "How many elements an element lies after the start of the memory.", offset_of},
    {"byte_offset_of {since 0.25}", "indices, inner=True",
     "How many bytes an element lies after the start of the memory.", offset_of},
    {"view {since 0.25}", "*shape, layout=None", "The same memory with another shape or dtype.",
     views::view},
    {"local {since 0.25}", "*shape, layout=None", "The elements that the running thread holds.",
     views::local},
    {"permute {since 0.25}", "*dims", "The same memory with its axes in another order.",
     views::permute},
    {"rearrange {since 0.26}", "*pattern, **sizes",
     "The same memory with its axes split, joined or reordered by a pattern.", views::rearrange},
    {"tile {since 0.26}", "*specs", "Splits axes into tiles, of which a subscript picks one.",
     views::tile},
};

// Whatever a buffer, or its type, has in any version.
constexpr std::string_view members =
    "READ WRITE access_ptr allocated_addr astype axis_separators buffer buffer_type byte_offset "
    "byte_offset_of chunk data "
    "data_alignment dtype elem_offset elem_offset_of equal expr_ty get_flattened_buffer id_ is_ "
    "is_scalar layout "
    "legacy_repr local name name_hint offset_factor offset_of permute ptr_to rearrange same_as "
    "scope script shape show source span strides sub "
    "tile ty view vload vstore with_allocated_addr with_data with_dtype";

class BoundMethod : public Object {
 public:
  BoundMethod(const ir::Buffer* buffer, const Entry* method) : buffer_(buffer), method_(method) {}

  std::string describe() const override { return "a method of a buffer"; }
  Value call(Context& context, const Call& call) override {
    const auto arguments = method_->bind(context, call);
    return arguments ? method_->as<BufferMethod>()->body(context, *buffer_, *arguments) : Value();
  }

 private:
  const ir::Buffer* buffer_;
  const Entry* method_;
};

}  // namespace

Value buffer_attribute(Context& context, grammar::Node node, const ir::Buffer* buffer,
                       std::string_view name) {
  if (name == "data") return buffer->data;
  if (name == "elem_offset") return without_symbols(context, buffer->element_offset);
  if (name == "shape") return buffer->has_rank ? list_of(context, buffer->shape) : Value();
  if (name == "dtype") {
    return buffer->dtype.is_known() ? text_of(context, ir::to_string(buffer->dtype))
                                    : host_value_of(context, buffer->dtype);
  }
  if (name == "name") return text_of(context, buffer->name);
  if (name == "storage_scope") return text_of(context, buffer->scope);
  if (name == "data_alignment") return Value::of_integer(buffer->alignment);
  if (name == "offset_factor") return Value::of_integer(buffer->offset_factor);
  if (name == "allocated_addr" && !buffer->allocated_address.empty())
    return list_of(context, buffer->allocated_address);
  if (name == "layout") return layout_value(context, buffer->layout);
  // From 0.26 the buffer's type holds these same fields.
  if (name == "ty" && context.version >= Version::v26) return buffer;
  if (name == "sub" && context.version >= Version::v26) return views::sub(context, *buffer);
  if (name == "strides") {
    const bool is_known = buffer->strides.empty() || !buffer->strides[0]->is(ScalarKind::opaque);
    return is_known ? list_of(context, buffer->strides) : Value();
  }
  static const Catalog declared(".", rows_of(methods));
  if (const Entry* method = declared.find(name, context.version))
    return context.arena.make<BoundMethod>(buffer, method);
  if (name.starts_with('_') || python::is_one_of(name, members) || python::is_plain_python(context))
    return context.cannot_know(node.span(), fmt::format("`.{}` of a buffer", name));
  const grammar::Span span = node.is(grammar::Kind::attribute) ? node[1].span() : node.span();
  context.report(rules::unknown_name, span, fmt::format("a buffer has no attribute `{}`", name))
      .suggest(span, name, python::split(members, ' '));
  return {};
}

}  // namespace tvmscript::analysis::tir
