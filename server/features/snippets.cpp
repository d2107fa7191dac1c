#include "server/features/snippets.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/driver/vocabulary.h"
#include "analysis/python/missing_imports.h"
#include "analysis/python/names.h"
#include "analysis/python/words.h"
#include "grammar/characters.h"
#include "server/features/signatures.h"

namespace tvmscript::server {
namespace {

using analysis::Dialect;
using analysis::python::has_word;
using analysis::python::starts_with_word;
using analysis::python::trimmed;
using grammar::Statement;

struct UsualDialect {
  Dialect dialect;
  std::string_view alias;
};

constexpr std::array<UsualDialect, 3> usual_dialects = {{
    {Dialect::ir, "I"},
    {Dialect::relax, "R"},
    {Dialect::tir, "T"},
}};

struct Snippet {
  // Where it may stand: in a module, a Relax function or a kernel, or at the top level (`host`).
  Dialect within;
  std::string_view label;
  // Names and keywords are those of the declarations, and are respelled for each version.
  std::string_view text;
  ir::Versions versions;
};

constexpr Snippet snippets[] = {
    {Dialect::host, "module",
     "@I.ir_module\nclass ${1:Module}:\n\t@R.function\n"
     "\tdef ${2:main}(${3:x}: R.Tensor((${4:4},), \"${5:float32}\")):\n"
     "\t\twith R.dataflow():\n\t\t\t${6:y} = ${7:R.add(${3:x}, ${3:x})}\n\t\t\tR.output(${6:y})\n"
     "\t\treturn ${6:y}"},
    {Dialect::host, "function",
     "@R.function\ndef ${1:main}(${2:x}: R.Tensor((${3:4},), \"${4:float32}\")):\n"
     "\t${5:y} = ${6:R.add(${2:x}, ${2:x})}\n\treturn ${5:y}"},
    {Dialect::host, "prim_func",
     "@T.prim_func\ndef ${1:kernel}(${2:A}: T.Buffer((${3:4},), \"${4:float32}\")):\n"
     "\tfor i in range(${3:4}):\n\t\t${2:A}[i] = ${5:T.${4:float32}(0)}",
     ir::until(ir::Version::v24)},
    {Dialect::host, "prim_func",
     "@T.prim_func(s_tir=True)\ndef ${1:kernel}(${2:A}: T.Buffer((${3:4},), \"${4:float32}\")):\n"
     "\tfor i in range(${3:4}):\n\t\t${2:A}[i] = ${5:T.${4:float32}(0)}",
     ir::since(ir::Version::v25)},
    {Dialect::ir, "function",
     "@R.function\ndef ${1:main}(${2:x}: R.Tensor((${3:4},), \"${4:float32}\")):\n\t$0"},
    {Dialect::ir, "prim_func",
     "@T.prim_func\ndef ${1:kernel}(${2:A}: T.Buffer((${3:4},), \"${4:float32}\")):\n\t$0",
     ir::until(ir::Version::v24)},
    {Dialect::ir, "prim_func",
     "@T.prim_func(s_tir=True)\ndef ${1:kernel}(${2:A}: T.Buffer((${3:4},), "
     "\"${4:float32}\")):\n\t$0",
     ir::since(ir::Version::v25)},
    {Dialect::relax, "dataflow", "with R.dataflow():\n\t${1:gv} = $0\n\tR.output(${1:gv})"},
    {Dialect::relax, "call_tir", "${1:y} = R.call_tir(cls.${2:kernel}, (${3:x},), out_ty=$0)"},
    {Dialect::tir, "grid", "for ${1:i}, ${2:j} in T.grid(${3:4}, ${4:4}):\n\t$0"},
    {Dialect::tir, "thread_binding",
     "for ${1:tx} in T.thread_binding(${2:32}, thread=\"${3:threadIdx.x}\"):\n\t$0"},
    {Dialect::tir, "sblock",
     "with T.sblock(\"${1:name}\"):\n\t${2:vi, vj} = T.axis.remap(\"${3:SS}\", [${4:i, j}])\n\t$0"},
    {Dialect::tir, "init", "with T.init():\n\t$0"},
};

// The dialect of the innermost definition at the cursor; `ir` for a module.
Dialect dialect_at(const Cursor& cursor) {
  for (Statement at = cursor.position.parent; at && !is_class(at); at = at.parent()) {
    if (!is_function(at) || at.decorators().empty()) continue;
    const Statement decorator = at.decorators().back();
    const std::string_view text = decorator.line().text().substr(1);
    const analysis::Name* name = cursor.index
                                     ->resolve(analysis::ScopePosition::of(decorator),
                                               trimmed(text.substr(0, text.find('('))))
                                     .name;
    return name != nullptr ? name->dialect : Dialect::host;
  }
  return Dialect::ir;
}

// In the spellings of the script's version and aliases.
Completion snippet_item(const Snapshot& snapshot, const Cursor& cursor, const Snippet& snippet) {
  const ir::Vocabulary& vocabulary = analysis::vocabulary();
  const ir::Version version = snapshot.analysis().version;
  Completion item{Completion::Kind::snippet, std::string(snippet.label)};
  char letter = 'T';
  std::string_view callee;
  for (std::string_view rest = snippet.text; !rest.empty();) {
    std::string_view word = rest.substr(0, std::max(grammar::end_of_name(rest, 0), 1U));
    if (rest.starts_with("R.") || rest.starts_with("T.")) {
      word = rest.substr(0, grammar::end_of_name(rest, 2));
      letter = word.front();
      callee = word.substr(2);
      const std::string_view spelled = vocabulary.name(letter, callee, version);
      const Dialect dialect = letter == 'R' ? Dialect::relax : Dialect::tir;
      item.text += prefix_of(snapshot, dialect, cursor.script_offset()).append(spelled);
      if (callee == snippet.label) item.label = spelled;
    } else {
      const bool is_keyword = grammar::byte_at(rest, word.size()) == '=';
      item.text += is_keyword ? vocabulary.keyword(letter, callee, word, version) : word;
    }
    rest.remove_prefix(word.size());
  }
  return item;
}

// Where a new top-level statement at the cursor stands.
class TopLevel {
 public:
  TopLevel(const Snapshot& snapshot, uint32_t line_begin)
      : snapshot_(snapshot), line_begin_(line_begin) {
    bool is_in_head = true;
    for (const Statement statement : snapshot.document().body()) {
      const grammar::Range range = statement.range();
      if (range.begin == line_begin) continue;
      const std::string_view text = statement.line().text();
      const bool is_import = starts_with_word(text, "import") || starts_with_word(text, "from");
      const bool is_docstring = grammar::is_quote(grammar::byte_at(text, 0));
      is_in_head &= range.begin < line_begin && (is_import || is_docstring);
      if (is_in_head) last_of_head_ = statement;
      if (is_import && has_word(text, "tvm")) tvm_imports_.push_back(statement);
      // A document or a notebook has a `pass` after each block.
      is_blank_ &= is_docstring || text == "pass" || has_word(text, "__future__");
    }
  }

