// The methods that declare another view of a buffer's memory, from TVM 0.25.
#include "analysis/tir/buffer_views.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/python/session.h"
#include "analysis/tir/buffers.h"
#include "analysis/tir/host_symbols.h"
#include "analysis/tir/layouts.h"
#include "analysis/tir/rules.h"
#include "analysis/tir/scalars.h"
#include "ir/layout.h"

namespace tvmscript::analysis::tir::views {
namespace {

using ScalarKind = ir::Scalar::Kind;
using Terms = std::vector<ir::Layout::Term>;

// A view that is made in steps. As in TVM, each step declares a buffer. After a step that we cannot
// follow there is no buffer, and the result is opaque.
class Viewer {
 public:
  Viewer(Context& context, const ir::Buffer& buffer, grammar::Span span)
      : context_(context),
        arena_(context.arena),
        span_(span),
        buffer_(context.tir != nullptr ? &buffer : nullptr) {}

  Value result() const { return buffer_ != nullptr ? Value(buffer_) : give_up(); }
  Value give_up() const { return context_.cannot_know(span_, "this view"); }
  // Empty once there is no buffer.
  ir::ScalarList shape() const { return buffer_ != nullptr ? buffer_->shape : ir::ScalarList(); }
  const ir::Scalar* number(int64_t value) const {
    return try_scalar(context_, Value::of_integer(value));
  }

  void declare(ir::Buffer view, const ir::Layout* layout) {
    if (buffer_ == nullptr) return;
    set_layout(context_, view, layout);
    if (view.scope != "tmem" && context_.version >= ir::Version::v26)
      view.allocated_address.clear();
    buffer_ = declare_view(context_, std::move(view),
                           buffer_->scope == "tmem" ? nullptr : buffer_->data, span_);
  }

  // The buffer in another shape, where -1 takes what is left.
  ir::Buffer in_shape(ir::ScalarList shape) const {
    ir::Buffer view = *buffer_;
    for (const ir::Scalar*& size : shape) {
      if (size->constant() != -1) continue;
      size = number(1);
      size = buffer_->has_rank
                 ? combine(ScalarKind::floor_divide, product(context_, buffer_->shape),
                           product(context_, shape))
                 : ir::make_opaque(arena_, {});
    }
    view.shape = std::move(shape);
    view.has_rank = true;
    return view;
  }

  void reshape(ir::ScalarList shape) {
    if (buffer_ != nullptr) declare(in_shape(std::move(shape)), buffer_->layout);
  }

  // Puts `parts` in the place of `count` dimensions.
  void replace(size_t first, size_t count, const ir::ScalarList& parts) {
    ir::ScalarList sizes = shape();
    if (!has_dimension(first + count - 1)) return;
    const auto place = sizes.begin() + static_cast<ptrdiff_t>(first);
    sizes.insert(sizes.erase(place, place + static_cast<ptrdiff_t>(count)), parts.begin(),
                 parts.end());
    reshape(std::move(sizes));
  }

  void permute(const std::vector<size_t>& order) {
    if (!std::ranges::all_of(order, [&](size_t dimension) { return has_dimension(dimension); }) ||
        buffer_ == nullptr)
      return;
    const std::optional<std::vector<Terms>> groups = grouped();
    ir::ScalarList sizes;
    std::vector<Terms> permuted;
    for (const size_t dimension : order) {
      sizes.push_back(buffer_->shape[dimension]);
      if (groups) permuted.push_back((*groups)[dimension]);
    }
    declare(in_shape(sizes), groups ? layout_of(permuted) : opaque_layout(context_, span_));
  }

