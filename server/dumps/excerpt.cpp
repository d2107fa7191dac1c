// Finds the parameters, symbols, blocks and results that a few bindings need.
#include "server/dumps/excerpt.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "ir/tir.h"
#include "server/dumps/fingerprint.h"

namespace tvmscript::server::dumps {
namespace {

using ir::Expression;
using ir::Scalar;
using ir::Type;
using ExpressionKind = Expression::Kind;

// Which symbols are used without having a value.
class Symbols {
 public:
  void define(const Scalar* symbol) { known_.insert(symbol); }

  // Those that stand alone as a dimension get their value from a parameter or a cast of this type.
  void define(const Type* type) {
    if (type->is(Type::Kind::callable)) return;
    for (const Scalar* dimension : type->dimensions) define(dimension);
    define(type->value);
    for (const Type* field : type->fields) define(field);
  }

  void use(const Scalar* scalar) {
    if (scalar == nullptr || !scalar->is_symbolic) return;
    ir::for_each_node(scalar, [this](const Scalar* node) {
      if (node->is(Scalar::Kind::variable) && known_.insert(node).second) undefined.push_back(node);
    });
  }

  void use(const Type* type) {
    if (!type->is_symbolic || type->is(Type::Kind::callable)) return;
    for (const Scalar* dimension : type->dimensions) use(dimension);
    use(type->value);
    for (const Type* field : type->fields) use(field);
  }

  void use(const Expression* value) {
    if (value->is(ExpressionKind::scalar)) use(value->scalar);
    if (value->is(ExpressionKind::shape)) use(value->type);
    for (const Expression* operand : value->operands) use(operand);
    for (const Type* type : value->type_arguments) use(type);
    for (const ir::NamedAttribute& attribute : value->attributes)
      ir::for_each_scalar(attribute.value, [this](const Scalar* scalar) { use(scalar); });
  }

  ir::ScalarList undefined;

 private:
  std::unordered_set<const Scalar*> known_;
};

// `type` without the variables that hold its shapes; the very same if there are none.
const Type* without_shape_variables(ir::Arena& arena, const Type* type) {
  if (!type->is_symbolic) return type;
  Type plain = *type;
  ir::TypeList fields;
  for (const Type* field : type->fields) fields.push_back(without_shape_variables(arena, field));
  if (type->shape_variable == nullptr && std::ranges::equal(fields, type->fields)) return type;
  plain.fields = fields;
  plain.shape_variable = nullptr;
  return ir::make_type(arena, plain);
}

class Builder {
 public:
  Builder(ir::Arena& arena, const Dump& dump, const Flow& flow, const std::vector<int>& steps)
      : arena_(arena),
        dump_(dump),
        flow_(flow),
        steps_(steps),
        is_inside_(flow.size()),
        function_(*arena.make<ir::RelaxFunction>()) {
    for (const int step : steps) {
      for (int inner = flow[step].first; inner <= step; ++inner) {
        is_inside_[inner] = true;
        all_steps_.push_back(inner);
      }
    }
  }

  ir::RelaxFunction* build() {
    bool is_pure = true;
    for (const int index : all_steps_) {
      const Step& step = flow_[index];
      if (step.is_parameter()) continue;
      if (is_unread(step.value) || dump_.has_wrong_arguments(step.span.line))
        refuse(index, "cannot extract a value that is not understood; `check` or `print` says why");
      is_pure &= step.value->is_pure;
      add_inputs(index);
    }
    add_blocks();
    add_symbols();
    function_.kind = ir::Function::Kind::relax;
    function_.type = ir::make_type(arena_, {.kind = Type::Kind::callable, .is_pure = is_pure});
    // Of the function's attributes only the bounds of symbols still hold, and passes rely on them.
    for (const ir::NamedAttribute& attribute : flow_.member().function->attributes) {
      if (attribute.name.starts_with("tir_")) function_.attributes.push_back(attribute);
    }
    return &function_;
  }

