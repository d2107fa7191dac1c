// What the checks share in looking for a witness.
#include "analysis/checks/faults/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tvmscript::analysis::checks {
namespace {

// A step is about one row of a linear system, once. docs/limits.md states these for users.
constexpr int64_t steps_for_each_check = 150'000;
constexpr int64_t steps_for_each_access = 100;
constexpr int64_t steps_for_each_question = 8'000;
constexpr int64_t steps_for_each_look = 1'500;
// Of the conditions or the indices around a statement.
constexpr size_t usual_count = 24;

void add_conjuncts(TermList& list, const Term* condition) {
  if (condition->is(Term::Kind::all)) {
    for (const arithmetic::Addend& part : condition->parts) list.push_back(part.term);
  } else if (!condition->is_true()) {
    list.push_back(condition);
  }
}

bool overlap(TermSpan left, TermSpan right) {
  return std::ranges::any_of(left, [&](const Term* term) { return has(right, term); });
}

// The statement before which a barrier would stand between the two. Null if only some threads would
// reach it there.
const Nesting* place_for_barrier(const Access& first, const Access& second, const Scope* carrier) {
  const Nesting* place = second.nesting;
  const auto is_outermost = [&](const Nesting* outer) {
    return carrier ? !carrier->encloses(outer->scope)
                   : outer->begin <= first.position && first.position < outer->end;
  };
  if (!carrier && is_outermost(place)) return nullptr;
  while (place->parent && !is_outermost(place->parent)) place = place->parent;
  for (const Scope* scope = place->scope; scope; scope = scope->parent) {
    if (scope->condition->roles & (role::thread | role::data)) return nullptr;
  }
  // Nothing can be written between the loops of one `T.grid`.
  const grammar::Line* line = place->statement->span.line;
  return line && !(place->parent && place->parent->statement->span.line == line) ? place : nullptr;
}

}  // namespace

bool has(TermSpan terms, const Term* term) { return std::ranges::find(terms, term) != terms.end(); }

void append(TermList& list, TermSpan more) { list.insert(list.end(), more.begin(), more.end()); }

Search::Search(KernelModel& model, const StopToken& stop, const Subject* only)
    : model(model),
      terms(model.terms),
      only(only),
      stop_(stop),
      budget_(steps_for_each_check +
              steps_for_each_access * static_cast<int64_t>(model.accesses.size())) {}

Diagnostic& Search::report(Subject subject, const Rule& rule, grammar::Span span,
                           std::string message) {
  findings.push_back({subject, {&rule, rule.severity, span, std::move(message)}});
  return findings.back().diagnostic;
}

void Search::offer_barrier(const Access& first, const Access& second, const Scope* carrier) {
  if (first.nesting == second.nesting) return;
  Fault& finding = findings.back();
  finding.barrier_place = place_for_barrier(first, second, carrier);
  finding.barrier_call = first.launch->is_tirx ? "cuda.cta_sync()" : "tvm_storage_sync(\"shared\")";
}

Solution Search::solve(TermSpan conditions) { return solve(conditions, steps_for_each_question); }

Solution Search::look_for(TermSpan conditions) { return solve(conditions, steps_for_each_look); }

Solution Search::solve(TermSpan conditions, int64_t steps) {
  stop_.throw_if_stopped();
  const int64_t allowed = std::min(steps, budget_.left());
  arithmetic::StepBudget budget(allowed);
  Solution solution = arithmetic::solve(terms, conditions, budget);
  budget_.spend(allowed - budget.left());
  return solution;
}

bool Search::may_hold(TermSpan goal, TermSpan conditions) {
  const TermList tied = connected(variables(goal), conditions);
  TermList near(goal.begin(), goal.end());
  for (const Term* condition : conditions) {
    if (!is_unknown(condition) &&
        ((condition->roles & role::index) == 0 || overlap(variables({&condition, 1}), tied)))
      near.push_back(condition);
  }
  const Term* whole = terms.all(near);
  if (impossible_.contains(whole)) return false;
  if (look_for(near)) return true;
  impossible_.insert(whole);
  return false;
}

void Search::maximize(const Term* term, TermList& conditions, Point& point) {
  int64_t reached = terms.evaluate(term, point).value_or(0);
  int64_t limit = term->range.high;
  // The end of the range is the likeliest answer, and the value at hand the next.
  for (int round = 0; reached < limit; ++round) {
    const int64_t goal = round == 0   ? limit
                         : round == 1 ? reached + 1
                                      : limit - (limit - reached) / 2;
    conditions.push_back(terms.at_most(terms.constant(goal), term));
    if (Solution better = solve(conditions)) {
      point = std::move(better.point);
      reached = terms.evaluate(term, point).value_or(limit);
    } else {
      limit = goal - 1;
    }
    conditions.pop_back();
  }
  conditions.push_back(terms.equal(term, terms.constant(reached)));
}

TermList Search::conditions(const Site& site) {
  TermList list;
  list.reserve(usual_count);
  for (const Scope* scope = site.scope; scope; scope = scope->parent)
    add_conjuncts(list, scope->condition);
  if (!site.launch) return list;
  for (const Term* condition : site.launch->conditions) add_conjuncts(list, condition);
  return list;
}

