// Groups a kernel's thread bindings by launch.
#include "analysis/checks/building/launches.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "analysis/arithmetic/arithmetic.h"

namespace tvmscript::analysis::checks {
namespace {

using ir::Scalar;
using ir::Statement;
using ScalarKind = Scalar::Kind;

constexpr int64_t lanes_of_warp = 32;
constexpr int64_t warps_of_warpgroup = 4;

class LaunchFinder {
 public:
  LaunchFinder(ir::Arena& arena, const ir::PrimFunction& kernel) : arena_(arena), kernel_(kernel) {
    visit(kernel.body);
  }

  std::vector<GpuLaunch> launches;

 private:
  const Scalar* resolved(const Scalar* scalar) const {
    if (values_.empty()) return scalar;
    return arithmetic::substitute(arena_, scalar, [&](const Scalar* variable) {
      const auto found = values_.find(variable);
      return found != values_.end() ? found->second : nullptr;
    });
  }

  void open(const Statement& root, bool is_device_entry) {
    if (std::exchange(is_open_, true)) return;
    launches.push_back({&root, is_device_entry});
    is_certain_ = true;
  }

  void add(const Statement& statement, std::string_view tag, ir::ScalarList extents) {
    open(statement, statement.is(Statement::Kind::scope_ids));
    for (const Scalar*& extent : extents) extent = resolved(extent);
    launches.back().bindings.push_back({&statement, tag, std::move(extents), is_certain_});
  }

  void visit(const Statement& statement) {
    if (const auto* loop = statement.as<ir::Loop>()) {
      if (loop->mode == ir::Loop::Mode::thread_binding) {
        const Scalar* count = loop->step ? ir::make_opaque(arena_, {}) : loop->range.extent;
        add(statement, loop->thread, {count});
      }
    } else if (const auto* launch = statement.as<ir::Launch>()) {
      add(statement, launch->thread, {launch->value});
    } else if (const auto* annotation = statement.as<ir::Annotation>()) {
      if (annotation->key == "tirx.device_entry") open(statement, true);
    } else if (const auto* block = statement.as<ir::Block>()) {
      visit(block->init);
    } else if (is_decided_by_python(kernel_, statement)) {
      is_certain_ = false;
    }
    visit(statement.body);
    if (const auto* branch = statement.as<ir::Branch>()) visit(branch->alternative);
  }

  void visit(const ir::Statements& body) {
    const bool was_open = is_open_;
    const bool was_certain = is_certain_;
    for (const Statement* statement : body) {
      // A scope id lasts to the end of its body.
      if (const auto* ids = statement->as<ir::ScopeIds>()) add(*ids, ids->function, ids->extents);
      const auto* bind = statement->as<ir::Bind>();
      if (bind != nullptr && bind->value != nullptr && bind->value->constant())
        values_[bind->variable] = bind->value;
      const bool is_open = is_open_;
      const bool is_certain = is_certain_;
      visit(*statement);
      is_open_ = is_open;
      is_certain_ = is_certain;
    }
    is_open_ = was_open;
    is_certain_ = was_certain;
  }

