// Reports thread bindings that no GPU, or not the kernel's own, can launch.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/arithmetic/arithmetic.h"
#include "analysis/checks/building/passes.h"
#include "analysis/checks/building/rules.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Scalar;

// TVM only looks at how a tag starts, but any other ending is passed on to the device's compiler.
constexpr std::string_view known_tags[] = {"blockIdx.x",
                                           "blockIdx.y",
                                           "blockIdx.z",
                                           "threadIdx.x",
                                           "threadIdx.y",
                                           "threadIdx.z",
                                           "vthread.x",
                                           "vthread.y",
                                           "vthread.z",
                                           "clusterCtaIdx.x",
                                           "clusterCtaIdx.y",
                                           "clusterCtaIdx.z",
                                           "preferredClusterCtaIdx.x",
                                           "preferredClusterCtaIdx.y",
                                           "preferredClusterCtaIdx.z",
                                           "vthread",
                                           "cthread"};

constexpr int64_t most_cuda_threads_in_z = 64;
constexpr int64_t most_cuda_blocks_in_y_or_z = 65535;

bool is_scope_id(const ThreadBinding& binding) {
  return binding.statement->is(ir::Statement::Kind::scope_ids);
}

void check_tag(const Checker& checker, const ThreadBinding& binding) {
  if (is_scope_id(binding) || binding.tag.empty() ||
      std::ranges::count(known_tags, binding.tag) != 0)
    return;
  const auto* loop = binding.statement->as<ir::Loop>();
  grammar::Span span = loop ? loop->thread_span : binding.statement->as<ir::Launch>()->thread_span;
  if (!span) span = binding.statement->span;
  checker.reporter
      .report(rules::unknown_thread_tag, span,
              fmt::format(R"("{}" is no thread tag, so the build fails)", binding.tag))
      .suggest(span, binding.tag, known_tags);
}

bool differ(ir::Arena& arena, const Scalar* left, const Scalar* right) {
  return left != right &&
         arithmetic::compare(arena, left, right) == arithmetic::Relation::different;
}

// Lowering has reported a variable of `T.env_thread` that is launched with two extents.
bool is_relaunch(const ThreadBinding& first, const ThreadBinding& second) {
  const auto* earlier = first.statement->as<ir::Launch>();
  const auto* later = second.statement->as<ir::Launch>();
  return earlier != nullptr && later != nullptr && earlier->variable == later->variable;
}

// False after a report.
bool check_extents(const Checker& checker, const GpuLaunch& launch) {
  std::vector<std::string_view> reported;
  for (const ThreadBinding& binding : launch.bindings) {
    if (!binding.is_certain || binding.tag.empty() || binding.extents.empty()) continue;
    const ThreadBinding& first = *launch.find(binding.tag);
    const Scalar* expected = product_of(checker.arena, first.extents);
    const Scalar* extent = product_of(checker.arena, binding.extents);
    if (!differ(checker.arena, expected, extent) || is_relaunch(first, binding) ||
        std::ranges::count(reported, binding.tag) != 0)
      continue;
    reported.push_back(binding.tag);
    const std::string outcome =
        binding.statement->is(ir::Statement::Kind::loop)
            ? fmt::format("so TVM runs this loop with {} too", ir::describe(expected))
            : "which TVM refuses";
    checker.reporter
        .report(rules::thread_extent_mismatch, binding.statement->span,
                fmt::format("{} has extent {} here, but {} earlier in the same launch, {}",
                            binding.tag, ir::describe(extent), ir::describe(expected), outcome))
        .note(first.statement->span, fmt::format("it has extent {} here", ir::describe(expected)));
  }
  return reported.empty();
}

