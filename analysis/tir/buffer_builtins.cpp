// `T.Buffer`, `T.match_buffer`, the allocations and the other calls that give a buffer.
#include <fmt/core.h>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/python/session.h"
#include "analysis/tir/accesses.h"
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

const ir::Scalar* to_dimension(Context& context, const Operand& operand) {
  const std::optional<std::string_view> text = operand.value.string();
  if (!text) return to_index(context, operand);
  const bool is_in_signature = context.tir != nullptr && context.tir->is_in_signature;
  if (is_in_signature && context.version >= Version::v26) {
    return to_index(context, {context.evaluate_text(*text, operand.node), operand.node});
  }
  context.report(is_in_signature ? rules::other_version : rules::invalid_argument,
                 operand.node.span(),
                 "a quoted dimension is read only in a kernel's signature, and from TVM 0.26; "
                 "declare the symbol with `T.int32()` and use `T.match_buffer`");
  return ir::make_opaque(context.arena, {});
}

void read_shape(Context& context, const Operand& shape, ir::Buffer& buffer) {
  if (shape.value.is_sequence()) {
    for (size_t i = 0; i < shape.value.items().size(); ++i) {
      buffer.shape.push_back(to_dimension(context, item_of(shape, i)));
    }
  } else if (shape.value.string()) {
    buffer.shape = {to_dimension(context, shape)};
  } else if (auto scalars = to_scalars(context, shape)) {
    buffer.shape = std::move(*scalars);
  } else {
    buffer.has_rank = false;
  }
}

// From 0.25 TVM trips over a float, but only in a default layout or a default offset.
void check_dimensions(Context& context, const Arguments& arguments, ir::Buffer& buffer) {
  const Operand shape = arguments["shape"];
  for (size_t i = 0; i < buffer.shape.size(); ++i) {
    const ir::DType dtype = evident_dtype(buffer.shape[i]);
    if (!dtype.is_any_float()) continue;
    const bool types_offset =
        i == 0 && !arguments.has("elem_offset") && !arguments.has("offset_factor");
    const bool has_layout =
        context.tir != nullptr && !context.tir->function.is_s_tir && !arguments.names("layout");
    const bool is_refused = context.version >= Version::v25 && (types_offset || has_layout);
    const Operand size = shape.value.is_sequence() ? item_of(shape, i) : shape;
    context.report(
        rules::invalid_argument, is_refused ? Severity::error : Severity::warning, size.node.span(),
        fmt::format("a dimension must be an integer, but this is {}{}", ir::to_string(dtype),
                    size.node.op() == grammar::Operator::divide ? "; divide with `//`" : ""));
    if (is_refused) buffer.shape[i] = ir::make_opaque(context.arena, {});
  }
}

ir::DType read_dtype(Context& context, const Arguments& arguments) {
  const Operand dtype = arguments["dtype"];
  const bool is_name = dtype.value.name() != nullptr && dtype.value.name()->dialect == Dialect::tir;
  const bool takes_names = context.version >= Version::v26 && arguments.name == "decl_buffer";
  if (!is_name || takes_names) return to_dtype(context, dtype);
  context.report(rules::invalid_argument, dtype.node.span(),
                 fmt::format(R"(`{}` takes its dtype as a string, such as "float32")",
                             arguments.call.spelling()));
  return ir::dtypes::opaque;
}

void read_strides(Context& context, const Arguments& arguments, ir::Buffer& buffer) {
  const Operand strides = arguments["strides"];
  if (!strides.value.is_sequence()) {
    if (strides.value.is_opaque()) buffer.strides = {ir::make_opaque(context.arena, {})};
    if (strides.value.integer()) report_argument(context, strides, "a tuple of strides");
    return;
  }
  const ir::DType dtype =
      arguments.name == "match_buffer" ? index_dtype(buffer, ir::dtypes::int32) : ir::dtypes::int32;
  for (size_t i = 0; i < strides.value.items().size(); ++i) {
    const Operand stride = item_of(strides, i);
    const std::optional<std::string_view> name = stride.value.string();
    buffer.strides.push_back(
        name ? ir::make_variable(context.arena, *name, dtype, stride.node.span())
             : to_scalar(context, stride));
  }
}

