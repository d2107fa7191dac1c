// Hover: what a name stands for.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/driver/vocabulary.h"
#include "analysis/python/host_values.h"
#include "analysis/python/names.h"
#include "analysis/python/text.h"
#include "analysis/python/words.h"
#include "analysis/tir/backends/backends.h"
#include "ir/buffer.h"
#include "ir/relax.h"
#include "server/features/given_values.h"
#include "server/features/kernel_resources.h"
#include "server/features/language.h"
#include "server/features/loop_variables.h"
#include "server/features/printing.h"
#include "server/features/short_forms.h"
#include "server/features/signatures.h"

namespace tvmscript::server {
namespace {

using analysis::Value;
using grammar::Kind;
using grammar::Node;
using grammar::Statement;

constexpr std::string_view mutable_scalar = "A variable that can be assigned again.";

// "524,288 elements, 1 MiB", where the dimensions are numbers.
std::string size_of(ir::Scalars dimensions, ir::DType dtype) {
  int64_t count = 1;
  for (const ir::Scalar* dimension : dimensions) {
    const int64_t extent = dimension->constant().value_or(-1);
    if (extent < 0 || __builtin_mul_overflow(count, extent, &count)) return "";
  }
  std::string text = with_separators(count) + (count == 1 ? " element" : " elements");
  if (!dtype.is_known() || dtype.bits == 0 || dtype.is_scalable) return text;
  return text + ", " + byte_size(static_cast<double>(count) * dtype.bits * dtype.lanes / 8);
}

std::string size_of(const Value& value) {
  if (const ir::Buffer* buffer = value.buffer()) {
    if (is_mutable_scalar(*buffer)) return std::string(mutable_scalar);
    std::string size = buffer->has_rank ? size_of(buffer->shape, buffer->dtype) : "";
    if (buffer->scope.empty()) return size;
    const std::string scope = fmt::format("{} memory", buffer->scope);
    return size.empty() ? "In " + scope : size + ", in " + scope;
  }
  const ir::Type* type = relax_type(value);
  const bool is_tensor =
      type != nullptr && type->is(ir::Type::Kind::tensor) && type->has_dimensions;
  return is_tensor ? size_of(type->dimensions, type->dtype) : "";
}

std::string wrapped(const Signature& signature) {
  constexpr size_t widest = 80;
  std::string text = signature.label();
  if (text.size() <= widest || signature.parameters.empty()) return text;
  text = signature.head + "(\n";
  for (const std::string& parameter : signature.parameters) text += "    " + parameter + ",\n";
  return text + (signature.result.empty() ? ")" : ") -> " + signature.result);
}

Hover hover_signature(grammar::Range range, const Signature& signature) {
  return {range, wrapped(signature), {std::string(signature.summary)}};
}

void describe_kernel(const ir::PrimFunction& kernel, Hover& hover) {
  constexpr size_t most_launches = 8;
  const auto [launches, memory] = resources_of(kernel, analysis::checks::constant_bytes);
  for (size_t i = 0; i < std::min(launches.size(), most_launches); ++i) {
    const std::string_view start = i == 0 ? "Launches" : "Then";
    hover.paragraphs.push_back(fmt::format("{} {}.", start, describe(launches[i])));
  }
  if (launches.size() > most_launches)
    hover.paragraphs.push_back(fmt::format("Then {} more.", launches.size() - most_launches));
  if (!memory.empty()) hover.paragraphs.push_back(fmt::format("Memory: {}.", describe(memory)));
}

Hover hover_function(const Snapshot& snapshot, const Reference& reference,
                     const ir::Function& function) {
  constexpr size_t most_parameters = 20;
  Signature signature =
      function_signature(snapshot, function, reference.range.begin, most_parameters);
  signature.head = fmt::format("def {}", reference.text);
  Hover hover = hover_signature(reference.range, signature);
  if (function.kind == ir::Function::Kind::tir)
    describe_kernel(static_cast<const ir::PrimFunction&>(function), hover);
  return hover;
}

std::optional<Reference> first_reference(const NameIndex& index, Statement statement, Node node,
                                         std::string_view name) {
  if (!node || !analysis::python::has_word(node.text(), name)) return std::nullopt;
  for (const Reference& each : index.references_in(statement, range_of(statement, node))) {
    if (each.kind == Reference::Kind::variable && each.text == name) return each;
  }
  return std::nullopt;
}

// The parameter, or else the `match_buffer` or `match_cast`, in which a symbol first stands.
std::string describe_symbol(const Snapshot& snapshot, const NameIndex& index,
                            const Reference& reference, const analysis::Definition& definition) {
  const Statement home = snapshot.document().statement_of(definition.span.line);
  if (!home || !is_symbol(definition)) return "";
  const auto line_of = [&](const Reference& found) {
    return snapshot.source().place(found.range).line;
  };
  const Statement start =
      is_function(reference.statement) ? reference.statement : owner_of(reference.statement);
  std::string text;
  // A local function shares the symbols of the one around it.
  for (Statement function = start; is_function(function); function = owner_of(function)) {
    for (const Node parameter : function.node().parameters().children()) {
      const std::optional<Reference> found =
          first_reference(index, function, parameter.annotation(), reference.text);
      if (!found || !parameter.name()) continue;
      text = fmt::format("Symbol, defined by the parameter {} on line {}.", parameter.name().text(),
                         line_of(*found));
      break;
    }
    if (function == home || function == owner_of(home)) break;
  }
  if (!text.empty()) return text;

  constexpr uint32_t farthest = 1000;
  const uint32_t end = start ? start.range_with_body().end : 0;
  for (uint32_t later = home.index();
       later < snapshot.document().statement_count() && later < home.index() + farthest; ++later) {
    const Statement statement(&snapshot.document(), later);
    if (statement.range().begin > end) break;
    const Node call = statement.node().back();
    if (!analysis::python::is_one_of(called_name(call), "match_buffer match_cast")) continue;
    if (const std::optional<Reference> found =
            first_reference(index, statement, call, reference.text)) {
      return fmt::format("Symbol, defined by {} on line {}.", call.callee().text(),
                         line_of(*found));
    }
  }
  return fmt::format("Symbol, declared on line {}.", snapshot.source().place(home.range()).line);
}

// For a value without a type: what it is equal to.
void describe_untyped(const Snapshot& snapshot, const analysis::Definition& definition,
                      Hover& hover) {
  constexpr size_t longest = 200;
  const Value& value = definition.value;
  const std::optional<std::string> constant = analysis::python::representation(value);
  hover.code = definition.name;
  if (value.type() != nullptr) {
    hover.code += " = " + type_text(snapshot, value.type(), hover.range.begin);
  } else if (constant && constant->size() <= longest) {
    hover.code += " = " + *constant;
  } else if (const ir::Module* module = value.module()) {
    // Its own functions see it before it has members.
    const ir::Module* around = script_at(snapshot, hover.range.begin)->module;
    if (module->members.empty() && around != nullptr && around->name == module->name)
      module = around;
    hover.code = fmt::format("class {}", module->name);
    hover.paragraphs.push_back(
        fmt::format("A module of {}.",
                    analysis::counted(static_cast<int64_t>(module->members.size()), "function")));
  } else if (value.scalar() != nullptr && value.scalar()->dtype.name != 0) {
    hover.code += ": " + ir::to_string(value.scalar()->dtype);
  } else if (value.stand_in() != nullptr &&
             analysis::python::is_declared_integer(value.stand_in())) {
    hover.code += ": int";
  } else if (value.is_opaque() || is_script_value(value)) {
    hover.paragraphs.emplace_back("Its value cannot be worked out from the text.");
  } else {
    hover.paragraphs.push_back(fmt::format("It is {}.", analysis::describe(value)));
  }
}

// A macro's variable has a type for each expansion.
std::vector<std::string> types_of(const Snapshot& snapshot, const NameIndex& index,
                                  const Reference& reference,
                                  const analysis::Definition& definition) {
  constexpr size_t most_types = 5;
  std::vector<std::string> types;
  const auto add = [&](const analysis::Definition* each) {
    if (each == nullptr || each->span != definition.span || types.size() == most_types) return;
    std::string type = value_type_text(snapshot, each->value, reference.range.begin);
    if (!type.empty() && std::ranges::find(types, type) == types.end())
      types.push_back(std::move(type));
  };
  add(&definition);
  for (const analysis::Definition* other : index.definitions_at(reference.span)) add(other);
  return types;
}

std::optional<Hover> hover_definition(const Snapshot& snapshot, const NameIndex& index,
                                      const Reference& reference,
                                      const analysis::Definition& definition) {
  const Value& value = definition.value;
  if (value.name() != nullptr) return std::nullopt;
  const Statement home = snapshot.document().statement_of(definition.span.line);
  const std::optional<Signature> written = written_signature(definition);
  const bool is_local_function = written && is_script_value(value);
  const ir::Function* function = is_local_function ? function_defined_by(index, home) : nullptr;
  if (function == nullptr && value.function() != nullptr) {
    function = snapshot.analysis().function_named_at(value.function()->span);
  }
  if (function == nullptr) function = value.function();
  if (function != nullptr) return hover_function(snapshot, reference, *function);
  if (written) return hover_signature(reference.range, *written);

  Hover hover{reference.range};
  const std::vector<std::string> types = types_of(snapshot, index, reference, definition);
  for (const std::string& type : types) {
    hover.code += fmt::format("{}{}: {}", hover.code.empty() ? "" : "\n", reference.text, type);
  }
  if (types.empty()) describe_untyped(snapshot, definition, hover);
  if (types.size() == 1) hover.paragraphs.push_back(size_of(value));
  if (home && home.node().is(Kind::annotated_assignment) && has_mismatch(snapshot, home)) {
    hover.code += fmt::format("\n# but annotated as\n{}: {}", reference.text,
                              home.node().annotation().text());
  }
  if (const ir::Scalar* scalar = value.scalar(); scalar != nullptr && home) {
    if (!scalar->is(ir::Scalar::Kind::variable)) {
      // The value of a mutable scalar is a load of itself.
      const std::string equal = ir::describe(scalar);
      const bool is_own =
          scalar->is(ir::Scalar::Kind::load) && scalar->buffer->span == definition.span;
      if (is_own) hover.paragraphs.emplace_back(mutable_scalar);
      if (types.size() == 1 && !is_own && equal != definition.name) hover.code += " = " + equal;
    } else if (is_symbol(definition)) {
      hover.paragraphs.push_back(describe_symbol(snapshot, index, reference, definition));
    } else {
      hover.paragraphs.push_back(describe_iteration(index, home, scalar));
    }
  }
  std::vector<std::string> at_calls = describe_at_calls(snapshot, reference.span, value);
  if (!at_calls.empty() && value.is_opaque()) hover.paragraphs.clear();
  std::ranges::move(at_calls, std::back_inserter(hover.paragraphs));
  const std::string& assumed = script_at(snapshot, reference.range.begin)->assumptions;
  if (!assumed.empty()) hover.paragraphs.push_back(fmt::format("Assuming {}.", assumed));
  return hover;
}

std::optional<Hover> hover_name(const Snapshot& snapshot, const Reference& reference,
                                const analysis::Name& name) {
  const std::string prefix = prefix_of(snapshot, name.dialect, reference.range.begin);
  const ir::Version version = snapshot.analysis().version;
  const std::vector<Signature> signatures = dialect_signatures(name, version, prefix);
  const analysis::Entry* entry = analysis::nearest_entry(analysis::usual_spelling(name), version);
  const std::string spellings = entry != nullptr ? entry->spellings.describe_others(name.path) : "";
  if (signatures.empty() && spellings.empty()) return std::nullopt;
  Hover hover = signatures.empty() ? Hover{reference.range, prefix + std::string(name.path)}
                                   : hover_signature(reference.range, signatures.front());
  for (size_t index = 1; index < signatures.size(); ++index)
    hover.code += "\n" + wrapped(signatures[index]);
  if (const auto modifier = analysis::tir::backends::last_modifier(name.path, version)) {
    hover.paragraphs.push_back(
        fmt::format("The modifier .{} gives its {}.", modifier->word, modifier->slot));
  }
  hover.paragraphs.push_back(spellings);
  return hover;
}

std::optional<Hover> hover_keyword(const Snapshot& snapshot, const Reference& reference) {
  const std::optional<Cursor> cursor = cursor_at(snapshot, reference.range.begin);
  const OpenBracket* call = cursor && cursor->script != nullptr ? cursor->call() : nullptr;
  const auto signature =
      call != nullptr ? callee_signature(snapshot, *cursor, *call) : std::nullopt;
  if (!signature) return std::nullopt;
  const auto parameter = std::ranges::find(signature->parameters, reference.text, parameter_name);
  if (parameter == signature->parameters.end()) return std::nullopt;
  Hover hover{reference.range, *parameter, {fmt::format("A parameter of {}.", call->callee)}};
  const analysis::Name* callee = cursor->resolve(call->callee).dialect_name();
  const analysis::Parameter* declared =
      analysis::find_keyword(callee != nullptr ? analysis::usual_spelling(*callee) : "",
                             reference.text, snapshot.analysis().version);
  if (declared != nullptr)
    hover.paragraphs.push_back(declared->keyword.describe_others(reference.text));
  return hover;
}

std::optional<Hover> hover_block(const Snapshot& snapshot, const NameIndex& index,
                                 const Reference& reference) {
  if (reference.definition == nullptr) return std::nullopt;
  std::vector<std::string> sentences = describe_block(index, reference.definition->span);
  if (sentences.empty()) return std::nullopt;
  const std::string_view opener =
      analysis::vocabulary().name('T', "sblock", snapshot.analysis().version);
  return Hover{reference.range,
               fmt::format(R"({}{}("{}"))",
                           prefix_of(snapshot, analysis::Dialect::tir, reference.range.begin),
                           opener, reference.text),
               std::move(sentences)};
}

std::optional<Hover> hover_reference(const Snapshot& snapshot, const NameIndex& index,
                                     const Reference& reference) {
  if (reference.kind == Reference::Kind::block) return hover_block(snapshot, index, reference);
  const Statement statement = reference.statement;
  const bool is_own_name =
      is_function(statement) && reference.span == statement.node().name().span();
  const ir::Function* function =
      is_own_name ? function_defined_by(index, statement) : member_function(index, reference);
  if (function != nullptr) return hover_function(snapshot, reference, *function);
  if (script_at(snapshot, reference.range.begin) == nullptr) return std::nullopt;
  if (reference.role == Role::keyword) return hover_keyword(snapshot, reference);
  if (const analysis::Name* name = reference.dialect_name())
    return hover_name(snapshot, reference, *name);
  if (reference.definition == nullptr) return std::nullopt;
  return hover_definition(snapshot, index, reference, *reference.definition);
}

}  // namespace

std::optional<Hover> hover(const Snapshot& snapshot, uint32_t offset) {
  const NameIndex index(snapshot.analysis());
  const std::optional<Reference> reference = index.reference_at(offset);
  std::optional<Hover> found =
      reference ? hover_reference(snapshot, index, *reference) : std::nullopt;
  if (found) std::erase(found->paragraphs, "");
  return found;
}

}  // namespace tvmscript::server
