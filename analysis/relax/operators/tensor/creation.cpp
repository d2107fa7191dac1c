// Operators that make a tensor from a shape, a range or the form of another tensor.
#include <fmt/core.h>

#include <cmath>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/relax/conversion.h"
#include "analysis/relax/operators/binding.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/tensor/operands.h"

namespace tvmscript::analysis::operators {
namespace {

// Up to 0.25, "void" means no dtype, which these operators cannot do without.
ir::DType required_dtype(Inference& call) {
  const ir::DType dtype = call.dtype("dtype");
  if (dtype.is_unknown()) call.refuse(rules::invalid_argument, call["dtype"], "needs a dtype");
  return dtype;
}

Tensor fill_value(Inference& call) {
  const Tensor value = call.tensor("fill_value");
  require_exact_rank(value, 0);
  return value;
}

const ir::Type* infer_full(Inference& call) {
  call.shape("shape");
  const Tensor value = fill_value(call);
  return call.tensor_type_shaped_by("shape", call.dtype("dtype", value->dtype), value->device);
}

const ir::Type* infer_constant(Inference& call) {
  call.shape("shape");
  return call.tensor_type_shaped_by("shape", required_dtype(call));
}

const ir::Type* infer_like(Inference& call) {
  const Tensor x = call.tensor("x");
  return x.with_dtype(call.dtype("dtype", x->dtype));
}

const ir::Type* infer_full_like(Inference& call) {
  const ir::Type* result = infer_like(call);
  fill_value(call);
  return result;
}

Dimension as_extent(Inference& call, std::string_view parameter) {
  const Dimension value = call.scalar(parameter);
  const Typed operand = call.operand(parameter);
  const bool is_accepted = value.constant() || value->dtype == ir::dtypes::int64;
  require_dtype(operand, is_accepted, "int64");
  return call.dimension(arithmetic::cast(call.arena, ir::dtypes::int64, value));
}

const ir::Type* infer_eye(Inference& call) {
  if (call.is_none("m")) call.set("m", call["n"].expression);
  call.scalar("k");
  return call.tensor_type({as_extent(call, "n"), as_extent(call, "m")}, call.dtype("dtype"));
}

const ir::Type* infer_eye_like(Inference& call) {
  const Tensor x = call.tensor("x");
  call.scalar("k");
  require_rank(x, 2);
  if (x->shape_variable == nullptr) require_dimensions(x);
  return infer_like(call);
}

Dimension count_in_floats(Inference& call, Dimension span, Dimension step) {
  const Dimension quotient = call.dimension(arithmetic::cast(call.arena, ir::dtypes::float32, span))
                                 .combine(ir::Scalar::Kind::divide, step);
  if (quotient->is(ir::Scalar::Kind::floating)) {
    constexpr double limit = 9e18;
    if (!(std::abs(quotient->floating) < limit)) {
      return call.dimension(ir::make_opaque(call.arena, "", ir::dtypes::int64));
    }
    return call.dimension(static_cast<int64_t>(std::ceil(quotient->floating)));
  }
  const ir::Scalar* rounded = ir::make_call(call.arena, "ceil", quotient->dtype, {quotient});
  return call.dimension(arithmetic::cast(call.arena, ir::dtypes::int64, rounded));
}

const ir::Type* infer_arange(Inference& call) {
  if (call.is_none("end")) {
    call.set("end", call["start"].expression);
    call["end"].node = call["start"].node;
    call.set("start", relax::scalar_expression(call.context, call.dimension(0), call.node.span()));
  }
  const Dimension start = call.scalar("start");
  const Dimension end = call.scalar("end");
  const Dimension step = call.scalar("step");
  if (start->dtype.is_opaque() || end->dtype.is_opaque() || step->dtype.is_opaque()) {
    return call.tensor_type_of_rank(1, call.dtype("dtype", ir::dtypes::opaque));
  }
  const bool is_integral = start->dtype.is_int() && end->dtype.is_int() && step->dtype.is_int();
  if (call["dtype"].value.is_none()) {
    call.set("dtype",
             ir::Attribute::of_dtype(is_integral ? ir::dtypes::int64 : ir::dtypes::float32));
  }
  if (step.is_literal(0)) call.refuse(rules::invalid_argument, call["step"], "the step is 0");
  const Dimension count =
      is_integral ? (end - start).ceil_divide(step) : count_in_floats(call, end - start, step);
  return call.tensor_type({count.simplified()}, call.dtype("dtype"));
}

const ir::Type* infer_hamming_window(Inference& call) {
  const ir::DType dtype = call.dtype("dtype");
  if (dtype.is_integral()) {
    call.refuse(rules::invalid_argument, call["dtype"],
                fmt::format("the dtype is {}, but must be a float", ir::to_string(dtype)));
  }
  const Dimension size = as_extent(call, "window_size");
  if (!size->is_symbolic && size.is_less_than(1)) {
    call.refuse(rules::invalid_argument, call["window_size"],
                fmt::format("window_size is {}, but must be at least 1", size.text()));
  }
  return call.tensor_type({size.simplified()}, dtype);
}

const ir::Type* infer_triangle(Inference& call) {
  const Tensor x = call.tensor("x");
  require_kind(call.operand("k"), ir::Type::Kind::scalar, "a scalar");
  require_rank_at_least(x, 2);
  return x.type;
}

const ir::Type* infer_one_hot(Inference& call) {
  const Tensor indices = call.tensor("indices");
  // Only from 0.26 does TVM wrap a plain number by itself.
  for (const std::string_view name : {"on_value", "off_value"}) {
    if (call.version < Version::v26) convert_argument(call, name, Conversion::Kind::tensor);
    call.scalar(name);
  }
  const Typed on_value = call.operand("on_value");
  require_same_dtype(on_value, call.operand("off_value"));
  const int64_t depth = require_at_least(call, "depth", 1);
  require_integral(indices);
  const ir::DType dtype = on_value->dtype;
  if (!indices->has_dimensions) {
    const int rank = indices.has_rank() ? indices->rank + 1 : ir::unknown_rank;
    return call.tensor_type_of_rank(rank, dtype, indices->device);
  }
  Shape shape = indices.shape();
  const int axis = normalize_axis(indices, "axis", indices->rank + 1);
  shape.insert(shape.begin() + axis, call.dimension(depth));
  return call.tensor_type(shape, dtype, indices->device);
}

const ir::Type* infer_meshgrid(Inference& call) {
  const std::vector<Tensor> vectors = nonempty_tensors(call, "tensors");
  std::vector<Tensor> typed;  // TVM looks no further at a vector of unknown dtype
  Shape shape;
  for (const Tensor& vector : vectors) {
    require_exact_rank(vector, 1);
    if (vector->dtype.is_unknown()) continue;
    typed.push_back(vector);
    require_same_dtype(typed.front(), vector);
    if (vector->has_dimensions) shape.push_back(vector[0]);
  }
  if (!call.is_none("indexing")) require_choice(call, "indexing", {"ij", "xy"}, Severity::warning);
  const ir::DType dtype = typed.empty() ? ir::dtypes::unknown : typed.front()->dtype;
  const ir::VirtualDevice* device = common_device(typed);
  const ir::Type* grid = shape.size() == vectors.size()
                             ? call.tensor_type(shape, dtype, device)
                             : call.tensor_type_of_rank(vectors.size(), dtype, device);
  return call.tuple_type(ir::TypeList(vectors.size(), grid));
}

constexpr Operator creation_table[] = {
    {"full", "shape: shape, fill_value: tensor, dtype: dtype? = None",
     "A tensor of the given shape, with one value everywhere.", infer_full},
    {"full_like", "x: tensor, fill_value: tensor, dtype: dtype? = None",
     "A tensor of the shape of x, with one value everywhere.", infer_full_like},
    {"ones", "shape: shape, dtype: dtype", "A tensor of ones, of the given shape.", infer_constant},
    {"zeros", "shape: shape, dtype: dtype", "A tensor of zeros, of the given shape.",
     infer_constant},
    {"ones_like", "x: tensor, dtype: dtype? = None", "A tensor of ones, of the shape of x.",
     infer_like},
    {"zeros_like", "x: tensor, dtype: dtype? = None", "A tensor of zeros, of the shape of x.",
     infer_like},
    {"eye", "n: scalar, m: scalar? = None, k: scalar = 0, dtype: dtype = 'float32'",
     "An n by m matrix with ones on diagonal k and zeros elsewhere.", infer_eye},
    {"eye_like", "x: tensor, k: scalar = 0, dtype: dtype? = None",
     "A matrix of the shape of x, with ones on diagonal k and zeros elsewhere.", infer_eye_like},
    {"arange", "start: scalar, end: scalar? = None, step: scalar = 1, dtype: dtype? = None",
     "A vector of evenly spaced numbers, from start up to but without end.", infer_arange},
    {"hamming_window",
     "window_size: scalar, periodic: scalar, alpha: scalar, beta: scalar, dtype: dtype",
     "A vector that holds a Hamming window with the coefficients alpha and beta.",
     infer_hamming_window},
    {"tril", "x: tensor, k: scalar = 0", "Sets the elements above diagonal k to zero.",
     infer_triangle},
    {"triu", "x: tensor, k: scalar = 0", "Sets the elements below diagonal k to zero.",
     infer_triangle},
    {"one_hot", "indices: tensor, on_value: scalar, off_value: scalar, depth: int, axis: int = -1",
     "Adds an axis of length depth that holds on_value at each index and off_value elsewhere.",
     infer_one_hot},
    {"meshgrid", "tensors: tensors, indexing: str? = 'ij'",
     "Spreads each of several vectors over the grid that they span.", infer_meshgrid},
};

}  // namespace

Operators creation_operators() { return creation_table; }

}  // namespace tvmscript::analysis::operators
