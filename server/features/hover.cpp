// Hover: what a name stands for.
#include "ir/buffer.h"
#include "ir/relax.h"
#include "server/features/entities.h"
#include "server/features/iteration.h"
#include "server/features/language.h"
#include "server/features/printing.h"
#include "server/features/signatures.h"

namespace tvmscript::server {
namespace {

using analysis::Value;
using grammar::Kind;

std::string with_separators(int64_t number) {
  std::string digits = std::to_string(number);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string byte_size(double bytes) {
  if (bytes < 1024) return analysis::counted(static_cast<int64_t>(std::ceil(bytes)), "byte");
  constexpr std::array<std::string_view, 6> units = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  size_t unit = 0;
  for (bytes /= 1024; bytes >= 1024 && unit + 1 < units.size(); bytes /= 1024) ++unit;
  return fmt::format("{:g} {}", std::round(bytes * 100) / 100, units[unit]);
}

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
    const std::string size = buffer->has_rank ? size_of(buffer->shape, buffer->dtype) : "";
    return fmt::format("{}n {} memory", size.empty() ? "I" : size + ", i", buffer->scope);
  }
  const ir::Type* type = relax_type(value);
  const bool is_tensor =
      type != nullptr && type->is(ir::Type::Kind::tensor) && type->has_dimensions;
  return is_tensor ? size_of(type->dimensions, type->dtype) : "";
}

// The annotation that the analysis overruled, if the definition has one.
std::string overruled_annotation(const Snapshot& snapshot, const analysis::Definition& definition) {
  const grammar::Node root = definition.span ? definition.span.line->root() : grammar::Node();
  if (!root.is(Kind::annotated_assignment)) return "";
  for (const analysis::Diagnostic& diagnostic : snapshot.analysis().diagnostics) {
    if (diagnostic.span.line == definition.span.line &&
        diagnostic.rule->code == "annotation-mismatch") {
      return std::string(root[1].text());
    }
  }
  return "";
}

std::string describe_symbol(const Snapshot& snapshot, const Mention& mention) {
  const std::optional<Entity> entity = entity_at(snapshot, mention.range.begin);
  if (!entity || entity->declaration() == nullptr) return "";
  // Its first mention in a function's signature gives a symbol its value.
  const grammar::Statement function =
      is_function(mention.statement) ? mention.statement : enclosing_definition(mention.statement);
  for (const Mention& each : entity->mentions) {
    if (each.statement != function || !is_function(function)) continue;
    for (const grammar::Node parameter : function.node()[2].children()) {
      if (parameter[0] && parameter[1] &&
          covers(range_of(function, parameter[1]), each.range.begin)) {
        return fmt::format("Symbol, defined by the parameter {} on line {}.", parameter[0].text(),
                           snapshot.source().place(each.range).line);
      }
    }
  }
  const Mention& declaration = *entity->declaration();
  const grammar::Node value = declaration.statement.node().back();
  if (!entity->is_type_variable && !(value.is(Kind::call) && value.size() == 1)) return "";
  return fmt::format("Symbol, declared on line {}.",
                     snapshot.source().place(declaration.range).line);
}

std::string signature_of(const Snapshot& snapshot, const ir::Function& function, uint32_t offset) {
  return printer::print_signature(function, author_spelling(snapshot, offset));
}

// For a value without a type: what it is equal to, or the line that defines it.
void describe_untyped(const Snapshot& snapshot, const analysis::Definition& definition,
                      Hover& hover) {
  const Value& value = definition.value;
  const grammar::Node root = definition.span ? definition.span.line->root() : grammar::Node();
  hover.code = definition.name;
  if (value.type() != nullptr) {
    hover.code += " = " + type_text(snapshot, value.type(), hover.range.begin);
  } else if (value.integer()) {
    hover.code += fmt::format(" = {}", *value.integer());
  } else if (root.is(Kind::function_definition) && root[0].span() == definition.span) {
    const std::string_view header = definition.span.line->text();
    hover.code = header.substr(0, header.rfind(':'));
  } else if (value.is_opaque() || relax_type(value) != nullptr) {
    hover.paragraphs.emplace_back("Its value cannot be worked out from the text.");
  } else {
    hover.paragraphs.push_back(fmt::format("It is {}.", analysis::describe(value)));
  }
}

Hover hover_definition(const Snapshot& snapshot, const Mention& mention,
                       const analysis::Definition& definition) {
  const Value& value = definition.value;
  const uint32_t offset = mention.range.begin;
  Hover hover{mention.range};
  const std::string type = value_type_text(snapshot, value, offset);
  if (value.function() != nullptr) {
    hover.code = signature_of(snapshot, *value.function(), offset);
  } else if (type.empty()) {
    describe_untyped(snapshot, definition, hover);
  } else {
    hover.code = fmt::format("{}: {}", mention.name, type);
    hover.paragraphs.push_back(size_of(value));
  }
  if (const std::string annotation = overruled_annotation(snapshot, definition);
      !annotation.empty()) {
    hover.code += "\n# but annotated as\n" + fmt::format("{}: {}", mention.name, annotation);
  }
  if (const ir::Scalar* scalar = value.scalar()) {
    if (scalar->is(ir::Scalar::Kind::variable)) {
      const std::string iteration = describe_iteration(snapshot.analysis(), scalar);
      hover.paragraphs.push_back(iteration.empty() ? describe_symbol(snapshot, mention)
                                                   : iteration);
    } else if (!type.empty()) {
      hover.code += " = " + ir::describe(scalar);
    }
  }
  if (const std::string& assumed = script_at(snapshot, offset)->assumptions; !assumed.empty()) {
    hover.paragraphs.push_back(fmt::format("Assuming {}.", assumed));
  }
  std::erase(hover.paragraphs, "");
  return hover;
}

std::optional<Hover> hover_name(const Snapshot& snapshot, grammar::Range range,
                                const analysis::Name& name) {
  const std::optional<Signature> signature =
      dialect_signature(snapshot, {name.dialect, name.path}, range.begin);
  if (!signature) return std::nullopt;
  Hover hover{range, signature->label, {signature->summary}};
  std::erase(hover.paragraphs, "");
  return hover;
}

// A name inside a string means what the same name means elsewhere in its function.
std::optional<Hover> hover_symbol(const Snapshot& snapshot, const Mention& mention) {
  const std::optional<Entity> entity = entity_at(snapshot, mention.range.begin);
  if (!entity) return std::nullopt;
  const Meanings meanings(snapshot, mention.statement.range_with_body());
  for (const Meaning& meaning : meanings.all()) {
    const analysis::Definition* definition = meaning.definition;
    if (definition != nullptr && definition->name == mention.name &&
        definition->value.scalar() != nullptr) {
      return hover_definition(snapshot, mention, *definition);
    }
  }
  const std::string symbol = describe_symbol(snapshot, mention);
  if (symbol.empty()) return std::nullopt;
  return Hover{mention.range, std::string(mention.name), {symbol}};
}

}  // namespace

std::optional<Hover> hover(const Snapshot& snapshot, uint32_t offset) {
  const analysis::Script* script = script_at(snapshot, offset);
  const std::optional<Mention> mention =
      script != nullptr ? mention_at(snapshot.document(), offset) : std::nullopt;
  if (!mention) return std::nullopt;
  const grammar::Range range = mention->range;
  const ir::Function* function = module_of_member(snapshot, *mention)
                                     ? member_function(snapshot, mention->name, offset)
                                     : nullptr;
  if (range == range_of(script->definition, script->definition.node()[0]))
    function = script->function;
  if (function != nullptr) return Hover{range, signature_of(snapshot, *function, offset)};

  const Meanings meanings(snapshot, range);
  if (const analysis::Name* name = meanings.name_at(range))
    return hover_name(snapshot, range, *name);
  if (const analysis::Definition* definition = meanings.definition_at(range)) {
    return hover_definition(snapshot, *mention, *definition);
  }
  return mention->role == Mention::Role::symbol ? hover_symbol(snapshot, *mention) : std::nullopt;
}

}  // namespace tvmscript::server
