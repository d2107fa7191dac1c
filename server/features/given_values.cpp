#include "server/features/given_values.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/driver/analysis.h"
#include "analysis/driver/results.h"
#include "analysis/driver/specialization.h"
#include "analysis/python/text.h"
#include "server/features/values.h"

namespace tvmscript::server {
namespace {

const analysis::Specializations* specializations_at(const analysis::Analysis& analysis,
                                                    grammar::Statement statement) {
  const analysis::Script* script = analysis.script_of(statement);
  return script != nullptr ? analysis.specializations[script - analysis.scripts.data()].get()
                           : nullptr;
}

const analysis::Definition* definition_at(const analysis::ScriptResult& result,
                                          grammar::Span name) {
  for (const analysis::ScriptResult::Part& part : result.parts) {
    for (const analysis::Occurrence& occurrence : part->occurrences.in(name.line)) {
      if (occurrence.span == name) return occurrence.definition;
    }
  }
  return nullptr;
}

std::string text_of(const Snapshot& snapshot, const analysis::Value& value, uint32_t offset) {
  std::string type = value_type_text(snapshot, value, offset);
  return !type.empty() ? type : analysis::python::representation(value).value_or("");
}

}  // namespace

std::vector<std::string> describe_at_calls(const Snapshot& snapshot, grammar::Span name,
                                           const analysis::Value& general) {
  const analysis::Analysis& analysis = snapshot.analysis();
  const grammar::Statement statement = snapshot.document().statement_of(name.line);
  const analysis::Specializations* owner = specializations_at(analysis, statement);
  if (owner == nullptr) return {};
  const uint32_t offset = statement.range().begin;
  std::vector<std::string> seen{"", text_of(snapshot, general, offset)};
  std::vector<std::string> sentences;
  const analysis::Specializations::Results& results = owner->shown_results();
  for (size_t run = 0; run < results.size(); ++run) {
    const auto* definition = definition_at(*results[run], name);
    if (definition == nullptr) continue;
    std::string text = text_of(snapshot, definition->value, offset);
    if (std::ranges::find(seen, text) != seen.end()) continue;
    sentences.push_back(
        fmt::format("{} with {}.", text, describe(analysis, *owner, owner->all[run])));
    seen.push_back(std::move(text));
  }
  return sentences;
}

std::optional<InlayHint> given_values_hint(const Snapshot& snapshot, grammar::Statement header) {
  constexpr size_t most_values = 4;
  constexpr size_t longest = 80;
  const analysis::Specializations* owner = specializations_at(snapshot.analysis(), header);
  if (owner == nullptr || snapshot.analysis().script_of(header)->definition != header)
    return std::nullopt;
  std::vector<std::pair<std::string_view, std::vector<std::string_view>>> variables;
  for (const analysis::Specialization& each : owner->all) {
    for (const analysis::GivenValue& value : each.values) {
      auto known = std::ranges::find_if(
          variables, [&](const auto& variable) { return variable.first == value.name; });
      if (known == variables.end()) known = variables.insert(known, {value.name, {}});
      if (std::ranges::find(known->second, value.text) == known->second.end())
        known->second.push_back(value.text);
    }
  }
  std::string label;
  for (const auto& [name, texts] : variables) {
    if (label.size() > longest) {
      label += ", ...";
      break;
    }
    label += fmt::format("{} {} = {}", label.empty() ? "" : ",", name, texts.front());
    for (size_t index = 1; index < texts.size() && index <= most_values; ++index) {
      label += fmt::format(" | {}", index < most_values ? texts[index] : "...");
    }
  }
  if (label.empty()) return std::nullopt;
  return InlayHint{header.range().end, std::move(label)};
}

}  // namespace tvmscript::server
