// The names, variables and accesses of the kernel that is being printed.
#include "printer/tir/kernel_printer.h"

#include <algorithm>

#include "ir/relax.h"
#include "printer/tir/buffers.h"

namespace tvmscript::printer {
namespace {

using ir::Scalar;
using ir::Version;
using ScalarKind = Scalar::Kind;

const Scalar* widened(ir::Arena& arena, const Scalar* value, ir::DType dtype) {
  if (value->dtype == dtype) return value;
  return value->constant() ? ir::make_integer(arena, value->integer, dtype)
                           : ir::make_operation(arena, ScalarKind::cast, dtype, {value});
}

// A sum or a product of two indices, promoted and folded.
const Scalar* combined(ir::Arena& arena, ScalarKind kind, const Scalar* left, const Scalar* right) {
  if (left->dtype.is_integral() && right->dtype.is_integral() && !left->dtype.is_vector()) {
    const bool takes_right = right->dtype.bits > left->dtype.bits ||
                             (right->dtype.bits == left->dtype.bits && right->dtype.is_uint());
    const ir::DType dtype = takes_right ? right->dtype : left->dtype;
    left = widened(arena, left, dtype);
    right = widened(arena, right, dtype);
  }
  const int64_t neutral = kind == ScalarKind::add ? 0 : 1;
  if (left->constant() == neutral) return right;
  if (right->constant() == neutral) return left;
  if (left->constant() && right->constant()) {
    const auto first = static_cast<uint64_t>(left->integer);
    const auto second = static_cast<uint64_t>(right->integer);
    return ir::make_integer(
        arena, static_cast<int64_t>(kind == ScalarKind::add ? first + second : first * second),
        left->dtype);
  }
  return ir::make_operation(arena, kind, left->dtype, {left, right});
}

}  // namespace

Body::Body(KernelPrinter& printer, const void* place)
    : place(place), names(printer.state.names), printer_(printer) {
  printer.bodies_.push_back(this);
}

Body::~Body() {
  for (const Scalar* part : parts) printer_.parts_.erase(part);
  printer_.bodies_.pop_back();
}

CommonAncestors& KernelPrinter::common_ancestors() {
  return ancestors_ ? *ancestors_ : ancestors_.emplace(function, version);
}

Body* KernelPrinter::declaring_body(const void* node) {
  const Places& places = common_ancestors().of(node);
  const auto body = std::find_if(bodies_.rbegin(), bodies_.rend(), [&](const Body* open) {
    return std::find(places.begin(), places.end(), open->place) != places.end();
  });
  return body != bodies_.rend() ? *body : nullptr;
}

bool KernelPrinter::is_confined(const void* node, const void* place) {
  const Places& places = common_ancestors().of(node);
  return std::find(places.begin(), places.end(), place) != places.end();
}

bool KernelPrinter::is_defined(const Scalar* variable) const {
  return !state.names.find(variable).empty() || parts_.contains(variable) ||
         (variable->buffer != nullptr && version >= Version::v26);
}

Syntax KernelPrinter::define(const Scalar* variable, Body& body) {
  if (is_defined(variable)) return this->variable(variable);
  return builder.name(body.names.define(variable, variable->text));
}

Syntax KernelPrinter::define(const ir::Buffer* buffer, Body& body) {
  if (version == Version::v25) buffers_.push_back(buffer);
  return builder.name(body.names.define(buffer, buffer->name.empty() ? "buffer" : buffer->name));
}

void KernelPrinter::define_part(const Scalar* variable, const Part& part, Body& body) {
  if (parts_.emplace(variable, part).second) body.parts.push_back(variable);
}

std::vector<const ir::Buffer*> KernelPrinter::defined_buffers() const {
  std::vector<const ir::Buffer*> defined;
  std::copy_if(buffers_.begin(), buffers_.end(), std::back_inserter(defined),
               [&](const ir::Buffer* buffer) { return is_defined(buffer); });
  return defined;
}

Syntax KernelPrinter::type(const ir::Type& type) {
  if (!type.is(ir::Type::Kind::pointer)) {
    return type.dtype.is_known() ? state.tir(ir::to_string(type.dtype)) : builder.name("?");
  }
  if (type.dtype.is_unknown()) {
    return version >= Version::v25 ? call("TensorMap")
                                   : call("handle", {builder.string("tensormap")});
  }
  const Syntax scope = type.text.empty() ? Syntax() : builder.string(type.text);
  if (type.dtype.is_void() && version >= Version::v26) {
    return type.text == "global" ? state.tir("handle")
                                 : call("handle", {builder.keyword("storage_scope", scope)});
  }
  return call("handle", {builder.string(ir::to_string(type.dtype)), scope});
}

Syntax KernelPrinter::type_of(const Scalar* variable) {
  return type(variable->type != nullptr ? *variable->type : ir::Type{.dtype = variable->dtype});
}

Syntax KernelPrinter::creation(const Scalar* variable) {
  const Syntax type = type_of(variable);
  if (type.is(grammar::Kind::call)) return type;
  const bool is_size = variable->integer != 0;
  return builder.call(type,
                      {is_size ? builder.keyword("is_size_var", builder.boolean(true)) : Syntax()});
}

Syntax KernelPrinter::variable(const Scalar* variable) {
  if (variable->buffer != nullptr && version >= Version::v26) {
    return builder.attribute(buffer(variable->buffer), "data");
  }
  if (const auto found = parts_.find(variable); found != parts_.end()) {
    const Part part = found->second;
    const Syntax field = builder.attribute(buffer(part.buffer), part.field);
    return part.index ? builder.subscript(field, {builder.integer(*part.index)}) : field;
  }
  if (!is_defined(variable)) {
    // From 0.26 a buffer takes the place of the handle that it is matched to.
    const auto parameter =
        std::ranges::find(function.parameters, variable, &ir::Parameter::variable);
    if (version >= Version::v26 && parameter != function.parameters.end() &&
        parameter->buffer != nullptr) {
      const Syntax type = builder.attribute(call("handle"), "ty");
      return call("reinterpret", {type, scalar(parameter->buffer->data)});
    }
    Body* owner = declaring_body(variable);
    if (owner == nullptr) return builder.name(variable->text);
    const Syntax name = define(variable, *owner);
    owner->lines.push_back(builder.assign(name, creation(variable)));
  }
  return builder.name(state.names.find(variable));
}

Syntax KernelPrinter::name_of(const ir::Buffer* buffer) {
  if (!is_defined(buffer)) {
    Body* owner = declaring_body(buffer);
    if (owner == nullptr) return builder.name(buffer->name);
    const Syntax name = define(buffer, *owner);
    const Syntax description = describe_buffer(*this, *buffer, "Buffer", *owner);
    owner->lines.push_back(builder.assign(name, description));
  }
  return builder.name(state.names.find(buffer));
}

Syntax KernelPrinter::buffer(const ir::Buffer* buffer) {
  const Syntax name = name_of(buffer);
  if (!is_whole_scalar(*buffer)) return name;
  return builder.attribute(name, version >= Version::v27 ? "source" : "buffer");
}

Syntax KernelPrinter::end_of(const ir::Extent& extent) {
  return scalar(combined(arena_, ScalarKind::add, extent.min, extent.extent));
}

Syntax KernelPrinter::region(const ir::Region& region) {
  const Syntax name = buffer(region.buffer);
  std::vector<Syntax> indices;
  for (const ir::Extent& extent : region.extents) {
    const Syntax min = scalar(extent.min);
    indices.push_back(extent.extent->constant() == 1 ? min : builder.slice(min, end_of(extent)));
  }
  return builder.subscript(name, indices);
}

Syntax KernelPrinter::index(const Scalar* index) {
  if (!index->is(ScalarKind::ramp) || !index->operands[1]->constant()) return scalar(index);
  const Scalar* stride = index->operands[1];
  const Syntax start = scalar(index->operands[0]);
  const Syntax stop = end_of(
      {index->operands[0], combined(arena_, ScalarKind::multiply, index->operands[2], stride)});
  return builder.slice(start, stop, stride->integer != 1 ? scalar(stride) : Syntax());
}

Syntax KernelPrinter::element(const Scalar* load, bool has_slices) {
  const Syntax name = name_of(load->buffer);
  if (ir::is_scalar_buffer(*load->buffer)) return name;
  std::vector<Syntax> indices;
  for (const Scalar* operand : load->operands)
    indices.push_back(has_slices ? index(operand) : scalar(operand));
  return builder.subscript(name, indices);
}

Syntax KernelPrinter::load(const Scalar* load) {
  // From 0.27 a slice that is read is a region, and no vector.
  if (load->detail == nullptr) return element(load, version < Version::v27);
  const Syntax method = builder.attribute(buffer(load->buffer), "vload");
  return builder.call(method, {builder.list(scalars(load->operands)),
                               builder.keyword("predicate", attribute(*load->detail))});
}

Syntax KernelPrinter::reference(const Scalar* reference) {
  if (const auto referenced = ir::referenced_region(reference)) return region(*referenced);
  if (reference->buffer != nullptr) return buffer(reference->buffer);
  return ScalarPrinter::reference(reference);
}

Syntax KernelPrinter::lambda(const ir::Attribute& lambda) {
  Body body(*this, &lambda);
  std::vector<Syntax> names;
  for (const ir::Attribute& parameter : lambda.items[0].items)
    names.push_back(define(parameter.scalar, body));
  return builder.lambda(names, attribute(lambda.items[1]));
}

Syntax KernelPrinter::attribute(const ir::Attribute& attribute) {
  return state.attribute(attribute, [&](const ir::Attribute& node) {
    if (node.is(ir::Attribute::Kind::lambda)) return lambda(node);
    if (node.scalar != nullptr) return scalar(node.scalar);
    if (node.type != nullptr) return type(*node.type);
    if (state.module_name.empty()) return builder.name(node.expression->text);
    return builder.attribute(builder.name(state.module_name), node.expression->text);
  });
}

Syntax KernelPrinter::dictionary(std::span<const ir::NamedAttribute> entries) {
  if (entries.empty()) return {};
  return attribute({.kind = ir::Attribute::Kind::dictionary, .entries = entries});
}

Syntax KernelPrinter::call(std::string_view name, SyntaxList arguments) {
  return state.tir_call(name, arguments);
}

}  // namespace tvmscript::printer
