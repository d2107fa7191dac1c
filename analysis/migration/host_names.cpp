#include "analysis/migration/host_names.h"

#include <algorithm>

#include "analysis/migration/api_changes.h"
#include "analysis/migration/rewriter.h"
#include "analysis/python/bindings.h"
#include "analysis/python/outline.h"
#include "grammar/characters.h"
#include "grammar/node_queries.h"

namespace tvmscript::analysis::migration {
namespace {

constexpr int deepest_origin = 24;

// An object with one of these methods is taken for a schedule.
constexpr std::string_view schedule_methods =
    "get_loops get_child_blocks get_sref get_consumers get_producers compute_at compute_inline "
    "reverse_compute_at reverse_compute_inline cache_read cache_write decompose_reduction rfactor "
    "blockize tensorize sample_perfect_tile storage_align work_on";

bool is_tvms(Origin origin) { return origin == Origin::tvm || origin == Origin::derived; }

// The expression that the names which `statement` binds get their values from.
Node source_of(Node statement, Node name) {
  if (statement.is(Kind::assignment)) return statement.back();
  if (statement.is(Kind::annotated_assignment)) return statement.value();
  if (statement.is(Kind::for_header)) return statement.iterable();
  for (const Node item : statement.children()) {
    if (item.is(Kind::with_item) && item.target() == name) return item.value();
  }
  return {};
}

}  // namespace

HostNames::HostNames(const grammar::Document& document) {
  for (uint32_t index = 0; index < document.statement_count(); ++index) {
    read(Statement(&document, index));
  }
  for (const auto& [key, variable] : variables_) {
    by_name_[variable.name].push_back(&variable);
    for (const Binding& binding : variable.bindings) {
      if (binding.is_import()) imports_.push_back(&binding);
    }
  }
  std::ranges::sort(imports_, {}, [](const Binding* binding) {
    return std::pair(binding->statement.index(), binding->source.span().begin);
  });
  for (const Binding* binding : imports_) {
    if (!is_under(binding->path, "tvm")) continue;
    imports_tvm_ = true;
    if (binding->variable->name == "*") star_imports_.push_back(binding);
  }
  for (const auto& [name, place] : scheduled_) {
    if (const Binding* binding = find(name, place)) schedules_.insert(binding->variable);
  }
}

void HostNames::bind(Statement owner, std::string_view name, Binding binding) {
  const uint32_t scope = globals_.contains({scope_of(owner), name}) ? 0 : scope_of(owner);
  Variable& variable = variables_[{scope, name}];
  variable.name = name;
  binding.variable = &variable;
  variable.bindings.push_back(std::move(binding));
}

void HostNames::read(Statement statement) {
  if (statement.line().error()) {
    // Its uses cannot be renamed.
    for (const std::string_view word : python::words_in(statement.line().text())) {
      pinned_.insert(word);
    }
    return;
  }
  const Node root = statement.node();
  const Statement owner = python::owner_of(statement);
  if (root.is(Kind::import_statement) || root.is(Kind::import_from)) {
    const bool has_from = root.is(Kind::import_from);
    for (const Node alias : root.aliases()) {
      const std::string_view name = python::alias_name(alias).text();
      std::string path = has_from ? dotted(root.module_path()) : "";
      if (name != "*") {
        if (has_from) path += '.';
        path += has_from || alias.renaming() ? dotted(alias.name()) : std::string(name);
      }
      bind(owner, name, {nullptr, statement, alias, std::move(path)});
    }
    return;
  }
  if (root.is(Kind::global_statement) || root.is(Kind::nonlocal_statement)) {
    for (const Node name : root.children()) {
      pinned_.insert(name.text());
      if (root.is(Kind::global_statement)) globals_.emplace(scope_of(owner), name.text());
    }
  }
  const bool is_in_class = owner && owner.header() == Kind::class_definition;
  if (is_in_class && root.is(Kind::annotated_assignment)) members_[root.target().text()];
  for (const Node name : python::bound_names(root)) {
    if (is_in_class) members_[name.text()];
    const Node source = source_of(root, name);
    // As after a failed import. It tells nothing of what the name is used as.
    if (source.is(Kind::none_literal) && variables_.contains({scope_of(owner), name.text()})) {
      pinned_.insert(name.text());
    } else {
      bind(owner, name.text(), {nullptr, statement, source});
    }
  }
  if (root.is(Kind::function_definition)) {
    for (const Node parameter : root.parameters().children()) {
      if (parameter.name()) bind(statement, parameter.name().text(), {{}, statement, parameter});
    }
  } else if (root.is(Kind::return_statement) && root.value()) {
    first_returns_.try_emplace(scope_of(owner), statement);
  } else if (root.is(Kind::assignment) || root.is(Kind::annotated_assignment)) {
    if (const Node target = root.target(); target.is(Kind::attribute)) {
      Binding& member = members_[target.name().text()];
      if (!member.source || member.source.is(Kind::none_literal)) {
        member = {nullptr, statement, source_of(root, target)};
      }
    }
  }
  read_expressions(statement);
}

void HostNames::read_expressions(Statement statement) {
  const bool lists_exports = statement.line().text().starts_with("__all__");
  for (std::vector<Node> pending{statement.node()}; !pending.empty();) {
    const Node node = pending.back();
    pending.pop_back();
    std::vector<Node> bound;
    if (node.is(Kind::name)) ++mentioned_[node.text()];
    if (node.is(Kind::string) && lists_exports) pinned_.insert(string_of(node));
    if (node.is(Kind::for_clause)) python::add_targets(node.target(), bound);
    if (node.is(Kind::lambda)) {
      for (const Node parameter : node.parameters().children()) bound.push_back(parameter.name());
    }
    for (const Node name : bound) {
      const Node iterable = node.is(Kind::for_clause) ? node.iterable() : Node();
      const auto [entry, is_new] =
          inline_names_.try_emplace({statement.index(), name.text()}, iterable);
      if (!is_new) entry->second = {};
      pinned_.insert(name.text());
    }
    if (node.is(Kind::attribute) && node.value().is(Kind::name) &&
        is_one_of(node.name().text(), schedule_methods)) {
      scheduled_.emplace_back(node.value().text(), statement);
    }
    if (node.is(Kind::attribute) || node.is(Kind::keyword)) {
      pending.push_back(node.value());
    } else {
      for (const Node child : node.children()) pending.push_back(child);
    }
  }
}

const Binding* HostNames::find(std::string_view name, Statement place) const {
  if (inline_names_.contains({place.index(), name})) return &opaque_;
  const Statement innermost = python::owner_of(place);
  for (Statement owner = innermost;; owner = python::owner_of(owner)) {
    const bool is_class = owner && owner.header() == Kind::class_definition;
    const auto found = variables_.find({scope_of(owner), name});
    if (found != variables_.end() && (!is_class || owner == innermost)) {
      const std::vector<Binding>& bindings = found->second.bindings;
      const auto next = std::ranges::lower_bound(
          bindings, place.index(), {}, [](const Binding& each) { return each.statement.index(); });
      if (next != bindings.begin()) return &*std::prev(next);
      if (!is_class) return &bindings.front();
    }
    if (!owner) return nullptr;
  }
}

Resolved HostNames::resolve(std::string_view dotted_name, Statement place) const {
  const std::string_view name = dotted_name.substr(0, dotted_name.find('.'));
  const Binding* binding = find(name, place);
  if (binding == nullptr || !is_under(binding->path, "tvm")) return {};
  return {binding, fmt::format("{}{}", binding->path, dotted_name.substr(name.size()))};
}

Resolved HostNames::resolve(Node node, Statement place) const {
  Node first = node;
  while (first.is(Kind::attribute)) first = first.value();
  return first.is(Kind::name) ? resolve(dotted(node), place) : Resolved();
}

const std::vector<const Variable*>& HostNames::variables_named(std::string_view name) const {
  static const std::vector<const Variable*> none;
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? none : found->second;
}

Origin HostNames::origin_of(Node node, Statement place, int depth) const {
  if (++depth > deepest_origin) return Origin::unknown;
  if (node.is(Kind::name)) {
    const Binding* binding = find(node.text(), place);
    if (binding == nullptr || binding == &opaque_) return Origin::unknown;
    const Origin origin = origin_of_binding(*binding, depth);
    const bool is_schedule = origin == Origin::unknown && schedules_.contains(binding->variable);
    return is_schedule ? Origin::tvm : origin;
  }
  if (node.is(Kind::call)) return origin_of_call(node, place, depth);
  if (!node.is(Kind::attribute) && !node.is(Kind::subscript)) return Origin::unknown;
  const Origin object = origin_of(node.value(), place, depth);
  if (node.is(Kind::attribute) && (object == Origin::other || object == Origin::derived)) {
    const auto stored = members_.find(node.name().text());
    if (stored != members_.end()) {
      // Two questions at each level would take exponential time.
      return origin_of(stored->second.source, stored->second.statement, depth + deepest_origin / 4);
    }
  }
  return is_tvms(object) ? Origin::tvm : Origin::unknown;
}

std::string_view HostNames::giver_of(Node node, Statement place) const {
  for (int depth = 0; depth < deepest_origin; ++depth) {
    if (node.is(Kind::call) && node.callee().is(Kind::name)) return node.callee().text();
    if (node.is(Kind::attribute)) {
      if (!is_one_of(node.name().text(), "items keys")) return node.name().text();
      node = node.value();
      continue;
    }
    if (node.is(Kind::call) || node.is(Kind::subscript)) {
      node = grammar::primary_of(node);
      continue;
    }
    const Binding* binding = node.is(Kind::name) ? find(node.text(), place) : nullptr;
    if (binding == nullptr) break;
    node = binding == &opaque_ ? inline_names_.at({place.index(), node.text()}) : binding->source;
    if (binding != &opaque_) place = binding->statement;
  }
  return {};
}

Origin HostNames::origin_of_call(Node call, Statement place, int depth) const {
  const Node callee = call.callee();
  if (callee.is(Kind::name) && callee.text() == "super") {
    const Statement method = python::owner_of(place);
    const Statement owner = method ? python::owner_of(method) : method;
    const bool is_derived = owner && origin_of_definition(owner, depth) == Origin::derived;
    return is_derived ? Origin::tvm : Origin::unknown;
  }
  const Binding* binding = callee.is(Kind::name) ? find(callee.text(), place) : nullptr;
  if (binding != nullptr && binding->statement && !binding->source &&
      python::is_definition(binding->statement)) {
    const Statement definition = binding->statement;
    const Origin origin = origin_of_definition(definition, depth);
    if (definition.header() == Kind::class_definition || origin == Origin::tvm) return origin;
    if (const Node annotation = definition.node().return_annotation()) {
      return origin_of_annotation(annotation, definition, depth);
    }
    const auto found = first_returns_.find(scope_of(definition));
    if (found == first_returns_.end()) return Origin::unknown;
    return origin_of(found->second.node().value(), found->second, depth);
  }
  return is_tvms(origin_of(callee, place, depth)) ? Origin::tvm : Origin::unknown;
}

Origin HostNames::origin_of_binding(const Binding& binding, int depth) const {
  const Statement statement = binding.statement;
  if (binding.is_import()) {
    if (is_under(binding.path, "tvm")) return Origin::tvm;
    // A name that is taken out of another module may be an object of TVM.
    return statement.node().is(Kind::import_statement) ? Origin::other : Origin::unknown;
  }
  if (binding.source.is(Kind::parameter)) {
    const Statement owner = python::owner_of(statement);
    if (owner && owner.header() == Kind::class_definition &&
        is_one_of(binding.variable->name, "self cls")) {
      return origin_of_definition(owner, depth);
    }
    return origin_of_annotation(binding.source.annotation(), statement, depth);
  }
  if (python::is_definition(statement)) return origin_of_definition(statement, depth);
  return origin_of(binding.source, statement, depth);
}

Origin HostNames::origin_of_annotation(Node annotation, Statement place, int depth) const {
  if (annotation.is(Kind::subscript)) {  // Optional[X], list[X]
    const bool holds_tvm = is_tvms(origin_of_annotation(annotation.index(), place, depth));
    return holds_tvm ? Origin::tvm : origin_of(annotation, place, depth);
  }
  while (annotation.is(Kind::binary)) annotation = annotation.left();  // X | None
  if (!annotation.is(Kind::string)) return origin_of(annotation, place, depth);
  const std::string_view text = string_of(annotation);
  const Binding* binding = find(text.substr(0, text.find('.')), place);
  const bool is_tvm = binding != nullptr && is_under(binding->path, "tvm");
  return is_tvm ? Origin::tvm : Origin::unknown;
}

Origin HostNames::origin_of_definition(Statement definition, int depth) const {
  depth += deepest_origin / 4;
  const bool is_class = definition.header() == Kind::class_definition;
  if (is_class) {
    for (const Node base : definition.node().bases().children()) {
      if (is_tvms(origin_of(base, definition, depth))) return Origin::derived;
    }
  }
  for (const Statement decorator : definition.decorators()) {
    if (origin_of(decorator.node().value(), decorator, depth) != Origin::tvm) continue;
    const std::string_view text = decorator.line().text();
    const bool is_script = python::has_word(text, "ir_module") ||
                           python::has_word(text, "function") ||
                           python::has_word(text, "prim_func");
    if (is_script) return Origin::tvm;
  }
  return is_class ? Origin::other : Origin::unknown;
}

std::string dotted(Node node) {
  std::string path(node.text());
  std::erase_if(path, [](char byte) { return byte != '.' && !grammar::is_name_part(byte); });
  return path;
}

}  // namespace tvmscript::analysis::migration
