// Operators that sort, search and sample.
#include <fmt/core.h>

#include "analysis/relax/operators/binding.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/operands.h"

namespace tvmscript::analysis::operators {
namespace {

const ir::Type* infer_sort(Inference& call) {
  const Tensor x = call.tensor("x");
  warn_of_unchecked_axis(x, "axis");
  return x.type;
}

ir::DType index_dtype(Inference& call, const Tensor& data) {
  if (call.version < Version::v26 && call["dtype"].value.is_none()) {
    call.refuse_proved(rules::invalid_argument, call["dtype"], "dtype must be a dtype, not None");
  }
  return call.dtype("dtype", data->dtype);
}

const ir::Type* infer_argsort(Inference& call) {
  const Tensor data = call.tensor("data");
  warn_of_unchecked_axis(data, "axis");
  return data.with_dtype(index_dtype(call, data));
}

const ir::Type* infer_topk(Inference& call) {
  // A constant tensor stands for its one value.
  const ir::Expression* constant = call["k"].value.expression();
  if (constant != nullptr && constant->is(ir::Expression::Kind::constant)) {
    if (constant->scalar == nullptr || !constant->scalar->constant()) Inference::give_up();
    call["k"].value = Value::of_integer(constant->scalar->integer);
  }
  convert_argument(call, "k", Conversion::Kind::integer);
  Tensor data = call.tensor("data");
  require_choice(call, "ret_type", {"both", "values", "indices"});
  const int64_t count = call.integer("k");
  if (data->has_dimensions) {
    const int axis = normalize_axis(data, "axis");
    const bool is_shortened = count > 0 && count < data[axis].constant().value_or(INT64_MAX);
    if (is_shortened) data.type = data.with_dimension(axis, call.dimension(count));
  } else {
    warn_of_unchecked_axis(data, "axis");
    data.type = data.with_rank(data->rank);
  }
  const ir::Type* indices = data.with_dtype(index_dtype(call, data));
  if (call.string("ret_type") == "both") return call.tuple_type({data.type, indices});
  return call.string("ret_type") == "values" ? data.type : indices;
}

const ir::Type* infer_bucketize(Inference& call) {
  Tensor input = call.tensor("input_tensor");
  require_rank(call.tensor("boundaries"), 1);
  input.type = input.without_shape_variable();
  return input.with_dtype(call.boolean("out_int32") ? ir::dtypes::int32 : ir::dtypes::int64);
}

const ir::Type* infer_nonzero(Inference& call) {
  return call.tensor_type_of_rank(2, ir::dtypes::int64, call.tensor("x")->device);
}

bool unique_flag(Inference& call, std::string_view parameter) {
  const Dimension flag = call.scalar(parameter);
  if (!flag.constant()) {
    call.refuse(rules::invalid_argument, call[parameter],
                fmt::format("{} must be True or False, not {}", parameter, flag.text()));
  }
  return !flag.is_literal(0);
}

const ir::Type* infer_unique(Inference& call) {
  const Tensor x = call.tensor("x");
  call.scalar("sorted");
  const bool has_axis = !call.is_none("axis");
  if (const auto axis = has_axis ? call.scalar("axis").constant() : std::nullopt;
      axis && x.has_rank()) {
    normalize_axis(x, call["axis"], *axis, x->rank);
  }
  const auto result = [&](int rank, ir::DType dtype) {
    return x->rank == 0 ? call.tensor_type({call.dimension(1)}, dtype, x->device)
                        : call.tensor_type_of_rank(rank, dtype, x->device);
  };
  ir::TypeList results = {result(has_axis ? x->rank : 1, x->dtype)};
  for (const std::string_view flag : {"return_index", "return_inverse", "return_counts"}) {
    if (unique_flag(call, flag)) results.push_back(result(1, ir::dtypes::int64));
  }
  return results.size() == 1 ? results.front() : call.tuple_type(results);
}

const ir::Type* infer_multinomial(Inference& call) {
  const Tensor probabilities = call.tensor("prob");
  const Tensor samples = call.tensor("uniform_sample");
  const Tensor rows = call.tensor("sample_indices");
  for (const Tensor& operand : {probabilities, samples}) {
    const bool is_float = operand->dtype.is_float() ||
                          (operand->dtype == ir::dtypes::bfloat16 && call.version >= Version::v26);
    require_dtype_if_known(operand, Version::v26, is_float, "a float");
  }
  require_dtype_if_known(rows, Version::v26, rows->dtype.is_int(), "a signed integer");
  const ir::DType dtype = call.dtype("dtype");
  if (!probabilities.has_rank() || !samples.has_rank() || !rows.has_rank()) {
    return call.tensor_type_of_rank(ir::unknown_rank, dtype, probabilities->device);
  }
  for (const Tensor& operand : {probabilities, samples, rows}) require_rank(operand, 2);
  if (!probabilities->has_dimensions || !samples->has_dimensions || !rows->has_dimensions) {
    return call.tensor_type_of_rank(2, dtype, probabilities->device);
  }
  require_proved_dimension(samples, 0, rows, 0);
  for (const Tensor& column : {samples, rows}) {
    if (column[1].is_literal(1)) continue;
    call.refuse(rules::shape_mismatch, column,
                fmt::format("{} has {} columns, but must have 1", column.name(), column[1].text()));
  }
  return call.tensor_type(samples.shape(), dtype, probabilities->device);
}

constexpr Operator searching_table[] = {
    {"sort", "x: tensor, axis: int = -1, descending: bool = False",
     "Sorts the elements along an axis.", infer_sort},
    {"argsort", "data: tensor, axis: int = -1, descending: bool = False, dtype: dtype? = 'int32'",
     "The positions that would sort the elements along an axis.", infer_argsort},
    {"topk",
     "data: tensor, k: any = 1, axis: int = -1, ret_type: str = 'both', largest: bool = True, "
     "dtype: dtype? = 'int32'",
     "The k largest or smallest elements along an axis, their positions, or both.", infer_topk},
    {"bucketize",
     "input_tensor: tensor, boundaries: tensor, out_int32: bool = False, right: bool = False",
     "For each element, the number of the interval between sorted boundaries that holds it.",
     infer_bucketize},
    {"nonzero", "x: tensor", "The coordinates of the elements that are not zero, one row per axis.",
     infer_nonzero},
    {"unique",
     "x: tensor, sorted: scalar = True, return_index: scalar = False, "
     "return_inverse: scalar = False, return_counts: scalar = False, axis: scalar? = None",
     "The distinct elements, and on request where they occur and how often.", infer_unique},
    {"multinomial_from_uniform",
     "prob: tensor, uniform_sample: tensor, sample_indices: tensor, dtype: dtype = 'int64'",
     "Draws one class for each uniform sample, from the row of prob that its index names.",
     infer_multinomial},
};

}  // namespace

Operators searching_operators() { return searching_table; }

}  // namespace tvmscript::analysis::operators
