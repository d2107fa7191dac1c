#include "grammar/shapes.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>

#include "grammar/limits.h"
#include "grammar/refusal.h"
#include "grammar/tree_sitter.h"

namespace tvmscript::grammar {
namespace {

using enum TokenKind;
using ShapeTree = std::shared_ptr<const std::vector<ShapeNode>>;

// A line of up to this many tokens is parsed in one piece.
constexpr uint32_t short_line = 6;

// Shared by all threads. It holds no text, so no result depends on what was parsed before.
class ShapeCache {
 public:
  ShapeTree find(const std::string& shape) {
    const std::lock_guard lock(mutex_);
    const auto found = trees_.find(shape);
    return found != trees_.end() ? found->second : nullptr;
  }

  void add(const std::string& shape, const ShapeTree& tree) {
    const size_t size = shape.size() + tree->size() * sizeof(ShapeNode);
    if (size > memory_for_shapes) return;
    const std::lock_guard lock(mutex_);
    if (bytes_ + size > memory_for_shapes) {
      trees_.clear();
      bytes_ = 0;
    }
    trees_.emplace(shape, tree);
    bytes_ += size;
  }

 private:
  std::mutex mutex_;
  std::unordered_map<std::string, ShapeTree> trees_;
  size_t bytes_ = 0;
};

// Never destroyed, because threads may still parse while the program exits.
ShapeCache& shape_cache() {
  static auto* const cache = new ShapeCache;
  return *cache;
}

bool is_opener(TokenKind kind) {
  return kind == open_parenthesis || kind == open_bracket || kind == open_brace ||
         kind == open_field;
}

// A name that follows one of these is not an operand.
bool introduces_name(TokenKind kind) {
  return kind == dot || kind == def_keyword || kind == class_keyword || kind == type_keyword;
}

class TreeBuilder {
 public:
  explicit TreeBuilder(const Tokens& tokens) : tokens_(tokens) {
    // In patterns and imports, one operand cannot stand for another.
    const TokenKind first = kind_at(0);
    is_verbatim_ = first == case_keyword || first == import_keyword || first == from_keyword ||
                   first == lazy_keyword;
    nodes_.reserve(tokens.list.size() + 2);
    pending_.reserve(short_line);
    starts_.reserve(tokens.list.size() + short_line);
  }

  std::vector<NodeData> build() && {
    add({0, static_cast<uint32_t>(tokens_.list.size() - 1)}, false);
    nodes_.push_back(pending_.back());
    return std::move(nodes_);
  }

 private:
  TokenKind kind_at(uint32_t index) const { return tokens_.list[index].kind; }

  // Leaves the tree of those tokens in `pending_`.
  void add(Range run, bool is_operand) {
    const size_t first_start = starts_.size();
    find_shape(run, is_operand);
    const ShapeTree tree = tree_of_shape(std::span(starts_).subspan(first_start));
    // An operand is parsed as a statement, which is of no use around it.
    for (const ShapeNode& part : std::span(*tree).first(tree->size() - (is_operand ? 1 : 0))) {
      NodeData node = part.node;
      if (part.is_operand || node.kind != Kind::absent) {
        node.begin = starts_[first_start + node.begin];
        node.end = starts_[first_start + node.end];
      }
      if (part.is_operand && node.end > node.begin + 1) {
        add({node.begin, node.end}, true);
        pending_.back().parentheses += node.parentheses;
        continue;
      }
      if (part.is_operand) node.kind = leaf_kind(kind_at(node.begin));
      const bool is_one_token = node.kind == Kind::name || node.kind == Kind::string;
      if (is_one_token && node.end > node.begin + 1) throw unexpected(tokens_, node.begin + 1);
      node.first_child = nodes_.size();
      for (const NodeData& child : std::span(pending_).last(node.child_count)) {
        nodes_.push_back(child);
      }
      pending_.erase(pending_.end() - node.child_count, pending_.end());
      pending_.push_back(node);
    }
    starts_.resize(first_start);
  }

  // All operands look alike in a shape, but the tree of `f(a=2)` is not that of `f(1=2)`.
  bool fits(const ShapeTree& tree, std::span<const uint32_t> starts) const {
    return std::ranges::all_of(*tree, [&](const ShapeNode& part) {
      const Kind wanted = part.node.kind;
      return (wanted != Kind::name && wanted != Kind::string) ||
             leaf_kind(kind_at(starts[part.node.begin])) == wanted;
    });
  }

  // Sets `shape_`, and adds the first token of each of its words to `starts_`, and the end.
  void find_shape(Range run, bool is_operand) {
    const bool splits = !is_verbatim_ && (is_operand || run.end - run.begin > short_line);
    shape_.clear();
    for (uint32_t index = run.begin; index < run.end;) {
      const Token& token = tokens_.list[index];
      if (token.kind == invalid) throw unexpected(tokens_, index);
      starts_.push_back(index);
      const bool is_cut = splits && (index > run.begin || !is_operand) && starts_operand(index);
      const bool is_leaf = is_cut || leaf_kind(token.kind) != Kind::absent;
      shape_ += is_leaf ? static_cast<char>(name) : shape_of(token);
      index = is_cut ? end_of_trailers(token.next) : index + 1;
    }
    starts_.push_back(run.end);
  }