  ir::Arena& arena_;
  const ir::PrimFunction& kernel_;
  std::unordered_map<const Scalar*, const Scalar*> values_;  // of names for constants
  bool is_open_ = false;
  bool is_certain_ = true;
};

// By the tags `prefix` + "x", "y" and "z", or by the scope id `function`.
ir::ScalarList dimensions_of(ir::Arena& arena, const GpuLaunch& launch, std::string_view prefix,
                             std::string_view function) {
  if (const ThreadBinding* ids = launch.find(function)) return ids->extents;
  ir::ScalarList dimensions;
  for (const ThreadBinding& binding : launch.bindings) {
    if (binding.tag.size() != prefix.size() + 1 || !binding.tag.starts_with(prefix) ||
        &binding != launch.find(binding.tag))
      continue;
    const size_t axis = std::string_view("xyz").find(binding.tag.back());
    if (axis == std::string_view::npos) continue;
    if (dimensions.size() <= axis)
      dimensions.resize(axis + 1, ir::make_integer(arena, 1, ir::dtypes::int32));
    dimensions[axis] = binding.extents[0];
  }
  return dimensions;
}

void add_dimensions(ir::Arena& arena, GpuLaunch& launch) {
  launch.grid = dimensions_of(arena, launch, "blockIdx.", "cta_id");
  launch.cluster = dimensions_of(arena, launch, "clusterCtaIdx.", "cta_id_in_cluster");
  launch.threads = dimensions_of(arena, launch, "threadIdx.", "thread_id");
  if (const ThreadBinding* clusters = launch.find("cluster_id"); clusters && launch.grid.empty()) {
    launch.grid = clusters->extents;
    for (size_t i = 0; i < std::min(launch.grid.size(), launch.cluster.size()); ++i)
      launch.grid[i] = product_of(arena, ir::ScalarList{launch.grid[i], launch.cluster[i]});
  }
  if (!launch.threads.empty()) return;
  const std::vector<ThreadCount> counts = thread_counts(arena, launch);
  if (!counts.empty()) launch.threads = {counts[0].count};
}

}  // namespace

const ThreadBinding* GpuLaunch::find(std::string_view tag) const {
  const auto found = std::ranges::find_if(bindings, [&](const ThreadBinding& binding) {
    return binding.tag == tag && binding.is_certain && !binding.extents.empty();
  });
  return found != bindings.end() ? &*found : nullptr;
}

std::vector<GpuLaunch> launches_of(ir::Arena& arena, const ir::PrimFunction& kernel) {
  std::vector<GpuLaunch> launches = LaunchFinder(arena, kernel).launches;
  for (GpuLaunch& launch : launches) add_dimensions(arena, launch);
  return launches;
}

std::vector<ThreadCount> thread_counts(ir::Arena& arena, const GpuLaunch& launch) {
  using Level = std::pair<std::string_view, int64_t>;  // a scope id, with its usual extent
  std::vector<ThreadCount> counts;
  const auto count = [&](std::string_view outermost, std::initializer_list<Level> levels) {
    ThreadCount total{launch.find(outermost)};
    if (total.outermost == nullptr) return;
    ir::ScalarList factors = total.outermost->extents;
    for (const auto& [tag, usual] : levels) {
      const ThreadBinding* ids = launch.find(tag);
      total.is_written &= ids != nullptr;
      factors.push_back(ids != nullptr ? product_of(arena, ids->extents)
                                       : ir::make_integer(arena, usual, ir::dtypes::int32));
    }
    total.count = product_of(arena, factors);
    counts.push_back(total);
  };
  count("thread_id", {});
  count("warp_id", {{"lane_id", lanes_of_warp}});
  if (launch.find("thread_id_in_wg") != nullptr) {
    count("warpgroup_id", {{"thread_id_in_wg", 0}});
  } else {
    count("warpgroup_id", {{"warp_id_in_wg", warps_of_warpgroup}, {"lane_id", lanes_of_warp}});
  }
  return counts;
}

const Scalar* product_of(ir::Arena& arena, ir::Scalars factors) {
  if (factors.size() == 1) return factors[0];
  // Wide, so that a product of constants does not wrap around.
  const Scalar* constant = ir::make_integer(arena, 1);
  const Scalar* rest = nullptr;
  for (const Scalar* factor : factors) {
    const Scalar*& part = factor->constant() ? constant : rest;
    part =
        part != nullptr ? arithmetic::combine(arena, ScalarKind::multiply, part, factor) : factor;
  }
  if (rest == nullptr || !constant->constant()) return constant;
  return arithmetic::combine(arena, ScalarKind::multiply, rest, constant->integer);
}

bool is_run_time(const ir::PrimFunction& kernel, const Scalar* scalar) {
  if (scalar->is(ScalarKind::load)) return true;
  if (scalar->is(ScalarKind::variable))
    return std::ranges::find(kernel.host_symbols, scalar) == kernel.host_symbols.end();
  return scalar->is_symbolic && std::ranges::any_of(scalar->operands, [&](const Scalar* operand) {
           return is_run_time(kernel, operand);
         });
}

bool is_decided_by_python(const ir::PrimFunction& kernel, const Statement& statement) {
  return statement.is(Statement::Kind::opaque) ||
         (statement.is(Statement::Kind::branch) &&
          (statement.value->is_opaque || !is_run_time(kernel, statement.value)));
}

}  // namespace tvmscript::analysis::checks
