// What must be known of a kernel before it is walked in order.
#include "analysis/checks/faults/kernel_outline.h"

#include <algorithm>

#include "analysis/checks/faults/call_effects.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Scalar;
using ir::Statement;

bool is_listed(const ir::ScalarList& list, const Scalar* scalar) {
  return std::ranges::find(list, scalar) != list.end();
}

}  // namespace

Jumps jump_of(const Statement& statement) {
  if (statement.is(Statement::Kind::continue_loop)) return jump::continues;
  if (statement.is(Statement::Kind::break_loop)) return jump::breaks;
  if (statement.is(Statement::Kind::return_value)) return jump::returns;
  if (!statement.is(Statement::Kind::evaluate) || !statement.value) return 0;
  const Scalar& call = *statement.value;
  if (call.is_call("continue_loop")) return jump::continues;
  if (call.is_call("break_loop")) return jump::breaks;
  const bool is_exit = call.is_call("ret") || call.is_call("thread_return") ||
                       call.is_call("tvm_throw_last_error") || call.is_call("ptx.exit") ||
                       call.is_call("ptx.trap");
  return is_exit ? jump::returns : 0;
}

KernelOutline::KernelOutline(const ir::PrimFunction& kernel) : settings(kernel.host_symbols) {
  for (const ir::Parameter& parameter : kernel.parameters) {
    if (!parameter.buffer) continue;
    for (const Scalar* extent : parameter.buffer->shape) {
      if (!extent->is_symbolic) continue;
      ir::for_each_node(extent, [&](const Scalar* part) {
        if (part->is(Scalar::Kind::variable) && !is_listed(settings, part) &&
            !is_listed(sizes, part))
          sizes.push_back(part);
      });
    }
  }
  for (const ir::Parameter& parameter : kernel.parameters) {
    const Scalar* variable = parameter.variable;
    if (!parameter.buffer && variable && variable->dtype.is_integral() &&
        !is_listed(sizes, variable))
      settings.push_back(variable);
  }
  visit(kernel.body);
}

std::span<const KernelOutline::Assignment> KernelOutline::assignments_in(
    const Statement& loop) const {
  const auto found = loops_.find(&loop);
  if (found == loops_.end()) return {};
  return std::span(assignments_).subspan(found->second.first, found->second.second);
}

Jumps KernelOutline::jumps_in(const Statement& statement) const {
  if (jumps_.empty()) return 0;
  const auto found = jumps_.find(&statement);
  return found == jumps_.end() ? 0 : found->second;
}

Jumps KernelOutline::visit(const ir::Statements& body) {
  Jumps jumps = 0;
  for (const Statement* statement : body) jumps |= visit(*statement);
  return jumps;
}

Jumps KernelOutline::visit(const Statement& statement) {
  const size_t first = assignments_.size();
  Jumps jumps = jump_of(statement);
  if (statement.is(Statement::Kind::opaque)) assignments_.emplace_back();
  if (const auto* store = statement.as<ir::Store>()) assign(store->target->buffer, store);
  if (const auto* view = statement.as<ir::Declaration>()) escape(view->buffer->data);
  if (const auto* block = statement.as<ir::Block>()) {
    for (const ir::MatchedBuffer& match : block->matches) {
      escape(match.buffer->data);
      if (match.source.buffer) escape(match.source.buffer->data);
    }
    jumps |= visit(block->init);
  } else if (const auto* call = statement.as<ir::TileCall>()) {
    ir::for_each_scalar(*call, [&](const Scalar* operand) {
      if (operand->buffer) escape(operand->buffer->data);
      visit(operand);
    });
  } else if (statement.value) {
    visit(statement.value);
  }
  jumps |= visit(statement.body);
  if (const auto* branch = statement.as<ir::Branch>()) jumps |= visit(branch->alternative);
  if (jumps != 0) jumps_[&statement] = jumps;
  if (!statement.is(Statement::Kind::loop) && !statement.is(Statement::Kind::while_loop))
    return jumps;
  if (assignments_.size() > first) loops_[&statement] = {first, assignments_.size() - first};
  return jumps & jump::returns;
}

void KernelOutline::visit(const Scalar* scalar) {
  if (scalar->is(Scalar::Kind::variable) && scalar->dtype.is_handle()) escape(scalar);
  if (scalar->is(Scalar::Kind::reference) && scalar->buffer) escape(scalar->buffer->data);
  const bool is_address = scalar->is_call("address_of");
  const bool may_write = scalar->is(Scalar::Kind::call) && effect_of(*scalar) != CallEffect::pure;
  for (const Scalar* operand : scalar->operands) {
    if (operand->is(Scalar::Kind::load) && is_address) escape(operand->buffer->data);
    if (operand->is(Scalar::Kind::load) && may_write) assign(operand->buffer, nullptr);
    visit(operand);
  }
}

// Floats take no part in indices, so their values are never followed.
void KernelOutline::assign(const ir::Buffer* buffer, const ir::Store* store) {
  if (buffer->dtype.is_any_float()) return;
  written_.insert(buffer->data);
  if (buffer->scope == "local") assignments_.push_back({buffer, store});
}

void KernelOutline::escape(const Scalar* pointer) {
  written_.insert(pointer);
  escaped_.insert(pointer);
}

}  // namespace tvmscript::analysis::checks
