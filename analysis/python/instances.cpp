#include "analysis/python/instances.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <unordered_map>

#include "analysis/core/arguments.h"
#include "analysis/core/dialect.h"
#include "analysis/core/rules.h"
#include "analysis/python/attribute_stores.h"
#include "analysis/python/constants.h"
#include "analysis/python/evaluate.h"
#include "analysis/python/host.h"
#include "analysis/python/session.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis::python {

using grammar::Kind;
using grammar::Node;
using grammar::Operator;

namespace {

// Copies of a tuple share its items, so their address tells which tuple it is.
struct NamedTuples {
  std::unordered_map<const Value*, const Class*> classes;
};

Value as_value(const Class& type) { return const_cast<Class*>(&type); }

class BoundMethod : public Stateful {
 public:
  BoundMethod(const Value& function, const Value& self) : function_(function), self_(self) {}

  std::string describe() const override { return "a method"; }
  void escape(Context&, std::vector<Value>& reached) override { reached.push_back(self_); }

  Value call(Context& context, const Call& call) override {
    Call with_self = call;
    with_self.positional.insert(with_self.positional.begin(), {self_, call.node});
    return context.call(function_, with_self);
  }

 private:
  Value function_;
  Value self_;
};

// `tuple._replace`.
class Replacer : public Object {
 public:
  explicit Replacer(const Value& tuple) : tuple_(tuple) {}

  std::string describe() const override { return "a method"; }
  Value call(Context& context, const Call& call) override {
    return replace_fields(context, tuple_, call);
  }

 private:
  Value tuple_;
};

Value unless_changed_in_place(Context& context, const Class& type, std::string_view name,
                              const Value& value) {
  const bool is_mutable = value.is(Value::Kind::list) || value.is(Value::Kind::dictionary);
  if (is_mutable && may_be_changed_in_place(context, type, name)) return {};
  return unless_changed(context, value);
}

// What `self.name` gives, for the `member` of that name in `type`, the class of `self`.
Value bind_member(Context& context, Node node, const Class& type, std::string_view name,
                  const Member& member, const Value& self) {
  switch (member.kind) {
    case Member::Kind::variable:
      return unless_changed_in_place(context, type, name, member.value);
    case Member::Kind::method:
      return context.arena.make<BoundMethod>(member.value, self);
    case Member::Kind::class_method:
      return context.arena.make<BoundMethod>(member.value, as_value(type));
    default:
      return context.call(member.value, {.node = node, .positional = {{self, node}}});
  }
}

// Of the generated constructor.
std::vector<WrittenParameter> parameters_of(const Class& type) {
  std::vector<WrittenParameter> parameters;
  for (const Field& field : type.fields) {
    if (!field.is_parameter) continue;
    parameters.push_back(
        {field.name,
         field.is_keyword_only ? Parameter::Kind::keyword_only : Parameter::Kind::ordinary,
         field.default_value.has_value()});
  }
  return parameters;
}

void report_missing_attribute(Context& context, Node node, const Class& type,
                              std::string_view description, std::vector<std::string_view> names) {
  if (!node.is(Kind::attribute)) return;
  for (const Class* base : type.lineage) {
    for (const auto& [known, member] : base->members) names.push_back(known);
  }
  std::ranges::sort(names);
  const Node name = node.name();
  const std::string_view owner = node.value().text();
  Diagnostic& diagnostic = context.report(
      rules::unknown_name, name.span(),
      owner == type.name
          ? fmt::format("{} has no attribute {}", description, name.text())
          : fmt::format("{} is {}, which has no attribute {}", owner, description, name.text()));
  if (type.definition)
    diagnostic.note(type.definition.node().name().span(), "the class is defined here");
  diagnostic.suggest(name.span(), name.text(), names);
}

// The values of the generated constructor's fields. Nothing, after a report, if Python would refuse
// the call.
std::optional<Instance::Attributes> field_values(Context& context, const Class& type,
                                                 const Call& call) {
  const auto arguments = WrittenArguments::bind(context, call, parameters_of(type), type.name);
  if (!arguments) return std::nullopt;
  Instance::Attributes values;
  size_t position = 0;
  for (const Field& field : type.fields) {
    if (const Value* given = field.is_parameter ? arguments->given[position++].value : nullptr) {
      values.emplace_back(field.name, *given);
    } else if (field.is_parameter && call.is_open) {
      values.emplace_back(field.name, Value());
    } else if (field.default_value) {
      values.emplace_back(field.name, field.has_factory
                                          ? context.call(*field.default_value, Call{call.node})
                                          : *field.default_value);
    }
  }
  return values;
}

// Runs the first constructor in the lineage of `self`, past the first `skipped` classes.
void initialize(Context& context, Instance& self, const Call& call, size_t skipped) {
  for (const Class* type : std::span(self.type.lineage).subspan(skipped)) {
    if (const auto written = type->members.find("__init__"); written != type->members.end()) {
      BoundMethod(written->second.value, &self).call(context, call);
      return;
    }
    if (!type->has_generated_constructor) continue;
    const auto values = field_values(context, *type, call);
    if (!values) return mark_escaped(context, &self);
    for (const auto& [name, value] : *values) self.store(context, name, value);
    if (const Member* hook = self.type.find("__post_init__")) {
      BoundMethod(hook->value, &self).call(context, Call{call.node});
    }
    return;
  }
}

Value make_named_tuple(Context& context, const Class& type, const Call& call) {
  const auto values = field_values(context, type, call);
  if (!values || values->empty()) return {};
  std::vector<Value> items;
  for (const auto& [name, value] : *values) items.push_back(value);
  const Value tuple = Value::tuple(context.arena, items);
  context.arena.table<NamedTuples>().classes[tuple.items().data()] = &type;
  return tuple;
}

Value enumerator_with(const Class& type, const Value& wanted) {
  for (const Value& enumerator : type.enumerators) {
    const auto* instance = enumerator.object_as<Instance>();
    if (are_equal(instance != nullptr ? instance->stored("value") : enumerator, wanted) == true) {
      return enumerator;
    }
  }
  return {};
}

// What `super()` gives, and its constructor.
class Super : public Object {
 public:
  Super(Instance& self, size_t skipped) : self_(self), skipped_(skipped) {}

