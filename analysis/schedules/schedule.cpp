#include "analysis/schedules/schedule.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/core/rules.h"
#include "analysis/python/syntax_queries.h"
#include "analysis/schedules/rules.h"
#include "ir/tir.h"

namespace tvmscript::analysis::schedules {

namespace {

using grammar::Kind;
using grammar::Node;
using python::text_of;

Diagnostic& report(Result& result, const Rule& rule, grammar::Span span, std::string message) {
  return result.diagnostics.emplace_back(
      Diagnostic{&rule, rule.severity, span, std::move(message)});
}

bool is_kernel(const Function& each) {
  return each.function != nullptr && each.function->kind == ir::Function::Kind::tir;
}

// TVM's choice: the kernel that is marked as the entry, else "main", else the only kernel.
const ir::Function* entry_function(const std::vector<Function>& functions) {
  const ir::Function* main = nullptr;
  std::vector<const ir::Function*> candidates;
  for (const Function& each : functions) {
    if (each.function != nullptr && each.function->kind == ir::Function::Kind::relax) continue;
    candidates.push_back(is_kernel(each) ? each.function : nullptr);
    if (!is_kernel(each)) continue;
    if (each.name == "main") main = each.function;
    for (const ir::NamedAttribute& attribute : each.function->attributes) {
      if (attribute.name.ends_with(".is_entry_func") && attribute.value.integer != 0) {
        return each.function;
      }
    }
  }
  return main != nullptr ? main : candidates.size() == 1 ? candidates.front() : nullptr;
}

// A block's name as its string has it, without the number that a macro's expansion adds.
std::string_view written_name(const ir::Block& block) {
  const std::string_view written = text_of(name_span(block));
  return is_derived_name(block.name, written) ? written : block.name;
}

bool is_from_macro(const ir::Block& block, const ir::Function& kernel,
                   const grammar::Document& document) {
  const grammar::Statement statement = document.statement_of(block.span.line);
  if (!statement) return true;
  const grammar::Statement function = python::owner_of(statement);
  return block.span != kernel.span && function && &function.line() != kernel.span.line;
}

void report_unknown_block(const ir::Function& kernel, const KernelBlocks& known,
                          grammar::Span contents, Result& result) {
  constexpr size_t most_listed = 6;
  std::vector<std::string_view> names;
  for (const NestedBlock& each : known.blocks) {
    const std::string_view name = each.block->name;
    if (!name.empty() && name != "root") names.push_back(name);
  }
  const std::string_view asked = text_of(contents);
  std::string message = fmt::format(R"({} has no block named "{}")", kernel.name, asked);
  if (nearest_name(asked, names).empty() && !names.empty() && names.size() <= most_listed) {
    message += fmt::format(R"(; it has "{}")", fmt::join(names, R"(", ")"));
  }
  report(result, unknown_block, contents, std::move(message))
      .suggest(contents, asked, names)
      .note(kernel.span, "the kernel is defined here");
}

}  // namespace

Schedule::Schedule(Subject scheduled)
    : subject(std::move(scheduled)), current(entry_function(subject.functions)) {
  subject.is_lone_kernel = false;
}

const ir::Function* find_function(const Subject& subject, Node string, Result& result) {
  const grammar::Span contents = python::string_contents(string);
  if (!contents) return nullptr;
  if (!subject.has_known_names) return subject.functions.front().function;
  const std::string_view name = text_of(contents);
  const auto found = std::ranges::find(subject.functions, name, &Function::name);
  if (found != subject.functions.end()) {
    if (subject.module != nullptr) result.uses.push_back({contents, nullptr, subject.module});
    return found->function;
  }
  if (subject.changes == Effect::adds_blocks) return nullptr;
  std::vector<std::string_view> names;
  names.reserve(subject.functions.size());
  for (const Function& each : subject.functions) names.push_back(each.name);
  const bool is_main = subject.module == nullptr && names.size() == 1 && names.front() == "main";
  report(result, rules::undefined_name, contents,
         fmt::format("{} has no function named {}{}",
                     subject.module != nullptr ? subject.module->name : "the scheduled module",
                     name, is_main ? "; its only function is main" : ""))
      .suggest(contents, name, names);
  return nullptr;
}

std::optional<NestedBlock> find_block(const grammar::Document& document, const Subject& subject,
                                      const ir::Function* kernel, Node string, Result& result) {
  const grammar::Span contents = python::string_contents(string);
  if (!contents || kernel == nullptr) return std::nullopt;
  const std::string_view name = text_of(contents);
  const KernelBlocks known = blocks_of(kernel);
  const auto is_named = [&](const NestedBlock& each) { return each.block->name == name; };
  const auto use = [&](const ir::Block& block) {
    const auto length = static_cast<uint32_t>(written_name(block).size());
    result.uses.push_back({{contents.line, contents.begin, contents.begin + length}, &block});
  };
  if (const auto found = std::ranges::find_if(known.blocks, is_named);
      found != known.blocks.end()) {
    use(*found->block);
    const bool is_sure = known.is_complete && std::ranges::count_if(known.blocks, is_named) == 1;
    return is_sure ? std::optional(*found) : std::nullopt;
  }
  // How often a macro has been expanded, which its blocks' names count, depends on what Python ran.
  const ir::Block* source = nullptr;
  for (const NestedBlock& each : known.blocks) {
    const std::string_view written = written_name(*each.block);
    const bool may_be_derived =
        subject.changes == Effect::adds_blocks || is_from_macro(*each.block, *kernel, document);
    const bool is_longer = source == nullptr || written.size() > written_name(*source).size();
    if (may_be_derived && is_longer && (name == written || is_derived_name(name, written))) {
      source = each.block;
    }
  }
  if (source != nullptr) {
    use(*source);
  } else if (known.is_complete && subject.changes != Effect::adds_blocks && name != "root") {
    report_unknown_block(*kernel, known, contents, result);
  }
  return std::nullopt;
}

void check_unpacking(Node targets, const NestedBlock& block, Result& result) {
  if (!targets.is(Kind::tuple) && !targets.is(Kind::list)) return;
  std::vector<std::string_view> variables;
  variables.reserve(block.loops.size());
  for (const ir::Loop* loop : block.loops) {
    variables.push_back(loop->variable->text);
  }
  size_t name_count = 0;
  for (const Node target : targets.children()) name_count += target.is(Kind::starred) ? 0 : 1;
  const bool has_star = name_count < targets.size();
  if (has_star ? name_count <= variables.size() : name_count == variables.size()) return;
  const bool has_names =
      !variables.empty() && std::ranges::none_of(variables, &std::string_view::empty);
  report(result, wrong_loop_count, targets.span(),
         fmt::format(R"(the block "{}" has {}{}, but this unpacks {}{})", block.block->name,
                     counted(std::ssize(variables), "loop"),
                     has_names ? fmt::format(" ({})", fmt::join(variables, ", ")) : "",
                     has_star ? "at least " : "", name_count))
      .note(name_span(*block.block), "the block is opened here");
}

}  // namespace tvmscript::analysis::schedules
