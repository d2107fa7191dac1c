#include "analysis/python/host.h"

#include <algorithm>
#include <array>
#include <map>

#include "analysis/python/assumptions.h"
#include "analysis/python/bindings.h"
#include "analysis/python/choices.h"
#include "analysis/python/evaluate.h"
#include "analysis/python/functions.h"
#include "analysis/python/host_values.h"
#include "analysis/python/imported_files.h"
#include "analysis/python/imports.h"
#include "analysis/python/instances.h"
#include "analysis/python/limits.h"
#include "analysis/python/mutation.h"
#include "analysis/python/scripts.h"
#include "analysis/python/session.h"
#include "analysis/python/words.h"
#include "ir/hash_map.h"
#include "ir/scalar.h"

namespace tvmscript::analysis::python {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

// The module's top level, or the body of one function or class.
struct HostBlock {
  HostModule& module;
  Statement owner;
  std::vector<Statement> star_imports;
  ir::HashMap<const Binder*, Definition*> definitions;  // those that are worked out
  // Of names that this binder or an earlier one may have bound last.
  std::map<const Binder*, Definition*> uncertain_definitions;
  // By the line of their place, seen at once and later.
  std::array<ir::HashMap<const grammar::Line*, Scope*>, 2> scopes;
  ir::HashMap<const grammar::Line*, Value> sources;    // of assignments, which may bind many names
  std::map<uint32_t, std::optional<bool>> conditions;  // by the index of the `if` or `elif`
};

namespace {

constexpr uint32_t past_the_end = UINT32_MAX;

using Binders = std::vector<Binder>;

const Binders& binders_of(Context& context, const Outline& outline, Statement owner,
                          std::string_view name) {
  context.session.dependencies.add_name(owner, name);
  const Binders& binders = outline.binders(owner, name);
  for (const Binder& binder : binders) depend_on(context, binder.statement);
  return binders;
}

// Whether a loop lets `later`, which follows `place`, run before it and after `earlier`.
bool comes_around(const HostBlock& block, Statement earlier, Statement place, Statement later) {
  for (Statement loop = place; loop && loop != block.owner; loop = loop.parent()) {
    const bool is_loop = loop.header() == Kind::for_header || loop.header() == Kind::while_header;
    if (is_loop && is_inside(later, loop) && !is_inside(earlier, loop)) return true;
  }
  return false;
}

// Whether Python enters this clause of an `if`, given that it gets to the `if`.
std::optional<bool> is_entered(Context& context, HostBlock& block, Statement clause) {
  if (context.session.budget.definition_depth >= limits::definition_depth) return std::nullopt;
  std::optional<bool> answer = true;
  for (Statement at = clause; at; at = at.previous_sibling()) {
    if (at.header() == Kind::else_header && at == clause) continue;
    if (at.header() != Kind::if_header && at.header() != Kind::elif_header) break;
    depend_on(context, at);
    const auto [known, is_new] = block.conditions.try_emplace(at.index());
    if (is_new) {
      const HostEvaluation evaluation(context, at);
      known->second = Context::truth(context.evaluate(at.node()[0]));
    }
    if (known->second == (at != clause)) return false;
    if (!known->second) answer = std::nullopt;
    if (at.header() == Kind::if_header) return answer;
  }
  return std::nullopt;
}

// Whether `binder` has run by the time that `place`, which follows it, runs.
std::optional<bool> has_run(Context& context, HostBlock& block, Statement binder, Statement place) {
  if (binder == block.owner) return true;
  std::optional<bool> answer = true;
  for (Statement around = binder.parent(); around != block.owner && !is_inside(place, around);
       around = around.parent()) {
    if (around.header() == Kind::with_header) continue;
    const auto entered = is_entered(context, block, around);
    if (entered == false) return false;
    if (!entered) answer = std::nullopt;
  }
  return answer;
}

Value source_of(Context& context, HostBlock& block, Node assignment) {
  if (const Value* known = block.sources.find(assignment.line())) return *known;
  const size_t error_count = context.error_count();
  const Value source = evaluate_reference(context, assignment.back());
  const bool binds_several = assignment.size() > 2 || !assignment.target().is(Kind::name);
  if (binds_several && context.error_count() == error_count)
    block.sources[assignment.line()] = source;
  return source;
}

Value assigned_value(Context& context, HostBlock& block, Node statement, std::string_view name) {
  if (statement.is(Kind::augmented_assignment)) {
    const Operand old{context.evaluate(statement[0]), statement[0]};
    return context.binary(statement, statement.op(), old,
                          {context.evaluate(statement[1]), statement[1]});
  }
  const Operand source{source_of(context, block, statement), statement.back()};
  const size_t targets = statement.is(Kind::assignment) ? statement.size() - 1 : 1;
  Value value;
  for (size_t index = 0; index < targets; ++index) {
    context.unpack(statement[index], source, [&](Node target, const Value& part) {
      if (target.is(Kind::name) && target.text() == name) value = part;
    });
  }
  return value;
}

Value bound_value(Context& context, HostBlock& block, Statement statement, std::string_view name) {
  if (statement.line().error() ||
      context.session.budget.definition_depth >= limits::definition_depth) {
    return {};
  }
  if (statement == block.owner || statement.header() == Kind::for_header) {
    return chosen_value(context, statement, name);
  }
  if (EarlierResults* earlier = context.session.earlier; earlier && is_definition(statement)) {
    if (const auto script = earlier->script(&statement.line())) return *script;
  }
  const HostEvaluation evaluation(context, statement);
  switch (const Node node = statement.node(); node.kind()) {
    case Kind::assignment:
    case Kind::annotated_assignment:
    case Kind::augmented_assignment: {
      const Value value = assigned_value(context, block, node, name);
      return evaluation.has_failed() ? Value() : value;
    }
    case Kind::import_statement:
    case Kind::import_from:
      return imported_value(context, statement, name);
    case Kind::function_definition:
      // A macro copies the names around it when it is defined; a function looks them up when
      // called.
      return make_function(context, statement,
                           find_decorator(context, statement).first
                               ? block.module.scope_at(context, statement)
                               : block.module.scope_around(context, statement));
    case Kind::class_definition:
      return make_class(context, statement, block.module.scope_around(context, statement));
    default:
      return {};
  }
}

// A host block as it is at one place.
class HostScope : public Scope {
 public:
  HostScope(Scope* parent, HostBlock& block, Statement place, bool is_deferred)
      : Scope(parent), block_(block), place_(place), is_deferred_(is_deferred) {
    allow_any_name();
  }