void read_offset(Context& context, const Arguments& arguments, ir::Buffer& buffer) {
  ir::Arena& arena = context.arena;
  const auto number = [&](std::string_view name) {
    return arguments.has(name) ? to_constant(context, arguments[name]).value_or(0) : 0;
  };
  if (const int64_t alignment = number("align"); alignment > 0) buffer.alignment = alignment;
  const int64_t factor = number("offset_factor");
  if (factor != 0) buffer.offset_factor = factor;
  if (arguments.has("elem_offset")) {
    buffer.element_offset = to_index(context, arguments["elem_offset"]);
  } else if (arguments.has("byte_offset")) {
    const ir::Scalar* bytes = to_scalar(context, arguments["byte_offset"]);
    buffer.element_offset = arithmetic::combine(
        arena, ScalarKind::floor_divide, arithmetic::combine(arena, ScalarKind::multiply, bytes, 8),
        buffer.dtype.bits);
  } else if (factor != 0) {
    // TVM would have printed an int64 one as a `TypeVar`.
    const bool is_narrow = context.session.is_dump && context.version >= Version::v27 &&
                           context.tir != nullptr && context.tir->is_in_signature;
    buffer.element_offset =
        ir::make_variable(arena, "elem_offset",
                          is_narrow ? ir::dtypes::int32 : index_dtype(buffer, ir::dtypes::int32));
  } else if (arguments["offset_factor"].value.is_opaque()) {
    buffer.element_offset = ir::make_opaque(arena, {});
  }
}

// Null if there is none.
const ir::Scalar* read_data(Context& context, const Arguments& arguments) {
  if (!arguments.has("data")) return nullptr;
  const ir::Scalar* data = to_scalar(context, arguments["data"]);
  const bool is_text = data->is(ScalarKind::string);
  if (data->is_opaque || (data->dtype.is_handle() && !is_text)) return data;
  report_argument(context, arguments["data"],
                  is_text ? "a pointer (a scope is given as `scope=`)" : "a pointer");
  return ir::make_opaque(context.arena, {});
}

// An empty scope is an opaque one.
std::string_view scope_of(const ir::Scalar* pointer) {
  if (pointer->type != nullptr) return pointer->type->text.empty() ? "global" : pointer->type->text;
  if (pointer->is_call("address_of") && !pointer->operands.empty() &&
      pointer->operands[0]->buffer) {
    return pointer->operands[0]->buffer->scope;
  }
  return pointer->is_opaque ? "" : "global";
}

// All but `data`, which only decides the scope.
ir::Buffer read_buffer(Context& context, const Arguments& arguments, const ir::Scalar* data) {
  ir::Buffer buffer{.span = arguments.span(), .dtype = ir::dtypes::float32, .scope = "global"};
  read_shape(context, arguments["shape"], buffer);
  check_dimensions(context, arguments, buffer);
  buffer.dtype = read_dtype(context, arguments);
  if (!arguments["scope"].value.is_none()) {
    const std::optional<std::string_view> written = to_text(context, arguments["scope"]);
    buffer.scope = !written ? "" : written->empty() ? "global" : *written;
    buffer.scope_span = arguments["scope"].node.span();
  }
  read_strides(context, arguments, buffer);
  read_offset(context, arguments, buffer);
  buffer.is_auto_broadcast = arguments["buffer_type"].value.string() == "auto";
  for (const Value& separator : arguments["axis_separators"].value.items()) {
    buffer.axis_separators.push_back(
        to_constant(context, {separator, arguments.call.node}).value_or(0));
  }
  if (arguments.names("allocated_addr") && arguments.has("allocated_addr")) {
    buffer.allocated_address =
        to_scalars(context, arguments["allocated_addr"]).value_or(ir::ScalarList());
  }
  if (context.version >= Version::v25) {
    const Operand usual{Value::of_string("default"), arguments.call.node};
    set_layout(context, buffer,
               to_layout(context, arguments.names("layout") ? arguments["layout"] : usual, buffer));
  }
  if (data != nullptr) buffer.scope = scope_of(data);
  return buffer;
}