 private:
  [[noreturn]] void refuse(int step, std::string_view message) const {
    dump_.fail(message, dump_.line(flow_.member(), flow_[step].span));
  }

  const Type* known_type(int step) const {
    if (flow_[step].type->is_opaque)
      refuse(step, fmt::format("cannot extract without knowing the type of {}", flow_.name(step)));
    return flow_[step].type;
  }

  const Expression* add_parameter(std::string_view name, const Type* type) {
    function_.parameters.push_back(ir::make_expression(
        arena_, {.kind = ExpressionKind::variable, .type = type, .text = arena_.copy(name)}));
    return function_.parameters.back();
  }

  void add_inputs(int index) {
    const Step& step = flow_[index];
    reader_ = *std::ranges::lower_bound(steps_, index);
    for (const int input : std::span(step.inputs).first(step.operand_count)) add_input(input);
    add_shapes(step.type);
  }

  void add_input(int index) {
    if (is_inside_[index] || !inputs_.insert(index).second) return;
    const Expression* variable = flow_[index].variable;
    const Type* type = known_type(index);
    add_shapes(type);
    if (const Type* plain = without_shape_variables(arena_, type); plain != type) {
      // A signature cannot name its own parameters, so a cast gives the tensor its shape back.
      const Expression* parameter =
          add_parameter(fmt::format("{}_input", flow_.name(index)), plain);
      casts_[reader_].push_back({.variable = variable, .value = parameter, .is_match_cast = true});
    } else if (type == variable->type && (!variable->text.empty() || type->is(Type::Kind::shape))) {
      function_.parameters.push_back(variable);
    } else {
      stand_ins_[variable] = add_parameter(flow_.name(index), type);
    }
  }

  // A variable that holds a tensor's shape is needed wherever the tensor is.
  void add_shapes(const Type* type) {
    if (!type->is_symbolic) return;
    if (const std::optional<int> shape = flow_.find(type->shape_variable)) add_input(*shape);
    for (const Type* field : type->fields) add_shapes(field);
  }

  // The data of a constant is not in the IR, so it becomes a parameter. `expected` is what its
  // place says about its type, or null.
  const Expression* replaced(const Expression* value, const Type* expected) {
    if (const auto stand_in = stand_ins_.find(value); stand_in != stand_ins_.end())
      return stand_in->second;
    if (is_absent(value)) return constant_parameter(value, expected);
    if (value->operands.empty()) return value;
    const Expression* callee = value->is(ExpressionKind::call) ? value->callee : value->operands[0];
    const bool calls_global = value->is_any_call() && callee->is(ExpressionKind::global);
    ir::ExpressionList operands;
    for (const Expression* operand : value->operands) {
      // The parameters of a callee's type line up with the fields of R.call_tir's tuple.
      const Type* whole =
          calls_global ? callee->type : (value->is(ExpressionKind::tuple) ? expected : nullptr);
      const bool is_known = whole != nullptr && operands.size() < whole->fields.size();
      const Type* part = is_known ? whole->fields[operands.size()] : nullptr;
      operands.push_back(
          replaced(operand, calls_global && !value->is(ExpressionKind::call) ? whole : part));
    }
    Expression copy = *value;
    copy.operands = operands;
    // CallTIRRewrite gives these a type argument, which TVM prints and cannot read.
    if (value->text == "builtin.alloc_tensor") copy.type_arguments = {};
    return ir::make_expression(arena_, copy);
  }

  const Expression* constant_parameter(const Expression* constant, const Type* expected) {
    const Type* type = constant->type;
    if (type->is_opaque) {
      const bool is_told = expected != nullptr && expected->is_any_tensor() && !expected->is_opaque;
      type = is_told ? expected : ir::tensor_type_of_rank(arena_, ir::unknown_rank, {});
      // The symbols of a callee are not ours.
      if (type->is_symbolic) type = ir::tensor_type_of_rank(arena_, type->rank, type->dtype);
    }
    if (constant->text.empty()) return stand_ins_[constant] = add_parameter("constant", type);
    const Expression*& parameter = constants_[constant->index];
    if (parameter == nullptr)
      parameter = add_parameter(fmt::format("constant{}", constant->index), type);
    return parameter;
  }