  bool is_host() const override { return true; }
  bool is_function() const {
    return block_.owner && block_.owner.header() == Kind::function_definition;
  }

  Definition* find_local(Context& context, std::string_view name) override {
    if (Definition* const* found = known_.find(name)) return *found;
    // An import cycle that comes back to this name finds nothing.
    const std::string_view key = context.arena.copy(name);
    known_[key] = nullptr;
    Definition* resolved = resolve(context, name);
    return known_[key] = resolved;
  }

 private:
  Definition* resolve(Context& context, std::string_view name) {
    const Binders& binders = binders_of(context, block_.module.outline(), block_.owner, name);
    if (binders.empty()) {
      const bool is_hidden = !block_.owner && block_.module.may_gain_global(context, name);
      return is_hidden ? make(context, name, {}, {}) : find_star_imported(context, name);
    }
    // A class's variables are seen by its methods' signatures, but not by their bodies.
    const bool is_in_class = block_.owner && !is_function();
    if (!is_in_class && !block_.module.is_rebound_from_inside(context, name)) {
      if (const Binder* binder = sure_binder(context, binders))
        return define(context, *binder, name);
      if (Definition* agreed = agreed_import(context, binders, name)) return agreed;
    }
    if (is_in_class ? binders.front().statement.index() >= position()
                    : is_bound_only_later(context, binders, name))
      return nullptr;
    return define_uncertain(context, binders, name);
  }

  // Places that the same binders have come before see one value, whatever it is.
  Definition* define_uncertain(Context& context, const Binders& binders, std::string_view name) {
    const auto may_come_again = [&](const Binder& binder) {
      return binder.statement.index() >= position() ||
             comes_around(block_, block_.owner, place_, binder.statement);
    };
    if (std::ranges::any_of(binders, may_come_again) ||
        block_.module.is_rebound_from_inside(context, name)) {
      return unless_settled(context, make(context, name, binders.front().span, {}));
    }
    Definition*& shared = block_.uncertain_definitions[&binders.back()];
    if (shared != nullptr) return shared;
    shared = make(context, name, binders.front().span, {});
    return unless_settled(context, shared);
  }

