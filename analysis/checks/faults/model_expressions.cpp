// Turns scalars into terms, and follows what each value is computed from.
#include <algorithm>
#include <array>

#include "analysis/checks/faults/model_builder.h"

namespace tvmscript::analysis::checks {
namespace {

using arithmetic::Interval;
using ir::Scalar;
using ScalarKind = Scalar::Kind;

// An opaque dtype may be an integer's.
bool has_term(ir::DType dtype) {
  return (dtype.is_integral() || dtype.is_bool() || dtype.is_opaque()) && !dtype.is_vector();
}

Interval range_of(ir::DType dtype) {
  if (dtype.is_bool() || dtype.bits == 1) return {0, 1};
  const int bits = dtype.is_integral() ? std::min<int>(dtype.bits, 32) : 32;
  if (dtype.is_uint()) return {0, (int64_t{1} << bits) - 1};
  return {-(int64_t{1} << (bits - 1)), (int64_t{1} << (bits - 1)) - 1};
}

bool is_transparent(const Scalar* call) {
  return call->operands.size() == 1 &&
         (call->text == "likely" || call->text == "tvm_thread_invariant" ||
          call->text == "ignore_loop_partition");
}

// The element that a pointer is the address of, or null.
const Scalar* pointee_of(const Scalar* pointer) {
  const bool is_so = pointer->is_call("address_of") && !pointer->operands.empty() &&
                     pointer->operands[0]->is(ScalarKind::load);
  return is_so ? pointer->operands[0] : nullptr;
}

}  // namespace

const Term* ModelBuilder::unknown(ir::DType dtype, TermList inputs) {
  const Term* variable = terms_.variable(role::data, range_of(dtype));
  model_.inputs[variable] = std::move(inputs);
  return variable;
}

const Term* ModelBuilder::unknown_here(ir::DType dtype) {
  TermList inputs;
  if (launch_) inputs.push_back(any_thread_);
  for (const Scope* scope : open_scopes_) {
    if (scope->counter) inputs.push_back(scope->counter);
  }
  return unknown(dtype, std::move(inputs));
}

// Wraps as the dtype does. An overflow of 32 bits is taken not to happen.
const Term* ModelBuilder::fitted(const Term* term, ir::DType dtype) {
  if (dtype.is_bool()) return terms_.truth(term);
  if (!dtype.is_integral()) return term;
  const Interval room = range_of(dtype);
  if (dtype.bits >= 32 ? dtype.is_int() || term->range.low >= 0
                       : term->range.low >= room.low && term->range.high <= room.high)
    return term;
  if (dtype.is_int() || dtype.bits > 32) return unknown(dtype, {term});
  return terms_.modulo(term, room.high + 1);
}

void ModelBuilder::use_sources(size_t first) {
  for (size_t i = first; i < sources_.size(); ++i) {
    if (sources_[i].read) model_.uses.push_back(sources_[i]);
  }
  sources_.resize(first);
}

const Term* ModelBuilder::value_of(const Scalar* scalar) {
  const size_t first = sources_.size();
  const Term* term = compute(scalar);
  if (!has_term(scalar->dtype)) return nullptr;
  if (!term) {
    // What is computed from a size, as its logarithm, is no data that could be anything.
    const bool is_of_size = std::ranges::any_of(
        std::span(sources_).subspan(first),
        [](const Source& source) { return source.term && (source.term->roles & role::size); });
    return is_of_size ? terms_.variable(arithmetic::inexpressible, range_of(scalar->dtype))
                      : unknown_here(scalar->dtype);
  }
  if (!is_unknown(term)) {
    sources_.resize(first);
    sources_.push_back({.scope = scope_, .term = term});
  }
  return term;
}

const Term* ModelBuilder::integer_of(const Scalar* scalar) {
  if (scalar->constant()) return terms_.constant(scalar->integer);
  const size_t first = sources_.size();
  const Term* term = value_of(scalar);
  use_sources(first);
  return term ? term : unknown_here(ir::dtypes::int32);
}

const Term* ModelBuilder::quiet_value_of(const Scalar* scalar) {
  const bool was_quiet = std::exchange(is_quiet_, true);
  const size_t uses = model_.uses.size();
  const Term* term = integer_of(scalar);
  model_.uses.resize(uses);
  is_quiet_ = was_quiet;
  return term;
}

bool ModelBuilder::is_of_settings(const Scalar* scalar) const {
  if (setting_variables_.empty() || scalar->is(ScalarKind::load) || scalar->is(ScalarKind::opaque))
    return false;
  if (scalar->is(ScalarKind::variable)) return setting_variables_.contains(scalar);
  return std::ranges::all_of(scalar->operands,
                             [&](const Scalar* operand) { return is_of_settings(operand); });
}

const Term* ModelBuilder::condition_of(const Scalar* scalar) {
  const bool kept = std::exchange(keeps_settings_, is_of_settings(scalar));
  const Term* condition = terms_.truth(integer_of(scalar));
  keeps_settings_ = kept;
  return condition;
}

const Term* ModelBuilder::value_under(const Term* condition, const Scalar* scalar) {
  if (condition->is_false()) return terms_.constant(0);
  if (condition->is_true()) return value_of(scalar);
  const Scope* outer = scope_;
  open({.condition = condition});
  const Term* term = value_of(scalar);
  close_to(outer);
  return term;
}

const Term* ModelBuilder::compute(const Scalar* scalar) {
  const ir::Scalars operands = scalar->operands;
  switch (scalar->kind) {
    case ScalarKind::integer:
      if (scalar->integer < 0 && scalar->dtype.is_uint()) return nullptr;
      return terms_.constant(scalar->integer);
    case ScalarKind::floating:
    case ScalarKind::string:
      sources_.push_back({.scope = scope_, .constant = scalar});
      return nullptr;
    case ScalarKind::variable:
      return variable_value(scalar);
    case ScalarKind::load:
      return visit_load(scalar);
    case ScalarKind::select:
      return choice_value(scalar);
    case ScalarKind::call:
      return call_value(scalar);
    case ScalarKind::opaque: {
      // What has a name is a value of the Python around the kernel, and the same everywhere.
      sources_.push_back({.scope = scope_, .constant = scalar->text.empty() ? nullptr : scalar});
      if (scalar->text.empty() || !has_term(scalar->dtype)) return nullptr;
      const Term*& term = bindings_[scalar].term;
      return term = term ? term : unknown(scalar->dtype, {});
    }
    case ScalarKind::reference:
      if (scalar->buffer) pass_on(scalar->buffer->data);
      sources_.push_back({scope_});
      return nullptr;
    case ScalarKind::cast: {
      const Term* value = value_of(operands[0]);
      return value && has_term(scalar->dtype) ? fitted(value, scalar->dtype) : nullptr;
    }
    case ScalarKind::logical_not: {
      const Term* value = value_of(operands[0]);
      return value ? terms_.negate(terms_.truth(value)) : nullptr;
    }
    case ScalarKind::logical_and:
    case ScalarKind::logical_or: {
      const bool is_and = scalar->is(ScalarKind::logical_and);
      const Term* left = value_of(operands[0]);
      left = terms_.truth(left ? left : unknown_here(ir::dtypes::boolean));
      const Term* right = value_under(is_and ? left : terms_.negate(left), operands[1]);
      if (!right) return nullptr;
      return is_and ? terms_.both(left, terms_.truth(right))
                    : terms_.either(left, terms_.truth(right));
    }
    case ScalarKind::let: {
      const Term* value = value_of(operands[1]);
      bindings_[operands[0]] = {value};
      return value_of(operands[2]);
    }
    case ScalarKind::ramp:
    case ScalarKind::broadcast:
    case ScalarKind::shuffle:
    case ScalarKind::reduce:
      for (const Scalar* operand : operands) value_of(operand);
      if (!scalar->is(ScalarKind::broadcast)) sources_.push_back({scope_});
      return nullptr;
    default:
      return binary_value(scalar);
  }
}

const Term* ModelBuilder::variable_value(const Scalar* variable) {
  if (variable->dtype.is_handle()) pass_on(variable);
  if (keeps_settings_) return setting_variables_.at(variable);
  const auto [entry, is_free] = bindings_.try_emplace(variable);
  Binding& binding = entry->second;
  if (is_free) binding.sources.push_back({.constant = variable});
  if (is_free && has_term(variable->dtype)) binding.term = unknown(variable->dtype, {});
  if (binding.term && !is_unknown(binding.term)) return binding.term;
  if (binding.sources.empty()) sources_.push_back({scope_});
  for (Source source : binding.sources) {
    source.scope = scope_;
    sources_.push_back(source);
  }
  return binding.term;
}

const Term* ModelBuilder::binary_value(const Scalar* scalar) {
  const Term* left = value_of(scalar->operands[0]);
  const Term* right = value_of(scalar->operands[1]);
  if (!left || !right || !has_term(scalar->dtype)) return nullptr;
  const auto truncated = [&] {
    const Term* negative = terms_.scale(terms_.divide(terms_.scale(left, -1), right), -1);
    if (right->range.low < 0) return unknown(scalar->dtype, {left, right});
    const Term* is_not_negative = terms_.at_least_zero(left);
    return terms_.select(is_not_negative, terms_.divide(left, right), negative);
  };
  switch (scalar->kind) {
    case ScalarKind::add:
      return fitted(terms_.add(left, right), scalar->dtype);
    case ScalarKind::subtract:
      return fitted(terms_.subtract(left, right), scalar->dtype);
    case ScalarKind::multiply:
      return fitted(terms_.multiply(left, right), scalar->dtype);
    case ScalarKind::floor_divide:
      return terms_.divide(left, right);
    case ScalarKind::floor_modulo:
      return terms_.modulo(left, right);
    case ScalarKind::divide:
      return scalar->dtype.is_integral() ? truncated() : nullptr;
    case ScalarKind::modulo:
      return left->range.low >= 0 ? terms_.modulo(left, right)
                                  : terms_.subtract(left, terms_.multiply(truncated(), right));
    case ScalarKind::min:
      return terms_.min(left, right);
    case ScalarKind::max:
      return terms_.max(left, right);
    case ScalarKind::equal:
      return terms_.equal(left, right);
    case ScalarKind::not_equal:
      return terms_.negate(terms_.equal(left, right));
    case ScalarKind::less:
      return terms_.less(left, right);
    case ScalarKind::less_equal:
      return terms_.at_most(left, right);
    case ScalarKind::greater:
      return terms_.less(right, left);
    case ScalarKind::greater_equal:
      return terms_.at_most(right, left);
    default:
      return nullptr;
  }
}

const Term* ModelBuilder::choice_value(const Scalar* scalar) {
  const Scalar* test = scalar->operands[0];
  const Term* condition = condition_of(test);
  const Term* if_true = value_under(condition, scalar->operands[1]);
  const Term* if_false = value_under(terms_.negate(condition), scalar->operands[2]);
  if (!if_true || !if_false || !has_term(scalar->dtype)) return nullptr;
  if (!condition->constant() && is_of_settings(test)) condition = terms_.truth(integer_of(test));
  return terms_.select(condition, if_true, if_false);
}

const Term* ModelBuilder::call_value(const Scalar* call) {
  const std::string_view name = call->text;
  if (name == "if_then_else" && call->operands.size() == 3) return choice_value(call);
  if (is_transparent(call)) return value_of(call->operands[0]);
  if (const Scalar* element = pointee_of(call)) {
    visit_address(element, nullptr);
    sources_.push_back({scope_});
    return nullptr;
  }
  if (const CallEffect effect = effect_of(*call); effect != CallEffect::pure) {
    visit_effects(call, effect);
    return nullptr;
  }
  TermList values;
  for (const Scalar* operand : call->operands) values.push_back(value_of(operand));
  if (!has_term(call->dtype) || std::ranges::count(values, nullptr) > 0) return nullptr;
  if (values.size() == 2) {
    const Term* left = values[0];
    const Term* right = values[1];
    if (name == "shift_left")
      return fitted(terms_.multiply(left, terms_.power_of_two(right)), call->dtype);
    if (name == "shift_right") return terms_.divide(left, terms_.power_of_two(right));
    if (call->dtype.is_bool() && name == "bitwise_and")
      return terms_.all(std::array{terms_.truth(left), terms_.truth(right)});
    if (call->dtype.is_bool() && name == "bitwise_or")
      return terms_.any(std::array{terms_.truth(left), terms_.truth(right)});
    if (name == "bitwise_and") return terms_.bitwise(Term::Kind::bit_and, left, right);
    if (name == "bitwise_or") return terms_.bitwise(Term::Kind::bit_or, left, right);
    if (name == "bitwise_xor") return terms_.bitwise(Term::Kind::bit_xor, left, right);
  }
  if (name == "bitwise_not" && call->dtype.is_integral() && values.size() == 1)
    return fitted(terms_.sum({{values[0], -1}}, -1), call->dtype);
  return unknown(call->dtype, std::move(values));
}

void ModelBuilder::visit_effects(const Scalar* call, CallEffect effect) {
  const size_t first = sources_.size();
  if (call->text == "tvm_thread_allreduce") {
    visit_all_reduce(call);
  } else {
    for (const Scalar* operand : call->operands) {
      if (const Scalar* element = pointee_of(operand)) {
        visit_address(element, call);
      } else if (operand->is(ScalarKind::load) && effect != CallEffect::store) {
        visit_operand(operand);
      } else {
        value_of(operand);
      }
    }
    if (call->detail && !call->text.empty())
      ir::for_each_scalar(*call->detail, [&](const Scalar* keyword) { value_of(keyword); });
  }
  use_sources(first);
  sources_.push_back({scope_});
  if (effect == CallEffect::barrier) add_barrier(Barrier::Kind::written, call);
  if (effect == CallEffect::exchange) add_barrier(Barrier::Kind::exchange, call);
  if (effect == CallEffect::signal) add_barrier(Barrier::Kind::signal, call);
}

// Its operands: a count, that many values, a condition, that many results, and the threads.
void ModelBuilder::visit_all_reduce(const Scalar* call) {
  const ir::Scalars operands = call->operands;
  const auto count =
      static_cast<size_t>(operands.empty() ? 0 : operands[0]->constant().value_or(0));
  const size_t first = sources_.size();
  // Under a condition, the values of some threads are not looked at.
  const bool is_read =
      count > 0 && count + 1 < operands.size() && operands[count + 1]->constant() == 1;
  for (size_t i = 1; i < operands.size(); ++i) {
    if (!operands[i]->is(ScalarKind::load) || (is_read && i <= count)) {
      if (i <= count || operands[i]->dtype.is_handle()) value_of(operands[i]);
    } else if (Access* result = visit_operand(operands[i]); result && is_read) {
      result->is_collective = true;
      result->sources.assign(sources_.begin() + static_cast<ptrdiff_t>(first), sources_.end());
    }
  }
}

}  // namespace tvmscript::analysis::checks
