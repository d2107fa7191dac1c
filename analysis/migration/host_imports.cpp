#include "analysis/migration/host_imports.h"

#include <algorithm>

#include "analysis/python/outline.h"

namespace tvmscript::analysis::migration {
namespace {

bool is_unconditional(Statement statement) {
  return statement.parent() == python::owner_of(statement);
}

bool is_builtin(std::string_view path) {
  return path.ends_with("Error") && parent_of(path).empty();
}

// The dialects' imports have a rule of their own.
bool is_dialect(const std::string& path) { return with_dialect(path) != path; }

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : separator).append(part);
  return text;
}

std::string alias_text(std::string_view imported, std::string_view name) {
  return imported == name ? std::string(name) : fmt::format("{} as {}", imported, name);
}

// The aliases that each module is to give. Those of "" are modules themselves.
using Aliases = std::map<std::string, std::vector<std::string>, std::less<>>;

std::vector<std::string> statements_for(const Aliases& aliases) {
  std::vector<std::string> lines;
  for (const auto& [module, items] : aliases) {
    if (!module.empty()) {
      lines.push_back(fmt::format("from {} import {}", module, joined(items, ", ")));
      continue;
    }
    for (const std::string& item : items) lines.push_back("import " + item);
  }
  return lines;
}

// What shares the physical lines of a statement.
struct Surroundings {
  Surroundings(const grammar::Document& document, Range statement) {
    const auto row_of = [&](uint32_t offset) {
      return document.position(offset, grammar::Encoding::utf8).line;
    };
    begin = document.offset({row_of(statement.begin), 0}, grammar::Encoding::utf8);
    const uint32_t last_row = row_of(statement.end);
    end = document.line_range(last_row).end;
    next = last_row + 1 < document.line_count() ? document.line_range(last_row + 1).begin : end;
    indent = document.slice({begin, statement.begin});
    const std::string rest = document.slice({statement.end, end});
    has_comment = python::trimmed(rest).starts_with('#');
    is_alone = python::trimmed(indent).empty() && (has_comment || python::trimmed(rest).empty());
  }

  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t next = 0;  // the start of the line after them
  std::string indent;
  bool has_comment = false;
  bool is_alone = false;
};

}  // namespace

HostImports::HostImports(Rewriter& rewriter, const HostNames& names, ApiChanges changes)
    : rewriter_(rewriter), names_(names), changes_(changes) {
  for (const Binding* import : names.imports()) {
    if (!is_unconditional(import->statement) || import->variable->name == "*") continue;
    existing_.try_emplace(
        {scope_of(python::owner_of(import->statement)), changes_.successor_of(import->path)},
        import);
  }
}

// Whether `name` can mean `path` throughout the file. From now on it can mean nothing else.
bool HostImports::claim(std::string_view name, std::string_view path) {
  const auto [claimed, is_new] = claims_.try_emplace(std::string(name), path);
  if (!is_new) return claimed->second == path;
  const std::vector<const Variable*>& variables = names_.variables_named(name);
  bool is_free = !variables.empty() || !names_.is_mentioned(name);
  for (const Variable* variable : variables) {
    for (const Binding& binding : variable->bindings) {
      if (!binding.is_import() || changes_.successor_of(binding.path) != path) is_free = false;
    }
  }
  if (!is_free) claimed->second.clear();
  return is_free;
}

const std::string& HostImports::name_of(const Binding& import) {
  const std::string_view old = import.variable->name;
  const auto [entry, is_new] = new_names_.try_emplace(&import, old);
  if (!is_new || import.source.renaming() || old == "*" || names_.is_pinned(old)) {
    return entry->second;
  }
  const std::string now = changes_.successor_of(import.path);
  const std::string_view name = last_name_of(now);
  const auto is_same = [&](const Binding& other) {
    return other.path == import.path && !other.source.renaming();
  };
  if (!now.empty() && name != old && std::ranges::all_of(import.variable->bindings, is_same) &&
      claim(name, now)) {
    entry->second = name;
  }
  return entry->second;
}

