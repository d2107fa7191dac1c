// `tvmscript diff`.
#include <algorithm>

#include "analysis/driver/analysis.h"
#include "server/cli/batch.h"
#include "server/cli/commands.h"
#include "server/dumps/reports.h"
#include "server/system/failure.h"
#include "server/system/files.h"
#include "server/text/unicode.h"

namespace tvmscript::server {
namespace {

template <typename Answer>
void write_report(const Arguments& arguments, const Answer& answer) {
  const bool wants_json = arguments.value("--output-format") == "json";
  write_output(wants_json ? dumps::json_report(answer) : dumps::text_report(answer));
}

Status complain(const std::string& failure) {
  if (failure.empty()) return Status::success;
  write_error("error: " + printable(failure) + "\n");
  return Status::failure;
}

// A folder, a file, or one script of a file.
struct Operand {
  explicit Operand(const std::string& text) : path(with_slashes(text)) {
    const size_t colon = path.rfind(':');
    const bool is_of_drive = colon == 1 && is_absolute(path) && path[0] != '/';
    if (colon == std::string::npos || is_of_drive || is_file(path) || is_folder(path)) return;
    script = path.substr(colon + 1);
    path.resize(colon);
    if (script.empty()) throw Failure(path + ": needs the name of a script after the colon");
    if (is_folder(path)) throw Failure(path + " is a folder, so it has no script " + script);
  }

  bool is_run() const { return !source || (script.empty() && dumps::is_log_of_passes(*source)); }

  dumps::Run run(const dumps::Reader& reader, std::optional<Source> input = {}) const {
    if (source) return {*source, reader, std::move(input)};
    return {path, reader, std::move(input)};
  }

  std::unique_ptr<const dumps::Dump> load(const dumps::Reader& reader) const {
    return std::make_unique<dumps::Dump>(reader.snapshot(*source), dumps::DumpPart{script});
  }

  std::string path;
  std::string script;
  std::optional<Source> source;  // nothing for a folder
};

Status report_passes(const Arguments& arguments, const dumps::Run& run) {
  const std::vector<dumps::Pass> passes = dumps::compare_passes(run);
  if (passes[0].is_input && !passes[0].failure.empty()) throw Failure(passes[0].failure);
  write_report(arguments, passes);
  Status status = Status::success;
  for (const dumps::Pass& pass : passes)
    status = std::max({status, complain(pass.failure), Status{pass.is_change}});
  return status;
}

Status compare_operands(const Arguments& arguments, const Operand& before, const Operand& after,
                        const dumps::Reader& reader) {
  if (before.is_run() && after.is_run()) {
    const dumps::Divergence found = dumps::find_divergence(before.run(reader), after.run(reader));
    write_report(arguments, found);
    const bool agree = found.cause == dumps::Divergence::Cause::none;
    return std::max(complain(found.failure), agree ? Status::success : Status::problems);
  }
  if (before.is_run()) {
    throw Failure(before.path + (before.source ? " is a log of passes" : " is a folder") +
                  "; a run comes alone, after its input file, or with another run");
  }
  if (after.is_run()) {
    if (!before.script.empty()) throw Failure("the input of a run must be a whole file");
    return report_passes(arguments, after.run(reader, before.source));
  }
  const dumps::Comparison comparison = dumps::load_and_compare([&] { return before.load(reader); },
                                                               [&] { return after.load(reader); });
  write_report(arguments, comparison);
  return comparison.is_equal() ? Status::success : Status::problems;
}

Status run_diff(const Arguments& arguments) {
  SettingsResolver resolver(overrides_from(arguments, {}), absolute_path("."));
  const auto modules = std::make_shared<Modules>();
  const dumps::Reader reader{
      [](const std::string& path) {
        return Source(path, path == "-" ? read_standard_input() : read_file(path));
      },
      [&](Source source) {
        auto settings = resolver.for_folder(parent_path(absolute_path(source.path())));
        // The project's version need not be the one that printed either side.
        if (settings->tvm_version && !arguments.has("--tvm-version") &&
            analysis::is_dump(*source.document())) {
          Settings own = *settings;
          own.tvm_version.reset();
          settings = std::make_shared<Settings>(std::move(own));
        }
        return std::make_unique<Snapshot>(std::move(source),
                                          AnalysisInputs{std::move(settings), modules});
      }};

  Operand before(arguments.value("OLD"));
  if (arguments.value("OLD") == "-" && arguments.value("NEW") == "-")
    throw Failure("only one of the two can be standard input");
  if (!is_folder(before.path)) before.source = reader.source(before.path);
  if (!arguments.has("NEW")) {
    if (!before.is_run()) {
      throw Failure(before.path +
                    " is not a folder or a log of dumps; to compare two files, name both");
    }
    return report_passes(arguments, before.run(reader));
  }
  Operand after(arguments.value("NEW"));
  if (!is_folder(after.path))
    after.source = after.path == before.path ? before.source : reader.source(after.path);
  return compare_operands(arguments, before, after, reader);
}

}  // namespace

Command diff_command() {
  constexpr Option::Kind value = Option::Kind::value;
  return {
      "diff",
      "Compare two modules by their structure, the passes of a run, or two runs",
      {{"OLD",
        "FILE, FILE:SCRIPT, - for standard input, or a run: a DumpIR folder or a log",
        value,
        "",
        {},
        true},
       {"NEW", "What to compare it with, or the run that it is the input of", value},
       {"--output-format", "How to write the answer (default: text)", value, "", {"text", "json"}},
       version_option()},
      run_diff};
}

}  // namespace tvmscript::server
