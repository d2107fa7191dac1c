// Writes regions with the names that are in scope at the top of their block.
#include "analysis/checks/building/region_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/arithmetic/arithmetic.h"
#include "grammar/document.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Scalar;
using ScalarKind = Scalar::Kind;

const Scalar* end_of(ir::Arena& arena, const ir::Extent& extent) {
  return arithmetic::simplify(
      arena, arithmetic::combine(arena, ScalarKind::add, extent.min, extent.extent),
      arithmetic::Variables::any);
}

std::string describe(ir::Arena& arena, const ir::Extent& extent) {
  if (extent.extent->constant() == 1) return ir::describe(extent.min);
  return ir::describe(extent.min) + ":" + ir::describe(end_of(arena, extent));
}

// Whether `ir::describe` gives Python that means the same at the top of `block`.
bool is_writable(const Scalar* scalar, const ir::Block& block,
                 const arithmetic::BuffersByPointer& outside) {
  if (scalar->is(ScalarKind::variable)) {
    bool is_inner = false;
    ir::for_each_statement(block.body, [&](const ir::Statement& statement) {
      const auto* launch = statement.as<ir::Launch>();
      const auto* binding = statement.as<ir::Bind>();
      is_inner |=
          (launch && launch->variable == scalar) || (binding && binding->variable == scalar);
    });
    return !is_inner && scalar->span && !scalar->text.empty();
  }
  constexpr ScalarKind plain[] = {ScalarKind::integer,      ScalarKind::add,
                                  ScalarKind::subtract,     ScalarKind::multiply,
                                  ScalarKind::floor_divide, ScalarKind::floor_modulo};
  const bool is_plain = scalar->is(ScalarKind::load) ? outside.contains(scalar->buffer->data)
                                                     : std::ranges::count(plain, scalar->kind) != 0;
  return is_plain && std::ranges::all_of(scalar->operands, [&](const Scalar* operand) {
           return is_writable(operand, block, outside);
         });
}

bool is_in_own_text(const grammar::Document& document, const ir::PrimFunction& kernel,
                    grammar::Span span) {
  grammar::Statement definition = document.statement_of(span.line);
  while (definition && definition.header() != grammar::Kind::function_definition)
    definition = definition.parent();
  return definition && &definition.line() == kernel.span.line;
}

}  // namespace

std::string describe(ir::Arena& arena, const ir::Region& region) {
  std::vector<std::string> dimensions;
  for (const ir::Extent& extent : region.extents) dimensions.push_back(describe(arena, extent));
  return fmt::format("{}[{}]", region.buffer->name, fmt::join(dimensions, ", "));
}

std::optional<std::string> inferred_regions_text(const Checker& checker,
                                                 const ir::PrimFunction& kernel,
                                                 const ir::Block& block,
                                                 const arithmetic::BuffersByPointer& outside,
                                                 bool is_write) {
  ir::Arena& arena = checker.arena;
  const arithmetic::BlockRegions inferred =
      arithmetic::infer_regions(arena, outside, block, !is_write, is_write);
  if (inferred.escaped != nullptr || checker.reporter.has_unknowns() ||
      !is_in_own_text(*checker.reporter.document, kernel, block.span))
    return std::nullopt;
  std::vector<std::string> regions;
  for (const ir::Region& region : is_write ? inferred.writes : inferred.reads) {
    if (region.buffer->name.empty()) return std::nullopt;
    std::vector<std::string> dimensions;
    for (const ir::Extent& extent : region.extents) {
      std::string text = describe(arena, extent);
      const bool is_exact = is_writable(extent.min, block, outside) &&
                            is_writable(end_of(arena, extent), block, outside) &&
                            text.find("...") == std::string::npos;
      dimensions.push_back(is_exact ? std::move(text) : ":");
    }
    if (dimensions.empty()) dimensions.emplace_back("()");
    regions.push_back(fmt::format("{}[{}]", region.buffer->name, fmt::join(dimensions, ", ")));
  }
  return fmt::format("({})", fmt::join(regions, ", "));
}

}  // namespace tvmscript::analysis::checks
