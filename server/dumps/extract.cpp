// Chooses what to extract, adds the functions that it calls, and prints it.
#include "server/dumps/extract.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "analysis/driver/vocabulary.h"
#include "printer/print.h"
#include "server/dumps/excerpt.h"
#include "server/dumps/fingerprint.h"

namespace tvmscript::server::dumps {
namespace {

// TVM prints its imports as comments.
std::string with_imports(std::string_view script, bool postpones_annotations) {
  std::string text = postpones_annotations ? "from __future__ import annotations\n\n" : "";
  while (script.starts_with("# from ")) {
    const size_t end = script.find('\n') + 1;
    text += script.substr(2, end - 2);
    script.remove_prefix(end);
  }
  return text.append(script);
}

// Puts the file's own `metadata`, if it has one, in the place of the note that it is omitted.
std::string with_metadata(std::string script, const grammar::Document& document) {
  const size_t note = script.rfind("\n# Metadata omitted.");
  for (uint32_t index = 0; note != std::string::npos && index < document.statement_count();
       ++index) {
    const grammar::Statement statement(&document, index);
    if (statement.parent() || !statement.line().text().starts_with("metadata")) continue;
    script.erase(script.find_last_not_of('\n', note) + 2);
    return script.insert(script.find("\n\n") + 1,
                         fmt::format("import tvm\n\n{}\n", document.slice(statement.range())));
  }
  return script;
}

class ModuleMaker {
 public:
  ModuleMaker(const Dump& dump, const Member& origin) : dump_(dump) {
    if (origin.module == nullptr) return;
    module_.attributes = origin.module->attributes;
    module_.global_infos = origin.module->global_infos;
  }

  void add(const Member& member) {
    if (!added_.insert(&member).second) return;
    module_.members.push_back({member.own_name(), member.function});
    has_kernels_ |= member.is_kernel();
    waiting_.push_back(&member);
  }

  // It is called `main`, unless it calls a function of that name.
  void add_excerpt(const Member& origin, ir::RelaxFunction& excerpt) {
    add_callees({origin.prefix, origin.prefix, &excerpt, origin.module, origin.definition});
    finish();
    for (name_ = "main"; module_.find(name_) != nullptr;) name_ += "_part";
    excerpt.name = name_;
    excerpt.attributes.push_back({"global_symbol", ir::Attribute::of_string(name_)});
    module_.members.push_back({name_, &excerpt});
  }

  std::string text() {
    finish();
    const std::string script = printer::print_script(
        module_, {.version = dump_.version(), .vocabulary = analysis::vocabulary()});
    refuse_gaps(script);
    // From 0.26 Python itself would choke on a symbol in a kernel's signature.
    return with_imports(with_metadata(script, dump_.snapshot().document()),
                        has_kernels_ && dump_.version() >= ir::Version::v26);
  }

 private:
  // The printer writes `?` for what is opaque, as a module's attributes and global infos may be.
  void refuse_gaps(const std::string& script) const {
    if (script.find('?') == std::string::npos) return;
    const auto printed = grammar::Document::parse(script);
    for (const grammar::Statement statement : printed->body()) {
      if (printed->syntax_errors(statement).empty()) continue;
      dump_.fail(
          "cannot extract: a part of the module is not understood; `check` or `print` names it");
    }
  }

  void finish() {
    while (!waiting_.empty()) {
      const Member* member = waiting_.back();
      waiting_.pop_back();
      add_callees(*member);
    }
  }

  void add_callees(const Member& member) {
    const Fingerprint print = fingerprint_of_ir(dump_, member);
    const std::string name = member.name == member.prefix ? "the bindings" : member.name;
    if (print.is_partly_read || member.has_errors) {
      dump_.fail(
          fmt::format("cannot extract {}: a part is not understood; `check` or `print` names it",
                      name),
          dump_.line(member));
    }
    if (print.absent_constant != nullptr && print.absent_constant->text.empty()) {
      dump_.fail(fmt::format("cannot extract {}: this constant's data cannot be written, and only "
                             "an operand of a chosen binding can become a parameter",
                             name),
                 dump_.line(member, print.absent_constant->span));
    }
    for (const Member* callee : print.callees) add(*callee);
  }

  const Dump& dump_;
  ir::Module module_;
  std::string name_;
  std::set<const Member*> added_;
  std::vector<const Member*> waiting_;
  bool has_kernels_ = false;
};

std::string extract_steps(const Dump& dump, const Flow& flow, std::vector<int> chosen) {
  // An `if` or a local function comes with all that it holds.
  std::ranges::sort(chosen, std::greater());
  std::vector<int> steps;
  for (const int step : chosen) {
    if (steps.empty() || step < flow[steps.back()].first) steps.push_back(step);
  }
  std::ranges::reverse(steps);
  ir::Arena arena;
  ModuleMaker maker(dump, flow.member());
  maker.add_excerpt(flow.member(), *make_excerpt(arena, dump, flow, steps));
  return maker.text();
}

}  // namespace

std::string extract_statements(const Dump& dump,
                               const std::function<bool(grammar::Range)>& is_chosen) {
  std::optional<Found> found;
  std::vector<const Member*> kernels;
  for (const Member& member : dump.members()) {
    if (!is_chosen(member.definition.range_with_body())) continue;
    if (member.is_kernel()) kernels.push_back(&member);
    if (member.relax() == nullptr) continue;
    Found here{Flow(member)};
    for (int index = 0; index < here.flow.size(); ++index) {
      const grammar::Statement statement =
          dump.snapshot().document().statement_of(here.flow[index].span.line);
      if (here.flow[index].binding != nullptr && statement && is_chosen(statement.range()))
        here.steps.push_back(index);
    }
    if (here.steps.empty()) continue;
    if (found) {
      dump.fail(fmt::format("these lines hold bindings of both {} and {}; choose those of one",
                            found->flow.member().name, member.name));
    }
    found.emplace(std::move(here));
  }
  if (found) return extract_steps(dump, found->flow, std::move(found->steps));
  if (kernels.empty()) dump.fail("these lines hold no binding of Relax and no kernel");
  ModuleMaker maker(dump, *kernels[0]);
  for (const Member* kernel : kernels) {
    if (kernel->module != kernels[0]->module) dump.fail("these lines hold parts of two modules");
    maker.add(*kernel);
  }
  return maker.text();
}

std::string extract_lines(const Dump& dump, uint32_t first, uint32_t last) {
  return extract_statements(dump, [&](grammar::Range range) {
    return dump.line(range.begin) <= last && first <= dump.line(range.end);
  });
}

std::string extract_bindings(const Dump& dump, const std::vector<std::string>& names,
                             std::string_view function) {
  const Found found = find_variables(dump, names, function);
  for (const int step : found.steps) {
    if (found.flow[step].is_parameter())
      dump.fail(fmt::format("{} is a parameter, not a binding", found.flow.name(step)));
  }
  return extract_steps(dump, found.flow, found.steps);
}

}  // namespace tvmscript::server::dumps
