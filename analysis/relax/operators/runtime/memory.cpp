// Explicit allocation, release and views, as memory planning and lowering write them.
#include <fmt/core.h>

#include "analysis/relax/conversion.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/runtime/arguments.h"
#include "analysis/relax/type_relations.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::operators {

namespace {

using ExpressionKind = ir::Expression::Kind;

// A string becomes `R.dtype(...)`.
const ir::Expression* keep_dtype(Inference& call) {
  const Operand given = call.forward("dtype");
  if (!given.value.string()) return keep_converted(call, "dtype");
  const ir::DType dtype = tir::to_dtype(call.context, given);
  call.set("dtype", relax::dtype_expression(call.context, dtype, given.node.span()));
  return call["dtype"].expression;
}

ir::DType element_dtype(Inference& call) {
  const ir::Expression* dtype = keep_dtype(call);
  if (dtype->type->is_opaque) return ir::dtypes::opaque;
  if (!dtype->is(ExpressionKind::dtype)) {
    call.refuse(rules::invalid_argument, call["dtype"], "dtype must be a string or an R.dtype");
  }
  return dtype->dtype.is_void() && call.version < Version::v26 ? ir::dtypes::unknown : dtype->dtype;
}

const ir::Type* infer_storage(Inference& call) {
  element_dtype(call);
  return ir::object_type(call.arena);
}

void keep_device_index(Inference& call) {
  Argument& index = call["runtime_device_ind"];
  if (call.version < ir::Version::v26 && index.is_given && index.value.number()) {
    call.refuse_proved(rules::invalid_argument, index, "the device index needs R.prim_value(...)");
  }
  // The operand came late in 0.23, so most scripts of that column are printed without it.
  if (call.version == ir::Version::v23 && !index.is_given) index.expression = nullptr;
}

// While it parses, TVM cannot see the module's devices, so the index gives the tensor none.
const ir::Type* infer_planned_tensor(Inference& call) {
  call.shape("shape");
  keep_device_index(call);
  return call.tensor_type_shaped_by("shape", element_dtype(call));
}

const ir::Type* infer_machine_tensor(Inference& call) {
  const Typed shape = call.operand("shape");
  const ir::DType dtype = element_dtype(call);
  keep_device_index(call);
  if (!shape->is(ir::Type::Kind::shape)) {
    return call.tensor_type_of_rank(ir::unknown_rank, dtype);
  }
  return shape->has_dimensions ? call.tensor_type(shape.shape(), dtype)
                               : call.tensor_type_of_rank(shape->rank, dtype);
}

const ir::Type* infer_builtin_tensor(Inference& call) {
  if (!call["shape"].expression->is(ExpressionKind::shape)) {
    call.refuse(rules::invalid_operand, call["shape"], "shape must be written as R.shape([...])");
  }
  return call.tensor_type_shaped_by("shape", element_dtype(call));
}

const ir::Type* infer_release(Inference& call) { return call.tuple_type({}); }

const ir::Type* infer_zero_offset(Inference& call) { return call.operand("data").type; }

// An argument of a view that is left out is kept as the empty tuple.
bool is_left_out(Inference& call, std::string_view parameter) {
  if (call.is_none(parameter)) {
    call.set(parameter, relax::tuple_expression(call.context, {}, {}));
  }
  const ir::Expression* operand = call[parameter].expression;
  return operand != nullptr && operand->type == call.tuple_type({});
}

// Nothing if the view keeps the dtype of its source.
std::optional<ir::DType> view_dtype(Inference& call) {
  if (call.is_none("dtype") && call.version >= Version::v26) {
    call.set("dtype", call.apply("null_value", {}).value.expression());
  } else if (!call.is_none("dtype")) {
    keep_dtype(call);
  }
  if (is_left_out(call, "dtype")) return std::nullopt;
  const ir::Expression* value = call["dtype"].expression;
  while (value->bound_value != nullptr) value = value->bound_value;
  if (value->type->is_opaque) Inference::give_up();
  if (value->is(ExpressionKind::operator_call) && value->text == "null_value" &&
      call.version >= Version::v26) {
    return std::nullopt;
  }
  const bool is_void = value->is(ExpressionKind::dtype) && value->dtype.is_void();
  if (!value->type->is(ir::Type::Kind::object) || (is_void && call.version >= Version::v26)) {
    call.refuse(rules::invalid_argument, call["dtype"], "dtype must name the type of the elements");
  }
  return value->is(ExpressionKind::dtype) && !is_void ? value->dtype : ir::dtypes::unknown;
}

// Null if it is only known at run time.
const ir::Scalar* view_offset(Inference& call) {
  if (is_left_out(call, "relative_byte_offset")) return call.dimension(0);
  const Typed offset = call.operand("relative_byte_offset");
  if (!offset->is(ir::Type::Kind::scalar) || offset->dtype != ir::dtypes::int64) {
    call.refuse(rules::invalid_operand, offset,
                fmt::format("the offset must be an int64, not {}", ir::describe(offset.type)));
  }
  return ir::scalar_value(call["relative_byte_offset"].expression);
}

std::optional<int64_t> element_bytes(ir::DType dtype) {
  if (!dtype.is_known() || dtype.is_scalable) return std::nullopt;
  return (dtype.bits * dtype.lanes + 7) / 8;
}

void require_within(const Tensor& data, Dimension size, Dimension end, std::string_view unit) {
  if (!size.is_less_than(end)) return;
  const std::string message =
      fmt::format("the view ends after {} {}, but {} has only {}", end.simplified().text(), unit,
                  data.name(), size.simplified().text());
  data.call->refuse_proved(rules::shape_mismatch, data, message, &data);
}

const ir::Type* infer_view(Inference& call) {
  const Tensor data = call.tensor("data");
  const bool keeps_shape = is_left_out(call, "shape");
  const Typed shape = keeps_shape ? data : call.shape("shape");
  const std::optional<ir::DType> new_dtype = view_dtype(call);
  const ir::DType dtype = new_dtype.value_or(data->dtype);
  const ir::Scalar* offset = view_offset(call);

  const auto source = data.known_dimensions();
  const auto target = shape.known_dimensions();
  const auto source_bytes = element_bytes(data->dtype);
  const auto target_bytes = element_bytes(dtype);
  if (source && target && source_bytes && target_bytes) {
    const Dimension end = product(call, *target) * *target_bytes;
    require_within(data, product(call, *source) * *source_bytes,
                   offset != nullptr ? end + offset : end, "bytes");
  } else if (source_bytes && target_bytes && keeps_shape) {
    require_within(data, call.dimension(*source_bytes), call.dimension(*target_bytes),
                   "bytes an element");
  } else if (source && target && !new_dtype) {
    require_within(data, product(call, *source), product(call, *target), "elements");
  }
  // Before 0.26, TVM comes to this check only if it could make none of those.
  const bool is_checked = call.version >= Version::v26 || (!target_bytes && (!source || new_dtype));
  if (is_checked && offset != nullptr && keeps_shape &&
      !new_dtype.value_or(ir::DType()).is_known() && call.dimension(0).is_less_than(offset)) {
    call.refuse(rules::shape_mismatch, call["relative_byte_offset"],
                fmt::format("a view as large as {} cannot start at an offset", data.name()));
  }
  return target ? call.tensor_type({target->begin(), target->end()}, dtype, data->device)
                : call.tensor_type_of_rank(shape->rank, dtype, data->device);
}

constexpr std::string_view tensor_in_storage =
    "storage: expr, offset: scalar, shape: convertible, dtype: any, runtime_device_ind: scalar = 0";

constexpr Operator memory_table[] = {
    Operator("builtin.alloc_tensor",
             "shape: convertible, dtype: any, runtime_device_index: scalar, "
             "storage_scope: convertible = 'global'",
             "Allocates a tensor with storage of its own.", infer_builtin_tensor),
    Operator("memory.alloc_storage",
             "size: convertible, virtual_device_index: scalar, storage_scope: convertible, "
             "dtype: any",
             "Reserves bytes that planned tensors will share.", infer_storage),
    Operator("memory.alloc_tensor", tensor_in_storage, "Places a tensor in planned storage.",
             infer_planned_tensor),
    Operator("memory.kill_storage", "storage: expr", "Marks the last use of planned storage.",
             infer_release)
        .impure(),
    Operator("memory.kill_tensor", "tensor: expr", "Marks the last use of a planned tensor.",
             infer_release)
        .impure(),
    Operator("memory.view",
             "data: tensor, shape: shape? = None, dtype: any? = None, "
             "relative_byte_offset: convertible? = None",
             "Sees a tensor's bytes with another shape, dtype or start, without a copy.",
             infer_view),
    Operator("memory.ensure_zero_offset", "data: expr",
             "Copies a view if it does not start at the beginning of its storage.",
             infer_zero_offset),
    Operator("vm.alloc_storage",
             "shape: convertible, runtime_device_index: scalar, dtype: any, "
             "storage_scope: convertible = 'global'",
             "Allocates storage in the virtual machine.", infer_storage),
    Operator("vm.alloc_tensor", tensor_in_storage,
             "Places a tensor in the virtual machine's storage.", infer_machine_tensor),
    Operator("vm.kill_object", "obj: expr", "Frees the register that holds a value.", infer_release)
        .impure(),
};

}  // namespace

Operators memory_operators() { return memory_table; }

}  // namespace tvmscript::analysis::operators
