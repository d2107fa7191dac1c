// What it means to bind a name in a kernel.
#include "analysis/tir/bindings.h"

#include <fmt/core.h>

#include <utility>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/python/host_values.h"
#include "analysis/tir/accesses.h"
#include "analysis/tir/buffers.h"
#include "analysis/tir/builtins.h"
#include "analysis/tir/host_symbols.h"
#include "analysis/tir/meta_objects.h"
#include "analysis/tir/misuse.h"
#include "analysis/tir/names.h"
#include "analysis/tir/printed_forms.h"
#include "analysis/tir/rules.h"
#include "analysis/tir/variables.h"

namespace tvmscript::analysis::tir {
namespace {

using grammar::Node;
using ir::Version;
using ScalarKind = ir::Scalar::Kind;
using Syntax = grammar::Kind;

constexpr int max_list_depth = 16;

struct LetAnnotation : Object {
  explicit LetAnnotation(const Operand& type) : type(type) {}
  std::string describe() const override { return "the annotation `T.let`"; }

  Operand type;
};

struct VectorAnnotation : Object {
  VectorAnnotation(ir::DType dtype, std::optional<ir::ScalarList> shape)
      : dtype(dtype), shape(std::move(shape)) {}
  std::string describe() const override { return "the annotation of a local array"; }

