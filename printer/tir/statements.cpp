// The statements of a kernel, as TVM prints them.
#include "printer/tir/statements.h"

#include <algorithm>

#include "printer/tir/buffers.h"
#include "printer/tir/nests.h"

namespace tvmscript::printer {
namespace {

using ir::Scalar;
using ir::Version;
using StatementKind = ir::Statement::Kind;

bool loads_from(const Scalar* value, const ir::Buffer* buffer) {
  bool found = false;
  ir::for_each_node(value, [&](const Scalar* node) {
    found |= node->is(Scalar::Kind::load) && node->buffer == buffer;
  });
  return found;
}

// The store that prints as the value of a mutable scalar's declaration, if `next` is one.
const ir::Store* initial_store(const ir::Statement& statement, const ir::Statement* next) {
  const auto* allocation = statement.as<ir::Allocation>();
  const auto* store = next != nullptr ? next->as<ir::Store>() : nullptr;
  if (allocation == nullptr || store == nullptr || !is_whole_scalar(*allocation->buffer))
    return nullptr;
  const bool is_initial =
      store->target->buffer == allocation->buffer && store->predicate == nullptr &&
      store->target->operands[0]->constant() == 0 && !loads_from(store->value, allocation->buffer);
  return is_initial ? store : nullptr;
}

// `T.allocate` with a declaration of exactly its memory is one `T.decl_buffer`.
const ir::Declaration* own_declaration(const ir::RawAllocation& allocation) {
  const auto* declaration = ir::only<ir::Declaration>(allocation.body);
  const bool is_own = declaration != nullptr && allocation.value == nullptr &&
                      allocation.annotations.empty() &&
                      allocation.contents.is(ir::Attribute::Kind::none) &&
                      declaration->buffer->data == allocation.variable &&
                      declaration->buffer->dtype == allocation.dtype &&
                      ir::structurally_equal(declaration->buffer->shape, allocation.extents);
  return is_own ? declaration : nullptr;
}

// Prints one statement into the body that is innermost at the start.
class StatementPrinter {
 public:
  // `is_open_ended` lets a scope that lasts to the end of the body go without `with`.
  StatementPrinter(KernelPrinter& printer, bool is_open_ended)
      : printer_(printer),
        builder_(printer.builder),
        outer_(printer.innermost()),
        is_open_ended_(is_open_ended) {}

  void print(const ir::Statement& statement) {
    switch (statement.kind) {
      case StatementKind::opaque:
        return add(builder_.expression(builder_.name("?")));
      case StatementKind::evaluate:
        return print_evaluation(statement.value);
      case StatementKind::return_value:
        return add(builder_.return_statement(printer_.scalar(statement.value)));
      case StatementKind::break_loop:
        return add(SyntaxBuilder::break_statement());
      case StatementKind::continue_loop:
        return add(SyntaxBuilder::continue_statement());
      case StatementKind::while_loop: {
        const Syntax condition = printer_.scalar(statement.value);
        return add(
            builder_.while_loop(condition, print_body(printer_, &statement, statement.body)));
      }
      case StatementKind::store:
        return print_store(*statement.as<ir::Store>());
      case StatementKind::bind:
        return print_binding(*statement.as<ir::Bind>());
      case StatementKind::assertion:
        return print_assertion(*statement.as<ir::Assertion>());
      case StatementKind::branch:
        return print_branch(*statement.as<ir::Branch>());
      case StatementKind::loop:
        return add(print_loop(printer_, *statement.as<ir::Loop>()));
      case StatementKind::block:
        return add(print_block(printer_, *statement.as<ir::Block>()));
      case StatementKind::launch:
        return print_launch(*statement.as<ir::Launch>());
      case StatementKind::annotation:
        return print_annotation(*statement.as<ir::Annotation>());
      case StatementKind::allocation:
        return print_allocation(*statement.as<ir::Allocation>(), nullptr);
      case StatementKind::declaration:
        return print_declaration(*statement.as<ir::Declaration>(), false);
      case StatementKind::raw_allocation:
        return print_raw_allocation(*statement.as<ir::RawAllocation>());
      case StatementKind::realization:
        return print_realization(*statement.as<ir::Realization>());
      case StatementKind::scope_ids:
        return print_scope_ids(*statement.as<ir::ScopeIds>());
      case StatementKind::tile_call:
        return print_tile_call(*statement.as<ir::TileCall>());
    }
  }

