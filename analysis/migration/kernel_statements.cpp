// TensorIR's decorator, bindings and allocations.
#include "analysis/migration/rules.h"
#include "analysis/python/bindings.h"
#include "analysis/tir/scalars.h"
#include "grammar/node_queries.h"
#include "ir/scalar.h"

namespace tvmscript::analysis::migration {
namespace {

constexpr std::string_view mutable_scalars =
    "an immutable binding needs T.let since TVM 0.25, where a plain one is a mutable scalar";

// Calls that give a buffer, a new variable or a Python value, which a name merely stands for.
constexpr std::string_view declarations =
    "match_buffer alloc_buffer sblock_alloc_buffer decl_buffer buffer_decl Buffer buffer allocate "
    "allocate_const env_thread launch_thread meta_var var Var SizeVar size_var buffer_var handle "
    "ptr Ptr iter_var IterVar bind LetStmt let comm_reducer target Range";

// Whether `name = value` made a binding up to 0.24. Nothing if that cannot be told.
std::optional<bool> made_binding(Rewriter& rewriter, Node name, Node value) {
  const std::string path = value.is(Kind::call) ? rewriter.path_of(value.callee()) : "";
  if (!path.empty() &&
      (path.starts_with("T.axis.") || is_one_of(path.substr(path.rfind('.') + 1), declarations))) {
    return false;
  }
  if (path.starts_with("T."))
    return positional_count(value) > 0 || !tir::dtype_of_name(path.substr(2));
  if (is_sequence(value) || value.is(Kind::list_comprehension)) return false;
  if (value.is(Kind::attribute) && value.name().text() == "data") return false;
  const Value known = rewriter.value_before(Version::v25, name);
  if (!known.is_opaque()) return known.scalar() != nullptr;
  if (value.is(Kind::name) || value.is(Kind::call) || value.is(Kind::attribute))
    return std::nullopt;
  return true;
}

bool is_bound_immutably(Rewriter& rewriter, Node name, Node value) {
  const std::optional<bool> is_binding = made_binding(rewriter, name, value);
  if (is_binding == false || !rewriter.crosses(Version::v25, name, mutable_scalars)) return false;
  if (!is_binding) {
    rewriter.refuse(name, fmt::format("if {} is a scalar, write `{}: T.let`: {}", name.text(),
                                      name.text(), mutable_scalars));
  }
  return is_binding.has_value();
}

void migrate_binding(Rewriter& rewriter, Node statement) {
  const Node target = statement.target();
  const Node value = statement.back();
  const auto begin = [&](Node name) {
    rewriter.change(silent, name, std::string(mutable_scalars));
    return rewriter.alias_of("T");
  };
  if (statement.is(Kind::assignment) && is_sequence(target) && is_sequence(value)) {
    for (size_t index = 0; index < std::min(target.size(), value.size()); ++index) {
      if (!is_bound_immutably(rewriter, target[index], value[index])) continue;
      const std::string alias = begin(target[index]);
      rewriter.replace(value[index],
                       fmt::format("{}.bind({})", alias, rewriter.text(value[index])));
    }
  }
  if (!target.is(Kind::name) || !value) return;
  if (statement.is(Kind::assignment)) {
    if (!is_bound_immutably(rewriter, target, value)) return;
    const std::string alias = begin(target);
    return rewriter.replace(target, fmt::format("{}: {}.let", target.text(), alias));
  }
  const bool is_annotated = statement.is(Kind::annotated_assignment);
  const Node annotation = is_annotated ? statement.annotation() : Node();
  if (is_annotated && rewriter.path_of(annotation.is(Kind::subscript) ? annotation.value()
                                                                      : annotation) == "T.let") {
    return;
  }
  if (!rewriter.crosses(Version::v25, target, mutable_scalars)) return;
  const std::string alias = begin(target);
  if (is_annotated) {
    return rewriter.replace(annotation,
                            fmt::format("{}.let[{}]", alias, rewriter.text(annotation)));
  }
  // `x += e` bound a new `x` too.
  const bool is_compound = value.size() > 0 && !value.is(Kind::call) &&
                           !value.is(Kind::subscript) && value.parentheses() == 0;
  const std::string operand = rewriter.text(value);
  rewriter.replace(statement, fmt::format("{0}: {1}.let = {0} {2} {3}", target.text(), alias,
                                          grammar::to_string(statement.op()),
                                          is_compound ? "(" + operand + ")" : operand));
}

// The pointer that `T.allocate` gave is now the `data` of a buffer.
bool migrate_allocation(Rewriter& rewriter, Node call, Node name) {
  const std::string message = "T.allocate is T.alloc_buffer since TVM 0.24";
  const Node condition = argument_of(call, 3, "condition");
  const size_t change = rewriter.change(required, call.callee(), message);
  if (!name.is(Kind::name) || positional_count(call) > 3 ||
      (condition && !condition.is(Kind::true_literal)) ||
      !rewriter.respell(call.callee(), "T.alloc_buffer")) {
    rewriter.refuse(call.callee(), message + ", which takes no condition");
    return false;
  }
  if (condition) rewriter.remove_argument(call, keyword_of(call, "condition"));
  if (const Node extents = keyword_of(call, "extents")) rewriter.replace(extents.name(), "shape");
  if (positional_count(call) == 3)
    rewriter.replace(argument_at(call, 2), "scope=" + rewriter.text(argument_at(call, 2)));
  rewriter.place.substitutions[name.text()] = {fmt::format("{}.data", name.text()), change};
  return true;
}

// Whether a name that `with` kept to its block would hide another from what follows the block.
bool would_hide(Statement statement, std::string_view name, Statement function) {
  bool is_used_later = false;
  for (Statement later = statement.next_sibling(); later && !is_used_later;
       later = later.next_sibling()) {
    is_used_later = python::has_word(later.document().slice(later.range_with_body()), name);
    const std::vector<Node> bound = python::bound_names(later.node());
    const auto is_it = [&](Node each) { return each.text() == name; };
    if (std::ranges::any_of(bound, is_it) && !python::refers_to(later.node().back()[0], name)) {
      return false;
    }
  }
  if (!is_used_later) return false;
  for (Statement at = statement; at && at != function;) {
    at = at.previous_sibling() ? at.previous_sibling() : at.parent();
    const bool is_closed = at.header() == Kind::with_header && at.parent() == statement.parent();
    if (!is_closed && python::has_word(at.line().text(), name)) return true;
  }
  return false;
}

// Turns `with call as name:` into `name = call`, and moves the block out.
void unwrap(Rewriter& rewriter, Statement statement) {
  const grammar::Document& document = rewriter.document;
  const auto place_of = [&](uint32_t offset) {
    return document.position(offset, grammar::Encoding::utf8);
  };
  const Node item = statement.node()[0];
  const Statement first = statement.body().front();
  const grammar::Position header = place_of(statement.range().begin);
  const uint32_t header_end = place_of(statement.range().end).line;
  const bool is_on_one_line = place_of(first.range().begin).line == header_end;
  rewriter.replace(statement.range(), (item.target() ? rewriter.text(item.target()) + " = " : "") +
                                          rewriter.text(item.value()) +
                                          (is_on_one_line ? ";" : ""));
  if (is_on_one_line) return;
  const uint32_t depth = place_of(first.range().begin).column;
  const uint32_t last = place_of(statement.range_with_body().end).line;
  for (uint32_t line = header_end + 1; line <= last; ++line) {
    const Range range = document.line_range(line);
    const size_t indent = document.slice(range).find_first_not_of(" \t");
    if (indent == std::string::npos || indent < depth || rewriter.starts_in_string(line)) continue;
    rewriter.replace({range.begin + header.column, range.begin + depth}, "");
  }
}

void migrate_with(Rewriter& rewriter, Statement statement) {
  for (const Node item : statement.node().children()) {
    const std::string path =
        item.value().is(Kind::call) ? rewriter.path_of(item.value().callee()) : "";
    if (!is_one_of(path, "T.allocate T.decl_buffer T.LetStmt T.let")) continue;
    if (path == "T.let" && !rewriter.reaches(Version::v25)) continue;
    const std::string message =
        fmt::format("`with {}` is a statement without a block since TVM 0.24", path);
    if (statement.node().size() > 1 || statement.body().empty() ||
        (item.target() && would_hide(statement, item.target().text(), rewriter.place.function))) {
      rewriter.refuse(item.value().callee(), message);
    } else if (path != "T.allocate" || migrate_allocation(rewriter, item.value(), item.target())) {
      if (path != "T.allocate") rewriter.change(required, item.value().callee(), message);
      unwrap(rewriter, statement);
    }
  }
}

void migrate_declaration(Rewriter& rewriter, Node statement) {
  const Node call = statement.back();
  const std::string path = call.is(Kind::call) ? rewriter.path_of(call.callee()) : "";
  if (path == "T.allocate") migrate_allocation(rewriter, call, statement.target());
  const std::string message = "a T.Buffer over existing data is T.decl_buffer since TVM 0.24";
  if (is_one_of(path, "T.Buffer T.buffer_decl") && argument_of(call, 2, "data") &&
      rewriter.place.source.last < Version::v24) {
    rewriter.change(required, call.callee(), message);
    if (!rewriter.respell(call.callee(), "T.decl_buffer")) rewriter.refuse(call.callee(), message);
  }
}

}  // namespace

bool calls_member(Statement definition, std::string_view member) {
  for (const Statement statement : definition.body()) {
    const Node root =
        statement.line().text().find(member) != std::string_view::npos ? statement.node() : Node();
    const Node call = root.is(Kind::with_header) ? root[0].value() : root.back();
    if (call.is(Kind::call) && call.callee().is(Kind::attribute) &&
        call.callee().name().text() == member) {
      return true;
    }
    if (calls_member(statement, member)) return true;
  }
  return false;
}

void migrate_kernel_decorator(Rewriter& rewriter, Statement decorator, Statement definition) {
  const Node node = decorator.node().value();
  if (!rewriter.reaches(Version::v25) || keyword_of(node, "s_tir")) return;
  const bool has_blocks = calls_member(definition, "block") || calls_member(definition, "sblock") ||
                          calls_member(definition, "sblock_alloc_buffer");
  const std::string message =
      "a schedulable kernel needs s_tir=True since TVM 0.25, where buffers else get a layout";
  if (!has_blocks && !rewriter.crosses(Version::v25, node, message)) return;
  rewriter.change(has_blocks ? required : silent, node, message);
  const uint32_t end = rewriter.document.range(node.span()).value().end;
  if (!node.is(Kind::call)) return rewriter.insert(end, "(s_tir=True)");
  if (node.size() == 1) return rewriter.insert(end - 1, "s_tir=True");
  rewriter.insert(rewriter.range(node.back()).end, ", s_tir=True");
}

void migrate_kernel_statement(Rewriter& rewriter, Statement statement) {
  const Node node = statement.node();
  if (!rewriter.reaches(Version::v24)) return;
  if (node.is(Kind::with_header)) migrate_with(rewriter, statement);
  if (node.is(Kind::assignment)) migrate_declaration(rewriter, node);
  const bool is_binding = node.is(Kind::assignment) || node.is(Kind::annotated_assignment) ||
                          node.is(Kind::augmented_assignment);
  if (is_binding && rewriter.may_cross(Version::v25)) migrate_binding(rewriter, node);

  // `T.ret` was an expression, and `T.Return` is a statement.
  const Node call = node.is(Kind::expression_statement) ? node.value() : Node();
  if (rewriter.reaches(Version::v26) && call.is(Kind::call) &&
      argument_at(call, 0).is(Kind::call) && rewriter.path_of(call.callee()) == "T.evaluate" &&
      rewriter.path_of(argument_at(call, 0).callee()) == "T.ret") {
    rewriter.replace(call, rewriter.text(argument_at(call, 0)));
  }
}

}  // namespace tvmscript::analysis::migration
