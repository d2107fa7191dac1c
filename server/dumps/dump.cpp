// Names the functions of a file, and finds their lines.
#include "server/dumps/dump.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/driver/analysis.h"
#include "server/dumps/script_names.h"
#include "server/system/failure.h"

namespace tvmscript::server::dumps {

const ir::RelaxFunction* Member::relax() const {
  return function->kind == ir::Function::Kind::relax
             ? static_cast<const ir::RelaxFunction*>(function)
             : nullptr;
}

std::string_view Member::kind() const {
  if (is_kernel()) return "kernel";
  return relax() != nullptr ? "relax" : "extern";
}

Dump::Dump(std::unique_ptr<const Snapshot> snapshot, DumpPart part)
    : Dump(*snapshot, std::move(part)) {
  owned_ = std::move(snapshot);
}

Dump::Dump(const Snapshot& snapshot, DumpPart part) : snapshot_(snapshot), part_(std::move(part)) {
  find_errors();
  const analysis::Script* chosen =
      part_.script.empty() ? nullptr : &script_named(snapshot, part_.script);
  std::vector<const analysis::Script*> scripts;
  for (const analysis::Script& script : snapshot.analysis().scripts) {
    if (chosen != nullptr && chosen != &script) continue;
    if (script.has_errors) check_syntax(script.definition);
    if (script.module != nullptr || script.function != nullptr) scripts.push_back(&script);
  }
  if (scripts.empty()) fail("there is no module or function of TVMScript in this file");
  std::map<std::string_view, int> counts;
  for (const analysis::Script* script : scripts) {
    std::string name(script->module != nullptr ? script->module->name : script->function->name);
    const int count = ++counts[script->definition.node().name().text()];
    if (count > 1) name += fmt::format("#{}", count);
    if (script->module == nullptr) {
      add({.name = name, .function = script->function}, *script);
      continue;
    }
    const std::string prefix = scripts.size() > 1 ? name + "." : "";
    modules_[prefix] = script->module;
    for (const ir::Module::Member& member : script->module->members) {
      add({prefix + std::string(member.name), prefix, member.function, script->module}, *script);
    }
  }
}

Dump Dump::translated(ir::Version later) const {
  Dump same(snapshot_, part_);
  for (Member& member : same.members_) member.translation = {version(), later};
  return same;
}

void Dump::check_syntax(grammar::Statement script) const {
  const grammar::Document& document = snapshot_.document();
  const std::vector<grammar::SyntaxError> errors = grammar::syntax_errors_of(script);
  if (errors.empty()) return;
  fail("syntax error: " + errors[0].message,
       line(document.range(errors[0].span).value_or(script.range()).begin));
}

void Dump::add(Member member, const analysis::Script& script) {
  const grammar::Statement own = snapshot_.document().statement_of(member.function->span.line);
  member.definition = own ? own : script.definition;
  // An error that a comment silences may be in any function.
  member.has_errors =
      script.has_errors && (has_error_in(member.definition) || !has_error_in(script.definition));
  indices_[member.name] = members_.size();
  members_.push_back(std::move(member));
}

void Dump::find_errors() {
  for (const analysis::Diagnostic& diagnostic : snapshot_.analysis().diagnostics) {
    const auto range = snapshot_.document().range(diagnostic.span);
    if (!range || diagnostic.severity != analysis::Severity::error) continue;
    error_offsets_.push_back(range->begin);
    const std::string_view code = diagnostic.rule->code;
    if (code == "unknown-keyword" || code == "invalid-argument" || code == "other-version")
      wrong_calls_.insert(diagnostic.span.line);
  }
}

bool Dump::has_error_in(grammar::Statement statement) const {
  const grammar::Range range = statement.range_with_body();
  const auto first = std::ranges::lower_bound(error_offsets_, range.begin);
  return first != error_offsets_.end() && *first < range.end;
}

ir::Version Dump::version() const { return snapshot_.analysis().version; }

const Member* Dump::find(std::string_view name) const {
  const auto found = indices_.find(name);
  return found != indices_.end() ? &members_[found->second] : nullptr;
}

const Member* Dump::callee(const Member& caller, std::string_view name) const {
  return caller.prefix.empty() ? find(name) : find(caller.prefix + std::string(name));
}

uint32_t Dump::line(uint32_t offset) const {
  // A place holds a copy of its line, which in a dump may be very long.
  if (part_.lines_above == 0 && !snapshot_.source().path().ends_with(".py"))
    return snapshot_.source().place({offset, offset}).line;
  return part_.lines_above + snapshot_.document().position(offset, grammar::Encoding::utf8).line +
         1;
}

uint32_t Dump::line(const Member& member, grammar::Span span) const {
  const auto range = snapshot_.document().range(span);
  return line(range ? range->begin : member.definition.range().begin);
}

void Dump::fail(std::string_view message, uint32_t line) const {
  throw Failure(fmt::format("{}{}: {}", snapshot_.source().path(),
                            line > 0 ? fmt::format(":{}", line) : "", message));
}

std::unique_ptr<const Snapshot> with_settings(const Snapshot& snapshot, Settings settings) {
  return std::make_unique<Snapshot>(
      snapshot.source(),
      AnalysisInputs{std::make_shared<Settings>(std::move(settings)), snapshot.inputs().modules});
}

std::string listed(const std::vector<std::string>& items, size_t most) {
  std::string text;
  for (size_t i = 0; i < std::min(items.size(), most); ++i) text += (i > 0 ? ", " : "") + items[i];
  return items.size() > most ? fmt::format("{} and {} more", text, items.size() - most) : text;
}

}  // namespace tvmscript::server::dumps