  void add_blocks() {
    std::vector<ir::BindingBlock>& blocks = function_.body.blocks;
    ir::ExpressionList results;
    ir::TypeList result_types;
    for (const int index : steps_) {
      const Step& step = flow_[index];
      const bool is_dataflow = step.variable->is_dataflow;
      if (blocks.empty() || blocks.back().is_dataflow != is_dataflow)
        blocks.push_back({.is_dataflow = is_dataflow});
      for (const ir::Binding& cast : casts_[index]) blocks.back().bindings.push_back(cast);
      ir::Binding binding = *step.binding;
      binding.value = replaced(step.value, step.type);
      if (known_type(index) != step.variable->type) binding.wrong_type = step.type;
      blocks.back().bindings.push_back(binding);
      if (!is_result(step)) continue;
      results.push_back(step.variable);
      result_types.push_back(step.type);
    }
    add_outputs(results);
    function_.body.result =
        results.size() == 1
            ? results[0]
            : ir::make_expression(arena_, {.kind = ExpressionKind::tuple,
                                           .type = ir::tuple_type(arena_, result_types),
                                           .operands = results});
  }

  bool is_result(const Step& step) const {
    return !step.type->is_empty_tuple() &&
           (step.users.empty() ||
            std::ranges::any_of(step.users, [this](int user) { return !is_inside_[user]; }));
  }

  void add_outputs(const ir::ExpressionList& results) {
    const std::unordered_set<const Expression*> returned(results.begin(), results.end());
    for (ir::BindingBlock& block : function_.body.blocks) {
      const int last = *flow_.find(block.bindings.back().variable);
      for (const ir::Binding& binding : block.bindings) {
        const std::vector<int>& users = flow_[*flow_.find(binding.variable)].users;
        const bool outlives =
            returned.contains(binding.variable) ||
            (!users.empty() && users.back() > last && !binding.variable->type->is_empty_tuple());
        if (block.is_dataflow && outlives) block.outputs.push_back(binding.variable);
      }
    }
  }

  void add_symbols() {
    Symbols symbols;
    for (const Expression* parameter : function_.parameters) {
      symbols.define(parameter->scalar);
      symbols.define(parameter->type);
    }
    for (const Expression* parameter : function_.parameters) symbols.use(parameter->type);
    for (const int index : all_steps_) {
      const Step& step = flow_[index];
      if (!step.is_parameter()) symbols.use(step.value);
      if (step.is_parameter() || step.binding->is_match_cast) symbols.define(step.type);
      symbols.define(step.variable->scalar);
      symbols.use(step.type);
    }
    if (symbols.undefined.empty()) return;
    add_parameter("symbols", ir::shape_type(arena_, symbols.undefined));
    std::rotate(function_.parameters.begin(), function_.parameters.end() - 1,
                function_.parameters.end());
  }

  ir::Arena& arena_;
  const Dump& dump_;
  const Flow& flow_;
  const std::vector<int>& steps_;
  std::vector<int> all_steps_;  // with those inside them
  std::vector<bool> is_inside_;
  std::unordered_set<int> inputs_;
  std::unordered_map<const Expression*, const Expression*> stand_ins_;
  std::map<int, const Expression*> constants_;
  // The casts that go before a step, and the step whose inputs are being added.
  std::unordered_map<int, std::vector<ir::Binding>> casts_;
  int reader_ = 0;
  ir::RelaxFunction& function_;
};

}  // namespace

ir::RelaxFunction* make_excerpt(ir::Arena& arena, const Dump& dump, const Flow& flow,
                                const std::vector<int>& steps) {
  return Builder(arena, dump, flow, steps).build();
}

}  // namespace tvmscript::server::dumps
