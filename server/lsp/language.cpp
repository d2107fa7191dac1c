// The requests that read a script for its author: hover, hints, completion and colours.
#include "server/features/language.h"

#include "server/lsp/methods.h"

namespace tvmscript::server {
namespace {

Json to_json(const Request& request, const Completions& completions, size_t index) {
  // The protocol's numbers, in the order of `Completion::Kind`.
  constexpr std::array<int, 7> kinds = {6, 3, 9, 5, 20, 7, 15};
  const Completion& completion = completions.items[index];
  Json item = {{"label", completion.label},
               {"kind", kinds[static_cast<size_t>(completion.kind)]},
               {"sortText", fmt::format("{:05}", index)},
               {"textEdit",
                {{"range", request.to_json(completions.range)},
                 {"newText", completion.text.empty() ? completion.label : completion.text}}}};
  if (!completion.detail.empty()) item["detail"] = completion.detail;
  if (!completion.documentation.empty()) item["documentation"] = completion.documentation;
  if (completion.kind == Completion::Kind::snippet) item["insertTextFormat"] = 2;
  return item;
}

}  // namespace

Json answer_hover(const Request& request) {
  const std::optional<Hover> found = hover(request.snapshot(), request.offset());
  if (!found) return nullptr;
  return {{"range", request.to_json(found->range)},
          {"contents", markup(*request.client, "textDocument/hover/contentFormat", found->code,
                              found->paragraphs)}};
}

Json answer_inlay_hints(const Request& request) {
  Json hints = Json::array();
  for (const InlayHint& hint : inlay_hints(request.snapshot(), request.range())) {
    const grammar::Range place{hint.offset, hint.offset};
    hints.push_back(
        {{"position", request.to_json(place)["start"]}, {"label", hint.label}, {"kind", 1}});
    if (!hint.annotation.empty())
      hints.back()["textEdits"] = request.to_json(Edits{{place, hint.annotation}});
  }
  return hints;
}

Json answer_completion(const Request& request) {
  const bool takes_snippets =
      request.client->has("textDocument/completion/completionItem/snippetSupport");
  const Completions completions = complete(request.snapshot(), request.offset());
  Json items = Json::array();
  for (size_t index = 0; index < completions.items.size(); ++index) {
    if (takes_snippets || completions.items[index].kind != Completion::Kind::snippet) {
      items.push_back(to_json(request, completions, index));
    }
  }
  return {{"isIncomplete", completions.is_incomplete}, {"items", items}};
}

Json answer_signature_help(const Request& request) {
  const std::optional<SignatureHelp> help = signature_help(request.snapshot(), request.offset());
  if (!help) return nullptr;
  Json signature = {{"label", help->label}, {"parameters", Json::array()}};
  if (!help->documentation.empty()) signature["documentation"] = help->documentation;
  for (const std::string& parameter : help->parameters)
    signature["parameters"].push_back({{"label", parameter}});
  return {{"signatures", Json::array({signature})},
          {"activeSignature", 0},
          {"activeParameter", help->active}};
}

Json answer_semantic_tokens(const Request& request) {
  const grammar::Range range =
      request.params.contains("range") ? request.range() : request.whole_range();
  std::vector<uint32_t> data;
  grammar::Position last;
  for (const SemanticToken& token : semantic_tokens(request.snapshot(), range)) {
    const auto [begin, end] = request.positions(token.range);
    data.insert(data.end(),
                {begin.line - last.line, begin.column - (begin.line == last.line ? last.column : 0),
                 end.column - begin.column, static_cast<uint32_t>(token.kind),
                 (token.is_definition ? 1U : 0U) | (token.is_of_dialect ? 2U : 0U)});
    last = begin;
  }
  return {{"data", data}};
}

}  // namespace tvmscript::server
