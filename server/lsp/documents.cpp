// The messages that keep the server's copies of texts and notebooks in step with the editor's.
#include "grammar/edits.h"
#include "server/lsp/methods.h"
#include "server/lsp/session.h"

namespace tvmscript::server {
namespace {

// The language goes before the name: an editor may show a notebook as Markdown or as Python.
FileKind kind_of_item(const Json& item) {
  const Json& language = lookup(item, "languageId");
  if (language == "markdown" || language == "myst") return FileKind::markdown;
  if (language == "restructuredtext" || language == "rst") return FileKind::restructured_text;
  const FileKind kind = kind_of_file(string_at(item, "uri")).value_or(FileKind::python);
  return kind == FileKind::notebook ? FileKind::python : kind;
}

Buffer buffer_of(const Json& item) {
  return {string_at(item, "uri"), integer_at(item, "version"),
          grammar::Document::parse(string_at(item, "text"))};
}

void apply_changes(const Client& client, const Json& identifier, const Json& changes,
                   Buffer& buffer) {
  buffer.version = integer_at(identifier, "version");
  for (const Json& change : changes) {
    const Json& range = lookup(change, "range");
    const std::string& inserted = string_at(change, "text");
    buffer.text = buffer.text->edited(
        range.is_null() ? grammar::narrowed_edit(buffer.text->text(), inserted)
                        : grammar::Edit{client.range(*buffer.text, range), inserted});
  }
}

OpenDocument require_open(const Session& session, const std::string& uri, bool is_notebook) {
  std::optional<OpenDocument> open = session.workspace.find_file(uri);
  if (!open || (open->kind == FileKind::notebook) != is_notebook) {
    throw Failure(uri + " is not open");
  }
  return std::move(*open);
}

Buffer& require_cell(Buffers& cells, const std::string& uri) {
  const auto found = std::ranges::find(cells, uri, &Buffer::uri);
  if (found == cells.end()) throw Failure(uri + " is no cell of the notebook");
  return *found;
}

bool is_code(const Json& cell) { return lookup(cell, "kind") == 2; }

// A cell that moves comes without its text, so that is looked for among the earlier cells too.
Buffers cells_of(const Json& cells, const Json& items, Buffers known) {
  for (const Json& item : items) {
    Buffer buffer = buffer_of(item);
    buffer.is_python = lookup(item, "languageId") == "python";
    known.insert(known.begin(), std::move(buffer));
  }
  Buffers result;
  for (const Json& cell : cells) {
    const std::string& uri = string_at(cell, "document");
    const auto found = std::ranges::find(known, uri, &Buffer::uri);
    result.push_back(found != known.end() ? *found : Buffer{uri, 0, grammar::Document::parse("")});
    result.back().is_code = is_code(cell);
  }
  return result;
}

void change_structure(const Json& structure, Buffers& cells) {
  const Buffers added =
      cells_of(lookup(structure, "array/cells"), lookup(structure, "didOpen"), cells);
  const int start = integer_at(structure, "array/start");
  const int count = integer_at(structure, "array/deleteCount");
  if (start < 0 || count < 0 || int64_t{start} + count > std::ssize(cells)) {
    throw Failure("the notebook has no such cells");
  }
  cells.insert(cells.erase(cells.begin() + start, cells.begin() + start + count), added.begin(),
               added.end());
  // A cell whose language changes is closed and opened again in its place.
  for (const Json& item : lookup(structure, "didOpen")) {
    const auto found = std::ranges::find(cells, string_at(item, "uri"), &Buffer::uri);
    if (found != cells.end()) found->is_python = lookup(item, "languageId") == "python";
  }
}

}  // namespace

void on_open(Session& session, const Json& params) {
  const Json& item = lookup(params, "textDocument");
  session.workspace.update(string_at(item, "uri"), kind_of_item(item), {buffer_of(item)});
}

void on_change(Session& session, const Json& params) {
  const OpenDocument open = require_open(session, string_at(params, "textDocument/uri"), false);
  Buffer buffer = open.buffers->front();
  apply_changes(*session.client, lookup(params, "textDocument"), array_at(params, "contentChanges"),
                buffer);
  session.workspace.update(open.file_uri, open.kind, {std::move(buffer)});
}

void on_save(Session& session, const Json& params) {
  session.workspace.files_changed({string_at(params, "textDocument/uri")});
}

void on_close(Session& session, const Json& params) {
  session.workspace.close(string_at(params, "textDocument/uri"));
}

void on_notebook_open(Session& session, const Json& params) {
  session.workspace.update(string_at(params, "notebookDocument/uri"), FileKind::notebook,
                           cells_of(array_at(params, "notebookDocument/cells"),
                                    array_at(params, "cellTextDocuments"), {}));
}

void on_notebook_change(Session& session, const Json& params) {
  const OpenDocument open = require_open(session, string_at(params, "notebookDocument/uri"), true);
  const Json& change = lookup(params, "change/cells");
  if (change.is_null()) return;
  Buffers cells = *open.buffers;
  if (const Json& structure = lookup(change, "structure"); !structure.is_null()) {
    change_structure(structure, cells);
  }
  for (const Json& cell : lookup(change, "data")) {
    require_cell(cells, string_at(cell, "document")).is_code = is_code(cell);
  }
  for (const Json& content : lookup(change, "textContent")) {
    apply_changes(*session.client, lookup(content, "document"), array_at(content, "changes"),
                  require_cell(cells, string_at(content, "document/uri")));
  }
  // Running a cell changes only its data, which is no reason to analyse anything again.
  if (cells != *open.buffers) session.workspace.update(open.file_uri, open.kind, std::move(cells));
}

void on_notebook_close(Session& session, const Json& params) {
  session.workspace.close(string_at(params, "notebookDocument/uri"));
}

}  // namespace tvmscript::server
