// `tvmscript summary`, `extract` and `graph`.
#include <fmt/core.h>

#include <charconv>
#include <functional>

#include "server/cli/batch.h"
#include "server/cli/commands.h"
#include "server/dumps/extract.h"
#include "server/dumps/reports.h"
#include "server/system/failure.h"
#include "server/system/files.h"
#include "server/text/unicode.h"

namespace tvmscript::server {
namespace {

using OptionKind = Option::Kind;

Option format_option(std::vector<std::string> formats) {
  return {"--output-format", fmt::format("How to write the answer (default: {})", formats[0]),
          OptionKind::value, "", std::move(formats)};
}

Option function_option() {
  return {"--function", "The Relax function to look in", OptionKind::value, "NAME"};
}

bool wants_json(const Arguments& arguments) { return arguments.value("--output-format") == "json"; }

template <typename Answer>
std::string report(const Arguments& arguments, const Answer& answer) {
  return wants_json(arguments) ? dumps::json_report(answer) : dumps::text_report(answer);
}

Status run_on_file(const Arguments& arguments,
                   const std::function<void(const Snapshot&, Job&)>& work) {
  if (is_folder(arguments.value("PATH")))
    throw Failure(arguments.value("PATH") + " is a folder; name one file");
  return Batch(arguments, {"--bind"}).run(work);
}

std::optional<int> whole_number(std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole = error == std::errc() && end == text.data() + text.size() && number >= 0;
  return is_whole ? std::optional(number) : std::nullopt;
}

Status run_summary(const Arguments& arguments) {
  return run_on_file(arguments, [&](const Snapshot& snapshot, Job& job) {
    const dumps::Summary summary = dumps::summarize(snapshot);
    job.output = report(arguments, summary);
    // The project's setting also serves other files.
    if (summary.unused_bindings.empty() || !arguments.has("--bind")) return;
    job.errors = printable(fmt::format("warning: no size in {} depends on {}", job.path,
                                       dumps::listed(summary.unused_bindings))) +
                 "\n";
  });
}

std::pair<uint32_t, uint32_t> line_range(std::string_view text) {
  const size_t colon = text.find(':');
  const std::optional<int> first = whole_number(text.substr(0, colon));
  const std::optional<int> last = colon == text.npos ? first : whole_number(text.substr(colon + 1));
  if (!first || !last || *first == 0 || *last < *first) {
    throw Failure(fmt::format(
        "--lines takes a first and a last line, counted from 1, as in 10:20; not {}", text));
  }
  return {*first, *last};
}

Status run_extract(const Arguments& arguments) {
  if (arguments.has("--lines") == arguments.has("--binding"))
    throw Failure("say what to extract with either --lines or --binding");
  if (arguments.has("--lines") && arguments.has("--function"))
    throw Failure("--function goes with --binding, not with --lines");
  const auto lines = line_range(arguments.value("--lines", "1"));
  return run_on_file(arguments, [&](const Snapshot& snapshot, Job& job) {
    const dumps::Dump dump(snapshot);
    job.output = arguments.has("--lines")
                     ? dumps::extract_lines(dump, lines.first, lines.second)
                     : dumps::extract_bindings(dump, arguments.values("--binding"),
                                               arguments.value("--function"));
  });
}

Status run_graph(const Arguments& arguments) {
  if (arguments.has("--depth") && !arguments.has("--around"))
    throw Failure("--depth goes with --around");
  const auto depth = whole_number(arguments.value("--depth", std::to_string(dumps::default_depth)));
  if (!depth) throw Failure("--depth takes a whole number, not " + arguments.value("--depth"));
  return run_on_file(arguments, [&](const Snapshot& snapshot, Job& job) {
    const dumps::Dump dump(snapshot);
    const std::string function = arguments.value("--function");
    const dumps::Graph graph =
        arguments.has("--around")
            ? dumps::graph_around(dump, arguments.value("--around"), function, *depth)
            : dumps::whole_graph(dump, function);
    if (wants_json(arguments)) {
      job.output = dumps::json_report(graph);
    } else {
      const bool is_mermaid = arguments.value("--output-format") == "mermaid";
      job.output = is_mermaid ? dumps::mermaid_text(graph) : dumps::dot_text(graph);
    }
  });
}

}  // namespace

Command summary_command() {
  return {"summary", "Count a model's operators, kernel calls and bytes",
          batch_options({bind_option(), format_option({"text", "json"})}, true), run_summary};
}

Command extract_command() {
  return {"extract", "Cut bindings out of a model, as a module of their own",
          batch_options(
              {{"--lines", "The first and the last line to take", OptionKind::value, "A:B"},
               {"--binding", "A binding to take; may be repeated", OptionKind::repeated, "NAME"},
               function_option()},
              true),
          run_extract};
}

Command graph_command() {
  return {"graph", "Draw the data flow, for Graphviz or Mermaid",
          batch_options(
              {{"--around", "Draw only what is near this variable", OptionKind::value, "NAME"},
               {"--depth",
                fmt::format("How many steps --around reaches (default: {})", dumps::default_depth),
                OptionKind::value, "STEPS"},
               function_option(),
               format_option({"dot", "mermaid", "json"})},
              true),
          run_graph};
}

}  // namespace tvmscript::server