  std::string describe() const override { return "a base class's part of an object"; }

  Value attribute(Context& context, Node node, std::string_view name) override {
    if (name == "__init__") return this;
    const Member* member = self_.type.find(name, skipped_);
    if (member != nullptr) return bind_member(context, node, self_.type, name, *member, &self_);
    mark_escaped(context, &self_);
    return {};
  }

  Value call(Context& context, const Call& call) override {
    initialize(context, self_, call, skipped_);
    return Value::none();
  }

 private:
  Instance& self_;
  size_t skipped_;
};

// "__add__" is "add". Empty for an operator that is not followed.
std::string_view method_stem(Operator op) {
  constexpr std::pair<Operator, std::string_view> stems[] = {
      {Operator::add, "add"},      {Operator::subtract, "sub"},
      {Operator::multiply, "mul"}, {Operator::floor_divide, "floordiv"},
      {Operator::modulo, "mod"},   {Operator::matrix_multiply, "matmul"},
  };
  const auto* found = std::ranges::find(stems, op, &std::pair<Operator, std::string_view>::first);
  return found != std::end(stems) ? found->second : "";
}

Value call_special(Context& context, Instance& self, std::string_view name, const Call& call) {
  const Member* member = self.type.find(name);
  return member != nullptr ? BoundMethod(member->value, &self).call(context, call) : Value();
}

}  // namespace

Value Class::attribute(Context& context, Node node, std::string_view member_name) {
  if (member_name.empty()) return {};
  if (member_name == "__name__") return Value::of_string(name);
  const Member* member = find(member_name);
  // Python's own classes, which these may derive from, have lower-case members alone.
  const bool may_be_inherited =
      member_name.starts_with('_') ||
      (kind != Kind::plain ? std::islower(static_cast<unsigned char>(member_name[0])) != 0
                           : is_one_of(member_name, "mro register"));
  const bool is_field = std::ranges::count(fields, member_name, &Field::name) != 0;
  if (member == nullptr && !may_be_inherited && !is_field &&
      !may_be_stored(context, *this, member_name))
    report_missing_attribute(context, node, *this, describe(), {});
  if (member == nullptr || member->kind >= Member::Kind::property) return {};
  // Through its class, a named tuple's field is not its default.
  if (kind == Kind::named_tuple && member->kind == Member::Kind::variable) return {};
  if (kind != Kind::enumeration && may_be_stored(context, *this, member_name)) return {};
  if (member->kind == Member::Kind::method) return member->value;
  return bind_member(context, node, *this, member_name, *member, {});
}

Value Class::call(Context& context, const Call& call) {
  if (kind == Kind::named_tuple) return make_named_tuple(context, *this, call);
  if (kind == Kind::enumeration) {
    return call.positional.size() == 1 ? enumerator_with(*this, call.positional[0].value) : Value();
  }
  auto* instance = context.arena.make<Instance>(*this, context.tir != nullptr);
  initialize(context, *instance, call, 0);
  instance->is_under_construction = false;
  return instance;
}

