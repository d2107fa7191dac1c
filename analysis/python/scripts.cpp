#include "analysis/python/scripts.h"

#include <algorithm>

#include "analysis/python/bindings.h"
#include "analysis/python/configured_decorator.h"
#include "analysis/python/evaluate.h"
#include "analysis/python/evaluator.h"
#include "analysis/python/functions.h"
#include "analysis/python/host.h"
#include "analysis/python/names.h"
#include "analysis/python/session.h"
#include "analysis/python/words.h"
#include "grammar/characters.h"
#include "grammar/unicode.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

namespace python {
namespace {

struct UnboundNames {
  bool has_read_comments = false;
  ir::HashMap<std::string_view, const Name*> names;
  std::vector<std::string_view> commented;
};

UnboundNames& unbound_names(Context& context) {
  auto& table = context.arena.table<UnboundNames>();
  if (std::exchange(table.has_read_comments, true)) return table;
  for (const std::string_view text : context.session.main_module->outline().commented_imports()) {
    const std::vector<std::string_view> words = split(text, ' ');  // from P import M as A
    if (words.size() != 6 || words[4] != "as") continue;
    table.names[words[5]] = member_name(context, *imported_name(context, words[1]), words[3]);
    table.commented.push_back(words[5]);
  }
  return table;
}

// What stands before a decorator's arguments, without blanks, backslashes and parentheses. This
// reads the text, since most decorators of a test file are long lists of cases that are not worth
// parsing.
std::string_view leading_name(Context& context, Statement decorator) {
  const std::string_view text = decorator.line().text().substr(1);
  const std::string_view usual = text.substr(0, text.find('('));
  const auto is_plain = [](char byte) {
    return byte == '.' || (grammar::is_ascii(byte) && grammar::is_name_part(byte));
  };
  if (!usual.empty() && std::ranges::all_of(usual, is_plain)) return usual;
  std::string dotted;
  for (const char byte : text) {
    if (byte == '(' && !dotted.empty()) break;
    const bool is_space = grammar::is_blank(byte) || grammar::is_line_end(byte) || byte == '\\';
    if (!is_space && byte != '(' && byte != ')') dotted += byte;
  }
  return context.arena.copy(grammar::normalized_name(dotted));
}

Value leading_value(Context& context, Statement decorator) {
  const std::string_view dotted = leading_name(context, decorator);
  Value value;
  for (uint32_t begin = 0, end = 0; begin <= dotted.size(); begin = end + 1) {
    end = grammar::end_of_name(dotted, begin);
    if (end == begin || (end < dotted.size() && dotted[end] != '.')) return {};
    const std::string_view word = grammar::part_of(dotted, {begin, end});
    if (begin > 0) {
      value = value.name() != nullptr ? member_name(context, *value.name(), word) : Value();
    } else if (const Definition* definition = context.lookup(word)) {
      value = definition->value;
    } else if (const Name* name = unbound_name(context, word)) {
      value = name;
    }
  }
  return value;
}

// Whether one of the helper's own `return` statements may give a dialect's decorator.
bool may_give_decorator(Statement helper) {
  constexpr std::string_view words[] = {"prim_func", "jit",    "function",
                                        "macro",     "inline", "ir_module"};
  for (const Statement statement : helper ? helper.body() : grammar::Block()) {
    const std::string_view text = statement.line().text();
    const auto is_named = [&](std::string_view word) { return has_word(text, word); };
    if (starts_with_word(text, "return") && std::ranges::any_of(words, is_named)) return true;
  }
  return false;
}

// A dialect's name, called or not, or else what the decorator evaluates to.
Value decorator_value(Context& context, Statement decorator) {
  const Value leading = leading_value(context, decorator);
  if (!may_give_decorator(definition_of(leading))) return leading;
  const Muted muted(context);
  const size_t errors = context.error_count();
  const Value value = evaluate_reference(context, decorator.node().value());
  context.forget_errors_after(errors);
  return value.object_as<ConfiguredDecorator>() != nullptr ? value : Value();
}

const Name* decorator_name(Context& context, Statement decorator) {
  const Value value = decorator_value(context, decorator);
  const auto* configured = value.object_as<ConfiguredDecorator>();
  return configured != nullptr ? &configured->name : value.name();
}

// The names that may stand for a dialect somewhere in the file.
std::vector<std::string_view> alias_candidates(Context& context) {
  std::vector<std::string_view> candidates;
  for (const Statement statement : context.session.main_module->outline().imports()) {
    if (!has_word(statement.line().text(), "script")) continue;
    for (const Node name : bound_names(statement.node())) {
      if (std::ranges::find(candidates, name.text()) == candidates.end()) {
        candidates.push_back(name.text());
      }
    }
  }
  const auto& commented = unbound_names(context).commented;
  candidates.insert(candidates.end(), commented.begin(), commented.end());
  candidates.insert(candidates.end(), {"I", "R", "T"});
  return candidates;
}

Aliases aliases_here(Context& context, const std::vector<std::string_view>& candidates) {
  Aliases aliases;
  for (const std::string_view candidate : candidates) {
    const Definition* definition = context.lookup(candidate);
    // Python would not find a predefined name.
    if (definition == nullptr && context.has_real_imports()) continue;
    const Name* name =
        definition != nullptr ? definition->value.name() : unbound_name(context, candidate);
    if (name == nullptr || name->dialect == Dialect::host || !name->path.empty()) continue;
    std::string& alias = name->dialect == Dialect::ir      ? aliases.ir
                         : name->dialect == Dialect::relax ? aliases.relax
                                                           : aliases.tir;
    if (alias.empty()) alias = candidate;
  }
  return aliases;
}

// Documents quote TileLang without the import of `T`, and then other signs must tell it apart.
bool is_tilelang_excerpt(Context& context, Statement function) {
  if (context.lookup("T") != nullptr || !unbound_names(context).commented.empty()) return false;
  if (context.lookup("tilelang") != nullptr) return true;
  const std::string text = function.document().slice(function.range_with_body());
  constexpr std::string_view marks[] = {"T.Kernel(", "T.Pipelined(", "T.alloc_fragment("};
  return std::ranges::any_of(marks, [&](std::string_view mark) { return has_word(text, mark); });
}

void discover(Context& context, Statement statement, std::vector<Statement>& found) {
  if (is_definition(statement) && !statement.decorators().empty()) {
    const NestedScope scope(context, context.session.main_module->scope_at(context, statement));
    const auto [decorator, kind] = find_decorator(context, statement);
    const bool is_class = statement.header() == Kind::class_definition;
    if (decorator && kind != Decorator::Kind::python_function &&
        is_class == (kind == Decorator::Kind::module) &&
        (is_class || !is_tilelang_excerpt(context, statement))) {
      found.push_back(statement);
      return;
    }
  }
  for (const Statement inner : statement.body()) discover(context, inner, found);
}

}  // namespace

std::vector<Script> discover_scripts(Context& context, std::span<const Statement> statements) {
  HostModule& module = *context.session.main_module;
  std::vector<Statement> definitions;
  for (const Statement statement : statements) discover(context, statement, definitions);
  if (definitions.empty()) return {};

  const std::vector<std::string_view> candidates = alias_candidates(context);
  std::vector<Script> scripts;
  for (const Statement definition : definitions) {
    const NestedScope scope(context, module.scope_at(context, definition));
    scripts.push_back({.definition = definition,
                       .kind = find_decorator(context, definition).second,
                       .aliases = aliases_here(context, candidates)});
  }
  return scripts;
}

std::pair<Statement, Decorator::Kind> find_decorator(Context& context, Statement definition) {
  for (const Statement decorator : definition.decorators()) {
    const Name* name = decorator_name(context, decorator);
    if (const auto kind = name != nullptr ? decorator_kind(*name) : std::nullopt) {
      return {decorator, *kind};
    }
  }
  return {Statement(), Decorator::Kind::python_function};
}

const Name* unbound_name(Context& context, std::string_view name) {
  auto& names = unbound_names(context).names;
  if (const Name* const* found = names.find(name)) return *found;
  const Name* known = predefined_name(context, name);
  return names[context.arena.copy(name)] = known != nullptr ? known : builtin_name(context, name);
}

}  // namespace python

