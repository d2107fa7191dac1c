// Intrinsics for pointers, calls to other code, warps and tensor cores.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/core/attributes.h"
#include "analysis/core/rules.h"
#include "analysis/python/session.h"
#include "analysis/tir/intrinsics.h"
#include "analysis/tir/scalar_rules.h"
#include "analysis/tir/scalars.h"
#include "ir/buffer.h"
#include "ir/type.h"

namespace tvmscript::analysis::tir {
namespace {

using ir::DType;
using ir::Scalar;
using ir::Version;
using ScalarKind = Scalar::Kind;

const Scalar* int32(ir::Arena& arena, size_t value) {
  return ir::make_integer(arena, static_cast<int64_t>(value), ir::dtypes::int32);
}

std::string_view pointee_scope(const Scalar* pointer) {
  if (pointer->type) return pointer->type->text;
  return pointer->buffer ? pointer->buffer->scope : "global";
}

const Scalar* reinterpret(const IntrinsicCall& call) {
  const Scalar* result = plain_call(call);
  if (!result->is(ScalarKind::call) || !result->dtype.is_known()) return result;
  const Scalar* value = result->operands.back();
  DType from = value->dtype;
  DType to = result->dtype;
  if (from == to && (!to.is_handle() || call.context.version < Version::v26)) return value;
  // Four-bit floats are stored in whole bytes.
  bool is_comparable =
      from.is_known() && !from.is_scalable && !to.is_scalable && from.bits != 4 && to.bits != 4;
  if (!is_comparable || from.bits * from.lanes == to.bits * to.lanes) return result;
  return call.refuse(
      rules::operand_dtype,
      fmt::format("cannot read the {} bits of {} as the {} bits of {}", from.bits * from.lanes,
                  ir::to_string(from), to.bits * to.lanes, ir::to_string(to)));
}

const Scalar* address_of(const IntrinsicCall& call) {
  const ir::Buffer* buffer = call.arguments[0].value.buffer();
  const Scalar* place = nullptr;
  if (buffer) {
    if (!buffer->has_rank) return call.unknown();
    ir::ScalarList zeros(buffer->shape.size(), int32(call.arena(), 0));
    place = ir::make_scalar(
        call.arena(),
        {.kind = ScalarKind::load, .dtype = buffer->dtype, .operands = zeros, .buffer = buffer});
  } else {
    place = call.scalar(0);
  }
  // Only a tensor map, among the handles, has an address.
  if (place->is(ScalarKind::variable) && place->dtype.is_handle())
    return ir::make_call(call.arena(), "address_of", ir::dtypes::uint64, {place});
  const Scalar* result = ir::make_call(call.arena(), "address_of", ir::dtypes::handle, {place});
  return place->buffer
             ? with_pointer_type(call.context, result, place->buffer->dtype, place->buffer->scope)
             : with_pointer_type(call.context, result, place->dtype, "");
}

// A call whose operand at `type_index` marks the element type, and whose `data_index` is a pointer.
template <size_t type_index, size_t data_index>
const Scalar* typed_pointer(const IntrinsicCall& call) {
  ir::ScalarList operands;
  for (const Operand& argument : call.arguments) {
    bool is_dtype = operands.size() == type_index &&
                    (argument.value.string() || argument.value.type()) &&
                    call.context.version >= Version::v25;
    operands.push_back(is_dtype
                           ? ir::make_call(call.arena(), "type_annotation", call.dtype(type_index),
                                           {call.dtype_operand(type_index)})
                           : call.operand(argument));
  }
  const Scalar* result =
      ir::make_call(call.arena(), call.intrinsic.name, ir::dtypes::handle, operands);
  return with_pointer_type(call.context, result, operands[type_index]->dtype,
                           pointee_scope(operands[data_index]));
}

const Scalar* offset_pointer(const IntrinsicCall& call) {
  const Scalar* result = plain_call(call);
  return result->operands.empty() ? result
                                  : with_pointer_type(call.context, result, ir::dtypes::void_type,
                                                      pointee_scope(result->operands[0]));
}

const Scalar* stack_allocation(const IntrinsicCall& call) {
  std::optional<std::string_view> kind = call.arguments[0].value.string();
  DType element = kind == "shape"       ? ir::dtypes::int64
                  : kind == "arg_tcode" ? ir::dtypes::int32
                                        : ir::dtypes::void_type;
  return with_pointer_type(call.context, plain_call(call), element,
                           element.is_void() ? "global" : "");
}

const Scalar* array_on_stack(const IntrinsicCall& call) {
  IntrinsicCall typed = call;
  if (call.arguments[4].value.string() && call.context.version >= Version::v25) {
    typed.arguments[4].value = arithmetic::constant(call.arena(), 0, call.dtype(4));
  }
  return plain_call(typed);
}

const Scalar* as_tensor(const IntrinsicCall& call, const ir::Buffer& buffer) {
  if (!buffer.has_rank || !buffer.data) return call.unknown();
  ir::Arena& arena = call.arena();
  auto shape = [&](const ir::ScalarList& extents) {
    return ir::make_call(arena, "tvm_stack_make_shape", ir::dtypes::handle, extents);
  };
  return ir::make_call(
      arena, "tvm_stack_make_array", ir::dtypes::handle,
      {buffer.data, shape(buffer.shape),
       buffer.strides.empty() ? int32(arena, 0) : shape(buffer.strides),
       int32(arena, buffer.shape.size()), arithmetic::constant(arena, 0, buffer.dtype),
       buffer.element_offset ? buffer.element_offset : int32(arena, 0)});
}

const Scalar* packed_call(const IntrinsicCall& call) {
  ir::ScalarList operands;
  for (const Operand& argument : call.arguments) {
    const ir::Buffer* buffer = argument.value.buffer();
    operands.push_back(buffer ? as_tensor(call, *buffer) : call.operand(argument));
  }
  std::string_view name = call.intrinsic.name;
  return ir::make_call(call.arena(), name.substr(name.find("call_")), ir::dtypes::int32, operands);
}

const Scalar* kernel_launch(const IntrinsicCall& call) {
  const std::optional<Operand> tags = call.syntax.find("launch_params");
  const std::optional<Operand> result = call.syntax.find("ret_ty");
  if (!tags || (result && !result->value.string())) return call.unknown();
  const DType dtype = result ? to_dtype(call.context, *result) : ir::dtypes::int32;
  ir::ScalarList operands;
  for (const Operand& argument : call.syntax.positional) operands.push_back(call.operand(argument));
  const std::vector<ir::NamedAttribute> keywords{
      {"launch_params", to_attribute(call.context, *tags)},
      {"ret_ty", ir::Attribute::of_dtype(dtype)}};
  const ir::Attribute detail{.kind = ir::Attribute::Kind::dictionary,
                             .entries = call.arena().copy(keywords)};
  return ir::make_scalar(call.arena(), {.kind = ScalarKind::call,
                                        .dtype = dtype,
                                        .text = call.intrinsic.name,
                                        .operands = operands,
                                        .detail = call.arena().make<ir::Attribute>(detail)});
}

// The barriers that passes insert have the scope alone.
const Scalar* storage_barrier(const IntrinsicCall& call) {
  if (!call.context.session.is_dump || call.syntax.positional.size() != 1 ||
      !call.syntax.keywords.empty())
    return plain_call(call);
  return ir::make_call(call.arena(), call.intrinsic.name, ir::dtypes::void_type,
                       {call.operand(call.arguments[0])});
}

const Scalar* dot_product(const IntrinsicCall& call) {
  return ir::make_call(
      call.arena(), "dp4a", ir::dtypes::int32,
      {ir::make_string(call.arena(), "int32"), call.scalar(0), call.scalar(1), call.scalar(2)});
}

// Without the suffixes that pick an overload: "llvm.ctpop.v8i8" is "llvm.ctpop".
std::string_view llvm_base_name(std::string_view name) {
  auto is_type = [](std::string_view part) {
    return part.size() >= 2 &&
           part.find_first_not_of("0123456789bfinpvx") == std::string_view::npos &&
           std::string_view("bfinpv").find(part[0]) != std::string_view::npos && part.back() <= '9';
  };
  while (name.rfind('.') != name.find('.') && is_type(name.substr(name.rfind('.') + 1)))
    name = name.substr(0, name.rfind('.'));
  return name;
}

// TVM keeps LLVM's number for an intrinsic, and prints its name again. We keep the name.
const Scalar* llvm_name(const IntrinsicCall& call) { return call.scalar(0); }

const Scalar* llvm_call(const IntrinsicCall& call) {
  const Scalar* name = call.scalar(1);
  if (name->is(ScalarKind::cast)) name = name->operands[0];
  if (!name->is(ScalarKind::string)) return call.unknown();
  IntrinsicCall named = call;
  named.arguments[1].value = Value::of_string(llvm_base_name(name->text));
  return plain_call(named);
}

// A call by the operator's registered name, such as "tirx.exp".
const Scalar* registered_call(const IntrinsicCall& call, size_t dtype_index, size_t name_index,
                              ir::ScalarList operands) {
  std::string_view name = call.arguments[name_index].value.string().value_or("");
  name.remove_prefix(name.find('.') + 1);
  if (name.starts_with("tvm_call_")) name.remove_prefix(4);
  const Intrinsic* intrinsic = find_intrinsic(name, call.context.version);
  if (call.arguments[dtype_index].value.is_none()) return call.unknown();
  // TVM registers and prints this one, but its dialect has no function for it.
  if (name == "prefetch")
    return ir::make_call(call.arena(), name, call.dtype(dtype_index), operands);
  if (!intrinsic) return call.unknown();
  if (intrinsic->signature.starts_with("dtype"))
    operands.insert(operands.begin(), call.dtype_operand(dtype_index));
  if (intrinsic->signature.ends_with(", dtype"))
    operands.push_back(call.dtype_operand(dtype_index));
  // The passes over a kernel rely on the operands of these.
  size_t needed = name == "if_then_else"     ? 3
                  : name == "likely"         ? 1
                  : name == "tvm_access_ptr" ? 5
                                             : operands.size();
  if (operands.size() != needed) return call.unknown();
  return ir::make_call(call.arena(), name, call.dtype(dtype_index), operands);
}

const Scalar* intrinsic_call(const IntrinsicCall& call) {
  if (call.syntax.find("attrs")) return call.unknown();
  ir::ScalarList operands;
  for (size_t i = 2; i < call.arguments.size(); ++i)
    operands.push_back(call.operand(call.arguments[i]));
  return registered_call(call, 0, 1, operands);
}

const Scalar* call_node(const IntrinsicCall& call) {
  size_t first = call.context.version >= Version::v26 ? 0 : 1;
  if (!call.arguments[first + 2].value.is_none()) return call.unknown();
  std::optional<ir::ScalarList> operands = call.scalars(first + 1);
  return operands ? registered_call(call, first == 0 ? 5 : 0, first, *operands)
                  : ir::make_opaque(call.arena(), {});
}

constexpr Intrinsic runtime_table[] = {
    {"reinterpret", "dtype, value", "Reads the bits of a value as another dtype.", "dtype",
     reinterpret},
    {"address_of", "obj", "The address of a buffer's element.", address_of},
    {"type_annotation", "dtype", "An operand that only carries a dtype.", "dtype"},
    {"tvm_access_ptr", "ptype, data, offset, extent, rw_mask",
     "A pointer into a buffer, with the extent and the kind of the access.", typed_pointer<0, 1>},
    {"ptr_byte_offset {since 0.25}", "data, byte_offset, dtype",
     "A pointer to elements of a dtype, some bytes after another.", typed_pointer<2, 0>},
    {"handle_add_byte_offset", "handle, offset", "The handle that lies some bytes after another.",
     "handle", offset_pointer},
    {"isnullptr", "x", "True if the pointer is null.", "bool"},
    {"lookup_param", "param_name", "The address of a parameter that is linked into the module.",
     "handle"},
    {"tvm_struct_get", "arr, index, field, dtype", "Reads a field of a structure of TVM's runtime.",
     "dtype"},
    {"tvm_struct_set", "arr, index, field, value",
     "Writes a field of a structure of TVM's runtime.", "int32"},
    {"tvm_stack_alloca", "dtype_str, num",
     "Reserves stack space for the arguments of packed calls.", "handle", stack_allocation},
    {"tvm_stack_make_shape", "*args", "Builds a shape on the stack.", "handle"},
    {"tvm_stack_make_array", "data, shape, strides, ndim, arr_dtype, elem_offset",
     "Builds the descriptor of a tensor on the stack.", "handle", array_on_stack},
    {"tvm_tuple", "*value", "Groups values, as the value of an attribute.", "handle"},
    {"TVMBackendAllocWorkspace", "device_type, device_id, nbytes, dtype_code_hint, dtype_bits_hint",
     "Allocates temporary memory on a device.", "handle"},
    {"TVMBackendFreeWorkspace", "device_type, device_id, ptr",
     "Frees temporary memory on a device.", "int32"},

    {"Call {until 0.25}", "dtype, op, args, attrs=None",
     "Calls an operator, with the type of the result written out.", call_node},
    {"Call {since 0.26}", "op, args, attrs=None, ty_args=None, span=None, ret_ty=None",
     "Calls an operator, with the type of the result written out.", call_node},
    {"call_intrin", "dtype, func_name, *args, attrs=None", "Calls an intrinsic by its name.",
     intrinsic_call},
    {"call_extern", "dtype, func_name, *args", "Calls a C function.", "dtype"},
    {"call_pure_extern", "dtype, func_name, *args", "Calls a C function that has no effects.",
     "dtype"},
    {"call_llvm_intrin", "dtype, name, *args", "Calls an intrinsic of LLVM.", "dtype", llvm_call},
    {"call_llvm_pure_intrin", "dtype, name, *args", "Calls an intrinsic of LLVM.", "dtype",
     llvm_call},
    {"llvm_lookup_intrinsic_id", "name", "LLVM's number for the intrinsic of this name.",
     llvm_name},
    {"call_packed, tvm_call_packed", "*args", "Calls a function of TVM's registry.", packed_call},
    {"call_cpacked, tvm_call_cpacked", "*args", "Calls a packed function directly, by its symbol.",
     packed_call},
    {"call_packed_lowered, tvm_call_packed_lowered", "*args",
     "`call_packed` with its arguments on a stack already.", packed_call},
    {"call_cpacked_lowered, tvm_call_cpacked_lowered", "*args",
     "`call_cpacked` with its arguments on a stack already.", packed_call},
    {"anylist_getitem", "list_handle, index", "Reads an item of a list of run-time values.",
     "handle"},
    {"anylist_resetitem", "list_handle, index", "Clears an item of a list of run-time values.",
     "int32"},
    {"anylist_setitem_call_packed", "list_handle, index, func_name, *args",
     "Stores the result of `call_packed` in a list of run-time values.", "int32"},
    {"anylist_setitem_call_cpacked", "list_handle, index, func_name, *args",
     "Stores the result of `call_cpacked` in a list of run-time values.", "int32"},

    {"ret {until 0.25} {Return since 0.26}", "val", "Returns a value from the kernel.", "val"},
    {"break_loop", "", "Leaves the innermost loop.", "void"},
    {"continue_loop", "", "Goes on with the next iteration of the innermost loop.", "void"},
    {"thread_return", "", "Ends the running thread of a GPU.", "void"},
    {"tvm_throw_last_error", "", "Raises the error that the runtime recorded last.", "void"},
    {"assume", "cond=None", "Tells the compiler that a condition holds.", "bool"},
    {"undef", "", "A value that the compiler may choose freely.", "int32"},
    {"ignore_loop_partition", "predicate", "Keeps a condition from being used to partition loops.",
     "bool"},
    {"filter {since 0.25}", "var, pred",
     "Marks a condition as one that selects threads by this variable.", "bool"},
    {"selector {since 0.25}", "var, pred",
     "The one value of a thread variable for which the condition holds.", "var"},
    {"start_profile_intrinsic", "id", "Starts the timer of this number.", "void"},
    {"end_profile_intrinsic", "id", "Stops the timer of this number.", "void"},
    {"tvm_kernel_replace_point {since 0.25}", "",
     "Marks the place where a pass puts the kernel's body.", "void"},

    {"vscale", "", "The factor of the processor's scalable vectors.", "int32"},
    {"vectorlow", "dtype, vec", "The lower half of a vector.", "dtype"},
    {"vectorhigh", "dtype, vec", "The upper half of a vector.", "dtype"},
    {"vectorcombine", "dtype, vec1, vec2", "Joins two vectors.", "dtype"},
    {"get_active_lane_mask", "dtype, base, limit",
     "A mask of the lanes whose index from base is below the limit.", "dtype"},
    {"masked_load {since 0.27}", "dtype, buffer, *indices_and_mask",
     "Reads the lanes of a vector for which the mask is true.", "dtype"},
    {"masked_store {since 0.27}", "buffer, value, *indices_and_mask",
     "Writes the lanes of a vector for which the mask is true.", "void"},
    {"dp4a", "vec1, vec2, acc=0", "The dot product of two vectors of four bytes, added to acc.",
     dot_product},

    {"tvm_storage_sync {until 0.24}", "storage_scope",
     "Waits for the threads that share a storage scope.", "int32"},
    {"tvm_storage_sync {since 0.25}", "storage_scope, is_load=False, num_blocks=-1",
     "Waits for the threads that share a storage scope.", "void", storage_barrier},
    {"call_ffi_kernel {since 0.27}", "*args, launch_params, ret_ty='int32'",
     "Launches a kernel through a packed call.", kernel_launch},
    {"tvm_global_barrier_kinit {since 0.25}", "",
     "Prepares a barrier across all blocks of a kernel.", "void"},
    {"tvm_thread_allreduce", "*freduce_args",
     "Reduces values across threads, and gives each thread the result.", "void"},
    {"tvm_thread_invariant", "cond", "Marks a condition as the same in all threads.", "cond"},
    {"tvm_warp_activemask", "", "A bit for each lane of the warp that is running.", "uint32"},
    {"tvm_warp_shuffle", "mask, value, warp_id, width, warp_size",
     "Reads a value from another lane of the warp.", "value"},
    {"tvm_warp_shuffle_up", "mask, value, offset, width, warp_size",
     "Reads a value from a lower lane of the warp.", "value"},
    {"tvm_warp_shuffle_down", "mask, value, offset, width, warp_size",
     "Reads a value from a higher lane of the warp.", "value"},
    {"tvm_warp_shuffle_xor {since 0.25}", "mask, value, lane_mask, width, warp_size",
     "Reads a value from the lane whose index differs in these bits.", "value"},
    {"tvm_fill_fragment", "fragment, m, n, k, index, value",
     "Fills a fragment of a tensor core with one value.", "void"},
    {"tvm_load_matrix_sync", "fragment, m, n, k, index, buffer_ptr, stride, layout",
     "Loads a fragment of a tensor core from memory.", "void"},
    {"tvm_store_matrix_sync", "fragment, m, n, k, index, buffer_ptr, stride, layout",
     "Stores a fragment of a tensor core to memory.", "void"},
    {"tvm_mma_sync",
     "fragment_d, index_d, fragment_a, index_a, fragment_b, index_b, fragment_c, index_c",
     "Computes D = A * B + C on fragments of a tensor core.", "void"},
    {"tvm_bmma_sync",
     "fragment_d, index_d, fragment_a, index_a, fragment_b, index_b, fragment_c, index_c",
     "`tvm_mma_sync` on matrices of single bits.", "void"},
};

}  // namespace

std::span<const Intrinsic> runtime_intrinsics() { return runtime_table; }

}  // namespace tvmscript::analysis::tir
