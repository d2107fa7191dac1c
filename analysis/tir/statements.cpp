// Lowers the statements of a kernel or of a macro.
#include "analysis/tir/statements.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "analysis/python/choices.h"
#include "analysis/python/host_values.h"
#include "analysis/tir/accesses.h"
#include "analysis/tir/bindings.h"
#include "analysis/tir/builder.h"
#include "analysis/tir/builtins.h"
#include "analysis/tir/host_symbols.h"
#include "analysis/tir/misuse.h"
#include "analysis/tir/names.h"
#include "analysis/tir/printed_forms.h"
#include "analysis/tir/rules.h"

namespace tvmscript::analysis::tir {
namespace {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;
using ir::Version;
using StatementKind = ir::Statement::Kind;

// Longer `elif` chains are not kept, since each clause nests in the one before.
constexpr int max_clauses = 400;

// For editors only: the names in a branch that TVM never evaluates.
void record_dead_code(Context& context, grammar::Block block) {
  for (const Statement statement : block) {
    context.record_uses(statement.node());
    record_dead_code(context, statement.body());
  }
}

void lower_nested(Context& context, grammar::Block block, const Frame& frame) {
  const NestedScope scope(context);
  const FrameGuard guard(*context.tir);
  context.tir->open(frame);
  lower_statements(context, block);
}

// The body of a header that did not parse, or that a kernel cannot have.
void lower_unknown(Context& context, Statement statement) {
  const NestedScope scope(context);
  const FrameGuard guard(*context.tir);
  context.tir->open_unknown(statement.span());
  lower_statements(context, statement.body());
}

void lower_expression(Context& context, Node node) {
  FunctionBuilder& builder = *context.tir;
  const Value value = context.evaluate(node);
  const bool is_lenient = context.version >= Version::v25;
  if (value.is_none() || value.string() || (is_lenient && value.buffer() != nullptr)) return;
  const ir::Scalar* scalar =
      value.boolean() || value.integer() ? try_scalar(context, value) : value.scalar();
  if (auto* construct = value.object_as<Construct>()) {
    construct->enter(context);
  } else if (const auto* pending = value.object_as<PendingStore>()) {
    builder.add(pending->store);
  } else if (scalar != nullptr) {
    if (!is_lenient || !scalar->is(ir::Scalar::Kind::variable))
      builder.add_evaluation(scalar, node.span());
  } else if (value.is(Value::Kind::ellipsis) || value.floating() || node.is(Kind::tuple) ||
             node.is(Kind::list)) {
    context.report(rules::unsupported_syntax, node.span(),
                   fmt::format("{} is no statement in a kernel", describe(value)));
  } else {
    if (!value.is_opaque()) context.cannot_know(node.span(), describe(value) + " as a statement");
    builder.add_opaque(node.span());
  }
}

bool has_starred(Node target) {
  for (const Node part : target.children()) {
    if (part.is(Kind::starred)) return true;
  }
  return false;
}

bool check_loop_names(Context& context, Node target, Node iterable, size_t loop_count) {
  const bool is_unpacked = target.is(Kind::tuple) || target.is(Kind::list);
  if (!is_unpacked || (loop_count > 1 && (target.size() == loop_count || has_starred(target))))
    return true;
  // Unpacking reports `for (i,) in range(n)`.
  if (loop_count == 1 && target.size() == 1) return true;
  context.report(rules::invalid_loop, target.span(),
                 fmt::format("`{}` makes {}, but there are {} for them",
                             (iterable.is(Kind::call) ? iterable[0] : iterable).text(),
                             counted(static_cast<int64_t>(loop_count), "loop"),
                             counted(static_cast<int64_t>(target.size()), "name")));
  return false;
}

void lower_for(Context& context, Statement statement) {
  const Node target = statement.node()[0];
  const Operand iterable = operand_of(context, statement.node()[1]);
  const NestedScope scope(context);
  const FrameGuard guard(*context.tir);
  auto* construct = iterable.value.object_as<Construct>();
  Value variables;
  if (construct != nullptr && construct->loop_count() > 0) {
    variables = construct->enter(context);
    if (!check_loop_names(context, target, iterable.node, construct->loop_count())) variables = {};
    if (variables.scalar() != nullptr && loop_over_declared_variable(context, target))
      return lower_statements(context, statement.body());
  } else {
    const bool is_integer = is_host_integer(context, iterable.value);
    if (!iterable.value.is_opaque() || is_integer) {
      context.report(
          rules::invalid_loop, iterable.node.span(),
          fmt::format("a kernel loops over `range` or a loop such as `T.grid`, but this is {}",
                      is_integer ? "an integer" : describe(iterable.value)));
    }
    context.tir->open_unknown(statement.span());
  }
  bind_entered(context, target, {variables, iterable.node});
  lower_statements(context, statement.body());
}

bool is_uncalled(const Context& context, const Value& value) {
  const Name* name = value.name();
  if (name == nullptr || name->dialect != Dialect::tir) return false;
  const Entry* entry = catalog().find(name->path, context.version);
  return entry != nullptr && entry->as<Builtin>() != nullptr;
}

void lower_with(Context& context, Statement statement) {
  const NestedScope scope(context);
  const FrameGuard guard(*context.tir);
  for (const Node item : statement.node().children()) {
    const Value value = context.evaluate(item[0]);
    Value entered;
    if (auto* construct = value.object_as<Construct>()) {
      entered = construct->enter(context);
      if (item[1] && construct->is_block()) {
        context.report(rules::unsupported_syntax, item[1].span(),
                       "a block gives nothing to bind with `as`; declare its axes with `T.axis`");
        entered = {};
      }
    } else {
      if (is_uncalled(context, value)) {
        const grammar::Span span = item[0].span();
        context
            .report(rules::unsupported_syntax, span,
                    fmt::format("`{}` opens a scope only when it is called", item[0].text()))
            .fix("Call it", {{span.line, span.end, span.end}, "()"});
      } else if (value.buffer() != nullptr || value.is_none() || value.scalar() != nullptr ||
                 value.string() || value.number()) {
        context.report(
            rules::unsupported_syntax, item[0].span(),
            fmt::format("`with` takes a block or another scope, but in TVM {} this is {}",
                        ir::to_string(context.version), describe(value)));
      }
      context.cannot_know(item[0].span(), "the scope that this opens");
      context.tir->open_unknown(item.span());
    }
    if (item[1]) bind_entered(context, item[1], {entered, item[0]});
  }
  lower_statements(context, statement.body());
}

// Lowers an `if` with its `elif` and `else` clauses.
class BranchLowering {
 public:
  explicit BranchLowering(Context& context) : context_(context) {}

