#include "server/workspace/ignore_files.h"

#include <algorithm>
#include <span>

#include "grammar/characters.h"
#include "server/system/files.h"
#include "server/system/variables.h"
#include "server/text/split.h"
#include "server/text/wildcards.h"

namespace tvmscript::server {
namespace {

// A path or a pattern, cut at its slashes.
using Parts = std::vector<std::string>;

Parts parts_of(std::string_view path) {
  const std::string comparable = comparable_name(path);
  const std::vector<std::string_view> parts = split(comparable, '/');
  return {parts.begin(), parts.end()};
}

bool matches(std::span<const std::string> pattern, std::span<const std::string> path) {
  if (pattern.empty() || path.empty()) return pattern.empty() && path.empty();
  if (pattern[0] == "**") {
    return pattern.size() == 1 || matches(pattern.subspan(1), path) ||
           matches(pattern, path.subspan(1));
  }
  return matches_wildcards(pattern[0], path[0]) && matches(pattern.subspan(1), path.subspan(1));
}

struct Rule {
  Parts pattern;
  bool is_negated = false;
  bool is_for_folders = false;
};

std::optional<Rule> rule_of(std::string_view line) {
  while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
  if (line.starts_with('#')) return std::nullopt;
  Rule rule{.is_negated = line.starts_with('!'), .is_for_folders = line.ends_with('/')};
  if (rule.is_negated) line.remove_prefix(1);
  if (rule.is_for_folders) line.remove_suffix(1);
  if (line.empty()) return std::nullopt;
  const bool is_anchored = line.find('/') != std::string_view::npos;
  rule.pattern = parts_of(line.substr(line.starts_with('/') ? 1 : 0));
  if (!is_anchored) rule.pattern.insert(rule.pattern.begin(), "**");
  return rule;
}

bool is_repository(const std::string& folder) {
  const std::string git = join_path(folder, ".git");
  return is_folder(git) || is_file(git);
}

std::string first_line_of(const std::string& path) {
  const std::string text = read_bytes_or_nothing(path);
  return text.substr(0, text.find_first_of("\r\n"));
}

// In a worktree or a submodule, `.git` is a file that says where the folder is.
std::string git_folder_of(const std::string& repository) {
  constexpr std::string_view key = "gitdir: ";
  std::string folder = join_path(repository, ".git");
  const std::string link = first_line_of(folder);
  if (!link.starts_with(key)) return folder;
  folder = join_path(repository, link.substr(key.size()));
  return join_path(folder, first_line_of(join_path(folder, "commondir")));
}

// The last `core.excludesFile` of git's settings, else its default.
std::string user_ignore_file(const std::string& git_folder) {
  const std::string home = home_folder(), settings = xdg_settings_folder();
  std::string found = join_path(settings, "git/ignore");
  for (const std::string& path : {join_path(settings, "git/config"), join_path(home, ".gitconfig"),
                                  join_path(git_folder, "config")}) {
    const std::string text = read_bytes_or_nothing(path);
    for (const std::string_view line : lines_of(text)) {
      const size_t sign = line.find('=');
      std::string key(trimmed(line.substr(0, sign)));
      std::ranges::transform(key, key.begin(), grammar::to_lower);
      if (sign == std::string_view::npos || key != "excludesfile") continue;
      found = trimmed(line.substr(sign + 1));
      std::erase(found, '"');
      if (found.starts_with("~/")) found.replace(0, 1, home);
    }
  }
  return found;
}

}  // namespace

struct IgnoreRules::File {
  // With its last slash.
  std::string folder;
  std::vector<Rule> rules;

  // Nothing if no rule matches. The last that does decides.
  std::optional<bool> ignores(const std::string& path, bool is_folder) const {
    const Parts parts = parts_of(std::string_view(path).substr(folder.size()));
    for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule) {
      if ((is_folder || !rule->is_for_folders) && matches(rule->pattern, parts)) {
        return !rule->is_negated;
      }
    }
    return std::nullopt;
  }
};

IgnoreRules::IgnoreRules(const std::string& folder) {
  std::vector<std::string> folders;
  for (std::string at = folder; !at.empty(); at = parent_path(at)) folders.push_back(at);
  for (auto at = folders.rbegin(); at != folders.rend(); ++at) enter(*at);
}

IgnoreRules IgnoreRules::entering(const std::string& folder) const {
  IgnoreRules inner = *this;
  inner.enter(folder);
  return inner;
}

void IgnoreRules::read(const std::string& path, const std::string& folder, Files& files) {
  File file{join_path(folder, "")};
  const std::string text = read_bytes_or_nothing(path);
  for (const std::string_view line : lines_of(text)) {
    if (std::optional<Rule> rule = rule_of(line)) file.rules.push_back(std::move(*rule));
  }
  if (!file.rules.empty()) files.push_back(std::make_shared<const File>(std::move(file)));
}

void IgnoreRules::enter(const std::string& folder) {
  if (is_repository(folder)) {
    // The rules of a repository end at one inside it.
    git_files_.clear();
    is_in_repository_ = true;
    const std::string git_folder = git_folder_of(folder);
    read(user_ignore_file(git_folder), folder, git_files_);
    read(join_path(git_folder, "info/exclude"), folder, git_files_);
  }
  if (is_in_repository_) read(join_path(folder, ".gitignore"), folder, git_files_);
  read(join_path(folder, ".ignore"), folder, plain_files_);
}

bool IgnoreRules::ignores(const std::string& path, bool is_folder) const {
  for (const Files* files : {&plain_files_, &git_files_}) {
    for (auto file = files->rbegin(); file != files->rend(); ++file) {
      if (const std::optional<bool> answer = (*file)->ignores(path, is_folder)) return *answer;
    }
  }
  return false;
}

std::string repository_of(const std::string& folder) {
  std::string at = folder;
  while (!at.empty() && !is_repository(at)) at = parent_path(at);
  return at;
}

}  // namespace tvmscript::server
