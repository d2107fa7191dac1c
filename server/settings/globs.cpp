#include "server/settings/globs.h"

#include <algorithm>

#include "server/system/files.h"
#include "server/text/split.h"
#include "server/text/wildcards.h"

namespace tvmscript::server {
namespace {

std::string escaped(std::string_view path) {
  std::string pattern;
  for (const char byte : path) {
    if (std::string_view("\\*?[]{}").find(byte) != std::string_view::npos) pattern += '\\';
    pattern += byte;
  }
  return pattern;
}

}  // namespace

bool matches_glob(const std::string& pattern, const std::string& text) {
  if (matches_wildcards(comparable_name(pattern), comparable_name(text))) return true;
  const size_t open = pattern.rfind('{');
  const size_t close = pattern.find('}', open);
  if (close != std::string::npos && (open == 0 || pattern[open - 1] != '\\')) {
    const std::string_view choices = std::string_view(pattern).substr(open + 1, close - open - 1);
    return std::ranges::any_of(split(choices, ','), [&](std::string_view choice) {
      return matches_glob(std::string(pattern).replace(open, close - open + 1, choice), text);
    });
  }
  const size_t any_folders = pattern.find("**/");
  return any_folders != std::string::npos &&
         matches_glob(std::string(pattern).erase(any_folders, 3), text);
}

bool matches_any(const std::vector<Glob>& globs, const std::string& path) {
  const std::string name = file_name(path);
  return std::ranges::any_of(globs, [&](const Glob& glob) {
    const bool is_name = with_slashes(glob.pattern).find('/') == std::string::npos;
    if (is_name && matches_glob(glob.pattern, name)) return true;
    if (is_name && glob.pattern.find('*') == std::string::npos) return false;
    return matches_glob(normal_path(join_path(escaped(glob.folder), glob.pattern)), path);
  });
}

}  // namespace tvmscript::server
