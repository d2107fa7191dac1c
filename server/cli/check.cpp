// `tvmscript check`.
#include <fmt/core.h>

#include "server/cli/batch.h"
#include "server/cli/commands.h"
#include "server/system/files.h"
#include "server/workspace/foreign_kernels.h"

namespace tvmscript::server {
namespace {

struct Checked {
  Reports reports;
  Coverage coverage;
  size_t files = 0;
  size_t fixed = 0;
  size_t foreign_kernels = 0;

  void add(Checked other) {
    std::move(other.reports.begin(), other.reports.end(), std::back_inserter(reports));
    coverage.scripts += other.coverage.scripts;
    coverage.values += other.coverage.values;
    coverage.typed_values += other.coverage.typed_values;
    files += other.files;
    fixed += other.fixed;
    foreign_kernels += other.foreign_kernels;
  }
};

Checked check(const Snapshot& snapshot, size_t fixed = 0) {
  const analysis::ForeignKernels foreign = foreign_kernels(snapshot);
  Coverage seen = coverage(snapshot);
  seen.scripts -= foreign.script_count;
  return {to_reports(snapshot, diagnose(snapshot)), seen, 1, fixed, foreign.count};
}

Checked fix_and_check(const Snapshot& snapshot, Job& job) {
  const Fixed fixed = apply_safe_fixes(snapshot);
  std::string content =
      fixed.count == 0
          ? std::string(snapshot.source().content())
          : snapshot.source().edited({{{0, snapshot.document().size()}, fixed.content}});
  job.write_back(snapshot, content);
  if (fixed.count == 0) return check(snapshot);
  return check(Snapshot(Source(job.path, std::move(content)), snapshot.inputs()), fixed.count);
}

std::string findings_in(const Checked& checked) {
  size_t errors = 0, fixable = 0;
  for (const Report& report : checked.reports) {
    errors += report.level == Level::error ? 1 : 0;
    const auto is_safe = [](const Report::Fix& fix) { return fix.is_safe; };
    fixable += std::any_of(report.fixes.begin(), report.fixes.end(), is_safe) ? 1 : 0;
  }
  const size_t warnings = checked.reports.size() - errors;
  std::string text = errors > 0 ? plural(errors, "error") : "";
  if (warnings > 0) text += (errors > 0 ? " and " : "") + plural(warnings, "warning");
  if (text.empty()) text = "no problems";
  if (checked.fixed > 0) text += fmt::format(" left after fixing {}", checked.fixed);
  if (fixable > 0) text += fmt::format(" ({} fixable with --fix)", fixable);
  return text;
}

std::string closing_line(const Checked& checked) {
  const Coverage& seen = checked.coverage;
  std::string typed;
  if (seen.values > 0) {
    // Rounded down, so that 100% means all.
    typed = fmt::format(", {}% of {} fully typed", seen.typed_values * 100 / seen.values,
                        plural(seen.values, "value"));
  }
  const std::string left_alone =
      checked.foreign_kernels == 0
          ? ""
          : fmt::format(" Left {} alone.",
                        plural(checked.foreign_kernels, "traced or TileLang kernel"));
  return fmt::format("Found {} in {} ({}{}).{}\n", findings_in(checked),
                     plural(checked.files, "file"), plural(seen.scripts, "script"), typed,
                     left_alone);
}

std::string rendered(const Reports& reports, const std::string& format, Stream stream) {
  if (format == "json") return json_text(reports);
  if (format == "sarif") return sarif_text(reports);
  if (format == "github") return github_text(reports);
  return (format == "concise" ? concise_text : full_text)(reports, shows_colour(stream));
}

Status run_check(const Arguments& arguments) {
  const bool fixes = arguments.has("--fix");
  Batch batch(arguments, {"--bind", "--target"});
  std::vector<Checked> results(batch.size());
  const Status status = batch.run([&](const Snapshot& snapshot, Job& job) {
    if (job.is_excluded) {
      if (fixes) job.output = snapshot.source().content();
      return;
    }
    results[job.index] = fixes ? fix_and_check(snapshot, job) : check(snapshot);
  });
  Checked all;
  for (Checked& result : results) all.add(std::move(result));

  // The fixed text of standard input has standard output to itself.
  const Stream stream = fixes && batch.reads_standard_input() ? Stream::errors : Stream::output;
  const auto write = stream == Stream::output ? write_output : write_error;
  const std::string format = arguments.value("--output-format", "full");
  write(rendered(all.reports, format, stream));
  if (all.files > 0 || status == Status::success) {
    (format == "full" || format == "concise" ? write : write_error)(closing_line(all));
  }
  return std::max(status, all.reports.empty() ? Status::success : Status::problems);
}

}  // namespace

Command check_command() {
  return {"check", "Report the errors and warnings of scripts",
          batch_options({{"--fix", "Apply the safe fixes"},
                         {"--output-format",
                          "How to write diagnostics (default: full)",
                          Option::Kind::value,
                          "",
                          {"full", "concise", "json", "github", "sarif"}},
                         bind_option(),
                         {"--target", "The device of kernels that name none: 'cuda -arch=sm_80'",
                          Option::Kind::value, "TARGET"}}),
          run_check};
}

}  // namespace tvmscript::server