  bool is_bound_only_later(Context& context, const Binders& binders, std::string_view name) const {
    if (is_deferred_ || !block_.star_imports.empty() ||
        block_.module.is_rebound_from_inside(context, name))
      return false;
    return std::ranges::all_of(binders, [&](const Binder& binder) {
      // A macro copies the names around it before its own is bound.
      const bool is_own_macro = binder.statement == place_ && is_definition(place_) &&
                                is_macro(find_decorator(context, place_).second);
      return (binder.statement.index() > position() || is_own_macro) &&
             !comes_around(block_, block_.owner, place_, binder.statement);
    });
  }

  uint32_t position() const { return place_ ? place_.index() : past_the_end; }

  const Binder* sure_binder(Context& context, const Binders& binders) const {
    const auto later = std::ranges::find_if(
        binders, [&](const Binder& binder) { return binder.statement.index() >= position(); });
    if (binders.size() == 1 && (is_deferred_ || later == binders.end())) return binders.data();
    for (auto last = std::reverse_iterator(later); last != binders.rend(); ++last) {
      const auto is_run = has_run(context, block_, last->statement, place_);
      if (is_run == false) continue;
      const bool may_be_replaced = std::any_of(later, binders.end(), [&](const Binder& binder) {
        return is_deferred_ || comes_around(block_, last->statement, place_, binder.statement);
      });
      return is_run && !may_be_replaced ? &*last : nullptr;
    }
    return nullptr;
  }

  // `try: import a as T`, `except ImportError: import b as T`, where both are the same dialect.
  Definition* agreed_import(Context& context, const Binders& binders, std::string_view name) {
    Definition* agreed = nullptr;
    for (const Binder& binder : binders) {
      if (!is_import(binder.statement)) {
        if (binder.statement.node().back().is(Kind::none_literal)) continue;
        return nullptr;
      }
      Definition* definition = define(context, binder, name);
      const Name* imported = definition->value.name();
      if (imported == nullptr || (agreed != nullptr && agreed->value.name() != imported)) {
        return nullptr;
      }
      agreed = definition;
    }
    return agreed;
  }

  Definition* find_star_imported(Context& context, std::string_view name) {
    for (const Statement statement : block_.star_imports) {
      if (const auto value = star_imported_value(context, statement, name)) {
        return make(context, name, statement.span(), *value);
      }
    }
    return nullptr;
  }

  Definition* define(Context& context, const Binder& binder, std::string_view name) {
    if (Definition* const* known = block_.definitions.find(&binder)) return *known;
    // It is opaque while it is worked out, which ends any cycle.
    auto* definition = context.arena.make<Definition>(context.arena.copy(name), binder.span);
    block_.definitions[&binder] = definition;
    const Value value = bound_value(context, block_, binder.statement, name);
    const auto* instance = value.object_as<Instance>();
    const bool is_mutable = value.is(Value::Kind::list) || value.is(Value::Kind::dictionary) ||
                            (instance != nullptr && !instance->is_frozen());
    const bool is_changed =
        is_mutable && is_mutated(block_.module.outline(), block_.owner, name,
                                 context.session.dependencies, chosen_callees(context));
    definition->value = held(context, name, binder.span, is_changed ? Value() : value);
    return unless_settled(context, definition);
  }

  // A symbol stands for any number. What follows from the values of a chosen run is just one.
  Definition* unless_settled(Context& context, Definition* definition) const {
    const ir::Scalar* leaf = definition->value.stand_in();
    const ir::Scalar* symbol = leaf != nullptr ? host_variable(leaf) : nullptr;
    if (symbol != nullptr && symbol->span == definition->span && place_ &&
        rests_on_chosen_value(context, place_, definition->name)) {
      definition->value = named(context, definition->name, {});
    }
    return definition;
  }