TermList Search::conditions(const Instance& instance) {
  TermList list;
  list.reserve(usual_count);
  for (const Term* condition : conditions(*instance.site))
    add_conjuncts(list, at(instance, condition));
  // Conditions that the range of an index decides were folded away.
  for (const auto& [variable, image] : instance.renaming) {
    if (image->range.low < variable->range.low)
      list.push_back(terms.at_most(terms.constant(variable->range.low), image));
    if (image->range.high > variable->range.high)
      list.push_back(terms.at_most(image, terms.constant(variable->range.high)));
  }
  spend(static_cast<int64_t>(list.size() + instance.renaming.size()));
  return list;
}

const Term* Search::relaxed(const Term* condition) {
  if (!is_unknown(condition)) return condition;
  if (!condition->is(Term::Kind::all) && !condition->is(Term::Kind::any)) return terms.constant(1);
  TermList parts;
  for (const arithmetic::Addend& part : condition->parts) parts.push_back(relaxed(part.term));
  return condition->is(Term::Kind::all) ? terms.all(parts) : terms.any(parts);
}

const Term* Search::may_run(const Instance& instance, TermSpan given) {
  TermList list = conditions(instance);
  std::erase_if(list, [&](const Term* condition) { return has(given, condition); });
  for (const Term*& condition : list) condition = relaxed(condition);
  return terms.all(list);
}

TermList Search::stays_inside(const Access& access) {
  TermList list;
  for (size_t i = 0; i < access.element.size(); ++i) {
    const Term* extent = access.memory->shape[i];
    // An extent of one element often stands for one that is not known.
    if (is_unknown(access.element[i]) || is_unknown(extent) ||
        (extent->range.high <= 1 && !access.memory->is_allocated))
      continue;
    add_conjuncts(list, terms.at_least_zero(access.element[i]));
    add_conjuncts(list, terms.less(access.element[i], extent));
    // The model's loops end there.
    add_conjuncts(list, terms.less(access.element[i], terms.constant(INT32_MAX)));
  }
  return list;
}

TermList Search::indices(const Site& site) {
  TermList list;
  list.reserve(usual_count);
  for (const Scope* scope = site.scope; scope; scope = scope->parent) {
    if (scope->counter) list.push_back(scope->counter);
  }
  std::ranges::reverse(list);
  if (!site.launch) return list;
  for (const Launch::Index& index : site.launch->indices) {
    if (!index.variable->constant()) list.push_back(index.variable);
  }
  return list;
}

TermList Search::variables(TermSpan among, Roles roles) {
  TermList found;
  for (const Term* term : among) terms.collect_variables(term, roles, found);
  return found;
}

TermList Search::promised_sizes(TermSpan among) {
  TermList sizes = variables(among, role::size);
  if (!sizes.empty() && !tested_sizes_) {
    TermList conditions;
    for (const Scope& scope : model.scopes) conditions.push_back(scope.condition);
    for (const Launch& launch : model.launches) append(conditions, launch.conditions);
    tested_sizes_ = variables(conditions, role::size);
  }
  std::erase_if(sizes, [&](const Term* size) { return has(*tested_sizes_, size); });
  return sizes;
}

TermList Search::connected(TermList start, TermSpan conditions) {
  for (size_t known = 0; known != start.size();) {
    known = start.size();
    for (const Term* condition : conditions) {
      if (!is_unknown(condition) && overlap(variables({&condition, 1}), start))
        terms.collect_variables(condition, role::index, start);
    }
  }
  return start;
}

// Its variables, and those that its data depend on.
const TermList& Search::dependencies(const Term* term) {
  TermList& found = dependencies_[term];
  if (!found.empty()) {
    spend(static_cast<int64_t>(found.size()));
    return found;
  }
  terms.collect_variables(term, role::any, found);
  for (size_t i = 0; i < found.size() && spend(1); ++i) {
    const auto inputs = model.inputs.find(found[i]);
    if (inputs == model.inputs.end()) continue;
    for (const Term* input : inputs->second) terms.collect_variables(input, role::any, found);
  }
  return found;
}

std::optional<TermList> Search::clear_of_data(const Site& site, const TermList& chosen, int runs) {
  if (site.scope->is_doubtful) return std::nullopt;
  const TermList own = conditions(site);
  if (std::ranges::none_of(own, is_unknown)) return TermList();
  const TermList tied = connected(chosen, own);
  TermList limits;
  const auto is_clear = [&](const Term* whole, const Term* counter) {
    if (!is_unknown(whole)) return true;
    if (counter) limits.push_back(terms.less(counter, terms.constant(runs)));
    TermList conjuncts;
    add_conjuncts(conjuncts, whole);
    return tied.empty() || std::ranges::none_of(conjuncts, [&](const Term* condition) {
             return is_unknown(condition) &&
                    std::ranges::any_of(dependencies(condition), [&](const Term* variable) {
                      return variable->roles == arithmetic::inexpressible ||
                             (variable != counter && has(tied, variable));
                    });
           });
  };
  for (const Scope* scope = site.scope; scope; scope = scope->parent) {
    if (!is_clear(scope->condition, scope->counter)) return std::nullopt;
  }
  for (size_t i = 0; site.launch && i < site.launch->indices.size(); ++i) {
    if (!is_clear(site.launch->conditions[i], site.launch->indices[i].variable))
      return std::nullopt;
  }
  return spend(1) ? std::optional(limits) : std::nullopt;
}

