#include "analysis/python/outline.h"

#include <algorithm>

#include "analysis/python/bindings.h"
#include "analysis/python/dependencies.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis::python {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

namespace {

bool is_outer_declaration(std::string_view text) {
  return starts_with_word(text, "global") || starts_with_word(text, "nonlocal");
}

bool is_edit_of_globals(std::string_view text) {
  return text.starts_with("globals()") || text.starts_with("exec(");
}

void collect_statements(grammar::Block body, std::vector<Statement>& statements) {
  for (const Statement statement : body) {
    if (statement.header() != Kind::decorator) statements.push_back(statement);
    if (!is_definition(statement)) collect_statements(statement.body(), statements);
  }
}

// A signature can be very long, so a definition is parsed only if it may be the one.
bool may_bind(Statement statement, std::string_view name) {
  const std::string_view text = statement.line().text();
  return !is_definition(statement) || has_word(text.substr(0, text.find('(')), name);
}

void add_parameter(Statement owner, std::string_view name, std::vector<Binder>& binders) {
  if (owner.header() != Kind::function_definition || !has_word(owner.line().text(), name)) return;
  for (const Node parameter : owner.node().parameters().children()) {
    if (parameter.name().text() == name) binders.push_back({owner, parameter.name().span()});
  }
  // A broken signature may have had this parameter.
  if (binders.empty() && owner.line().error()) binders.push_back({owner, owner.span()});
}

}  // namespace

bool is_in_script(Statement statement) {
  for (Statement owner = owner_of(statement); owner; owner = owner_of(owner)) {
    for (const Statement decorator : owner.decorators()) {
      const std::string_view text = decorator.line().text();
      if (has_word(text, "prim_func") || has_word(text, "function") || has_word(text, "ir_module"))
        return true;
    }
  }
  return false;
}

bool has_file_wide_effect(Statement statement) {
  const std::string_view text = statement.line().text();
  return is_import(statement) || is_outer_declaration(text) || is_edit_of_globals(text);
}

Outline::Outline(std::string path, std::shared_ptr<const grammar::Document> document)
    : path_(std::move(path)), document_(std::move(document)) {
  for (const grammar::Range range : python::commented_imports(*document_)) {
    commented_imports_.push_back(document_->slice(range));
  }
  for (uint32_t index = 0; index < document_->statement_count(); ++index) {
    const Statement statement(document_.get(), index);
    const std::string_view text = statement.line().text();
    if (is_import(statement)) imports_.push_back(statement);
    if (text.ends_with('*') && is_import(statement)) star_imports_.push_back(statement);
    if (is_outer_declaration(text)) outer_declarations_.push_back(statement);
    if (is_edit_of_globals(text)) edits_of_globals_.push_back(statement);
  }
}

Outline::Outline(std::shared_ptr<const grammar::Document> document, const Outline& earlier,
                 const Dependencies& changed)
    : path_(earlier.path_),
      document_(std::move(document)),
      commented_imports_(earlier.commented_imports_),
      imports_(earlier.imports_),
      star_imports_(earlier.star_imports_),
      outer_declarations_(earlier.outer_declarations_),
      edits_of_globals_(earlier.edits_of_globals_) {
  const auto move = [&](Statement& statement) {
    statement = document_->statement_of(&statement.line());
  };
  for (auto* statements : {&imports_, &star_imports_, &outer_declarations_, &edits_of_globals_}) {
    std::ranges::for_each(*statements, move);
  }
  // Only the top level is long enough to be worth it. Names that are being typed must not pile up.
  constexpr size_t most_kept = 1024;
  const std::lock_guard lock(earlier.mutex_);
  if (earlier.lines_by_word_.size() <= most_kept) {
    for (const auto& entry : earlier.lines_by_word_) {
      Dependencies answer;
      answer.add_word(entry.first);
      if (!answer.meets(changed)) lines_by_word_.insert(lines_by_word_.end(), entry);
    }
  }
  const Block& top = earlier.block_of({});
  if (top.binders.size() > most_kept) return;
  Block& own = block_of({});
  for (const auto& [name, binders] : top.binders) {
    Dependencies answer;
    answer.add_name({}, name);
    if (answer.meets(changed)) continue;
    for (Binder& binder : own.add(name) = *binders) move(binder.statement);
  }
}

