// `R.Tensor(...)` and the other ways to write a type.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "analysis/python/words.h"
#include "analysis/relax/builtins.h"
#include "analysis/relax/conversion.h"
#include "analysis/relax/dialect.h"
#include "analysis/relax/operators/rules.h"
#include "analysis/relax/rules.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::relax {
namespace {

using ir::Scalar;
using ir::Type;
using ir::Version;

ir::DType read_dtype(Context& context, const Operand& dtype) {
  if (dtype.value.is_none() || dtype.value.string() == "") return ir::dtypes::unknown;
  const Name* name = dtype.value.name();
  const auto named = name != nullptr && name->dialect == Dialect::tir
                         ? tir::dtype_of_name(name->path)
                         : std::nullopt;
  if (named || is_python_type(context, dtype.node)) {
    const auto meant = named ? named : ir::parse_dtype(dtype.node.text());
    const std::string text =
        fmt::format("\"{}\"", ir::to_string(meant.value_or(ir::dtypes::float32)));
    context
        .report(rules::invalid_annotation, dtype.node.span(),
                fmt::format("a dtype is a string, such as {}", text))
        .fix(fmt::format("Write {}", text), {dtype.node.span(), text});
    return ir::dtypes::opaque;
  }
  const ir::DType read = tir::to_dtype(context, dtype);
  return read.is_void() && context.version < Version::v26 ? ir::dtypes::unknown : read;
}

const Scalar* read_dimension(Context& context, const Operand& operand) {
  if (const auto text = operand.value.string()) return make_string(context.arena, *text);
  const Scalar* dimension = to_dimension(context, operand);
  if (dimension->constant() && dimension->integer < 0) {
    context.report(rules::negative_extent, Severity::warning, operand.node.span(),
                   fmt::format("a dimension cannot be {}; a symbol stands for one that varies",
                               dimension->integer));
  }
  return dimension;
}

void report_lone_dimension(Context& context, const Operand& shape) {
  const std::string tuple = fmt::format("({},)", shape.node.text());
  const bool has_parentheses = shape.node.parentheses() > 0;
  context
      .report(rules::invalid_annotation, shape.node.span(),
              fmt::format("a shape is a tuple, but this is {}; one dimension is written {}",
                          describe(shape.value), tuple))
      .fix("Make it a tuple",
           {shape.node.span(), has_parentheses ? fmt::format("{},", shape.node.text()) : tuple},
           true);
}

// `dimensions` holds what `type` points to.
void read_shape(Context& context, const Operand& shape, Type& type, ir::ScalarList& dimensions) {
  const Value& value = shape.value;
  if (value.is_none()) return;
  const ir::Expression* expression = value.expression();
  if (value.is_sequence()) {
    dimensions.reserve(value.items().size());
    for (size_t i = 0; i < value.items().size(); ++i) {
      dimensions.push_back(read_dimension(context, item_of(shape, i)));
    }
    type.has_dimensions = true;
    type.dimensions = dimensions;
  } else if (expression != nullptr && expression->is(ir::Expression::Kind::shape)) {
    type.has_dimensions = expression->type->has_dimensions;
    type.has_opaque_shape = expression->type->has_opaque_shape;
    type.dimensions = expression->type->dimensions;
  } else if (expression != nullptr && expression->is(ir::Expression::Kind::variable) &&
             expression->type->is(Type::Kind::shape) && type.is_any_tensor()) {
    type.shape_variable = expression;
    type.rank = expression->type->rank;
    type.has_opaque_shape = expression->type->has_opaque_shape;
  } else {
    type.has_opaque_shape = true;
    if (value.integer() || value.scalar() != nullptr || value.string()) {
      report_lone_dimension(context, shape);
    } else {
      refuse_argument(context, shape, "a tuple of dimensions or a variable that holds a shape");
    }
  }
}

void read_rank(Context& context, const Operand& rank, Type& type) {
  if (rank.value.is_none() || rank.value.integer() == ir::unknown_rank) return;
  const bool has_shape = type.has_dimensions || type.shape_variable != nullptr;
  const int64_t value = rank.value.integer().value_or(-1);
  if (value < 0 || value > std::numeric_limits<int16_t>::max()) {
    refuse_argument(context, rank, "a rank, or -1");
    type.has_opaque_shape = !has_shape;
  } else if (has_shape) {
    context.report(rules::invalid_annotation, rank.node.span(),
                   "a type takes a shape or ndim, but not both");
  } else {
    type.rank = static_cast<int>(value);
  }
}

Value finish_tensor(Context& context, Type type, Operand shape, Operand dtype,
                    const Operand& rank) {
  if (shape.value.string() && dtype.value.is_none()) std::swap(shape, dtype);
  ir::ScalarList dimensions;
  read_shape(context, shape, type, dimensions);
  // `R.Tensor(x)` takes a string as its dtype.
  const bool may_be_dtype = shape.value.is_opaque() && dtype.value.is_none();
  type.dtype = may_be_dtype ? ir::dtypes::opaque : read_dtype(context, dtype);
  read_rank(context, rank, type);
  return make_type(context.arena, type);
}

bool is_dimension(const Value& value) { return value.integer() || value.scalar() != nullptr; }

// `R.Tensor(2, 3)` and `R.Tensor("float32", (2, 3))` are one mistake each, not one for each
// argument.
bool refuse_misplaced_shape(Context& context, const Arguments& arguments) {
  const std::vector<Operand>& given = arguments.call.positional;
  if (given.size() < 2) return false;
  const auto refuse = [&](size_t last, std::string message, std::string replacement) {
    grammar::Span span = given[0].node.span();
    span.end = given[last].node.span().end;
    Diagnostic& diagnostic = context.report(rules::invalid_annotation, span, std::move(message));
    const bool is_plain = std::ranges::none_of(given, [](const Operand& argument) {
      return argument.node.parentheses() > 0 || argument.node.is(grammar::Kind::starred);
    });
    if (is_plain) diagnostic.fix("Correct the arguments", {span, std::move(replacement)});
    return true;
  };
  if (given[0].value.string() && given[1].value.is_sequence()) {
    return refuse(1, "the shape comes first, and then the dtype",
                  fmt::format("{}, {}", given[1].node.text(), given[0].node.text()));
  }
  if (!is_dimension(given[1].value) || !(is_dimension(given[0].value) || given[0].value.string()))
    return false;
  std::string tuple = fmt::format("({}", given[0].node.text());
  size_t last = 0;
  while (last + 1 < given.size() && is_dimension(given[last + 1].value))
    tuple += fmt::format(", {}", given[++last].node.text());
  return refuse(last, fmt::format("the dimensions go in one tuple: {})", tuple), tuple + ")");
}

Value tensor(Context& context, const Arguments& arguments) {
  if (refuse_misplaced_shape(context, arguments)) return opaque_type(context.arena);
  Type type{.kind = Type::Kind::tensor};
  if (!arguments[2].value.is_none()) {
    const auto device = to_device(context, arguments[2]);
    if (!device) return opaque_type(context.arena);
    type.device = *device;
  }
  return finish_tensor(context, type, arguments[0], arguments[1], arguments[3]);
}

void check_placement(Context& context, const Type* type, grammar::Node placement) {
  const std::vector<std::string_view> parts = python::split(type->text, ',');
  const auto refuse = [&](std::string message) {
    context.report(rules::invalid_annotation, placement.span(), std::move(message));
  };
  if (!type->text.empty() && parts.size() != type->mesh->shape.size()) {
    return refuse(fmt::format("the placement has {}, but the mesh has {}",
                              counted(std::ssize(parts), "part"),
                              counted(std::ssize(type->mesh->shape), "axis", "axes")));
  }
  for (const std::string_view part : parts) {
    const size_t bracket = part.find('[');
    if (bracket == std::string_view::npos || type->rank == ir::unknown_rank) continue;
    int64_t axis = 0;
    std::from_chars(part.data() + bracket + 1, part.data() + part.size(), axis);
    if (axis >= type->rank)
      return refuse(fmt::format("the placement shards axis {}, but the tensor has {}", axis,
                                counted(type->rank, "axis", "axes")));
  }
}

Value distributed_tensor(Context& context, const Arguments& arguments) {
  if (!arguments.has("device_mesh") || !arguments.has("placement")) {
    return unmodelled(context, arguments);
  }
  const ir::DeviceMesh* mesh = to_mesh(context, arguments[2]);
  const auto placement = to_placement(context, arguments[3]);
  if (mesh == nullptr || !placement) return opaque_type(context.arena);
  const Value type = finish_tensor(
      context, {.kind = Type::Kind::distributed_tensor, .mesh = mesh, .text = *placement},
      arguments[0], arguments[1], arguments[4]);
  check_placement(context, type.type(), arguments[3].node);
  return type;
}

Value shape(Context& context, const Arguments& arguments) {
  if (refuse_misplaced_shape(context, arguments)) return opaque_type(context.arena);
  Type type{.kind = Type::Kind::shape};
  ir::ScalarList dimensions;
  read_shape(context, arguments[0], type, dimensions);
  // TVM takes an empty list for none.
  if (type.dimensions.empty()) type.has_dimensions = false;
  read_rank(context, arguments[1], type);
  return make_type(context.arena, type);
}

// TVM prints `T.int64` inside another type, but takes only `R.Prim` there.
const Type* read_part(Context& context, const Operand& part) {
  const Type* type = to_signature_type(context, part);
  if (type->is(Type::Kind::scalar) && part.value.name() != nullptr && !is_in_dump(context)) {
    const std::string spelling = fmt::format("R.Prim(\"{}\")", ir::to_string(type->dtype));
    context
        .report(rules::invalid_annotation, part.node.span(),
                fmt::format("inside another type, a scalar is written {}", spelling))
        .fix(fmt::format("Write {}", spelling), {part.node.span(), spelling});
  }
  return type;
}

ir::TypeList read_types(Context& context, const Operand& types) {
  if (!types.value.is_sequence()) return {read_part(context, types)};
  ir::TypeList read;
  for (size_t i = 0; i < types.value.items().size(); ++i) {
    read.push_back(read_part(context, item_of(types, i)));
  }
  return read;
}

Value tuple(Context& context, const Arguments& arguments) {
  const std::vector<Operand>& fields = arguments.call.positional;
  if (arguments.call.is_open || (fields.size() == 1 && fields[0].value.is_opaque())) {
    return opaque_type(context.arena);
  }
  if (!fields.empty() && fields[0].value.expression() != nullptr) {
    context.report(
        rules::invalid_annotation, arguments.span(),
        fmt::format("{} makes a type, so it takes types; a tuple of values is written (a, b)",
                    arguments.call.spelling()));
    return {};
  }
  if (fields.size() == 1) return tuple_type(context.arena, read_types(context, fields[0]));
  ir::TypeList types;
  for (const Operand& field : fields) types.push_back(read_part(context, field));
  return tuple_type(context.arena, types);
}

Value callable(Context& context, const Arguments& arguments) {
  const Operand parameters = arguments["params"];
  const Operand result = arguments["ret"];
  const Operand purity = arguments["purity"];
  const Operand rule = arguments["derive_func"];
  Type type{.kind = Type::Kind::callable, .has_parameters = !parameters.value.is_none()};
  const auto is_pure = purity.value.is_none() ? type.has_parameters : Context::truth(purity.value);
  if (parameters.value.is_opaque() || rule.value.is_opaque() || !is_pure) {
    return opaque_type(context.arena);
  }
  const ir::TypeList fields =
      type.has_parameters ? read_types(context, parameters) : ir::TypeList();
  if (type.has_parameters && result.value.is_none()) {
    context.report(rules::invalid_annotation, arguments.span(),
                   "the type of a function with parameters needs its result, ret");
    return opaque_type(context.arena);
  }
  type.fields = fields;
  type.is_pure = *is_pure;
  type.result = result.value.is_none() ? object_type(context.arena) : read_part(context, result);
  if (!type.has_parameters) type.text = rule.value.string().value_or("");
  return make_type(context.arena, type);
}

Value scalar(Context& context, const Arguments& arguments) {
  const ir::DType dtype = read_dtype(context, arguments[0]);
  if (dtype.is_handle() && context.version >= Version::v26) {
    context.report(rules::invalid_annotation, arguments[0].node.span(),
                   "from TVM 0.26 a handle is no scalar; R.Any can hold one");
    return opaque_type(context.arena);
  }
  return scalar_type(context.arena, dtype);
}

Value scalar_with_value(Context& context, const Arguments& arguments) {
  const Value value = arguments["value"].value;
  if (value.is_none()) {
    if (!arguments[0].value.is_none()) return scalar(context, arguments);
    context.report(rules::invalid_annotation, arguments.span(), "R.Prim needs a dtype or a value");
    return opaque_type(context.arena);
  }
  ir::DType dtype = read_dtype(context, arguments[0]);
  if (dtype.is_unknown()) dtype = value.floating() ? ir::dtypes::float32 : ir::dtypes::int64;
  if (const auto text = value.string()) {
    return scalar_type(context.arena, dtype, make_string(context.arena, *text));
  }
  const Scalar* known = value.integer() && dtype.is_integral()
                            ? make_integer(context.arena, *value.integer(), dtype)
                            : tir::to_scalar(context, arguments[1]);
  return scalar_type(context.arena, known->dtype, known);
}

Value object(Context& context, const Arguments& /*arguments*/) {
  return object_type(context.arena);
}

Value string(Context& context, const Arguments& /*arguments*/) {
  return make_type(context.arena, {.kind = Type::Kind::string});
}

constexpr Declaration relax_types[] = {
    {"Tensor", "shape=None, dtype=None, vdevice=None, ndim=-1",
     "The type of a tensor. Whatever is left out is unknown.", tensor},
    {"Tuple", "*fields", "The type of a tuple with these fields.", tuple},
    {"Shape", "values=None, ndim=-1", "The type of a shape.", shape},
    {"Any {Object until 0.25}, Object {since 0.26}", "", "The type of any value.", object},
    {"Prim {until 0.25}", "dtype=None, value=None",
     "The type of a scalar, with its value if that is known.", scalar_with_value},
    {"Prim {since 0.26}",
     "dtype, value=None {until 0.25: a parameter of type T.int64 is itself a dimension}",
     "The type of a scalar.", scalar},
    {"Callable", "params=None, ret=None, purity=None, derive_func=None", "The type of a function.",
     callable},
    {"DTensor, dist.DTensor", "shape=None, dtype=None, device_mesh=None, placement='', *, ndim=-1",
     "The type of a tensor that is spread over a mesh of devices.", distributed_tensor},
};

constexpr Declaration ir_types[] = {
    {"StringType {since 0.27}", "", "The type of a string.", string},
};

}  // namespace

Builtins type_constructors() { return {relax_types, ir_types}; }

}  // namespace tvmscript::analysis::relax