  void lower(Statement clause, int position = 0) {
    if (clause.header() == Kind::else_header) return lower_statements(context_, clause.body());
    const Operand condition = operand_of(context_, clause.node()[0]);
    const auto lower_body = [&] { lower_statements(context_, clause.body()); };
    const Statement next = position < max_clauses ? next_clause(clause) : Statement();
    const auto lower_rest = [&] {
      if (next) lower(next, position + 1);
    };
    if (!next && next_clause(clause)) {
      context_.cannot_know(clause.span(), "a chain of this many `elif` clauses");
      context_.tir->has_hidden_names = true;
      context_.tir->add_opaque(clause.span());
    }
    if (const std::optional<bool> known = condition.value.boolean()) {
      return *known ? choose(lower_body, next) : choose_rest(lower_rest, clause);
    }
    auto* branch = make_statement<ir::Branch>(context_, clause.span());
    branch->value = runtime_condition(condition);
    branch->has_alternative = static_cast<bool>(next);
    const bool is_doubtful =
        condition.value.is_opaque() || branch->value->is(ir::Scalar::Kind::opaque);
    // The branch may be there for other values than those of this call.
    if (is_doubtful && python::has_choices(context_)) {
      context_.tir->has_hidden_names = true;
      context_.tir->add_opaque(clause.span());
      return;
    }
    branch->value = condition_with_symbols(context_, branch->value);
    const Frame::Kind kind = is_doubtful ? Frame::Kind::doubtful : Frame::Kind::other;
    const Scope* first = lower_arm(frame_of(branch, kind), lower_body);
    const Scope* second = lower_arm(
        {.kind = kind, .body = &branch->alternative, .span = next ? next.span() : clause.span()},
        lower_rest);
    if (is_doubtful && context_.version >= Version::v26) keep_names(*first, *second);
  }