  // Whether what starts there would mean the same on a line of its own.
  bool starts_operand(uint32_t index) const {
    const TokenKind kind = kind_at(index);
    const TokenKind before = index > 0 ? kind_at(index - 1) : end;
    if (kind == name) return !introduces_name(before);
    return (kind == open_parenthesis || kind == open_bracket || kind == open_brace) &&
           leaf_kind(before) == Kind::absent && before != close && before != with_keyword &&
           before != broken_type_parameters;
  }

  // Steps over attributes, calls and subscripts.
  uint32_t end_of_trailers(uint32_t index) const {
    while (true) {
      if (kind_at(index) == dot && kind_at(index + 1) == name) {
        index += 2;
      } else if (kind_at(index) == open_parenthesis || kind_at(index) == open_bracket) {
        index = tokens_.list[index].next;
      } else {
        return index;
      }
    }
  }

  ShapeTree tree_of_shape(std::span<const uint32_t> starts) const {
    ShapeTree tree = is_verbatim_ ? nullptr : shape_cache().find(shape_);
    if (tree && fits(tree, starts)) return tree;
    const std::vector<Word> words = words_of_shape(starts);
    auto nodes = parse_words(words, shape_.size());
    if (!nodes) {
      const size_t viable = count_viable_words(words);
      const uint32_t index = starts[viable < words.size() ? words[viable].position : shape_.size()];
      // Only the line's first mistake is shown.
      throw tokens_.mistake ? unexpected(tokens_, index) : explain(tokens_, index, words, viable);
    }
    tree = std::make_shared<const std::vector<ShapeNode>>(std::move(*nodes));
    if (!is_verbatim_) shape_cache().add(shape_, tree);
    return tree;
  }

  // Between brackets, an item with the same kinds of tokens as the one before it is left out: a
  // model's signature has thousands. The commas of a lambda do not separate such items.
  std::vector<Word> words_of_shape(std::span<const uint32_t> starts) const {
    std::string exact_shape;
    const auto is_cut_group = [&](uint32_t position) {
      return shape_[position] == static_cast<char>(name) && is_opener(kind_at(starts[position]));
    };
    for (uint32_t position = 0; position < shape_.size(); ++position) {
      exact_shape += is_cut_group(position) ? '\xFF' : shape_of(tokens_.list[starts[position]]);
    }
    const std::string_view shape = exact_shape;
    const bool may_skip =
        !is_verbatim_ && shape.find(static_cast<char>(lambda_keyword)) == std::string_view::npos;
    std::vector<Word> words;
    int depth = 0;
    uint32_t item = 0;  // where it starts, as long as it holds no bracket or keyword; else 0
    for (uint32_t position = 0; position < shape.size(); ++position) {
      const TokenKind kind = is_cut_group(position) ? name : kind_at(starts[position]);
      Word& word = words.emplace_back(
          Word{is_cut_group(position) ? "0" : spelling_of(starts[position], position), position});
      if (kind == comma && item != 0 && may_skip) {
        const std::string_view repeated = shape.substr(item, position + 1 - item);
        for (; shape.substr(position + 1).starts_with(repeated); position += repeated.size()) {
          ++word.repeats;
        }
      }
      depth += is_opener(kind) || opens_string(kind) ? 1 : kind == close ? -1 : 0;
      if (depth > 0 && (is_opener(kind) || kind == comma)) {
        item = position + 1;
      } else if (leaf_kind(kind) == Kind::absent && kind != sign && kind != equals &&
                 kind != colon) {
        item = 0;
      }
    }
    return words;
  }

  // The author's own, except where grammar.js says otherwise.
  std::string_view spelling_of(uint32_t index, uint32_t position) const {
    const std::string_view text = tokens_.text_of(index);
    switch (kind_at(index)) {
      case string:
      case bytes:
        return "\"\"";
      case open_string:
      case open_template:
        return "f\"";
      case string_text:
        return "?";
      case close:
        return text.starts_with('"') || text.starts_with('\'') ? "\"" : text;
      case colon:
        return ":";
      case equals:
        return "=";
      case broken_part:
        return "$";
      case broken_type_parameters:
        return "[$]";
      case name:
        return position == 0 && soft_keyword_kind(text) != name ? "_" : text;
      default:
        return text;
    }
  }

  const Tokens& tokens_;
  bool is_verbatim_ = false;
  std::vector<NodeData> nodes_;
  std::vector<NodeData> pending_;  // nodes that wait for their parent
  std::vector<uint32_t> starts_;   // for each shape whose tree is being filled
  std::string shape_;
};

}  // namespace

std::vector<NodeData> build_tree(const Tokens& tokens) { return TreeBuilder(tokens).build(); }

}  // namespace tvmscript::grammar