  void print_allocation(const ir::Allocation& allocation, const ir::Store* initial) {
    const ir::Buffer* buffer = allocation.buffer;
    if (is_whole_scalar(*buffer)) {
      const Syntax name = printer_.define(buffer, outer_);
      if (!printer_.is_defined(buffer->data))
        printer_.define_part(buffer->data, {buffer, "data", {}}, outer_);
      const Syntax value = initial != nullptr ? printer_.scalar(initial->value) : Syntax();
      return add(builder_.assign(name, value, printer_.state.tir(ir::to_string(buffer->dtype))));
    }
    const Syntax call =
        describe_buffer(printer_, *buffer, "alloc_buffer", outer_,
                        {.annotations = printer_.dictionary(allocation.annotations)});
    add(builder_.assign(printer_.define(buffer, outer_), call));
  }

 private:
  void add(CodeLine line) { outer_.lines.push_back(std::move(line)); }

  void add_scope(Syntax opener, Syntax target, Code lines) {
    if (!is_open_ended_) return add(builder_.with(opener, std::move(lines), target));
    add_flat(target ? builder_.assign(target, opener) : builder_.expression(opener),
             std::move(lines));
  }

  void add_flat(CodeLine first, Code rest) {
    add(std::move(first));
    std::move(rest.begin(), rest.end(), std::back_inserter(outer_.lines));
  }

  // A scope whose body sees a new name for `node`.
  template <typename Node>
  void add_scope_of(const Node* node, Syntax opener, const ir::Statement& statement) {
    Body body(printer_, &statement);
    const Syntax target = printer_.define(node, body);
    print_statements(printer_, statement.body);
    add_scope(opener, target, std::move(body.lines));
  }

  Syntax optional(const Scalar* scalar) {
    return scalar != nullptr ? printer_.scalar(scalar) : Syntax();
  }

  void print_evaluation(const Scalar* value) {
    if (value->is_call("ret") && value->operands.size() == 1)
      return add(builder_.return_statement(printer_.scalar(value->operands[0])));
    const Syntax printed = printer_.scalar(value);
    const bool stands_alone = value->is(Scalar::Kind::call) && printed.is(grammar::Kind::call);
    add(builder_.expression(stands_alone ? printed : printer_.call("evaluate", {printed})));
  }

  void print_store(const ir::Store& store) {
    const Syntax buffer = printer_.buffer(store.target->buffer);
    const Syntax value = printer_.scalar(store.value);
    if (store.predicate == nullptr)
      return add(builder_.assign(printer_.element(store.target), value));
    add(builder_.expression(
        builder_.call(builder_.attribute(buffer, "vstore"),
                      {builder_.list(printer_.scalars(store.target->operands)), value,
                       builder_.keyword("predicate", printer_.scalar(store.predicate))})));
  }

  void print_binding(const ir::Bind& binding) {
    Syntax type = printer_.type_of(binding.variable);
    const Syntax value = printer_.scalar(binding.value);
    const bool is_new = !printer_.is_defined(binding.variable);
    if (printer_.version >= Version::v24) {
      if (printer_.version >= Version::v25)
        type = builder_.subscript(printer_.state.tir("let"), {type});
      return add(builder_.assign(printer_.define(binding.variable, outer_), value,
                                 is_new ? type : Syntax()));
    }
    Body body(printer_, &binding);
    const Syntax name = printer_.define(binding.variable, body);
    print_statements(printer_, binding.body);
    if (is_new && is_open_ended_)
      return add_flat(builder_.assign(name, value, type), std::move(body.lines));
    const Syntax detail = !is_new                             ? builder_.keyword("var", name)
                          : binding.variable->type != nullptr ? type
                                                              : Syntax();
    add(builder_.with(printer_.call("LetStmt", {value, detail}), std::move(body.lines),
                      is_new ? name : Syntax()));
  }

