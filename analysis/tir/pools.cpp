// `T.SMEMPool` and `T.TMEMPool`, which hand out consecutive parts of shared and of tensor memory.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/core/rules.h"
#include "analysis/python/constants.h"
#include "analysis/python/words.h"
#include "analysis/tir/accesses.h"
#include "analysis/tir/builder.h"
#include "analysis/tir/builtins.h"
#include "analysis/tir/layouts.h"
#include "analysis/tir/meta_objects.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::tir {
namespace {

using grammar::Node;
using grammar::Operator;
using ir::Version;

constexpr int64_t tensor_cell_bits = 32;

// Python's arithmetic on sizes, each of which may be a number, a symbol or opaque.
struct Sizes {
  Context& context;
  Node node;

  Value operator()(const Value& left, Operator op, const Value& right) const {
    return context.binary(node, op, {left, node}, {right, node});
  }
  Value operator()(const Value& left, Operator op, int64_t right) const {
    return (*this)(left, op, Value::of_integer(right));
  }

  // Of a buffer of that shape and dtype.
  Value bits(const Value& shape, const ir::Buffer& buffer) const {
    if (!shape.is_sequence() || !buffer.dtype.is_known()) return {};
    Value total = Value::of_integer(buffer.dtype.bits);
    for (const Value& size : shape.items()) total = (*this)(total, Operator::multiply, size);
    return total;
  }
};

class Pool : public LibraryObject {
 public:
  Pool(Context& context, std::string_view class_name, const Catalog* methods)
      : LibraryObject(class_name, methods), depth_(context.tir->depth()) {}

  // In bytes, or in columns of tensor memory.
  Value offset = Value::of_integer(0);
  Value highest_offset = Value::of_integer(0);

  Value attribute(Context& context, Node node, std::string_view name) override {
    if (name == "offset") return offset;
    if (name == "max_offset") return highest_offset;
    return LibraryObject::attribute(context, node, name);
  }

  // Code that is not followed may keep the pool, and allocate from it at any later time.
  void escape(Context&, std::vector<Value>&) override {
    has_escaped_ = true;
    offset = highest_offset = {};
  }

  // False if Python may not get here, which leaves the offsets unknown.
  bool is_surely_reached(const Context& context) const {
    const std::span<const Frame> frames = context.tir->frames();
    return std::ranges::none_of(
        frames.subspan(std::min(depth_, frames.size())),
        [](const Frame& frame) { return frame.kind >= Frame::Kind::doubtful; });
  }

  void move_to(Context& context, const Value& place) {
    offset = has_escaped_ || !is_surely_reached(context) ? Value() : place;
    highest_offset = offset.integer() && highest_offset.integer()
                         ? Value::of_integer(std::max(*offset.integer(), *highest_offset.integer()))
                         : Value();
  }

