#include "ir/version.h"

#include <array>

namespace tvmscript::ir {
namespace {

constexpr std::array<std::string_view, 5> names = {"0.23", "0.24", "0.25", "0.26", "0.27"};
constexpr size_t oldest = static_cast<size_t>(oldest_version);

}  // namespace

std::string_view to_string(Version version) { return names[static_cast<size_t>(version) - oldest]; }

std::optional<Version> parse_version(std::string_view text) {
  for (size_t index = 0; index < names.size(); ++index) {
    if (names[index] == text) return static_cast<Version>(oldest + index);
  }
  return std::nullopt;
}

}  // namespace tvmscript::ir
