// `range`, `T.grid` and the other loops.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/python/session.h"
#include "analysis/tir/builder.h"
#include "analysis/tir/builtins.h"
#include "analysis/tir/host_symbols.h"
#include "analysis/tir/rules.h"
#include "analysis/tir/scalars.h"

namespace tvmscript::analysis::tir {
namespace {

using ir::Version;
using Mode = ir::Loop::Mode;

const ir::Scalar* zero(Context& context, ir::DType dtype) {
  return ir::make_integer(context.arena, 0, dtype.is_integral() ? dtype : ir::dtypes::int32);
}

// From 0.27 most loops cast their bounds, so `is_cast` lets a float pass.
const ir::Scalar* to_bound(Context& context, const Operand& operand, bool is_cast) {
  const ir::Scalar* bound = to_index(context, operand);
  const ir::DType dtype = evident_dtype(bound);
  const bool is_unknown = bound->is_opaque && !dtype.is_any_float();
  if (is_unknown || ((dtype.is_integral() || is_cast) && !dtype.is_vector())) return bound;
  context.report(
      rules::invalid_loop, operand.node.span(),
      fmt::format("a loop's bounds must be integers, but this is {}", ir::to_string(dtype)));
  return ir::make_opaque(context.arena, {});
}

ir::DType declared_dtype(Context& context, const Operand& operand) {
  const ir::DType dtype = to_dtype(context, operand);
  if (dtype.is_opaque() || dtype == ir::dtypes::int32 || dtype == ir::dtypes::uint32) return dtype;
  report_argument(context, operand, R"("int32" or "uint32")");
  return ir::dtypes::opaque;
}

ir::DType inferred_dtype(const ir::Scalar* start, const ir::Scalar* stop, bool may_be_unsigned) {
  if (start->dtype.is_opaque() || stop->dtype.is_opaque()) return ir::dtypes::opaque;
  const bool is_unsigned = start->dtype.is_uint() || (may_be_unsigned && stop->dtype.is_uint());
  return {is_unsigned ? ir::DType::Code::unsigned_integer : ir::DType::Code::integer,
          std::max(start->dtype.bits, stop->dtype.bits)};
}

const ir::Scalar* converted(Context& context, const ir::Scalar* bound, ir::DType dtype) {
  return dtype.is_opaque() ? bound : arithmetic::cast(context.arena, dtype, bound);
}

Frame loop_frame(Context& context, grammar::Span span, ir::Extent domain, ir::DType dtype) {
  auto* loop = make_statement<ir::Loop>(context, span);
  // An opaque dtype would make every index opaque, where only the extent is.
  loop->variable =
      ir::make_variable(context.arena, {}, dtype.is_opaque() ? ir::dtypes::int32 : dtype);
  loop->range = {converted(context, domain.min, dtype), converted(context, domain.extent, dtype)};
  Frame frame = frame_of(loop, Frame::Kind::loop);
  frame.domain = domain;
  return frame;
}

ir::Loop& loop_of(const Frame& frame) { return *static_cast<ir::Loop*>(frame.statement); }

void add_unrolling(Context& context, const Operand& unroll, ir::Loop& loop) {
  ir::NamedAttribute entry{"pragma_unroll", {.kind = ir::Attribute::Kind::boolean, .integer = 1}};
  if (Context::truth(unroll.value) == false) {
    entry.name = "disable_unroll";
  } else if (context.version >= Version::v27) {
    entry.value = to_annotation(context, unroll);
  }
  std::erase_if(loop.annotations, [&](const auto& other) { return other.name == entry.name; });
  loop.annotations.push_back(entry);
}

struct Bounds {
  std::optional<Operand> start;  // else 0 in the dtype of `stop`
  Operand stop;
  Operand step;
};

Value make_loop(Context& context, const Arguments& arguments, Mode mode, const Bounds& bounds,
                std::string_view thread = {}, grammar::Span thread_span = {}) {
  const bool is_cast = context.version >= Version::v27 && mode != Mode::thread_binding;
  const ir::Scalar* stop = to_bound(context, bounds.stop, is_cast);
  const ir::Scalar* start =
      bounds.start ? to_bound(context, *bounds.start, is_cast) : zero(context, stop->dtype);
  const ir::DType dtype = arguments.names("dtype") && arguments.has("dtype")
                              ? declared_dtype(context, arguments["dtype"])
                              : inferred_dtype(start, stop, is_cast);
  if (is_cast) {
    start = converted(context, start, dtype);
    stop = converted(context, stop, dtype);
  }
  const Frame frame = loop_frame(context, arguments.span(),
                                 {start, simplified_distance(context, start, stop)}, dtype);
  ir::Loop& loop = loop_of(frame);
  loop.mode = mode;
  loop.thread = thread;
  loop.thread_span = thread_span;
  if (!bounds.step.value.is_none()) {
    loop.step = converted(context, to_bound(context, bounds.step, is_cast), dtype);
    if (loop.step->constant() == 1) loop.step = nullptr;
  }
  loop.annotations = to_annotations(context, arguments["annotations"]);
  if (arguments.has("unroll")) add_unrolling(context, arguments["unroll"], loop);
  return make_construct(context, {frame}, loop.variable);
}

Bounds bounds_of(const Arguments& arguments) {
  if (!arguments.has("stop")) return {std::nullopt, arguments["start"], arguments["step"]};
  return {arguments["start"], arguments["stop"], arguments["step"]};
}

template <Mode mode>
Value simple_loop(Context& context, const Arguments& arguments) {
  return make_loop(context, arguments, mode, bounds_of(arguments));
}

Value range(Context& context, const Arguments& arguments) {
  Bounds bounds = bounds_of(arguments);
  if (context.version >= Version::v25) {
    // A printed loop has its start in the dtype of its extent.
    if (!bounds.start && !context.session.is_dump)
      bounds.start = {Value::of_integer(0), arguments.call.node};
  } else if (arguments.has("step")) {
    const std::optional<int64_t> step = to_constant(context, bounds.step);
    if (step && *step <= 0) {
      context.report(rules::invalid_loop, bounds.step.node.span(),
                     fmt::format("the step of `range` must be positive, but it is {}", *step));
    }
  }
  return make_loop(context, arguments, Mode::serial, bounds);
}

Value thread_binding(Context& context, const Arguments& arguments) {
  Bounds bounds = bounds_of(arguments);
  Operand thread = arguments["thread"];
  if (thread.value.is_none()) {
    thread = arguments["stop"];
    if (!thread.value.string() && !thread.value.is_opaque()) {
      context.report(rules::invalid_loop, arguments.span(),
                     fmt::format(R"(`{}` needs a thread, as in `thread="threadIdx.x"`)",
                                 arguments.call.spelling()));
      return {};
    }
    bounds = {std::nullopt, arguments["start"], arguments["step"]};
  }
  return make_loop(context, arguments, Mode::thread_binding, bounds,
                   to_text(context, thread).value_or(""), thread.node.span());
}

Frame grid_frame(Context& context, const Arguments& arguments, const Operand& operand,
                 std::optional<ir::DType> declared) {
  const bool has_start = context.version >= Version::v25 && operand.value.is(Value::Kind::tuple) &&
                         operand.value.items().size() == 2;
  const ir::Scalar* extent = to_bound(context, has_start ? item_of(operand, 1) : operand, false);
  const ir::Scalar* start =
      has_start ? to_bound(context, item_of(operand, 0), false) : zero(context, extent->dtype);
  const ir::DType dtype = declared.value_or(has_start ? start->dtype : extent->dtype);
  return loop_frame(context, arguments.span(),
                    {converted(context, start, dtype), converted(context, extent, dtype)}, dtype);
}

Value grid(Context& context, const Arguments& arguments) {
  if (arguments.call.is_open) return {};
  if (arguments.rest.empty()) {
    context.report(rules::invalid_loop, arguments.span(),
                   fmt::format("`{}` needs at least one extent", arguments.call.spelling()));
    return {};
  }
  std::optional<ir::DType> dtype;
  if (arguments.has("dtype")) dtype = declared_dtype(context, arguments["dtype"]);
  std::vector<Frame> frames;
  std::vector<Value> variables;
  for (const Operand& extent : arguments.rest) {
    frames.push_back(grid_frame(context, arguments, extent, dtype));
    variables.emplace_back(loop_of(frames.back()).variable);
  }
  return make_construct(
      context, std::move(frames),
      variables.size() == 1 ? variables[0] : Value::list(context.arena, variables));
}

constexpr std::string_view loop_signature =
    "start, stop=None, *, annotations=None, step=None, dtype=None {since 0.27}";

constexpr Builtin loop_table[] = {
    {"serial",
     "start, stop=None, *, annotations=None, step=None, unroll=None {since 0.25}, dtype=None "
     "{since 0.27}",
     "A loop that runs its iterations in order.", simple_loop<Mode::serial>},
    {"parallel", loop_signature, "A loop whose iterations may run on several threads of the CPU.",
     simple_loop<Mode::parallel>},
    {"vectorized", loop_signature, "A loop that is compiled to vector instructions.",
     simple_loop<Mode::vectorized>},
    {"unroll", loop_signature, "A loop that is unrolled when it is compiled.",
     simple_loop<Mode::unrolled>},
    {"thread_binding", "start, stop=None, thread=None, *, annotations=None",
     "A loop whose iterations are the values of a GPU's thread or block index.", thread_binding},
    {"grid", "*extents, dtype=None {since 0.27}",
     "Nested serial loops from zero, one for each extent.", grid},
};

}  // namespace

std::span<const Builtin> loop_builtins() { return loop_table; }

Value range_loop(Context& context, const Call& call) {
  static constexpr Builtin declaration{"range",
                                       "start, stop=None, step=None, *, annotations=None, "
                                       "unroll=None {since 0.25}, dtype=None {since 0.27}",
                                       "A loop that runs its iterations in order.", range};
  static const Entry entry(declaration, "");
  return entry.call(context, declaration.name, call);
}

}  // namespace tvmscript::analysis::tir
