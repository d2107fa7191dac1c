// Paths as text. They are UTF-8 and have slashes on every system, so on Windows an absolute one is
// "C:/folder/file" or "//server/share/file".
#pragma once

#include <string>
#include <string_view>

namespace tvmscript::server {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

// For a path that a user or another program wrote. Only on Windows is a backslash a separator.
std::string with_slashes(std::string_view path);

bool is_absolute(std::string_view path);
// Free of ".", ".." and needless slashes. `path` is absolute.
std::string normal_path(std::string_view path);
// Empty for a root.
std::string parent_path(std::string_view path);
std::string file_name(std::string_view path);
// `name` itself, if that is absolute.
std::string join_path(std::string_view folder, std::string_view name);
bool is_within(std::string_view path, std::string_view folder);

// Equal for the names that the system takes for the same: Windows is blind to case.
std::string comparable_name(std::string_view name);

// Empty unless the URI is that of a file.
std::string path_of_uri(std::string_view uri);
// `path` is absolute.
std::string uri_of_path(std::string_view path);

}  // namespace tvmscript::server