  void print_assertion(const ir::Assertion& assertion) {
    const Syntax condition = printer_.scalar(assertion.value);
    std::vector<Syntax> parts;
    for (const std::string_view part : assertion.message)
      parts.push_back(printer_.attribute(ir::Attribute::of_string(part)));
    if (printer_.version >= Version::v24) {
      return add(builder_.assert_statement(
          condition,
          builder_.tuple({builder_.string(assertion.error_kind), builder_.list(parts)})));
    }
    Code lines = print_body(printer_, &assertion, assertion.body);
    if (is_open_ended_)
      return add_flat(builder_.assert_statement(condition, parts[0]), std::move(lines));
    add(builder_.with(printer_.call("Assert", {condition, parts[0]}), std::move(lines)));
  }

  void print_branch(const ir::Branch& branch) {
    const Syntax condition = printer_.scalar(branch.value);
    Code first = print_body(printer_, &branch.body, branch.body);
    Code second;
    if (branch.has_alternative)
      second = print_body(printer_, &branch.alternative, branch.alternative);
    add(builder_.if_clause(condition, std::move(first)));
    if (branch.has_alternative) add(SyntaxBuilder::else_clause(std::move(second)));
  }

  void print_launch(const ir::Launch& launch) {
    const Scalar* variable = launch.variable;
    const Syntax thread = builder_.string(launch.thread);
    if (!printer_.is_defined(variable)) {
      if (printer_.is_confined(variable, &launch)) {
        return add_scope_of(variable,
                            printer_.call("launch_thread", {thread, printer_.scalar(launch.value)}),
                            launch);
      }
      Body& owner = *printer_.declaring_body(variable);
      const Syntax name = printer_.define(variable, owner);
      owner.lines.push_back(builder_.assign(name, printer_.call("env_thread", {thread})));
    }
    const Syntax opener =
        printer_.call("launch_thread", {printer_.scalar(variable), printer_.scalar(launch.value)});
    add_scope(opener, {}, print_body(printer_, &launch, launch.body));
  }

  // From 0.25 attributes of nothing in particular merge into one dictionary.
  bool is_dictionary_entry(const ir::Annotation* annotation) const {
    if (annotation == nullptr || printer_.version < Version::v25) return false;
    const ir::Attribute& subject = annotation->subject;
    if (printer_.version > Version::v25)
      return subject.is(ir::Attribute::Kind::integer) && subject.integer == 0;
    return subject.scalar != nullptr && subject.scalar->constant() == 0 &&
           subject.scalar->dtype == ir::dtypes::int32;
  }

  Syntax hint(const ir::Annotation& annotation) {
    std::vector<Syntax> arguments;
    for (const auto& [name, value] : annotation.subject.entries) {
      const Syntax printed = printer_.attribute(value);
      arguments.push_back(name == "message" ? printed : builder_.keyword(name, printed));
    }
    return printer_.call("hint", arguments);
  }

  void print_annotation(const ir::Annotation& annotation) {
    const ir::Annotation* last = &annotation;
    Syntax opener;
    if (annotation.key == ir::Annotation::hint_key) {
      opener = hint(annotation);
    } else if (is_dictionary_entry(&annotation)) {
      std::vector<Syntax> pairs;
      for (const auto* next = last; is_dictionary_entry(next);
           next = ir::only<ir::Annotation>(next->body)) {
        last = next;
        pairs.push_back(builder_.pair(builder_.string(last->key), printer_.scalar(last->value)));
      }
      opener = printer_.call("attr", {builder_.dictionary(pairs)});
    } else {
      opener = printer_.call(
          "attr", {printer_.attribute(annotation.subject), builder_.string(annotation.key),
                   printer_.scalar(annotation.value)});
    }
    add_scope(opener, {}, print_body(printer_, &annotation, last->body));
  }

  void print_declaration(const ir::Declaration& declaration, bool owns_memory) {
    const ir::Buffer* buffer = declaration.buffer;
    Syntax call = describe_view(printer_, declaration);
    if (!call) {
      call = describe_buffer(printer_, *buffer, "decl_buffer", outer_,
                             {.data = declaration.value, .owns_memory = owns_memory});
    }
    if (printer_.version == Version::v23) return add_scope_of(buffer, call, declaration);
    add(builder_.assign(printer_.define(buffer, outer_), call));
  }

