// Walks a file, and hands each statement and expression to the rules for its language.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/migration/rules.h"
#include "analysis/migration/test_file.h"
#include "analysis/python/bindings.h"

namespace tvmscript::analysis::migration {
namespace {

using Language = Place::Language;

class Walker {
 public:
  explicit Walker(Rewriter& rewriter)
      : rewriter_(rewriter), place_(rewriter.place), scripts_(find_scripts(rewriter.document)) {}

  void walk(grammar::Block block) {
    for (const Statement statement : block) {
      if (python::is_definition(statement)) {
        walk_definition(statement);
      } else if (statement.header() != Kind::decorator) {
        visit(statement);
        if (statement.body().empty()) continue;
        const auto outer = place_.substitutions;
        walk(statement.body());
        place_.substitutions = outer;
      }
    }
    if (!block.empty() && !block.front().parent()) launches_.finish(rewriter_, {});
  }

 private:
  std::string decorator_path(Statement decorator) const {
    const Node node = decorator.node().value();
    return rewriter_.path_of(node.is(Kind::call) ? node.callee() : node);
  }

  void enter_script(Statement definition) {
    if (definition.header() == Kind::class_definition) {
      place_.language = Language::module;
      place_.module = definition;
      return;
    }
    place_.function = definition;
    for (const Statement decorator : definition.decorators()) {
      const std::string path = decorator_path(decorator);
      if (path == "I.pyfunc") place_.language = Language::host;
      if (is_one_of(path, "R.function R.macro")) place_.language = Language::relax;
      if (!is_one_of(path, "T.prim_func T.macro T.inline T.jit tvm.script.prim_func")) continue;
      place_.language = Language::kernel;
      // In a file that is half converted, each kernel tells its own version.
      if (keyword_of(decorator.node().value(), "s_tir")) {
        place_.source.first = std::max(place_.source.first, Version::v25);
        place_.source.last = std::max(place_.source.last, Version::v25);
      } else if (calls_member(definition, "block")) {
        place_.source = {Version::v23, Version::v23};
        place_.is_dated = true;
      }
      if (path.ends_with("prim_func")) migrate_kernel_decorator(rewriter_, decorator, definition);
    }
  }

  void walk_definition(Statement definition) {
    const Place outer = place_;
    if (place_.is_host() &&
        std::ranges::binary_search(scripts_, definition.index(), {}, &Statement::index)) {
      place_.language = Language::module;
    }
    if (!place_.is_host()) enter_script(definition);
    const bool is_module = place_.module == definition;
    KernelLaunches outer_launches = is_module ? std::exchange(launches_, {}) : KernelLaunches();
    for (const Statement decorator : definition.decorators()) visit(decorator);
    visit(definition);
    walk(definition.body());
    if (is_module)
      std::exchange(launches_, std::move(outer_launches)).finish(rewriter_, definition);
    place_ = outer;
  }

  void visit(Statement statement) {
    const Node root = statement.node();
    if (statement.line().error()) {
      if (!place_.is_host()) rewriter_.refuse(root, "this statement has a syntax error");
      return;
    }
    if (root.is(Kind::import_statement) || root.is(Kind::import_from)) {
      return migrate_import(rewriter_, statement);
    }
    const std::vector<Node> bound = python::bound_names(root);
    // Long sums nest too deeply for recursion. Backwards, this order has children first.
    std::vector<std::pair<Node, Node>> nodes = {{root, Node()}};
    for (size_t index = 0; index < nodes.size(); ++index) {
      const Node node = nodes[index].first;
      const bool has_label = node.is(Kind::keyword) || node.is(Kind::parameter);
      for (const Node child : node.children(has_label ? 1 : 0)) {
        if (std::ranges::find(bound, child) == bound.end()) nodes.emplace_back(child, node);
        if (node.is(Kind::attribute)) break;
      }
    }
    for (auto entry = nodes.rbegin(); entry != nodes.rend(); ++entry) {
      visit(entry->first, entry->second);
    }
    for (const Node name : bound) place_.substitutions.erase(name.text());
    if (place_.is_kernel()) migrate_kernel_statement(rewriter_, statement);
    if (place_.is_relax()) migrate_relax_statement(rewriter_, statement);
  }

  void visit(Node node, Node parent) {
    if (node.is(Kind::name) || node.is(Kind::attribute)) {
      visit_name(node, parent);
    } else if (node.is(Kind::string)) {
      migrate_string(rewriter_, node, parent);
    } else if (node.is(Kind::subscript)) {
      migrate_subscript(rewriter_, node, parent);
    } else if (node.is(Kind::call)) {
      std::string path = rewriter_.path_of(node.callee());
      // Scripts may use these functions of the plain API in place of the dialect's.
      for (const std::string_view prefix : {"tvm.relax.op.", "tvm.relax.call_"}) {
        if (path.starts_with(prefix)) path = fmt::format("R{}", path.substr(prefix.rfind('.')));
      }
      migrate_keywords(rewriter_, node, path);
      migrate_kernel_call(rewriter_, node, path);
      if (!path.starts_with("R.")) return;
      migrate_relax_call(rewriter_, node, path);
      launches_.add_call(rewriter_, node, path);
    }
  }

  void visit_name(Node node, Node parent) {
    if (node.is(Kind::name)) {
      const auto found = place_.substitutions.find(node.text());
      if (found != place_.substitutions.end()) {
        rewriter_.resume(found->second.change);
        return rewriter_.replace(node, found->second.text);
      }
    }
    const std::string path = rewriter_.path_of(node);
    if (path.empty() && node.is(Kind::attribute) && node.value().is(Kind::name)) {
      launches_.add_reference(node.name().text());
    }
    if (path.empty() && node.is(Kind::attribute)) migrate_scalar_dtype(rewriter_, node);
    migrate_name(rewriter_, node, parent.is(Kind::attribute) && path != "T" ? "" : path);
  }

  Rewriter& rewriter_;
  Place& place_;
  const std::vector<Statement> scripts_;
  KernelLaunches launches_;
};

}  // namespace

std::vector<Change> plan(const std::shared_ptr<const grammar::Document>& document,
                         const Options& options, ir::Versions source, ir::Version target,
                         Reach reach) {
  Rewriter rewriter(document, options, target);
  rewriter.place.source = source;
  if (reach == Reach::whole_file) migrate_host(rewriter);
  migrate_header(rewriter);
  Walker(rewriter).walk(document->body());
  std::vector<Change> changes = rewriter.finish();
  keep_comments(rewriter, changes);
  return changes;
}

std::vector<Change> plan_test_helpers(const std::shared_ptr<const grammar::Document>& document,
                                      ir::Versions source, ir::Version target) {
  if (!python::has_word(document->text(), "testing")) return {};
  const Options options;
  Rewriter rewriter(document, options, target);
  rewriter.place.source = source;
  TestFile file(rewriter);
  migrate_test_classes(file);
  migrate_test_parameters(file);
  file.imports.finish();
  std::vector<Change> changes = rewriter.finish();
  keep_comments(rewriter, changes);
  return changes;
}

}  // namespace tvmscript::analysis::migration
