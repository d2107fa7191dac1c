#include "analysis/migration/host_fields.h"

#include "analysis/migration/rules.h"

namespace tvmscript::analysis::migration {
namespace {

// An operator asks about both of its operands, so this bounds the work too.
constexpr int deepest_scalar = 10;

constexpr std::string_view scalar_modules =
    "tvm.tir tvm.tir.expr tvm.tir.op tvm.tirx tvm.tirx.expr tvm.tirx.op tvm.te";

constexpr std::string_view variable_givers =
    "Var DataflowVar var params emit emit_output emit_te match_cast all_vars bound_vars free_vars "
    "computable_at_compile_time";

// Of a `GlobalVar` or of a schedule's block, which have kept `.name_hint`.
constexpr std::string_view other_givers =
    "GlobalVar get_global_var get_global_vars add_func op functions functions_items get";

bool is_number(Node node) {
  if (node.is(Kind::unary)) node = node.operand();
  return node.is(Kind::integer) || node.is(Kind::floating);
}

}  // namespace

bool HostFields::migrate(Node attribute, Node parent, Statement place) {
  if (!rewriter_.reaches(Version::v26) || !names_.imports_tvm()) return false;
  const Node name = attribute.name();
  if (name.text() == "buffer_map") return migrate_buffer_map(attribute, parent, place);
  if (name.text() == "name_hint") migrate_name_hint(attribute, place);
  if (name.text() == "dtype" && is_scalar(attribute.value(), place)) {
    rewriter_.change(required, name, std::string(scalar_dtype_change));
    rewriter_.replace(name, "ty.dtype");
  }
  return false;
}

void HostFields::finish() {
  // An inner expression was met after the one around it.
  for (; !postponed_.empty(); postponed_.pop_back()) postponed_.back()();
}

void HostFields::migrate_name_hint(Node attribute, Statement place) {
  if (names_.defines_member("name_hint")) return;
  constexpr std::string_view message = ".name_hint of a variable is .name since TVM 0.26";
  const std::string_view giver = names_.giver_of(attribute.value(), place);
  if (is_one_of(giver, variable_givers)) {
    rewriter_.change(required, attribute.name(), std::string(message));
    rewriter_.replace(attribute.name(), "name");
  } else if (rewriter_.place.source.last < Version::v26 && !is_one_of(giver, other_givers)) {
    rewriter_.refuse(attribute.name(),
                     fmt::format("{}, unless this is a GlobalVar or a block", message));
  }
}

// A buffer is now itself the parameter.
bool HostFields::migrate_buffer_map(Node attribute, Node parent, Statement place) {
  const Node function = attribute.value();
  // The function is no longer evaluated, so it must not be a call.
  if (names_.defines_member("buffer_map") || function.text().find('(') != std::string_view::npos) {
    return false;
  }
  const Origin origin = names_.origin_of(function, place);
  const Node root = place.node();
  const bool is_stored =
      root.is(Kind::delete_statement) || (root.is(Kind::assignment) && parent != root.back() &&
                                          parent.span().end < root.back().span().begin);
  if (origin == Origin::other || is_stored) return false;
  const std::string message = "a buffer is its parameter in .params since TVM 0.26";

  if (parent.is(Kind::subscript) && parent.value() == attribute) {
    const Node key = parent.index();
    const bool is_primary = key.is(Kind::name) || key.is(Kind::subscript);
    if (!is_primary || (origin != Origin::tvm && names_.giver_of(key, place) != "params")) {
      return false;
    }
    postponed_.emplace_back([=, this] {
      rewriter_.change(required, attribute.name(), message);
      rewriter_.replace(rewriter_.document.range(parent.span()).value(), rewriter_.text(key));
    });
    return true;
  }

  if (origin != Origin::tvm || !parent.is(Kind::attribute) || parent.name().text() != "values") {
    return false;
  }
  const Node call = place.line().node_at(parent.span().begin, parent.span().end + 1);
  const Binding* tvm = names_.resolve("tvm", place).root;
  if (!call.is(Kind::call) || call.callee() != parent || tvm == nullptr) return false;
  const std::string test = imports_.spell("tvm.tirx.is_buffer_var", *tvm, place);
  postponed_.emplace_back([=, this] {
    rewriter_.change(required, attribute.name(), message);
    rewriter_.replace(
        rewriter_.document.range(call.span()).value(),
        fmt::format("[param for param in {}.params if {}(param)]", rewriter_.text(function), test));
  });
  return true;
}

bool HostFields::makes_scalar(std::string_view path) const {
  if (is_one_of(path, "tvm.ir.PrimExpr tvm.ir.expr.PrimExpr tvm.runtime.const")) return true;
  return is_one_of(parent_of(path), scalar_modules) &&
         changes_.find("scalar", last_name_of(path)) != nullptr;
}

bool HostFields::is_scalar(Node node, Statement place, int depth) const {
  if (++depth > deepest_scalar) return false;
  if (node.is(Kind::name)) return is_scalar_variable(node, place, depth);
  if (node.is(Kind::attribute)) return is_scalar_field(node, place);
  if (node.is(Kind::unary)) return is_scalar(node.operand(), place, depth);
  if (node.is(Kind::binary)) {
    // A scalar times a tensor is a tensor.
    if (is_number(node.left())) return is_scalar(node.right(), place, depth);
    return is_scalar(node.left(), place, depth) &&
           (is_number(node.right()) || is_scalar(node.right(), place, depth));
  }
  if (node.is(Kind::subscript)) {
    const Node list = node.value();
    return list.is(Kind::attribute) && is_one_of(list.name().text(), "shape strides indices") &&
           names_.origin_of(list.value(), place) == Origin::tvm &&
           !python::has_word(list.text(), "attrs");  // which hold plain integers now
  }
  if (!node.is(Kind::call)) return false;
  const Node callee = node.callee();
  if (callee.is(Kind::attribute) && callee.name().text() == "astype") {
    return is_scalar(callee.value(), place, depth);
  }
  // The type of a pointer has no dtype.
  return makes_scalar(names_.resolve(callee, place).path) &&
         !python::has_word(node.text(), "handle") && !python::has_word(node.text(), "PointerType");
}

bool HostFields::is_scalar_variable(Node name, Statement place, int depth) const {
  const Binding* binding = names_.find(name.text(), place);
  if (binding == nullptr || !binding->source || binding->is_import()) return false;
  // A binding in a branch that has ended may not be the one that holds.
  const Statement block = binding->statement.parent();
  const bool is_sure = binding->variable->bindings.size() == 1 || !block ||
                       place.range().begin < block.range_with_body().end;
  if (!is_sure) return false;
  const Node root = binding->statement.node();
  if (binding->source.is(Kind::parameter)) {
    const std::string path = names_.resolve(binding->source.annotation(), binding->statement).path;
    // Since 0.26 a buffer is a `Var` too, and has `.dtype`.
    const bool may_be_buffer = path.ends_with(".Var") && !is_under(path, "tvm.tir");
    return binding->source.op() == grammar::Operator::none && makes_scalar(path) && !may_be_buffer;
  }
  const bool is_whole = (root.is(Kind::assignment) || root.is(Kind::annotated_assignment)) &&
                        root.target().is(Kind::name) && root.target().text() == name.text();
  return is_whole && is_scalar(binding->source, binding->statement, depth);
}

bool HostFields::is_scalar_field(Node attribute, Statement place) const {
  const std::string_view field = attribute.name().text();
  if (names_.defines_member(field)) return false;
  const Origin origin = names_.origin_of(attribute.value(), place);
  if (is_one_of(field, "loop_var extent")) return origin != Origin::other;
  return origin == Origin::tvm &&
         is_one_of(field, "var value min base stride lanes condition elem_offset");
}

}  // namespace tvmscript::analysis::migration