void check_scope_ids(const Checker& checker, std::vector<ThreadCount> counts) {
  std::erase_if(counts, [](const ThreadCount& count) { return !count.is_written; });
  for (size_t i = 1; i < counts.size(); ++i) {
    const ThreadCount& first = counts[0];
    if (!differ(checker.arena, first.count, counts[i].count)) continue;
    checker.reporter
        .report(rules::thread_extent_mismatch, counts[i].outermost->statement->span,
                fmt::format("by {} a block has {} threads, but by {} it has {}, which TVM refuses",
                            counts[i].outermost->tag, ir::describe(counts[i].count),
                            first.outermost->tag, ir::describe(first.count)))
        .note(first.outermost->statement->span,
              fmt::format("this gives {} threads", ir::describe(first.count)));
    return;
  }
}

// What gives dimension `axis` of the threads or of the grid. Null if no one statement does.
const ThreadBinding* binding_of(const GpuLaunch& launch, std::string_view prefix,
                                std::string_view function, size_t axis) {
  if (const ThreadBinding* ids = launch.find(function)) return ids;
  return axis < 3 ? launch.find(fmt::format("{}{}", prefix, "xyz"[axis])) : nullptr;
}

void check_thread_count(const Checker& checker, const GpuLaunch& launch,
                        const DeviceLimits& limits) {
  // An extent that is not known is at least 1.
  double count = 1;
  bool is_exact = true;
  size_t widest = 0;
  std::string factors;
  for (size_t axis = 0; axis < launch.threads.size(); ++axis) {
    const std::optional<int64_t> extent = launch.threads[axis]->constant();
    count *= static_cast<double>(extent.value_or(1));
    is_exact &= extent.has_value();
    if (extent > launch.threads[widest]->constant()) widest = axis;
    factors += (axis == 0 ? "" : " * ") + ir::describe(launch.threads[axis]);
  }
  if (count <= static_cast<double>(limits.threads)) return;
  const ThreadBinding* culprit = binding_of(launch, "threadIdx.", "thread_id", widest);
  if (culprit == nullptr) culprit = thread_counts(checker.arena, launch)[0].outermost;
  Diagnostic& diagnostic = checker.reporter.report(
      rules::too_many_threads, culprit->statement->span,
      fmt::format("a block has {}{:.0f} threads{}, but {}", is_exact ? "" : "at least ", count,
                  launch.threads.size() > 1 ? fmt::format(" ({})", factors) : "",
                  limits.allows(std::to_string(limits.threads))));
  for (size_t axis = 0; axis < launch.threads.size(); ++axis) {
    const ThreadBinding* other = binding_of(launch, "threadIdx.", "thread_id", axis);
    if (other == nullptr || other == culprit) continue;
    diagnostic.note(other->statement->span,
                    fmt::format("{} has extent {}", other->tag, ir::describe(other->extents[0])));
  }
}

void check_cuda_dimensions(const Checker& checker, const GpuLaunch& launch,
                           const DeviceLimits& limits) {
  const auto check = [&](const ir::ScalarList& extents, std::string_view prefix,
                         std::string_view function, size_t axis, int64_t most) {
    const ThreadBinding* binding = binding_of(launch, prefix, function, axis);
    if (binding == nullptr || axis >= extents.size() || extents[axis]->constant() <= most) return;
    checker.reporter.report(
        rules::too_many_threads, binding->statement->span,
        fmt::format("{}{} has extent {}, but {}", prefix, "xyz"[axis], extents[axis]->integer,
                    limits.allows(fmt::format("{} in that dimension", most))));
  };
  check(launch.threads, "threadIdx.", "thread_id", 2, most_cuda_threads_in_z);
  for (const size_t axis : {1, 2})
    check(launch.grid, "blockIdx.", "cta_id", axis, most_cuda_blocks_in_y_or_z);
}

}  // namespace

void check_threads(const Checker& checker, GpuLaunches launches, const DeviceLimits& limits) {
  for (const GpuLaunch& launch : launches) {
    for (const ThreadBinding& binding : launch.bindings) check_tag(checker, binding);
    if (check_extents(checker, launch))
      check_scope_ids(checker, thread_counts(checker.arena, launch));
    check_thread_count(checker, launch, limits);
    if (limits.is_cuda()) check_cuda_dimensions(checker, launch, limits);
  }
}

}  // namespace tvmscript::analysis::checks
