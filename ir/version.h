// The releases of TVM that differ in what they accept or print.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tvmscript::ir {

// `v23` also stands for older releases.
enum class Version : uint8_t { v23 = 23, v24, v25, v26, v27 };

inline constexpr Version oldest_version = Version::v23;
inline constexpr Version newest_version = Version::v27;

// Both ends are included.
struct Versions {
  Version first = oldest_version;
  Version last = newest_version;

  constexpr bool contains(Version version) const { return first <= version && version <= last; }
};

constexpr Versions since(Version version) { return {version, newest_version}; }
constexpr Versions until(Version version) { return {oldest_version, version}; }

// As users write it: "0.27".
std::string_view to_string(Version version);
std::optional<Version> parse_version(std::string_view text);

}  // namespace tvmscript::ir