  // Keeps `length` indices of a dimension from `start`. Without a length the dimension goes.
  void select(size_t dimension, const ir::Scalar* start, const ir::Scalar* length) {
    if (!has_dimension(dimension)) return;
    ir::Buffer view = *buffer_;
    if (length != nullptr) {
      view.shape[dimension] = length;
    } else {
      view.shape.erase(view.shape.begin() + static_cast<ptrdiff_t>(dimension));
    }
    std::optional<std::vector<Terms>> groups = grouped();
    // Tensor memory and swizzles keep their offsets elsewhere.
    if (!groups || view.scope == "tmem" || view.layout->swizzle ||
        (length != nullptr && (*groups)[dimension].size() != 1)) {
      view.element_offset = ir::make_opaque(arena_, {});
      return declare(view, opaque_layout(context_, span_));
    }
    Terms& terms = (*groups)[dimension];
    view.element_offset = combine(ScalarKind::add, view.element_offset, offset_of(start, terms));
    if (length != nullptr) {
      terms[0].extent = length;
    } else {
      terms.clear();
    }
    declare(view, layout_of(*groups));
  }

 private:
  const ir::Scalar* combine(ScalarKind kind, const ir::Scalar* left,
                            const ir::Scalar* right) const {
    return arithmetic::combine(arena_, kind, left, right);
  }

  bool has_dimension(size_t dimension) {
    if (buffer_ != nullptr && dimension >= buffer_->shape.size()) buffer_ = nullptr;
    return buffer_ != nullptr;
  }

  const ir::Scalar* offset_of(const ir::Scalar* index, const Terms& terms) const {
    const ir::Scalar* offset = number(0);
    for (size_t i = 0; i < terms.size(); ++i) {
      const ir::Scalar* inner = number(1);
      for (size_t j = i + 1; j < terms.size(); ++j)
        inner = combine(ScalarKind::multiply, inner, terms[j].extent);
      offset = combine(ScalarKind::add, offset,
                       combine(ScalarKind::multiply,
                               combine(ScalarKind::floor_divide, index, inner), terms[i].stride));
      index = combine(ScalarKind::floor_modulo, index, inner);
    }
    return offset;
  }

  // The terms of the layout that make up each dimension. A term that spans two is cut.
  std::optional<std::vector<Terms>> grouped() const {
    if (buffer_->layout == nullptr || buffer_->layout->is_opaque) return std::nullopt;
    Terms rest(buffer_->layout->shard.rbegin(), buffer_->layout->shard.rend());
    std::vector<Terms> groups;
    for (const ir::Scalar* size : buffer_->shape) {
      Terms& group = groups.emplace_back();
      while (group.empty() || size->constant() != 1) {
        if (rest.empty()) return std::nullopt;
        ir::Layout::Term& term = rest.back();
        const int64_t needed = size->constant().value_or(0);
        const int64_t extent = term.extent->constant().value_or(0);
        const bool is_exact = ir::structurally_equal(size, term.extent);
        if (!is_exact && (needed <= 0 || extent <= 0)) return std::nullopt;
        if (is_exact || needed % extent == 0) {
          group.push_back(term);
          size = number(is_exact ? 1 : needed / extent);
          rest.pop_back();
        } else if (extent % needed == 0) {
          term.extent = number(extent / needed);
          group.push_back(
              {size, combine(ScalarKind::multiply, term.stride, term.extent), term.axis});
          size = number(1);
        } else {
          return std::nullopt;
        }
      }
    }
    return groups;
  }

  const ir::Layout* layout_of(const std::vector<Terms>& groups) const {
    auto* layout = arena_.make<ir::Layout>(*buffer_->layout);
    layout->shard.clear();
    for (const Terms& terms : groups)
      layout->shard.insert(layout->shard.end(), terms.begin(), terms.end());
    return layout;
  }

