// Operators that convert between floats and scaled low-precision numbers.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/operands.h"

namespace tvmscript::analysis::operators {
namespace {

using namespace ir::dtypes;

constexpr ir::DType float8_e4m3fn{ir::DType::Code::float8_e4m3fn, 8};
constexpr ir::DType float8_e5m2{ir::DType::Code::float8_e5m2, 8};

using DTypes = std::initializer_list<ir::DType>;

bool is_single_value(Inference& call, const Tensor& parameter) {
  if (!parameter->has_dimensions) return false;
  if (call.version < Version::v24) return parameter->rank == 0;
  return std::all_of(parameter->dimensions.begin(), parameter->dimensions.end(),
                     [&](const ir::Scalar* length) { return call.dimension(length).equals(1); });
}

// A scale or a zero point has one value, or one for each position along the axis.
void require_parameter_shape(Inference& call, const Tensor& data, int axis,
                             const Tensor& parameter) {
  if (is_single_value(call, parameter)) return;
  if (data->rank == 0) {
    call.refuse(rules::shape_mismatch, parameter,
                fmt::format("{} must hold one value, as {} does", parameter.name(), data.name()));
  }
  for (const Tensor& operand : {parameter, data}) {
    if (!operand.known_dimensions()) require_dimensions(operand);
  }
  require_rank_at_least(parameter, 1);
  require_proved_dimension(data, axis, parameter, 0);
}

const ir::Type* infer_conversion(Inference& call, DTypes inputs, DTypes outputs) {
  const ir::DType dtype = call.dtype("out_dtype");
  if (!dtype.is_opaque() && std::find(outputs.begin(), outputs.end(), dtype) == outputs.end()) {
    call.refuse_proved(
        rules::invalid_argument, call["out_dtype"],
        fmt::format("out_dtype is {}, but must be {}", ir::to_string(dtype), one_of(outputs)));
  }
  const Tensor data = call.tensor("data");
  const Tensor scale = call.tensor("scale");
  const Tensor zero_point = call.tensor("zero_point");
  for (const Tensor& operand : {data, scale, zero_point}) {
    if (call.version >= Version::v26 && operand->dtype.is_unknown())
      return data.with_dtype(unknown);
    require_known_dtype(operand);
  }
  require_dtype_among(data, inputs);
  require_dtype_among(scale, {float16, float32});
  if (call.version < Version::v24) {
    require_dtype_among(zero_point, {int8, float16});
  } else {
    require_dtype_among(zero_point, {int8, uint8, int16, uint16, int32, uint32, float16});
  }
  require_known_rank(data);
  const bool needs_axis = data->rank > 0 || call.version < Version::v27;
  const int axis = needs_axis ? normalize_axis(data, "axis") : 0;
  require_parameter_shape(call, data, axis, scale);
  require_parameter_shape(call, data, axis, zero_point);
  return data.with_dtype(dtype);
}

const ir::Type* infer_quantize(Inference& call) {
  return infer_conversion(call, {float16, float32},
                          {int8, uint8, int16, uint16, float8_e4m3fn, float8_e5m2});
}

const ir::Type* infer_dequantize(Inference& call) {
  return infer_conversion(
      call, {int8, uint8, int16, uint16, int32, float8_e4m3fn, float8_e5m2, float16, float32},
      {float16, float32});
}

constexpr std::string_view printed_order = "data, scale, zero_point, out_dtype, axis";

constexpr Operator quantization_table[] = {
    Operator("quantize",
             "data: tensor, scale: tensor, zero_point: tensor, axis: int = -1, "
             "out_dtype: dtype = 'int8'",
             "Computes round(data / scale) + zero_point in a narrow dtype.", infer_quantize)
        .prints(printed_order),
    Operator("dequantize",
             "data: tensor, scale: tensor, zero_point: tensor, axis: int = -1, "
             "out_dtype: dtype = 'float32'",
             "Computes (data - zero_point) * scale as floats.", infer_dequantize)
        .prints(printed_order),
};

}  // namespace

Operators quantization_operators() { return quantization_table; }

}  // namespace tvmscript::analysis::operators