 private:
  using Action = std::function<void()>;

  static Statement next_clause(Statement clause) {
    const Statement next =
        clause.header() != Kind::else_header ? clause.next_sibling() : Statement();
    const bool is_clause =
        next && (next.header() == Kind::elif_header || next.header() == Kind::else_header);
    return is_clause ? next : Statement();
  }

  // Names that a chosen branch binds outlive it from 0.26.
  void lower_chosen(const Action& action) {
    std::optional<NestedScope> scope;
    if (context_.version < Version::v26) scope.emplace(context_);
    action();
  }

  void choose(const Action& action, Statement skipped) {
    lower_chosen(action);
    for (; skipped; skipped = next_clause(skipped)) {
      context_.record_uses(skipped.node());
      record_dead_code(context_, skipped.body());
    }
  }

  void choose_rest(const Action& action, Statement skipped) {
    record_dead_code(context_, skipped.body());
    lower_chosen(action);
  }

  const ir::Scalar* runtime_condition(const Operand& condition) {
    const Value& value = condition.value;
    if (value.scalar() != nullptr) return value.scalar();
    if (python::is_host_value(value)) return try_scalar(context_, value);
    if (const auto* slice = value.object_as<Slice>(); slice != nullptr && slice->is_partial()) {
      slice->report_as_number(context_, condition.node.span());
    } else if (!value.is_opaque() && value.object() == nullptr) {
      context_.report(
          rules::invalid_condition, condition.node.span(),
          fmt::format("an `if` in a kernel takes an expression or a `bool`, but this is {}",
                      describe(value)));
    }
    context_.cannot_know(condition.node.span(), "this condition");
    return ir::make_opaque(context_.arena, {}, ir::dtypes::boolean);
  }

  const Scope* lower_arm(const Frame& frame, const Action& action) {
    const NestedScope scope(context_);
    const FrameGuard guard(*context_.tir);
    context_.tir->open(frame);
    action();
    return context_.scope;
  }

  // Python may have chosen either arm. A name that only one of them binds can mean nothing else.
  void keep_names(const Scope& first, const Scope& second) {
    for (const auto& [arm, other] : {std::pair{&first, &second}, {&second, &first}}) {
      for (const auto& [name, definition] : arm->definitions()) {
        const bool is_ambiguous =
            other->definitions().contains(name) || context_.lookup(name) != nullptr;
        auto* kept = is_ambiguous
                         ? context_.arena.make<Definition>(definition->name, definition->span)
                         : definition;
        context_.scope->add(kept);
        context_.tir->doubtful_definitions.insert(kept);
      }
    }
  }