  Context& context_;
  ir::Arena& arena_;
  grammar::Span span_;
  const ir::Buffer* buffer_;
};

ir::ScalarList written_shape(Context& context, const Arguments& arguments) {
  ir::ScalarList shape;
  for (const Operand& size : arguments.rest) shape.push_back(to_index(context, size));
  return shape;
}

Value view_as_dtype(Context& context, const ir::Buffer& buffer, const Arguments& arguments) {
  Viewer viewer(context, buffer, arguments.span());
  ir::Buffer view = buffer;
  view.dtype = to_dtype(context, arguments.rest[0]);
  if (view.dtype.bits == 0 || buffer.dtype.bits == 0 || buffer.shape.empty() ||
      (buffer.layout == nullptr && !context.session.is_dump))
    return viewer.give_up();
  const bool is_wider = view.dtype.bits > buffer.dtype.bits;
  const int ratio =
      is_wider ? view.dtype.bits / buffer.dtype.bits : buffer.dtype.bits / view.dtype.bits;
  const ScalarKind scaling = is_wider ? ScalarKind::floor_divide : ScalarKind::multiply;
  view.shape.back() = arithmetic::combine(context.arena, scaling, view.shape.back(), ratio);
  view.element_offset = arithmetic::combine(context.arena, scaling, view.element_offset, ratio);
  viewer.declare(view, buffer.layout == nullptr ? nullptr
                                                : (is_wider ? packed_layout : unpacked_layout)(
                                                      context, *buffer.layout, ratio));
  return viewer.result();
}

// "(a b) c" is {{"a", "b"}, {"c"}}.
std::vector<std::vector<std::string_view>> pattern_groups(std::string_view side) {
  std::vector<std::vector<std::string_view>> groups;
  bool is_in_group = false;
  for (size_t at = 0; at < side.size();) {
    const size_t end = std::min(side.find_first_of(" ()", at), side.size());
    if (side[at] == '(' || (end > at && !is_in_group)) groups.emplace_back();
    if (end > at) groups.back().push_back(side.substr(at, end - at));
    if (side[at] == '(' || side[at] == ')') is_in_group = side[at] == '(';
    at = std::max(end, at + 1);
  }
  return groups;
}

bool is_whole(const Value& index) {
  return index.is(Value::Kind::slice) && std::ranges::all_of(index.items(), &Value::is_none);
}

std::vector<Operand> subscripts_of(const Operand& index) {
  if (!index.value.is(Value::Kind::tuple)) return {index};
  std::vector<Operand> operands;
  for (size_t i = 0; i < index.value.items().size(); ++i) operands.push_back(item_of(index, i));
  return operands;
}

class SubIndexer : public Object {
 public:
  explicit SubIndexer(const ir::Buffer& buffer) : buffer_(buffer) {}

  std::string describe() const override { return "a view before its subscript"; }

  Value subscript(Context& context, grammar::Node node, const Operand& index) override {
    Viewer viewer(context, buffer_, node.span());
    // An opaque value may be a slice, and a lone one a tuple.
    const std::vector<Operand> operands = subscripts_of(index);
    if (std::ranges::any_of(operands, &Value::is_opaque, &Operand::value)) return viewer.give_up();
    size_t dimension = 0;
    for (const Operand& operand : operands) {
      if (dimension >= viewer.shape().size()) return viewer.give_up();
      if (operand.value.is(Value::Kind::slice)) {
        if (!is_whole(operand.value)) narrow(context, viewer, dimension, operand);
        ++dimension;
        continue;
      }
      const ir::Scalar* position = to_scalar(context, operand);
      const std::optional<int64_t> size = viewer.shape()[dimension]->constant();
      if (size && position->constant() && (position->integer < 0 || position->integer >= *size)) {
        context.report(rules::invalid_argument, operand.node.span(),
                       fmt::format("index {} is out of range for a dimension of {}",
                                   position->integer, *size));
      }
      viewer.select(dimension, position, nullptr);
    }
    return viewer.result();
  }

 private:
  static void narrow(Context& context, Viewer& viewer, size_t dimension, const Operand& slice) {
    const auto part = [&](size_t position, const ir::Scalar* otherwise) {
      const Value& value = slice.value.items()[position];
      return value.is_none() ? otherwise : to_scalar(context, {value, slice.node});
    };
    const ir::Scalar* start = part(0, viewer.number(0));
    const ir::Scalar* stop = part(1, viewer.shape()[dimension]);
    const ir::Scalar* step = part(2, viewer.number(1));
    if (step->constant() == 1)
      return viewer.select(dimension, start,
                           arithmetic::combine(context.arena, ScalarKind::subtract, stop, start));
    viewer.replace(
        dimension, 1,
        {arithmetic::combine(context.arena, ScalarKind::floor_divide, stop, step), step});
    viewer.select(dimension + 1, start, nullptr);
  }

