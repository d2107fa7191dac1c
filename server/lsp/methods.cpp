// The one table of methods, from which the server's capabilities follow.
#include "server/lsp/methods.h"

namespace tvmscript::server {
namespace {

constexpr Method notification(std::string_view name, void (*notice)(Session&, const Json&)) {
  return {.name = name, .notice = notice};
}

constexpr Method reading(std::string_view name, Json (*read)(const Request&),
                         std::string_view feature = {}, std::string_view capability = {},
                         std::string_view options = "true",
                         Method::Scope scope = Method::Scope::document) {
  return {name, nullptr, nullptr, read, feature, capability, options, scope};
}

constexpr Method methods[] = {
    {.name = "initialize", .change = initialize},
    {.name = "shutdown", .change = shut_down},
    notification("initialized", on_initialized),
    notification("exit", on_exit),
    notification("$/cancelRequest", on_cancel),
    notification("textDocument/didOpen", on_open),
    notification("textDocument/didChange", on_change),
    notification("textDocument/didSave", on_save),
    notification("textDocument/didClose", on_close),
    notification("workspace/didChangeConfiguration", on_configuration),
    notification("workspace/didChangeWorkspaceFolders", on_folders),
    notification("workspace/didChangeWatchedFiles", on_watched_files),

    {.name = "textDocument/diagnostic",
     .read = answer_diagnostics,
     .capability = "diagnosticProvider",
     .options = R"({"identifier": "tvmscript", "interFileDependencies": true,
                    "workspaceDiagnostics": false})",
     .read_unopened = empty_diagnostic_report},
    reading("textDocument/formatting", answer_formatting, "formatting",
            "documentFormattingProvider"),
    reading("textDocument/rangeFormatting", answer_formatting, "formatting",
            "documentRangeFormattingProvider"),
    reading("textDocument/codeAction", answer_code_actions, "code-actions"),
    reading("codeAction/resolve", resolve_code_action),
    reading("textDocument/hover", answer_hover, "hover", "hoverProvider"),

    reading("tvmscript/print", answer_print),
    reading("tvmscript/status", answer_status),
};

}  // namespace

const Method* find_method(std::string_view name) {
  const Method* found = std::find_if(std::begin(methods), std::end(methods),
                                     [&](const Method& method) { return method.name == name; });
  return found != std::end(methods) ? found : nullptr;
}

Json server_capabilities(const Client& client) {
  Json capabilities = Json::parse(R"({
    "textDocumentSync": {"openClose": true, "change": 2, "save": {"includeText": false}},
    "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
  })");
  for (const Method& method : methods) {
    if (!method.capability.empty()) capabilities[method.capability] = Json::parse(method.options);
  }
  // The protocol allows options only to a client that knows code actions as literals.
  const bool knows_literals = client.has("textDocument/codeAction/codeActionLiteralSupport");
  capabilities["codeActionProvider"] = knows_literals ? code_action_options() : Json(true);
  return capabilities;
}

}  // namespace tvmscript::server