  // In any other Python file, our snippets would only be in the way.
  bool welcomes_scripts() const {
    return is_blank_ || !tvm_imports_.empty() || !snapshot_.analysis().scripts.empty();
  }

  // Gives `item` the imports of the dialects in `text` that the file lacks.
  void add_imports(std::string_view text, Completion& item) const {
    std::string lines;
    for (const UsualDialect& usual : usual_dialects) {
      const auto binds = [&](Statement each) {
        return each.range().begin < line_begin_ && has_word(each.line().text(), usual.alias);
      };
      if (!has_word(text, usual.alias) || std::ranges::any_of(tvm_imports_, binds)) continue;
      lines +=
          analysis::python::import_line(usual.dialect, usual.alias, snapshot_.analysis().version);
      lines += '\n';
    }
    if (lines.empty()) return;
    const grammar::Document& document = snapshot_.document();
    uint32_t place = is_blank_ ? line_begin_ : document.body().front().range().begin;
    if (last_of_head_) place = grammar::next_line(document.text(), last_of_head_.range().end);
    const bool is_here = is_blank_ || place >= line_begin_ || snapshot_.source().allows_omissions();
    if (is_here && item.kind == Completion::Kind::snippet) {
      item.text.insert(0, lines + "\n\n");
    } else {
      if (is_here) place = line_begin_;
      item.other_edits.push_back({{place, place}, place == line_begin_ ? lines + "\n\n" : lines});
    }
  }