  const ir::Buffer& buffer_;
};

class TileIndexer : public Object {
 public:
  struct Split {
    size_t dimension;
    ir::ScalarList factors;
    size_t first_pick;  // its place among the subscripts
  };

  TileIndexer(const ir::Buffer& buffer, std::vector<Split> splits, size_t pick_count)
      : buffer_(buffer), splits_(std::move(splits)), pick_count_(pick_count) {
    // From the last dimension, so that the others keep their numbers.
    std::ranges::stable_sort(splits_, std::greater(), &Split::dimension);
  }

  std::string describe() const override { return "a view before its subscript"; }

  Value subscript(Context& context, grammar::Node node, const Operand& index) override {
    Viewer viewer(context, buffer_, node.span());
    const std::vector<Operand> picks = subscripts_of(index);
    const auto is_unclear = [](const Value& pick) {
      return pick.is_opaque() || (pick.is(Value::Kind::slice) && !is_whole(pick));
    };
    if (picks.size() != pick_count_ || std::ranges::any_of(picks, is_unclear, &Operand::value))
      return viewer.give_up();
    for (const auto& [dimension, factors, first_pick] : splits_) {
      viewer.replace(dimension, 1, factors);
      size_t kept = 0;
      for (size_t i = factors.size(); i-- > 0;) {
        if (is_whole(picks[first_pick + i].value)) {
          ++kept;
        } else {
          viewer.select(dimension + i, to_scalar(context, picks[first_pick + i]), nullptr);
        }
      }
      if (kept > 1) viewer.replace(dimension, kept, {viewer.number(-1)});
    }
    return viewer.result();
  }