const Term* Search::copy_of(const Term* variable, int number) {
  const Term*& copy = copies_[{variable, number}];
  return copy = copy ? copy : terms.variable(variable->roles, variable->range);
}

Instance Search::fixed(const Instance& instance, const Point& point) {
  Instance result{instance.site};
  TermList variables = indices(*instance.site);
  for (const auto& [symbol, variable] : model.symbols) {
    if (variable->roles == role::size) variables.push_back(variable);
  }
  for (const Term* variable : variables) {
    const int64_t value = terms.evaluate(at(instance, variable), point).value_or(0);
    result.renaming.emplace_back(variable, terms.constant(value));
  }
  return result;
}

Instance Search::beside(const Instance& instance, const Site& site, TermSpan shared) {
  Instance result{&site};
  for (const auto& entry : instance.renaming) {
    if (entry.first->roles == role::size || has(shared, entry.first))
      result.renaming.push_back(entry);
  }
  return result;
}

TermList Search::copy_indices(const Access& first, const Access& second) {
  const Storage& memory = *first.memory;
  TermList shared = indices({.scope = memory.allocation.scope});
  const Launch* launch = first.launch;
  if (!launch || launch != second.launch || launch->is_irregular) return shared;
  Roles roles = 0;
  if (memory.sharing == Storage::Sharing::block) roles = role::block;
  if (memory.sharing == Storage::Sharing::thread)
    roles = first.is_collective || second.is_collective ? role::block : role::block | role::thread;
  for (const Launch::Index& index : launch->indices) {
    if (index.variable->roles & roles) shared.push_back(index.variable);
  }
  return shared;
}

const Term* Search::same_element(const Instance& first, const Instance& second) {
  TermList equalities;
  const TermList& element = access_of(first).element;
  for (size_t i = 0; i < element.size(); ++i) {
    const Term* other = access_of(second).element[i];
    if (is_unknown(element[i]) || is_unknown(other)) continue;
    const Term* own = at(first, element[i]);
    equalities.push_back(terms.equal(own, at(second, other)));
  }
  return terms.all(equalities);
}

const Term* Search::precedes(const Instance& first, const Instance& second) {
  const Term* result = terms.constant(first.site->position < second.site->position);
  for (const Scope* scope = common_scope(first.site->scope, second.site->scope); scope;
       scope = scope->parent) {
    if (!scope->is_ordered()) continue;
    const Term* early = at(first, scope->counter);
    const Term* late = at(second, scope->counter);
    if (early == late) continue;
    result = terms.any(
        std::array{terms.less(early, late), terms.both(terms.at_most(early, late), result)});
  }
  return result;
}

std::string Search::when(const Instance& instance, TermSpan variables) {
  std::vector<std::string> values;
  const auto add = [&](std::string_view name, const Term* term) {
    if (name.empty() || !overlap(this->variables({&term, 1}, role::any), variables)) return;
    if (const auto value = at(instance, term)->constant())
      values.push_back(fmt::format("{} = {}", name, *value));
  };
  for (const Scope* scope = instance.site->scope; scope; scope = scope->parent) {
    if (scope->value) add(scope->name, scope->value);
  }
  for (auto symbol = model.symbols.rbegin(); symbol != model.symbols.rend(); ++symbol)
    add(symbol->first->text, symbol->second);
  std::ranges::reverse(values);
  return values.empty() ? "" : fmt::format(" when {}", fmt::join(values, ", "));
}

std::string Search::element_name(const Instance& instance) {
  const Access& access = access_of(instance);
  const std::string_view name = access.buffer->name;
  if (name.empty()) return fmt::format("an element of a view of {}", access.memory->name);
  std::vector<std::string> indices;
  for (const Term* index : access.indices) {
    const std::optional<int64_t> value = at(instance, index)->constant();
    if (!value) return fmt::format("an element of {}", name);
    indices.push_back(std::to_string(*value));
  }
  return fmt::format("{}[{}]", name,
                     indices.empty() ? "()" : fmt::to_string(fmt::join(indices, ", ")));
}

std::string Search::member_name(const Instance& instance, Roles role) {
  std::map<std::string_view, int64_t> by_tag;
  for (const Launch::Index& index : instance.site->launch->indices) {
    if (index.variable->roles == role) by_tag[index.tag] = at(instance, index.variable)->number;
  }
  std::vector<int64_t> values;
  for (const auto& [tag, value] : by_tag) values.push_back(value);
  const std::string_view noun = role == role::thread ? "thread" : "block";
  if (values.size() == 1) return fmt::format("{} {}", noun, values[0]);
  return fmt::format("{} ({})", noun, fmt::join(values, ", "));
}

}  // namespace tvmscript::analysis::checks
