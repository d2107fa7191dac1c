// TensorIR's calls and subscripts whose arguments changed.
#include <charconv>

#include "analysis/migration/rules.h"
#include "grammar/node_queries.h"
#include "ir/buffer.h"
#include "ir/scalar.h"

namespace tvmscript::analysis::migration {
namespace {

using grammar::Operator;

// `4`, or `T.int64(4)`.
std::optional<int64_t> integer_of(const Rewriter& rewriter, Node node) {
  if (node.is(Kind::call) && rewriter.path_of(node.callee()).starts_with("T.int"))
    node = argument_at(node, 0);
  if (!node.is(Kind::integer)) return std::nullopt;
  int64_t value = 0;
  const char* end = node.text().data() + node.text().size();
  const auto read = std::from_chars(node.text().data(), end, value);
  return read.ptr == end && read.ec == std::errc() ? std::optional(value) : std::nullopt;
}

// `i * 4 + 8` as the text `i * 4` and the number 8.
std::pair<std::string_view, int64_t> split_offset(const Rewriter& rewriter, Node node) {
  if (const auto whole = node ? integer_of(rewriter, node) : 0) return {"", *whole};
  const bool is_sum = node.is(Kind::binary) && node.op() == Operator::add;
  const auto offset = is_sum ? integer_of(rewriter, node.right()) : std::nullopt;
  return offset ? std::pair(node.left().text(), *offset) : std::pair(node.text(), int64_t{0});
}

std::optional<int64_t> lanes_of_slice(const Rewriter& rewriter, Node slice) {
  const auto step = slice.step() ? integer_of(rewriter, slice.step()) : 1;
  if (!slice.upper() || step.value_or(0) <= 0) return std::nullopt;
  auto [lower_text, lower] = split_offset(rewriter, slice.lower());
  const auto [upper_text, upper] = split_offset(rewriter, slice.upper());
  if (slice.lower() && upper_text == slice.lower().text())
    std::tie(lower_text, lower) = std::pair(upper_text, 0);
  if (lower_text != upper_text || upper <= lower) return std::nullopt;
  return (upper - lower - 1) / *step + 1;
}

// The "x4" or "xvscalex4" of the vector that `index` picks.
std::optional<std::string> lanes_suffix(const Rewriter& rewriter, Node index) {
  if (!index.is(Kind::call) || !is_one_of(rewriter.path_of(index.callee()), "T.Ramp T.ramp"))
    return {};
  const Node lanes = argument_of(index, 2, "lanes");
  if (const auto count = integer_of(rewriter, lanes)) return fmt::format("x{}", *count);
  if (!lanes.is(Kind::binary) || lanes.op() != Operator::multiply) return {};
  for (const size_t side : {0, 1}) {
    const auto factor = integer_of(rewriter, lanes[1 - side]);
    if (factor && rewriter.path_of(lanes[side][0]) == "T.vscale") {
      return fmt::format("xvscalex{}", *factor);
    }
  }
  return {};
}

void migrate_masked_access(Rewriter& rewriter, Node call) {
  const bool is_load = call.callee().name().text() == "vload";
  const Node keyword = keyword_of(call, "predicate");
  const Node mask = argument_of(call, 2, "predicate");
  if (!mask) return;
  const std::string_view name = is_load ? "masked_load" : "masked_store";
  const std::string message =
      fmt::format("{} with predicate= is T.{} since TVM 0.27", call.callee().name().text(), name);
  const Node where = keyword ? keyword.name() : mask;
  rewriter.change(required, where, message);
  if (mask.is(Kind::none_literal)) return rewriter.remove_argument(call, keyword ? keyword : mask);

  const Node begin = argument_of(call, 0, "begin");
  const std::string alias = rewriter.alias_of("T");
  if (!begin || alias.empty() || call.text().find('#') != std::string_view::npos) {
    return rewriter.refuse(where, message);
  }
  const grammar::Nodes indices = is_sequence(begin) ? begin.children() : grammar::Nodes(begin, 1);
  std::string arguments = rewriter.text(call.callee().value());
  const Node second = argument_of(call, 1, is_load ? "dtype" : "value");
  if (is_load) {
    const ir::Buffer* buffer = rewriter.value_before(Version::v27, call.callee().value()).buffer();
    const auto lanes =
        indices.empty() ? std::nullopt : lanes_suffix(rewriter, indices[indices.size() - 1]);
    if (second || !lanes || buffer == nullptr || !buffer->dtype.is_known() ||
        buffer->dtype.is_vector()) {
      return rewriter.refuse(where, message + ", which needs the dtype of the loaded vector");
    }
    arguments = fmt::format("\"{}{}\", {}", ir::to_string(buffer->dtype), *lanes, arguments);
  } else if (second) {
    arguments += ", " + rewriter.text(second);
  }
  for (const Node index : indices) arguments += ", " + rewriter.text(index);
  rewriter.replace(call, fmt::format("{}.{}({}, {})", alias, name, arguments, rewriter.text(mask)));
}

void rename_keyword(Rewriter& rewriter, Node call, std::string_view path, std::string_view old_name,
                    std::string_view new_name) {
  const Node keyword = keyword_of(call, old_name);
  if (!keyword) return;
  rewriter.change(required, keyword.name(),
                  fmt::format("{}= of {} is {}= since TVM 0.26", old_name, path, new_name));
  rewriter.replace(keyword.name(), std::string(new_name));
}

// From 0.25 `byte_offset` stands before `scope`, so what follows needs its name.
void name_buffer_arguments(Rewriter& rewriter, Node call, std::string_view path) {
  constexpr size_t scope_position = 5;
  constexpr std::string_view names[] = {"scope", "align", "offset_factor"};
  const size_t count = positional_count(call);
  if (count <= scope_position || !rewriter.reaches(Version::v25)) return;
  const Node scope = call[scope_position + 1];
  const std::string message = fmt::format("{} takes byte_offset before scope since TVM 0.25", path);
  if (!scope.is(Kind::string) && !rewriter.crosses(Version::v25, scope, message)) return;
  if (count > scope_position + std::size(names)) return rewriter.refuse(scope, message);
  rewriter.change(required, scope, message);
  for (size_t index = scope_position; index < count; ++index) {
    const Node value = call[index + 1];
    rewriter.replace(value,
                     fmt::format("{}={}", names[index - scope_position], rewriter.text(value)));
  }
}

void migrate_raw_call(Rewriter& rewriter, Node call) {
  // The arguments come last but one in the old order, and second in the new.
  const bool is_old = keyword_of(call, "dtype") ||
                      (positional_count(call) >= 2 && argument_at(call, 0).is(Kind::string) &&
                       !is_sequence(argument_at(call, 1)) &&
                       string_of(argument_at(call, 0)).find('.') == std::string_view::npos);
  if (!is_old) return;
  if (keyword_of(call, "dtype")) return rename_keyword(rewriter, call, "T.Call", "dtype", "ret_ty");
  const std::string dtype = rewriter.text(argument_at(call, 0));
  rewriter.change(required, call.callee(), "T.Call takes its dtype as ret_ty= since TVM 0.26");
  rewriter.remove_argument(call, argument_at(call, 0));
  rewriter.insert(rewriter.range(call.back()).end, ", ret_ty=" + dtype);
}

void migrate_let(Rewriter& rewriter, Node call) {
  const Node variable = argument_of(call, 0, "v");
  const Node value = argument_of(call, 1, "value");
  const Node body = argument_of(call, 2, "body");
  const std::string message =
      fmt::format("T.let(...) is {} since TVM 0.25",
                  body ? "T.Let(body, where=...)" : "T.bind(value, var=...)");
  rewriter.change(required, call.callee(), message);
  if (!variable || !value || call.text().find('#') != std::string_view::npos ||
      !rewriter.respell(call.callee(), body ? "T.Let" : "T.bind")) {
    return rewriter.refuse(call.callee(), message);
  }
  const std::string callee = rewriter.text(call.callee());
  const std::string name = rewriter.text(variable);
  rewriter.replace(call, body ? fmt::format("{}({}, where={{{}: {}}})", callee, rewriter.text(body),
                                            name, rewriter.text(value))
                              : fmt::format("{}({}, var={})", callee, rewriter.text(value), name));
}

// `T.Buffer[shape, dtype]`, as early courses write it.
void migrate_buffer_brackets(Rewriter& rewriter, Node node) {
  const Node keys = node.index();
  const bool is_bare_tuple = keys.is(Kind::tuple) && !keys.has(grammar::Flag::has_own_parentheses);
  const bool is_shape = keys.is(Kind::tuple) && integer_of(rewriter, keys[1]);
  // Whether a second key that is a variable is a dtype or a dimension, only its value tells.
  if (keys.is(Kind::tuple) && !is_shape && !is_sequence(keys[0]) &&
      !(is_bare_tuple && keys[1].is(Kind::string))) {
    return;
  }
  const std::string_view text = node.line()->text();
  const auto open =
      static_cast<uint32_t>(text.find('[', node.value().span().end) - node.span().begin);
  const Range whole = rewriter.document.range(node.span()).value();
  const bool needs_tuple = is_shape && is_bare_tuple;
  if (!is_shape && keys.is(Kind::tuple) && !is_bare_tuple) return;
  rewriter.change(cosmetic, node.value(), "T.Buffer[...] is now T.Buffer(...)");
  rewriter.replace({whole.begin + open, whole.begin + open + 1}, needs_tuple ? "((" : "(");
  rewriter.replace({whole.end - 1, whole.end}, needs_tuple ? "))" : ")");
}

bool is_used_as_value(const Rewriter& rewriter, Node node, Node parent) {
  if (parent.is(Kind::binary) || parent.is(Kind::unary) || parent.is(Kind::comparison)) return true;
  if (parent.is(Kind::call)) {
    const std::string path = rewriter.path_of(parent.callee());
    return path.starts_with("T.") && path.rfind('.') == 1 &&
           !is_one_of(path, "T.reads T.writes T.match_buffer T.meta_var T.realize T.address_of");
  }
  if (node != parent.back()) return false;
  if (parent.is(Kind::annotated_assignment) || parent.is(Kind::augmented_assignment)) return true;
  // From 0.25 a name that is given a slice stands for the region.
  return parent.is(Kind::assignment) &&
         (parent.target().is(Kind::subscript) || rewriter.place.source.last < Version::v25);
}

void migrate_vector_slice(Rewriter& rewriter, Node node, Node parent) {
  const Node slice = node.index().is(Kind::tuple) ? node.index().back() : node.index();
  if (!slice.is(Kind::slice) || !is_used_as_value(rewriter, node, parent)) return;
  if (rewriter.value_before(Version::v27, node.value()).buffer() == nullptr) return;
  const std::string message = "a slice is no vector since TVM 0.27; the index is a T.Ramp";
  const auto lanes = lanes_of_slice(rewriter, slice);
  rewriter.change(required, node, message);
  const std::string alias = rewriter.alias_of("T");
  if (!lanes || alias.empty()) return rewriter.refuse(slice, message);
  const std::string base = slice.lower() ? rewriter.text(slice.lower()) : "0";
  const std::string step = slice.step() ? rewriter.text(slice.step()) : "1";
  rewriter.replace(
      slice, *lanes == 1 ? base : fmt::format("{}.Ramp({}, {}, {})", alias, base, step, *lanes));
}

void report_handle_as_extent(Rewriter& rewriter, Node argument) {
  for (const Node item :
       is_sequence(argument) ? argument.children() : grammar::Nodes(argument, 1)) {
    if (!item.is(Kind::name)) continue;
    const ir::Scalar* scalar = rewriter.value_before(Version::v26, item).scalar();
    if (scalar == nullptr || !scalar->dtype.is_handle()) continue;
    rewriter.refuse(item,
                    fmt::format("{} is a handle, which is no size, stride or offset since TVM "
                                "0.26; give it an integer type",
                                item.text()));
  }
}

}  // namespace

void migrate_scalar_dtype(Rewriter& rewriter, Node attribute) {
  if (attribute.name().text() != "dtype" || !rewriter.place.is_kernel() ||
      !rewriter.may_cross(Version::v26)) {
    return;
  }
  const Node object = attribute.value();
  const Node name = object.is(Kind::subscript) ? object.value() : object;
  if (!name.is(Kind::name)) return;
  const Value value = rewriter.value_before(Version::v26, name);
  const bool is_scalar =
      name == object
          ? value.scalar() != nullptr && !value.scalar()->dtype.is_handle()
          : value.buffer() != nullptr && object.index().text().find(':') == std::string_view::npos;
  if (!is_scalar) return;
  rewriter.change(required, attribute.name(), std::string(scalar_dtype_change));
  rewriter.replace(attribute.name(), "ty.dtype");
}

void migrate_kernel_call(Rewriter& rewriter, Node call, std::string_view path) {
  if (path == "T.Buffer" || path == "T.decl_buffer") name_buffer_arguments(rewriter, call, path);
  if (path == "T.let" && rewriter.reaches(Version::v25)) migrate_let(rewriter, call);
  if (path == "T.LetStmt" && rewriter.reaches(Version::v24)) {
    const std::string message = "T.LetStmt is T.bind since TVM 0.24";
    rewriter.change(required, call.callee(), message);
    if (!rewriter.respell(call.callee(), "T.bind")) rewriter.refuse(call.callee(), message);
  }
  if (!rewriter.reaches(Version::v26)) return;
  if (path == "T.match_buffer" && rewriter.place.is_kernel() && rewriter.may_cross(Version::v26)) {
    report_handle_as_extent(rewriter, argument_of(call, 1, "shape"));
    report_handle_as_extent(rewriter, argument_of(call, 4, "strides"));
    report_handle_as_extent(rewriter, argument_of(call, 5, "elem_offset"));
  }
  if (path == "T.SizeVar" && !rewriter.place.is_relax()) {
    rewriter.change(required, call.callee(), "T.SizeVar is T.Var since TVM 0.26");
    rewriter.respell(call.callee(), "T.Var");
  }
  if (path == "T.Var" || path == "T.SizeVar") rename_keyword(rewriter, call, path, "dtype", "ty");
  if (const Node dtype = path == "T.ret" ? keyword_of(call, "dtype") : Node()) {
    rewriter.change(required, dtype.name(), "T.Return takes no dtype");
    rewriter.remove_argument(call, dtype);
  }
  if (path == "T.cast") rename_keyword(rewriter, call, path, "src", "value");
  if (path == "T.Call") migrate_raw_call(rewriter, call);
  if (rewriter.reaches(Version::v27) && rewriter.place.is_kernel() &&
      call.callee().is(Kind::attribute) && is_one_of(call.callee().name().text(), "vload vstore")) {
    migrate_masked_access(rewriter, call);
  }
}

void migrate_subscript(Rewriter& rewriter, Node node, Node parent) {
  if (rewriter.path_of(node.value()) == "T.Buffer") return migrate_buffer_brackets(rewriter, node);
  if (!rewriter.place.is_kernel() || !rewriter.reaches(Version::v27)) return;
  if (node.value().is(Kind::name)) return migrate_vector_slice(rewriter, node, parent);
  // A mutable scalar is a load, and regions name its buffer.
  if (node.value().is(Kind::attribute) && node.value().name().text() == "buffer" &&
      node.value().value().is(Kind::name)) {
    const ir::Scalar* load = rewriter.value_before(Version::v27, node.value().value()).scalar();
    if (load == nullptr || !load->is(ir::Scalar::Kind::load)) return;
    rewriter.change(required, node.value().name(),
                    "the .buffer of a load is its .source since TVM 0.27");
    rewriter.replace(node.value().name(), "source");
  }
}

}  // namespace tvmscript::analysis::migration
