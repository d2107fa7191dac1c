// Follows each tensor from where it is made to its last use.
#include "server/dumps/memory.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

#include "ir/tir.h"
#include "server/features/short_forms.h"

namespace tvmscript::server::dumps {
namespace {

using ExpressionKind = ir::Expression::Kind;

struct Largest {
  size_t index = 0;
  size_t count = 1;
};

// The items to list, the largest first. Each layer of a model has the same tensors, so the first
// of a type stands for them all.
template <typename Item>
std::vector<Largest> largest_of(const std::vector<Item>& items) {
  constexpr size_t most_parameters = 3, most_others = 5;
  std::map<std::pair<decltype(Item::type), bool>, size_t> places;
  std::vector<Largest> kinds, chosen;
  for (size_t index = 0; index < items.size(); ++index) {
    if (items[index].bytes == 0) continue;
    const auto [place, is_new] =
        places.try_emplace({items[index].type, items[index].is_parameter}, kinds.size());
    if (is_new) {
      kinds.push_back({index});
    } else {
      ++kinds[place->second].count;
    }
  }
  std::ranges::stable_sort(kinds, std::greater(),
                           [&](Largest kind) { return items[kind.index].bytes; });
  size_t parameters = 0, others = 0;
  for (const Largest kind : kinds) {
    if (items[kind.index].is_parameter ? parameters++ < most_parameters : others++ < most_others)
      chosen.push_back(kind);
  }
  return chosen;
}

size_t leaf_count(const ir::Type* type) {
  if (!type->is(ir::Type::Kind::tuple)) return 1;
  size_t count = 0;
  for (const ir::Type* field : type->fields) count += leaf_count(field);
  return count;
}

// These give the memory of their first operand.
bool is_view(const ir::Expression* value) {
  return value->is(ExpressionKind::operator_call) && !value->operands.empty() &&
         (value->text == "memory.view" || value->text == "memory.ensure_zero_offset" ||
          value->text == "hint_on_device" || value->text == "builtin.stop_lift_params");
}

class Lives {
 public:
  Lives(const Flow& flow, Sizes& sizes) : flow_(flow), sizes_(sizes), held_(flow.size()) {
    for (int index = 0; index < flow.size(); ++index) add(index);
  }

  MemoryUsage summary(const Dump& dump) const {
    MemoryUsage memory{.unsized = unsized_};
    std::vector<Bytes> changes(flow_.size() + 1);
    for (const Life& life : lives_) {
      if (life.is_parameter) {
        memory.parameter_bytes += life.bytes;
      } else {
        changes[life.first] += life.bytes;
        changes[life.last + 1] -= life.bytes;
      }
    }
    std::partial_sum(changes.begin(), changes.end(), changes.begin());
    const auto peak = std::max_element(changes.begin(), changes.end() - 1);
    memory.peak_bytes = *peak;
    memory.peak_line =
        dump.line(flow_.member(), *peak > 0 ? flow_[static_cast<int>(peak - changes.begin())].span
                                            : grammar::Span());
    for (const auto [index, count] : largest_of(lives_)) {
      const Life& life = lives_[index];
      memory.largest.push_back({std::string(flow_.name(life.first)) + life.path, brief(life.type),
                                dump.line(flow_.member(), flow_[life.first].span), life.bytes,
                                life.is_parameter, count});
    }
    return memory;
  }

 private:
  struct Life {
    const ir::Type* type = nullptr;
    std::string path;  // to it within a tuple: "[0]"
    Bytes bytes = 0;
    bool is_parameter = false;
    int first = 0, last = 0;
  };
  // The life of each field of a value, with nested tuples spread out.
  using Held = std::vector<int>;
  static constexpr int nothing = -1;

  void add(int index) {
    const Step& step = flow_[index];
    Held& held = held_[index];
    const bool is_alias = !step.is_parameter() && find_alias(step, held);
    if (!is_alias) {
      held.clear();
      // A local function's parameters are its caller's tensors.
      if (step.is_parameter() && step.is_nested) {
        held.resize(leaf_count(step.type), nothing);
      } else {
        allocate(step.type, index, "");
      }
      if (!step.is_parameter()) reuse_inputs(step.value, held);
    }
    use(held, index);
    // Taking one item out of a tuple does not keep the others.
    if (is_alias && step.value->is(ExpressionKind::tuple_item)) return;
    // What a branch made is the value of its `if`, and must not count twice.
    const bool is_branch = !step.is_parameter() && step.value->is(ExpressionKind::branch);
    for (const int input : step.inputs) {
      if (!is_branch || input < step.first) use(held_[input], index);
    }
  }

