// The remaining statements that are written as calls: attributes, threads, bindings, control flow.
#include <fmt/core.h>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/python/session.h"
#include "analysis/python/words.h"
#include "analysis/tir/accesses.h"
#include "analysis/tir/bindings.h"
#include "analysis/tir/buffers.h"
#include "analysis/tir/builder.h"
#include "analysis/tir/builtins.h"
#include "analysis/tir/host_symbols.h"
#include "analysis/tir/rules.h"
#include "analysis/tir/target.h"
#include "analysis/tir/variables.h"

namespace tvmscript::analysis::tir {
namespace {

using ir::Version;
using StatementKind = ir::Statement::Kind;

Value function_attributes(Context& context, const Arguments& arguments) {
  FunctionBuilder& builder = *context.tir;
  const Operand operand = arguments["attrs"];
  const auto entries = to_annotations(context, operand);
  if (!builder.is_at_top(arguments.call)) return Value::none();
  for (const ir::NamedAttribute& entry : entries) {
    if (ir::find_attribute(builder.function.attributes, entry.name) != nullptr) {
      context.report(rules::repeated_declaration, operand.node.span(),
                     fmt::format(R"(the attribute "{}" is already set)", entry.name));
    } else if (entry.name == "global_symbol" && builder.is_private) {
      context.report(rules::invalid_argument, operand.node.span(),
                     R"(a private function cannot have a "global_symbol")");
    } else if (entry.name == "global_symbol" && (entry.value.is(ir::Attribute::Kind::integer) ||
                                                 entry.value.is(ir::Attribute::Kind::none))) {
      context.report(rules::invalid_argument, operand.node.span(),
                     R"("global_symbol" must be a string)");
    } else {
      builder.function.attributes.push_back(entry);
    }
  }
  return Value::none();
}

Frame annotation_frame(Context& context, grammar::Span span, const ir::Attribute& subject,
                       std::string_view key, const ir::Scalar* value) {
  auto* annotation = make_statement<ir::Annotation>(context, span);
  annotation->subject = subject;
  annotation->key = key;
  annotation->value = value;
  return frame_of(annotation);
}

// Up to 0.25 a number that is the subject of an attribute becomes a constant of TensorIR.
ir::Attribute to_subject(Context& context, const Operand& operand) {
  if (context.version <= Version::v25 && operand.value.number()) {
    return ir::Attribute::of_scalar(to_scalar(context, operand));
  }
  return to_annotation(context, operand);
}

// `T.attr(T.iter_var(x, ..., tag), "thread_extent", n)` is what `T.launch_thread` builds.
std::optional<Frame> launch_by_attribute(Context& context, const Arguments& arguments,
                                         const Operand& subject) {
  const std::optional<std::string_view> key = arguments["attr_key"].value.string();
  if (key != "thread_extent" && key != "virtual_thread") return std::nullopt;
  const ir::Attribute node = to_annotation(context, subject);
  if (node.text != "T.iter_var" || node.items.size() != 4) return std::nullopt;
  const ir::Scalar* variable = node.items[0].scalar;
  const ir::Scalar* tag = node.items[3].scalar;
  if (variable == nullptr || !variable->is(ir::Scalar::Kind::variable) || tag == nullptr)
    return std::nullopt;
  auto* launch = make_statement<ir::Launch>(context, arguments.span());
  launch->variable = variable;
  launch->thread = tag->text;
  launch->value = to_index(context, arguments["value"]);
  return frame_of(launch);
}

Value attribute(Context& context, const Arguments& arguments) {
  const Operand subject = arguments["node_or_dict"];
  std::vector<Frame> frames;
  if (context.version >= Version::v25 && subject.value.is(Value::Kind::dictionary)) {
    const Values items = subject.value.items();
    for (size_t i = 0; i + 1 < items.size(); i += 2) {
      frames.push_back(annotation_frame(context, arguments.span(),
                                        to_subject(context, {Value::of_integer(0), subject.node}),
                                        to_text(context, {items[i], subject.node}).value_or(""),
                                        to_scalar(context, {items[i + 1], subject.node})));
    }
  } else if (const std::optional<Frame> launch = launch_by_attribute(context, arguments, subject)) {
    frames.push_back(*launch);
  } else if (arguments.has("attr_key") && arguments.has("value")) {
    // TVM prints this form, and not a dictionary, where the subject is a constant of TensorIR.
    const ir::Attribute node = context.session.is_dump && subject.value.number()
                                   ? ir::Attribute::of_scalar(to_scalar(context, subject))
                                   : to_subject(context, subject);
    frames.push_back(annotation_frame(context, arguments.span(), node,
                                      to_text(context, arguments["attr_key"]).value_or(""),
                                      to_scalar(context, arguments["value"])));
  } else {
    report_argument(context, subject, "a dictionary, or a node with a key and a value");
    return {};
  }
  return make_construct(context, std::move(frames));
}

Value hint(Context& context, const Arguments& arguments) {
  std::vector<ir::NamedAttribute> entries;
  if (Context::truth(arguments["message"].value) != false) {
    entries.push_back({"message", to_annotation(context, arguments["message"])});
  }
  for (const Keyword& option : arguments.options) {
    entries.push_back({option.name, to_annotation(context, {option.value, option.node})});
  }
  const ir::Attribute subject{.kind = ir::Attribute::Kind::dictionary,
                              .entries = context.arena.copy(entries)};
  return make_construct(
      context, {annotation_frame(context, arguments.span(), subject, ir::Annotation::hint_key,
                                 ir::make_integer(context.arena, 1, ir::dtypes::int32))});
}

Value device_entry(Context& context, const Arguments& arguments) {
  context.tir->open(annotation_frame(
      context, arguments.span(), to_subject(context, {Value::of_integer(0), arguments.call.node}),
      "tirx.device_entry", ir::make_integer(context.arena, 1, ir::dtypes::boolean)));
  return Value::none();
}

const ir::Scalar* add_thread(Context& context, const Operand& tag, ir::DType dtype) {
  const ir::Scalar* variable =
      ir::make_variable(context.arena, {}, dtype.is_opaque() ? ir::dtypes::int32 : dtype);
  context.tir->threads[variable] = {to_text(context, tag).value_or(""), tag.node.span()};
  return variable;
}

Value environment_thread(Context& context, const Arguments& arguments) {
  return add_thread(
      context, arguments["thread_tag"],
      arguments.has("dtype") ? to_dtype(context, arguments["dtype"]) : ir::dtypes::int32);
}

Value launch_thread(Context& context, const Arguments& arguments) {
  const Operand subject = arguments["thread"];
  const ir::Scalar* extent = to_index(context, arguments["extent"]);
  if (extent->dtype.is_any_float() && context.version >= Version::v25) {
    report_argument(context, arguments["extent"], "an integer");
    extent = ir::make_opaque(context.arena, {});
  }
  const ir::Scalar* variable =
      subject.value.string() ? add_thread(context, subject, extent->dtype) : subject.value.scalar();
  const auto entry = context.tir->threads.find(variable);
  if (entry == context.tir->threads.end()) {
    report_argument(context, subject, "the name of a thread, or a variable from `T.env_thread`");
    return {};
  }
  Thread& thread = entry->second;
  if (thread.extent == nullptr && !context.tir->is_uncertain) thread.extent = extent;
  if (thread.extent != nullptr && arithmetic::compare(context.arena, thread.extent, extent) ==
                                      arithmetic::Relation::different) {
    context.report(rules::repeated_declaration, arguments["extent"].node.span(),
                   fmt::format("this thread has been launched with extent {}, but here it has {}",
                               ir::describe(thread.extent), ir::describe(extent)));
  }
  auto* launch = make_statement<ir::Launch>(context, arguments.span());
  launch->variable = variable;
  launch->thread = thread.tag;
  launch->thread_span = thread.tag_span;
  launch->value = extent;
  return make_construct(context, {frame_of(launch)}, variable);
}

Value scope_ids(Context& context, const Arguments& arguments) {
  auto* ids = make_statement<ir::ScopeIds>(context, arguments.span());
  ids->function = arguments.name;
  for (const auto& [name, list] :
       {std::pair{"extents", &ids->extents}, {"preferred", &ids->preferred_extents}}) {
    if (!arguments.has(name)) continue;
    std::optional<ir::ScalarList> scalars = to_scalars(context, arguments[name]);
    if (!scalars) return context.tir->add_opaque(arguments.span());
    *list = std::move(*scalars);
  }
  if (ids->extents.size() > 1 &&
      python::is_one_of(arguments.name, "warpgroup_id warp_id warp_id_in_wg")) {
    context.report(rules::invalid_argument, arguments["extents"].node.span(),
                   fmt::format("`{}` takes one extent, but is given {}", arguments.call.spelling(),
                               ids->extents.size()));
    return context.tir->add_opaque(arguments.span());
  }
  const ir::DType dtype =
      arguments.has("dtype") ? to_dtype(context, arguments["dtype"]) : ir::dtypes::int32;
  std::vector<Value> variables;
  do {
    ids->variables.push_back(ir::make_variable(context.arena, {}, dtype));
    variables.emplace_back(ids->variables.back());
  } while (variables.size() < ids->extents.size());
  context.tir->add(ids);
  return variables.size() == 1 ? variables[0] : Value::list(context.arena, variables);
}

Value evaluate(Context& context, const Arguments& arguments) {
  context.tir->add_evaluation(to_scalar(context, arguments["value"]), arguments.span());
  return Value::none();
}

Value store(Context& context, const Arguments& arguments) {
  const ir::Buffer* buffer = arguments["buffer"].value.buffer();
  if (buffer == nullptr) report_argument(context, arguments["buffer"], "a buffer");
  const ir::Scalar* target =
      buffer != nullptr ? store_target(context, arguments.span(), buffer, arguments["indices"])
                        : nullptr;
  if (target == nullptr) return context.tir->add_opaque(arguments.span());
  ir::Store* store = make_store(context, target, arguments["value"]);
  if (arguments.has("predicate")) store->predicate = to_scalar(context, arguments["predicate"]);
  context.tir->add(store);
  return Value::none();
}

Value bind(Context& context, const Arguments& arguments) {
  const Operand value = arguments["value"];
  const ir::Scalar* variable = arguments["var"].value.scalar();
  if (variable == nullptr || !variable->is(ir::Scalar::Kind::variable)) {
    variable = arguments.has("type_annotation")
                   ? variable_of_type(context, arguments["type_annotation"])
                   : variable_like(context, to_scalar(context, value));
  }
  if (variable == nullptr) return context.tir->add_opaque(arguments.span());
  ir::Bind* binding = make_binding(context, variable, value, arguments.span());
  if (context.version == Version::v23)
    return make_construct(context, {frame_of(binding)}, variable);
  context.tir->add(binding);
  return variable;
}

Value assertion(Context& context, const Arguments& arguments) {
  Operand message = arguments["message"];
  if (context.version >= Version::v24) {
    const Value kind = arguments["error_kind"].value;
    message.value = Value::tuple(context.arena, {kind, message.value});
  }
  return make_construct(
      context, {assertion_frame(context, arguments["condition"], message, arguments.span())});
}

Value while_loop(Context& context, const Arguments& arguments) {
  return make_construct(
      context, {frame_of(make_statement(context, StatementKind::while_loop, arguments.span(),
                                        to_scalar(context, arguments["condition"])))});
}

Value branch(Context& context, const Arguments& arguments) {
  auto* branch = make_statement<ir::Branch>(context, arguments.span());
  branch->value = condition_with_symbols(context, to_scalar(context, arguments["condition"]));
  return make_construct(context, {frame_of(branch, Frame::Kind::branch)});
}

Value branch_arm(Context& context, const Arguments& arguments) {
  const Frame& frame = context.tir->frames().back();
  if (frame.kind != Frame::Kind::branch) {
    // A helper may make the arm first, and enter it later.
    if (!context.tir->is_in_doubt() && !python::is_plain_python(context)) {
      context.report(
          rules::misplaced_call, arguments.call.node[0].span(),
          fmt::format("`{}` must stand directly in a `T.If`", arguments.call.spelling()));
    }
    return {};
  }
  auto* branch = static_cast<ir::Branch*>(frame.statement);
  const bool is_alternative = arguments.name == "Else";
  branch->has_alternative |= is_alternative;
  return make_construct(context, {{.body = is_alternative ? &branch->alternative : &branch->body,
                                   .span = arguments.span()}});
}

template <StatementKind kind>
Value jump(Context& context, const Arguments& arguments) {
  const ir::Scalar* value =
      arguments.names("value") ? to_scalar(context, arguments["value"]) : nullptr;
  context.tir->add(make_statement(context, kind, arguments.span(), value));
  return Value::none();
}

// Null where the condition is left out or true.
const ir::Scalar* optional_condition(Context& context, const Arguments& arguments) {
  const ir::Scalar* condition =
      arguments.has("condition") ? to_scalar(context, arguments["condition"]) : nullptr;
  return condition != nullptr && condition->constant() == 1 ? nullptr : condition;
}

Value raw_allocation(Context& context, const Arguments& arguments) {
  auto* allocation = make_statement<ir::RawAllocation>(context, arguments.span());
  allocation->dtype = to_dtype(context, arguments["dtype"]);
  allocation->extents = to_scalars(context, arguments["extents"]).value_or(ir::ScalarList());
  allocation->value = optional_condition(context, arguments);
  allocation->annotations = to_annotations(context, arguments["annotations"]);
  std::string_view scope =
      arguments.has("scope") ? to_text(context, arguments["scope"]).value_or("") : "global";
  if (arguments.name == "allocate_const") {
    scope = {};
    allocation->contents = to_annotation(context, arguments["data"]);
  }
  allocation->variable = make_pointer(context, allocation->dtype, scope);
  return make_construct(context, {frame_of(allocation)}, allocation->variable);
}

Value realize(Context& context, const Arguments& arguments) {
  std::optional<ir::Region> region = as_region(context, arguments["buffer_slice"].value);
  if (!region) {
    report_argument(context, arguments["buffer_slice"], "a slice of a buffer");
    return {};
  }
  auto* realization = make_statement<ir::Realization>(context, arguments.span());
  realization->region = std::move(*region);
  realization->scope = to_text(context, arguments["storage_scope"]).value_or("");
  realization->value = optional_condition(context, arguments);
  return make_construct(context, {frame_of(realization)});
}

Value meta_variable(Context& context, const Arguments& arguments) {
  return make_alias(context, arguments["value"].value);
}

Value static_assertion(Context& /*context*/, const Arguments& /*arguments*/) {
  return Value::none();
}

Value target(Context& context, const Arguments& arguments) {
  const ir::Attribute target = to_target(context, arguments["target_config"], arguments["host"]);
  if (target.is(ir::Attribute::Kind::opaque)) return {};
  return ir::make_scalar(context.arena, {.kind = ir::Scalar::Kind::reference,
                                         .dtype = ir::dtypes::handle,
                                         .detail = context.arena.make<ir::Attribute>(target)});
}

constexpr std::string_view unit_signature = "extents=None, dtype='int32' {since 0.27}";
constexpr std::string_view block_signature =
    "extents=None, preferred=None, dtype='int32' {since 0.27}";

constexpr Builtin scope_table[] = {
    {"func_attr", "attrs", "Sets attributes of the kernel.", function_attributes},
    {"attr", "node_or_dict {node until 0.24}, attr_key=None, value=None",
     "Attaches an attribute to the statements that it covers.", attribute},
    {"hint {since 0.25}", "message='', **attrs",
     "Attaches a note for tools to the statements that it covers.", hint},
    {"device_entry {since 0.25}", "",
     "Marks where the part of the kernel that runs on the device starts.", device_entry},
    {"env_thread", "thread_tag, dtype='int32'",
     "A variable for a thread index, which launch_thread gives an extent.", environment_thread},
    {"launch_thread", "thread, extent",
     "Runs the statements that follow once for each value of a thread index.", launch_thread},
    {"evaluate", "value", "Evaluates an expression for its effect.", evaluate},
    {"buffer_store", "buffer, value, indices, predicate=None {until 0.26}",
     "Writes a value to one element of a buffer.", store},
    {"bind {LetStmt until 0.23}, Bind {since 0.25}", "value, type_annotation=None, *, var=None",
     "Binds a value to a variable that cannot be assigned again.", bind},
    {"Assert", "condition, message, error_kind='RuntimeError' {since 0.24}",
     "Stops with a message unless the condition holds at run time.", assertion},
    {"While", "condition", "Repeats its statements while the condition holds.", while_loop},
    {"If", "condition", "Opens a branch, whose arms are `T.Then` and `T.Else`.", branch},
    {"Then", "", "Holds the statements that run if the condition of `T.If` holds.", branch_arm},
    {"Else", "", "Holds the statements that run unless the condition of `T.If` holds.", branch_arm},
    {"Return {since 0.26} {ret until 0.25}", "value", "Returns a value from the kernel.",
     jump<StatementKind::return_value>},
    {"Break {since 0.25}", "", "Leaves the innermost loop.", jump<StatementKind::break_loop>},
    {"Continue {since 0.25}", "", "Goes on with the next iteration of the innermost loop.",
     jump<StatementKind::continue_loop>},
    {"allocate {until 0.23}", "extents, dtype, scope='global', condition=None, annotations=None",
     "Allocates raw memory and gives the pointer to it.", raw_allocation},
    {"allocate_const {until 0.23}", "data, dtype, extents, annotations=None",
     "Gives the pointer to constant data.", raw_allocation},
    {"realize {until 0.23}", "buffer_slice, storage_scope, condition=True",
     "Declares the region of a buffer that its statements use.", realize},
    {"static_assert {since 0.25}", "x, message=''",
     "Stops the parser with a message unless the condition holds.", static_assertion},
    Builtin("meta_var", "value",
            "Names a value without binding it: each use stands for the expression.", meta_variable)
        .anywhere(),
    Builtin("target", "target_config, host=None",
            "A compilation target, from its name or its options.", target)
        .anywhere(),

    {"cluster_id {since 0.25}", unit_signature, "The index of the cluster in the grid.", scope_ids},
    {"cta_id {since 0.25}", block_signature, "The index of the thread block in the grid.",
     scope_ids},
    {"cta_id_in_cluster {since 0.25}", block_signature,
     "The index of the thread block in its cluster.", scope_ids},
    {"warpgroup_id {since 0.25}", unit_signature, "The index of the warpgroup in its thread block.",
     scope_ids},
    {"warp_id {since 0.25}", unit_signature, "The index of the warp in its thread block.",
     scope_ids},
    {"warp_id_in_wg {since 0.25}", unit_signature, "The index of the warp in its warpgroup.",
     scope_ids},
    {"lane_id {since 0.25}", unit_signature, "The index of the thread in its warp.", scope_ids},
    {"thread_id {since 0.25}", unit_signature, "The index of the thread in its thread block.",
     scope_ids},
    {"thread_id_in_wg {since 0.25}", unit_signature, "The index of the thread in its warpgroup.",
     scope_ids},
    {"cta_id_in_pair {since 0.25}", "dtype='int32' {since 0.27}",
     "The index of the thread block in its pair.", scope_ids},
};

}  // namespace

std::span<const Builtin> scope_builtins() { return scope_table; }

}  // namespace tvmscript::analysis::tir