Value Class::subscript(Context& context, Node node, const Operand& index) {
  // The arguments of a generic class change nothing.
  if (kind != Kind::enumeration) return this;
  return index.value.string() ? attribute(context, node, *index.value.string()) : Value();
}

std::string Instance::describe() const {
  if (type.kind != Class::Kind::enumeration) return fmt::format("an instance of {}", type.name);
  return fmt::format("{}.{}", type.name, stored("name").string().value_or(""));
}

const Value* Instance::find(std::string_view name) const {
  const auto found = std::ranges::find(attributes_, name, &Attributes::value_type::first);
  return found != attributes_.end() ? &found->second : nullptr;
}

Value Instance::stored(std::string_view name) const {
  return find(name) != nullptr ? *find(name) : Value();
}

bool Instance::may_have_changed(Context& context, std::string_view name) const {
  if (has_escaped_ && !is_settled_) return true;
  if (is_frozen() && !is_under_construction) return may_be_forced(context, type, name);
  // Once a kernel has met something opaque, it may have made a store that was not followed.
  const bool is_followed = is_under_construction || (is_made_by_kernel_ && !context.has_unknowns());
  return !is_followed && may_be_stored(context, type, name);
}

std::optional<bool> Instance::has(Context& context, std::string_view name) const {
  if (may_have_changed(context, name)) return std::nullopt;
  if (find(name) != nullptr) {
    // An opaque one may have been stored in a branch that Python did not take.
    return find(name)->is_opaque() ? std::nullopt : std::optional(true);
  }
  if (type.find(name) != nullptr) return true;
  const bool may_exist = name.starts_with('_') || type.find("__getattr__") != nullptr ||
                         may_be_stored(context, type, name);
  return may_exist ? std::nullopt : std::optional(false);
}

Value Instance::attribute(Context& context, Node node, std::string_view name) {
  if (name == "__class__") return as_value(type);
  if (name == "__dict__") mark_escaped(context, this);
  const Member* member = type.find(name);
  const bool is_field = std::ranges::find(type.fields, name, &Field::name) != type.fields.end();
  // A property comes before what the instance holds, and an opaque member may be one.
  const bool is_overriding = member != nullptr && !is_field &&
                             (member->kind == Member::Kind::property || member->value.is_opaque());
  const bool is_code = member != nullptr && member->kind != Member::Kind::variable;
  if (!is_overriding && (find(name) != nullptr || !is_code)) {
    if (may_have_changed(context, name)) return {};
    if (const Value* value = find(name))
      return unless_changed_in_place(context, type, name, *value);
  }
  if (member == nullptr) {
    if (has(context, name) == false) report_missing(context, node);
    return {};
  }
  if (may_be_stored(context, type, name) && member->kind != Member::Kind::property) return {};
  const Value value = bind_member(context, node, type, name, *member, this);
  if (member->kind == Member::Kind::cached_property && is_made_by_kernel_) {
    attributes_.emplace_back(name, value);
  }
  return value;
}

void Instance::report_missing(Context& context, Node node) const {
  std::vector<std::string_view> names;
  for (const auto& [known, value] : attributes_) names.push_back(known);
  report_missing_attribute(context, node, type, describe(), std::move(names));
}

void Instance::store(Context& context, std::string_view name, const Value& value) {
  const Member* member = type.find(name);
  // A property's setter may do anything.
  if (member != nullptr && member->kind != Member::Kind::variable)
    return mark_escaped(context, this);
  if (!is_under_construction && !is_made_by_kernel_) {
    mark_escaped(context, value);
    if (!may_be_stored(context, type, name)) mark_escaped(context, this);
    return;
  }
  if (has_escaped_) mark_escaped(context, value);
  const Frontend* active = type.is_meta_class ? active_frontend(context) : nullptr;
  const Value kept = active != nullptr ? active->as_meta_attribute(context, value) : value;
  const auto found = std::ranges::find(attributes_, name, &Attributes::value_type::first);
  (found != attributes_.end() ? *found : attributes_.emplace_back(name, Value())).second = kept;
}

void Instance::escape(Context& context, std::vector<Value>& reached) {
  if (std::exchange(has_escaped_, true)) return;
  is_settled_ = is_frozen() && !is_under_construction;
  context.session.has_changed_values |= !is_settled_ && !is_made_by_kernel_;
  for (const auto& [name, value] : attributes_) {
    mark_changed(context, value);
    reached.push_back(value);
  }
}

Value Instance::call(Context& context, const Call& call) {
  return call_special(context, *this, "__call__", call);
}

Value Instance::subscript(Context& context, Node node, const Operand& index) {
  return call_special(context, *this, "__getitem__", {.node = node, .positional = {index}});
}

