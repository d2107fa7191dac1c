// Calls of packed functions, builtins and closures, which return what the call declares.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/relax/conversion.h"
#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/runtime/arguments.h"
#include "analysis/relax/type_relations.h"

namespace tvmscript::analysis::operators {

namespace {

// Keeps the declared types, and gives the result: `if_undeclared` when there are none.
const ir::Type* keep_types(Inference& call, const ir::Type* if_undeclared) {
  const auto types = declared_types(call, "ty_args");
  if (!types) return ir::opaque_type(call.arena);
  for (const DeclaredType& declared : *types) call.type_arguments.push_back(declared.type);
  return types->empty() ? if_undeclared : joined(call, *types);
}

const ir::Expression* keep_external(Inference& call) {
  const ir::Expression* callee = keep_callee(call, "func");
  if (!callee->is(ir::Expression::Kind::extern_function) && !callee->type->is_opaque) {
    call.refuse_proved(rules::invalid_argument, call["func"],
                       "the function must be named by a string");
  }
  return callee;
}

// Any keyword but the known ones is an attribute of the call.
std::vector<ir::NamedAttribute> packed_attributes(Inference& call) {
  std::vector<ir::NamedAttribute> attributes;
  for (const Keyword& keyword : call.extra_keywords) {
    report_other_version(call.context, call.signature.find("ty_args")->keyword, keyword.name,
                         keyword_span(keyword), keyword.name_node,
                         "the result has no type but the top one");
    attributes.push_back({keyword.name, to_attribute(call.context, {keyword.value, keyword.node})});
  }
  if (attributes.empty() && call.is_none("attrs_type_key")) return attributes;
  std::stable_sort(attributes.begin(), attributes.end(),
                   [](const auto& left, const auto& right) { return left.name < right.name; });
  const std::string_view key =
      call.is_none("attrs_type_key") ? "ir.DictAttrs" : call.string("attrs_type_key");
  attributes.insert(attributes.begin(), {"attrs_type_key", ir::Attribute::of_string(key)});
  return attributes;
}

// This is no operator in the IR, but a call of an external function.
Value expand_packed(Inference& call) {
  const ir::Expression* callee = keep_external(call);
  const ir::Type* result = ir::object_type(call.arena);
  if (!call.is_none("ty_args")) result = keep_types(call, result);
  const auto attributes = packed_attributes(call);
  return ir::make_expression(call.arena, {.kind = ir::Expression::Kind::call,
                                          .is_pure = false,
                                          .type = result,
                                          .span = call.node.span(),
                                          .operands = keep_converted(call, "args")->operands,
                                          .attributes = call.arena.copy(attributes),
                                          .type_arguments = call.arena.copy(call.type_arguments),
                                          .callee = callee});
}

const ir::Type* infer_pure_packed(Inference& call) {
  keep_external(call);
  keep_converted(call, "args");
  return keep_types(call, ir::object_type(call.arena));
}

const ir::Type* infer_packed_in_place(Inference& call) {
  const ir::Type* result = infer_pure_packed(call);
  const ir::Expressions inputs = call["args"].expression->operands;
  const Integers indices = check_inplace_indices(call, inputs.size());
  const ir::Types outputs = indices.size() == 1 ? ir::Types(&result, 1) : result->fields;
  const Argument& declared = call["ty_args"];
  if (result->is(ir::Type::Kind::opaque)) return result;
  for (size_t position = 0; position < indices.size(); ++position) {
    if (indices[position] == -1 && !outputs.empty()) continue;
    if (position >= outputs.size()) {
      call.refuse_proved(rules::invalid_argument, declared,
                         fmt::format("{} in-place indices need as many outputs, not {}",
                                     indices.size(), ir::describe(result)));
    }
    const ir::Type* input = inputs[indices[position]]->type;
    if (relax::fit(call.arena, outputs[position], input) >= relax::Fit::opaque) continue;
    call.refuse_proved(
        rules::invalid_argument, declared,
        fmt::format("the output is {}, but is written in place into input {}, {}",
                    ir::describe(outputs[position]), indices[position], ir::describe(input)));
  }
  return result;
}

const ir::Type* infer_builtin(Inference& call) {
  keep_callee(call, "func");
  keep_tuple(call, "args");
  const ir::Type* result = keep_types(call, call.tuple_type({}));
  if (call.type_arguments.size() > 1) {
    call.refuse_proved(rules::invalid_argument, call["ty_args"],
                       "a builtin has one result; declare several as one R.Tuple");
  }
  return result;
}

const ir::Type* infer_closure(Inference& call) {
  keep_tuple(call, "args");
  return ir::object_type(call.arena);
}

const ir::Type* infer_invocation(Inference& call) {
  keep_tuple(call, "args");
  return keep_types(call, ir::object_type(call.arena));
}

// Alone among these operators, it does not take a bare `R.Tensor` for `R.Tensor()`.
const ir::Type* infer_pure_invocation(Inference& call) {
  const Operand given = call.forward("ty_args");
  const size_t count = given.value.is_sequence() ? given.value.items().size() : 1;
  for (size_t index = 0; index < count; ++index) {
    const Operand item = given.value.is_sequence() ? item_of(given, index) : given;
    if (item.value.name() == nullptr || item.value.name()->dialect != Dialect::relax) continue;
    const std::string called = fmt::format("{}()", item.node.text());
    call.report(rules::invalid_argument, Severity::error, item.node,
                fmt::format("a type needs its parentheses here: {}", called))
        .fix(fmt::format("Write {}", called), {item.node.span(), called});
    Inference::give_up();
  }
  return infer_invocation(call);
}

constexpr std::string_view invocation_signature =
    "closure: expr, args: any, ty_args: any {sinfo_args until 0.25}";

constexpr Operator packed_call_table[] = {
    Operator("call_packed",
             "func: any, *args: any, ty_args: any? = None {sinfo_args until 0.25}, attrs_type_key: "
             "str? = None, **kwargs",
             "Calls an external function, which may have side effects.", expand_packed)
        .impure(),
    Operator("call_pure_packed", "func: any, *args: any, ty_args: any {sinfo_args until 0.25}",
             "Calls an external function, and vouches that it has no side effects.",
             infer_pure_packed)
        .prints("func, args"),
    Operator("call_inplace_packed",
             "func: any, *args: any, inplace_indices: ints*1, ty_args: any {sinfo_args until 0.25}",
             "`call_pure_packed` for a function that writes some outputs over its inputs.",
             infer_packed_in_place)
        .prints("func, args, inplace_indices"),
    Operator("call_builtin_with_ctx",
             "func: any, args: any, *, ty_args: any? = None {sinfo_args until 0.25}",
             "Calls a builtin that takes the virtual machine as its first argument.", infer_builtin)
        .prints("func, args")
        .impure(),
    Operator("make_closure", "func: expr, args: any",
             "Packs a function with the values of its last parameters.", infer_closure),
    Operator("invoke_closure", invocation_signature, "Calls what `make_closure` gave.",
             infer_invocation)
        .prints("closure, args")
        .impure(),
    Operator("invoke_pure_closure", invocation_signature,
             "`invoke_closure` for a function without side effects.", infer_pure_invocation)
        .prints("closure, args"),
};

}  // namespace

Operators packed_call_operators() { return packed_call_table; }

}  // namespace tvmscript::analysis::operators