// The name under which exactly `path` has been imported before `place`, else nothing.
std::string HostImports::imported_name(std::string_view path, Statement place) {
  const Statement innermost = python::owner_of(place);
  for (Statement owner = innermost;; owner = python::owner_of(owner)) {
    if (!owner || owner == innermost || owner.header() != Kind::class_definition) {
      const std::pair key(scope_of(owner), std::string(path));
      const auto found = existing_.find(key);
      if (found != existing_.end() && found->second->statement.index() < place.index()) {
        const Binding* seen = names_.find(found->second->variable->name, place);
        if (seen != nullptr && seen->variable == found->second->variable &&
            seen->path == found->second->path) {
          keep(*seen);
          return name_of(*seen);
        }
      }
      const auto added = added_.find(key);
      if (added != added_.end() && added->second < place.index()) {
        return std::string(last_name_of(path));
      }
    }
    if (!owner) return {};
  }
}

// Imports `path` beside each import that may be the one to bind the variable of `root`.
bool HostImports::add_import(std::string_view path, const Binding& root) {
  if (root.variable == nullptr || !claim(last_name_of(path), path)) return false;
  for (const Binding& binding : root.variable->bindings) {
    if (!binding.is_import()) continue;
    const Statement statement = binding.statement;
    additions_[statement.index()].emplace(path);
    if (!is_unconditional(statement)) continue;
    added_[{scope_of(python::owner_of(statement)), std::string(path)}] = statement.index();
    break;
  }
  return true;
}

std::string HostImports::spell(std::string_view path, const Binding& root, Statement place) {
  used_.insert(root.variable);
  if (is_builtin(path)) return names_.find(path, place) == nullptr ? std::string(path) : "";
  const std::string now = changes_.successor_of(root.path);
  if (!now.empty() && is_under(path, now)) {
    keep(root);
    const std::string_view rest = path.substr(now.size());
    if (root.variable == nullptr) return std::string(path);
    if (root.variable->name != "*") return name_of(root) + std::string(rest);
    if (!rest.empty() && names_.find(rest.substr(1, rest.find('.', 1) - 1), place) == nullptr) {
      return std::string(rest.substr(1));
    }
  }
  const auto through = [&](std::string_view prefix, std::string_view name) {
    return fmt::format("{}{}", name, path.substr(prefix.size()));
  };
  const std::string_view top = path.substr(0, path.find('.'));
  for (std::string_view prefix = path; prefix.size() > top.size(); prefix = parent_of(prefix)) {
    const std::string name = imported_name(prefix, place);
    if (!name.empty()) return through(prefix, name);
  }
  // Who wrote `tir.Schedule` would write `s_tir.Schedule`, even with `tvm` at hand.
  const std::string_view package = path.substr(0, path.find('.', top.size() + 1));
  if (top == "tvm" && now != root.path && add_import(package, root)) {
    return through(package, last_name_of(package));
  }
  if (const std::string name = imported_name(top, place); !name.empty()) return through(top, name);
  return add_import(top, root) ? std::string(path) : "";
}

bool HostImports::has_lost_its_uses(const Binding& import) const {
  const auto removed = removed_uses_.find(import.variable);
  return removed != removed_uses_.end() && !names_.is_pinned(import.variable->name) &&
         removed->second == names_.mention_count(import.variable->name);
}

bool HostImports::is_dropped(const Binding& import) const {
  const std::string now = changes_.successor_of(import.path);
  if (now == import.path || needed_.contains(import.variable) ||
      names_.is_pinned(import.variable->name)) {
    return false;
  }
  return is_builtin(now) || (used_.contains(import.variable) && import.variable->name != "*");
}

void HostImports::finish() {
  const std::span<const Binding* const> all = names_.imports();
  for (size_t begin = 0, end = 0; begin < all.size(); begin = end) {
    const Statement statement = all[begin]->statement;
    while (end < all.size() && all[end]->statement == statement) ++end;
    if (statement.node().is(Kind::import_from)) {
      rewrite_from(all.subspan(begin, end - begin));
    } else {
      rewrite_plain(all.subspan(begin, end - begin));
    }
  }
}

