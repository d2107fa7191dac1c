#include "analysis/python/host.h"

#include <algorithm>

#include "analysis/python/assumptions.h"
#include "analysis/python/bindings.h"
#include "analysis/python/evaluate.h"
#include "analysis/python/functions.h"
#include "analysis/python/imports.h"
#include "analysis/python/limits.h"
#include "analysis/python/scripts.h"
#include "analysis/python/session.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis::python {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

// A statement that binds a name. For a parameter, that is the function's own header.
struct Binder {
  Statement statement;
  grammar::Span span;
  Definition* definition = nullptr;  // once it is worked out
};

// The module's top level, or the body of one function or class.
struct HostBlock {
  HostModule& module;
  Statement owner;
  std::vector<Statement> statements;  // without those of nested definitions
  std::vector<Statement> star_imports;
  std::map<std::string, std::vector<Binder>, std::less<>> binders;
  std::map<std::pair<uint32_t, bool>, Scope*> scopes;
  std::map<uint32_t, std::optional<bool>> conditions;  // by the index of the `if` or `elif`
};

namespace {

constexpr uint32_t past_the_end = UINT32_MAX;
// A list that is passed on through more names than this counts as changed.
constexpr int max_aliases = 1;

Statement owner_of(Statement statement) {
  do statement = statement.parent();
  while (statement && !is_definition(statement));
  return statement;
}

void collect_statements(grammar::Block body, HostBlock& block) {
  for (const Statement statement : body) {
    block.statements.push_back(statement);
    if (is_import(statement) && statement.line().text().ends_with('*') &&
        statement.node().is(Kind::import_from)) {
      block.star_imports.push_back(statement);
    }
    if (!is_definition(statement)) collect_statements(statement.body(), block);
  }
}

// A signature can be very long, so a definition is parsed only if it may be the one.
bool may_bind(Statement statement, std::string_view name) {
  const std::string_view text = statement.line().text();
  return has_word(is_definition(statement) ? text.substr(0, text.find('(')) : text, name);
}

std::vector<Binder>& binders_of(HostBlock& block, std::string_view name) {
  if (const auto found = block.binders.find(name); found != block.binders.end()) {
    return found->second;
  }
  std::vector<Binder>& binders = block.binders[std::string(name)];
  if (block.owner && block.owner.header() == Kind::function_definition &&
      has_word(block.owner.line().text(), name)) {
    for (const Node parameter : block.owner.node()[2].children()) {
      if (parameter[0] && parameter[0].text() == name) {
        binders.push_back({block.owner, parameter[0].span()});
      }
    }
    // A broken signature may have had this parameter.
    if (binders.empty() && block.owner.line().error()) {
      binders.push_back({block.owner, block.owner.span()});
    }
  }
  for (const Statement statement : block.statements) {
    if (statement.header() == Kind::decorator || !may_bind(statement, name)) continue;
    const std::vector<Node> names = bound_names(statement.node());
    const auto bound = std::ranges::find(names, name, &Node::text);
    if (bound != names.end()) {
      binders.push_back({statement, bound->span()});
    } else if (statement.node().is(Kind::error)) {
      binders.push_back({statement, statement.span()});
    }
  }
  return binders;
}

bool is_inside(Statement statement, Statement ancestor) {
  while (statement && statement != ancestor) statement = statement.parent();
  return statement == ancestor;
}

// Whether a loop lets `later`, which follows `place`, run before it and after `earlier`.
bool comes_around(const HostBlock& block, Statement earlier, Statement place, Statement later) {
  for (Statement loop = place; loop && loop != block.owner; loop = loop.parent()) {
    const bool is_loop = loop.header() == Kind::for_header || loop.header() == Kind::while_header;
    if (is_loop && is_inside(later, loop) && !is_inside(earlier, loop)) return true;
  }
  return false;
}

bool is_in_script(Statement statement) {
  for (Statement owner = owner_of(statement); owner; owner = owner_of(owner)) {
    for (const Statement decorator : owner.decorators()) {
      const std::string_view text = decorator.line().text();
      if (has_word(text, "prim_func") || has_word(text, "function") || has_word(text, "ir_module"))
        return true;
    }
  }
  return false;
}

bool changes_parameter(grammar::Block body, Node parameters) {
  for (const Statement statement : body) {
    for (const Node parameter : parameters.children()) {
      if (parameter[0] && mutates(statement.node(), parameter[0].text())) return true;
    }
    if (changes_parameter(statement.body(), parameters)) return true;
  }
  return false;
}

// Whether `statement` passes `name` to a function of the file that changes a parameter in place.
bool reaches_changing_function(Node statement, std::string_view name,
                               const grammar::Document& document) {
  for (const std::string_view callee : callees_given(statement, name)) {
    for (const Statement definition : document.body()) {
      if (definition.header() != Kind::function_definition || !may_bind(definition, callee))
        continue;
      if (changes_parameter(definition.body(), definition.node()[2])) return true;
    }
  }
  return false;
}

// Whether the list or dictionary under `name` may change: by a store or a method, in a call that is
// made for its effect alone, or under another name.
bool is_mutated(const HostBlock& block, std::string_view name, int aliases = 0) {
  const grammar::Document& document = block.module.document();
  const grammar::Range range =
      block.owner ? block.owner.range_with_body() : grammar::Range{0, past_the_end};
  const std::string_view text = document.text().substr(0, range.end);
  for (size_t at = find_word(text, name, range.begin); at != std::string_view::npos;
       at = find_word(text, name, at + 1)) {
    const std::string_view next = text.substr(at + name.size(), 1);
    const Statement statement = document.statement_at(static_cast<uint32_t>(at));
    if (!statement || is_definition(statement)) continue;
    if (next == "." || next == "[") {
      if (mutates(statement.node(), name)) return true;
    } else if (!is_in_script(statement)) {
      const Node node = statement.node();
      if (is_handed_over(node, name) || reaches_changing_function(node, name, document))
        return true;
      const bool is_aliased = node.is(Kind::assignment) && node.back().text() == name;
      if (is_aliased && (aliases == max_aliases || !node[0].is(Kind::name) ||
                         is_mutated(block, node[0].text(), aliases + 1)))
        return true;
    }
  }
  return false;
}

// Host code is not ours to judge, and runs outside every script.
class HostEvaluation {
 public:
  HostEvaluation(Context& context, Scope* scope)
      : context_(context),
        trial_(context),
        scope_(context, scope),
        module_(std::exchange(context.module, nullptr)),
        relax_(std::exchange(context.relax, nullptr)),
        tir_(std::exchange(context.tir, nullptr)),
        error_count_(context.session.error_count) {
    ++context.session.definition_depth;
  }
  HostEvaluation(const HostEvaluation&) = delete;

