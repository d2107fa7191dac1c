// Devices, and the operators that move tensors between them or between workers.
#include <fmt/core.h>

#include "analysis/relax/conversion.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/requirements.h"

namespace tvmscript::analysis::operators {

namespace {

// DLPack's numbers for the kinds of device.
constexpr std::pair<std::string_view, int> device_kinds[] = {
    {"cpu", 1}, {"llvm", 1},  {"cuda", 2},     {"opencl", 4},  {"vulkan", 7},   {"metal", 8},
    {"vpi", 9}, {"rocm", 10}, {"ext_dev", 12}, {"webgpu", 15}, {"hexagon", 16},
};

struct Device : Object {
  Device(int64_t kind, int64_t index) : kind(kind), index(index) {}
  std::string describe() const override { return "a device"; }

  int64_t kind;
  int64_t index;
};

Value device_named(Inference& call, std::string_view name, int64_t index) {
  for (const auto& [known, kind] : device_kinds) {
    if (known == name) return call.arena.make<Device>(kind, index);
  }
  return call.context.cannot_know(call.node.span(), "this device");
}

Value expand_named_device(Inference& call) {
  return device_named(call, call.op.name, call.integer("dev_id"));
}

Value expand_device(Inference& call) {
  const Value kind = call["device_type"].value;
  const int64_t index = call.optional_integer("index").value_or(0);
  if (kind.integer()) return call.arena.make<Device>(*kind.integer(), index);
  return device_named(call, kind.string().value_or(""), index);
}

const ir::Type* infer_hint(Inference& call) {
  const Argument& given = call["dst_vdevice"];
  ir::Attribute attribute = ir::Attribute::opaque();
  if (const auto* device = given.value.object_as<Device>()) {
    const std::vector<ir::NamedAttribute> entries = {
        {"device_type", ir::Attribute::of_integer(device->kind)},
        {"index", ir::Attribute::of_integer(device->index)}};
    attribute = {.kind = ir::Attribute::Kind::constructor,
                 .text = "R.device",
                 .entries = call.arena.copy(entries)};
  } else if (!given.value.is_opaque()) {
    call.refuse_proved(
        rules::invalid_argument, given,
        fmt::format("the hint must be a device such as R.cuda(0), not {}", describe(given.value)));
  }
  call.set("dst_vdevice", attribute);
  return call.tensor("data").type;
}

const ir::Type* infer_move(Inference& call) {
  const Tensor data = call.tensor("data");
  const auto device = relax::to_device(call.context, call.forward("dst_vdevice"));
  if (!device) Inference::give_up();
  if (*device == nullptr) {
    call.refuse_proved(rules::invalid_argument, call["dst_vdevice"],
                       "the module's global infos declare no such vdevice");
  }
  const std::string name =
      fmt::format("{}:{}:{}", (*device)->kind, (*device)->index, (*device)->scope);
  call.set("dst_vdevice", ir::Attribute::of_string(call.arena.copy(name)));
  return data.with_device(*device);
}

const ir::Type* infer_broadcast(Inference& call) { return call.tensor("x").type; }

const ir::Type* infer_all_reduce(Inference& call) {
  require_choice(call, "op_type", {"sum", "prod", "min", "max", "avg"});
  return call.tensor("x").type;
}

const ir::Type* infer_all_gather(Inference& call) {
  const Tensor x = call.tensor("x");
  const auto dimensions = x.known_dimensions();
  if (!dimensions) return x.type;
  require_rank_at_least(x, 1);
  Shape shape(dimensions->begin(), dimensions->end());
  shape[0] = call.dimension(shape[0]) * call.integer("num_workers");
  return x.with_shape(shape);
}

// The share of one worker.
const ir::Type* share_of(const Tensor& x) {
  Inference& call = *x.call;
  const auto dimensions = x.known_dimensions();
  if (!dimensions) require_dimensions(x);
  Shape shape(dimensions->begin(), dimensions->end());
  const int64_t axis = call.integer("axis");
  if (axis < 0 || axis >= std::ssize(shape)) {
    call.refuse_proved(rules::invalid_axis, call["axis"],
                       fmt::format("axis {} must count from 0 within the {} of {}", axis,
                                   counted(std::ssize(shape), "dimension"), x.name()));
  }
  const Dimension size = call.dimension(shape[axis]);
  const int64_t workers = require_positive(call, "num_workers");
  require_divisible(x, size, "elements along the axis", "num_workers");
  shape[axis] = size.combine(ir::Scalar::Kind::divide, workers);
  return x.with_shape(shape);
}

const ir::Type* infer_scatter(Inference& call) { return share_of(call.tensor("x")); }

const ir::Type* infer_shard(Inference& call) { return share_of(call.tensor("input")); }

constexpr Operator named_device(std::string_view name, std::string_view summary) {
  return {name, "dev_id: int = 0", summary, expand_named_device};
}

constexpr Operator device_table[] = {
    named_device("cpu", "A processor, for `hint_on_device`."),
    named_device("cuda", "A CUDA device, for `hint_on_device`."),
    named_device("rocm", "A ROCm device, for `hint_on_device`."),
    named_device("opencl", "An OpenCL device, for `hint_on_device`."),
    named_device("metal", "A Metal device, for `hint_on_device`."),
    named_device("vulkan", "A Vulkan device, for `hint_on_device`."),
    named_device("webgpu", "A WebGPU device, for `hint_on_device`."),
    named_device("hexagon", "A Hexagon device, for `hint_on_device`."),
    named_device("vpi", "A simulated Verilog device, for `hint_on_device`."),
    named_device("ext_dev", "A device that an extension adds, for `hint_on_device`."),
    Operator("device", "device_type: any, index: int? = None",
             "A device by its kind and number, for `hint_on_device`.", expand_device),
    Operator("hint_on_device", "data: tensor, dst_vdevice: any, memory_scope: str = 'global'",
             "Says on which device a tensor should live.", infer_hint)
        .prints("data, device=dst_vdevice, memory_scope"),
    Operator("to_vdevice", "data: tensor, dst_vdevice: any",
             "Copies a tensor to one of the module's virtual devices.", infer_move),
    Operator("ccl.allreduce", "x: tensor, op_type: str = 'sum', in_group: bool = True",
             "Combines the tensors of all workers, and gives each the result.", infer_all_reduce),
    Operator("ccl.allgather", "x: tensor, num_workers: int, in_group: bool = True",
             "Joins the tensors of all workers along axis 0.", infer_all_gather),
    Operator("ccl.broadcast_from_worker0", "x: tensor",
             "Gives every worker the tensor of worker 0.", infer_broadcast),
    Operator("ccl.scatter_from_worker0", "x: tensor, num_workers: int, axis: int = 0",
             "Gives each worker an equal slice of the tensor of worker 0.", infer_scatter),
    Operator("dist.redistribute_replica_to_shard", "input: tensor, num_workers: int, axis: int",
             "Keeps each worker's own slice of a tensor that all hold whole.", infer_shard),
};

}  // namespace

Operators device_operators() { return device_table; }

}  // namespace tvmscript::analysis::operators