 private:
  size_t depth_;
  bool has_escaped_ = false;
};

Pool& as_pool(LibraryObject& self) { return static_cast<Pool&>(self); }

// The argument for `parameter`, to be passed on under the same name.
Keyword passed(const Arguments& arguments, std::string_view parameter) {
  const Operand given = arguments[parameter];
  return {parameter, given.value, given.node ? given.node : arguments.call.node};
}

Value move_base(Context& context, LibraryObject& self, const Arguments& arguments) {
  as_pool(self).move_to(context, arguments[self.class_name == "SMEMPool" ? "offset" : "col"].value);
  return Value::none();
}

// Shared memory.

Value allocate_shared(Context& context, Pool& pool, const Arguments& arguments,
                      const Keyword& dtype, const Keyword& alignment, const Keyword& layout) {
  const Node node = arguments.call.node;
  const Sizes sizes{context, node};
  Value start = pool.offset;
  if (alignment.value.integer().value_or(1) > 0) {
    start = sizes(sizes(start, Operator::add, alignment.value), Operator::subtract, 1);
    start = sizes(sizes(start, Operator::floor_divide, alignment.value), Operator::multiply,
                  alignment.value);
  }
  if (start.is_opaque()) context.cannot_know(node.span(), "where this pool puts the buffer");
  const Keyword shape = passed(arguments, "shape");
  const Value allocated = call_builtin(context, "decl_buffer", node,
                                       {shape,
                                        dtype,
                                        alignment,
                                        layout,
                                        passed(arguments, "strides"),
                                        {"data", pool.stored("ptr"), node},
                                        {"byte_offset", start, node}});
  const Value bits =
      allocated.buffer() != nullptr ? sizes.bits(shape.value, *allocated.buffer()) : Value();
  const Value bytes = sizes(sizes(bits, Operator::add, 7), Operator::floor_divide, 8);
  pool.move_to(context, sizes(start, Operator::add, bytes));
  return allocated;
}

Value allocate_bytes(Context& context, LibraryObject& self, const Arguments& arguments) {
  return allocate_shared(context, as_pool(self), arguments, passed(arguments, "dtype"),
                         passed(arguments, "align"), passed(arguments, "layout"));
}

// The default swizzle tiles the last two dimensions with atoms of 8 rows of 128 bytes.
void check_swizzled_shape(Context& context, const Operand& shape, const ir::Buffer& buffer) {
  constexpr int64_t atom_rows = 8;
  constexpr int64_t atom_bits = int64_t{128} * 8;
  const Values sizes = shape.value.items();
  const auto rows = sizes.size() >= 2 ? sizes[sizes.size() - 2].integer() : std::nullopt;
  const auto columns = rows ? sizes.back().integer() : std::nullopt;
  if (!rows || !columns || !buffer.dtype.is_known() || buffer.dtype.bits == 0) return;
  if (*rows % atom_rows == 0 && WideInteger{*columns} * buffer.dtype.bits % atom_bits == 0) return;
  context.report(rules::invalid_argument, shape.node.span(),
                 fmt::format("the 128-byte swizzle needs a multiple of {} rows and of {} columns "
                             "of {}, but this shape has {} and {}",
                             atom_rows, atom_bits / buffer.dtype.bits, ir::to_string(buffer.dtype),
                             *rows, *columns));
}

Value allocate_operand(Context& context, LibraryObject& self, const Arguments& arguments) {
  const Value allocated =
      allocate_shared(context, as_pool(self), arguments, passed(arguments, "dtype"),
                      passed(arguments, "align"), {"layout", {}, arguments.call.node});
  const Value swizzle = passed(arguments, "swizzle_mode").value;
  if (allocated.buffer() != nullptr && swizzle.string() == "auto") {
    check_swizzled_shape(context, arguments["shape"], *allocated.buffer());
  }
  return allocated;
}

Value commit_shared(Context& context, LibraryObject& self, const Arguments& arguments) {
  const Pool& pool = as_pool(self);
  if (pool.stored("buf").is_none()) return Value::none();
  const Value size = arguments.has("size") ? arguments["size"].value : pool.highest_offset;
  if (size.integer() && size.integer() < pool.highest_offset.integer()) {
    context.report(rules::invalid_argument, arguments["size"].node.span(),
                   fmt::format("this pool is committed with {} bytes, but its buffers take {}",
                               *size.integer(), *pool.highest_offset.integer()));
  }
  if (size.is_opaque()) context.cannot_know(arguments.span(), "the size of this pool");
  const Node node = arguments.call.node;
  const bool is_statement = context.version >= Version::v26;
  const Value bytes = is_statement && size.integer()
                          ? ir::make_integer(context.arena, *size.integer(), ir::dtypes::int64)
                          : size;
  const Value attribute = call_builtin(
      context, "attr", node,
      {{"node_or_dict", is_statement ? Value::of_integer(0) : pool.stored("ptr"), node},
       {"attr_key", Value::of_string(is_statement ? "tirx.dyn_smem_bytes" : "tirx.pool_max_bytes"),
        node},
       {"value", bytes, node}});
  // From 0.26 the attribute has no body. Before, it holds the rest of the scope.
  std::optional<FrameGuard> guard;
  if (is_statement) guard.emplace(*context.tir);
  if (auto* construct = attribute.object_as<Construct>()) construct->enter(context);
  return Value::none();
}

constexpr LibraryObject::Method shared_methods[] = {
    {"alloc",
     "shape, dtype='float32', strides=None, scope='shared.dyn', align=0, "
     "buffer_type='' {until 0.25}, axis_separators=None {until 0.25}, layout='default'",
     allocate_bytes},
    {"alloc_tcgen05_mma_AB {alloc_mma until 0.25}",
     "shape, dtype='float16', swizzle_mode='auto', align=1024", allocate_operand},
    {"move_base_to", "offset", move_base},
    {"commit", "size=None", commit_shared},
};

Value shared_pool(Context& context, const Arguments& arguments) {
  auto* pool = context.arena.make<Pool>(context, "SMEMPool", methods_of<shared_methods>());
  const Node node = arguments.call.node;
  if (arguments.call.is_open) return context.tir->add_opaque(node.span());
  if (arguments.names("ptr")) {
    pool->attributes = {{"buf", Value::none()}, {"ptr", arguments["ptr"].value}};
    return pool;
  }
  const Value backing =
      call_builtin(context, "alloc_buffer", node,
                   {{"shape", Value::list(context.arena, {Value::of_integer(0)}), node},
                    {"dtype", Value::of_string("uint8"), node},
                    {"scope", Value::of_string("shared.dyn"), node}});
  pool->attributes = {{"buf", backing}, {"ptr", backing.buffer()->data}};
  return pool;
}

// Tensor memory.

// Rows lie on the lanes, and columns on the columns.
Value default_tensor_layout(Context& context, const Value& shape) {
  if (!shape.is_sequence() || shape.items().size() != 2 || shape.holds_opaque()) return {};
  const ir::Scalar* one = try_scalar(context, Value::of_integer(1));
  const ir::Scalar* rows = try_scalar(context, shape.items()[0]);
  const ir::Scalar* columns = try_scalar(context, shape.items()[1]);
  if (rows == nullptr || columns == nullptr) return {};
  const ir::Layout layout{.shard = {{rows, one, "TLane"}, {columns, one, "TCol"}}};
  return layout_value(context, &layout);
}

Value allocate_columns(Context& context, LibraryObject& self, const Arguments& arguments) {
  Pool& pool = as_pool(self);
  const Node node = arguments.call.node;
  const Sizes sizes{context, node};
  const Keyword shape = passed(arguments, "shape");
  const bool has_default_layout =
      arguments.name == "alloc" && !arguments.has("layout") && !arguments.has("datapath");
  const Value layout = has_default_layout        ? default_tensor_layout(context, shape.value)
                       : arguments.has("layout") ? arguments["layout"].value
                                                 : Value();
  if (pool.offset.is_opaque()) context.cannot_know(node.span(), "where this pool puts the buffer");
  const Value allocated = call_builtin(context, "decl_buffer", node,
                                       {shape,
                                        passed(arguments, "dtype"),
                                        {"scope", Value::of_string("tmem"), node},
                                        {"allocated_addr", pool.offset, node},
                                        {"layout", layout, node}});

  Value columns = arguments.has("cols") ? arguments["cols"].value : Value();
  if (has_default_layout && !arguments.has("cols") && !layout.is_opaque() && allocated.buffer()) {
    const Value row = Value::of_items(Value::Kind::tuple, shape.value.items().subspan(1));
    columns = sizes(sizes.bits(row, *allocated.buffer()), Operator::floor_divide, tensor_cell_bits);
  }
  const Value end = sizes(pool.offset, Operator::add, columns);
  const auto capacity = pool.stored("total_cols").integer();
  if (capacity && end.integer() > capacity) {
    context.report(rules::invalid_argument, shape.node.span(),
                   fmt::format("this buffer ends at column {} of tensor memory, but its pool has "
                               "only {}",
                               *end.integer(), *capacity));
  }
  pool.move_to(context, end);
  return allocated;
}

// Both are instructions of one warp, which are not modelled.
Value instruct_warp(Context& context, LibraryObject&, const Arguments& arguments) {
  context.cannot_know(arguments.span(), fmt::format("what {} emits", arguments.call.spelling()));
  context.tir->add_opaque(arguments.span());
  return Value::none();
}

constexpr LibraryObject::Method tensor_methods[] = {
    {"alloc", "shape, dtype='float32', *, layout=None, cols=None, datapath=None {until 0.25}",
     allocate_columns},
    {"alloc_sf", "shape, dtype, *, sf_per_mma, sf_reuse=1", allocate_columns},
    {"alloc_tcgen05_mma_A {since 0.26}",
     "shape, dtype='bfloat16', *, M, cta_group, ws=False, sparse=False, cols=None",
     allocate_columns},
    {"alloc_tcgen05_mma_C {since 0.26}, alloc_tcgen05_mma_D {since 0.26}",
     "shape, dtype='float32', *, M, cta_group, ws=False, sparse=False, group=None, cols=None",
     allocate_columns},
    {"move_base_to", "col", move_base},
    {"commit, dealloc", "", instruct_warp},
};

Value tensor_pool(Context& context, const Arguments& arguments) {
  auto* pool = context.arena.make<Pool>(context, "TMEMPool", methods_of<tensor_methods>());
  const Node node = arguments.call.node;
  const Value slot = arguments.has("tmem_addr") ? arguments["tmem_addr"].value
                                                : allocate_from(context, arguments["pool"],
                                                                Value::of_integer(1), "uint32", 4);
  const ir::Buffer* buffer = slot.buffer();
  const Value address = buffer != nullptr && buffer->shape.size() == 1
                            ? index_buffer(context, node, buffer, {Value::of_integer(0), node})
                            : Value();
  pool->attributes = {{"total_cols", passed(arguments, "total_cols").value},
                      {"_addr_buf", slot},
                      {"addr", slot.scalar() != nullptr ? slot : address}};
  return pool;
}

constexpr Builtin pool_table[] = {
    {"SMEMPool {since 0.25}", "ptr=None", "Places buffers in shared memory, one after another.",
     shared_pool},
    {"TMEMPool {since 0.25}",
     "pool, total_cols=512, *, cta_group=1, alloc_warp=0, dealloc_warp=None, tmem_addr=None, "
     "sync_after_alloc=True",
     "Places buffers in tensor memory, one after another.", tensor_pool},
};

}  // namespace

std::span<const Builtin> pool_builtins() { return pool_table; }

Value allocate_from(Context& context, const Operand& pool, const Value& count,
                    std::string_view dtype, int64_t alignment) {
  Object* allocator = pool.value.object();
  const Node node = pool.node;
  if (allocator == nullptr) {
    if (!pool.value.holds_opaque()) report_argument(context, pool, "a pool such as `T.SMEMPool()`");
    return {};
  }
  return context.call(allocator->attribute(context, {}, "alloc"),
                      {.node = node,
                       .positional = {{Value::tuple(context.arena, {count}), node},
                                      {Value::of_string(dtype), node}},
                       .keywords = {{"align", Value::of_integer(alignment), node}}});
}

}  // namespace tvmscript::analysis::tir
