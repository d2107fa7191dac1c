// Counts the operators and calls of each function, and compares the kernels.
#include "server/dumps/summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "analysis/driver/analysis.h"
#include "analysis/python/words.h"
#include "ir/tir.h"
#include "server/dumps/fingerprint.h"

namespace tvmscript::server::dumps {
namespace {

using ExpressionKind = ir::Expression::Kind;

class Tally {
 public:
  Tally(const Dump& dump, const Member& member) : dump_(dump), member_(member) {}

  void add(std::string name, grammar::Span span) {
    Count& count = counts_[std::move(name)];
    if (count.count++ == 0) count.line = dump_.line(member_, span);
  }

  std::vector<Count> sorted() const {
    std::vector<Count> all;
    all.reserve(counts_.size());
    for (const auto& [name, count] : counts_) all.push_back({name, count.count, count.line});
    std::ranges::stable_sort(all, std::greater(), &Count::count);
    return all;
  }

 private:
  const Dump& dump_;
  const Member& member_;
  std::map<std::string, Count> counts_;
};

void describe_relax(const Dump& dump, const Member& member, Sizes& sizes,
                    FunctionSummary& summary) {
  const Flow flow(member);
  Tally operators(dump, member), kernels(dump, member), functions(dump, member);
  for (const Step& step : flow.steps()) {
    if (step.binding == nullptr) continue;
    if (const ir::Expression* callee = step.callee()) {
      const Member* target = dump.callee(member, callee->text);
      (target != nullptr && target->is_kernel() ? kernels : functions)
          .add(std::string(callee->text), step.span);
    } else if (step.value->is(ExpressionKind::call)) {
      functions.add(std::string(step.value->callee->text), step.span);
    } else if (step.value->is(ExpressionKind::operator_call) ||
               step.value->is(ExpressionKind::opaque) || step.binding->is_match_cast) {
      operators.add(step.operation(), step.span);
    }
  }
  summary.parameters = flow.parameter_count();
  summary.bindings = flow.binding_count();
  summary.operators = operators.sorted();
  summary.kernel_calls = kernels.sorted();
  summary.function_calls = functions.sorted();
  summary.memory = memory_of(dump, flow, sizes);
}

void describe_kernel(const Dump& dump, const Member& member, Sizes& sizes,
                     FunctionSummary& summary) {
  const auto& kernel = static_cast<const ir::PrimFunction&>(*member.function);
  summary.parameters = kernel.parameters.size();
  summary.memory = memory_of_kernel(dump, member, sizes);
  summary.resources = resources_of(
      kernel, [&](ir::Scalars shape, ir::DType dtype) { return sizes.of(shape, dtype); });
  for (const LaunchSize& launch : summary.resources.launches)
    summary.launch_lines.push_back(dump.line(member, launch.span));
}

void compare_kernels(const Dump& dump, Summary& summary) {
  const std::vector<Member>& members = dump.members();
  if (members.size() == 1 && !members[0].is_kernel()) return;
  std::map<std::string, size_t> groups;
  for (size_t index = 0; index < members.size(); ++index) {
    Fingerprint print = fingerprint(dump, members[index]);
    for (const Member* callee : print.callees) ++summary.functions[callee - members.data()].calls;
    if (!members[index].is_kernel()) continue;
    const auto [group, is_new] = groups.try_emplace(std::move(print.bytes), groups.size());
    if (is_new) summary.identical_kernels.emplace_back();
    summary.identical_kernels[group->second].push_back(index);
  }
  std::erase_if(summary.identical_kernels, [](const auto& group) { return group.size() < 2; });
  for (size_t index = 0; index < members.size(); ++index) {
    // A lone kernel is there for Python to call.
    if (members[index].is_kernel() && members[index].module != nullptr &&
        summary.functions[index].calls == 0) {
      summary.uncalled_kernels.push_back(index);
    }
  }
}

Sizes::Bounds upper_bounds_of(const Member& member) {
  Sizes::Bounds bounds;
  const ir::Attribute* declared =
      find_attribute(member.function->attributes, "tir_var_upper_bound");
  if (declared == nullptr) return bounds;
  for (const auto& [name, value] : declared->entries) {
    int64_t bound = value.is(ir::Attribute::Kind::integer) ? value.integer : -1;
    if (value.scalar != nullptr) bound = value.scalar->constant().value_or(-1);
    if (bound >= 0) bounds.emplace(name, bound);
  }
  return bounds;
}

Summary summarize(const Dump& dump, const std::string& bindings) {
  Summary summary;
  Sizes sizes(bindings);
  // Kernels and inner functions keep the names of their callers' symbols, but not their bounds.
  Sizes::Bounds largest;
  for (const Member& member : dump.members()) {
    for (const auto& [name, bound] : upper_bounds_of(member))
      largest[name] = std::max(largest[name], bound);
  }
  for (const Member& member : dump.members()) {
    Sizes::Bounds bounds = upper_bounds_of(member);
    bounds.insert(largest.begin(), largest.end());
    sizes.set_upper_bounds(std::move(bounds));
    FunctionSummary function{member.name, member.kind(), dump.line(member)};
    if (member.relax() != nullptr) {
      describe_relax(dump, member, sizes, function);
    } else if (member.is_kernel()) {
      describe_kernel(dump, member, sizes, function);
    }
    summary.functions.push_back(std::move(function));
  }
  compare_kernels(dump, summary);
  summary.bound_symbols = sizes.bound();
  summary.symbols_at_upper_bound = sizes.at_upper_bound();
  summary.unbound_symbols = sizes.unbound();
  for (const auto& [name, value] : sizes.given()) {
    const std::string assumption = fmt::format("{}={}", name, value);
    const auto assumes = [&](const analysis::Script& script) {
      return analysis::python::has_word(script.assumptions, assumption);
    };
    if (!sizes.bound().contains(name) &&
        std::ranges::none_of(dump.snapshot().analysis().scripts, assumes)) {
      summary.unused_bindings.push_back(name);
    }
  }
  return summary;
}

}  // namespace

Summary summarize(const Snapshot& snapshot) {
  Settings settings = snapshot.settings();
  // Only a script in a factory needs the values while it is read. Elsewhere they would take the
  // symbols out of the types that are shown, and out of the kernels that are compared.
  const auto is_outermost = [](grammar::Statement script) { return !script.parent(); };
  if (settings.bind.empty() ||
      !std::ranges::all_of(analysis::find_scripts(snapshot.document()), is_outermost)) {
    return summarize(Dump(snapshot), settings.bind);
  }
  const std::string bindings = std::exchange(settings.bind, {});
  return summarize(Dump(with_settings(snapshot, std::move(settings))), bindings);
}

}  // namespace tvmscript::server::dumps
