// The requests that find places, and rename.
#include "server/features/navigation.h"

#include <fmt/compile.h>

#include <array>
#include <cctype>

#include "server/lsp/methods.h"

namespace tvmscript::server {
namespace {

Location location_in(const Snapshot& snapshot, grammar::Range range) {
  return {snapshot.source().path(), snapshot.source().document(), range};
}

int symbol_kind(const OutlineItem& item) {
  constexpr int class_kind = 5, function_kind = 12, namespace_kind = 3;
  if (item.kind == OutlineItem::Kind::block) return namespace_kind;
  return item.kind == OutlineItem::Kind::module ? class_kind : function_kind;
}

void write_range(std::string& text, const Request& request, grammar::Range range) {
  const auto [begin, end] = request.positions(range);
  std::array<char, 128> written{};
  text.append(
      written.data(),
      fmt::format_to(
          written.data(),
          FMT_COMPILE(
              R"({{"start":{{"line":{},"character":{}}},"end":{{"line":{},"character":{}}}}})"),
          begin.line, begin.column, end.line, end.column));
}

void write_symbols(std::string& text, const Request& request,
                   const std::vector<OutlineItem>& items);

void write_symbol(std::string& text, const Request& request, const OutlineItem& item) {
  const auto quoted = [](const std::string& word) {
    return Json(word).dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  text.append(R"({"name":)").append(quoted(item.name));
  text.append(R"(,"detail":)").append(quoted(item.detail));
  text.append(R"(,"kind":)").append(std::to_string(symbol_kind(item))).append(R"(,"range":)");
  write_range(text, request, item.range);
  text += R"(,"selectionRange":)";
  write_range(text, request, item.name_range);
  if (!item.children.empty()) write_symbols(text += R"(,"children":)", request, item.children);
  text += '}';
}

void write_symbols(std::string& text, const Request& request,
                   const std::vector<OutlineItem>& items) {
  text += '[';
  for (const OutlineItem& item : items) {
    if (&item != &items.front()) text += ',';
    write_symbol(text, request, item);
  }
  text += ']';
}

// Its letters stand in the name in that order, in any case. Clients do the finer filtering.
bool matches(std::string_view query, std::string_view name) {
  for (const unsigned char letter : name) {
    if (!query.empty() &&
        std::tolower(letter) == std::tolower(static_cast<unsigned char>(query[0]))) {
      query.remove_prefix(1);
    }
  }
  return query.empty();
}

void add_flat_symbols(const Request& request, const Snapshot& snapshot,
                      const std::vector<OutlineItem>& items, const std::string& container,
                      std::string_view query, Json& symbols) {
  for (const OutlineItem& item : items) {
    if (matches(query, item.name)) {
      symbols.push_back({{"name", item.name},
                         {"kind", symbol_kind(item)},
                         {"location", request.to_json(location_in(snapshot, item.range))}});
      if (!container.empty()) symbols.back()["containerName"] = container;
    }
    add_flat_symbols(request, snapshot, item.children, item.name, query, symbols);
  }
}

Json hierarchy_item(const Request& request, const OutlineItem& item) {
  std::string text;
  write_symbol(text, request, item);
  Json json = Json::parse(text);
  json["uri"] = request.uri_at(item.range);
  return json;
}

Json calls_to_json(const Request& request, const char* key,
                   std::vector<Calls> (*find)(const Snapshot&, uint32_t)) {
  Json list = Json::array();
  const uint32_t name = request.offset(lookup(request.params, "item/selectionRange/start"));
  for (const Calls& calls : find(request.snapshot(), name)) {
    Json ranges = Json::array();
    for (const grammar::Range range : calls.ranges) ranges.push_back(request.to_json(range));
    list.push_back({{key, hierarchy_item(request, calls.other)}, {"fromRanges", ranges}});
  }
  return list;
}

}  // namespace

Json answer_definition(const Request& request) {
  const std::optional<Location> found = definition(request.snapshot(), request.offset());
  return found ? request.to_json(*found) : Json();
}

Json answer_references(const Request& request) {
  const bool includes_declaration = lookup(request.params, "context/includeDeclaration") != false;
  Json locations = Json::array();
  const auto add = [&](const Snapshot& snapshot, const std::vector<Highlight>& found) {
    for (const Highlight& reference : found) {
      if (includes_declaration || !reference.is_write) {
        locations.push_back(request.to_json(location_in(snapshot, reference.range)));
      }
    }
  };
  const std::optional<std::string> block = block_name_at(request.snapshot(), request.offset());
  const std::vector<Highlight> here = references(request.snapshot(), request.offset());
  add(request.snapshot(), here);
  if (!block) return locations;

  // Other files' blocks of this name are other blocks, unless a schedule asks which one it means.
  const bool has_block =
      std::any_of(here.begin(), here.end(), [](const Highlight& each) { return each.is_write; });
  const auto may_name_it = [&](std::string_view text) {
    const auto has = [&](const std::string& part) {
      return text.find(part) != std::string_view::npos;
    };
    return has(has_block ? "get_" : "block(") &&
           (has('"' + *block + '"') || has("'" + *block + "'"));
  };
  request.workspace.for_each_file(may_name_it, [&](const Snapshot& other) {
    if (other.source().path() == request.snapshot().source().path()) return;
    std::vector<Highlight> found = block_references(other, *block);
    if (has_block) std::erase_if(found, [](const Highlight& each) { return each.is_write; });
    add(other, found);
  });
  return locations;
}

Json answer_highlights(const Request& request) {
  Json highlights = Json::array();
  for (const Highlight& reference : references(request.snapshot(), request.offset())) {
    if (!request.holds(reference.range)) continue;
    highlights.push_back(
        {{"range", request.to_json(reference.range)}, {"kind", reference.is_write ? 3 : 2}});
  }
  return highlights;
}

Json answer_prepare_rename(const Request& request) {
  const std::optional<grammar::Range> range = prepare_rename(request.snapshot(), request.offset());
  return range ? request.to_json(*range) : Json();
}

Json answer_rename(const Request& request) {
  const Edits edits =
      rename(request.snapshot(), request.offset(), string_at(request.params, "newName"));
  return edits.empty() ? Json() : request.workspace_edit(edits);
}

Json answer_document_symbols(const Request& request) {
  std::vector<OutlineItem> items = outline(request.snapshot());
  std::erase_if(items, [&](const OutlineItem& item) { return !request.holds(item.range); });
  if (request.client->has("textDocument/documentSymbol/hierarchicalDocumentSymbolSupport")) {
    std::string text;
    write_symbols(text, request, items);
    return written_answer(text);
  }
  Json symbols = Json::array();
  add_flat_symbols(request, request.snapshot(), items, "", "", symbols);
  return symbols;
}

Json answer_workspace_symbols(const Request& request) {
  const std::string& query = string_at(request.params, "query");
  Json symbols = Json::array();
  const auto has_decorator = [](std::string_view text) {
    return text.find('@') != std::string_view::npos;
  };
  request.workspace.for_each_file(has_decorator, [&](const Snapshot& snapshot) {
    if (snapshot.settings().disabled_features.contains("symbols")) return;
    add_flat_symbols(request, snapshot, outline(snapshot.document()), "", query, symbols);
  });
  return symbols;
}

Json answer_folding(const Request& request) {
  std::string folds;
  for (const grammar::Range range : folding_ranges(request.snapshot())) {
    if (!request.holds(range)) continue;
    const auto [begin, end] = request.positions(range);
    folds.append(folds.empty() ? "" : ",").append(R"({"startLine":)");
    folds.append(std::to_string(begin.line)).append(R"(,"endLine":)");
    folds.append(std::to_string(end.line)).append("}");
  }
  return written_answer(fmt::format("[{}]", folds));
}

Json answer_selection_ranges(const Request& request) {
  Json selections = Json::array();
  bool is_any_in_script = false;
  for (const Json& position : array_at(request.params, "positions")) {
    const uint32_t offset = request.offset(position);
    std::vector<grammar::Range> ranges = selection_ranges(request.snapshot(), offset);
    is_any_in_script |= !ranges.empty();
    if (ranges.empty()) ranges.push_back({offset, offset});
    Json selection;
    for (const grammar::Range range : ranges) {
      Json inner = {{"range", request.to_json(range)}};
      if (!selection.is_null()) inner["parent"] = std::move(selection);
      selection = std::move(inner);
    }
    selections.push_back(std::move(selection));
  }
  return is_any_in_script ? selections : Json();
}

Json answer_prepare_call_hierarchy(const Request& request) {
  const std::optional<OutlineItem> item = callable_at(request.snapshot(), request.offset());
  return item ? Json::array({hierarchy_item(request, *item)}) : Json();
}

Json answer_incoming_calls(const Request& request) {
  return calls_to_json(request, "from", incoming_calls);
}

Json answer_outgoing_calls(const Request& request) {
  return calls_to_json(request, "to", outgoing_calls);
}

}  // namespace tvmscript::server