  void use(const Held& held, int index) {
    for (const int life : held) {
      if (life != nothing) lives_[life].last = index;
    }
  }

  Held held_by(const ir::Expression* leaf) const {
    if (const std::optional<int> index = flow_.find(leaf)) return held_[*index];
    if (!leaf->is(ExpressionKind::tuple)) return Held(leaf_count(leaf->type), nothing);
    Held held;
    for (const ir::Expression* field : leaf->operands) {
      const Held part = held_by(field);
      held.insert(held.end(), part.begin(), part.end());
    }
    return held;
  }

  // A model may take all its weights as one tuple, so an item must not cost as much as the whole.
  bool find_item(const ir::Expression* item, Held& held) {
    const ir::Expression* tuple = item->operands[0];
    std::vector<size_t>& starts = field_starts_[tuple->type];
    if (starts.empty()) {
      starts.push_back(0);
      for (const ir::Type* field : tuple->type->fields)
        starts.push_back(starts.back() + leaf_count(field));
    }
    const std::optional<int> source = flow_.find(tuple);
    const Held written_out = source ? Held() : held_by(tuple);
    const std::span<const int> all = source ? held_[*source] : written_out;
    const auto index = static_cast<size_t>(item->index);
    if (index >= tuple->type->fields.size() || all.size() != starts.back()) return false;
    const std::span<const int> field =
        all.subspan(starts[index], starts[index + 1] - starts[index]);
    held.assign(field.begin(), field.end());
    return true;
  }

  // False if the step makes tensors, or gives sizes to those that had none.
  bool find_alias(const Step& step, Held& held) {
    const ir::Expression* value = step.value;
    if (value->is(ExpressionKind::tuple_item)) return find_item(value, held);
    if (!is_view(value) && (!value->is_leaf() || value->is(ExpressionKind::opaque))) return false;
    held = held_by(is_view(value) ? value->operands[0] : value);
    const bool is_cast = step.binding != nullptr && step.binding->is_match_cast;
    return !is_cast || std::ranges::count(held, nothing) != std::ssize(held);
  }

  void allocate(const ir::Type* type, int index, const std::string& path) {
    for (size_t i = 0; type->is(ir::Type::Kind::tuple) && i < type->fields.size(); ++i)
      allocate(type->fields[i], index, fmt::format("{}[{}]", path, i));
    if (type->is(ir::Type::Kind::tuple)) return;
    const std::optional<Bytes> bytes = type->is_any_tensor() ? sizes_.of(type) : std::nullopt;
    unsized_ += !bytes && (type->is_any_tensor() || type->is(ir::Type::Kind::opaque)) ? 1 : 0;
    held_[index].push_back(bytes ? static_cast<int>(lives_.size()) : nothing);
    if (bytes) lives_.push_back({type, path, *bytes, flow_[index].is_parameter(), index, index});
  }

  // An in-place call gives some of its arguments back.
  void reuse_inputs(const ir::Expression* call, Held& held) {
    const ir::Attribute* places = find_attribute(call->attributes, "inplace_indices");
    if (places == nullptr || call->operands.size() < 2) return;
    const ir::Expressions arguments =
        call->text == "call_tir_inplace" ? call->operands[1]->operands : call->operands.subspan(1);
    for (size_t i = 0; i < std::min(places->items.size(), held.size()); ++i) {
      const ir::Attribute& place = places->items[i];
      const int64_t position = place.scalar ? place.scalar->integer : place.integer;
      if (position < 0 || position >= std::ssize(arguments) || held[i] == nothing) continue;
      const Held reused = held_by(arguments[position]);
      if (reused.size() != 1 || reused[0] == nothing) continue;
      lives_[held[i]].bytes = 0;
      held[i] = reused[0];
    }
  }