 private:
  const Snapshot& snapshot_;
  uint32_t line_begin_;
  // Of the docstring and the imports that the file starts with.
  Statement last_of_head_;
  std::vector<Statement> tvm_imports_;
  bool is_blank_ = true;
};

bool suits(const Snippet& snippet, const Snapshot& snapshot, Dialect within) {
  return snippet.within == within && snippet.versions.contains(snapshot.analysis().version);
}

std::optional<Completions> top_level_snippets(const Snapshot& snapshot, grammar::Range word) {
  const TopLevel top(snapshot, word.begin);
  if (!top.welcomes_scripts()) return std::nullopt;
  Completions completions{word};
  for (const Snippet& snippet : snippets) {
    if (!suits(snippet, snapshot, Dialect::host)) continue;
    Completion item{.kind = Completion::Kind::snippet,
                    .label = std::string(snippet.label),
                    .detail = std::string(snippet.text.substr(0, snippet.text.find('\n'))),
                    .text = std::string(snippet.text)};
    top.add_imports(snippet.text, item);
    completions.items.push_back(std::move(item));
  }
  return completions;
}

std::optional<Completions> decorators(const Snapshot& snapshot, uint32_t offset) {
  const std::optional<Cursor> cursor = cursor_at(snapshot, offset);
  if (!cursor || !cursor->qualifier || !cursor->brackets.empty()) return std::nullopt;
  const std::string_view alias = *cursor->qualifier;
  const analysis::Target owner = cursor->resolve(alias);
  const analysis::Name* name = owner.dialect_name();
  const auto* usual = std::ranges::find_if(usual_dialects, [&](const UsualDialect& each) {
    return name != nullptr && name->path.empty() && each.dialect == name->dialect;
  });
  if (usual == usual_dialects.end()) return std::nullopt;

  const ir::Version version = snapshot.analysis().version;
  Statement outermost = snapshot.document().statement_at(offset);
  while (outermost.parent()) outermost = outermost.parent();
  const TopLevel top(snapshot, outermost.first_decorator().range().begin);
  Completions completions{{static_cast<uint32_t>(offset - cursor->word.size()), offset}};
  for (const std::string_view path : dialect_names(usual->dialect, version)) {
    if (!analysis::python::decorator_kind({usual->dialect, path})) continue;
    Completion item{Completion::Kind::function, std::string(path)};
    const std::string prefix = fmt::format("{}.", alias);
    const auto signatures = dialect_signatures({usual->dialect, path}, version, prefix);
    if (!signatures.empty()) {
      item.detail = signatures.front().label();
      item.documentation = signatures.front().summary;
    }
    if (owner.definition == nullptr) top.add_imports(alias, item);
    completions.items.push_back(std::move(item));
  }
  return completions;
}

// Writes `cls = Module` at the start of the function, if `cls` has no value at the cursor.
void bind_module(const Snapshot& snapshot, const Cursor& cursor, Completion& item) {
  const Statement module = cursor.script->definition;
  Statement function = cursor.position.parent;
  while (function && function.parent() != module) function = function.parent();
  if (!function || !is_class(module)) return;
  bool is_bound = false;
  cursor.index->for_each_visible(cursor.position, "cls", [&](const analysis::Definition& each) {
    is_bound = each.name == "cls";
    return !is_bound;
  });
  if (is_bound) return;

  const std::string binding = fmt::format("cls = {}\n", module.node().name().text());
  const Statement first = function.body().front();
  if (!first || first.range().begin >= cursor.offset - cursor.word.size()) {
    item.text.insert(0, binding);
    return;
  }
  const grammar::Document& document = snapshot.document();
  const uint32_t begin = first.range().begin;
  const uint32_t line_begin = begin - document.position(begin, grammar::Encoding::utf8).column;
  item.other_edits.push_back(
      {{line_begin, line_begin}, document.slice({line_begin, begin}) + binding});
}

}  // namespace

std::optional<Completions> complete_script_start(const Snapshot& snapshot, uint32_t offset) {
  const grammar::Document& document = snapshot.document();
  const grammar::Range line =
      document.line_range(document.position(offset, grammar::Encoding::utf8).line);
  if (offset < line.begin) return std::nullopt;
  const std::string typed = document.slice({line.begin, offset});
  if (trimmed(typed).starts_with('@')) return decorators(snapshot, offset);
  if (grammar::end_of_name(typed, 0) != typed.size() || offset != line.end) return std::nullopt;
  // In a document, an empty line may be prose.
  if (typed.empty() && snapshot.source().allows_omissions()) return std::nullopt;
  // Not in a string or between brackets.
  const std::optional<Cursor> cursor = cursor_at(snapshot, offset);
  if (cursor && cursor->text != typed) return std::nullopt;
  return top_level_snippets(snapshot, {line.begin, offset});
}

void add_snippets(const Snapshot& snapshot, const Cursor& cursor, std::vector<Completion>& items) {
  const Dialect within = dialect_at(cursor);
  if (within == Dialect::host) return;
  for (const Snippet& snippet : snippets) {
    if (!suits(snippet, snapshot, within)) continue;
    Completion item = snippet_item(snapshot, cursor, snippet);
    if (has_word(snippet.text, "cls")) bind_module(snapshot, cursor, item);
    items.push_back(std::move(item));
  }
}

}  // namespace tvmscript::server
