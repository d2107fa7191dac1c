// Inferred types as hints beside the text, and as annotations in it.
#include <algorithm>

#include "analysis/python/bindings.h"
#include "analysis/python/words.h"
#include "analysis/tir/intrinsics.h"
#include "ir/buffer.h"
#include "ir/relax.h"
#include "server/features/given_values.h"
#include "server/features/language.h"
#include "server/features/printing.h"
#include "server/features/short_forms.h"
#include "server/features/values.h"

namespace tvmscript::server {
namespace {

using analysis::Value;
using grammar::Kind;
using grammar::Node;
using grammar::Statement;

bool is_in_relax_function(const NameIndex& index, Statement statement) {
  const ir::Function* function = function_defined_by(index, owner_of(statement));
  return function != nullptr && function->kind == ir::Function::Kind::relax;
}

// What the callee of `call` is in a dialect. Null for any other callee, and any other node.
const analysis::Name* dialect_callee(const NameIndex& index, Statement statement, Node call) {
  if (!call.is(Kind::call)) return nullptr;
  const std::optional<Reference> callee =
      index.reference_at(range_of(statement, call.callee()).end);
  return callee ? callee->dialect_name() : nullptr;
}

// Makes the hints of one statement.
class Hinter {
 public:
  Hinter(const Snapshot& snapshot, const NameIndex& index, Statement statement)
      : snapshot_(snapshot),
        index_(index),
        statement_(statement),
        is_brief_(snapshot.settings().hint_style == HintStyle::brief) {}

  std::optional<InlayHint> for_result() const {
    if (statement_.line().error() || statement_.node().return_annotation()) return std::nullopt;
    const ir::Function* function = function_defined_by(index_, statement_);
    if (function == nullptr || function->kind != ir::Function::Kind::relax ||
        function->type == nullptr) {
      return std::nullopt;
    }
    return for_type(statement_.range().end - 1, " -> ", function->type->result, true);
  }

  // A binding of a macro has a value for each expansion, and a hint only if they agree.
  std::optional<InlayHint> for_target(Node name) const {
    std::optional<InlayHint> agreed;
    for (const analysis::Definition* definition : index_.defined_at(name.span())) {
      std::optional<InlayHint> hint = for_value(range_of(statement_, name).end, definition->value);
      if (!hint || (agreed && agreed->label != hint->label)) return std::nullopt;
      agreed = std::move(hint);
    }
    return agreed;
  }

 private:
  std::optional<InlayHint> for_type(uint32_t offset, const std::string& lead, const ir::Type* type,
                                    bool may_annotate) const {
    if (type == nullptr || type->is(ir::Type::Kind::opaque)) return std::nullopt;
    InlayHint hint{offset, lead + (is_brief_ ? brief(type) : type_text(snapshot_, type, offset))};
    // A type that rests on example values does not hold for the script in general.
    if (may_annotate && script_at(snapshot_, offset)->assumptions.empty()) {
      if (const auto text = annotation_text(snapshot_, type, offset))
        hint.annotation = lead + *text;
    }
    return hint;
  }

  std::optional<InlayHint> for_value(uint32_t offset, const Value& value) const {
    const Node root = statement_.node();
    if (const ir::Expression* expression = value.expression()) {
      const bool may_annotate = root.targets().size() == 1 && root.target().is(Kind::name) &&
                                expression->is(ir::Expression::Kind::variable) &&
                                called_name(root.value()) != "meta_var" &&
                                is_in_relax_function(index_, statement_);
      return for_type(offset, ": ", expression->type, may_annotate);
    }
    if (!is_script_value(value) || states_its_type(root.value())) return std::nullopt;
    const ir::Buffer* buffer = value.buffer();
    const ir::DType dtype = buffer != nullptr ? buffer->dtype : value.scalar()->dtype;
    if (!dtype.is_known()) return std::nullopt;
    if (!is_brief_) return {{offset, ": " + value_type_text(snapshot_, value, offset)}};
    const bool has_shape = buffer != nullptr && !is_mutable_scalar(*buffer);
    const std::string shape = !has_shape ? "" : buffer->has_rank ? brief(buffer->shape) : "[...]";
    return {{offset, ": " + brief(dtype) + shape}};
  }

