// The Python around scripts. It is never walked in order: when a script asks for a name, the
// statements that mention it are parsed, and the one that surely binds it is evaluated.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/core/context.h"
#include "analysis/python/outline.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis::python {

struct HostBlock;

// The values of one Python file.
class HostModule {
 public:
  explicit HostModule(const Outline& outline) : outline_(outline) {}

  const Outline& outline() const { return outline_; }
  const std::string& path() const { return outline_.path(); }
  const grammar::Document& document() const { return outline_.document(); }

  // The names that `statement` sees when it runs.
  Scope* scope_at(Context& context, grammar::Statement statement);
  // The names that the body of `definition` sees around it, whenever it may be called.
  Scope* scope_around(Context& context, grammar::Statement definition);
  // The names that an importer sees.
  Scope* finished_scope(Context& context);

  // Whether a `global` or `nonlocal` statement lets some function rebind `name`.
  bool is_rebound_from_inside(Context& context, std::string_view name) const;
  // Whether the module may get a variable `name` that none of its own statements binds.
  bool may_gain_global(Context& context, std::string_view name) const;

 private:
  HostBlock& block_of(Context& context, grammar::Statement owner);
  Scope* scope(Context& context, grammar::Statement statement, bool is_deferred);

  const Outline& outline_;
  ir::HashMap<const grammar::Line*, HostBlock*> blocks_;
};

// Made when it is first asked for.
HostModule& host_module_of(Context& context, const Outline& outline);
HostModule& host_module_of(Context& context, const grammar::Document& document);

// Host code runs as a whole: what a function binds may rest on any of its other statements.
void depend_on(Context& context, grammar::Statement statement);

// While it lives, expressions are evaluated as host code at `place`. That is not ours to judge, and
// runs outside every script.
class HostEvaluation {
 public:
  HostEvaluation(Context& context, grammar::Statement place);
  HostEvaluation(const HostEvaluation&) = delete;
  ~HostEvaluation();

  bool has_failed() const { return context_.error_count() != error_count_; }

 private:
  Context& context_;
  Muted muted_;
  NestedScope scope_;
  Builders builders_;
  size_t error_count_;
};

// Opaque if Python would raise.
Value evaluate_in_host(Context& context, grammar::Statement place, grammar::Node node);

// Whether `scope` holds the local variables of a host function.
bool is_host_function_scope(const Scope& scope);

}  // namespace tvmscript::analysis::python