  Value held(Context& context, std::string_view name, grammar::Span span, Value value) const {
    if (value.is_opaque() && &block_.module == context.session.main_module) {
      value = context.assumed(name).value_or(value);
    }
    return held_by_host(context, name, span, value);
  }

  Definition* make(Context& context, std::string_view name, grammar::Span span, Value value) const {
    return context.arena.make<Definition>(context.arena.copy(name), span,
                                          held(context, name, span, value));
  }

  HostBlock& block_;
  Statement place_;
  bool is_deferred_;  // seen from a function that may be called at any later time
  ir::HashMap<std::string_view, Definition*> known_;
};

}  // namespace

void depend_on(Context& context, Statement statement) {
  while (statement.parent()) statement = statement.parent();
  context.session.dependencies.add_extent(statement);
}

HostEvaluation::HostEvaluation(Context& context, Statement place)
    : context_(context),
      muted_(context),
      scope_(context, host_module_of(context, place.document()).scope_at(context, place)),
      builders_(std::exchange<Builders>(context, {})),
      error_count_(context.error_count()) {
  ++context.session.budget.definition_depth;
}

HostEvaluation::~HostEvaluation() {
  static_cast<Builders&>(context_) = builders_;
  context_.forget_errors_after(error_count_);
  --context_.session.budget.definition_depth;
}

Value evaluate_in_host(Context& context, Statement place, Node node) {
  depend_on(context, place);
  const HostEvaluation evaluation(context, place);
  const Value value = context.evaluate(node);
  return evaluation.has_failed() ? Value() : value;
}

Scope* HostModule::scope_at(Context& context, Statement statement) {
  return scope(context, statement, false);
}

Scope* HostModule::scope_around(Context& context, Statement definition) {
  // A method does not see its class's variables.
  while (owner_of(definition) && owner_of(definition).header() == Kind::class_definition) {
    definition = owner_of(definition);
  }
  return scope(context, definition, true);
}

Scope* HostModule::finished_scope(Context& context) { return scope(context, {}, true); }

Scope* HostModule::scope(Context& context, Statement statement, bool is_deferred) {
  const Statement owner = statement ? owner_of(statement) : Statement();
  HostBlock& block = block_of(context, owner);
  auto& scopes = block.scopes[is_deferred ? 1 : 0];
  if (Scope* const* known = scopes.find(line_of(statement))) return *known;
  Scope* parent = nullptr;
  if (owner) {
    parent = owner.header() == Kind::class_definition ? scope_at(context, owner)
                                                      : scope_around(context, owner);
  }
  return scopes[line_of(statement)] =
             context.arena.make<HostScope>(parent, block, statement, is_deferred);
}

HostBlock& HostModule::block_of(Context& context, Statement owner) {
  HostBlock*& block = blocks_[line_of(owner)];
  if (block == nullptr) {
    block = context.arena.make<HostBlock>(*this, owner, outline_.star_imports(owner));
  }
  return *block;
}

bool HostModule::is_rebound_from_inside(Context& context, std::string_view name) const {
  // Scripts declare names `nonlocal` just so that their signatures can see them.
  return std::ranges::any_of(outline_.declarers_of(name), [&](Statement function) {
    context.session.dependencies.add_header(function);
    context.session.dependencies.add_name(function, name);
    return !outline_.binders(function, name).empty();
  });
}

bool HostModule::may_gain_global(Context& context, std::string_view name) const {
  return is_rebound_from_inside(context, name) ||
         (outline_.edits_globals() && unbound_name(context, name) == nullptr);
}

HostModule& host_module_of(Context& context, const Outline& outline) {
  HostModule*& module = context.session.modules_by_path[outline.path()];
  if (module == nullptr) module = context.arena.make<HostModule>(outline);
  return *module;
}

HostModule& host_module_of(Context& context, const grammar::Document& document) {
  for (const auto& [path, module] : context.session.modules_by_path) {
    if (&module->document() == &document) return *module;
  }
  // A caller's file is met through its statements, not through an import.
  const Outline* outline = context.session.files.find(document);
  return outline != nullptr ? host_module_of(context, *outline) : *context.session.main_module;
}

bool is_host_function_scope(const Scope& scope) {
  return scope.is_host() && static_cast<const HostScope&>(scope).is_function();
}

}  // namespace tvmscript::analysis::python
