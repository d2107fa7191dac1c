// Follows planned tensors through a function, in the order in which its bindings run.
#include "analysis/checks/memory_plans/memory_plans.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "analysis/arithmetic/arithmetic.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Expression;
using ir::Scalar;
using ExpressionKind = Expression::Kind;

bool is_operator(const Expression* value, std::initializer_list<std::string_view> names) {
  return value->is(ExpressionKind::operator_call) && !value->operands.empty() &&
         std::ranges::count(names, value->text) != 0;
}

bool is_placement(const Expression* value) {
  return is_operator(value, {"memory.alloc_tensor", "vm.alloc_tensor"}) &&
         value->operands.size() >= 4;
}

bool is_kill(const Expression* value) {
  return is_operator(value, {"memory.kill_tensor", "memory.kill_storage", "vm.kill_object"});
}

bool is_packed_call(const Expression* value, std::initializer_list<std::string_view> names) {
  return value->is(ExpressionKind::call) && value->callee->is(ExpressionKind::extern_function) &&
         !value->operands.empty() && std::ranges::count(names, value->callee->text) != 0;
}

// These give the bytes of their first operand.
bool is_view(const Expression* value) {
  return is_operator(value, {"reshape", "memory.view", "memory.ensure_zero_offset"}) ||
         is_packed_call(value, {"vm.builtin.reshape"});
}

bool reads_only_shape(const Expression* value) {
  return is_operator(value, {"shape_of"}) ||
         is_packed_call(value, {"vm.builtin.shape_of", "vm.builtin.check_tensor_info",
                                "vm.builtin.match_shape"});
}

const Expression* origin_of(const Expression* value) {
  while (value->is(ExpressionKind::variable) && value->bound_value != nullptr)
    value = value->bound_value;
  return value;
}

bool has_memory_plan(const ir::Body& body) {
  for (const ir::BindingBlock& block : body.blocks) {
    // Planning comes after dataflow blocks are gone, and a model has thousands of bindings there.
    if (block.is_dataflow) continue;
    for (const ir::Binding& binding : block.bindings) {
      const Expression* value = binding.value;
      if (is_placement(value) || is_kill(value)) return true;
      if (value->is(ExpressionKind::branch) &&
          (has_memory_plan(*value->then_body) || has_memory_plan(*value->else_body)))
        return true;
    }
  }
  return false;
}

class PlanChecker {
 public:
  PlanChecker(const Checker& checker, const ir::RelaxFunction& function)
      : checker_(checker),
        arena_(checker.arena),
        bounds_(ir::find_attribute(function.attributes, "tir_var_upper_bound")) {}

  void visit(const ir::Body& body) {
    for (const ir::BindingBlock& block : body.blocks) {
      for (const ir::Binding& binding : block.bindings) visit(binding);
    }
  }

  // A function's result has no statement of its own.
  void use_result(const Expression* result) {
    statement_ = {};
    check_kills(result);
    use(tensors_in(result));
  }

 private:
  struct Tensor {
    const Expression* variable = nullptr;
    const Expression* storage = nullptr;
    std::optional<int64_t> offset;
    std::optional<int64_t> bytes;
  };
  using Tensors = std::vector<const Tensor*>;

  struct Overwrite {
    const Tensor* writer = nullptr;
    grammar::Span statement;
  };
  // What holds on the path at hand.
  struct State {
    std::unordered_map<const Expression*, grammar::Span> kills;
    std::unordered_map<const Expression*, Tensors> residents;  // of each storage
    std::unordered_map<const Tensor*, Overwrite> overwrites;
  };

  // Null if it is not known.
  const Scalar* bytes_of(const Expression* shape, const Expression* dtype) const {
    if (!shape->type->has_dimensions || !dtype->is(ExpressionKind::dtype) ||
        !dtype->dtype.is_known() || dtype->dtype.bits == 0 || dtype->dtype.bits % 8 != 0 ||
        dtype->dtype.is_scalable)
      return nullptr;
    const Scalar* bytes = ir::make_integer(arena_, dtype->dtype.bits / 8 * dtype->dtype.lanes);
    for (const Scalar* dimension : shape->type->dimensions)
      bytes = arithmetic::combine(arena_, Scalar::Kind::multiply, bytes, dimension);
    return arithmetic::simplify(arena_, bytes);
  }