  ir::DType dtype;
  std::optional<ir::ScalarList> shape;
};

// A name that is being bound. The items of a list that is bound to `x` are named `x_0`, `x_1`...
struct Target {
  std::string_view name;
  grammar::Span span;
  int depth = 0;
};

const ir::Scalar* small(Context& context, int64_t value) {
  return ir::make_integer(context.arena, value, ir::dtypes::int32);
}

// `.data` is a variable up to 0.25, and an expression since.
bool is_variable(const Context& context, const ir::Scalar* scalar) {
  return scalar != nullptr && scalar->is(ScalarKind::variable) &&
         (scalar->buffer == nullptr || context.version <= Version::v25);
}

bool is_same_value(const Value& left, const Value& right) {
  if (left.kind() != right.kind()) return false;
  if (left.scalar() != nullptr) return left.scalar() == right.scalar();
  if (left.buffer() != nullptr) return left.buffer() == right.buffer();
  if (left.number()) return left.number() == right.number();
  // For the rest, Python's equality is not worth working out.
  return true;
}

Value adopt_variable(Context& context, const Target& target, const ir::Scalar* variable) {
  name_variable(context, variable, target.name, target.span);
  context.tir->named_variables.insert(variable);
  return variable;
}

Value adopt_buffer(Context& context, const Target& target, const ir::Buffer* buffer) {
  if (context.version == Version::v25 && !buffer->name.empty() && buffer->name != target.name) {
    context.report(rules::redefined_name, target.span,
                   fmt::format("TVM 0.25 cannot rename the buffer `{}`; write `T.meta_var({})` "
                               "for a second name",
                               buffer->name, buffer->name));
    return buffer;
  }
  name_buffer(context, buffer, target.name, target.span);
  return buffer;
}

void add_binding(Context& context, ir::Bind* binding) {
  if (context.version == Version::v23) {
    context.tir->open(frame_of(binding));
  } else {
    context.tir->add(binding);
  }
}

// The load that stands for a new mutable scalar.
const ir::Scalar* allocate_scalar(Context& context, const Target& target, ir::DType dtype) {
  const ir::Buffer* buffer =
      allocate_buffer(context, {small(context, 1)}, dtype, "local", target.span);
  name_buffer(context, buffer, target.name, target.span);
  return make_load(context, buffer, {small(context, 0)}, {});
}

void add_store(Context& context, const ir::Scalar* target, const Operand& value,
               grammar::Span span) {
  ir::Store* store = make_store(context, target, value);
  store->span = span;
  context.tir->add(store);
}

Value bind_scalar(Context& context, const Target& target, const Operand& source,
                  const ir::Scalar* value) {
  value = value_with_symbols(context, value);
  const bool is_immutable = context.version < Version::v25 || value->is(ScalarKind::string) ||
                            (context.version >= Version::v26 && value->dtype.is_handle());
  if (is_immutable) {
    const ir::Scalar* variable = variable_like(context, value);
    add_binding(context, make_binding(context, variable, {value, source.node}, source.node.span()));
    return adopt_variable(context, target, variable);
  }
  const ir::Scalar* load = allocate_scalar(context, target, value->dtype);
  add_store(context, load, {value, source.node}, source.node.span());
  return load;
}

// TVM makes a variable of an integer. Of any other host value we know only that the name may be a
// variable, which a later store may change.
Value bind_host_value(Context& context, const Target& target, const Operand& source) {
  const ir::Scalar* value = value_with_symbols(context, to_scalar(context, source));
  if (!value->is_opaque && value->dtype.is_int())
    return bind_scalar(context, target, source, value);
  return Value::named_opaque(ir::make_opaque(context.arena, target.name));
}

Value bind_value(Context& context, const Target& target, const Operand& source);

void bind_items(Context& context, const Target& target, const Operand& source) {
  if (target.depth > max_list_depth) return;
  for (size_t i = 0; i < source.value.items().size(); ++i) {
    const std::string name = fmt::format("{}_{}", target.name, i);
    bind_value(context, {name, target.span, target.depth + 1}, item_of(source, i));
  }
}

// Adds what TVM adds for `name = source`, and gives what the name then means.
Value bind_value(Context& context, const Target& target, const Operand& source) {
  const Value& value = source.value;
  if (python::is_host_value(value)) return bind_host_value(context, target, source);
  if (value.is_opaque()) return value;
  if (const auto* alias = value.object_as<Alias>()) return alias->value;
  if (value.buffer() != nullptr) return adopt_buffer(context, target, value.buffer());
  if (const ir::Buffer* view = declare_printed_slice(context, source))
    return adopt_buffer(context, target, view);
  if (value.is_sequence()) {
    bind_items(context, target, source);
    return value;
  }
  if (auto* scalar = value.object_as<ScalarBuffer>()) {
    adopt_buffer(context, target, scalar->buffer);
    return scalar->as_scalar(context);
  }
  if (auto* construct = value.object_as<Construct>()) {
    const Value result = construct->enter(context);
    if (result.buffer() != nullptr) return adopt_buffer(context, target, result.buffer());
    return result.scalar() != nullptr ? adopt_variable(context, target, result.scalar()) : result;
  }
  if (is_variable(context, value.scalar()) && !source.node.is(Syntax::name) &&
      !context.tir->named_variables.contains(value.scalar())) {
    return adopt_variable(context, target, value.scalar());
  }
  const bool is_dtype = value.name() != nullptr && value.name()->dialect == Dialect::tir &&
                        dtype_of_name(value.name()->path);
  if (is_dtype || source.node.is(Syntax::lambda)) {
    context.report(
        rules::invalid_store, source.node.span(),
        is_dtype
            ? fmt::format("`{0}` is a dtype; `{0}()` declares a variable of it", source.node.text())
            : "a kernel's variable cannot hold a lambda; wrap it in `T.meta_var(...)`");
    return {};
  }
  if (is_meta_object(value)) {
    name_meta_object(context, value, target.name, target.span);
  } else if (value.object_as<python::Instance>() != nullptr) {
    context.report(rules::invalid_store, source.node.span(),
                   fmt::format("a kernel's variable cannot hold {}; wrap it in `T.meta_var(...)`",
                               describe(value)));
    return value;
  }
  const bool is_slice = value.object_as<Slice>() != nullptr;
  if (value.object() != nullptr && !(is_slice && context.version < Version::v25)) return value;
  if (value.scalar() != nullptr && value.scalar()->is(ScalarKind::reference)) return value;
  const bool is_text = value.string() && context.version >= Version::v25;
  if (const ir::Scalar* scalar = is_text ? nullptr : try_scalar(context, value)) {
    return bind_scalar(context, target, source, scalar);
  }
  if (value.is_none() || is_text || value.is(Value::Kind::dictionary)) {
    context.report(
        rules::invalid_store, source.node.span(),
        fmt::format("a kernel's variable cannot hold {}; wrap a Python value in `T.meta_var(...)`",
                    describe(value)));
    return {};
  }
  context.cannot_know(source.node.span(), "an assignment of " + describe(value));
  return value;
}

// From 0.25, assigning to a name for the only element of a buffer stores to that element.
const ir::Buffer* one_element_buffer(const Context& context, const Value& value) {
  const ir::Scalar* load = value.scalar();
  const ir::Buffer* buffer =
      load != nullptr && load->is(ScalarKind::load) ? load->buffer : value.buffer();
  const bool fits =
      buffer != nullptr && buffer->shape.size() == 1 && buffer->shape[0]->constant() == 1;
  return fits && context.version >= Version::v25 ? buffer : nullptr;
}

bool is_storable(Context& context, const Value& value) {
  return value.object_as<Alias>() == nullptr && !value.string() &&
         try_scalar(context, value) != nullptr;
}

// The kernel's own definition of `name`; the variables of the host are only ever shadowed.
const Definition* kernel_definition(Context& context, std::string_view name) {
  for (Scope* scope = context.scope; scope != nullptr && !scope->is_host();
       scope = scope->parent()) {
    if (const Definition* definition = scope->find_local(context, name)) return definition;
  }
  return nullptr;
}

// Whether `name = source` is a store to a mutable scalar, or may be.
bool store_to_name(Context& context, Node name, const Operand& source) {
  const Definition* definition = kernel_definition(context, name.text());
  if (definition == nullptr || context.version < Version::v25 ||
      !is_storable(context, source.value)) {
    return false;
  }
  const ir::Buffer* buffer = one_element_buffer(context, definition->value);
  const bool is_declaration = source.value.scalar() != nullptr &&
                              source.value.scalar()->is(ScalarKind::variable) &&
                              source.value.scalar()->text.empty();
  if (buffer == nullptr && (!definition->value.is_opaque() || is_declaration)) return false;
  if (buffer == nullptr) {
    context.tir->add_opaque(name.span());
    // Whatever stood in for the old value no longer does.
    define_name(context, name, {});
    return true;
  }
  context.record_use(name.span(), definition);
  add_store(context, make_load(context, buffer, {small(context, 0)}, name.span()), source,
            name.span());
  return true;
}

// From 0.26 `n = T.int32()` may repeat a symbol that the signature has quoted.
bool repeats_symbol(Context& context, Node name, const Value& value) {
  const Definition* definition = kernel_definition(context, name.text());
  const ir::Scalar* declared = value.scalar();
  if (definition == nullptr ||
      !context.tir->signature_variables.contains(definition->value.scalar()) ||
      declared == nullptr || !declared->is(ScalarKind::variable) || !declared->text.empty()) {
    return false;
  }
  context.record_use(name.span(), definition);
  const ir::DType dtype = definition->value.scalar()->dtype;
  if (dtype != declared->dtype) {
    context
        .report(rules::binding_mismatch, name.span(),
                fmt::format("`{}` is declared as {}, but a quoted dimension has made it {}",
                            name.text(), ir::to_string(declared->dtype), ir::to_string(dtype)))
        .note(definition->span, "it is quoted here");
  }
  return true;
}

void bind_name(Context& context, Node name, const Operand& source) {
  if (repeats_symbol(context, name, source.value)) return;
  Value bound = bind_value(context, {name.text(), name.span()}, source);
  const bool is_symbol = bound.scalar() != nullptr && bound.scalar() == source.value.scalar() &&
                         source.node.text().ends_with("()");
  if (is_symbol) bound = assumed_or_symbol(context, bound.scalar());
  define_name(context, name, bound);
}

void store_to_element(Context& context, Node target, const Operand& object, const Operand& index,
                      const Operand& source) {
  const ir::Buffer* buffer = object.value.buffer();
  if (const auto* slice = object.value.object_as<Slice>()) {
    report_chained_index(context, target.span(), slice->region.buffer);
  } else if (buffer == nullptr && object.value.object() == nullptr) {
    report_not_a_buffer(context, object.node, object.value);
  }
  const ir::Scalar* element =
      buffer != nullptr ? store_target(context, target.span(), buffer, index) : nullptr;
  if (element == nullptr) {
    context.cannot_know(target.span(), "the target of this store");
    context.tir->add_opaque(target.span());
  } else {
    add_store(context, element, source, target.span());
  }
}

// `state.phase = value` stores to the mutable scalar that the attribute holds.
bool store_to_attribute(Context& context, Node target, const Operand& source) {
  const Value object = context.evaluate(target.value());
  if (object.object_as<python::Stateful>() == nullptr) return false;
  const Value held = object.object()->attribute(context, target, target.name().text());
  const auto* wrapper = held.object_as<ScalarBuffer>();
  const ir::Buffer* buffer =
      wrapper != nullptr ? wrapper->buffer : one_element_buffer(context, held);
  if (buffer != nullptr && is_storable(context, source.value)) {
    add_store(context, make_load(context, buffer, {small(context, 0)}, target.span()), source,
              target.span());
    return true;
  }
  if (held.is_opaque() || held.holds_opaque() || held.object() != nullptr) return false;
  context.report(
      rules::invalid_store, target.span(),
      fmt::format("a kernel can assign only to an attribute that holds a mutable scalar, "
                  "such as `T.local_scalar(...)`, but `{}` is {}",
                  target.text(), describe(held)));
  return true;
}

void assign(Context& context, Node target, const Operand& source) {
  if (target.is(Syntax::attribute) && store_to_attribute(context, target, source)) return;
  if (bind_declared_variable(context, target, source) ||
      declare_named_buffer(context, target, source))
    return;
  if (target.is(Syntax::name) && store_to_name(context, target, source)) return;
  const auto* alias = source.value.object_as<Alias>();
  bool has_reported = false;
  context.unpack(
      target, alias != nullptr ? Operand{alias->value, source.node} : source,
      [&](Node part, const Value& value) {
        if (!part.is(Syntax::name)) {
          if (part.is(Syntax::subscript) && !std::exchange(has_reported, true)) {
            context.report(rules::invalid_store, target.span(),
                           "a kernel cannot unpack into elements; write one store a statement");
          }
          context.record_uses(part);
          context.cannot_know(part.span(), "an assignment to this target");
          context.tir->add_opaque(part.span());
        } else if (alias != nullptr) {
          define_name(context, part, value);
        } else {
          // Where the values are written out, each is judged by its own syntax.
          Node node = source.node;
          for (size_t i = 0;
               node.is(Syntax::tuple) && node.size() == target.size() && i < target.size(); ++i) {
            if (target[i] == part) node = source.node[i];
          }
          bind_name(context, part, {value, node});
        }
      });
}

// An integer of the host may be a constant or a variable of TVM, and so be wider than its symbol.
void check_opaque_binding(Context& context, const ir::Bind& binding, grammar::Span span) {
  const ir::DType declared = binding.variable->dtype;
  const ir::DType least = evident_dtype(binding.value);
  std::string found;
  if (least.is_any_float() && declared.is_integral()) found = "a float";
  if (least.is_integral() && !binding.value->is_opaque) {
    if (declared.is_any_float()) found = "an integer";
    if (declared.is_integral() && declared.bits < least.bits && least.bits == 64)
      found = ir::to_string(least);
  }
  if (found.empty()) return;
  context.report(rules::binding_mismatch, span,
                 fmt::format("the binding is annotated as {}, but its value is {}",
                             ir::to_string(declared), found));
}

Value bind_immutable(Context& context, Node statement, const Operand& type, const Operand& source) {
  if (!source.node) {
    context.report(rules::binding_mismatch, statement.span(), "an immutable binding needs a value");
    return {};
  }
  if (source.value.is_sequence())
    return context.cannot_know(source.node.span(), "a binding of a tuple");
  const ir::Scalar* written = to_scalar(context, source);
  const Operand value{type.node ? written : value_with_symbols(context, written), source.node};
  const ir::Scalar* variable =
      type.node ? variable_of_type(context, type) : variable_like(context, value.value.scalar());
  if (variable == nullptr) return {};
  add_binding(context, make_binding(context, variable, value, statement.span()));
  return adopt_variable(context, {statement[0].text(), statement[0].span()}, variable);
}

Value bind_annotated(Context& context, Node statement, const Operand& type, const Operand& source) {
  const Target target{statement[0].text(), statement[0].span()};
  if (type.value.is_name(Dialect::tir, "let") && context.version >= Version::v25) {
    return bind_immutable(context, statement, {}, source);
  }
  if (const auto* let = type.value.object_as<LetAnnotation>()) {
    return bind_immutable(context, statement, let->type, source);
  }
  if (const auto* array = type.value.object_as<VectorAnnotation>()) {
    if (!array->shape) return {};
    return adopt_buffer(
        context, target,
        allocate_buffer(context, *array->shape, array->dtype, "local", target.span));
  }
  if (type.value.buffer() != nullptr) {
    context.report(rules::invalid_argument, type.node.span(),
                   "an annotation does not make a buffer; assign `T.alloc_buffer(...)` or "
                   "`T.decl_buffer(...)`");
    return {};
  }
  if (context.version < Version::v25) return bind_immutable(context, statement, type, source);
  const ir::Scalar* variable = variable_of_type(context, type);
  if (variable == nullptr) return {};
  if (variable->dtype.is_handle()) {
    context.report(rules::other_version, type.node.span(),
                   "from TVM 0.25 a plain annotation makes a mutable scalar, which cannot be a "
                   "pointer; write `T.let[...]` around it");
    return {};
  }
  const ir::Scalar* load = allocate_scalar(context, target, variable->dtype);
  if (source.node) add_store(context, load, source, statement.span());
  return load;
}

}  // namespace

Value make_alias(Context& context, const Value& value) {
  const bool may_be_bound = context.tir != nullptr && python::is_host_value(value);
  return value.is_opaque() && !may_be_bound ? value : context.arena.make<Alias>(value);
}

Value let_annotation(Context& context, const Operand& type) {
  return context.arena.make<LetAnnotation>(type);
}

Value vector_annotation(Context& context, ir::DType dtype, const Operand& shape) {
  return context.arena.make<VectorAnnotation>(dtype, to_scalars(context, shape));
}

void define_name(Context& context, Node name, const Value& value) {
  FunctionBuilder& builder = *context.tir;
  const Definition* old = context.scope->find_local(context, name.text());
  const bool is_refused = old != nullptr && !old->value.is_opaque() && !value.is_opaque() &&
                          !builder.doubtful_definitions.contains(old) &&
                          !is_same_value(old->value, value);
  if (is_refused) {
    context
        .report(rules::redefined_name, name.span(),
                fmt::format("`{}` is already defined in this scope, and cannot be bound again",
                            name.text()))
        .note(old->span, "it is defined here");
  }
  const Definition* definition = context.define(name, value);
  builder.bound_names[definition->name] = definition->span;
}

void bind_entered(Context& context, Node target, const Operand& source) {
  context.unpack(target, source, [&](Node part, const Value& value) {
    if (!part.is(Syntax::name)) return;
    const bool is_named =
        value.scalar() != nullptr || value.buffer() != nullptr || value.is_sequence();
    if (value.scalar() != nullptr) context.tir->named_variables.erase(value.scalar());
    define_name(context, part,
                is_named ? bind_value(context, {part.text(), part.span()}, {value, {}}) : value);
  });
}

void lower_assignment(Context& context, Node statement) {
  Operand source = operand_of(context, statement.back());
  if (statement.size() > 2) {
    context.report(rules::unsupported_syntax, statement.span(),
                   "a kernel cannot chain assignments, as in `a = b = c`");
    source.value = {};
  }
  for (size_t i = 0; i + 1 < statement.size(); ++i) {
    const Node target = statement[i];
    if (target.is(Syntax::subscript)) {
      const Operand object = operand_of(context, target[0]);
      store_to_element(context, target, object, operand_of(context, target[1]), source);
    } else {
      assign(context, target, source);
    }
  }
}

void lower_annotated_assignment(Context& context, Node statement) {
  const Operand source = statement[2] ? operand_of(context, statement[2]) : Operand();
  const Operand type = operand_of(context, statement[1]);
  if (!statement[0].is(Syntax::name)) {
    context.cannot_know(statement[0].span(), "an annotated assignment to this target");
    context.tir->add_opaque(statement.span());
    return;
  }
  define_name(context, statement[0], bind_annotated(context, statement, type, source));
}

void lower_augmented_assignment(Context& context, Node statement) {
  const Node target = statement[0];
  const auto combined = [&](const Value& old) {
    return Operand{
        context.binary(statement, statement.op(), {old, target}, operand_of(context, statement[1])),
        statement};
  };
  if (!target.is(Syntax::subscript))
    return assign(context, target, combined(context.evaluate(target)));
  const Operand object = operand_of(context, target[0]);
  const Operand index = operand_of(context, target[1]);
  // The store reports whatever is wrong with the access, so the load need not.
  Value old;
  if (object.value.buffer() != nullptr) {
    const Muted muted(context);
    const size_t errors = context.error_count();
    old = index_buffer(context, target, object.value.buffer(), index);
    const auto* slice = old.object_as<Slice>();
    if ((slice != nullptr && slice->is_partial()) || context.error_count() != errors) old = {};
  }
  store_to_element(context, target, object, index, combined(old));
}

ir::Bind* make_binding(Context& context, const ir::Scalar* variable, const Operand& value,
                       grammar::Span span) {
  auto* binding = make_statement<ir::Bind>(context, span);
  binding->variable = variable;
  binding->value = to_scalar(context, value);
  const ir::DType dtype = binding->value->dtype;
  if (!binding->value->is_opaque && variable->dtype.is_known() && dtype != variable->dtype) {
    context.report(rules::binding_mismatch, value.node.span(),
                   fmt::format("the binding is annotated as {}, but its value is {}",
                               ir::to_string(variable->dtype), ir::to_string(dtype)));
  } else if (binding->value->is_opaque) {
    binding->value = value_with_symbols(context, binding->value);
    check_opaque_binding(context, *binding, value.node.span());
    if (variable->dtype.is_integral() && binding->value->dtype.is_integral())
      binding->value = arithmetic::cast(context.arena, variable->dtype, binding->value);
  }
  return binding;
}

Frame assertion_frame(Context& context, const Operand& condition, const Operand& message,
                      grammar::Span span) {
  auto* assertion = make_statement<ir::Assertion>(context, span);
  assertion->value = to_condition(context, condition, "assert");
  Operand text = message;
  if (context.version >= Version::v24 && message.value.is(Value::Kind::tuple) &&
      message.value.items().size() == 2) {
    assertion->error_kind = to_text(context, item_of(message, 0)).value_or("");
    text = item_of(message, 1);
  }
  if (context.version >= Version::v24 && text.value.is_sequence()) {
    for (const Value& part : text.value.items()) {
      if (!part.string()) context.cannot_know(text.node.span(), "the text of this message");
      assertion->message.push_back(part.string().value_or(""));
    }
  } else {
    assertion->message = {to_text(context, text).value_or("")};
  }
  Frame frame = frame_of(assertion);
  if (context.version >= Version::v24) frame.body = nullptr;
  return frame;
}

}  // namespace tvmscript::analysis::tir