ir::Buffer* make_from(Context& context, const Arguments& arguments) {
  const ir::Scalar* data = read_data(context, arguments);
  return make_over(context, read_buffer(context, arguments, data), data);
}

Value describe_buffer(Context& context, const Arguments& arguments) {
  return static_cast<const ir::Buffer*>(make_from(context, arguments));
}

Value allocate(Context& context, const Arguments& arguments) {
  const ir::Buffer* buffer = make_from(context, arguments);
  ir::Allocation* allocation = add_allocation(context, buffer, arguments.span());
  const std::string_view name = arguments.name;
  if (const grammar::Node callee = arguments.call.node.callee();
      name == "alloc_buffer" && callee.text().ends_with(".alloc_buffer")) {
    allocation->function_span = callee.span();
    allocation->function_span.begin = callee.span().end - static_cast<uint32_t>(name.size());
  }
  allocation->annotations = to_annotations(context, arguments["annotations"]);
  if (context.session.is_dump) return buffer;
  for (auto& [key, value] : allocation->annotations) {
    // Numbers become constants of TensorIR here, which print differently.
    if (value.is(ir::Attribute::Kind::boolean) || value.is(ir::Attribute::Kind::floating)) {
      value =
          ir::Attribute::of_scalar(try_scalar(context, *arguments["annotations"].value.find(key)));
    }
  }
  return buffer;
}

Value allocate_in_block(Context& context, const Arguments& arguments) {
  FunctionBuilder& builder = *context.tir;
  const ir::Scalar* data =
      context.version <= Version::v24 ? read_data(context, arguments) : nullptr;
  const ir::Buffer* buffer = make_over(context, read_buffer(context, arguments, data), data);
  if (!builder.first_block_allocation)
    builder.first_block_allocation = arguments.call.node[0].span();
  if (ir::Block* block = builder.innermost_block()) {
    block->allocations.push_back(buffer);
  } else {
    if (context.version == Version::v23) builder.is_at_top(arguments.call);
    builder.root_allocations.push_back(buffer);
  }
  return buffer;
}

// In 0.23 a declaration holds what follows it, and memory of its own is a separate allocation.
Value declare_with_body(Context& context, const Arguments& arguments) {
  const ir::Buffer* buffer = make_from(context, arguments);
  std::vector<Frame> frames;
  if (!arguments.has("data")) {
    auto* allocation = make_statement<ir::RawAllocation>(context, arguments.span());
    allocation->variable = buffer->data;
    allocation->dtype = buffer->dtype;
    allocation->extents = buffer->shape;
    frames.push_back(frame_of(allocation));
  }
  auto* declaration = make_statement<ir::Declaration>(context, arguments.span());
  declaration->buffer = buffer;
  declaration->value = buffer->data;
  frames.push_back(frame_of(declaration));
  return make_construct(context, std::move(frames), buffer);
}

Value declare(Context& context, const Arguments& arguments) {
  if (context.version == Version::v23) return declare_with_body(context, arguments);
  const ir::Scalar* data = read_data(context, arguments);
  const ir::Buffer buffer = read_buffer(context, arguments, data);
  if (data != nullptr || buffer.scope == "tmem") {
    return declare_view(context, buffer, data, arguments.span());
  }
  const ir::Buffer* allocated = make_buffer(context, buffer);
  add_allocation(context, allocated, arguments.span());
  if (context.version >= Version::v25) context.tir->open({.span = arguments.span()});
  return allocated;
}