  // Null for a texture too, whose size is no count of bytes.
  const Scalar* capacity_of(const Expression* storage) const {
    if (!is_operator(storage, {"memory.alloc_storage", "vm.alloc_storage"}) ||
        storage->operands.size() != 4)
      return nullptr;
    const bool is_lowered = storage->text == "vm.alloc_storage";
    const ir::Type* size = storage->operands[0]->type;
    if (storage->operands[is_lowered ? 3 : 2]->text != "global" || !size->has_dimensions ||
        size->dimensions.size() != 1)
      return nullptr;
    return is_lowered ? bytes_of(storage->operands[0], storage->operands[2]) : size->dimensions[0];
  }

  // Adds " when n = 8" to `witness`.
  const Scalar* at_upper_bounds(const Scalar* scalar, std::string& witness) const {
    if (bounds_ == nullptr) return scalar;
    return arithmetic::substitute(arena_, scalar, [&](const Scalar* symbol) -> const Scalar* {
      const ir::Attribute* bound = ir::find_attribute(bounds_->entries, symbol->text);
      if (bound == nullptr || !(bound->is(ir::Attribute::Kind::integer) || bound->scalar))
        return nullptr;
      const Scalar* value =
          bound->scalar ? bound->scalar : ir::make_integer(arena_, bound->integer);
      const std::string part = fmt::format(" {} = {}", symbol->text, ir::describe(value));
      if (witness.find(part) == std::string::npos)
        witness += (witness.empty() ? " when" : ",") + part;
      return arithmetic::cast(arena_, symbol->dtype, value);
    });
  }

  void check_size(const ir::Binding& binding, const Scalar* offset, const Scalar* bytes) {
    const Expression* storage = binding.value->operands[0];
    const Scalar* capacity = capacity_of(origin_of(storage));
    if (capacity == nullptr || offset == nullptr || bytes == nullptr) return;
    const auto overruns = [&] {
      const Scalar* end = arithmetic::combine(arena_, Scalar::Kind::add, offset, bytes);
      return arithmetic::is_less(arena_, capacity, end) == true;
    };
    std::string witness;
    if (!overruns()) {
      for (const Scalar** part : {&capacity, &offset, &bytes})
        *part = at_upper_bounds(*part, witness);
      if (witness.empty() || !overruns()) return;
    }
    checker_.reporter
        .report(rules::storage_too_small, binding.value->span,
                fmt::format("{} takes {} bytes{}{}, but {} has only {}", binding.variable->text,
                            ir::describe(bytes),
                            offset->constant() == 0 ? "" : " from byte " + ir::describe(offset),
                            witness, storage->text, ir::describe(capacity)))
        .note(origin_of(storage)->span, "the storage");
  }

  void place(const ir::Binding& binding) {
    const ir::Expressions operands = binding.value->operands;
    const Scalar* offset = ir::scalar_value(operands[1]);
    const Scalar* bytes = bytes_of(operands[2], operands[3]);
    check_size(binding, offset, bytes);
    holders_[binding.variable] = {arena_.make<Tensor>(binding.variable, origin_of(operands[0]),
                                                      offset ? offset->constant() : std::nullopt,
                                                      bytes ? bytes->constant() : std::nullopt)};
  }

  // A tensor of unknown size has at least its first byte.
  static bool overlap(const Tensor& left, const Tensor& right) {
    if (!left.offset || !right.offset || *left.offset < 0 || *right.offset < 0) return false;
    return *right.offset - *left.offset < left.bytes.value_or(1) &&
           *left.offset - *right.offset < right.bytes.value_or(1) && left.bytes != 0 &&
           right.bytes != 0;
  }