std::vector<Binder>& Outline::Block::add(std::string_view name) {
  auto& [key, added] = answers.emplace_front(name, std::vector<Binder>());
  binders[key] = &added;
  return added;
}

Outline::Block& Outline::block_of(Statement owner) const {
  std::unique_ptr<Block>& block = blocks_[line_of(owner)];
  if (block == nullptr) block = std::make_unique<Block>();
  return *block;
}

std::vector<Statement> Outline::star_imports(Statement owner) const {
  std::vector<Statement> found;
  std::ranges::copy_if(star_imports_, std::back_inserter(found), [&](Statement statement) {
    return owner_of(statement) == owner && statement.node().is(Kind::import_from);
  });
  return found;
}

const std::vector<Binder>& Outline::binders(Statement owner, std::string_view name) const {
  const std::lock_guard lock(mutex_);
  Block& block = block_of(owner);
  if (const auto* found = block.binders.find(name)) return **found;
  if (!block.own) {
    std::vector<Statement> statements;
    collect_statements(owner ? owner.body() : document_->body(), statements);
    block.own.emplace(std::move(statements));
  }
  std::vector<Binder>& binders = block.add(name);
  if (owner) add_parameter(owner, name, binders);
  for (const Statement statement : block.own->find(name)) {
    if (!may_bind(statement, name)) continue;
    const std::vector<Node> names = bound_names(statement.node());
    const auto bound = std::ranges::find(names, name, &Node::text);
    if (bound != names.end()) {
      binders.push_back({statement, bound->span()});
    } else if (statement.node().is(Kind::error)) {
      binders.push_back({statement, statement.span()});
    }
  }
  return binders;
}

std::vector<Statement> Outline::declarers_of(std::string_view name) const {
  std::vector<Statement> functions;
  for (const Statement declaration : outer_declarations_) {
    if (has_word(declaration.line().text(), name) && owner_of(declaration)) {
      functions.push_back(owner_of(declaration));
    }
  }
  return functions;
}

std::vector<Statement> Outline::statements_with(Statement owner, std::string_view word) const {
  const auto statements = [&](grammar::Range indices) {
    std::vector<Statement> all;
    all.reserve(indices.end - indices.begin);
    for (uint32_t index = indices.begin; index < indices.end; ++index) {
      all.emplace_back(document_.get(), index);
    }
    return all;
  };
  const grammar::Range all{0, document_->statement_count()};
  const grammar::Range wanted =
      owner ? grammar::Range{owner.index(), owner.last_descendant().index() + 1} : all;
  // So few are searched sooner than the file's answer is made.
  constexpr uint32_t short_body = 200;
  const std::lock_guard lock(mutex_);
  if (owner && wanted.end - wanted.begin <= short_body) {
    std::optional<WordIndex>& index = block_of(owner).all;
    if (!index) index.emplace(statements(wanted));
    return index->find(word);
  }
  auto known = lines_by_word_.find(word);
  if (known == lines_by_word_.end()) {
    if (!whole_) whole_.emplace(statements(all));
    auto lines = std::make_shared<Lines>();
    for (const Statement statement : whole_->find(word)) lines->push_back(&statement.line());
    known = lines_by_word_.emplace(word, std::move(lines)).first;
  }
  std::vector<Statement> found;
  for (const grammar::Line* line : *known->second) {
    const Statement statement = document_->statement_of(line);
    if (wanted.begin <= statement.index() && statement.index() < wanted.end)
      found.push_back(statement);
  }
  return found;
}

std::vector<grammar::Range> commented_imports(const grammar::Document& document) {
  const Statement first = document.body().front();
  std::vector<grammar::Range> imports;
  for (const grammar::Range comment : document.comments()) {
    // From Python 3.12, TVM's first line is a real import from `__future__`. With `show_meta=True`
    // the metadata comes before the comments.
    const Statement before = document.statement_at(comment.begin);
    if (before && before.range().begin < comment.begin && (before != first || !is_import(first)) &&
        !before.line().text().starts_with("metadata = tvm.ir.load_json("))
      break;
    const std::string text = document.slice({comment.begin + 1, comment.end});
    const std::string_view import = trimmed(text);
    if (!import.starts_with("from tvm.script import ")) continue;
    const auto begin = static_cast<uint32_t>(comment.begin + 1 + (import.data() - text.data()));
    imports.push_back({begin, static_cast<uint32_t>(begin + import.size())});
  }
  return imports;
}

}  // namespace tvmscript::analysis::python
