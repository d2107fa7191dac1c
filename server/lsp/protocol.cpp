// Converts positions, ranges, edits and markup. Position encodings are dealt with here alone.
#include "server/lsp/protocol.h"

#include <fmt/core.h>

#include <algorithm>

#include "server/text/unicode.h"

namespace tvmscript::server {
namespace {

[[noreturn]] void refuse(std::string_view path, std::string_view expected) {
  throw ProtocolError(ErrorCode::invalid_params, fmt::format("`{}` must be {}", path, expected));
}

uint32_t coordinate(const Json& position, std::string_view name) {
  const Json& value = lookup(position, name);
  if (!value.is_number_unsigned()) refuse(name, "an integer that is not negative");
  return std::min<uint64_t>(value.get<uint64_t>(), INT32_MAX);
}

// To a client that leaves a byte-order mark in the text, it is a character like any other.
uint32_t width_of_mark(const grammar::Document& document, uint32_t line,
                       grammar::Encoding encoding) {
  if (line > 0 || document.line_range(0).begin == 0) return 0;
  return encoding == grammar::Encoding::utf8 ? byte_order_mark.size() : 1;
}

std::string escaped_markdown(std::string_view text) {
  std::string result;
  for (const char byte : text) {
    if (std::string_view("\\`*_[]<>&#~|!$").find(byte) != std::string_view::npos) result += '\\';
    result += byte == '\n' || byte == '\r' ? ' ' : byte;
  }
  return result;
}

std::string fenced(std::string_view code) {
  std::string fence = "```";
  while (code.find(fence) != std::string_view::npos) fence += fence;
  return fmt::format("{0}python\n{1}\n{0}", fence, code);
}

Json text_edits(const Client& client, const grammar::Document& text, const Edits& edits) {
  Json list = Json::array();
  for (const grammar::Edit& edit : edits) {
    list.push_back({{"range", client.to_json(text, edit.range)}, {"newText", edit.text}});
  }
  return list;
}

}  // namespace

const Json& lookup(const Json& json, std::string_view path) {
  static const Json null;
  const size_t slash = path.find('/');
  const auto found = json.find(path.substr(0, slash));
  if (found == json.end()) return null;
  return slash == std::string_view::npos ? *found : lookup(*found, path.substr(slash + 1));
}

const std::string& string_at(const Json& json, std::string_view path) {
  const Json& value = lookup(json, path);
  if (!value.is_string()) refuse(path, "a string");
  return value.get_ref<const std::string&>();
}

int integer_at(const Json& json, std::string_view path) {
  const Json& value = lookup(json, path);
  if (!value.is_number_integer()) refuse(path, "an integer");
  return value.get<int>();
}

const Json& array_at(const Json& json, std::string_view path) {
  const Json& value = lookup(json, path);
  if (!value.is_array()) refuse(path, "an array");
  return value;
}

bool Client::has(std::string_view path) const {
  const Json& value = lookup(capabilities, path);
  return !value.is_null() && value != false;
}

bool Client::lists(std::string_view path, const Json& item) const {
  const Json& list = lookup(capabilities, path);
  return std::find(list.begin(), list.end(), item) != list.end();
}

uint32_t Client::offset(const grammar::Document& document, const Json& position) const {
  const uint32_t line = coordinate(position, "line"), column = coordinate(position, "character");
  if (line >= document.line_count()) return document.size();
  const uint32_t mark = width_of_mark(document, line, encoding);
  return column < mark ? 0 : document.offset({line, column - mark}, encoding);
}

grammar::Range Client::range(const grammar::Document& document, const Json& range) const {
  const uint32_t start = offset(document, lookup(range, "start"));
  const uint32_t end = offset(document, lookup(range, "end"));
  return {std::min(start, end), std::max(start, end)};
}

grammar::Position Client::position(const grammar::Document& document, uint32_t offset) const {
  grammar::Position position = document.position(offset, encoding);
  if (offset > 0) position.column += width_of_mark(document, position.line, encoding);
  return position;
}

// An initializer list would first make an array of each pair, at three times the cost.
Json Client::to_json(const grammar::Document& document, uint32_t offset) const {
  const grammar::Position at = position(document, offset);
  Json json;
  json["line"] = at.line;
  json["character"] = at.column;
  return json;
}

Json Client::to_json(const grammar::Document& document, grammar::Range range) const {
  Json json;
  json["start"] = to_json(document, range.begin);
  json["end"] = to_json(document, range.end);
  return json;
}

uint32_t Request::offset() const { return offset(lookup(params, "position")); }

uint32_t Request::offset(const Json& position) const {
  const Source& source = snapshot().source();
  return source.from_part(open.part, client->offset(source.part(open.part), position));
}

grammar::Range Request::range() const {
  const uint32_t start = offset(lookup(params, "range/start"));
  const uint32_t end = offset(lookup(params, "range/end"));
  return {std::min(start, end), std::max(start, end)};
}

grammar::Range Request::whole_range() const {
  const Source& source = snapshot().source();
  return {source.from_part(open.part, 0),
          source.from_part(open.part, source.part(open.part).size())};
}

bool Request::holds(grammar::Range range) const {
  return snapshot().source().to_part(range).part == open.part;
}

const std::string& Request::uri_at(grammar::Range range) const {
  return (*open.buffers)[snapshot().source().to_part(range).part].uri;
}

std::pair<grammar::Position, grammar::Position> Request::positions(grammar::Range range) const {
  const Source::PartRange found = snapshot().source().to_part(range);
  const grammar::Document& text = snapshot().source().part(found.part);
  return {client->position(text, found.range.begin), client->position(text, found.range.end)};
}

Json Request::to_json(grammar::Range range) const {
  const Source::PartRange found = snapshot().source().to_part(range);
  return client->to_json(snapshot().source().part(found.part), found.range);
}

Json Request::to_json(const Location& location) const {
  for (const OpenDocument& other : workspace.documents) {
    const Source& source = other.snapshot->source();
    if (source.document() != location.document) continue;
    const Source::PartRange found = source.to_part(location.range);
    return {{"uri", (*other.buffers)[found.part].uri},
            {"range", client->to_json(source.part(found.part), found.range)}};
  }
  return {{"uri", uri_of_path(location.path)},
          {"range", client->to_json(*location.document, location.range)}};
}

Json Request::to_json(const Edits& edits) const {
  const Source& source = snapshot().source();
  return text_edits(*client, source.part(open.part), source.part_edits(edits)[open.part]);
}

Json Request::workspace_edit(const Edits& edits) const {
  const Source& source = snapshot().source();
  const std::vector<Edits> by_part = source.part_edits(edits);
  Json changes = Json::object(), versioned = Json::array();
  for (uint32_t part = 0; part < by_part.size(); ++part) {
    if (by_part[part].empty() && part != open.part) continue;
    const Buffer& buffer = (*open.buffers)[part];
    changes[buffer.uri] = text_edits(*client, source.part(part), by_part[part]);
    versioned.push_back({{"textDocument", {{"uri", buffer.uri}, {"version", buffer.version}}},
                         {"edits", changes[buffer.uri]}});
  }
  return client->has("workspace/workspaceEdit/documentChanges")
             ? Json{{"documentChanges", versioned}}
             : Json{{"changes", changes}};
}

Json markup(const Client& client, std::string_view capability, std::string_view code,
            const std::vector<std::string>& paragraphs) {
  const bool is_markdown = client.lists(capability, "markdown");
  std::string text = is_markdown && !code.empty() ? fenced(code) : std::string(code);
  for (const std::string& paragraph : paragraphs) {
    if (!text.empty()) text += "\n\n";
    text += is_markdown ? escaped_markdown(paragraph) : paragraph;
  }
  return {{"kind", is_markdown ? "markdown" : "plaintext"}, {"value", text}};
}

}  // namespace tvmscript::server