void HostImports::rewrite_plain(std::span<const Binding* const> imports) {
  const Statement statement = imports.front()->statement;
  for (const Binding* import : imports) {
    const Node written = import->source.name();
    const std::string path = dotted(written);
    const ApiChange* change = is_dialect(path) ? nullptr : changes_.covering(path);
    if (change == nullptr) continue;
    const std::string now = changes_.successor_of(path);
    if (now.empty()) {
      rewriter_.refuse(written, describe(*change));
      continue;
    }
    rewriter_.change(required, written, describe(*change));
    // Without `as`, the statement has to go on binding `tvm`.
    rewriter_.replace(written, import->source.renaming() || is_under(now, "tvm") ? now : "tvm");
  }
  Aliases added;
  for (const std::string& path : additions_[statement.index()]) {
    added[std::string(parent_of(path))].emplace_back(last_name_of(path));
  }
  add_statements(statement, statements_for(added));
}

void HostImports::rewrite_from(std::span<const Binding* const> imports) {
  const Statement statement = imports.front()->statement;
  const Node root = statement.node();
  const std::string old_module = dotted(root.module_path());
  const std::string moved_module = changes_.successor_of(old_module);

  // Each alias gets a module and a text, or is dropped and gets neither.
  struct Fate {
    std::string module;
    std::string text;
  };
  std::vector<Fate> fates;
  std::set<std::string> additions = additions_[statement.index()];
  std::set<std::string> bound;
  const ApiChange* reason = nullptr;
  for (const Binding* import : imports) {
    const ApiChange* change = is_dialect(import->path) ? nullptr : changes_.covering(import->path);
    if (change == nullptr) bound.emplace(import->variable->name);
  }
  for (const Binding* import : imports) {
    const std::string written(import->source.written_text());
    const ApiChange* change = is_dialect(import->path) ? nullptr : changes_.covering(import->path);
    const std::string now = changes_.successor_of(import->path);
    if (has_lost_its_uses(*import) || (change != nullptr && is_dropped(*import))) {
      fates.emplace_back();
    } else if (change == nullptr) {
      fates.push_back({old_module, written});
    } else if (now.empty() || is_builtin(now)) {
      rewriter_.refuse(import->source, describe(*change));
      fates.push_back({moved_module.empty() ? old_module : moved_module, written});
    } else if (written == "*") {
      fates.push_back({now, written});
    } else {
      // A class or a function that nothing here uses is passed on to other files, by its name.
      const bool is_passed_on = !used_.contains(import->variable) && old_module != "tvm";
      const std::string name(is_passed_on ? import->variable->name : name_of(*import));
      if (name == last_name_of(now)) additions.erase(now);
      const auto first = existing_.find({scope_of(python::owner_of(statement)), now});
      const bool is_repeated = first != existing_.end() && first->second->path == now &&
                               first->second->variable->name == name &&
                               first->second->statement.index() < statement.index();
      if (bound.insert(name).second && !is_repeated) {
        fates.push_back({std::string(parent_of(now)), alias_text(last_name_of(now), name)});
      } else {
        fates.emplace_back();
      }
    }
    if (change != nullptr) reason = change;
  }
  const bool keeps_all =
      std::ranges::none_of(fates, [](const Fate& fate) { return fate.text.empty(); });
  if (reason == nullptr && additions.empty() && keeps_all) return;

  // The statement keeps its module if it can, else takes that of its first alias.
  std::string module;
  for (const Fate& fate : fates) {
    if (module.empty() || fate.module == old_module) module = fate.module;
  }
  Aliases others;
  for (const Fate& fate : fates) {
    if (!fate.text.empty() && (module.empty() || fate.module != module)) {
      others[fate.module].push_back(fate.text);
    }
  }
  std::vector<std::string_view> siblings;
  for (const std::string& path : additions) {
    if (!module.empty() && parent_of(path) == module && fates.front().text != "*") {
      siblings.push_back(last_name_of(path));
    } else {
      others[std::string(parent_of(path))].emplace_back(last_name_of(path));
    }
  }
  rewriter_.change(required, root, reason != nullptr ? describe(*reason) : "an import is needed");
  if (module.empty()) return replace_statement(statement, statements_for(others));

  if (module != old_module) rewriter_.replace(root.module_path(), module);
  size_t last_kept = fates.size() - 1;
  while (fates[last_kept].module != module) --last_kept;
  for (const std::string_view name : siblings) {
    const auto next = std::ranges::find_if(
        fates, [&](const Fate& fate) { return fate.module == module && fate.text > name; });
    if (next != fates.end()) {
      next->text.insert(0, fmt::format("{}, ", name));
    } else {
      fates[last_kept].text += fmt::format(", {}", name);
    }
  }
  for (size_t index = 0; index < fates.size(); ++index) {
    const Node alias = imports[index]->source;
    if (fates[index].module != module) {
      remove_alias(alias, index > 0 ? imports[index - 1]->source : Node(), index < last_kept);
    } else if (fates[index].text != alias.written_text()) {
      rewriter_.replace(rewriter_.document.range(alias.span()).value(), fates[index].text);
    }
  }
  add_statements(statement, statements_for(others));
}

