// Completion: what may be typed at the cursor.
#include "analysis/python/words.h"
#include "analysis/relax/type_relations.h"
#include "grammar/characters.h"
#include "ir/module.h"
#include "server/features/language.h"
#include "server/features/printing.h"
#include "server/features/signatures.h"

namespace tvmscript::server {
namespace {

using analysis::Dialect;
using analysis::python::is_one_of;
using analysis::python::trimmed;
using grammar::Statement;
using Items = std::vector<Completion>;

// A model has thousands of variables. The nearest are offered, and more as the word grows.
constexpr size_t most_variables = 100;

struct Snippet {
  // Where it may stand: in a module, a Relax function or a kernel.
  Dialect within;
  std::string_view label;
  std::string_view text;
  ir::Versions versions;
};

constexpr Snippet snippets[] = {
    {Dialect::ir, "function",
     "@R.function\ndef ${1:main}(${2:x}: R.Tensor((${3:4},), \"${4:float32}\")):\n\t$0"},
    {Dialect::ir, "prim_func",
     "@T.prim_func\ndef ${1:kernel}(${2:A}: T.Buffer((${3:4},), \"${4:float32}\")):\n\t$0",
     ir::until(ir::Version::v24)},
    {Dialect::ir, "prim_func",
     "@T.prim_func(s_tir=True)\ndef ${1:kernel}(${2:A}: T.Buffer((${3:4},), "
     "\"${4:float32}\")):\n\t$0",
     ir::since(ir::Version::v25)},
    {Dialect::relax, "dataflow", "with R.dataflow():\n\t${1:gv} = $0\n\tR.output(${1:gv})"},
    {Dialect::relax, "call_tir", "${1:y} = R.call_tir(cls.${2:kernel}, (${3:x},), out_sinfo=$0)",
     ir::until(ir::Version::v25)},
    {Dialect::relax, "call_tir", "${1:y} = R.call_tir(cls.${2:kernel}, (${3:x},), out_ty=$0)",
     ir::since(ir::Version::v26)},
    {Dialect::tir, "grid", "for ${1:i}, ${2:j} in T.grid(${3:4}, ${4:4}):\n\t$0"},
    {Dialect::tir, "thread_binding",
     "for ${1:tx} in T.thread_binding(${2:32}, thread=\"${3:threadIdx.x}\"):\n\t$0"},
    {Dialect::tir, "block",
     "with T.block(\"${1:name}\"):\n\t${2:vi, vj} = T.axis.remap(\"${3:SS}\", [${4:i, j}])\n\t$0",
     ir::until(ir::Version::v23)},
    {Dialect::tir, "sblock",
     "with T.sblock(\"${1:name}\"):\n\t${2:vi, vj} = T.axis.remap(\"${3:SS}\", [${4:i, j}])\n\t$0",
     ir::since(ir::Version::v24)},
    {Dialect::tir, "init", "with T.init():\n\t$0"},
};

// The dialect of the innermost definition at the cursor; `ir` for a module.
Dialect dialect_at(const Snapshot& snapshot, const Cursor& cursor) {
  for (Statement at = cursor.parent; at; at = at.parent()) {
    if (is_class(at)) break;
    if (!is_function(at) || at.decorators().empty()) continue;
    const std::string_view decorator = at.decorators().back().line().text().substr(1);
    const std::optional<DialectPath> name = dialect_path(snapshot, cursor, decorator);
    return name ? name->dialect : Dialect::host;
  }
  return Dialect::ir;
}

void add_snippets(const Snapshot& snapshot, const Cursor& cursor, Items& items) {
  const Dialect within = dialect_at(snapshot, cursor);
  const std::string relax = prefix_of(snapshot, Dialect::relax, cursor.script_offset());
  const std::string tir = prefix_of(snapshot, Dialect::tir, cursor.script_offset());
  for (const Snippet& snippet : snippets) {
    if (snippet.within != within || !snippet.versions.contains(snapshot.analysis().version))
      continue;
    std::string text;
    for (std::string_view rest = snippet.text; !rest.empty();) {
      const bool is_prefix = rest.starts_with("R.") || rest.starts_with("T.");
      text += !is_prefix ? std::string(1, rest[0]) : rest[0] == 'R' ? relax : tir;
      rest.remove_prefix(is_prefix ? 2 : 1);
    }
    items.push_back(
        {.kind = Completion::Kind::snippet, .label = std::string(snippet.label), .text = text});
  }
}

void add_dialect_names(const Snapshot& snapshot, const Cursor& cursor, DialectPath parent,
                       Items& items) {
  const std::string prefix = parent.path.empty() ? "" : std::string(parent.path) + ".";
  std::set<std::string_view> seen;
  for (const std::string_view path : dialect_names(parent.dialect, snapshot.analysis().version)) {
    if (!path.starts_with(prefix) || path.size() == prefix.size()) continue;
    const std::string_view rest = path.substr(prefix.size());
    const std::string_view name = rest.substr(0, rest.find('.'));
    if (!seen.insert(name).second) continue;
    const bool is_type = (name[0] >= 'A' && name[0] <= 'Z') || ir::parse_dtype(name);
    Completion item{is_type ? Completion::Kind::type : Completion::Kind::function,
                    std::string(name)};
    if (name != rest) {
      item.kind = Completion::Kind::module;
    } else if (const auto signature =
                   dialect_signature(snapshot, {parent.dialect, path}, cursor.script_offset())) {
      item.detail = signature->label;
      item.documentation = signature->summary;
    }
    items.push_back(std::move(item));
  }
}

void add_members(const Snapshot& snapshot, const Cursor& cursor, Items& items) {
  if (const std::optional<DialectPath> parent = dialect_path(snapshot, cursor, *cursor.qualifier)) {
    return add_dialect_names(snapshot, cursor, *parent, items);
  }
  if (!names_module(snapshot, cursor, *cursor.qualifier)) return;
  const printer::PrintOptions spelling = author_spelling(snapshot, cursor.script_offset());
  for (const ir::Module::Member& member : cursor.script->module->members) {
    items.push_back(
        {Completion::Kind::function, std::string(member.name),
         member.function != nullptr ? printer::print_signature(*member.function, spelling) : ""});
  }
}

bool wants_dtype(const Snapshot& snapshot, const Cursor& cursor) {
  const OpenBracket* call = cursor.call();
  if (call == nullptr || call != &cursor.brackets.back()) return false;
  const std::string_view keyword = keyword_of(call->current);
  if (!keyword.empty()) return keyword.ends_with("dtype");
  const size_t position = call->arguments.size();
  if (call->callee.ends_with(".astype") && position == 0) return true;
  const std::optional<Signature> signature = callee_signature(snapshot, cursor, call->callee);
  return signature && position < signature->parameters.size() &&
         parameter_name(signature->parameters[position]).ends_with("dtype");
}

void add_dtypes(const Cursor& cursor, Items& items) {
  for (const std::string_view name : ir::dtype_names()) {
    items.push_back({.kind = Completion::Kind::dtype,
                     .label = std::string(name),
                     .text = cursor.is_in_string ? "" : fmt::format("\"{}\"", name)});
  }
}

void add_keywords(const Snapshot& snapshot, const Cursor& cursor, const OpenBracket& call,
                  Items& items) {
  const std::optional<Signature> signature = callee_signature(snapshot, cursor, call.callee);
  // A function of the module takes its arguments by position only.
  if (!signature || named_function(snapshot, cursor, call.callee) != nullptr) return;
  size_t positional =
      std::count_if(call.arguments.begin(), call.arguments.end(),
                    [](std::string_view argument) { return keyword_of(argument).empty(); });
  for (const std::string& parameter : signature->parameters) {
    const std::string_view name = parameter_name(parameter);
    if (name.empty()) positional = 0;
    const bool is_given =
        positional > 0 ||
        std::any_of(call.arguments.begin(), call.arguments.end(),
                    [&](std::string_view argument) { return keyword_of(argument) == name; });
    if (positional > 0) --positional;
    if (!name.empty() && !is_given)
      items.push_back({Completion::Kind::keyword, fmt::format("{}=", name), parameter});
  }
}

void add_variables(const Snapshot& snapshot, const Cursor& cursor, Completions& completions) {
  size_t count = 0;
  for_each_visible(snapshot, cursor, [&](const analysis::Definition& definition) {
    if (definition.value.name() != nullptr ||
        definition.name.find(cursor.word) == std::string_view::npos)
      return true;
    completions.is_incomplete = ++count > most_variables;
    if (completions.is_incomplete) return false;
    completions.items.push_back(
        {Completion::Kind::variable, std::string(definition.name),
         value_type_text(snapshot, definition.value, cursor.script_offset())});
    return true;
  });
}

// After `name:`. The line is analysed again without the colon, since it does not parse with it.
void add_inferred_annotation(const Snapshot& snapshot, const Cursor& cursor, Items& items) {
  const uint32_t begin = cursor.offset - cursor.text.size();
  const uint32_t name_end = begin + grammar::end_of_name(cursor.text, 0);
  const std::string_view text = snapshot.document().text();
  const uint32_t equals = grammar::end_of_blanks(text, grammar::end_of_name(text, cursor.offset));
  if (grammar::byte_at(text, equals) != '=') return;
  const Snapshot bare(Source(snapshot.source().path(),
                             snapshot.source().document()->edited({{name_end, equals}, " "})),
                      snapshot.surroundings());
  const analysis::Definition* definition =
      Meanings(bare, {begin, name_end}).definition_at({begin, name_end});
  const ir::Type* type = definition != nullptr ? relax_type(definition->value) : nullptr;
  const std::optional<std::string> annotation =
      type != nullptr ? annotation_text(bare, type, begin) : std::nullopt;
  if (!annotation) return;
  items.push_back({.kind = Completion::Kind::type,
                   .label = *annotation,
                   .detail = "the inferred type",
                   .text = (cursor.text.ends_with(':') ? " " : "") + *annotation});
}

// What the kernel of an `R.call_tir` writes: its buffers after those that the call passes.
void add_kernel_result(const Snapshot& snapshot, const Cursor& cursor, const OpenBracket& call,
                       Items& items) {
  const ir::Function* kernel =
      call.arguments.size() >= 2 ? named_function(snapshot, cursor, call.arguments[0]) : nullptr;
  if (kernel == nullptr || kernel->type == nullptr) return;
  const std::unique_ptr<grammar::Line> passed =
      grammar::parse_expression(std::string(call.arguments[1]));
  const grammar::Node inputs = passed->root()[0];
  const bool is_many = inputs.is(grammar::Kind::tuple) || inputs.is(grammar::Kind::list);
  const size_t input_count = is_many ? inputs.size() : 1;

  ir::Arena& arena = *snapshot.analysis().arena;
  analysis::relax::CallMatcher matcher(arena);
  ir::TypeList outputs;
  for (size_t index = 0; index < kernel->type->fields.size(); ++index) {
    const ir::Type* parameter = kernel->type->fields[index];
    if (index >= input_count) {
      if (parameter->is(ir::Type::Kind::tensor)) outputs.push_back(matcher.result(parameter));
      continue;
    }
    const grammar::Node input = is_many ? inputs[index] : inputs;
    const auto* definition =
        input.is(grammar::Kind::name) ? find_visible(snapshot, cursor, input.text()) : nullptr;
    const ir::Type* argument = definition != nullptr ? relax_type(definition->value) : nullptr;
    if (argument != nullptr) matcher.match(parameter, argument);
  }
  std::string text;
  for (const ir::Type* output : outputs) {
    if (output->is_opaque || !output->has_dimensions) return;
    text += (text.empty() ? "" : ", ") + type_text(snapshot, output, cursor.script_offset());
  }
  if (outputs.size() > 1) text = "[" + text + "]";
  if (!text.empty())
    items.push_back({Completion::Kind::type, text, fmt::format("what {} writes", kernel->name)});
}

void add_in_call(const Snapshot& snapshot, const Cursor& cursor, std::string_view before,
                 Items& items) {
  const OpenBracket* call = cursor.call();
  if (call == nullptr || call != &cursor.brackets.back()) return;
  const std::string_view keyword = keyword_of(call->current);
  const bool starts_argument = before.ends_with('(') || before.ends_with(',');
  const bool starts_value = !keyword.empty() && before.ends_with('=');
  if (!starts_argument && !starts_value) return;
  const bool is_result =
      is_one_of(keyword, "out_ty out_sinfo") || (keyword.empty() && call->arguments.size() == 2);
  if (is_result && call->callee.ends_with(".call_tir"))
    add_kernel_result(snapshot, cursor, *call, items);
  if (wants_dtype(snapshot, cursor)) add_dtypes(cursor, items);
  if (starts_argument) add_keywords(snapshot, cursor, *call, items);
}

}  // namespace

Completions complete(const Snapshot& snapshot, uint32_t offset) {
  const std::optional<Cursor> cursor = cursor_at(snapshot, offset);
  if (!cursor) return {};
  Completions completions{{static_cast<uint32_t>(offset - cursor->word.size()), offset}};
  Items& items = completions.items;
  std::string_view before = cursor->text.substr(0, cursor->text.size() - cursor->word.size());
  before = before.substr(0, before.find_last_not_of(" \t\r\n") + 1);
  const bool is_after_target = before.ends_with(':') && cursor->brackets.empty();
  if (cursor->is_in_string) {
    if (wants_dtype(snapshot, *cursor)) add_dtypes(*cursor, items);
  } else if (cursor->qualifier) {
    add_members(snapshot, *cursor, items);
  } else if (is_after_target) {
    // Any other colon opens a block, and a list of proposals would catch the Enter that follows.
    const std::string_view target = trimmed(before.substr(0, before.size() - 1));
    if (grammar::end_of_name(target, 0) == target.size())
      add_inferred_annotation(snapshot, *cursor, items);
  } else if (cursor->word.empty() ? !before.ends_with('"') && !before.ends_with('\'')
                                  : !grammar::is_digit(cursor->word[0])) {
    add_in_call(snapshot, *cursor, before, items);
    add_variables(snapshot, *cursor, completions);
    if (before.empty()) add_snippets(snapshot, *cursor, items);
  }
  return completions;
}

}  // namespace tvmscript::server