  Context& context_;
};

void lower_return(Context& context, Node statement) {
  const Operand value =
      statement[0] ? operand_of(context, statement[0]) : Operand{Value::none(), statement};
  if (value.value.is_none()) {
    context.report(rules::unsupported_syntax, statement.span(),
                   "a `return` in a kernel needs a value");
    return;
  }
  // From 0.26 a buffer is a value like any other.
  const ir::Buffer* buffer = context.version >= Version::v26 ? value.value.buffer() : nullptr;
  const ir::Scalar* scalar =
      buffer != nullptr ? ir::make_reference(context.arena, buffer) : to_scalar(context, value);
  context.tir->add(make_statement(context, StatementKind::return_value, statement.span(), scalar));
}

void lower_assert(Context& context, Node statement) {
  const Operand condition = operand_of(context, statement[0]);
  if (!statement[1]) {
    context.report(rules::unsupported_syntax, statement.span(),
                   "an `assert` in a kernel needs a message");
  }
  const Operand message = statement[1] ? operand_of(context, statement[1]) : Operand{{}, statement};
  context.tir->open(assertion_frame(context, condition, message, statement.span()));
}

void lower_definition(Context& context, Statement statement) {
  if (statement.decorators().empty() && statement.node().is(Kind::function_definition)) {
    context.report(rules::unsupported_syntax, statement.node()[0].span(),
                   context.version >= Version::v25
                       ? "a function inside a kernel needs the decorator `@T.inline`"
                       : "a kernel cannot define a function");
  }
  context.define_function(statement);
}

void report_unsupported(Context& context, Statement statement) {
  const std::string_view text = statement.line().text();
  const size_t length = std::min(text.find_first_of(" \t:("), text.size());
  context.report(rules::unsupported_syntax, {&statement.line(), 0, static_cast<uint32_t>(length)},
                 fmt::format("a kernel cannot have a `{}` statement", text.substr(0, length)));
  context.tir->has_hidden_names = true;
}

void lower_statement(Context& context, Statement statement) {
  const Node node = statement.node();
  switch (statement.header()) {
    case Kind::if_header:
      return BranchLowering(context).lower(statement);
    case Kind::elif_header:
    case Kind::else_header:  // TVM ignores the `else` of a loop
    case Kind::except_header:
    case Kind::finally_header:
    case Kind::decorator:
      return;
    default:
      break;
  }
  switch (node.kind()) {
    case Kind::expression_statement:
      return lower_expression(context, node[0]);
    case Kind::assignment:
      return lower_assignment(context, node);
    case Kind::annotated_assignment:
      return lower_annotated_assignment(context, node);
    case Kind::augmented_assignment:
      return lower_augmented_assignment(context, node);
    case Kind::for_header:
      return lower_for(context, statement);
    case Kind::with_header:
      return lower_with(context, statement);
    case Kind::while_header:
      return lower_nested(
          context, statement.body(),
          frame_of(make_statement(
              context, StatementKind::while_loop, statement.span(),
              condition_with_symbols(context, to_scalar(context, operand_of(context, node[0]))))));
    case Kind::break_statement:
    case Kind::continue_statement:
      return context.tir->add_evaluation(
          ir::make_call(context.arena,
                        node.is(Kind::break_statement) ? "break_loop" : "continue_loop",
                        ir::dtypes::void_type, {}),
          node.span());
    case Kind::return_statement:
      return lower_return(context, node);
    case Kind::assert_statement:
      return lower_assert(context, node);
    case Kind::function_definition:
      return lower_definition(context, statement);
    case Kind::pass_statement:
    case Kind::nonlocal_statement:
      return;
    case Kind::error:
    case Kind::absent:
      context.tir->add_opaque(statement.span());
      return lower_unknown(context, statement);
    default:
      return report_unsupported(context, statement);
  }
}

}  // namespace

bool lower_undecided(Context& context, Node operand) {
  FunctionBuilder& builder = *context.tir;
  // The operand may be there for other values than those of this call.
  if (builder.is_in_signature || python::has_choices(context)) return false;
  auto* branch = make_statement<ir::Branch>(context, operand.span());
  branch->value = ir::make_opaque(context.arena, {}, ir::dtypes::boolean);
  const bool was_uncertain = builder.is_uncertain;
  {
    const FrameGuard guard(builder);
    builder.open({.kind = Frame::Kind::doubtful, .body = &branch->body, .span = operand.span()});
    context.evaluate(operand);
  }
  if (branch->body.empty()) {
    builder.is_uncertain = was_uncertain;
  } else {
    builder.add(branch);
  }
  return true;
}

void lower_statements(Context& context, grammar::Block block) {
  for (const Statement statement : block) lower_statement(context, statement);
}

}  // namespace tvmscript::analysis::tir
