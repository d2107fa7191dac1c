// Makes, interns and compares scalar expressions.
#include "ir/scalar.h"

#include <algorithm>
#include <array>
#include <bit>

#include "ir/hash_map.h"
#include "ir/limits.h"

namespace tvmscript::ir {
namespace {

using ScalarKind = Scalar::Kind;

// Everything but the operands. Floats compare by their bits, so that NaN equals itself.
bool have_same_fields(const Scalar& left, const Scalar& right) {
  return left.kind == right.kind && left.dtype == right.dtype && left.integer == right.integer &&
         std::bit_cast<uint64_t>(left.floating) == std::bit_cast<uint64_t>(right.floating) &&
         left.text == right.text && left.buffer == right.buffer && left.type == right.type &&
         left.detail == right.detail && left.operands.size() == right.operands.size();
}

struct NodeHash {
  size_t operator()(const Scalar* node) const {
    size_t hash = static_cast<size_t>(node->kind) * 256 + node->dtype.bits;
    auto mix = [&hash](uint64_t value) {
      hash = (std::rotl(hash, 23) ^ value) * 0x9E3779B97F4A7C15;
    };
    mix(node->integer);
    mix(std::bit_cast<uint64_t>(node->floating));
    mix(reinterpret_cast<uintptr_t>(node->buffer) ^ reinterpret_cast<uintptr_t>(node->detail));
    if (!node->text.empty()) mix(QuickHash()(node->text));
    for (const Scalar* operand : node->operands) mix(reinterpret_cast<uintptr_t>(operand));
    return hash;
  }
};

struct NodeEqual {
  bool operator()(const Scalar* left, const Scalar* right) const {
    return have_same_fields(*left, *right) &&
           std::equal(left->operands.begin(), left->operands.end(), right->operands.begin());
  }
};

struct ScalarTable {
  HashMap<const Scalar*, const Scalar*, NodeHash, NodeEqual> nodes;
  // In front of `nodes`, since nearly every dimension is a constant that was seen a moment ago.
  std::array<const Scalar*, 127> recent_integers{};
};

const Scalar* allocate(Arena& arena, Scalar node) {
  node.is_opaque = node.is(ScalarKind::opaque) || node.dtype.is_opaque();
  node.is_symbolic = node.is(ScalarKind::variable) || node.is(ScalarKind::load);
  node.is_oversized = node.is(ScalarKind::opaque) && node.integer != 0;
  uint64_t size = 1;
  int depth = 0;
  for (const Scalar* operand : node.operands) {
    node.is_opaque |= operand->is_opaque;
    node.is_symbolic |= operand->is_symbolic;
    node.is_oversized |= operand->is_oversized;
    size += operand->size;
    depth = std::max<int>(depth, operand->depth);
  }
  if (depth >= max_scalar_depth || size > max_scalar_size) return make_oversized(arena, node.dtype);
  node.depth = static_cast<uint16_t>(depth + 1);
  node.size = static_cast<uint32_t>(size);
  if (!node.text.empty()) node.text = arena.copy(node.text);
  if (!node.operands.empty()) node.operands = arena.copy(node.operands);
  return arena.make<Scalar>(node);
}

}  // namespace

const Scalar* make_scalar(Arena& arena, const Scalar& node) {
  if (node.is(ScalarKind::variable) || node.span) return allocate(arena, node);
  auto& nodes = arena.table<ScalarTable>().nodes;
  if (const Scalar* const* found = nodes.find(&node)) return *found;
  const Scalar* made = allocate(arena, node);
  return nodes[made] = made;
}

const Scalar* make_integer(Arena& arena, int64_t value, DType dtype) {
  auto& recent = arena.table<ScalarTable>().recent_integers;
  const Scalar*& slot = recent[(static_cast<uint64_t>(value) + dtype.bits * 7) % recent.size()];
  if (!slot || slot->integer != value || slot->dtype != dtype) {
    slot = make_scalar(arena, {.kind = ScalarKind::integer, .dtype = dtype, .integer = value});
  }
  return slot;
}

const Scalar* make_floating(Arena& arena, double value, DType dtype) {
  return make_scalar(arena, {.kind = ScalarKind::floating, .dtype = dtype, .floating = value});
}

const Scalar* make_string(Arena& arena, std::string_view value) {
  return make_scalar(arena, {.kind = ScalarKind::string, .dtype = dtypes::handle, .text = value});
}

const Scalar* make_opaque(Arena& arena, std::string_view name, DType dtype) {
  return make_scalar(arena, {.kind = ScalarKind::opaque, .dtype = dtype, .text = name});
}

const Scalar* make_oversized(Arena& arena, DType dtype) {
  return make_scalar(arena, {.kind = ScalarKind::opaque, .dtype = dtype, .integer = 1});
}

Scalar* make_variable(Arena& arena, std::string_view name, DType dtype, grammar::Span span) {
  return const_cast<Scalar*>(
      allocate(arena, {.kind = ScalarKind::variable, .dtype = dtype, .text = name, .span = span}));
}

const Scalar* make_operation(Arena& arena, ScalarKind kind, DType dtype,
                             std::initializer_list<const Scalar*> operands) {
  return make_scalar(
      arena,
      {.kind = kind, .dtype = dtype, .operands = Scalars(operands.begin(), operands.size())});
}

const Scalar* make_call(Arena& arena, std::string_view name, DType dtype,
                        const ScalarList& arguments) {
  return make_scalar(
      arena, {.kind = ScalarKind::call, .dtype = dtype, .text = name, .operands = arguments});
}

bool structurally_equal(const Scalar* left, const Scalar* right) {
  if (left == right) return true;
  if (!left || !right || left->is(ScalarKind::variable) || left->size != right->size) return false;
  return have_same_fields(*left, *right) &&
         std::equal(
             left->operands.begin(), left->operands.end(), right->operands.begin(),
             [](const Scalar* one, const Scalar* other) { return structurally_equal(one, other); });
}

void for_each_node(const Scalar* scalar, const std::function<void(const Scalar*)>& visit) {
  for (const Scalar* operand : scalar->operands) for_each_node(operand, visit);
  visit(scalar);
}

}  // namespace tvmscript::ir