  // `T.int64()`, `T.Cast(...)`, `T.axis.spatial(...)` and `T.alloc_buffer(...)` need no hint.
  bool states_its_type(Node value) const {
    if (value.is(Kind::tuple))
      return value.size() > 0 && states_its_type(*value.children().begin());
    const analysis::Name* name = dialect_callee(index_, statement_, value);
    if (name == nullptr || name->path == "meta_var") return false;
    const auto* intrinsic = analysis::tir::find_intrinsic(name->path, snapshot_.analysis().version);
    return intrinsic == nullptr || analysis::python::has_word(intrinsic->signature, "dtype");
  }

  const Snapshot& snapshot_;
  const NameIndex& index_;
  Statement statement_;
  bool is_brief_;
};

// From the end of the target to the end of the annotation, if the type stays the same without it.
std::optional<grammar::Range> needless_annotation(const Snapshot& snapshot, const NameIndex& index,
                                                  Statement statement) {
  const Node root = statement.node();
  if (!root.is(Kind::annotated_assignment) || !root.value() || statement.line().error() ||
      !is_in_relax_function(index, statement) || has_mismatch(snapshot, statement)) {
    return std::nullopt;
  }
  const grammar::Range target = range_of(statement, root.target());
  const std::vector<const analysis::Definition*> defined = index.defined_at(root.target().span());
  const ir::Expression* variable = defined.empty() ? nullptr : defined.front()->value.expression();
  if (variable == nullptr || variable->type->is_opaque) return std::nullopt;
  const bool is_inferred = variable->bound_value != nullptr
                               ? variable->bound_value->type == variable->type
                               : called_name(root.value()) == "match_cast";
  const std::string_view text = statement.line().text();
  const size_t equals = text.find('=', root.annotation().span().end);
  const size_t end = text.find_last_not_of(" \t", equals - 1) + 1;
  const std::span<const grammar::Range> comments = statement.line().comments();
  if (!is_inferred || (!comments.empty() && comments.front().begin < root.value().span().begin)) {
    return std::nullopt;
  }
  return {{target.end, static_cast<uint32_t>(statement.range().begin + end)}};
}

}  // namespace

std::vector<InlayHint> inlay_hints(const Snapshot& snapshot, grammar::Range range) {
  const NameIndex index(snapshot.analysis());
  std::vector<InlayHint> hints;
  const auto add = [&](std::optional<InlayHint> hint) {
    if (hint && covers(range, hint->offset)) hints.push_back(std::move(*hint));
  };
  for (const Statement statement : statements_in(snapshot.document(), range)) {
    if (script_at(snapshot, statement.range().begin) == nullptr) continue;
    const Hinter hinter(snapshot, index, statement);
    const Node root = statement.node();
    // A model's signature is long, and its hint stands at the very end.
    if (is_function(statement) && covers(range, statement.range().end - 1))
      add(hinter.for_result());
    if (analysis::python::is_definition(statement)) add(given_values_hint(snapshot, statement));
    if (!root.is(Kind::assignment)) continue;
    for (const Node name : analysis::python::bound_names(root)) {
      if (name.span().end <= root.value().span().begin) add(hinter.for_target(name));
    }
  }
  return hints;
}

Edits added_annotations(const Snapshot& snapshot, grammar::Range range) {
  const std::vector<Statement> statements = statements_in(snapshot.document(), range);
  Edits edits;
  if (statements.empty()) return edits;
  const grammar::Range whole{statements.front().range().begin, statements.back().range().end};
  for (InlayHint& hint : inlay_hints(snapshot, whole)) {
    if (!hint.annotation.empty())
      edits.push_back({{hint.offset, hint.offset}, std::move(hint.annotation)});
  }
  return edits;
}

Edits removed_annotations(const Snapshot& snapshot, grammar::Range range) {
  const NameIndex index(snapshot.analysis());
  Edits edits;
  for (const Statement statement : statements_in(snapshot.document(), range)) {
    if (script_at(snapshot, statement.range().begin) == nullptr) continue;
    if (const auto annotation = needless_annotation(snapshot, index, statement))
      edits.push_back({*annotation});
  }
  return edits;
}

}  // namespace tvmscript::server
