#include "analysis/migration/rewriter.h"

#include <algorithm>

#include "analysis/core/scope.h"
#include "analysis/driver/driver.h"
#include "analysis/python/bindings.h"
#include "grammar/characters.h"

namespace tvmscript::analysis::migration {
namespace {

Version before(Version version) { return static_cast<Version>(static_cast<int>(version) - 1); }

}  // namespace

bool Rewriter::crosses(Version version, Node where, std::string_view message) {
  if (!may_cross(version)) return false;
  if (place.source.last < version) return true;
  refuse(where, fmt::format("{}, and nothing shows whether this file is older; say which version "
                            "it is written for with --tvm-version",
                            message));
  return false;
}

std::string Rewriter::path_of(Node node) const {
  std::string members;
  for (; node.is(Kind::attribute); node = node.value()) {
    members = fmt::format(".{}{}", node.name().text(), members);
  }
  if (!node.is(Kind::name)) return {};
  const auto found = place.imports.find(node.text());
  if (found != place.imports.end()) return with_dialect(found->second + members);
  if (place.is_host()) return {};
  // The names that `from_source` predefines.
  if (is_one_of(node.text(), "I R T tvm")) return with_dialect(std::string(node.text()) + members);
  const bool is_dialect = is_one_of(node.text(), "ir relax tir tirx");
  return is_dialect ? with_dialect(fmt::format("tvm.script.{}{}", node.text(), members)) : "";
}

std::string Rewriter::alias_of(std::string_view dialect) {
  const auto usual = place.imports.find(dialect);
  if (usual != place.imports.end() && usual->second == dialect) return usual->first;
  for (const auto& [name, path] : place.imports) {
    if (path == dialect) return name;
  }
  if (usual != place.imports.end()) return {};
  std::string name(dialect);
  if (!import_site) return name;
  if (binds({}, name)) return {};
  const auto [added, is_new] = added_imports_.try_emplace(name, import_site->offset);
  if (!is_new && added->second == import_site->offset) return name;
  added->second = import_site->offset;
  const std::string_view module = dialect == "I" ? "ir" : dialect == "R" ? "relax" : "tirx";
  const std::string start = fmt::format("{}{}", line_end(), import_site->prefix);
  std::string lines = fmt::format("{}from tvm.script import {} as {}", start, module, name);
  // A dump's header without this line says 0.24.
  if (dialect == "T" && start.ends_with("# ")) lines += start + "from tvm.tirx.layout import Axis";
  insert(import_site->offset, std::move(lines));
  return name;
}

Value Rewriter::value_before(Version version, Node name) {
  const auto [entry, is_new] = analyses_.try_emplace(std::min(place.source.last, before(version)));
  if (is_new) {
    Options options = options_;
    options.configured_version = entry->first;
    options.records_occurrences = true;
    entry->second = Driver(options).update(shared_document_);
  }
  for (const Occurrence& occurrence : entry->second->occurrences_in(name.line())) {
    if (occurrence.definition != nullptr && occurrence.span == name.span()) {
      return occurrence.definition->value;
    }
  }
  return {};
}

void Rewriter::Contents::add(Statement statement) {
  for (const Node name : python::bound_names(statement.node())) bound.insert(name.text());
  const std::string_view line = statement.line().text();
  for (size_t dot = line.find('.'); dot != line.npos; dot = line.find('.', dot + 1)) {
    const size_t end = grammar::end_of_name(line, dot + 1);
    if (grammar::byte_at(line, end) == '(') called.insert(line.substr(dot + 1, end - dot - 1));
  }
  for (const Statement inner : statement.body()) add(inner);
}

const Rewriter::Contents& Rewriter::contents_of(Statement definition) {
  const auto [entry, is_new] = contents_.try_emplace(definition ? &definition.line() : nullptr);
  Contents& contents = entry->second;
  if (!is_new) return contents;
  if (definition) contents.add(definition);
  for (const Statement member : definition ? definition.body() : document.body()) {
    if (!definition) contents.add(member);
    const Node name = python::is_definition(member) ? member.node().name() : Node();
    if (name) contents.members.emplace(name.text(), member);
  }
  return contents;
}

bool Rewriter::binds(Statement definition, std::string_view name) {
  return contents_of(definition).bound.contains(name);
}

Statement Rewriter::member_of(Statement module, std::string_view name) {
  if (!module) return {};
  const auto& members = contents_of(module).members;
  const auto found = members.find(name);
  return found != members.end() ? found->second : Statement();
}

bool Rewriter::calls(Statement module, std::string_view name) {
  return contents_of(module).called.contains(name);
}

Range Rewriter::range(Node node) const {
  grammar::Span span = node.span();
  const std::string_view line = node.line()->text();
  for (int pair = 0; pair < node.parentheses(); ++pair) {
    const size_t open = line.find_last_not_of(blanks, span.begin - 1);
    const size_t close = line.find_first_not_of(blanks, span.end);
    // A comment between the parentheses leaves them where they are.
    if (open == line.npos || close == line.npos || line[open] != '(' || line[close] != ')') break;
    span = {span.line, static_cast<uint32_t>(open), static_cast<uint32_t>(close + 1)};
  }
  return document.range(span).value();
}

std::string_view Rewriter::line_end() const {
  if (document.line_count() < 2) return "\n";
  const uint32_t end = document.line_range(0).end;
  return document.text().substr(end, document.line_range(1).begin - end);
}

std::string Rewriter::text(Range range) const {
  std::vector<grammar::Edit> inner;
  for (auto edit = edits_.lower_bound(range.begin); edit != edits_.upper_bound(range.end); ++edit) {
    if (edit->second.end > range.end) continue;
    inner.push_back(
        {{edit->first - range.begin, edit->second.end - range.begin}, edit->second.text});
  }
  return grammar::apply_edits(document.slice(range), std::move(inner));
}

uint32_t Rewriter::line_at(uint32_t offset) const {
  return document.position(offset, grammar::Encoding::utf8).line;
}

bool Rewriter::starts_in_string(uint32_t line) const {
  const uint32_t begin = document.line_range(line).begin;
  const Statement owner = document.statement_at(begin);
  if (!owner || begin <= owner.range().begin || begin >= owner.range().end) return false;
  const uint32_t at = begin - owner.range().begin;
  const Kind kind = owner.line().node_at(at, at + 1).kind();
  return kind == Kind::string || kind == Kind::string_text;
}

size_t Rewriter::change(Change::Kind kind, Node where, std::string message) {
  changes_.push_back(
      {kind, where.span(), std::move(message), {}, !place.is_host(), place.is_dated});
  return current_ = changes_.size() - 1;
}

void Rewriter::refuse(Node where, std::string message) {
  change(obstacle, where, std::move(message));
}

void Rewriter::replace(Range range, std::string text) {
  for (auto edit = edits_.lower_bound(range.begin); edit != edits_.end();) {
    if (edit->first > range.end) break;
    edit = edit->second.end <= range.end ? edits_.erase(edit) : std::next(edit);
  }
  edits_.emplace(range.begin, PendingEdit{range.end, std::move(text), current_});
}

void Rewriter::insert(uint32_t offset, std::string text) {
  edits_.emplace(offset, PendingEdit{offset, std::move(text), current_});
}

void Rewriter::remove_argument(Node call, Node argument) {
  Range gone = range(argument);
  Node previous;
  for (size_t index = 2; index < call.size(); ++index) {
    if (call[index] == argument) previous = call[index - 1];
  }
  if (previous && call.text().find('#') == std::string_view::npos) {
    return replace({range(previous).end, gone.end}, "");
  }
  // Comments stay, so the comma after the argument goes instead of the one before it.
  const std::string_view all = document.text();
  const size_t next = all.find_first_not_of(blanks, gone.end);
  if (all[next] == ',') gone.end = static_cast<uint32_t>(all.find_first_not_of(' ', next + 1));
  const uint32_t row = line_at(gone.begin);
  const Range line = document.line_range(row);
  if (all.find_first_not_of(" \t", line.begin) == gone.begin && gone.end == line.end) {
    gone = {line.begin, document.line_range(row + 1).begin};
  }
  replace(gone, "");
}

bool Rewriter::respell(Node node, std::string_view path) {
  const std::string old_path = path_of(node);
  Node dialect = node;
  for (auto dots = std::ranges::count(old_path, '.'); dots > 0; --dots) {
    if (!dialect.is(Kind::attribute)) return false;
    dialect = dialect.value();
  }
  const std::string alias = old_path[0] == path[0] ? text(dialect) : alias_of(path.substr(0, 1));
  if (alias.empty()) return false;
  replace(document.range(node.span()).value(), alias + std::string(path.substr(1)));
  return true;
}

std::vector<Change> Rewriter::finish() {
  for (auto& [begin, edit] : edits_) {
    changes_[edit.change].edits.push_back({{begin, edit.end}, std::move(edit.text)});
  }
  return std::move(changes_);
}

Node argument_of(Node call, size_t position, std::string_view keyword) {
  return position < positional_count(call) ? call[position + 1] : keyword_of(call, keyword).value();
}

Node keyword_of(Node call, std::string_view keyword) {
  if (!call.is(Kind::call)) return {};
  for (const Node argument : call.children(1)) {
    if (argument.is(Kind::keyword) && argument.name().text() == keyword) return argument;
  }
  return {};
}

size_t positional_count(Node call) {
  size_t count = 0;
  for (const Node argument : call.children(1)) {
    const Kind kind = argument.kind();
    if (kind == Kind::keyword || kind == Kind::starred || kind == Kind::double_starred) break;
    ++count;
  }
  return count;
}

std::string_view string_of(Node node) {
  if (!node.is(Kind::string) || node.text().front() != node.text().back()) return {};
  return node.text().substr(1, node.text().size() - 2);
}

std::string with_dialect(std::string path) {
  if (!path.starts_with("tvm.")) return path;
  constexpr std::pair<std::string_view, std::string_view> dialects[] = {
      {"ir", "I"}, {"relax", "R"}, {"tir", "T"}, {"tirx", "T"}};
  for (const auto& [module, letter] : dialects) {
    for (const std::string& prefix :
         {fmt::format("tvm.script.{}", module), fmt::format("tvm.script.parser.{}", module),
          fmt::format("tvm.{}.script", module)}) {
      const auto rest = python::after(path, prefix);
      if (rest && (rest->empty() || rest->starts_with('.')) && !rest->starts_with(".builder")) {
        return fmt::format("{}{}", letter, *rest);
      }
    }
  }
  return path;
}

}  // namespace tvmscript::analysis::migration
