// The files that a command was given, worked on in parallel.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "server/cli/arguments.h"
#include "server/cli/report.h"
#include "server/features/diagnostics.h"
#include "server/system/streams.h"
#include "server/workspace/walk.h"

namespace tvmscript::server {

// `own`, after the options that a `Batch` reads: the paths, `--tvm-version` and so on.
std::vector<Option> batch_options(std::vector<Option> own, bool takes_one_file = false);
Option version_option();
Option config_option();
Option bind_option();

// The settings of `--config`, `--tvm-version` and each of `flags`, which has its setting's name.
Entries overrides_from(const Arguments& arguments, std::vector<std::string> flags);

// One file's turn. What it has to say is written once all are done, in the order of the files.
struct Job {
  size_t index = 0;
  std::string path;
  bool is_standard_input = false;
  // Standard input that stands for an excluded file. It goes through as it is.
  bool is_excluded = false;
  std::string output;
  std::string errors;
  Status status = Status::success;

  // To the file if that changes it, or to standard output for standard input.
  void write_back(const Snapshot& snapshot, std::string content);
  // Adds the diagnostics to `errors`. If there are any, the status is `problems`.
  void complain(const Snapshot& snapshot, const std::vector<Diagnostic>& diagnostics);
};

class Batch {
 public:
  // Each of `setting_flags` that was given overrides the setting of its name.
  Batch(const Arguments& arguments, std::vector<std::string> setting_flags,
        Purpose purpose = Purpose::reading);

  size_t size() const { return jobs_.size(); }
  bool reads_standard_input() const;

  // A file that cannot be read, or for which `work` throws, does not stop the others.
  Status run(const std::function<void(const Snapshot&, Job&)>& work);

 private:
  void add_path(const std::string& path, const Arguments& arguments);
  bool is_forced_out(const std::string& path, const Arguments& arguments);

  SettingsResolver resolver_;
  Purpose purpose_;
  std::vector<Job> jobs_;
  std::vector<std::string> failures_;
  std::set<std::string> real_paths_;
};

Reports to_reports(const Snapshot& snapshot, const std::vector<Diagnostic>& diagnostics);

bool shows_colour(Stream stream);

// "1 file", "2 files".
std::string plural(size_t count, std::string_view noun);

}  // namespace tvmscript::server
