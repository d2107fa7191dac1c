// Makes, names and declares buffers.
#include "analysis/tir/buffers.h"

#include <fmt/core.h>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/python/session.h"
#include "analysis/tir/builder.h"
#include "analysis/tir/layouts.h"

namespace tvmscript::analysis::tir {

using ir::Version;
using ScalarKind = ir::Scalar::Kind;

ir::DType index_dtype(const ir::Buffer& buffer, ir::DType otherwise) {
  return !buffer.shape.empty() && buffer.shape[0]->dtype.is_integral() ? buffer.shape[0]->dtype
                                                                       : otherwise;
}

const ir::Scalar* product(Context& context, ir::Scalars factors) {
  const ir::Scalar* result = ir::make_integer(context.arena, 1, ir::dtypes::int32);
  for (const ir::Scalar* factor : factors) {
    result = arithmetic::combine(context.arena, ScalarKind::multiply, result, factor);
  }
  return result;
}

ir::Buffer* make_over(Context& context, ir::Buffer buffer, const ir::Scalar* data) {
  buffer.data = context.version <= Version::v25 ? data : nullptr;
  return make_buffer(context, buffer);
}

ir::Allocation* add_allocation(Context& context, const ir::Buffer* buffer, grammar::Span span) {
  auto* allocation = make_statement<ir::Allocation>(context, span);
  allocation->buffer = buffer;
  context.tir->add(allocation);
  return allocation;
}

ir::Scalar* make_pointer(Context& context, ir::DType element, std::string_view scope) {
  ir::Scalar* pointer = ir::make_variable(context.arena, {}, ir::dtypes::handle);
  pointer->type = ir::make_type(context.arena,
                                {.kind = ir::Type::Kind::pointer, .dtype = element, .text = scope});
  return pointer;
}

ir::Buffer* make_buffer(Context& context, const ir::Buffer& buffer) {
  auto* made = context.arena.make<ir::Buffer>(buffer);
  made->name = {};
  if (made->data == nullptr) {
    const bool is_stored_as_bytes =
        made->dtype == ir::dtypes::boolean && context.version <= Version::v25;
    ir::Scalar* pointer =
        make_pointer(context, is_stored_as_bytes ? ir::dtypes::int8 : made->dtype, made->scope);
    pointer->buffer = made;
    made->data = pointer;
  }
  if (made->element_offset == nullptr) {
    made->element_offset =
        ir::make_integer(context.arena, 0, index_dtype(*made, ir::dtypes::int64));
  }
  if (made->is_auto_broadcast && made->strides.empty()) {
    for (const ir::Scalar* size : made->shape) {
      made->strides.push_back(ir::make_variable(context.arena, "stride", size->dtype));
    }
  }
  return made;
}

void name_variable(Context& context, const ir::Scalar* variable, std::string_view name,
                   grammar::Span span) {
  auto* named = const_cast<ir::Scalar*>(variable);
  named->text = context.arena.copy(name);
  if (!named->span) named->span = span;
}

void name_buffer(Context& context, const ir::Buffer* buffer, std::string_view name,
                 grammar::Span span) {
  auto* named = const_cast<ir::Buffer*>(buffer);
  if (named->name.empty()) named->span = span;
  named->name = context.arena.copy(name);
  if (context.version >= Version::v26) return;
  // A dump has the names that TVM's passes gave.
  const auto is_renamed = [&](const ir::Scalar* part) {
    return part->is(ScalarKind::variable) && (part->text.empty() || !context.session.is_dump);
  };
  if (is_renamed(buffer->data)) {
    name_variable(context, buffer->data,
                  fmt::format("{}{}", name, context.version == Version::v25 ? "_ptr" : ""), span);
  }
  for (size_t i = 0; i < buffer->strides.size(); ++i) {
    if (is_renamed(buffer->strides[i])) {
      name_variable(context, buffer->strides[i], fmt::format("{}_s{}", name, i), span);
    }
  }
}

const ir::Buffer* declare_view(Context& context, ir::Buffer buffer, const ir::Scalar* source,
                               grammar::Span span) {
  buffer.span = span;
  auto* declaration = make_statement<ir::Declaration>(context, span);
  declaration->buffer = make_over(context, std::move(buffer), source);
  declaration->value = source;
  context.tir->add(declaration);
  if (context.version >= Version::v25) context.tir->open({.span = span});
  return declaration->buffer;
}

const ir::Buffer* allocate_buffer(Context& context, ir::ScalarList shape, ir::DType dtype,
                                  std::string_view scope, grammar::Span span) {
  ir::Buffer buffer{.span = span, .dtype = dtype, .shape = std::move(shape), .scope = scope};
  set_layout(context, buffer, default_layout(context, buffer.shape));
  return add_allocation(context, make_buffer(context, buffer), span)->buffer;
}

}  // namespace tvmscript::analysis::tir