  ~HostEvaluation() {
    context_.module = module_;
    context_.relax = relax_;
    context_.tir = tir_;
    context_.session.error_count = error_count_;
    --context_.session.definition_depth;
  }

  bool has_failed() const { return context_.session.error_count != error_count_; }

 private:
  Context& context_;
  Trial trial_;
  NestedScope scope_;
  relax::ModuleBuilder* module_;
  relax::FunctionBuilder* relax_;
  tir::FunctionBuilder* tir_;
  size_t error_count_;
};

// Whether Python enters this clause of an `if`, given that it gets to the `if`.
std::optional<bool> is_entered(Context& context, HostBlock& block, Statement clause) {
  if (context.session.definition_depth >= limits::definition_depth) return std::nullopt;
  std::optional<bool> answer = true;
  for (Statement at = clause; at; at = at.previous_sibling()) {
    if (at.header() == Kind::else_header && at == clause) continue;
    if (at.header() != Kind::if_header && at.header() != Kind::elif_header) break;
    const auto [known, is_new] = block.conditions.try_emplace(at.index());
    if (is_new) {
      const HostEvaluation evaluation(context, block.module.scope_at(context, at));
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

Value assigned_value(Context& context, Node statement, std::string_view name) {
  if (statement.is(Kind::augmented_assignment)) {
    const Operand old{context.evaluate(statement[0]), statement[0]};
    return context.binary(statement, statement.op(), old,
                          {context.evaluate(statement[1]), statement[1]});
  }
  const Operand source{evaluate_reference(context, statement.back()), statement.back()};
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
  if (statement == block.owner || statement.line().error() ||
      context.session.definition_depth >= limits::definition_depth) {
    return {};
  }
  const auto& lowered = context.session.lowered;
  if (const auto found = lowered.find(&statement.line()); found != lowered.end()) {
    return found->second;
  }
  const HostEvaluation evaluation(context, block.module.scope_at(context, statement));
  switch (const Node node = statement.node(); node.kind()) {
    case Kind::assignment:
    case Kind::annotated_assignment:
    case Kind::augmented_assignment: {
      const Value value = assigned_value(context, node, name);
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
    default:
      return {};
  }
}

// A host block as it is at one place.
class HostScope : public Scope {
 public:
  HostScope(Scope* parent, HostBlock& block, Statement place, bool is_deferred)
      : Scope(parent), block_(block), place_(place), is_deferred_(is_deferred) {}

  bool is_host() const override { return true; }
  bool is_function() const {
    return block_.owner && block_.owner.header() == Kind::function_definition;
  }

  Definition* find_local(Context& context, std::string_view name) override {
    if (const auto found = known_.find(name); found != known_.end()) return found->second;
    // An import cycle that comes back to this name finds nothing.
    Definition*& known = known_[context.arena.copy(name)];
    return known = resolve(context, name);
  }

 private:
  Definition* resolve(Context& context, std::string_view name) {
    std::vector<Binder>& binders = binders_of(block_, name);
    if (binders.empty()) {
      const bool is_hidden = !block_.owner && block_.module.may_gain_global(context, name);
      return is_hidden ? make(context, name, {}, {}) : find_star_imported(context, name);
    }
    // A class's variables are seen by its methods' signatures, but not by their bodies.
    const bool is_in_class = block_.owner && !is_function();
    if (!is_in_class && !block_.module.is_rebound_from_inside(name)) {
      if (Binder* binder = sure_binder(context, binders)) return define(context, *binder, name);
      if (Definition* agreed = agreed_import(context, binders, name)) return agreed;
    }
    if (is_in_class ? binders.front().statement.index() >= position()
                    : is_bound_only_later(binders, name))
      return nullptr;
    return make(context, name, binders.front().span, {});
  }

  bool is_bound_only_later(const std::vector<Binder>& binders, std::string_view name) const {
    if (is_deferred_ || !block_.star_imports.empty() || block_.module.is_rebound_from_inside(name))
      return false;
    return std::ranges::all_of(binders, [&](const Binder& binder) {
      return binder.statement.index() > position() &&
             !comes_around(block_, block_.owner, place_, binder.statement);
    });
  }

  uint32_t position() const { return place_ ? place_.index() : past_the_end; }

  Binder* sure_binder(Context& context, std::vector<Binder>& binders) const {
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
  Definition* agreed_import(Context& context, std::vector<Binder>& binders, std::string_view name) {
    Definition* agreed = nullptr;
    for (Binder& binder : binders) {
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

  Definition* define(Context& context, Binder& binder, std::string_view name) {
    if (binder.definition != nullptr) return binder.definition;
    // It is opaque while it is worked out, which ends any cycle.
    binder.definition = make(context, name, binder.span, {});
    const Value value = bound_value(context, block_, binder.statement, name);
    const bool is_mutable = value.is(Value::Kind::list) || value.is(Value::Kind::dictionary);
    if (!(is_mutable && is_mutated(block_, name))) {
      binder.definition->value = make(context, name, binder.span, value)->value;
    }
    return binder.definition;
  }

  Definition* make(Context& context, std::string_view name, grammar::Span span, Value value) const {
    if (value.is_opaque() && &block_.module == context.session.main_module) {
      value = context.assumed(name).value_or(value);
    }
    return context.arena.make<Definition>(context.arena.copy(name), span,
                                          named(context, name, value));
  }

  HostBlock& block_;
  Statement place_;
  bool is_deferred_;  // seen from a function that may be called at any later time
  std::unordered_map<std::string_view, Definition*> known_;
};

}  // namespace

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
  Scope*& scope = block.scopes[{statement ? statement.index() : past_the_end, is_deferred}];
  if (scope != nullptr) return scope;
  Scope* parent = nullptr;
  if (owner) {
    parent = owner.header() == Kind::class_definition ? scope_at(context, owner)
                                                      : scope_around(context, owner);
  }
  return scope = context.arena.make<HostScope>(parent, block, statement, is_deferred);
}

HostBlock& HostModule::block_of(Context& context, Statement owner) {
  HostBlock*& block = blocks_[owner ? owner.index() : past_the_end];
  if (block == nullptr) {
    block = context.arena.make<HostBlock>(*this, owner);
    collect_statements(owner ? owner.body() : document_.body(), *block);
  }
  return *block;
}

void HostModule::index_statements() {
  if (std::exchange(is_indexed_, true)) return;
  for (uint32_t index = 0; index < document_.statement_count(); ++index) {
    const Statement statement(&document_, index);
    const std::string_view text = statement.line().text();
    if (is_import(statement)) imports_.push_back(statement);
    if (starts_with_word(text, "global") || starts_with_word(text, "nonlocal")) {
      outer_declarations_.push_back(statement);
    }
    edits_globals_ = edits_globals_ || text.starts_with("globals()") || text.starts_with("exec(");
  }
}

const std::vector<Statement>& HostModule::imports() {
  index_statements();
  return imports_;
}

bool HostModule::is_rebound_from_inside(std::string_view name) {
  index_statements();
  return std::ranges::any_of(outer_declarations_, [&](Statement declaration) {
    if (!has_word(declaration.line().text(), name) || !owner_of(declaration)) return false;
    // Scripts declare names `nonlocal` just so that their signatures can see them.
    HostBlock block{*this, owner_of(declaration)};
    collect_statements(block.owner.body(), block);
    return !binders_of(block, name).empty();
  });
}

bool HostModule::may_gain_global(Context& context, std::string_view name) {
  return is_rebound_from_inside(name) || (edits_globals_ && unbound_name(context, name) == nullptr);
}

HostModule& host_module_of(Context& context, const grammar::Document& document) {
  for (const auto& [path, module] : context.session.modules_by_path) {
    if (&module->document() == &document) return *module;
  }
  return *context.session.main_module;
}

bool is_host_function_scope(const Scope& scope) {
  return scope.is_host() && static_cast<const HostScope&>(scope).is_function();
}

}  // namespace tvmscript::analysis::python