  void print_raw_allocation(const ir::RawAllocation& allocation) {
    if (const ir::Declaration* declaration = own_declaration(allocation))
      return print_declaration(*declaration, true);
    const Syntax extents = builder_.list(printer_.scalars(allocation.extents));
    const Syntax dtype = builder_.string(ir::to_string(allocation.dtype));
    if (!allocation.contents.is(ir::Attribute::Kind::none)) {
      return add_scope_of(allocation.variable,
                          printer_.call("allocate_const",
                                        {printer_.attribute(allocation.contents), dtype, extents}),
                          allocation);
    }
    const Syntax opener = printer_.call(
        "allocate", {extents, dtype, builder_.string(allocation.variable->type->text),
                     optional(allocation.value),
                     builder_.keyword("annotations", printer_.dictionary(allocation.annotations))});
    // TVM keeps this name taken to the end of the enclosing body.
    const Syntax name = printer_.define(allocation.variable, outer_);
    add_scope(opener, name, print_body(printer_, &allocation, allocation.body));
  }

  void print_realization(const ir::Realization& realization) {
    const Syntax buffer = printer_.buffer(realization.region.buffer);
    std::vector<Syntax> slices;
    for (const ir::Extent& extent : realization.region.extents) {
      const Syntax min = printer_.scalar(extent.min);
      slices.push_back(builder_.slice(min, printer_.end_of(extent)));
    }
    const Syntax opener = printer_.call(
        "realize", {builder_.subscript(buffer, slices), builder_.string(realization.scope),
                    builder_.keyword("condition", optional(realization.value))});
    add_scope(opener, {}, print_body(printer_, &realization, realization.body));
  }

  void print_scope_ids(const ir::ScopeIds& ids) {
    std::vector<Syntax> names;
    for (const Scalar* variable : ids.variables) names.push_back(printer_.define(variable, outer_));
    const auto list = [&](const ir::ScalarList& extents) {
      return extents.empty() ? Syntax() : builder_.list(printer_.scalars(extents));
    };
    const ir::DType dtype = ids.variables[0]->dtype;
    const Syntax call = printer_.call(
        ids.function,
        {list(ids.extents), builder_.keyword("preferred", list(ids.preferred_extents)),
         dtype != ir::dtypes::int32
             ? builder_.keyword("dtype", builder_.string(ir::to_string(dtype)))
             : Syntax()});
    add(builder_.assign(names.size() == 1 ? names[0] : builder_.tuple(names), call));
  }

  void print_tile_call(const ir::TileCall& call) {
    std::vector<Syntax> arguments;
    for (const ir::Attribute& argument : call.arguments)
      arguments.push_back(printer_.attribute(argument));
    for (const auto& [name, value] : call.keywords)
      arguments.push_back(builder_.keyword(name, printer_.attribute(value)));
    add(builder_.expression(printer_.call(call.function, arguments)));
  }

  KernelPrinter& printer_;
  SyntaxBuilder& builder_;
  Body& outer_;
  bool is_open_ended_;
};

}  // namespace

void print_statements(KernelPrinter& printer, const ir::Statements& statements) {
  if (statements.empty()) {
    printer.innermost().lines.push_back(
        printer.builder.expression(printer.call("evaluate", {printer.builder.integer(0)})));
  }
  for (size_t i = 0; i < statements.size(); ++i) {
    const bool is_last = i + 1 == statements.size();
    // From 0.25 TVM writes `with` for the last of several statements too.
    StatementPrinter statement(printer, is_last && (i == 0 || printer.version < Version::v25));
    const ir::Store* initial = initial_store(*statements[i], is_last ? nullptr : statements[i + 1]);
    if (initial != nullptr) {
      statement.print_allocation(*statements[i++]->as<ir::Allocation>(), initial);
    } else {
      statement.print(*statements[i]);
    }
  }
}

Code print_body(KernelPrinter& printer, const void* place, const ir::Statements& statements) {
  Body body(printer, place);
  print_statements(printer, statements);
  return std::move(body.lines);
}

}  // namespace tvmscript::printer