  Tensors tensors_in(const Expression* value) const {
    if (value->is(ExpressionKind::tuple_item)) {
      const Expression* tuple = origin_of(value->tuple());
      const bool is_written =
          tuple->is(ExpressionKind::tuple) && value->index < std::ssize(tuple->operands);
      return is_written ? tensors_in(tuple->operands[value->index]) : Tensors();
    }
    if (is_view(value)) return tensors_in(value->operands[0]);
    if (const auto found = holders_.find(value); found != holders_.end()) return found->second;
    Tensors tensors;
    for (const Expression* operand : value->operands) {
      for (const Tensor* tensor : tensors_in(operand)) {
        if (std::ranges::count(tensors, tensor) == 0) tensors.push_back(tensor);
      }
    }
    return tensors;
  }

  // The first call that is given a tensor is the one that fills it.
  void use(const Tensors& tensors) {
    for (const Tensor* tensor : tensors) {
      Tensors& residents = state_.residents[tensor->storage];
      if (state_.overwrites.contains(tensor) || std::ranges::count(residents, tensor) != 0)
        continue;
      std::erase_if(residents, [&](const Tensor* other) {
        if (overlap(*other, *tensor)) state_.overwrites[other] = {tensor, statement_};
        return state_.overwrites.contains(other);
      });
      residents.push_back(tensor);
    }
    for (const Tensor* tensor : tensors) {
      const auto found = state_.overwrites.find(tensor);
      if (found == state_.overwrites.end() || found->second.writer == nullptr) continue;
      const Expression* writer = std::exchange(found->second.writer, nullptr)->variable;
      Diagnostic& diagnostic = checker_.reporter.report(
          rules::overlapping_tensors, writer->bound_value->span,
          fmt::format("{} gets bytes of {}, which is {}", writer->text, tensor->variable->text,
                      statement_ ? "still in use" : "returned later"));
      diagnostic.note(tensor->variable->span,
                      fmt::format("{} is placed here", tensor->variable->text));
      if (found->second.statement && found->second.statement != statement_)
        diagnostic.note(found->second.statement, fmt::format("{} is filled here", writer->text));
      if (statement_)
        diagnostic.note(statement_, fmt::format("{} is used here", tensor->variable->text));
    }
  }

  void check_kills(const Expression* value) {
    for (const Expression* operand : value->operands) check_kills(operand);
    const auto kill = state_.kills.extract(value);
    if (!kill) return;
    if (!statement_) {
      checker_.reporter.report(rules::use_after_kill, kill.mapped(),
                               fmt::format("{} is killed here, and returned later", value->text));
      return;
    }
    checker_.reporter
        .report(rules::use_after_kill, statement_,
                fmt::format("{} is used after it was killed", value->text))
        .note(kill.mapped(), "it is killed here");
  }

  void visit(const ir::Binding& binding) {
    const Expression* value = binding.value;
    statement_ = binding.statement;
    if (is_kill(value)) {
      if (value->operands[0]->is(ExpressionKind::variable))
        state_.kills[value->operands[0]] = statement_;
      return;
    }
    check_kills(value);
    if (value->is(ExpressionKind::branch)) {
      for (const ir::Body* body : {value->then_body, value->else_body}) {
        State before = state_;
        visit(*body);
        state_ = std::move(before);
      }
    } else if (is_placement(value) && binding.variable->bound_value != nullptr) {
      place(binding);
    } else if (value->is_any_call() && !is_view(value)) {
      if (!reads_only_shape(value)) use(tensors_in(value));
    } else if (Tensors held = tensors_in(value); !held.empty()) {
      holders_[binding.variable] = std::move(held);
    }
  }

  const Checker& checker_;
  ir::Arena& arena_;
  const ir::Attribute* bounds_;
  grammar::Span statement_;
  std::unordered_map<const Expression*, Tensors> holders_;
  State state_;
};

}  // namespace

bool has_memory_plan(const ir::RelaxFunction& function) { return has_memory_plan(function.body); }

void check_memory_plan(const Checker& checker, const ir::RelaxFunction& function) {
  if (!has_memory_plan(function)) return;
  PlanChecker plan(checker, function);
  plan.visit(function.body);
  plan.use_result(function.body.result);
}

}  // namespace tvmscript::analysis::checks
