// Between our UTF-8 and the UTF-16 of Windows. What is not valid becomes U+FFFD.
#pragma once

#include <windows.h>

#include <string>
#include <string_view>

namespace tvmscript::server {

inline std::wstring to_wide(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

inline std::string from_wide(std::wstring_view wide) {
  constexpr size_t most_bytes_per_unit = 3;
  std::string text(wide.size() * most_bytes_per_unit, '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                  text.data(), static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

// For the functions that fill a buffer, and return the size of the text or else a larger one.
template <typename Fill>
std::string filled_text(Fill fill) {
  std::wstring text(MAX_PATH, L'\0');
  while (true) {
    const DWORD size = fill(text.data(), static_cast<DWORD>(text.size()));
    if (size < text.size()) return from_wide({text.data(), size});
    text.resize(size_t{size} * 2);
  }
}

}  // namespace tvmscript::server