std::optional<Decorator> python::Evaluator::decorator_of(Statement definition) {
  const auto [statement, kind] = python::find_decorator(*this, definition);
  if (!statement) return std::nullopt;
  const Node node = statement.node()[0];
  Decorator decorator{kind, node, Call{node}};
  const Value value = python::decorator_value(*this, statement);
  if (const auto* configured = value.object_as<python::ConfiguredDecorator>()) {
    record_uses(node);
    // TVM reads the other flags from the decorator's syntax, and so never sees them.
    for (const Keyword& keyword : configured->arguments.keywords) {
      if (python::is_one_of(keyword.name, "check_well_formed hygienic s_tir")) {
        decorator.arguments.keywords.push_back(keyword);
      }
    }
    decorator.arguments.is_open = configured->arguments.is_open;
  } else if (node.is(Kind::call)) {
    python::evaluate_reference(*this, node[0]);
    decorator.arguments = evaluate_arguments(node);
  } else {
    python::evaluate_reference(*this, node);
    decorator.arguments.is_open = statement.line().error().has_value();
  }
  return decorator;
}

bool python::Evaluator::are_annotations_postponed() const {
  return std::ranges::any_of(session.main_module->outline().imports(), [](Statement statement) {
    const std::string_view text = statement.line().text();
    return python::has_word(text, "__future__") && python::has_word(text, "annotations");
  });
}

bool python::Evaluator::has_real_imports() const {
  return std::ranges::any_of(session.main_module->outline().imports(), [](Statement statement) {
    return !python::has_word(statement.line().text(), "__future__");
  });
}

}  // namespace tvmscript::analysis
