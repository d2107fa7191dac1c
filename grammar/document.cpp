// Documents, and the way from one statement to another.
#include "grammar/document.h"

#include <algorithm>

#include "grammar/contents.h"

namespace tvmscript::grammar {
namespace {

Statement statement_or_none(const Document* document, uint32_t index) {
  return index == no_statement ? Statement() : Statement(document, index);
}

}  // namespace

const Line& Statement::line() const { return *document_->contents_->lines[index_]; }

Span Statement::span() const { return {&line(), 0, static_cast<uint32_t>(line().text().size())}; }

Range Statement::range() const { return document_->contents_->statements[index_].range; }

Range Statement::range_with_body() const {
  const Statement last(document_, document_->contents_->nestings[index_].last_descendant);
  return {range().begin, last.range().end};
}

Block Statement::body() const {
  const bool has_body = document_->contents_->nestings[index_].last_descendant > index_;
  return has_body ? Block(Statement(document_, index_ + 1)) : Block();
}

Statement Statement::next_sibling() const {
  return statement_or_none(document_, document_->contents_->nestings[index_].next_sibling);
}

Statement Statement::previous_sibling() const {
  return statement_or_none(document_, document_->contents_->nestings[index_].previous_sibling);
}

Statement Statement::parent() const {
  return statement_or_none(document_, document_->contents_->nestings[index_].parent);
}

std::vector<Statement> Statement::decorators() const {
  std::vector<Statement> decorators;
  for (Statement above = previous_sibling(); above && above.header() == Kind::decorator;
       above = above.previous_sibling()) {
    decorators.push_back(above);
  }
  std::reverse(decorators.begin(), decorators.end());
  return decorators;
}

Document::Document(std::unique_ptr<Contents> contents) : contents_(std::move(contents)) {}

Document::~Document() = default;

std::shared_ptr<const Document> Document::parse(std::string text) {
  auto contents = std::make_unique<Contents>();
  contents->text = std::move(text);
  contents->line_starts.push_back(0);
  contents->add_line_starts(0, contents->text.size());
  Scanner scanner(contents->text, 0, contents->statements, contents->comments);
  while (scanner.scan_line()) {
  }
  contents->lines.resize(contents->statements.size());
  contents->complete();
  return std::shared_ptr<const Document>(new Document(std::move(contents)));
}

void Document::Contents::complete() {
  uint32_t id = 0;
  for (uint32_t index = 0; index < lines.size(); ++index) {
    if (lines[index]) continue;
    const Range range = statements[index].range;
    auto line = std::make_shared<Line>(text.substr(range.begin, range.end - range.begin),
                                       statements[index].header);
    while (id < statement_by_line_id.size() && statement_by_line_id[id] != no_statement) ++id;
    if (id == statement_by_line_id.size()) statement_by_line_id.emplace_back();
    statement_by_line_id[id] = index;
    line->id_ = id;
    lines[index] = std::move(line);
  }
  nestings = nest(statements);
}

std::string_view Document::text() const { return contents_->text; }

Block Document::body() const { return statement_count() > 0 ? Block(Statement(this, 0)) : Block(); }

uint32_t Document::statement_count() const { return contents_->statements.size(); }

Statement Document::statement_at(uint32_t offset) const {
  const auto& statements = contents_->statements;
  const auto after = std::partition_point(
      statements.begin(), statements.end(),
      [&](const ScannedStatement& statement) { return statement.range.begin <= offset; });
  return after == statements.begin() ? Statement()
                                     : Statement(this, after - statements.begin() - 1);
}

Statement Document::statement_of(const Line* line) const {
  if (line == nullptr || line->id_ >= contents_->statement_by_line_id.size()) return {};
  const uint32_t index = contents_->statement_by_line_id[line->id_];
  return index != no_statement && contents_->lines[index].get() == line ? Statement(this, index)
                                                                        : Statement();
}

std::optional<Range> Document::range(Span span) const {
  const Statement statement = statement_of(span.line);
  if (!statement) return std::nullopt;
  const uint32_t begin = statement.range().begin;
  return Range{begin + span.begin, begin + span.end};
}

std::span<const Range> Document::comments() const { return contents_->comments; }

std::unique_ptr<Line> parse_expression(std::string text) {
  return std::make_unique<Line>(std::move(text), Kind::expression_statement);
}

}  // namespace tvmscript::grammar
