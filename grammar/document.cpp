// Documents, and the way from one statement to another.
#include "grammar/document.h"

#include <algorithm>
#include <numeric>

#include "grammar/characters.h"
#include "grammar/contents.h"

namespace tvmscript::grammar {

const Line& Document::line_past_first_run(uint32_t index) const {
  return *contents_->lines.stored(index);
}

std::shared_ptr<const Line> Statement::shared_line() const {
  return document_->contents_->lines.stored(index_);
}

Span Statement::span() const { return {&line(), 0, static_cast<uint32_t>(line().text().size())}; }

Range Statement::range() const { return document_->contents_->statements[index_].range; }

Range Statement::range_with_body() const { return {range().begin, last_descendant().range().end}; }

Statement Statement::first_decorator() const {
  Statement first = *this;
  for (Statement above = previous_sibling(); above && above.header() == Kind::decorator;
       above = above.previous_sibling()) {
    first = above;
  }
  return first;
}

Decorators Statement::decorators() const { return {first_decorator(), *this}; }

Document::Document(std::unique_ptr<Contents> contents)
    : contents_(std::move(contents)),
      nestings_(contents_->structure->nestings),
      first_lines_(contents_->lines.first_run()) {}

Document::~Document() = default;

std::shared_ptr<const Document> Document::parse(std::string text) {
  std::vector<uint32_t> line_starts{0};
  add_line_starts(text, {0, static_cast<uint32_t>(text.size())}, line_starts);
  Scan scan;
  scan.statements.reserve(line_starts.size());
  for (Scanner scanner(text, 0, scan.statements, scan.comments); scanner.scan_line();) {
  }
  const auto stored_text = std::make_shared<const std::string>(std::move(text));
  Contents::Lines lines = Contents::lines_in_one_block(stored_text, scan.statements);
  std::vector<uint32_t> statement_by_line_id(lines.size());
  std::iota(statement_by_line_id.begin(), statement_by_line_id.end(), 0);

  auto contents = std::make_unique<Contents>();
  contents->set_structure(scan.statements, std::move(statement_by_line_id));
  contents->is_all_ascii = has_only_ascii(*stored_text);
  contents->text = PieceTable<std::string>(stored_text);
  contents->line_starts = PieceTable(std::move(line_starts));
  contents->comments = PieceTable(std::move(scan.comments));
  contents->statements = PieceTable(std::move(scan.statements));
  contents->lines = PieceTable(std::move(lines));
  return std::shared_ptr<const Document>(new Document(std::move(contents)));
}

Document::Contents::Lines Document::Contents::lines_in_one_block(
    std::shared_ptr<const std::string> text, std::span<const ScannedStatement> all) {
  struct Store {
    std::shared_ptr<const std::string> text;
    std::vector<Line> lines;
  };
  const auto store = std::make_shared<Store>(Store{std::move(text), std::vector<Line>(all.size())});
  Lines lines;
  lines.reserve(all.size());
  for (Line& line : store->lines) {
    line.id_ = lines.size();
    line.text_ = part_of(*store->text, all[line.id_].range);
    line.header_ = all[line.id_].header;
    lines.emplace_back(store, &line);
  }
  return lines;
}

std::shared_ptr<const Line> Document::Contents::new_line(std::string_view text,
                                                         const ScannedStatement& statement,
                                                         uint32_t id) {
  auto line = std::make_shared<Line>(std::string(part_of(text, statement.range)), statement.header);
  line->id_ = id;
  return line;
}

void Document::Contents::set_structure(std::span<const ScannedStatement> all,
                                       std::vector<uint32_t> statement_by_line_id) {
  structure =
      std::make_shared<const Structure>(Structure{nest(all), std::move(statement_by_line_id)});
  lookahead = longest_lookahead(all);
}

std::string_view Document::text() const {
  const std::span<const char> whole = contents_->joined_text.of(contents_->text);
  return {whole.data(), whole.size()};
}

bool Document::is_all_ascii() const { return contents_->is_all_ascii; }

uint32_t Document::size() const { return contents_->text.size(); }

std::string Document::slice(Range range) const {
  return contents_->text.copy({std::min(range.begin, size()), std::min(range.end, size())});
}

Document::Shared Document::shared_with(const Document& earlier) const {
  const Contents& other = *earlier.contents_;
  const auto [head, tail] = contents_->lines.shared_ends(other.lines);
  return {head, tail, contents_->structure == other.structure};
}

Block Document::body() const { return statement_count() > 0 ? Block(Statement(this, 0)) : Block(); }

uint32_t Document::statement_count() const { return contents_->statements.size(); }

Statement Document::statement_at(uint32_t offset) const {
  const uint32_t count = contents_->statements.count_before(
      [&](const ScannedStatement& statement) { return statement.range.begin <= offset; });
  return count == 0 ? Statement() : Statement(this, count - 1);
}

Statement Document::statement_of(const Line* line) const {
  const std::vector<uint32_t>& by_id = contents_->structure->statement_by_line_id;
  if (line == nullptr || line->id_ >= by_id.size()) return {};
  const Statement statement(this, by_id[line->id_]);
  return statement.index() != no_statement && &statement.line() == line ? statement : Statement();
}

std::optional<Range> Document::range(Span span) const {
  const Statement statement = statement_of(span.line);
  if (!statement) return std::nullopt;
  const uint32_t begin = statement.range().begin;
  return Range{begin + span.begin, begin + span.end};
}

std::span<const Range> Document::comments() const {
  return contents_->joined_comments.of(contents_->comments);
}

std::vector<Range> Document::comments_with(std::string_view part) const {
  std::vector<Range> found;
  std::string text;
  for (const Range comment : comments()) {
    text.clear();
    contents_->text.for_each_run(
        comment, [&](const char* first, const char* end) { text.append(first, end - first); });
    if (has_part(text, part)) found.push_back(comment);
  }
  return found;
}

std::unique_ptr<Line> parse_expression(std::string text) {
  return std::make_unique<Line>(std::move(text), Kind::expression_statement);
}

}  // namespace tvmscript::grammar
