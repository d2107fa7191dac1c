#include "analysis/python/imports.h"

#include <fmt/core.h>

#include "analysis/python/bindings.h"
#include "analysis/python/evaluate.h"
#include "analysis/python/host.h"
#include "analysis/python/names.h"
#include "analysis/python/session.h"
#include "analysis/python/words.h"
#include "analysis/tir/scalars.h"
#include "grammar/characters.h"

namespace tvmscript::analysis::python {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

namespace {

// These are known by name, even where the workspace holds their sources.
bool is_library(std::string_view path) {
  return is_one_of(
      path.substr(0, path.find('.')),
      "tvm tvm_ffi tilelang math typing functools operator numpy pytest torch __future__");
}

HostModule* load(Context& context, const HostModule& importer, const std::string& path) {
  Session& session = context.session;
  if (!session.options.loader || is_library(path)) return nullptr;
  const auto [entry, is_new] = session.modules_by_name.try_emplace({&importer, path});
  if (!is_new) return entry->second;
  auto loaded = session.options.loader(importer.path(), path);
  if (!loaded) return nullptr;
  HostModule*& module = session.modules_by_path[loaded->path];
  if (module == nullptr) {
    module = context.arena.make<HostModule>(loaded->path, *loaded->document);
    session.result.imports.push_back(std::move(*loaded));
  }
  return entry->second = module;
}

// A module or a package of the workspace, which is read when a member is asked for.
class ModuleObject : public Object {
 public:
  ModuleObject(const HostModule& importer, std::string path)
      : importer_(importer), path_(std::move(path)) {}

  std::string describe() const override { return "a Python module"; }

  Value attribute(Context& context, Node node, std::string_view name) override {
    const bool is_patched = node.is(Kind::attribute) &&
                            importer_.document().text().find(fmt::format("{} = ", node.text())) !=
                                std::string_view::npos;
    if (is_patched) return {};
    if (const Definition* member = find(context, name)) return member->value;
    const std::string path = fmt::format("{}{}{}", path_, path_.ends_with('.') ? "" : ".", name);
    if (load(context, importer_, path) == nullptr) return {};
    return context.arena.make<ModuleObject>(importer_, path);
  }

  const Definition* find(Context& context, std::string_view name) const {
    HostModule* module = load(context, importer_, path_);
    return module != nullptr ? module->finished_scope(context)->find_local(context, name) : nullptr;
  }

 private:
  const HostModule& importer_;
  std::string path_;
};

// A dotted path may have white space and continuation lines inside it.
std::string path_of(Node node) {
  std::string path(node.text());
  std::erase_if(path, [](char letter) { return letter != '.' && !grammar::is_name_part(letter); });
  return path;
}

Value module_at(Context& context, Statement statement, const std::string& path) {
  if (is_library(path)) return imported_name(context, path);
  return context.arena.make<ModuleObject>(host_module_of(context, statement.document()), path);
}

// What `from library import *` binds to `name`.
Value library_member(Context& context, const Name& library, std::string_view name) {
  const Name* member = member_name(context, library, name);
  const bool is_known = library.dialect == Dialect::tir
                            ? tir::has_name(context.version, name)
                            : member->dialect != Dialect::host && decorator_kind(*member);
  return is_known ? member : Value();
}

}  // namespace

Value imported_value(Context& context, Statement statement, std::string_view name) {
  const Node node = statement.node();
  Node found;
  for (const Node alias : node.children()) {
    if (alias.is(Kind::alias) && alias_name(alias).text() == name) found = alias;
  }
  if (!found) return {};
  if (node.is(Kind::import_from)) {
    const Value module = module_at(context, statement, path_of(node[0]));
    return attribute_of(context, found, module, found[0].text());
  }
  return module_at(context, statement, found[1] ? path_of(found[0]) : std::string(name));
}

std::optional<Value> star_imported_value(Context& context, Statement statement,
                                         std::string_view name) {
  // A broken import may bring in any name.
  if (!statement.node().is(Kind::import_from) || !statement.node()[0]) return Value();
  const std::string path = path_of(statement.node()[0]);
  if (load(context, host_module_of(context, statement.document()), path) == nullptr) {
    // No module replaces these, and without them there would be no loop.
    if (is_one_of(name, "range len")) return std::nullopt;
    return is_library(path) ? library_member(context, *imported_name(context, path), name)
                            : Value();
  }
  const ModuleObject module(host_module_of(context, statement.document()), path);
  const Definition* member = module.find(context, name);
  return member != nullptr ? std::optional(member->value) : std::nullopt;
}

}  // namespace tvmscript::analysis::python
