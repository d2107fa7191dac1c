#include "analysis/driver/statements/past_scope.h"

namespace tvmscript::analysis::statements {

PastScope::PastScope(const StatementRecord& record, grammar::Statement statement,
                     const DefinitionSet& hidden)
    : Scope(record.function->scope->parent()),
      innermost_(record.scope),
      statement_(statement),
      function_end_(
          statement.document().statement_of(record.function->header).range_with_body().end),
      hidden_(hidden) {
  allow_any_name();
}

bool PastScope::is_visible(const Definition* definition) const {
  if (hidden_.contains(definition)) return false;
  // A symbol may have been declared anywhere outside the function.
  const grammar::Statement binder = statement_.document().statement_of(definition->span.line);
  return !binder || binder.index() < statement_.index() || binder.range().begin >= function_end_;
}

Definition* PastScope::find_local(Context& context, std::string_view name) {
  for (Scope* scope = innermost_; scope != parent(); scope = scope->parent()) {
    Definition* last = scope->find_local(context, name);
    if (last == nullptr) continue;
    if (is_visible(last)) return last;
    const std::vector<Definition*>& replaced = scope->replaced();
    for (size_t index = replaced.size(); index-- > 0;) {
      if (replaced[index]->name == name && is_visible(replaced[index])) return replaced[index];
    }
  }
  return nullptr;
}

void PastScope::collect_names(std::vector<std::string_view>& names) const {
  for (const Scope* scope = innermost_; scope != parent(); scope = scope->parent()) {
    for (const auto& [name, definition] : scope->definitions()) {
      if (is_visible(definition)) names.push_back(name);
    }
    for (const Definition* definition : scope->replaced()) {
      if (is_visible(definition)) names.push_back(definition->name);
    }
  }
}

}  // namespace tvmscript::analysis::statements
