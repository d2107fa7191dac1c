// Finds a spelling for each new path, and then makes the imports say what those spellings need.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "analysis/migration/api_changes.h"
#include "analysis/migration/host_names.h"
#include "analysis/migration/rewriter.h"

namespace tvmscript::analysis::migration {

class HostImports {
 public:
  HostImports(Rewriter& rewriter, const HostNames& names, ApiChanges changes);

  // How to write `path` in `place`, instead of a name that came through `root`. Empty if every name
  // that could be imported for it is taken.
  std::string spell(std::string_view path, const Binding& root, Statement place);
  // Notes a use that stays as it is.
  void keep(const Binding& root) { needed_.insert(root.variable); }
  // Notes a use that is gone. An import whose uses have all gone goes too.
  void remove_use(const Binding& root) { ++removed_uses_[root.variable]; }

  void finish();

 private:
  const std::string& name_of(const Binding& import);
  bool claim(std::string_view name, std::string_view path);
  std::string imported_name(std::string_view path, Statement place);
  bool add_import(std::string_view path, const Binding& root);

  bool has_lost_its_uses(const Binding& import) const;
  bool is_dropped(const Binding& import) const;
  void rewrite_plain(std::span<const Binding* const> imports);
  void rewrite_from(std::span<const Binding* const> imports);
  void remove_alias(Node alias, Node previous, bool is_before_kept);
  void replace_statement(Statement statement, const std::vector<std::string>& lines);
  void add_statements(Statement statement, const std::vector<std::string>& lines);

  Rewriter& rewriter_;
  const HostNames& names_;
  ApiChanges changes_;
  // The first unconditional import of each new path, by scope. `added_` are those still to come.
  std::map<std::pair<uint32_t, std::string>, const Binding*> existing_;
  std::map<std::pair<uint32_t, std::string>, uint32_t> added_;
  std::map<uint32_t, std::set<std::string>> additions_;  // by statement
  std::map<const Binding*, std::string> new_names_;
  std::map<std::string, std::string, std::less<>> claims_;
  std::set<const Variable*> used_;
  std::set<const Variable*> needed_;
  std::map<const Variable*, size_t> removed_uses_;
};

}  // namespace tvmscript::analysis::migration
