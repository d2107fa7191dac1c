// Fused multi-head attention.
#include <fmt/core.h>

#include "analysis/relax/operators/families.h"
#include "analysis/relax/operators/requirements.h"

namespace tvmscript::analysis::operators {

namespace {

enum Axis : uint8_t { batch_axis, sequence_axis, head_axis, feature_axis };

Tensor four_dimensional(Inference& call, std::string_view parameter) {
  const Tensor operand = call.tensor(parameter);
  require_rank(operand, 4);
  require_dimensions(operand);
  return operand;
}

void require_shared_heads(const Tensor& query, const Tensor& other) {
  if ((query[head_axis] % other[head_axis]).simplified()->constant().value_or(0) == 0) return;
  query.call->refuse_proved(
      rules::shape_mismatch, other,
      fmt::format("{} has {} heads, which is no multiple of the {} of {}", query.name(),
                  query[head_axis].text(), other[head_axis].text(), other.name()),
      &query);
}

// TVM holds the setting as a scalar literal, which gets `dtype` if it is a plain number.
void keep_literal(Inference& call, std::string_view parameter, ir::DType dtype) {
  const Value value = call[parameter].value;
  if (value.is_opaque()) Inference::give_up();
  if (value.is_none()) return call.set(parameter, ir::Attribute{});
  const ir::Scalar* literal = value.scalar();
  if (dtype.is_float() && value.number()) {
    literal = ir::make_floating(call.arena, *value.number(), dtype);
  } else if (value.integer()) {
    literal = ir::make_integer(call.arena, *value.integer(), dtype);
  }
  if (literal == nullptr || literal->is_symbolic || literal->dtype.is_float() != dtype.is_float()) {
    call.refuse(rules::invalid_argument, call[parameter],
                fmt::format("{} must be a constant {}, not {}", parameter,
                            dtype.is_float() ? "float" : "integer", describe(value)));
  }
  call.set(parameter, ir::Attribute{.kind = ir::Attribute::Kind::scalar, .scalar = literal});
}

void keep_settings(Inference& call) {
  keep_literal(call, "scale", ir::dtypes::float32);
  keep_literal(call, "window_size", ir::dtypes::int32);
}

const ir::Type* attend(const Tensor& query, const Tensor& key, const Tensor& value) {
  require_same_dimension(query, batch_axis, key, batch_axis);
  require_same_dimension(query, batch_axis, value, batch_axis);
  require_shared_heads(query, key);
  require_shared_heads(query, value);
  require_same_dimension(key, sequence_axis, value, sequence_axis);
  require_same_dimension(query, feature_axis, key, feature_axis);
  return query.with_shape(
      {query[batch_axis], query[sequence_axis], query[head_axis], value[feature_axis]});
}

const ir::Type* infer_attention(Inference& call) {
  keep_settings(call);
  const Tensor query = four_dimensional(call, "query");
  const Tensor key = four_dimensional(call, "key");
  const ir::Type* result = attend(query, key, four_dimensional(call, "value"));
  call.printed_name = call.is_none("bias") ? "nn.attention" : "nn.attention_bias";
  if (call.is_none("bias")) return result;
  const Tensor bias = four_dimensional(call, "bias");
  int bias_axis = 0;
  for (const Axis axis : {batch_axis, head_axis, sequence_axis}) {
    if (!bias[bias_axis].is_literal(1)) require_same_dimension(query, axis, bias, bias_axis);
    ++bias_axis;
  }
  require_same_dimension(key, sequence_axis, bias, bias_axis);
  return result;
}

const ir::Type* infer_variable_length(Inference& call) {
  keep_settings(call);
  for (const auto& [of_keys, of_queries] :
       {std::pair("seqstart_k", "seqstart_q"), std::pair("max_seqlen_k", "max_seqlen_q")}) {
    call.tensor(of_queries);
    if (call.is_none(of_keys)) call.set(of_keys, call[of_queries].expression);
    call.tensor(of_keys);
  }
  const Tensor queries = four_dimensional(call, "queries");
  const Tensor keys = four_dimensional(call, "keys");
  return attend(queries, keys, four_dimensional(call, "values"));
}

constexpr std::string_view attention_signature =
    "query: tensor, key: tensor, value: tensor, bias: tensor? = None, scale: any? = None, "
    "causal_mask: str? = None, window_size: any? = None";

constexpr Operator attention_table[] = {
    Operator("nn.attention", attention_signature,
             "Multi-head attention on tensors of shape (batch, sequence, heads, features).",
             infer_attention),
    Operator("nn.attention_bias", attention_signature,
             "`nn.attention`, with a bias of shape (batch, heads, queries, keys) on the scores.",
             infer_attention),
    Operator("nn.attention_var_len",
             "queries: tensor, keys: tensor, values: tensor, seqstart_q: tensor, "
             "max_seqlen_q: tensor, seqstart_k: tensor? = None, max_seqlen_k: tensor? = None, "
             "scale: any? = None, causal_mask: str? = None, window_size: any? = None",
             "`nn.attention` on sequences of different lengths that are packed end to end.",
             infer_variable_length)
        .prints("queries, keys, values, seqstart_q, seqstart_k, max_seqlen_q, max_seqlen_k, scale, "
                "causal_mask, window_size"),
};

}  // namespace

Operators attention_operators() { return attention_table; }

}  // namespace tvmscript::analysis::operators
