// Lines, which parse themselves when first read.
#include "grammar/syntax.h"

#include <array>
#include <thread>

#include "grammar/parser.h"
#include "grammar/unicode.h"

namespace tvmscript::grammar {

std::string_view to_string(Operator op) {
  static constexpr std::array<std::string_view, 33> spellings = {
      "",  "+",  "-", "*",  "@",  "/",      "//",  "%",      "**", "<<", ">>",
      "&", "|",  "^", "+",  "-",  "~",      "not", "and",    "or", "==", "!=",
      "<", "<=", ">", ">=", "is", "is not", "in",  "not in", "*",  "**", "/"};
  static_assert(spellings.size() == static_cast<size_t>(Operator::slash) + 1);
  return spellings[static_cast<size_t>(op)];
}

Line::Line(std::string text, Kind header) : extras_(std::make_unique<Extras>()), header_(header) {
  text_ = extras_->own_text = std::move(text);
}

Line::Line(std::string text, std::vector<NodeData> nodes, uint32_t root)
    : Line(std::move(text), nodes[root].kind >= Kind::decorator ? nodes[root].kind : Kind::absent) {
  state_.store(State::parsed, std::memory_order_relaxed);
  root_ = root;
  nodes_ = std::move(nodes);
}

void Line::parse_now() const {
  thread_local Parser parser;
  // Threads that meet here each parse the line, and the first to finish keeps its result.
  ParsedLine parsed = parser.parse(text_, header_);
  State expected = State::unparsed;
  if (!state_.compare_exchange_strong(expected, State::parsing, std::memory_order_acquire)) {
    while (state_.load(std::memory_order_acquire) != State::parsed) std::this_thread::yield();
    return;
  }
  nodes_ = std::move(parsed.nodes);
  root_ = nodes_.size() - 1;
  const bool has_extras = !parsed.comments.empty() || parsed.mistake || parsed.has_non_ascii_names;
  if (has_extras && extras_ == nullptr) extras_ = std::make_unique<Extras>();
  if (has_extras) extras_->comments = std::move(parsed.comments);
  if (parsed.mistake) {
    const Range range = parsed.mistake->range;
    extras_->error = {{this, range.begin, range.end}, std::move(parsed.mistake->message)};
  }
  if (parsed.has_non_ascii_names) normalize_names();
  state_.store(State::parsed, std::memory_order_release);
}

void Line::normalize_names() const {
  for (NodeData& node : nodes_) {
    if (node.kind != Kind::name) continue;
    const std::string_view written = Node(this, &node).written_text();
    std::string normalized = normalized_name(written);
    if (normalized == written) continue;
    node.flags |= static_cast<uint8_t>(Flag::is_normalized);
    node.first_child = extras_->normalized_names.size();
    extras_->normalized_names.push_back(std::move(normalized));
  }
}

std::span<const Range> Line::comments() const {
  parse();
  return extras_ != nullptr ? extras_->comments : std::span<const Range>();
}

Node Line::node_at(uint32_t begin, uint32_t end) const {
  Node node = root();
  for (size_t index = 0; index < node.size();) {
    const Node child = node[index++];
    if (child && child.span().begin <= begin && end <= child.span().end) {
      node = child;
      index = 0;
    }
  }
  return node;
}

}  // namespace tvmscript::grammar
