// Expands paths to files, and runs a command on each.
#include "server/cli/batch.h"

#include <fmt/core.h>

#include "server/system/failure.h"
#include "server/system/files.h"
#include "server/system/thread.h"
#include "server/system/variables.h"
#include "server/text/unicode.h"
#include "server/workspace/walk.h"

namespace tvmscript::server {
namespace {

// Taking a model's analysis or a project's modules apart takes milliseconds, which the end of the
// process saves.
void leave_to_exit(std::shared_ptr<const void> object) {
  static auto* const left = new std::vector<std::shared_ptr<const void>>;
  left->push_back(std::move(object));
}

bool is_set(const char* variable) { return !environment_variable(variable).empty(); }

std::string error_line(std::string_view message) { return "error: " + printable(message) + "\n"; }

}  // namespace

std::vector<Option> batch_options(std::vector<Option> own, bool takes_one_file) {
  using Kind = Option::Kind;
  const Option one{"PATH", "A file, or - for standard input", Kind::value, "", {}, true};
  const Option many{"PATH", "Files, folders, or - for standard input (default: .)", Kind::repeated};
  own.insert(own.begin(), takes_one_file ? one : many);
  own.push_back(version_option());
  own.push_back(config_option());
  own.push_back(
      {"--stdin-filename", "The file that standard input stands for", Kind::value, "FILE"});
  if (!takes_one_file) {
    own.push_back({"--force-exclude", "Apply the exclusions to paths that are named, too"});
  }
  return own;
}

Option version_option() {
  return {"--tvm-version", "The TVM version to read scripts as (0.23 covers older ones)",
          Option::Kind::value, "", version_names()};
}

Option config_option() {
  return {"--config", "Any setting, in TOML, over those of files: 'rules.unused-binding=\"off\"'",
          Option::Kind::repeated, "KEY=VALUE"};
}

Entries overrides_from(const Arguments& arguments, std::vector<std::string> flags) {
  Entries entries;
  for (const std::string& text : arguments.values("--config")) {
    std::ranges::move(parse_toml(text, "--config"), std::back_inserter(entries));
  }
  flags.emplace_back("--tvm-version");
  for (const std::string& flag : flags) {
    if (!arguments.has(flag)) continue;
    std::string text;
    for (const std::string& value : arguments.values(flag))
      text += (text.empty() ? "" : ",") + value;
    entries.push_back({flag.substr(2), integer_or(text), flag});
  }
  return entries;
}

Option bind_option() {
  return {"--bind", "Example values for parameters and symbols: d=128,dtype=float16",
          Option::Kind::repeated, "NAME=VALUE"};
}

void Job::write_back(const Snapshot& snapshot, std::string content) {
  if (is_standard_input) {
    output = std::move(content);
  } else if (content != snapshot.source().content()) {
    replace_file(path, snapshot.source().content(), content);
  }
}

void Job::complain(const Snapshot& snapshot, const std::vector<Diagnostic>& diagnostics) {
  if (diagnostics.empty()) return;
  errors += full_text(to_reports(snapshot, diagnostics), shows_colour(Stream::errors));
  status = std::max(status, Status::problems);
}

Batch::Batch(const Arguments& arguments, std::vector<std::string> setting_flags, Purpose purpose)
    : resolver_(overrides_from(arguments, std::move(setting_flags)), absolute_path(".")),
      purpose_(purpose) {
  if (!arguments.has("PATH")) add_path(arguments.has("--stdin-filename") ? "-" : ".", arguments);
  for (const std::string& path : arguments.values("PATH")) add_path(with_slashes(path), arguments);
}

void Batch::add_path(const std::string& path, const Arguments& arguments) {
  if (path == "-") {
    if (reads_standard_input()) return;
    const std::string name = with_slashes(arguments.value("--stdin-filename", "-"));
    jobs_.push_back({jobs_.size(), name, true, name != "-" && is_forced_out(name, arguments)});
    return;
  }
  if (is_forced_out(path, arguments)) return;
  Walk walk = is_folder(path) ? find_source_files(path, resolver_, purpose_) : Walk{{path}};
  failures_.insert(failures_.end(), walk.failures.begin(), walk.failures.end());
  for (std::string& file : walk.files) {
    // A file that is named twice, or reached through a link, has one turn.
    if (real_paths_.insert(real_path(file)).second)
      jobs_.push_back({jobs_.size(), std::move(file)});
  }
}

bool Batch::is_forced_out(const std::string& path, const Arguments& arguments) try {
  const bool is_forced = arguments.has("--force-exclude");
  if (!is_forced && purpose_ != Purpose::formatting) return false;
  const std::string absolute = absolute_path(path);
  const auto settings = resolver_.for_folder(is_folder(path) ? absolute : parent_path(absolute));
  if (is_forced && is_excluded(*settings, absolute)) return true;
  return purpose_ == Purpose::formatting && (is_forced || settings->ruff_files.force_exclude) &&
         is_excluded_by_ruff(*settings, absolute);
} catch (const Failure&) {
  // The file's own turn reports the wrong settings.
  return false;
}

bool Batch::reads_standard_input() const {
  return std::any_of(jobs_.begin(), jobs_.end(),
                     [](const Job& job) { return job.is_standard_input; });
}

Status Batch::run(const std::function<void(const Snapshot&, Job&)>& work) {
  const auto modules = std::make_shared<Modules>();
  leave_to_exit(modules);
  std::vector<std::string> failure_of(jobs_.size());
  const auto take_turn = [&](size_t index) {
    Job& job = jobs_[index];
    try {
      auto settings = resolver_.for_folder(parent_path(absolute_path(job.path)));
      std::string content = job.is_standard_input ? read_standard_input() : read_file(job.path);
      auto snapshot = std::make_unique<Snapshot>(Source(job.path, std::move(content)),
                                                 AnalysisInputs{std::move(settings), modules});
      work(*snapshot, job);
      if (size() == 1) leave_to_exit(std::move(snapshot));
    } catch (const Failure& failure) {
      failure_of[index] = failure.what();
    } catch (const std::bad_alloc&) {
      failure_of[index] = fmt::format("{}: there is not enough memory", job.path);
    } catch (const std::exception& error) {
      failure_of[index] = fmt::format("{}: internal error: {}", job.path, error.what());
    }
  };
  constexpr std::string_view clear_line = "\r\x1b[K";
  bool has_shown_progress = false;
  const auto show_progress = [&](size_t done) {
    if (!is_terminal(Stream::errors)) return;
    write_error(fmt::format("{}{} of {} done", clear_line, done, plural(size(), "file")));
    has_shown_progress = true;
  };
  for_each_in_parallel(jobs_.size(), take_turn, show_progress);
  if (has_shown_progress) write_error(clear_line);

  Status status = Status::success;
  const bool is_shown = is_terminal(Stream::output);
  for (const Job& job : jobs_) {
    // In a file or a pipe, a diff or a script must be exact. On a terminal, it must be harmless.
    write_output(is_shown ? printable_lines(job.output) : job.output);
    write_error(job.errors);
    status = std::max(status, job.status);
  }
  // One wrong settings file fails every file under it, with the same words.
  std::set<std::string> said = {""};
  failures_.insert(failures_.end(), failure_of.begin(), failure_of.end());
  for (const std::string& failure : failures_) {
    if (!said.insert(failure).second) continue;
    write_error(error_line(failure));
    status = Status::failure;
  }
  return status;
}

Reports to_reports(const Snapshot& snapshot, const std::vector<Diagnostic>& diagnostics) {
  const Source& source = snapshot.source();
  Reports reports;
  for (const Diagnostic& diagnostic : diagnostics) {
    Report report{source.place(diagnostic.range), diagnostic.level, diagnostic.code,
                  diagnostic.message};
    for (const auto& [location, message] : diagnostic.notes) {
      const bool is_here = location.document == source.document();
      report.notes.push_back({is_here
                                  ? source.place(location.range)
                                  : Source(location.path, location.document).place(location.range),
                              message});
    }
    for (const Diagnostic::Fix& fix : diagnostic.fixes) {
      report.fixes.push_back({fix.title, fix.is_safe});
      for (const grammar::Edit& edit : fix.edits) {
        report.fixes.back().edits.push_back({source.place(edit.range), edit.text});
      }
    }
    reports.push_back(std::move(report));
  }
  return reports;
}

bool shows_colour(Stream stream) {
  return !is_set("NO_COLOR") && (is_set("FORCE_COLOR") || is_terminal(stream));
}

std::string plural(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace tvmscript::server
