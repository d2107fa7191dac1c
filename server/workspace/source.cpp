// Turns a file's content into a Python document.
#include "server/workspace/source.h"

#include "server/text/unicode.h"

namespace tvmscript::server {

bool is_source_file(std::string_view name) { return name.ends_with(".py"); }

Source::Source(std::string path, std::string content)
    : Source(std::move(path), grammar::Document::parse(std::move(content))) {}

Source::Source(std::string path, std::shared_ptr<const grammar::Document> document)
    : path_(std::move(path)), document_(std::move(document)) {}

Place Source::place(grammar::Range range) const {
  const grammar::Position begin = document_->position(range.begin, grammar::Encoding::code_points);
  const grammar::Position end = document_->position(range.end, grammar::Encoding::code_points);
  const grammar::Range line = document_->line_range(begin.line);
  std::string_view text = document_->text().substr(line.begin, line.end - line.begin);
  if (line.begin == 0 && text.starts_with(byte_order_mark)) {
    text.remove_prefix(byte_order_mark.size());
  }
  return {.path = path_,
          .line = begin.line + 1,
          .column = begin.column + 1,
          .end_line = end.line + 1,
          .end_column = end.column + 1,
          .line_text = std::string(text)};
}

std::string Source::edited(std::vector<grammar::Edit> edits) const {
  return grammar::apply_edits(document_->text(), std::move(edits));
}

}  // namespace tvmscript::server