Value allocate_scalar(Context& context, const Arguments& arguments) {
  std::string_view scope = arguments.name == "local_scalar" ? "local" : "shared";
  if (arguments.name == "alloc_scalar") {
    scope = arguments.has("scope") ? to_text(context, arguments["scope"]).value_or("") : "global";
  }
  const ir::DType dtype =
      arguments.has("dtype") ? to_dtype(context, arguments["dtype"]) : ir::dtypes::float32;
  const ir::Scalar* one = ir::make_integer(context.arena, 1, ir::dtypes::int32);
  return context.arena.make<ScalarBuffer>(
      allocate_buffer(context, {one}, dtype, scope, arguments.span()));
}

Value declare_scalar(Context& context, const Arguments& arguments) {
  const ir::Scalar* data = read_data(context, arguments);
  if (data == nullptr)
    return context.cannot_know(arguments.span(), "a declared scalar without data");
  ir::Buffer buffer{.span = arguments.span(),
                    .dtype = to_dtype(context, arguments["dtype"]),
                    .shape = {ir::make_integer(context.arena, 1, ir::dtypes::int32)},
                    .scope = scope_of(data)};
  read_offset(context, arguments, buffer);
  set_layout(context, buffer, default_layout(context, buffer.shape));
  return context.arena.make<ScalarBuffer>(declare_view(context, buffer, data, arguments.span()));
}

// Why `buffer` cannot view `source`, if that is proved.
std::optional<std::string> match_conflict(Context& context, const ir::Buffer& buffer,
                                          const ir::Region& source) {
  const ir::Buffer& whole = *source.buffer;
  if (buffer.dtype.is_known() && whole.dtype.is_known() && buffer.dtype != whole.dtype) {
    return fmt::format("its dtype is {}, but that of `{}` is {}", ir::to_string(buffer.dtype),
                       whole.name, ir::to_string(whole.dtype));
  }
  if (!buffer.scope.empty() && !whole.scope.empty() && buffer.scope != whole.scope) {
    return fmt::format(R"(its scope is "{}", but that of `{}` is "{}")", buffer.scope, whole.name,
                       whole.scope);
  }
  if (!buffer.has_rank || !whole.has_rank) return std::nullopt;
  if (buffer.shape.size() > source.extents.size()) {
    return fmt::format("it has {} dimensions, but the region has only {}", buffer.shape.size(),
                       source.extents.size());
  }
  const size_t dropped = source.extents.size() - buffer.shape.size();
  for (size_t i = 0; i < source.extents.size(); ++i) {
    const ir::Scalar* extent = source.extents[i].extent;
    const ir::Scalar* size =
        i < dropped ? ir::make_integer(context.arena, 1) : buffer.shape[i - dropped];
    if (!size->is(ScalarKind::variable) &&
        arithmetic::compare(context.arena, extent, size) == arithmetic::Relation::different) {
      return fmt::format("dimension {} of the region has extent {}, but the buffer needs {}", i,
                         ir::describe(extent), ir::describe(size));
    }
  }
  return std::nullopt;
}

Value match_region(Context& context, const Arguments& arguments, const ir::Region& source) {
  Arguments completed = arguments;
  Operand shape{Value(), arguments.call.node};
  if (!arguments.has("shape")) {
    std::vector<Value> extents;
    for (const ir::Extent& extent : source.extents) extents.emplace_back(extent.extent);
    if (source.buffer->has_rank) shape.value = Value::list(context.arena, extents);
    completed.set("shape", shape);
  }
  const ir::Scalar* data = read_data(context, completed);
  ir::Buffer description = read_buffer(context, completed, data);
  if (!arguments.has("shape")) description.dtype = source.buffer->dtype;
  const ir::Buffer* buffer = make_over(context, description, data);
  if (const auto conflict = match_conflict(context, *buffer, source)) {
    context.report(rules::buffer_mismatch, arguments.span(),
                   "this buffer cannot view the region: " + *conflict);
  }
  if (ir::Block* block = context.tir->current_block(arguments.call)) {
    block->matches.push_back({buffer, source});
  }
  return buffer;
}

