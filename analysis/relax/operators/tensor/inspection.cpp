// Operators that read the description of a tensor at run time.
#include <fmt/core.h>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/operands.h"
#include "analysis/relax/rules.h"

namespace tvmscript::analysis::operators {
namespace {

// Up to 0.25, the type of a scalar holds its value where that is known.
const ir::Type* field_type(Inference& call, ir::DType dtype, const ir::Scalar* value) {
  if (value == nullptr || call.version >= Version::v26) return ir::scalar_type(call.arena, dtype);
  // TVM's final check wants the call folded, which its parser does not do.
  if (!value->is_opaque && relax::ill_formed_severity(call.context) == Severity::error) {
    call.refuse(rules::invalid_operand, {},
                fmt::format("this is known to be {}, so TVM wants R.prim_value({}) in its place",
                            ir::describe(value), ir::describe(value)));
  }
  return ir::scalar_type(call.arena, dtype, arithmetic::cast(call.arena, dtype, value));
}

const ir::Type* field_type_if(Inference& call, ir::DType dtype, bool is_known, int64_t value) {
  return field_type(call, dtype, is_known ? ir::make_integer(call.arena, value) : nullptr);
}

// DLPack's numbers, in which the narrow floats follow one another as they do here.
int dlpack_code(ir::DType dtype) {
  using Code = ir::DType::Code;
  if (dtype.code >= Code::float8_e3m4) {
    return 7 + static_cast<int>(dtype.code) - static_cast<int>(Code::float8_e3m4);
  }
  constexpr Code codes[] = {Code::integer, Code::unsigned_integer, Code::floating, Code::handle,
                            Code::bfloat,  Code::opaque,           Code::boolean};
  return std::find(std::begin(codes), std::end(codes), dtype.code) - std::begin(codes);
}

const ir::Type* infer_dtype_code(Inference& call) {
  const ir::DType dtype = call.tensor("tensor")->dtype;
  return field_type_if(call, ir::dtypes::uint8, dtype.is_known(), dlpack_code(dtype));
}

const ir::Type* infer_dtype_bits(Inference& call) {
  const ir::DType dtype = call.tensor("tensor")->dtype;
  return field_type_if(call, ir::dtypes::uint8, dtype.is_known(), dtype.bits);
}

const ir::Type* infer_dtype_lanes(Inference& call) {
  const ir::DType dtype = call.tensor("tensor")->dtype;
  return field_type_if(call, ir::dtypes::uint16, dtype.is_known(), dtype.lanes);
}

const ir::Type* infer_rank(Inference& call) {
  const Tensor tensor = call.tensor("tensor");
  return field_type_if(call, ir::dtypes::int32, tensor.has_rank(), tensor->rank);
}

const ir::Type* infer_offset(Inference& call) {
  const bool has_shape = call.tensor("tensor").known_dimensions().has_value();
  return field_type_if(call, ir::dtypes::uint64, has_shape, 0);
}

// The dimensions from the chosen axis on, if both are known.
std::optional<ir::Scalars> trailing_dimensions(Inference& call) {
  const Tensor tensor = call.tensor("tensor");
  const Typed given = call.operand("axis");
  require_kind(given, ir::Type::Kind::scalar, "a scalar");
  const ir::Scalar* axis = ir::scalar_value(call["axis"].expression);
  if (axis == nullptr || !axis->constant()) return std::nullopt;
  if (axis->integer < 0) {
    call.refuse_proved(rules::invalid_axis, given,
                       fmt::format("the axis is {}, but cannot count from the end", axis->integer));
  }
  if (tensor.has_rank()) normalize_axis(tensor, given, axis->integer, tensor->rank);
  const auto dimensions = tensor.known_dimensions();
  return dimensions ? std::optional(dimensions->subspan(axis->integer)) : std::nullopt;
}

const ir::Type* infer_dimension(Inference& call) {
  const auto dimensions = trailing_dimensions(call);
  return field_type(call, ir::dtypes::int64, dimensions ? dimensions->front() : nullptr);
}

const ir::Type* infer_stride(Inference& call) {
  const ir::Scalar* stride = nullptr;
  if (const auto dimensions = trailing_dimensions(call)) {
    stride = product(call, dimensions->subspan(1));
  }
  return field_type(call, ir::dtypes::int64, stride);
}

constexpr std::string_view whole = "tensor: tensor";
constexpr std::string_view one_axis = "tensor: tensor, axis: scalar";

constexpr Operator inspection_table[] = {
    {"inspect.tensor_dtype_code", whole, "DLPack's code for the kind of a tensor's elements.",
     infer_dtype_code},
    {"inspect.tensor_dtype_bits", whole, "The width in bits of one lane of an element.",
     infer_dtype_bits},
    {"inspect.tensor_dtype_lanes", whole, "The number of lanes in an element.", infer_dtype_lanes},
    {"inspect.tensor_ndim", whole, "The rank of a tensor at run time.", infer_rank},
    {"inspect.tensor_shape_i", one_axis, "The length of one axis at run time.", infer_dimension},
    {"inspect.tensor_stride_i", one_axis, "The step in elements along one axis.", infer_stride},
    {"inspect.tensor_byte_offset", whole, "How many bytes into its storage a tensor starts.",
     infer_offset},
    {"inspect.tensor_elem_offset", whole, "How many elements into its storage a tensor starts.",
     infer_offset},
};

}  // namespace

Operators inspection_operators() { return inspection_table; }

}  // namespace tvmscript::analysis::operators
