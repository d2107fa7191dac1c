// The output formats that are JSON: our own, and SARIF 2.1.0.
#include <nlohmann/json.hpp>
#include <set>

#include "server/catalog/catalog.h"
#include "server/cli/report.h"
#include "server/system/paths.h"
#include "server/system/variables.h"
#include "server/text/unicode.h"

namespace tvmscript::server {
namespace {

using Json = nlohmann::ordered_json;

// A file's name may hold any bytes.
std::string written(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json json_place(const Place& place, const Json& more) {
  Json json = {{"path", place.path},
               {"line", place.line},
               {"column", place.column},
               {"end_line", place.end_line},
               {"end_column", place.end_column}};
  if (place.cell) json["cell"] = *place.cell;
  json.update(more);
  return json;
}

Json json_report(const Report& report) {
  Json notes = Json::array(), fixes = Json::array();
  for (const Report::Note& note : report.notes) {
    notes.push_back(json_place(note.place, {{"message", note.message}}));
  }
  for (const Report::Fix& fix : report.fixes) {
    Json edits = Json::array();
    for (const Report::Replacement& edit : fix.edits) {
      edits.push_back(json_place(edit.place, {{"text", edit.text}}));
    }
    fixes.push_back({{"title", fix.title}, {"safe", fix.is_safe}, {"edits", edits}});
  }
  return json_place(report.place, {{"severity", report.severity()},
                                   {"code", report.code},
                                   {"message", report.message},
                                   {"notes", notes},
                                   {"fixes", fixes}});
}

// In a message of SARIF, square brackets make a link and braces a placeholder.
Json sarif_message(std::string_view message) {
  std::string text;
  for (size_t index = 0; index < message.size(); ++index) {
    const char byte = message[index];
    if (byte == '{' || byte == '}') text += byte;
    if (message.substr(index).starts_with("](")) text += '\\';
    text += byte;
  }
  return {{"text", text}};
}

Json sarif_artifact(const Place& place) {
  const bool is_for_github = !environment_variable("GITHUB_WORKSPACE").empty();
  const std::string path = is_for_github ? path_in_checkout(place.path) : place.path;
  return {{"uri", is_absolute(path) ? uri_of_path(path) : percent_encode(path)}};
}

Json sarif_region(const Place& place) {
  return {{"startLine", place.line},
          {"startColumn", place.column},
          {"endLine", place.end_line},
          {"endColumn", place.end_column}};
}

Json sarif_location(const Place& place) {
  Json location = {{"artifactLocation", sarif_artifact(place)}};
  if (place.cell) {
    location["properties"] = json_place(place, Json::object());
  } else {
    location["region"] = sarif_region(place);
  }
  return {{"physicalLocation", location}};
}

Json sarif_fix(const Report::Fix& fix, const Place& place) {
  Json replacements = Json::array();
  for (const Report::Replacement& edit : fix.edits) {
    replacements.push_back(
        {{"deletedRegion", sarif_region(edit.place)}, {"insertedContent", {{"text", edit.text}}}});
  }
  const Json change = {{"artifactLocation", sarif_artifact(place)}, {"replacements", replacements}};
  return {{"description", sarif_message(fix.title)}, {"artifactChanges", Json::array({change})}};
}

Json sarif_result(const Report& report) {
  Json result = {{"ruleId", report.code},
                 {"level", report.severity()},
                 {"message", sarif_message(report.message)},
                 {"locations", Json::array({sarif_location(report.place)})}};
  for (const Report::Note& note : report.notes) {
    Json location = sarif_location(note.place);
    location["message"] = sarif_message(note.message);
    result["relatedLocations"].push_back(location);
  }
  for (const Report::Fix& fix : report.fixes) {
    if (!report.place.cell) result["fixes"].push_back(sarif_fix(fix, report.place));
  }
  return result;
}

}  // namespace

std::string json_text(const Reports& reports) {
  Json all = Json::array();
  for (const Report& report : reports) all.push_back(json_report(report));
  return written(all);
}

std::string sarif_text(const Reports& reports) {
  Json results = Json::array(), rules = Json::array();
  std::set<std::string> described;
  for (const Report& report : reports) {
    results.push_back(sarif_result(report));
    if (!described.insert(report.code).second) continue;
    rules.push_back(
        {{"id", report.code}, {"shortDescription", {{"text", rule_summary(report.code)}}}});
  }
  const Json driver = {{"name", "tvmscript"}, {"version", TVMSCRIPT_VERSION}, {"rules", rules}};
  const Json run = {
      {"tool", {{"driver", driver}}}, {"columnKind", "unicodeCodePoints"}, {"results", results}};
  return written({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                  {"version", "2.1.0"},
                  {"runs", Json::array({run})}});
}

}  // namespace tvmscript::server
