// The requests that check and rewrite a document: diagnostics, formatting and code actions.
#include <fmt/core.h>

#include <algorithm>

#include "server/features/code_actions.h"
#include "server/features/formatting.h"
#include "server/features/language.h"
#include "server/features/manual.h"
#include "server/features/migration.h"
#include "server/features/printing.h"
#include "server/features/scripts.h"
#include "server/lsp/methods.h"
#include "server/lsp/session.h"
#include "server/workspace/walk.h"

namespace tvmscript::server {
namespace {

constexpr std::string_view rewrite_kind = "refactor.rewrite";

bool is_off(const Request& request, std::string_view feature) {
  return request.snapshot().settings().disabled_features.contains(feature);
}

Json to_json(const Request& request, const Diagnostic& diagnostic) {
  const int severity = diagnostic.level == Level::error     ? 1
                       : diagnostic.level == Level::warning ? 2
                                                            : 4;
  Json json;
  json["range"] = request.to_json(diagnostic.range);
  json["severity"] = severity;
  json["code"] = diagnostic.code;
  json["source"] = "tvmscript";
  json["message"] = diagnostic.message;
  if (diagnostic.is_unused) json["tags"] = Json::array({1});
  if (const std::string page = manual_page(diagnostic.code); !page.empty()) {
    json["codeDescription"] = {{"href", uri_of_path(page)}};
  }
  for (const Diagnostic::Note& note : diagnostic.notes) {
    json["relatedInformation"].push_back(
        {{"location", request.to_json(note.location)}, {"message", note.message}});
  }
  return json;
}

// Kinds nest: asking for "source" asks for "source.fixAll.tvmscript" too.
bool is_asked_for(const Json& only, std::string_view kind) {
  return only.empty() || std::any_of(only.begin(), only.end(), [&](const Json& asked) {
           if (!asked.is_string()) return false;
           const auto start = asked.get<std::string>();
           return start.empty() || kind == start || kind.starts_with(start + ".");
         });
}

bool resolves_edits(const Client& client) {
  return knows_action_literals(client) &&
         client.lists("textDocument/codeAction/resolveSupport/properties", "edit");
}

// Editors ask by themselves at each move of the cursor, which must not cost a whole rewrite.
bool is_automatic(const Request& request) {
  constexpr int automatically = 2;
  return lookup(request.params, "context/triggerKind") == automatically;
}

// What an action whose edit waits needs in order to be resolved.
Json deferred(const Request& request, bool migrates) {
  Json data = {{"uri", request.open.uri()}};
  if (migrates) data["migrateTo"] = ir::to_string(migration_target(request.snapshot().settings()));
  return data;
}

void add_quick_fixes(const Request& request, Json& actions) {
  for (const QuickFix& fix : quick_fixes(request.snapshot(), request.range())) {
    Json action = {{"title", fix.title},
                   {"kind", "quickfix"},
                   {"diagnostics", Json::array({to_json(request, fix.diagnostic)})},
                   {"isPreferred", fix.is_preferred}};
    if (!fix.migrates_file) {
      action["edit"] = request.workspace_edit(fix.edits);
    } else if (resolves_edits(*request.client)) {
      action["data"] = deferred(request, true);
    } else if (!is_automatic(request)) {
      action["edit"] = request.workspace_edit(migration_edits(request.snapshot()));
    } else {
      continue;
    }
    actions.push_back(std::move(action));
  }
}

void add_rewrites(const Request& request, Json& actions) {
  for (const auto& [title, edits_for] :
       {std::pair("Add", &added_annotations), std::pair("Remove", &removed_annotations)}) {
    const Edits edits = edits_for(request.snapshot(), request.range());
    if (edits.empty()) continue;
    actions.push_back(
        {{"title", fmt::format("{} type annotation{}", title, edits.size() > 1 ? "s" : "")},
         {"kind", rewrite_kind},
         {"edit", request.workspace_edit(edits)}});
  }
}

// These work on the whole document, so their edits wait until the user picks one, where the client
// allows that. One that asks by kind, as on a save, is about to apply them.
void add_source_actions(const Request& request, const Json& only, Json& actions) {
  if (!request.open.may_be_formatted() || !has_scripts(request.snapshot())) return;
  const bool defers = only.empty() && resolves_edits(*request.client);
  if (only.empty() && (!touches_script(request.snapshot(), request.range()) ||
                       (is_automatic(request) && !defers))) {
    return;
  }
  for (const SourceAction& source : source_actions()) {
    if (!is_asked_for(only, source.kind)) continue;
    Json action = {{"title", source.title}, {"kind", source.kind}};
    if (defers) {
      action["data"] = deferred(request, source.kind == migration_kind);
    } else if (const Edits edits = source.edits(request.snapshot()); !edits.empty()) {
      action["edit"] = request.workspace_edit(edits);
    } else {
      continue;
    }
    actions.push_back(std::move(action));
  }
}

// An older client takes only commands, which come back to have their edit applied.
Json as_commands(const Client& client, const Json& actions) {
  Json commands = Json::array();
  for (const Json& action : actions) {
    if (action.contains("command")) commands.push_back(action["command"]);
    if (!action.contains("edit") || !client.has("workspace/applyEdit")) continue;
    commands.push_back({{"title", action["title"]},
                        {"command", apply_edit_command},
                        {"arguments", Json::array({action["edit"]})}});
  }
  return commands;
}

}  // namespace

// One that cannot be told to pull again would miss changes to settings and imports.
bool pulls_diagnostics(const Client& client) {
  return client.has("textDocument/diagnostic") &&
         client.has("workspace/diagnostics/refreshSupport");
}

bool knows_action_literals(const Client& client) {
  return client.has("textDocument/codeAction/codeActionLiteralSupport");
}

Json apply_edit(Session& session, const Json& params) {
  const Json& arguments = array_at(params, "arguments");
  if (arguments.size() != 1) {
    throw ProtocolError(ErrorCode::invalid_params,
                        fmt::format("{} takes one edit", apply_edit_command));
  }
  session.request("workspace/applyEdit", {{"edit", arguments[0]}});
  return nullptr;
}

Json diagnostic_list(const Request& request) {
  Json list = Json::array();
  if (is_off(request, "diagnostics")) return list;
  for (const Diagnostic& diagnostic : diagnose(request.snapshot())) {
    if (request.holds(diagnostic.range)) list.push_back(to_json(request, diagnostic));
  }
  if (is_off(request, "unused-bindings")) return list;
  for (const Diagnostic& hint : unused_bindings(request.snapshot())) {
    if (request.holds(hint.range)) list.push_back(to_json(request, hint));
  }
  return list;
}

Json empty_diagnostic_report() { return {{"kind", "full"}, {"items", Json::array()}}; }

Json answer_diagnostics(const Request& request) {
  return {{"kind", "full"}, {"items", diagnostic_list(request)}};
}

Json answer_formatting(const Request& request) {
  if (!request.open.may_be_formatted()) return nullptr;
  const Snapshot& snapshot = request.snapshot();
  const std::string& path = snapshot.source().path();
  if (lookup(request.params, "options/onSave") == true &&
      (is_excluded(snapshot.settings(), path) || is_excluded_by_ruff(snapshot.settings(), path))) {
    return nullptr;
  }
  std::optional<grammar::Range> range;
  if (request.params.contains("range")) range = request.range();
  return request.to_json(formatting_edits(snapshot, range));
}

Json code_action_options() {
  Json kinds = Json::array({"quickfix", rewrite_kind});
  for (const SourceAction& action : source_actions()) kinds.push_back(action.kind);
  return {{"codeActionKinds", kinds}, {"resolveProvider", true}};
}

Json answer_code_actions(const Request& request) {
  const Json& only = lookup(request.params, "context/only");
  Json actions = only.empty() ? comparison_actions(request) : Json::array();
  if (request.snapshot().source().transcript() == nullptr) {
    if (is_asked_for(only, "quickfix") && !is_off(request, "diagnostics"))
      add_quick_fixes(request, actions);
    if (is_asked_for(only, rewrite_kind)) add_rewrites(request, actions);
    add_source_actions(request, only, actions);
  }
  return knows_action_literals(*request.client) ? actions : as_commands(*request.client, actions);
}

Json resolve_code_action(const Request& request) {
  Json action = request.params;
  const Json kind =
      lookup(action, "data/migrateTo").is_null() ? lookup(action, "kind") : Json(migration_kind);
  for (const SourceAction& source : source_actions()) {
    if (kind != source.kind) continue;
    action["edit"] = request.workspace_edit(source.edits(request.snapshot()));
  }
  return action;
}

Json answer_print(const Request& request) {
  std::optional<uint32_t> offset;
  if (!lookup(request.params, "position").is_null()) offset = request.offset();
  const bool is_minimal = lookup(request.params, "annotations") == "minimal";
  const Printed printed = print_scripts(
      request.snapshot(), is_minimal ? Annotations::minimal : Annotations::all, offset);
  if (printed.text.empty() && printed.obstacles.empty())
    throw Failure("there is no script to print");
  std::string text;
  for (const Diagnostic& obstacle : printed.obstacles) {
    text += fmt::format("{}Line {}: {}\n", printed.text.empty() ? "" : "# ",
                        request.snapshot().source().place(obstacle.range).line, obstacle.message);
  }
  if (printed.text.empty()) throw Failure(text.substr(0, text.find('\n')));
  return {{"text", text + printed.text}};
}

Json answer_status(const Request& request) {
  const VersionChoice choice = version_in_use(request.snapshot());
  const size_t count = coverage(request.snapshot()).scripts;
  Json ranges = Json::array();
  for (const analysis::Script& script : request.snapshot().analysis().scripts) {
    const grammar::Range range = whole_range(script.definition);
    if (request.holds(range)) ranges.push_back(request.to_json(range));
  }
  Json status = {{"tvmVersion", ir::to_string(choice.version)},
                 {"reason", choice.reason},
                 {"scripts", count},
                 {"ranges", std::move(ranges)}};
  // The settings of Ruff are our business only where there is something to format.
  std::string mistake = request.open.settings_mistake;
  if (mistake.empty() && count > 0) mistake = request.snapshot().settings().style_mistake;
  if (!mistake.empty()) status["settingsError"] = mistake;
  return status;
}

}  // namespace tvmscript::server
