// The layouts of buffers, from TVM 0.25.
#include "analysis/tir/layouts.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/tir/builder.h"
#include "analysis/tir/builtins.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::tir {
namespace {

using ScalarKind = ir::Scalar::Kind;
using Term = ir::Layout::Term;

constexpr int64_t partition_size = 128;
constexpr int64_t bank_size = 512;

const ir::Scalar* integer_scalar(Context& context, int64_t value) {
  return try_scalar(context, Value::of_integer(value));
}

const ir::Layout* keep(Context& context, ir::Layout layout) {
  return context.arena.make<ir::Layout>(std::move(layout));
}

// A finished layout, a sum of `T.S[...]`, `T.R[...]` and offsets, or an axis.
class LayoutPart : public Object {
 public:
  enum class Role : uint8_t { layout, specification, axis };

  LayoutPart(Role role, ir::Layout layout) : role(role), layout(std::move(layout)) {}

  const Role role;
  const ir::Layout layout;  // an axis is an offset without a stride

  std::string describe() const override {
    return role == Role::axis ? "a layout's axis" : "a layout";
  }
  Value attribute(Context& context, grammar::Node node, std::string_view name) override {
    return context.cannot_know(node.span(), fmt::format("`.{}` of a layout", name));
  }
  Value binary(Context& context, grammar::Node node, grammar::Operator op, const Operand& left,
               const Operand& right) override;
};

using Role = LayoutPart::Role;

const ir::Layout* part_of(const Value& value, Role role) {
  const auto* part = value.object_as<LayoutPart>();
  return part != nullptr && part->role == role ? &part->layout : nullptr;
}

Value make_part(Context& context, Role role, ir::Layout layout) {
  return context.arena.make<LayoutPart>(role, std::move(layout));
}

std::optional<ir::Layout> as_summand(Context& context, const Value& value) {
  if (const ir::Layout* layout = part_of(value, Role::specification)) return *layout;
  const ir::Scalar* offset = value.is_opaque() ? nullptr : try_scalar(context, value);
  if (offset == nullptr) return std::nullopt;
  return ir::Layout{.offset = {{.stride = offset}}};
}

ir::Layout sum_of(Context& context, ir::Layout left, const ir::Layout& right) {
  if (left.shard.empty()) left.shard = right.shard;
  if (!right.replica.empty()) left.replica = right.replica;
  for (const Term& term : right.offset) {
    const auto place = std::find_if(left.offset.begin(), left.offset.end(),
                                    [&](const Term& other) { return other.axis >= term.axis; });
    if (place != left.offset.end() && place->axis == term.axis) {
      place->stride =
          arithmetic::combine(context.arena, ScalarKind::add, place->stride, term.stride);
    } else {
      left.offset.insert(place, term);
    }
  }
  return left;
}

Value LayoutPart::binary(Context& context, grammar::Node node, grammar::Operator op,
                         const Operand& left, const Operand& right) {
  const ir::Layout* axis = part_of(right.value, Role::axis);
  const std::optional<ir::Layout> first = as_summand(context, left.value);
  const std::optional<ir::Layout> second = as_summand(context, right.value);
  if (op == grammar::Operator::matrix_multiply && axis != nullptr && first &&
      left.value.object() == nullptr) {
    return make_part(
        context, Role::specification,
        {.offset = {{.stride = first->offset[0].stride, .axis = axis->offset[0].axis}}});
  }
  if (op == grammar::Operator::add && first && second) {
    return make_part(context, Role::specification, sum_of(context, *first, *second));
  }
  return context.cannot_know(node.span(), "this operation on layouts");
}

std::vector<Term> row_major(Context& context, ir::Scalars shape, std::string_view axis = "m") {
  std::vector<Term> terms(shape.size());
  const auto wide = std::find_if(shape.begin(), shape.end(), [](const ir::Scalar* size) {
    return size->dtype.is_integral() && size->dtype != ir::dtypes::int32;
  });
  const ir::Scalar* stride =
      ir::make_integer(context.arena, 1, wide != shape.end() ? (*wide)->dtype : ir::dtypes::int32);
  for (size_t i = shape.size(); i-- > 0;) {
    terms[i] = {shape[i], stride, axis};
    if (i > 0) stride = arithmetic::combine(context.arena, ScalarKind::multiply, stride, shape[i]);
  }
  return terms;
}

Values items_or_self(const Value& value) {
  return value.is_sequence() ? value.items() : Values(&value, 1);
}

std::optional<Term> strided_term(Context& context, const ir::Scalar* extent, const Value& stride) {
  if (const auto axis = stride.string()) return Term{extent, integer_scalar(context, 1), *axis};
  const std::optional<ir::Layout> sum = as_summand(context, stride);
  if (!sum || sum->offset.size() != 1 || !sum->shard.empty()) return std::nullopt;
  return Term{extent, sum->offset[0].stride, sum->offset[0].axis};
}

std::optional<std::vector<Term>> to_terms(Context& context, const Value& index) {
  const bool has_strides = index.is(Value::Kind::slice);
  ir::ScalarList extents;
  for (const Value& extent : items_or_self(has_strides ? index.items()[0] : index)) {
    extents.push_back(extent.is_opaque() ? nullptr : try_scalar(context, extent));
    if (extents.back() == nullptr) return std::nullopt;
  }
  if (!has_strides) return row_major(context, extents);
  const Values strides = items_or_self(index.items()[1]);
  std::vector<Term> terms;
  for (size_t i = 0; i < std::min(extents.size(), strides.size()); ++i) {
    const std::optional<Term> term = strided_term(context, extents[i], strides[i]);
    if (!term) return std::nullopt;
    terms.push_back(*term);
  }
  return terms;
}

// Trainium's layouts: each letter puts a dimension on the partition axis `P` or the free axis `F`.
std::optional<std::vector<Term>> partitioned_terms(Context& context, std::string letters,
                                                   ir::ScalarList shape) {
  const auto is_constant = [](const ir::Scalar* size) { return size->constant().has_value(); };
  if (letters.size() != shape.size() || letters.find_first_not_of("PF") != std::string::npos ||
      !std::all_of(shape.begin(), shape.end(), is_constant)) {
    return std::nullopt;
  }
  // A lone partition dimension that is too long folds its excess into the outermost free one.
  const size_t folded = letters.find('P');
  const bool is_folded = folded != std::string::npos && folded == letters.rfind('P') &&
                         shape[folded]->integer > partition_size;
  if (is_folded) {
    shape.insert(shape.begin(), integer_scalar(context, shape[folded]->integer / partition_size));
    shape[folded + 1] = integer_scalar(context, partition_size);
    letters.insert(letters.begin(), 'F');
  }
  std::vector<Term> terms(shape.size());
  const ir::Scalar* free_stride = integer_scalar(context, 1);
  const ir::Scalar* partition_stride = free_stride;
  for (size_t i = shape.size(); i-- > 0;) {
    const ir::Scalar*& stride = letters[i] == 'P' ? partition_stride : free_stride;
    terms[i] = {shape[i], stride, letters[i] == 'P' ? "P" : "F"};
    stride = arithmetic::combine(context.arena, ScalarKind::multiply, stride, shape[i]);
  }
  if (is_folded)
    std::rotate(terms.begin(), terms.begin() + 1,
                terms.begin() + static_cast<ptrdiff_t>(folded) + 1);
  return terms;
}

// Trainium's accumulators split the free axis into banks.
std::optional<std::vector<Term>> banked_terms(Context& context, const std::vector<Term>& terms) {
  std::vector<Term> banked;
  for (const Term& term : terms) {
    const int64_t stride = term.stride->constant().value_or(0);
    if (stride <= 0) return std::nullopt;
    const int64_t per_bank = bank_size / stride;
    if (term.axis == "F" && stride % bank_size == 0) {
      banked.push_back({term.extent, integer_scalar(context, stride / bank_size), "Bank"});
    } else if (term.axis != "F" || (bank_size % stride == 0 && term.extent->integer < per_bank)) {
      banked.push_back(term);
    } else if (bank_size % stride == 0 && term.extent->integer % per_bank == 0) {
      banked.push_back({integer_scalar(context, term.extent->integer / per_bank),
                        integer_scalar(context, 1), "Bank"});
      banked.push_back({integer_scalar(context, per_bank), term.stride, "F"});
    } else {
      return std::nullopt;
    }
  }
  return banked;
}

Value tile_layout(Context& context, const Arguments& arguments) {
  const ir::Layout* specification = part_of(arguments["spec"].value, Role::specification);
  if (specification == nullptr) return context.cannot_know(arguments.span(), "this layout");
  return make_part(context, Role::layout, *specification);
}

Value swizzled_layout(Context& context, const Arguments& arguments) {
  const std::optional<int64_t> per_element = arguments["per_element"].value.integer();
  const std::optional<int64_t> length = arguments["swizzle_len"].value.integer();
  const std::optional<int64_t> atom_length = arguments["atom_len"].value.integer();
  const ir::Layout alone{.has_tiles = false};
  const ir::Layout* tiles = arguments.name == "SwizzleLayout"
                                ? &alone
                                : part_of(arguments["tile_layout"].value, Role::layout);
  if (!per_element || !length || !atom_length || tiles == nullptr) {
    return context.cannot_know(arguments.span(), "this layout");
  }
  ir::Layout layout = *tiles;
  layout.swizzle = {*per_element, *length, *atom_length,
                    arguments["swizzle_inner"].value.boolean() != false};
  return make_part(context, Role::layout, std::move(layout));
}

Value composed_layout(Context& context, const Arguments& arguments) {
  const ir::Layout* swizzle = part_of(arguments["layout_A"].value, Role::layout);
  const ir::Layout* tiles = part_of(arguments["layout_B"].value, Role::layout);
  if (swizzle == nullptr || tiles == nullptr)
    return context.cannot_know(arguments.span(), "this layout");
  ir::Layout layout = *tiles;
  layout.swizzle = swizzle->swizzle;
  return make_part(context, Role::layout, std::move(layout));
}

constexpr Builtin layout_table[] = {
    Builtin("TileLayout {since 0.25}", "spec",
            "A layout that maps indices to memory and to threads.", tile_layout)
        .anywhere(),
    Builtin("SwizzleLayout {since 0.25 until 0.25}",
            "per_element, swizzle_len, atom_len, swizzle_inner=True",
            "A layout that permutes addresses, against bank conflicts.", swizzled_layout)
        .anywhere(),
    Builtin("ComposeLayout {since 0.25 until 0.25}", "layout_A, layout_B",
            "A tile layout with a swizzle.", composed_layout)
        .anywhere(),
    Builtin("ComposeLayout {since 0.26}",
            "per_element, swizzle_len, atom_len, tile_layout, swizzle_inner=True",
            "A tile layout with a swizzle.", swizzled_layout)
        .anywhere(),
};

int64_t exponent_of(int64_t ratio) { return std::countr_zero(static_cast<uint64_t>(ratio)); }

}  // namespace