  const Flow& flow_;
  Sizes& sizes_;
  std::vector<Life> lives_;
  std::vector<Held> held_;
  std::unordered_map<const ir::Type*, std::vector<size_t>> field_starts_;
  size_t unsized_ = 0;
};

// The size is in bytes, whatever the dtype. Only a texture has several dimensions, of elements.
std::optional<Bytes> storage_bytes(const ir::Expression& call, Sizes& sizes) {
  const ir::Type* size = call.operands[0]->type;
  if (!size->has_dimensions) return std::nullopt;
  if (size->dimensions.size() == 1) return sizes.of(size->dimensions, ir::dtypes::uint8);
  const auto dtype = std::ranges::find(call.operands, ExpressionKind::dtype, &ir::Expression::kind);
  return dtype != call.operands.end() ? sizes.of(size->dimensions, (*dtype)->dtype) : std::nullopt;
}

// Storage is not given back before the function ends, so its sizes add up.
void add_plan(const Flow& flow, Sizes& sizes, MemoryUsage& memory) {
  const auto calls = [](const Step& step, std::string_view name) {
    return step.binding != nullptr && step.value->is(ExpressionKind::operator_call) &&
           step.value->text == name && !step.value->operands.empty();
  };
  const auto is_storage = [&](const Step& step) {
    return calls(step, "memory.alloc_storage") || calls(step, "vm.alloc_storage");
  };
  if (std::ranges::none_of(flow.steps(), is_storage)) return;
  Bytes total = 0;
  for (const Step& step : flow.steps()) {
    std::optional<Bytes> bytes;
    if (is_storage(step)) {
      bytes = storage_bytes(*step.value, sizes);
    } else if (calls(step, "builtin.alloc_tensor")) {
      // A result, or a tensor that the plan leaves to a storage of its own.
      bytes = sizes.of(step.type);
    } else {
      continue;
    }
    total += bytes.value_or(0);
    memory.unsized_storages += bytes ? 0 : 1;
  }
  memory.planned_bytes = total;
}

class Buffers {
 public:
  Buffers(const Dump& dump, const Member& kernel, Sizes& sizes)
      : dump_(dump), kernel_(kernel), sizes_(sizes) {}

  MemoryUsage summary() {
    const auto& function = static_cast<const ir::PrimFunction&>(*kernel_.function);
    memory_.peak_line = dump_.line(kernel_);
    for (const ir::Parameter& parameter : function.parameters) {
      if (parameter.buffer != nullptr) memory_.parameter_bytes += add(*parameter.buffer, true);
    }
    walk(function.body, 0);
    for (const auto [index, count] : largest_of(tensors_))
      memory_.largest.emplace_back(tensors_[index]).count = count;
    return memory_;
  }

 private:
  Bytes add(const ir::Buffer& buffer, bool is_parameter) {
    const auto bytes = buffer.has_rank ? sizes_.of(buffer.shape, buffer.dtype) : std::nullopt;
    if (!bytes) {
      ++memory_.unsized;
      return 0;
    }
    tensors_.push_back({std::string(buffer.name), brief(buffer.dtype) + brief(buffer.shape),
                        dump_.line(kernel_, buffer.span), *bytes, is_parameter});
    return *bytes;
  }

  void allocate(const ir::Buffer& buffer, Bytes& live) {
    live += add(buffer, false);
    if (live <= memory_.peak_bytes) return;
    memory_.peak_bytes = live;
    memory_.peak_line = tensors_.back().line;
  }

  void walk(const ir::Statements& body, Bytes live) {
    for (const ir::Statement* statement : body) {
      if (const auto* allocation = statement->as<ir::Allocation>())
        allocate(*allocation->buffer, live);
      Bytes inside = live;
      if (const auto* block = statement->as<ir::Block>()) {
        for (const ir::Buffer* buffer : block->allocations) allocate(*buffer, inside);
        walk(block->init, inside);
      } else if (const auto* raw = statement->as<ir::RawAllocation>()) {
        allocate({raw->variable->text, statement->span, raw->dtype, raw->extents}, inside);
      } else if (const auto* branch = statement->as<ir::Branch>()) {
        walk(branch->alternative, inside);
      }
      walk(statement->body, inside);
    }
  }

  const Dump& dump_;
  const Member& kernel_;
  Sizes& sizes_;
  std::vector<Tensor> tensors_;
  MemoryUsage memory_;
};

}  // namespace

MemoryUsage memory_of(const Dump& dump, const Flow& flow, Sizes& sizes) {
  MemoryUsage memory = Lives(flow, sizes).summary(dump);
  add_plan(flow, sizes, memory);
  return memory;
}

MemoryUsage memory_of_kernel(const Dump& dump, const Member& kernel, Sizes& sizes) {
  return Buffers(dump, kernel, sizes).summary();
}

}  // namespace tvmscript::server::dumps
