// Spells a shape as Python text, has tree-sitter parse that, and lists the tree's nodes.
#include "grammar/tree_sitter.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

extern "C" const TSLanguage* tree_sitter_python();

namespace tvmscript::grammar {
namespace {

// In the order of `Symbol`. tree-sitter binds `^` tighter than `&`, and Python the other way round,
// so each is spelled as the other. `/` stands for `*`, which tree-sitter might take for unpacking.
constexpr std::array<std::string_view, 20> spellings = {
    "a", ".a", "()", "[a]", "await ", "**",    "~",    "/",    "+",      "<<",
    "^", "&",  "|",  "==",  " not ",  " and ", " or ", " if ", " else ", " lambda:"};

constexpr std::array<std::pair<std::string_view, Kind>, 12> kinds = {{
    {"identifier", Kind::name},
    {"attribute", Kind::attribute},
    {"call", Kind::call},
    {"subscript", Kind::subscript},
    {"await", Kind::await},
    {"unary_operator", Kind::unary},
    {"not_operator", Kind::unary},
    {"binary_operator", Kind::binary},
    {"boolean_operator", Kind::boolean},
    {"comparison_operator", Kind::comparison},
    {"conditional_expression", Kind::conditional},
    {"lambda", Kind::lambda},
}};

Kind kind_of(TSNode node) {
  const std::string_view type = ts_node_type(node);
  for (const auto& [name, kind] : kinds) {
    if (name == type) return kind;
  }
  return Kind::error;
}

using Tree = std::unique_ptr<TSTree, decltype(&ts_tree_delete)>;

// Null for text with an error. Recovery is of no use here, and slow, so the parse stops at once.
Tree parse(std::string_view text) {
  thread_local const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser = [] {
    TSParser* created = ts_parser_new();
    ts_parser_set_language(created, tree_sitter_python());
    return decltype(parser)(created, ts_parser_delete);
  }();
  const auto read = [](void* payload, uint32_t offset, TSPoint, uint32_t* size) {
    const std::string_view whole = *static_cast<std::string_view*>(payload);
    const std::string_view rest = whole.substr(std::min<size_t>(offset, whole.size()));
    *size = rest.size();
    return rest.data();
  };
  const TSInput input{&text, read, TSInputEncodingUTF8, nullptr};
  const TSParseOptions options{nullptr, [](TSParseState* state) { return state->has_error; }};
  Tree tree(ts_parser_parse_with_options(parser.get(), nullptr, input, options), ts_tree_delete);
  if (!tree) ts_parser_reset(parser.get());
  if (tree && ts_node_has_error(ts_tree_root_node(tree.get()))) tree.reset();
  return tree;
}

TSNode only_expression(const Tree& tree) {
  return ts_node_child(ts_node_child(ts_tree_root_node(tree.get()), 0), 0);
}

// Walks with a stack of its own, because a long sum is as deep as it is long.
class StepWriter {
 public:
  StepWriter(std::string_view shape, std::vector<uint32_t> starts)
      : shape_(shape), starts_(std::move(starts)) {}

  std::vector<Step> write(TSNode root) && {
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    bool is_valid = enter(root);
    for (bool descends = true; is_valid && !open_.empty();) {
      if (descends && ts_tree_cursor_goto_first_child(&cursor)) {
        is_valid = enter(ts_tree_cursor_current_node(&cursor));
        continue;
      }
      leave();
      descends = ts_tree_cursor_goto_next_sibling(&cursor);
      if (descends) {
        is_valid = enter(ts_tree_cursor_current_node(&cursor));
      } else {
        ts_tree_cursor_goto_parent(&cursor);
      }
    }
    ts_tree_cursor_delete(&cursor);
    return is_valid ? std::move(steps_) : std::vector<Step>();
  }

 private:
  uint32_t symbol_at(uint32_t byte) const {
    return std::upper_bound(starts_.begin(), starts_.end(), byte) - starts_.begin() - 1;
  }

  // What spells only an operator, or a part of one, opens a step of kind `absent`.
  bool enter(TSNode node) {
    Step step{.begin = symbol_at(ts_node_start_byte(node)),
              .end = symbol_at(ts_node_end_byte(node) - 1) + 1};
    step.symbol = step.begin;
    const auto first = static_cast<Symbol>(shape_[step.begin]);
    if (first == Symbol::operand || step.end > step.begin + 1) {
      step.kind = kind_of(node);
    } else if (first == Symbol::comparison) {
      step.kind = Kind::comparison_operator;
    } else if (!open_.empty()) {
      open_.back().symbol = step.begin;
    }
    open_.push_back(step);
    return step.kind != Kind::error;
  }

  void leave() {
    const Step step = open_.back();
    open_.pop_back();
    if (step.kind == Kind::absent) return;
    // Python's `a or b or c` is one node.
    if (step.kind == Kind::boolean && !open_.empty() && open_.back().kind == Kind::boolean &&
        open_.back().begin == step.begin && shape_[step.end] == shape_[step.symbol]) {
      open_.back().child_count += step.child_count;
      return;
    }
    steps_.push_back(step);
    if (!open_.empty()) ++open_.back().child_count;
  }

  std::string_view shape_;
  std::vector<uint32_t> starts_;  // of each symbol in the spelled text
  std::vector<Step> open_;
  std::vector<Step> steps_;
};

}  // namespace

std::vector<Step> parse_shape(std::string_view shape) {
  std::string text;
  std::vector<uint32_t> starts;
  for (const char symbol : shape) {
    std::string_view spelling = spellings[static_cast<uint8_t>(symbol)];
    if (text.empty() && spelling[0] == ' ') spelling.remove_prefix(1);
    starts.push_back(text.size());
    text += spelling;
  }
  const Tree tree = parse(text + '\n');
  if (!tree) return {};
  return StepWriter(shape, std::move(starts)).write(only_expression(tree));
}

bool is_identifier(std::string_view word) {
  const Tree tree = parse(std::string(word) + '\n');
  if (!tree || ts_node_child_count(ts_tree_root_node(tree.get())) != 1) return false;
  const TSNode name = only_expression(tree);
  return kind_of(name) == Kind::name &&
         ts_node_end_byte(name) - ts_node_start_byte(name) == word.size();
}

}  // namespace tvmscript::grammar