Value Instance::binary(Context& context, Node node, Operator op, const Operand& left,
                       const Operand& right) {
  if (op == Operator::equal || op == Operator::not_equal) {
    return constant_binary(context, node, op, left.value, right.value);
  }
  const std::string_view stem = method_stem(op);
  const bool is_left = left.value.object() == this;
  // Any other left side has the first say.
  if (stem.empty() || (!is_left && !left.value.number())) return {};
  return call_special(context, *this, fmt::format("__{}{}__", is_left ? "" : "r", stem),
                      {.node = node, .positional = {is_left ? right : left}});
}

Value make_enumerator(Context& context, const Class& type, std::string_view name,
                      const Value& value) {
  auto* instance = context.arena.make<Instance>(type, false);
  instance->store(context, "name", Value::of_string(name));
  instance->store(context, "value", value);
  instance->is_under_construction = false;
  return instance;
}

const Class* named_tuple_class(Context& context, const Value& value) {
  if (!value.is(Value::Kind::tuple) || value.items().empty()) return nullptr;
  const auto& classes = context.arena.table<NamedTuples>().classes;
  const auto found = classes.find(value.items().data());
  return found != classes.end() ? found->second : nullptr;
}

Value named_tuple_attribute(Context& context, Node node, const Value& tuple,
                            std::string_view name) {
  const Class& type = *named_tuple_class(context, tuple);
  const auto field = std::ranges::find(type.fields, name, &Field::name);
  if (field != type.fields.end()) {
    return unless_changed_in_place(context, type, name, tuple.items()[field - type.fields.begin()]);
  }
  if (name == "_replace") return context.arena.make<Replacer>(tuple);
  const Member* member = type.find(name);
  if (member != nullptr) return bind_member(context, node, type, name, *member, tuple);
  if (!name.starts_with('_') && !is_one_of(name, "count index") &&
      !may_be_stored(context, type, name)) {
    std::vector<std::string_view> names;
    for (const Field& each : type.fields) names.push_back(each.name);
    report_missing_attribute(context, node, type, fmt::format("an instance of {}", type.name),
                             std::move(names));
  }
  return {};
}

void store_attribute(Context& context, const Value& object, std::string_view name,
                     const Value& value) {
  if (auto* instance = object.object_as<Instance>()) return instance->store(context, name, value);
  mark_escaped(context, object);
  mark_escaped(context, value);
}

Value make_super(Context& context, const Call& call) {
  const Definition* owner = context.lookup("__class__");
  const auto* type = owner != nullptr ? owner->value.object_as<Class>() : nullptr;
  if (type == nullptr) return {};
  const grammar::Statement statement = type->definition.document().statement_of(call.node.line());
  const grammar::Statement method = statement ? owner_of(statement) : grammar::Statement();
  if (!method || method.header() != Kind::function_definition) return {};
  const Definition* first = context.lookup(method.node().parameters()[0].name().text());
  auto* self = first != nullptr ? first->value.object_as<Instance>() : nullptr;
  if (self == nullptr) return {};
  if (!call.positional.empty()) type = call.positional[0].value.object_as<Class>();
  const std::vector<const Class*>& lineage = self->type.lineage;
  const auto place = std::ranges::find(lineage, type);
  if (place != lineage.end()) {
    return context.arena.make<Super>(*self, static_cast<size_t>(place - lineage.begin()) + 1);
  }
  mark_escaped(context, self);
  return {};
}

Value replace_fields(Context& context, const Value& object, const Call& call) {
  const auto* instance = object.object_as<Instance>();
  const Class* type = instance != nullptr ? &instance->type : named_tuple_class(context, object);
  if (type == nullptr || call.is_open) return {};
  Call complete{.node = call.node, .keywords = call.keywords};
  for (const Field& field : type->fields) {
    if (!field.is_parameter || call.find(field.name)) continue;
    complete.keywords.push_back(
        {field.name, attribute_of(context, call.node, object, field.name), call.node});
  }
  return context.call(as_value(*type), complete);
}

std::optional<bool> are_same_object(const Value& left, const Value& right) {
  const auto has_identity = [](const Value& value) {
    return value.object_as<Instance>() != nullptr || value.object_as<Class>() != nullptr;
  };
  if (left.is_opaque() || right.is_opaque() || (!has_identity(left) && !has_identity(right))) {
    return std::nullopt;
  }
  return left.object() == right.object();
}

bool is_enumerator(const Value& value) {
  const auto* instance = value.object_as<Instance>();
  return instance != nullptr && instance->type.kind == Class::Kind::enumeration;
}

}  // namespace tvmscript::analysis::python