 private:
  const ir::Buffer& buffer_;
  std::vector<Split> splits_;
  size_t pick_count_;
};

// A negative one counts from the end. One that is not known is past every dimension.
size_t to_dimension(const ir::Buffer& buffer, const Value& value) {
  const auto rank = static_cast<int64_t>(buffer.shape.size());
  const int64_t number = value.integer().value_or(rank);
  return static_cast<size_t>(number < 0 ? number + rank : number);
}

}  // namespace

Value view(Context& context, const ir::Buffer& buffer, const Arguments& arguments) {
  Viewer viewer(context, buffer, arguments.span());
  if (context.tir == nullptr) return {};
  if (arguments.rest.size() == 1 && !arguments.names("layout")) {
    if (arguments.rest[0].value.string()) return view_as_dtype(context, buffer, arguments);
    if (arguments.rest[0].value.is_opaque()) return {};
  }
  ir::Buffer view = viewer.in_shape(arguments.call.is_open ? ir::ScalarList()
                                                           : written_shape(context, arguments));
  view.has_rank = !view.shape.empty();
  viewer.declare(view, arguments.has("layout") ? to_layout(context, arguments["layout"], view)
                                               : buffer.layout);
  return viewer.result();
}

Value local(Context& context, const ir::Buffer& buffer, const Arguments& arguments) {
  Viewer viewer(context, buffer, arguments.span());
  if (context.tir == nullptr || arguments.call.is_open) return viewer.give_up();
  // From 0.26 the view is of the thread's memory as it lies, gaps included.
  const bool is_physical = context.version >= ir::Version::v26 && !arguments.has("layout");
  const bool is_known = buffer.layout != nullptr && !buffer.layout->is_opaque &&
                        (is_physical || !buffer.layout->swizzle);
  const ir::Layout* storage =
      is_known ? context.arena.make<ir::Layout>(ir::storage_layout(*buffer.layout)) : nullptr;
  ir::ScalarList shape = written_shape(context, arguments);
  if (shape.empty()) {
    const std::optional<int64_t> size = !is_known     ? std::nullopt
                                        : is_physical ? ir::span_of(*storage)
                                                      : ir::size_of(*storage);
    shape = {size ? viewer.number(*size) : ir::make_opaque(context.arena, {})};
    if (!size) viewer.give_up();
  }
  const ir::Buffer view = viewer.in_shape(shape);
  viewer.declare(view, arguments.has("layout") ? to_layout(context, arguments["layout"], view)
                       : is_physical           ? default_layout(context, view.shape)
                       : is_known              ? storage
                                               : opaque_layout(context, arguments.span()));
  return viewer.result();
}

Value permute(Context& context, const ir::Buffer& buffer, const Arguments& arguments) {
  Viewer viewer(context, buffer, arguments.span());
  if (arguments.call.is_open) return viewer.give_up();
  std::vector<size_t> order;
  for (const Operand& operand : arguments.rest)
    order.push_back(to_dimension(buffer, operand.value));
  viewer.permute(order);
  return viewer.result();
}

Value rearrange(Context& context, const ir::Buffer& buffer, const Arguments& arguments) {
  Viewer viewer(context, buffer, arguments.span());
  // An axis may be called `pattern` too.
  const std::optional<Operand> written = arguments.call.find(0, "pattern");
  const std::string_view pattern = written ? written->value.string().value_or("") : "";
  const size_t arrow = pattern.find("->");
  const auto sources = pattern_groups(pattern.substr(0, arrow));
  if (arrow == std::string_view::npos || arguments.call.is_open ||
      sources.size() != buffer.shape.size())
    return viewer.give_up();
  std::vector<std::string_view> names;
  ir::ScalarList sizes;
  for (size_t dimension = 0; dimension < sources.size(); ++dimension) {
    ir::ScalarList group;
    for (const std::string_view name : sources[dimension]) {
      const std::optional<Operand> given = arguments.call.find(name);
      names.push_back(name);
      group.push_back(given ? to_scalar(context, *given) : nullptr);
    }
    // The one size that is not given takes what is left of the dimension.
    ir::ScalarList known = group;
    if (std::erase(known, nullptr) > 1) return viewer.give_up();
    const ir::Scalar* rest = arithmetic::combine(context.arena, ScalarKind::floor_divide,
                                                 buffer.shape[dimension], product(context, known));
    std::ranges::replace_copy(group, std::back_inserter(sizes),
                              static_cast<const ir::Scalar*>(nullptr), rest);
  }
  std::vector<size_t> order;
  ir::ScalarList merged;
  for (const auto& group : pattern_groups(pattern.substr(arrow + 2))) {
    ir::ScalarList factors;
    for (const std::string_view name : group) {
      order.push_back(static_cast<size_t>(std::ranges::find(names, name) - names.begin()));
      if (order.back() == names.size()) return viewer.give_up();
      factors.push_back(sizes[order.back()]);
    }
    merged.push_back(product(context, factors));
  }
  viewer.reshape(sizes);
  viewer.permute(order);
  viewer.reshape(merged);
  return viewer.result();
}

Value sub(Context& context, const ir::Buffer& buffer) {
  return context.arena.make<SubIndexer>(buffer);
}

Value tile(Context& context, const ir::Buffer& buffer, const Arguments& arguments) {
  std::vector<Value> specifications;
  for (const Operand& operand : arguments.rest) specifications.push_back(operand.value);
  if (!specifications.empty() && specifications[0].integer())
    specifications = {Value::tuple(context.arena, specifications)};
  std::vector<TileIndexer::Split> splits;
  size_t pick_count = 0;
  for (const Value& specification : specifications) {
    const Values parts = specification.items();
    if (arguments.call.is_open || parts.size() != 2 || !parts[1].is_sequence())
      return context.cannot_know(arguments.span(), "this view");
    splits.push_back({to_dimension(buffer, parts[0]),
                      *to_scalars(context, {parts[1], arguments.call.node}), pick_count});
    pick_count += parts[1].items().size();
  }
  return context.arena.make<TileIndexer>(buffer, std::move(splits), pick_count);
}

}  // namespace tvmscript::analysis::tir::views