void HostImports::remove_alias(Node alias, Node previous, bool is_before_kept) {
  const grammar::Document& document = rewriter_.document;
  const std::string_view text = document.text();
  Range gone = document.range(alias.span()).value();
  if (alias.line()->text().ends_with(')') &&
      alias.line()->text().find_first_of("\r\n") != std::string_view::npos) {
    // Between brackets a last comma may stay, and comments have to.
    const size_t next = text.find_first_not_of(blanks, gone.end);
    if (text[next] == ',') gone.end = static_cast<uint32_t>(text.find_first_not_of(' ', next + 1));
    const Surroundings line(document, gone);
    if (line.is_alone && !line.has_comment) gone = {line.begin, line.next};
  } else if (is_before_kept) {
    gone.end = static_cast<uint32_t>(text.find_first_not_of(blanks, text.find(',', gone.end) + 1));
  } else {
    gone.begin = document.range(previous.span())->end;
  }
  rewriter_.replace(gone, "");
}

void HostImports::replace_statement(Statement statement, const std::vector<std::string>& lines) {
  const Surroundings around(rewriter_.document, statement.range());
  const std::string separator = fmt::format("{}{}", rewriter_.line_end(), around.indent);
  std::vector<std::string> parts;
  for (const Range comment : statement.line().comments()) {
    parts.emplace_back(statement.line().text().substr(comment.begin, comment.end - comment.begin));
  }
  if (!around.is_alone && !parts.empty()) {
    return rewriter_.refuse(statement.node(), "this import has to go, but its comments would too");
  }
  parts.insert(parts.end(), lines.begin(), lines.end());
  // The next statement may go as well, if it is an import.
  const Statement next = statement.next_sibling();
  const bool is_block_safe = !statement.parent() || (next && !next.node().is(Kind::import_from));
  if (lines.empty() && !(around.is_alone && is_block_safe)) parts.emplace_back("pass");
  if (!parts.empty()) {
    rewriter_.replace(statement.range(), joined(parts, around.is_alone ? separator : "; "));
  } else if (around.has_comment) {
    const size_t comment = rewriter_.document.text().find('#', statement.range().end);
    rewriter_.replace({statement.range().begin, static_cast<uint32_t>(comment)}, "");
  } else {
    rewriter_.replace({around.begin, around.next}, "");
  }
}

void HostImports::add_statements(Statement statement, const std::vector<std::string>& lines) {
  if (lines.empty()) return;
  const Surroundings around(rewriter_.document, statement.range());
  rewriter_.change(required, statement.node(), "an import is needed");
  if (!around.is_alone) return rewriter_.insert(statement.range().end, "; " + joined(lines, "; "));
  const std::string separator = fmt::format("{}{}", rewriter_.line_end(), around.indent);
  rewriter_.insert(around.end, separator + joined(lines, separator));
}

}  // namespace tvmscript::analysis::migration
