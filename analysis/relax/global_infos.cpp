// A module's attributes, virtual devices and device meshes.
#include <fmt/core.h>

#include <charconv>
#include <map>

#include "analysis/python/session.h"
#include "analysis/relax/builtins.h"
#include "analysis/relax/conversion.h"
#include "analysis/relax/dialect.h"
#include "analysis/relax/module_builder.h"
#include "analysis/relax/rules.h"
#include "analysis/tir/target.h"

namespace tvmscript::analysis::relax {
namespace {

using ir::Attribute;

struct DeviceObject : AttributeObject {
  DeviceObject(const Attribute& printed, const ir::VirtualDevice& device)
      : AttributeObject("a virtual device", printed), device(device) {}
  ir::VirtualDevice device;
};

struct MeshObject : AttributeObject {
  MeshObject(const Attribute& printed, ir::DeviceMesh mesh)
      : AttributeObject("a device mesh", printed), mesh(std::move(mesh)) {}
  ir::DeviceMesh mesh;
};

// What `I.lookup_vdevice` finds.
struct DeviceReference : Object {
  explicit DeviceReference(const ir::VirtualDevice* device) : device(device) {}
  std::string describe() const override { return "a virtual device"; }
  const ir::VirtualDevice* device;
};

Attribute constructor(Context& context, std::string_view name,
                      const std::vector<Attribute>& items) {
  return {.kind = Attribute::Kind::constructor, .text = name, .items = context.arena.copy(items)};
}

std::optional<int64_t> leading_integer(std::string_view text) {
  int64_t value = 0;
  const bool is_read =
      std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc();
  return is_read ? std::optional(value) : std::nullopt;
}

std::optional<std::vector<int64_t>> integers_of(const Attribute& list) {
  std::vector<int64_t> integers;
  for (const Attribute& item : list.items) {
    if (!item.is(Attribute::Kind::integer)) return std::nullopt;
    integers.push_back(item.integer);
  }
  return list.is(Attribute::Kind::opaque) ? std::nullopt : std::optional(integers);
}

// A method waits for whatever makes a module of its class, and a dump may be part of one.
bool is_lone_function(Context& context) {
  const grammar::Statement script = context.session.script;
  if (!script || context.relax == nullptr || is_in_dump(context)) return false;
  const grammar::Statement parent = script.parent();
  return !parent || parent.header() != grammar::Kind::class_definition;
}

std::optional<const ir::VirtualDevice*> find_device(Context& context, grammar::Span span,
                                                    std::string_view kind, int64_t index) {
  const ModuleBuilder* module = context.module;
  if (module == nullptr && is_lone_function(context)) {
    context.report(rules::undefined_name, span,
                   "a virtual device is looked up in I.module_global_infos, so this function must "
                   "be in a module");
    return std::nullopt;
  }
  if (module == nullptr || module->has_opaque_infos) {
    context.cannot_know(span, "this virtual device");
    return std::nullopt;
  }
  // TVM prints a device that the module does not list with the index -1.
  if (index == -1 && is_in_dump(context)) return unlisted_device(context, kind);
  const auto count = static_cast<int64_t>(module->devices.size());
  if (kind == "vdevice" && index >= 0 && index < count) return module->devices[index];
  for (const ir::VirtualDevice* device : module->devices) {
    if (device->kind == kind && device->index == index) return device;
  }
  // While the index is within the whole list, TVM goes on without a device.
  const bool is_refused = index < 0 || index >= count;
  context.report(
      rules::undefined_name, is_refused ? Severity::error : Severity::warning, span,
      fmt::format("the module's global infos list no virtual device {}:{}", kind, index));
  if (is_refused) return std::nullopt;
  return nullptr;
}

Value virtual_device(Context& context, const Arguments& arguments) {
  const Attribute target = tir::to_target(context, arguments[0]);
  const Attribute* kind =
      target.items.empty() ? nullptr : find_attribute(target.items[0].entries, "kind");
  const auto id = arguments[1].value.is_none() ? 0 : arguments[1].value.integer();
  const auto scope = arguments[2].value.is_none() ? "global" : arguments[2].value.string();
  if (kind == nullptr || !id || !scope) return unmodelled(context, arguments);
  const Attribute printed =
      constructor(context, "I.vdevice",
                  {target.items[0], Attribute::of_integer(*id), Attribute::of_string(*scope)});
  return context.arena.make<DeviceObject>(printed,
                                          ir::VirtualDevice{.kind = kind->text,
                                                            .index = -1,
                                                            .device_id = static_cast<int>(*id),
                                                            .scope = *scope,
                                                            .target = printed.items.data()});
}

Value lookup_device(Context& context, const Arguments& arguments) {
  const auto kind = arguments[0].value.string();
  const auto index = arguments[1].value.integer();
  if (!kind || !index || !arguments.has("device_index")) return unmodelled(context, arguments);
  const auto device = find_device(context, arguments.span(), *kind, *index);
  return device ? context.arena.make<DeviceReference>(*device) : Value();
}

Value range(Context& context, const Arguments& arguments) {
  std::vector<Attribute> bounds{to_attribute(context, arguments[0]),
                                to_attribute(context, arguments[1])};
  if (arguments[1].value.is_none()) bounds = {Attribute::of_integer(0), bounds[0]};
  return context.arena.make<AttributeObject>("a range", constructor(context, "I.Range", bounds));
}

void check_device_count(Context& context, grammar::Node ids, const std::vector<int64_t>& extents,
                        double count) {
  double needed = 1;
  for (const int64_t extent : extents) needed *= static_cast<double>(extent);
  if (needed == count) return;
  context.report(
      rules::invalid_argument, ids.span(),
      fmt::format("a mesh of this shape has {} devices, but this names {}", needed, count));
}

Value device_mesh(Context& context, const Arguments& arguments) {
  Attribute shape = to_attribute(context, arguments[0]);
  const Attribute ids = to_attribute(context, arguments[1]);
  const auto extents = integers_of(shape);
  const auto numbers = integers_of(ids);
  if (!extents || !numbers) return unmodelled(context, arguments);
  shape.kind = Attribute::Kind::tuple;
  ir::DeviceMesh mesh{.shape = *extents, .is_range = ids.is(Attribute::Kind::constructor)};
  if (!mesh.is_range) mesh.device_ids = *numbers;
  check_device_count(
      context, arguments[1].node, *extents,
      !mesh.is_range || numbers->empty()
          ? static_cast<double>(numbers->size())
          : static_cast<double>(numbers->back()) - static_cast<double>(numbers->front()));
  return context.arena.make<MeshObject>(constructor(context, "R.device_mesh", {shape, ids}), mesh);
}

Value dummy_info(Context& context, const Arguments& /*arguments*/) {
  return context.arena.make<AttributeObject>("a global info",
                                             constructor(context, "I.dummy_global_info", {}));
}

void add_info(ModuleBuilder& module, std::string_view group, size_t position, const Value& info) {
  if (auto* object = info.object_as<DeviceObject>(); object != nullptr && group == "vdevice") {
    object->device.index = static_cast<int>(
        std::count_if(module.devices.begin(), module.devices.end(),
                      [&](const auto* other) { return other->kind == object->device.kind; }));
    module.devices.push_back(&object->device);
  }
  if (auto* object = info.object_as<MeshObject>()) {
    object->mesh.group = group;
    object->mesh.index = static_cast<int>(position);
    module.meshes.push_back(&object->mesh);
  }
}

// Sets `entries` from the dictionary that is the first argument.
void set_once(Context& context, const Arguments& arguments,
              std::vector<ir::NamedAttribute>& entries) {
  if (context.relax != nullptr || context.tir != nullptr) {
    context.report(
        rules::invalid_definition, arguments.span(),
        fmt::format("{} belongs directly inside the module's class", arguments.call.spelling()));
    return;
  }
  if (!arguments[0].value.is(Value::Kind::dictionary)) {
    refuse_argument(context, arguments[0], "a dictionary");
    return;
  }
  if (!entries.empty() && Context::truth(arguments["allow_overwrite"].value) == false) {
    context.report(rules::invalid_definition, arguments.span(),
                   fmt::format("{} has been called already; put everything in one dictionary",
                               arguments.call.spelling()));
  }
  const Attribute dictionary = to_attribute(context, arguments[0]);
  entries.assign(dictionary.entries.begin(), dictionary.entries.end());
}

Value module_attributes(Context& context, const Arguments& arguments) {
  if (context.module != nullptr) set_once(context, arguments, context.module->module.attributes);
  return Value::none();
}

Value module_infos(Context& context, const Arguments& arguments) {
  ModuleBuilder* module = context.module;
  if (module == nullptr) return Value::none();
  set_once(context, arguments, module->module.global_infos);
  module->has_opaque_infos |= arguments[0].value.holds_opaque();
  const Values items = arguments[0].value.items();
  for (size_t i = 0; i + 1 < items.size(); i += 2) {
    if (items[i + 1].object() != nullptr) {
      refuse_argument(context, {items[i + 1], arguments[0].node}, "a list under each key");
      module->has_opaque_infos = true;
    }
    const Values infos = items[i + 1].items();
    for (size_t position = 0; position < infos.size(); ++position) {
      add_info(*module, items[i].string().value_or(""), position, infos[position]);
    }
  }
  return Value::none();
}

constexpr Declaration relax_global_infos[] = {
    {"device_mesh, dist.device_mesh", "shape, device_ids",
     "A grid of devices, over which tensors are spread.", device_mesh},
};

constexpr Declaration ir_global_infos[] = {
    {"module_attrs", "attrs, allow_overwrite=False", "Sets the attributes of the module.",
     module_attributes},
    {"module_global_infos", "global_infos",
     "Lists the virtual devices and device meshes of the module.", module_infos},
    {"vdevice", "target=None, vdevice_id=0, memory_scope='global'",
     "A virtual device: a target, a device number and a memory scope.", virtual_device},
    {"lookup_vdevice", "target_kind=None, device_index=-1",
     "One of the virtual devices of the module.", lookup_device},
    {"dummy_global_info", "", "A global info that holds nothing.", dummy_info},
    {"Range", "begin, end=None", "The integers from begin up to end.", range},
};

}  // namespace

const ir::VirtualDevice* unlisted_device(Context& context, std::string_view kind) {
  struct Unlisted {
    std::map<std::string_view, ir::VirtualDevice> devices;
  };
  return &context.arena.table<Unlisted>()
              .devices.try_emplace(kind, ir::VirtualDevice{.kind = kind, .index = -1})
              .first->second;
}

Builtins global_infos() { return {relax_global_infos, ir_global_infos}; }

std::optional<const ir::VirtualDevice*> to_device(Context& context, const Operand& operand) {
  if (const auto* object = operand.value.object_as<DeviceObject>()) return &object->device;
  if (const auto* reference = operand.value.object_as<DeviceReference>()) return reference->device;
  const std::string_view text = operand.value.string().value_or("");
  const size_t colon = text.find(':');
  const auto index = colon == std::string_view::npos ? 0 : leading_integer(text.substr(colon + 1));
  if (!operand.value.string() || !index) {
    refuse_argument(context, operand, "a virtual device such as \"cuda:0\"");
    return std::nullopt;
  }
  return find_device(context, operand.node.span(), text.substr(0, colon), *index);
}

const ir::DeviceMesh* to_mesh(Context& context, const Operand& operand) {
  if (const auto* object = operand.value.object_as<MeshObject>()) return &object->mesh;
  const auto text = operand.value.string();
  if (!text) {
    refuse_argument(context, operand, "a device mesh such as \"mesh[0]\"");
    return nullptr;
  }
  if (context.module == nullptr || context.module->has_opaque_infos) {
    context.cannot_know(operand.node.span(), "this device mesh");
    return nullptr;
  }
  for (const ir::DeviceMesh* mesh : context.module->meshes) {
    if (ir::to_string(*mesh) == *text) return mesh;
  }
  context.report(rules::undefined_name, operand.node.span(),
                 fmt::format("the module's global infos list no device mesh {}", *text));
  return nullptr;
}

std::optional<std::string_view> to_placement(Context& context, const Operand& operand) {
  std::string placement;
  std::string_view rest = operand.value.string().value_or("?");
  while (true) {
    rest.remove_prefix(std::min(rest.find_first_not_of(", "), rest.size()));
    if (rest.empty()) return context.arena.copy(placement);
    if (!placement.empty()) placement += ", ";
    const auto axis = rest.starts_with("S[") ? leading_integer(rest.substr(2)) : std::nullopt;
    if (rest.starts_with('R')) {
      placement += 'R';
      rest.remove_prefix(1);
    } else if (axis && rest.find(']') != std::string_view::npos) {
      placement += fmt::format("S[{}]", *axis);
      rest.remove_prefix(rest.find(']') + 1);
    } else {
      refuse_argument(context, operand, "a placement such as \"S[0], R\"");
      return std::nullopt;
    }
  }
}

}  // namespace tvmscript::analysis::relax
