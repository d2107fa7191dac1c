// `std::filesystem::path` would read the text in Windows' legacy code page, and take a server's
// name for a folder.
#include "server/system/paths.h"

#include <algorithm>
#include <cctype>

#include "server/system/files.h"
#include "server/system/native.h"
#include "server/text/split.h"
#include "server/text/unicode.h"

namespace tvmscript::server {
namespace {

constexpr std::string_view separators = is_windows ? "/\\" : "/";

bool has_separator_at(std::string_view path, size_t index) {
  return index < path.size() && separators.find(path[index]) != std::string_view::npos;
}

bool has_drive(std::string_view path) {
  return is_windows && path.size() >= 2 && path[1] == ':' &&
         std::isalpha(static_cast<unsigned char>(path[0])) != 0;
}

bool has_server(std::string_view path) {
  return is_windows && has_separator_at(path, 0) && has_separator_at(path, 1);
}

// The size of "/", "C:/" or "//server/share" at the start.
size_t root_size(std::string_view path) {
  if (has_drive(path)) return has_separator_at(path, 2) ? 3 : 2;
  if (!has_server(path)) return has_separator_at(path, 0) ? 1 : 0;
  const size_t share = std::min(path.find_first_of(separators, 2), path.size()) + 1;
  return std::min(path.find_first_of(separators, share), path.size());
}

size_t start_of_name(std::string_view path) {
  return std::max(root_size(path), path.find_last_of(separators) + 1);
}

}  // namespace

std::string with_slashes(std::string_view path) {
  std::string result(path);
  if (is_windows) std::ranges::replace(result, '\\', '/');
  return result;
}

bool is_absolute(std::string_view path) {
  return is_windows ? has_server(path) || root_size(path) == 3 : path.starts_with('/');
}

std::string normal_path(std::string_view path) {
  const size_t root = root_size(path);
  std::string result(path.substr(0, root));
  if (has_drive(path)) result[0] = static_cast<char>(std::toupper(result[0]));
  for (const std::string_view name : split(path.substr(root), '/')) {
    if (name == "..") {
      result.resize(std::max(root, std::min(result.rfind('/'), result.size())));
    } else if (!name.empty() && name != ".") {
      result.append(result.ends_with('/') ? "" : "/").append(name);
    }
  }
  return result;
}

std::string parent_path(std::string_view path) {
  const size_t root = root_size(path);
  if (root == path.size()) return "";
  size_t end = start_of_name(path);
  while (end > root && has_separator_at(path, end - 1)) --end;
  return std::string(path.substr(0, end));
}

std::string file_name(std::string_view path) {
  return std::string(path.substr(start_of_name(path)));
}

std::string join_path(std::string_view folder, std::string_view name) {
  if (folder.empty() || root_size(name) > 0) return with_slashes(name);
  std::string result(folder);
  if (!has_separator_at(folder, folder.size() - 1)) result += '/';
  return result += with_slashes(name);
}

bool is_within(std::string_view path, std::string_view folder) {
  return path == folder || path.starts_with(join_path(folder, ""));
}

std::string path_of_uri(std::string_view uri) {
  constexpr std::string_view scheme = "file:";
  if (!uri.starts_with(scheme)) return "";
  uri.remove_prefix(scheme.size());
  std::string host;
  if (uri.starts_with("//")) {
    const size_t end = std::min(uri.find('/', 2), uri.size());
    host = percent_decode(uri.substr(2, end - 2));
    uri.remove_prefix(end);
  }
  if (!uri.starts_with('/')) return "";
  std::string path = percent_decode(uri);
  if (has_drive(std::string_view(path).substr(1))) {
    // The slash makes a bare "C:" the drive's root.
    path = path.substr(1) + "/";
  } else if (has_drive(host)) {
    path.insert(0, host);
  } else if (is_windows && !host.empty() && host != "localhost") {
    path.insert(0, "//" + host);
  }
  return native::spelled_as_stored(absolute_path(path));
}

std::string uri_of_path(std::string_view path) {
  const std::string whole = with_slashes(path);
  if (has_drive(whole)) return "file:///" + whole.substr(0, 2) + percent_encode(whole.substr(2));
  return (has_server(whole) ? "file:" : "file://") + percent_encode(whole);
}

}  // namespace tvmscript::server
