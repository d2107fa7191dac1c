#include "analysis/driver/host_evaluator.h"

#include "analysis/driver/lowering.h"
#include "analysis/python/host.h"
#include "analysis/python/names.h"
#include "analysis/python/scripts.h"

namespace tvmscript::analysis {

using grammar::Node;
using grammar::Statement;

struct HostEvaluator::State final : python::EarlierResults {
  explicit State(const Analysis& analysis)
      : analysis(analysis),
        lowering({options, imports, analysis.outline, analysis.version}, scratch) {
    lowering.session.earlier = this;
  }

  std::optional<Value> script(const grammar::Line* definition) override {
    const Script* found = analysis.script_of(analysis.document->statement_of(definition));
    if (found == nullptr || &found->definition.line() != definition || is_macro(found->kind)) {
      return std::nullopt;
    }
    return bound_value_of(*found, found->module, found->function);
  }

  int expansion_count(const grammar::Line*) override { return 0; }

  const Definition* lookup(Statement statement, std::string_view name) {
    Context& context = lowering.context;
    // Each question has the whole budget, so that its answer does not depend on earlier ones.
    lowering.session.budget = {};
    const NestedScope scope(context, lowering.session.main_module->scope_at(context, statement));
    return context.lookup(name);
  }

  Value evaluate_dotted(Statement statement, Node node) {
    std::vector<std::string_view> members;
    for (; node.is(grammar::Kind::attribute); node = node.value()) {
      members.push_back(node.name().text());
    }
    if (!node.is(grammar::Kind::name)) return {};
    const Definition* definition = lookup(statement, node.text());
    Value value = definition != nullptr ? definition->value
                                        : python::unbound_name(lowering.context, node.text());
    for (; !members.empty(); members.pop_back()) {
      if (value.name() == nullptr) return {};
      value = python::member_name(lowering.context, *value.name(), members.back());
    }
    return value;
  }

  schedules::Evaluate evaluator() {
    return [this](Statement statement, Node node) { return evaluate_dotted(statement, node); };
  }

  const Analysis& analysis;
  const Options options{};
  python::ImportedFiles imports{Loader()};
  FunctionResult scratch;
  Lowering lowering;
  const Muted muted{lowering.context};
};

HostEvaluator::HostEvaluator(const Analysis& analysis)
    : state_(std::make_unique<State>(analysis)) {}

HostEvaluator::~HostEvaluator() = default;

const Definition* HostEvaluator::lookup(Statement statement, std::string_view name) const {
  return state_->lookup(statement, name);
}

const Name* HostEvaluator::predefined(std::string_view name) const {
  return python::unbound_name(state_->lowering.context, name);
}

const Name* HostEvaluator::member_of(const Name& parent, std::string_view member) const {
  // Names are compared by address, so it must be one of this evaluator's.
  Context& context = state_->lowering.context;
  return python::member_name(context, *context.name(parent.dialect, parent.path), member);
}

schedules::Result HostEvaluator::follow_schedules() const {
  const Analysis& analysis = state_->analysis;
  return schedules::follow(*analysis.document, analysis.scripts, state_->evaluator());
}

schedules::Choices HostEvaluator::schedule_choices(Statement statement,
                                                   std::string_view variable) const {
  return schedules::choices_at(statement, variable, state_->analysis.scripts, state_->evaluator());
}

}  // namespace tvmscript::analysis
