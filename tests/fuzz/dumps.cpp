// Any dumps and logs can be summarised, compared, cut up and drawn, or are refused. The files of an
// input count alone, as a pair, and as a folder that `DumpIR` wrote.
#include <filesystem>
#include <fstream>
#include <random>

#include "server/dumps/extract.h"
#include "server/dumps/reports.h"
#include "server/dumps/script_names.h"
#include "server/features/diagnostics.h"
#include "tests/fuzz/target.h"

using namespace tvmscript;
using namespace tvmscript::fuzz;
using namespace tvmscript::server;
using namespace tvmscript::server::dumps;

namespace {

// Only the names are on disk. A `Reader` gives the texts.
struct PassFolder {
  PassFolder() {
    std::filesystem::create_directory(path);
    for (const char* name : {"0_Normalize.py", "1_FoldConstant.py", "2_FuseOps.py"})
      std::ofstream(path / name).close();
  }
  PassFolder(const PassFolder&) = delete;
  ~PassFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                     ("tvmscript-passes-" + std::to_string(std::random_device()()));
};

std::unique_ptr<const Snapshot> snapshot_of(Source source) {
  static const auto settings =
      std::make_shared<const Settings>(Settings{.root = "/nowhere", .bind = "n=3000000000"});
  return std::make_unique<Snapshot>(std::move(source), AnalysisInputs{settings});
}

// The first dump of a folder is `files[first]`.
Reader reader_of(const std::vector<Source>& files, size_t first) {
  const auto source = [&files, first](const std::string& path) {
    const size_t number = std::stoul(std::filesystem::path(path).filename().string());
    return files[(first + number) % files.size()];
  };
  return {source, snapshot_of};
}

void require_text(std::string_view text) {
  require(find_invalid_utf8(text) == std::string_view::npos, "a report splits no character");
}

template <typename Answer>
void try_reports(const Answer& answer) {
  require_text(text_report(answer));
  require_text(json_report(answer));
}

// A run turns any exception into the failure of one dump.
void require_refusal(std::string_view failure) {
  require(failure.empty() || failure.find("/nowhere/") != std::string_view::npos ||
              failure.ends_with("the same as the dump before"),
          "no dump causes an internal error");
}

void try_places(const Snapshot& snapshot, uint32_t cursor) {
  const Source& source = snapshot.source();
  for (const Diagnostic& diagnostic : diagnose(snapshot)) {
    const Place place = source.place(diagnostic.range);
    require(place.line <= place.end_line, "a place ends after it begins");
    require(source.to_part(diagnostic.range).range.end <= source.content().size(),
            "a range lies in the saved output");
  }
  require(source.from_part(0, character_at(source.content(), cursor)) <= snapshot.document().size(),
          "an offset lies in the Python");
}

void try_graph(const Graph& graph) {
  for (const Graph::Edge& edge : graph.edges)
    require(std::max(edge.from, edge.to) < graph.nodes.size(), "an edge joins two nodes");
  require_text(dot_text(graph));
  require_text(mermaid_text(graph));
  require_text(json_report(graph));
}

void try_extract(const std::string& text) {
  const auto document = grammar::Document::parse(text);
  for (uint32_t index = 0; index < document->statement_count(); ++index)
    require(!grammar::Statement(document.get(), index).line().error(), "an extract parses");
}

void try_dump(const Dump& dump, size_t choice) {
  const uint32_t cursor = character_at(dump.snapshot().document().text(), choice);
  unless_refused([&] {
    const uint32_t line = dump.line(cursor);
    try_extract(extract_lines(dump, line, line + choice % 7));
  });
  unless_refused([&] {
    const Graph graph = whole_graph(dump, "");
    try_graph(graph);
    if (graph.nodes.empty()) return;
    const Graph::Node& node = graph.nodes[choice % graph.nodes.size()];
    try_graph(graph_at(dump, node.offset, {node.key()}));
    try_graph(graph_around(dump, node.name, "", static_cast<int>(choice % 3)));
    try_extract(extract_bindings(dump, {node.name}, ""));
  });
}

void try_file(const Snapshot& snapshot, size_t choice) {
  try_places(snapshot, choice);
  unless_refused([&] { try_reports(summarize(snapshot)); });
  unless_refused([&] { try_dump(Dump(snapshot), choice); });
  unless_refused([&] {
    const std::vector<NamedScript> scripts = named_scripts(snapshot);
    if (scripts.size() < 2) return;
    try_reports(compare(Dump(snapshot, {scripts[0].name}), Dump(snapshot, {scripts.back().name})));
  });
}

void try_runs(const Run& before, const Run& after) {
  const std::vector<Pass> passes = compare_passes(after);
  for (const Pass& pass : passes) require_refusal(pass.failure);
  try_reports(passes);
  const Divergence divergence = find_divergence(before, after);
  require_refusal(divergence.failure);
  try_reports(divergence);
}

}  // namespace

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string text = as_utf8(data, size);
  std::vector<Source> files;
  for (std::string& file : files_in(text)) files.emplace_back("/nowhere/dump.py", std::move(file));
  const Source &first = files.front(), &last = files.back();

  const auto snapshot = snapshot_of(last);
  try_file(*snapshot, std::hash<std::string>()(text));
  unless_refused([&] { try_reports(compare(Dump(snapshot_of(first)), Dump(*snapshot))); });

  const Reader reader = reader_of(files, 0);
  if (is_log_of_passes(last)) {
    unless_refused([&] {
      if (is_log_of_passes(first)) return try_runs(Run(first, reader), Run(last, reader));
      try_runs(Run(last, reader), Run(last, reader, first));
    });
  } else if (files.size() > 2) {
    static const PassFolder folder;
    const Reader later = reader_of(files, 1);
    unless_refused(
        [&] { try_runs(Run(folder.path.string(), reader), Run(folder.path.string(), later)); });
  }
  return 0;
}
