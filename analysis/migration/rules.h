// The rules of migration. Each sees a node after the nodes inside it.
#pragma once

#include "analysis/migration/rewriter.h"

namespace tvmscript::analysis::migration {

// imports.cpp. These also record what each import binds.
void migrate_header(Rewriter& rewriter);
void migrate_import(Rewriter& rewriter, Statement statement);

// host.cpp. Sees the whole file, before the other rules do.
void migrate_host(Rewriter& rewriter);

// names.cpp. `node` is a whole dotted name, and `path` what it means.
void migrate_name(Rewriter& rewriter, Node node, std::string_view path);
bool is_attribute_key(std::string_view text);
void migrate_string(Rewriter& rewriter, Node node, Node parent);
void migrate_keywords(Rewriter& rewriter, Node call, std::string_view path);

// comments.cpp. Adds the edits that write the comments again which `changes` would drop.
void keep_comments(const Rewriter& rewriter, std::vector<Change>& changes);

// kernel_expressions.cpp
inline constexpr std::string_view scalar_dtype_change =
    ".dtype of a scalar expression is .ty.dtype since TVM 0.26";
void migrate_kernel_call(Rewriter& rewriter, Node call, std::string_view path);
void migrate_scalar_dtype(Rewriter& rewriter, Node attribute);
void migrate_subscript(Rewriter& rewriter, Node node, Node parent);

// kernel_statements.cpp
void migrate_kernel_decorator(Rewriter& rewriter, Statement decorator, Statement definition);
void migrate_kernel_statement(Rewriter& rewriter, Statement statement);
// Whether the text under `definition` calls `member` of some object.
bool calls_member(Statement definition, std::string_view member);

// relax_functions.cpp
void migrate_relax_call(Rewriter& rewriter, Node call, std::string_view path);
void migrate_relax_statement(Rewriter& rewriter, Statement statement);

// kernel_launches.cpp

// The calls of the `R.call_tir` family. Their scalars move together with their kernels' parameters,
// so they wait until the whole module has been seen.
class KernelLaunches {
 public:
  void add_call(Rewriter& rewriter, Node call, std::string_view path);
  void add_reference(std::string_view member) { ++references_[member]; }
  void finish(Rewriter& rewriter, Statement module);

 private:
  struct Launch {
    Node call;
    Node arguments;
    Node scalars;  // the whole argument, with its keyword
    grammar::Nodes inputs;
    grammar::Nodes scalar_items;
    bool is_written_out = false;
  };

  std::map<std::string_view, std::vector<Launch>> launches_;
  std::map<std::string_view, size_t> references_;
};

}  // namespace tvmscript::analysis::migration