Value match_buffer(Context& context, const Arguments& arguments) {
  const Operand subject = arguments["param"];
  if (const auto source = as_region(context, subject.value))
    return match_region(context, arguments, *source);
  if (!arguments.has("shape")) {
    if (!subject.value.is_opaque()) {
      context.report(rules::invalid_argument, arguments.span(),
                     fmt::format("`{}` needs a shape for a parameter", arguments.call.spelling()));
    }
    return context.tir->add_opaque(arguments.span());
  }
  const ir::Buffer* buffer = make_from(context, arguments);
  for (ir::Parameter& parameter : context.tir->function.parameters) {
    const bool is_subject =
        subject.value.buffer() != nullptr
            ? context.version >= Version::v26 && parameter.buffer == subject.value.buffer()
            : subject.value.scalar() != nullptr && parameter.variable == subject.value.scalar();
    if (!is_subject) continue;
    context.tir->is_at_top(arguments.call);
    const ir::DType dtype = parameter.variable->dtype;
    if (context.version >= Version::v26 && dtype.is_known() && !dtype.is_handle() &&
        (!dtype.is_integral() || dtype.bits != 64))
      report_argument(context, subject, "a parameter of type `T.handle`");
    parameter.buffer = buffer;
    return buffer;
  }
  report_argument(context, subject, "a handle among the parameters, or a region of a buffer");
  context.tir->add_opaque(arguments.span());
  return buffer;
}

Value handle(Context& context, const Arguments& arguments) {
  const Operand dtype = arguments["dtype"];
  const std::string_view written = dtype.value.string().value_or("");
  ir::DType element = ir::dtypes::void_type;
  if (arguments.name == "TensorMap" || written == "tensormap" || written.ends_with("ensorMap")) {
    element = ir::dtypes::unknown;
  } else if (!dtype.value.is_none() && !(dtype.value.string() && written.empty())) {
    element = to_dtype(context, dtype);
  }
  const std::string_view scope = arguments.has("storage_scope")
                                     ? to_text(context, arguments["storage_scope"]).value_or("")
                                     : "global";
  const bool is_untyped = element.is_void() && scope == "global" &&
                          (dtype.value.is_none() || context.version >= Version::v26);
  const ir::Scalar* variable = is_untyped ? ir::make_variable(context.arena, {}, ir::dtypes::handle)
                                          : make_pointer(context, element, scope);
  return variable;
}

constexpr std::string_view allocation_summary =
    "Allocates a buffer that lives to the end of the enclosing scope.";
constexpr std::string_view pointer_summary = "The type of a pointer to elements of a dtype.";

