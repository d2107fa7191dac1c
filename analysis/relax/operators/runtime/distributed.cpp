// Distributed tensors: the operators that place them, and how others carry a placement along.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "analysis/relax/conversion.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/requirements.h"

namespace tvmscript::analysis::operators {

namespace {

using TypeKind = ir::Type::Kind;

// For each axis of a mesh, the tensor's axis that is sharded along it.
using Placement = std::vector<int>;
// For each axis of an operand, the axis of the result that continues it.
using AxisMap = std::vector<int>;
constexpr int no_axis = -1;

constexpr std::string_view unary_names =
    " abs acos acosh asin asinh atan atanh bitwise_not ceil cos cosh erf exp floor isfinite isinf"
    " isnan log logical_not negative round rsqrt sigmoid sign sin sinh sqrt square tan tanh"
    " nn.gelu nn.gelu_tanh nn.relu nn.silu builtin.stop_lift_params ";
// On distributed tensors, these do not count bfloat16 as a float.
constexpr std::string_view float_names =
    " acos acosh asin asinh atan atanh cos cosh erf exp log rsqrt sigmoid sin sinh sqrt tan tanh"
    " nn.gelu nn.gelu_tanh nn.silu nn.softmax ";
constexpr std::string_view binary_names =
    " add bitwise_and bitwise_or bitwise_xor divide equal floor_divide floor_mod greater"
    " greater_equal left_shift less less_equal logical_and logical_or logical_xor maximum minimum"
    " mod multiply not_equal power right_shift subtract ";
constexpr std::string_view reduction_names = " max mean min prod std sum variance ";

bool is_among(std::string_view names, const Inference& call) {
  return names.find(fmt::format(" {} ", call.op.name)) != std::string_view::npos;
}

Placement read_placement(std::string_view text) {
  Placement placement;
  for (size_t index = 0; index < text.size(); ++index) {
    if (text[index] == 'R') placement.push_back(no_axis);
    if (text[index] == '[') {
      std::from_chars(&text[index] + 1, text.data() + text.size(), placement.emplace_back());
    }
  }
  return placement;
}

const ir::Type* placed(Inference& call, ir::Type type, const ir::DeviceMesh* mesh,
                       const Placement& placement) {
  std::string text;
  for (const int axis : placement) {
    text += text.empty() ? "" : ", ";
    text += axis == no_axis ? "R" : fmt::format("S[{}]", axis);
  }
  type.kind = TypeKind::distributed_tensor;
  type.mesh = mesh;
  type.text = text;
  return ir::make_type(call.arena, type);
}

// Runs the operator's own rule as though its operands were whole tensors.
const ir::Type* infer_whole(Inference& call, const std::vector<Typed>& operands) {
  std::vector<const ir::Expression*> originals;
  for (const Typed& operand : operands) {
    const ir::Expression*& expression = call[operand.parameter].expression;
    ir::Type whole = *operand.type;
    whole.kind = TypeKind::tensor;
    whole.mesh = nullptr;
    whole.text = {};
    ir::Expression copy = *originals.emplace_back(expression);
    copy.type = ir::make_type(call.arena, whole);
    expression = call.arena.make<ir::Expression>(copy);
  }
  const ir::Type* result = call.op.rule(call);
  for (size_t index = 0; index < operands.size(); ++index) {
    call[operands[index].parameter].expression = originals[index];
  }
  return result;
}

// The first `count` axes of `operand` line up with those of the result that end at `end`.
AxisMap map_broadcast(const Typed& operand, int count, const ir::Type* result, int end) {
  AxisMap map(operand->rank, no_axis);
  for (int axis = 0; axis < count; ++axis) {
    const int target = end - count + axis;
    if (operand[axis].equals(result->dimensions[target])) map[axis] = target;
  }
  return map;
}

AxisMap map_matmul(const std::vector<Typed>& operands, size_t side, const ir::Type* result) {
  const Typed& operand = operands[side];
  const int batch_rank = std::max({operands[0]->rank, operands[1]->rank, 2}) - 2;
  AxisMap map = map_broadcast(operand, std::max(operand->rank - 2, 0), result, batch_rank);
  if (operand->rank < 2) return map;
  if (side == 0) map[operand->rank - 2] = batch_rank;
  if (side == 1) map.back() = result->rank - 1;
  return map;
}

AxisMap map_reduction(const Typed& operand, const std::vector<int>& reduced, bool keeps_axes) {
  AxisMap map;
  int next = 0;
  for (int axis = 0; axis < operand->rank; ++axis) {
    const bool is_reduced = std::find(reduced.begin(), reduced.end(), axis) != reduced.end();
    map.push_back(is_reduced ? no_axis : next);
    if (keeps_axes || !is_reduced) ++next;
  }
  return map;
}

AxisMap map_permutation(const Typed& operand) {
  AxisMap map(operand->rank);
  const std::vector<int> axes = normalize_axes(operand, "axes");
  for (int axis = 0; axis < operand->rank; ++axis) {
    map[axes.empty() ? operand->rank - 1 - axis : axes[axis]] = axis;
  }
  return map;
}

// An axis continues where the two shapes have equal products from it on. TVM never joins axis 0.
AxisMap map_reshape(const Typed& operand, const ir::Type* result) {
  AxisMap map(operand->rank, no_axis);
  int axis = operand->rank;
  int target = result->rank;
  while (axis > 0 && target > 0) {
    const Dimension before = product(*operand.call, operand->dimensions.subspan(axis));
    const Dimension after = product(*operand.call, result->dimensions.subspan(target));
    const bool is_before_less = before.is_less_than(after);
    const bool is_after_less = after.is_less_than(before);
    if (!is_before_less && !is_after_less && axis < operand->rank) map[axis] = target;
    if (!is_after_less) --axis;
    if (!is_before_less) --target;
  }
  return map;
}

AxisMap map_axes(Inference& call, const std::vector<Typed>& operands, size_t side,
                 const ir::Type* result) {
  const Typed& operand = operands[side];
  const std::string_view name = call.op.name;
  if (name == "matmul") return map_matmul(operands, side, result);
  if (name == "permute_dims") return map_permutation(operand);
  if (name == "reshape") return map_reshape(operand, result);
  if (name == "nn.softmax") return map_reduction(operand, {normalize_axis(operand, "axis")}, true);
  if (is_among(reduction_names, call)) {
    return map_reduction(operand, normalize_axes(operand, "axis"), call.boolean("keepdims"));
  }
  return map_broadcast(operand, operand->rank, result, result->rank);
}

const ir::Type* propagate(Inference& call, const std::vector<Typed>& operands,
                          const ir::Type* result) {
  for (const Typed& operand : operands) require_dimensions(operand);
  if (!result->has_dimensions) Inference::give_up();
  std::vector<int> mesh_axes(result->rank, no_axis);
  for (size_t side = 0; side < operands.size(); ++side) {
    const AxisMap map = map_axes(call, operands, side, result);
    const Placement placement = read_placement(operands[side]->text);
    for (int axis = 0; axis < std::ssize(map); ++axis) {
      const auto last = std::find(placement.rbegin(), placement.rend(), axis);
      if (last == placement.rend() || map[axis] == no_axis || map[axis] >= result->rank) continue;
      const int mesh_axis = static_cast<int>(placement.rend() - last) - 1;
      const int earlier = std::exchange(mesh_axes[map[axis]], mesh_axis);
      if (earlier == no_axis || earlier == mesh_axis) continue;
      call.refuse(rules::device_mismatch, operands[side],
                  fmt::format("the operands shard axis {} along axes {} and {} of their mesh",
                              map[axis], earlier, mesh_axis));
    }
  }
  Placement placement(operands[0]->mesh->shape.size(), no_axis);
  for (int axis = 0; axis < result->rank; ++axis) {
    if (mesh_axes[axis] != no_axis && mesh_axes[axis] < std::ssize(placement)) {
      placement[mesh_axes[axis]] = axis;
    }
  }
  return placed(call, *result, operands[0]->mesh, placement);
}

std::vector<Typed> distributed_operands(Inference& call) {
  std::vector<Typed> operands;
  for (const Argument& argument : call.arguments) {
    if (argument.expression == nullptr) continue;
    const Typed operand = call.operand(argument.parameter);
    if (operand->is(TypeKind::tensor)) {
      call.refuse(rules::device_mismatch, operand,
                  fmt::format("{} is a plain tensor beside a distributed one", operand.name()));
    }
    if (!operand->is(TypeKind::distributed_tensor)) continue;
    if (operand->mesh == nullptr) Inference::give_up();
    operands.push_back(operand);
    if (operand->mesh->device_ids != operands[0]->mesh->device_ids) {
      call.refuse(rules::device_mismatch, operand, "the operands lie on different meshes");
    }
  }
  return operands;
}

const ir::Type* shard_replica(Inference& call, const Typed& operand) {
  if (operand->text != "R") {
    call.refuse(rules::invalid_operand, operand,
                fmt::format("{} must be whole on each device of a one-dimensional mesh, but its "
                            "placement is \"{}\"",
                            operand.name(), operand->text));
  }
  return placed(call, *operand.type, operand->mesh, {static_cast<int>(call.integer("axis"))});
}

// Keeps the mesh and the placement as TVM prints them, and gives the value's type with those.
const ir::Type* keep_distribution(Inference& call) {
  const ir::DeviceMesh* mesh = relax::to_mesh(call.context, call.forward("device_mesh"));
  const auto placement = relax::to_placement(call.context, call.forward("placement"));
  if (mesh == nullptr || !placement) Inference::give_up();
  const std::string name = fmt::format("mesh[{}]", mesh->index);
  call.set("device_mesh", ir::Attribute::of_string(call.arena.copy(name)));
  call.set("placement", ir::Attribute::of_string(*placement));
  return placed(call, *call.operand("value").type, mesh, read_placement(*placement));
}

const ir::Type* infer_annotation(Inference& call) {
  keep_distribution(call);
  return call.operand("value").type;
}

const ir::Type* infer_redistribution(Inference& call) {
  const Typed value = call.operand("value");
  if (!value->is(TypeKind::distributed_tensor)) {
    call.refuse(
        rules::invalid_operand, value,
        fmt::format("{} must be an R.DTensor, but is {}", value.name(), ir::describe(value.type)));
  }
  return keep_distribution(call);
}

constexpr Operator distributed_table[] = {
    Operator("dist.annotate_sharding", "value: expr, device_mesh: any, placement: any",
             "Says how a tensor should be spread over a mesh of devices.", infer_annotation),
    Operator("dist.redistribute", "value: expr, device_mesh: any, placement: any",
             "Moves a distributed tensor to another mesh or placement.", infer_redistribution),
};

}  // namespace

Operators distributed_operators() { return distributed_table; }

const ir::Type* infer_distributed(Inference& call) {
  if (is_among(" dist.annotate_sharding dist.redistribute ", call)) return call.op.rule(call);
  const std::vector<Typed> operands = distributed_operands(call);
  // TVM does not look for distributed tensors inside tuples.
  if (operands.empty()) return call.op.rule(call);
  const Typed& first = operands[0];
  const bool keeps_placement = is_among(unary_names, call);
  const bool propagates = is_among(binary_names, call) || is_among(reduction_names, call) ||
                          is_among(" matmul permute_dims reshape nn.softmax ", call);
  if (!keeps_placement && !propagates &&
      !is_among(" ccl.allreduce dist.redistribute_replica_to_shard ", call)) {
    call.refuse_proved(
        rules::invalid_operand, first,
        fmt::format("{} is a distributed tensor, which this operator does not take", first.name()));
  }
  if (is_among(float_names, call)) require_ieee_float(first);
  const ir::Type* result = infer_whole(call, operands);
  if (keeps_placement) return placed(call, *result, first->mesh, read_placement(first->text));
  if (propagates) return propagate(call, operands, result);
  if (call.op.name != "ccl.allreduce") return shard_replica(call, first);
  return placed(call, *result, first->mesh, Placement(first->mesh->shape.size(), no_axis));
}

}  // namespace tvmscript::analysis::operators