std::span<const Builtin> layout_builtins() { return layout_table; }

const ir::Layout* default_layout(Context& context, ir::Scalars shape) {
  return keep(context, {.shard = row_major(context, shape)});
}

const ir::Layout* opaque_layout(Context& context, grammar::Span span) {
  context.cannot_know(span, "this buffer's layout");
  return keep(context, {.is_opaque = true});
}

void set_layout(Context& context, ir::Buffer& buffer, const ir::Layout* layout) {
  buffer.layout = layout;
  buffer.has_default_layout =
      layout != nullptr && ir::structurally_equal(layout, default_layout(context, buffer.shape));
}

const ir::Layout* to_layout(Context& context, const Operand& operand, const ir::Buffer& buffer) {
  if (operand.value.is_none()) return nullptr;
  if (const ir::Layout* layout = part_of(operand.value, Role::layout)) return layout;
  const std::optional<std::string_view> text = operand.value.string();
  const bool is_banked = buffer.scope == "trn.psum";
  const bool is_partitioned = is_banked || buffer.scope == "trn.sbuf";
  if (text == "default") {
    const bool is_s_tir = context.tir != nullptr && context.tir->function.is_s_tir;
    return is_s_tir || is_partitioned ? nullptr : default_layout(context, buffer.shape);
  }
  std::optional<std::vector<Term>> terms;
  if (text && is_partitioned) terms = partitioned_terms(context, std::string(*text), buffer.shape);
  if (terms && is_banked) terms = banked_terms(context, *terms);
  return terms ? keep(context, {.shard = std::move(*terms)})
               : opaque_layout(context, operand.node.span());
}