constexpr Builtin buffer_table[] = {
    Builtin("Buffer",
            "shape, dtype='float32', data=None, strides=None, elem_offset=None, byte_offset=None "
            "{since 0.25}, scope='global', align=0, offset_factor=0, buffer_type='' {until 0.25}, "
            "axis_separators=None {until 0.25}, layout='default' {since 0.25}",
            "The type of a buffer with this shape and dtype.", describe_buffer)
        .anywhere(),
    Builtin("buffer, buffer_decl",
            "shape, dtype='float32', data=None, strides=None, elem_offset=None, byte_offset=None "
            "{since 0.25}, scope='global', align=0, offset_factor=0, buffer_type='' {until 0.25}, "
            "axis_separators=None {until 0.25}, layout='default' {since 0.25}, allocated_addr=None "
            "{since 0.25}, buffer_name='' {since 0.25}",
            "A buffer with this shape and dtype, which no statement declares.", describe_buffer)
        .anywhere(),
    {"match_buffer",
     "param, shape=None, dtype='float32', data=None, strides=None, elem_offset=None, "
     "scope='global', align=-1, offset_factor=0, buffer_type='default' {until 0.25}, "
     "axis_separators=None {until 0.25}, layout='default' {since 0.25}",
     "A buffer over a parameter's handle, or over a region of another buffer.", match_buffer},
    {"decl_buffer",
     "shape, dtype='float32', data=None, strides=None, elem_offset=None, byte_offset=None {since "
     "0.25}, scope='global', align=0, offset_factor=0, buffer_type='' {until 0.25}, "
     "axis_separators=None {until 0.25}, layout='default' {since 0.25}, allocated_addr=None {since "
     "0.25}",
     "Declares a buffer over existing memory, or allocates it if no data is given.", declare},
    {"sblock_alloc_buffer {alloc_buffer until 0.23}",
     "shape, dtype='float32', data=None, strides=None, elem_offset=None, scope='global', align=-1, "
     "offset_factor=0, buffer_type='default' {until 0.25}, axis_separators=None {until 0.25}, "
     "layout='default' {since 0.25}, allocated_addr=None {since 0.25}",
     "Allocates a buffer that the enclosing block owns.", allocate_in_block},
    {"alloc_buffer {since 0.24 until 0.24}",
     "shape, dtype='float32', scope='global', annotations=None", allocation_summary, allocate},
    {"alloc_buffer {since 0.25}",
     "shape, dtype='float32', data=None, strides=None, elem_offset=None, byte_offset=None {since "
     "0.25}, scope='global', align=-1, offset_factor=0, buffer_type='default' {until 0.25}, "
     "axis_separators=None {until 0.25}, layout='default' {since 0.25}, allocated_addr=None {since "
     "0.25}, annotations=None",
     allocation_summary, allocate},
    {"alloc_local {since 0.25}",
     "shape, dtype='float32', data=None, strides=None, elem_offset=None, byte_offset=None {since "
     "0.25}, *, scope='local', align=-1, offset_factor=0, buffer_type='default' {until 0.25}, "
     "axis_separators=None {until 0.25}, layout='default' {since 0.25}, allocated_addr=None {since "
     "0.25}, annotations=None",
     "Allocates a buffer that is private to each thread.", allocate},
    {"alloc_shared {since 0.25}, smem {since 0.25}",
     "shape, dtype='float32', data=None, strides=None, elem_offset=None, byte_offset=None {since "
     "0.25}, *, scope='shared', align=-1, offset_factor=0, buffer_type='default' {until 0.25}, "
     "axis_separators=None {until 0.25}, layout='default' {since 0.25}, allocated_addr=None {since "
     "0.25}, annotations=None",
     "Allocates a buffer in shared memory.", allocate},
    {"tmem {since 0.25}",
     "shape, dtype='float32', data=None, strides=None, elem_offset=None, byte_offset=None {since "
     "0.25}, *, scope='tmem', align=-1, offset_factor=0, buffer_type='default' {until 0.25}, "
     "axis_separators=None {until 0.25}, layout='default' {since 0.25}, allocated_addr=None {since "
     "0.25}, annotations=None",
     "Allocates a buffer in tensor memory.", allocate},

    {"alloc_scalar {since 0.25}", "dtype='float32', scope='global'",
     "Allocates one element that can be assigned to.", allocate_scalar},
    {"local_scalar {since 0.25}", "dtype='float32'",
     "Allocates one element that is private to each thread.", allocate_scalar},
    {"shared_scalar {since 0.25}", "dtype='float32'", "Allocates one element in shared memory.",
     allocate_scalar},
    {"decl_scalar {since 0.25}", "dtype, data, scope, elem_offset=None, byte_offset=None",
     "Declares one element over existing memory.", declare_scalar},

    Builtin("handle", "dtype=None, storage_scope='global', *, is_size_var=False {until 0.25}",
            "The type of a pointer, to elements of a dtype if one is given.", handle)
        .anywhere(),
    Builtin("ptr", "dtype, storage_scope='global', is_size_var=False {until 0.25}", pointer_summary,
            handle)
        .anywhere(),
    Builtin("Ptr, buffer_var", "dtype, storage_scope='global'", pointer_summary, handle).anywhere(),
    Builtin("TensorMap {since 0.25}", "",
            "The type of the descriptor that a bulk tensor copy reads.", handle)
        .anywhere(),
};

}  // namespace

std::span<const Builtin> buffer_builtins() { return buffer_table; }

}  // namespace tvmscript::analysis::tir
