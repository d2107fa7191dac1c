// Walks over the statements of TensorIR.
#include "ir/tir.h"

#include <algorithm>
#include <array>

namespace tvmscript::ir {
namespace {

using Visit = std::function<void(const Scalar*)>;

void visit_all(Scalars scalars, const Visit& visit) {
  for (const Scalar* scalar : scalars) {
    if (scalar != nullptr) visit(scalar);
  }
}

void visit_extent(const Extent& extent, const Visit& visit) {
  visit(extent.min);
  visit(extent.extent);
}

void visit_region(const Region& region, const Visit& visit) {
  for (const Extent& extent : region.extents) visit_extent(extent, visit);
}

void visit_entries(std::span<const NamedAttribute> entries, const Visit& visit) {
  for (const NamedAttribute& entry : entries) for_each_scalar(entry.value, visit);
}

void visit_block(const Block& block, const Visit& visit) {
  for (const Axis& axis : block.axes) {
    visit_extent(axis.domain, visit);
    visit(axis.value);
  }
  for (const Region& region : block.reads) visit_region(region, visit);
  for (const Region& region : block.writes) visit_region(region, visit);
  for (const MatchedBuffer& match : block.matches) visit_region(match.source, visit);
  visit_entries(block.annotations, visit);
}

}  // namespace

void for_each_statement(const Statements& body,
                        const std::function<void(const Statement&)>& visit) {
  for (const Statement* statement : body) {
    visit(*statement);
    if (const auto* block = statement->as<Block>()) for_each_statement(block->init, visit);
    for_each_statement(statement->body, visit);
    if (const auto* branch = statement->as<Branch>())
      for_each_statement(branch->alternative, visit);
  }
}

void for_each_scalar(const Statement& statement, const Visit& visit) {
  if (statement.value != nullptr) visit(statement.value);
  if (const auto* store = statement.as<Store>()) {
    visit_all(std::array{store->target, store->predicate}, visit);
  } else if (const auto* loop = statement.as<Loop>()) {
    visit_all(std::array{loop->range.min, loop->range.extent, loop->step}, visit);
    visit_entries(loop->annotations, visit);
  } else if (const auto* block = statement.as<Block>()) {
    visit_block(*block, visit);
  } else if (const auto* annotation = statement.as<Annotation>()) {
    for_each_scalar(annotation->subject, visit);
  } else if (const auto* allocation = statement.as<RawAllocation>()) {
    visit_all(allocation->extents, visit);
  } else if (const auto* realization = statement.as<Realization>()) {
    visit_region(realization->region, visit);
  } else if (const auto* ids = statement.as<ScopeIds>()) {
    visit_all(ids->extents, visit);
    visit_all(ids->preferred_extents, visit);
  } else if (const auto* call = statement.as<TileCall>()) {
    for (const Attribute& argument : call->arguments) for_each_scalar(argument, visit);
    visit_entries(call->keywords, visit);
  }
}

void for_each_scalar(const Attribute& attribute, const Visit& visit) {
  // A lambda's variables are its own.
  if (attribute.is(Attribute::Kind::lambda)) return;
  if (attribute.scalar != nullptr) visit(attribute.scalar);
  for (const Attribute& item : attribute.items) for_each_scalar(item, visit);
  visit_entries(attribute.entries, visit);
}

void for_each_scalar(const Buffer& buffer, const Visit& visit) {
  visit_all(buffer.shape, visit);
  visit_all(buffer.strides, visit);
  if (buffer.element_offset != nullptr) visit(buffer.element_offset);
  visit_all(buffer.allocated_address, visit);
}

bool contains_block(const Statements& body) {
  return std::any_of(body.begin(), body.end(), [](const Statement* statement) {
    const auto* branch = statement->as<Branch>();
    return statement->is(Statement::Kind::block) || contains_block(statement->body) ||
           (branch != nullptr && contains_block(branch->alternative));
  });
}

}  // namespace tvmscript::ir
