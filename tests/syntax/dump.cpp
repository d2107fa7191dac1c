// Writes the syntax of Python texts as JSON, for the tests that compare it with Python's own.
// Each text arrives on standard input after a line with its size; each answer is one line.
#include <fmt/core.h>

#include <iostream>
#include <string>

#include "grammar/document.h"
#include "grammar/literals.h"

namespace tvmscript::grammar {
namespace {

std::string hexadecimal(const std::optional<std::string>& text) {
  if (!text) return "null";
  std::string digits = "\"";
  for (const char byte : *text) digits += fmt::format("{:02x}", static_cast<uint8_t>(byte));
  return digits + '"';
}

std::string value_of(Node node, Node owner) {
  switch (node.kind()) {
    case Kind::integer:
      return integer_value(node) ? std::to_string(*integer_value(node)) : "null";
    case Kind::floating:
      return fmt::format("\"{}\"", floating_value(node));
    case Kind::string:
      return hexadecimal(string_value(node));
    case Kind::string_text:
      return hexadecimal(string_text_value(node, owner));
    default:
      return "null";
  }
}

// [kind, operator, flags, parentheses, begin, end, value, [children]]
void write(std::string& out, Node node, uint32_t base, Node owner) {
  if (!owner && node.is(Kind::formatted_string)) owner = node;
  int flags = 0;
  for (int bit = 1; bit < 256; bit *= 2) flags |= node.has(static_cast<Flag>(bit)) ? bit : 0;
  out += fmt::format("[{},\"{}\",{},{},{},{},{},[", static_cast<int>(node.kind()),
                     to_string(node.op()), flags, node.parentheses(), base + node.span().begin,
                     base + node.span().end, value_of(node, owner));
  for (const Node child : node.children()) {
    if (out.back() != '[') out += ',';
    write(out, child, base, owner);
  }
  out += "]]";
}

// [[node, block]...]
void write(std::string& out, Block block) {
  out += '[';
  for (const Statement statement : block) {
    out += out.back() == '[' ? "[" : ",[";
    write(out, statement.node(), statement.range().begin, {});
    out += ',';
    write(out, statement.body());
    out += ']';
  }
  out += ']';
}

std::string dump(std::string text) {
  const auto document = Document::parse(std::move(text));
  for (const Statement statement : document->body()) {
    for (const SyntaxError& error : document->syntax_errors(statement)) {
      const Position position =
          document->position(document->range(error.span)->begin, Encoding::utf8);
      return fmt::format(R"({{"line":{},"error":{}}})", position.line + 1,
                         hexadecimal(error.message));
    }
  }
  std::string out = R"({"comments":[)";
  for (const Range comment : document->comments()) {
    out += fmt::format("{}[{},{}]", out.back() == '[' ? "" : ",", comment.begin, comment.end);
  }
  out += R"(],"body":)";
  write(out, document->body());
  return out + '}';
}

}  // namespace
}  // namespace tvmscript::grammar

int main() {
  for (size_t size = 0; std::cin >> size && std::cin.ignore();) {
    std::string text(size, '\0');
    std::cin.read(text.data(), static_cast<std::streamsize>(size));
    std::cout << tvmscript::grammar::dump(std::move(text)) << '\n';
  }
}