Value layout_value(Context& context, const ir::Layout* layout) {
  if (layout == nullptr) return Value::none();
  return layout->is_opaque ? Value() : make_part(context, Role::layout, *layout);
}

Value layout_specification(Context& context, bool is_replica, const Operand& index) {
  std::optional<std::vector<Term>> terms = to_terms(context, index.value);
  if (!terms) return context.cannot_know(index.node.span(), "this layout");
  ir::Layout layout;
  (is_replica ? layout.replica : layout.shard) = std::move(*terms);
  return make_part(context, Role::specification, std::move(layout));
}

Value layout_axis(Context& context, std::string_view name) {
  return make_part(context, Role::axis, {.offset = {{.axis = context.arena.copy(name)}}});
}

const ir::Layout* packed_layout(Context& context, ir::Layout layout, int64_t ratio) {
  for (Term& term : layout.shard) {
    const ir::Scalar*& part = &term == &layout.shard.back() ? term.extent : term.stride;
    part = arithmetic::combine(context.arena, ScalarKind::floor_divide, part, ratio);
  }
  if (layout.swizzle) layout.swizzle->per_element -= exponent_of(ratio);
  return keep(context, std::move(layout));
}

const ir::Layout* unpacked_layout(Context& context, ir::Layout layout, int64_t ratio) {
  for (Term& term : layout.shard) {
    term.stride = arithmetic::combine(context.arena, ScalarKind::multiply, term.stride, ratio);
  }
  if (layout.has_tiles)
    layout.shard.push_back({integer_scalar(context, ratio), integer_scalar(context, 1)});
  if (layout.swizzle) layout.swizzle->per_element += exponent_of(ratio);
  return keep(context, std::move(layout));
}

}  // namespace tvmscript::analysis::tir
