// Runs a pass at many values of a kernel's settings.
#include "analysis/checks/faults/samples.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "analysis/checks/faults/model_builder.h"
#include "analysis/checks/faults/passes.h"
#include "analysis/checks/faults/rules.h"

namespace tvmscript::analysis::checks {
namespace {

// Large enough for loops over `n // 1024` to run, and a multiple of every usual tile.
constexpr int64_t ample = 4096;
constexpr int64_t usual = 128;
constexpr int64_t huge = int64_t{1} << 16;
constexpr int weight_of_fact = 1000;
constexpr int weight_of_run = 30;
constexpr int max_adjustments = 6;
// Over all samples of a kernel. A finding that would take more is dropped.
constexpr size_t max_built_accesses = 40'000;
// Of one pass. Confirming a finding at other sizes goes through the whole kernel.
constexpr size_t max_confirmed_findings = 100;
constexpr size_t accesses_for_each_sample = 100;

bool is_linear(const Term* term) {
  using Kind = Term::Kind;
  const bool is_by_second =
      term->is(Kind::multiply) || term->is(Kind::divide) || term->is(Kind::modulo);
  return !term->is(Kind::power_of_two) && (!is_by_second || term->operand(1)->constant()) &&
         std::ranges::all_of(term->parts, is_linear, &arithmetic::Addend::term);
}

}  // namespace

Sample::Sample(const ir::PrimFunction& kernel, const KernelOutline& outline,
               const Settings& settings, const StopToken& stop) {
  ModelBuilder(model, kernel, outline, settings).build();
  if (model.launches.empty()) return;
  Search search(model, stop);
  insert_barriers(search);
  refused_barriers = std::move(search.findings);
}

Samples::Samples(const ir::PrimFunction& kernel, const KernelOutline& outline,
                 const StopToken& stop)
    : kernel_(kernel),
      outline_(outline),
      stop_(stop),
      general_(kernel, outline, {}, stop),
      search_(general_.model, stop) {
  for (const auto& [symbol, variable] : general_.model.symbols) {
    if (variable->roles == role::setting) settings_.push_back(variable);
  }
  if (settings_.empty()) return;
  // The search starts where the whole kernel runs, each loop more than once if it can.
  const KernelModel& model = general_.model;
  std::vector<Wish> wishes;
  for (const Term* fact : model.facts) wishes.push_back({fact, weight_of_fact});
  for (const Term* extent : model.extents) {
    wishes.push_back({search_.terms.at_least_zero(search_.terms.add(extent, -1)), weight_of_run});
    wishes.push_back({search_.terms.at_least_zero(search_.terms.add(extent, -2)), 1});
  }
  start_ = nearest_allowed(granted(Values(settings_.size(), ample), wishes), model.facts);
}

std::vector<Fault> Samples::run(Pass pass) {
  Sample* first = settings_.empty() ? &general_ : start_ ? sample_at(*start_) : nullptr;
  if (!first) return {};
  Search search(first->model, stop_);
  search.is_draft = !settings_.empty();
  pass(search);
  if (!settings_.empty() && search.findings.size() > max_confirmed_findings)
    search.findings.erase(search.findings.begin() + max_confirmed_findings, search.findings.end());
  if (settings_.empty()) return std::move(search.findings);
  std::vector<Fault> kept;
  for (const Fault& draft : search.findings) {
    if (std::optional<Fault> finding = confirmed(pass, draft)) kept.push_back(std::move(*finding));
  }
  return kept;
}

Sample* Samples::sample_at(const Values& values) {
  std::unique_ptr<Sample>& sample = samples_[values];
  if (sample || built_accesses_ > max_built_accesses) return sample.get();
  Settings settings;
  for (size_t i = 0; i < values.size(); ++i) settings.emplace_back(outline_.settings[i], values[i]);
  sample = std::make_unique<Sample>(kernel_, outline_, settings, stop_);
  built_accesses_ += sample->model.accesses.size() + accesses_for_each_sample;
  return sample.get();
}

Point Samples::point_of(const Values& values) const {
  Point point;
  for (size_t i = 0; i < values.size(); ++i) point.emplace_back(settings_[i], values[i]);
  return point;
}

// Changes one setting after another to the power of two that grants most. Sizes are made by
// products and quotients of settings, which are cheap to evaluate and hard to solve for.
Samples::Values Samples::granted(Values values, std::span<const Wish> wishes) {
  Terms& terms = search_.terms;
  Point point = point_of(values);
  for (int round = 0; round < max_adjustments; ++round) {
    TermList open;
    for (const Wish& wish : wishes) {
      if (terms.evaluate(wish.condition, point) != 1) open.push_back(wish.condition);
    }
    int best_gain = 0;
    std::pair<size_t, int64_t> best;
    for (const Term* setting : search_.variables(open, role::setting)) {
      const size_t place = std::ranges::find(settings_, setting) - settings_.begin();
      std::vector<Wish> affected;
      for (const Wish& wish : wishes) {
        if (has(search_.variables({&wish.condition, 1}, role::setting), setting))
          affected.push_back(wish);
      }
      const auto worth = [&](int64_t value) {
        point[place].second = value;
        int total = 0;
        for (const Wish& wish : affected)
          total += terms.evaluate(wish.condition, point) == 1 ? wish.weight : 0;
        return total;
      };
      const int before = worth(values[place]);
      for (const int64_t value :
           {usual, int64_t{32}, int64_t{8}, int64_t{2}, int64_t{3}, int64_t{1}, ample, huge}) {
        if (const int gain = worth(value) - before; gain > best_gain)
          std::tie(best_gain, best) = std::pair(gain, std::pair(place, value));
      }
      point[place].second = values[place];
    }
    if (best_gain == 0) break;
    point[best.first].second = values[best.first] = best.second;
  }
  return values;
}

// Moves as few settings as it can, and each as little as it can.
std::optional<Samples::Values> Samples::nearest_allowed(Values values, TermSpan required) {
  Terms& terms = search_.terms;
  const auto is_allowed = [&](const Values& candidate) {
    return terms.evaluate(terms.all(required), point_of(candidate)) == 1;
  };
  if (is_allowed(values)) return values;
  // The solver finds the very edge of what is allowed, but only of what is linear.
  if (!std::ranges::all_of(required, is_linear)) {
    std::vector<Wish> wishes;
    for (const Term* condition : required) wishes.push_back({condition, 1});
    if (Values near = granted(values, wishes); is_allowed(near)) return near;
  }
  TermList conditions(required.begin(), required.end());
  const TermList bound = search_.variables(required, role::setting);
  for (size_t i = 0; i < values.size(); ++i) {
    if (!has(bound, settings_[i])) continue;
    const Term* setting = settings_[i];
    const Term* wanted = terms.constant(values[i]);
    // From below for a large value, and from above for a small one.
    const int64_t sign = values[i] >= usual ? 1 : -1;
    Solution found;
    for (const int64_t side : {int64_t{0}, sign, -sign}) {
      conditions.push_back(
          side == 0 ? terms.equal(setting, wanted)
                    : terms.at_least_zero(terms.sum({{wanted, side}, {setting, -side}})));
      found = search_.solve(conditions);
      if (found) {
        if (side != 0) search_.maximize(terms.scale(setting, side), conditions, found.point);
        break;
      }
      conditions.pop_back();
    }
    if (!found) return std::nullopt;
    values[i] = *terms.evaluate(setting, found.point);
    for (const Term*& condition : conditions)
      condition = terms.substitute(condition, {{setting, terms.constant(values[i])}});
  }
  return values;
}

Samples::Context Samples::context_of(const Fault& finding) {
  const KernelModel& model = general_.model;
  const Subject& subject = finding.subject;
  Context context{.required = model.facts};
  TermList deciding;
  const auto add_conditions = [&](const Site& site, bool is_subject) {
    if (is_subject) context.sites.push_back(&site);
    for (const Term* condition : search_.conditions(site)) {
      if (condition->roles != role::setting) deciding.push_back(condition);
      if (condition->roles == role::setting && is_subject) context.required.push_back(condition);
    }
  };
  const Rule* rule = finding.diagnostic.rule;
  if (rule == &rules::data_race || rule == &rules::uninitialised_read) {
    const auto first = std::ranges::find(model.accesses, subject.first, &Access::origin);
    if (first == model.accesses.end()) return context;
    append(deciding, first->memory->shape);
    for (const Access* access : first->memory->accesses) {
      const bool is_subject = access->origin == subject.first || access->origin == subject.second;
      if (!is_subject && (!access->is_write || rule == &rules::data_race)) continue;
      add_conditions(*access, is_subject);
      append(deciding, access->element);
      for (const Term* index : search_.variables(access->element)) {
        const int64_t length = index->range.high + 1;
        if (length < ample && std::ranges::count(context.lengths, length) == 0)
          context.lengths.push_back(length);
      }
    }
  }
  for (const Barrier& barrier : model.barriers) {
    if (barrier.origin == subject.first || rule == &rules::data_race)
      add_conditions(barrier, barrier.origin == subject.first);
  }
  for (const Bound& bound : model.bounds) {
    if ((rule != &rules::index_out_of_bounds && rule != &rules::axis_out_of_range) ||
        Subject{bound.origin, nullptr, bound.dimension} != subject)
      continue;
    add_conditions(bound, true);
    context.bound = &bound;
    // A loop that the index does not depend on only has to run.
    const TermList tied = search_.connected(search_.variables({&bound.index, 1}), deciding);
    std::erase_if(deciding, [&](const Term* condition) {
      const TermList indices = search_.variables({&condition, 1});
      return !indices.empty() &&
             std::ranges::none_of(indices, [&](const Term* index) { return has(tied, index); });
    });
    append(deciding, std::array{bound.index, bound.extent});
    break;
  }
  context.deciding = search_.variables(deciding, role::setting);
  return context;
}

// Values at which the first and the last run of an access lie inside, as `k = 100` for `A[k -
// 100]`.
std::optional<Samples::Values> Samples::fitting_values(const Context& context) {
  if (!context.bound) return std::nullopt;
  Terms& terms = search_.terms;
  const Bound& bound = *context.bound;
  const Term* inside = terms.all(
      std::array{terms.at_least_zero(bound.index), terms.less(bound.index, bound.extent)});
  Substitution first;
  Substitution last;
  for (const Term* index : Search::indices(bound)) {
    first.emplace_back(index, terms.constant(0));
    if (index->range.high < huge) last.emplace_back(index, terms.constant(index->range.high));
  }
  TermList conditions = search_.conditions(bound);
  append(conditions, context.required);
  append(conditions, std::array{terms.substitute(inside, first), terms.substitute(inside, last)});
  const Solution found = search_.solve(conditions);
  if (!found) return std::nullopt;
  Values values;
  for (const Term* setting : settings_)
    values.push_back(has(context.deciding, setting) ? *terms.evaluate(setting, found.point)
                                                    : ample);
  return values;
}

// The likeliest to avoid a fault come first: each setting far above and far below the others, then
// strides that keep rows apart, then all alike. The last is the one to show.
std::vector<Samples::Values> Samples::choices_for(const Context& context, int64_t least) {
  TermList thread_extents;
  TermList loop_conditions;
  for (const Site* site : context.sites) {
    append(loop_conditions, search_.conditions(*site));
    for (size_t i = 0; site->launch && i < site->launch->indices.size(); ++i) {
      const Launch::Index& index = site->launch->indices[i];
      if (index.variable->roles == role::thread) thread_extents.push_back(index.extent);
    }
  }
  // Nobody launches blocks of one thread.
  const TermList thread_counts = search_.variables(thread_extents, role::setting);
  const TermList lengths = search_.variables(loop_conditions, role::setting);
  std::vector<Values> choices;
  if (std::optional<Values> values = fitting_values(context)) choices.push_back(std::move(*values));
  // An unknown stride is likely to be the length of a loop.
  for (const int64_t length : context.lengths) choices.emplace_back(settings_.size(), length);
  Values rising(settings_.size(), 2);
  Values falling = rising;
  int strides = 0;
  for (size_t i = 0; i < settings_.size(); ++i) {
    if (!has(context.deciding, settings_[i])) continue;
    choices.emplace_back(settings_.size(), 2)[i] = huge;
    for (const int64_t own : {std::max(huge, (*start_)[i] * 16), int64_t{1}, int64_t{0}})
      choices.emplace_back(*start_)[i] = own;
    if (has(lengths, settings_[i]) || strides > 2) continue;
    rising[i] = ample << (8 * strides);
    falling[i] = ample << (8 * (2 - strides++));
  }
  if (strides > 1) choices.insert(choices.end(), {rising, falling});
  for (const int64_t value : {ample, int64_t{2}, int64_t{1}, usual})
    choices.emplace_back(settings_.size(), value);
  for (Values& values : choices) {
    for (size_t i = 0; i < values.size(); ++i) {
      values[i] = std::max(values[i], has(thread_counts, settings_[i]) ? 2 : least);
      // The others only have to let the kernel run.
      if (!has(context.deciding, settings_[i])) values[i] = (*start_)[i];
    }
  }
  return choices;
}

bool Samples::is_reached(const Context& context, const Values& values) {
  Substitution chosen;
  for (size_t i = 0; i < values.size(); ++i)
    chosen.emplace_back(settings_[i], search_.terms.constant(values[i]));
  return std::ranges::all_of(context.sites, [&](const Site* site) {
    return search_.solve(search_.conditions({site, chosen})).outcome != Outcome::none;
  });
}

// An offset that the caller passes comes with its promise that the buffers have room for it.
bool Samples::relies_on_arguments(const Context& context) {
  if (!context.bound) return false;
  const TermList used = search_.variables({&context.bound->index, 1}, role::setting);
  bool uses_argument = false;
  for (size_t i = kernel_.host_symbols.size(); i < settings_.size(); ++i)
    uses_argument |= has(used, settings_[i]);
  TermList involved = search_.conditions(*context.bound);
  involved.push_back(context.bound->extent);
  return uses_argument && !search_.variables(involved, role::size).empty();
}

std::optional<Fault> Samples::find_again(Pass pass, const Subject& subject, const Values& values,
                                         bool is_draft) {
  Sample* sample = sample_at(values);
  if (!sample) return std::nullopt;
  Search search(sample->model, stop_, &subject);
  search.is_draft = is_draft;
  pass(search);
  if (search.findings.empty()) return std::nullopt;
  return std::move(search.findings[0]);
}

// The values to show the fault at, unless some choice avoids it.
std::optional<Samples::Values> Samples::try_choices(Pass pass, const Fault& draft,
                                                    const Context& context) {
  // One thread, one block or one iteration cannot race.
  const bool needs_two = draft.diagnostic.rule == &rules::data_race ||
                         draft.diagnostic.rule == &rules::divergent_barrier;
  std::vector<Values> tried{*start_};
  const bool is_start_allowed = nearest_allowed(*start_, context.required) == start_;
  std::optional<Values> shown = is_start_allowed ? start_ : std::nullopt;
  const std::vector<Values> choices = choices_for(context, needs_two ? 2 : 0);
  for (const Values& wanted : choices) {
    const std::optional<Values> values = nearest_allowed(wanted, context.required);
    if (!values) return std::nullopt;
    if (std::ranges::count(tried, *values)) continue;
    tried.push_back(*values);
    if (!is_reached(context, *values)) continue;
    if (!find_again(pass, draft.subject, *values, true)) return std::nullopt;
    if (!shown || &wanted == &choices.back()) shown = values;
  }
  return shown;
}

std::optional<Fault> Samples::confirmed(Pass pass, const Fault& draft) {
  const Context context = context_of(draft);
  if (context.sites.empty() || relies_on_arguments(context)) return std::nullopt;
  if (context.deciding.empty()) {
    return nearest_allowed(*start_, context.required)
               ? find_again(pass, draft.subject, *start_, false)
               : std::nullopt;
  }
  const std::optional<Values> shown = try_choices(pass, draft, context);
  if (!shown) return std::nullopt;
  std::optional<Fault> finding = find_again(pass, draft.subject, *shown, false);
  const std::optional<Fault> other = find_again(pass, draft.subject, *start_, false);
  if (!finding ||
      (shown != start_ && other && other->diagnostic.message == finding->diagnostic.message))
    return finding;
  std::vector<std::string> names;
  for (size_t i = 0; i < settings_.size(); ++i) {
    if (has(context.deciding, settings_[i]))
      names.push_back(fmt::format("{} = {}", outline_.settings[i]->text, (*shown)[i]));
  }
  finding->diagnostic.message += fmt::format(" (shown for {})", fmt::join(names, ", "));
  return finding;
}

}  // namespace tvmscript::analysis::checks
