// The keys of the settings, and the values that each takes.
#include "server/settings/settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "server/catalog/catalog.h"
#include "server/system/failure.h"
#include "server/system/files.h"

namespace tvmscript::server {
namespace {

const std::vector<std::string> feature_names = {
    "call-hierarchy", "code-actions",   "completion",       "definition",      "diagnostics",
    "folding",        "formatting",     "highlights",       "hover",           "inlay-hints",
    "references",     "rename",         "selection-ranges", "semantic-tokens", "signature-help",
    "symbols",        "unused-bindings"};

const std::vector<std::string> key_names = {
    "annotations", "bind",        "exclude",    "features",          "hint-style",
    "layout",      "line-length", "python",     "respect-gitignore", "rules",
    "spelling",    "target",      "tvm-version"};

[[noreturn]] void refuse(const Entry& entry, std::string_view expected) {
  const auto* text = std::get_if<std::string>(&entry.value);
  throw Failure(fmt::format("{}: `{}` must be {}{}", entry.origin, entry.key, expected,
                            text != nullptr ? fmt::format(", not \"{}\"", *text) : ""));
}

void require_known(const Entry& entry, std::string_view what, std::string_view name,
                   const std::vector<std::string>& known) {
  if (std::find(known.begin(), known.end(), name) != known.end()) return;
  throw Failure(
      fmt::format("{}: unknown {} `{}`{}", entry.origin, what, name, did_you_mean(name, known)));
}

template <typename Value>
const Value& value_of(const Entry& entry, std::string_view expected) {
  if (!std::holds_alternative<Value>(entry.value)) refuse(entry, expected);
  return std::get<Value>(entry.value);
}

void apply_in_table(Settings& settings, std::string_view table, const std::string& name,
                    const Entry& entry) {
  if (table == "rules") {
    require_known(entry, "rule", name, rule_codes());
    settings.rules[name] = static_cast<Level>(choice_of(entry, level_names));
  } else if (table == "features") {
    require_known(entry, "feature", name, feature_names);
    settings.disabled_features.erase(name);
    if (!truth_of(entry)) settings.disabled_features.insert(name);
  } else {
    require_known(entry, "setting", entry.key, key_names);
  }
}

bool matches(std::string pattern, const std::string& relative_path) {
  if (pattern.ends_with("/**")) pattern.resize(pattern.size() - 3);
  if (pattern.ends_with('/')) pattern.pop_back();
  if (pattern.find('/') == std::string::npos)
    return matches_glob(pattern, file_name(relative_path));
  if (pattern.starts_with("./")) pattern.erase(0, 2);
  return matches_glob(pattern, relative_path);
}

}  // namespace

std::vector<std::string> version_names() {
  std::vector<std::string> names;
  for (auto number = static_cast<int>(ir::oldest_version);
       number <= static_cast<int>(ir::newest_version); ++number) {
    names.emplace_back(ir::to_string(static_cast<ir::Version>(number)));
  }
  return names;
}

size_t choice_of(const Entry& entry, const std::vector<std::string>& choices) {
  const auto* text = std::get_if<std::string>(&entry.value);
  std::string expected;
  for (size_t index = 0; index < choices.size(); ++index) {
    if (text != nullptr && *text == choices[index]) return index;
    if (index > 0) expected += index + 1 < choices.size() ? ", " : " or ";
    expected += fmt::format("\"{}\"", choices[index]);
  }
  refuse(entry, expected);
}

int number_of(const Entry& entry, int greatest) {
  const auto* number = std::get_if<int64_t>(&entry.value);
  if (number == nullptr || *number < 1 || *number > greatest) {
    refuse(entry, fmt::format("an integer from 1 to {}", greatest));
  }
  return static_cast<int>(*number);
}

bool truth_of(const Entry& entry) { return value_of<bool>(entry, "true or false"); }

const std::string& text_of(const Entry& entry, std::string_view expected) {
  return value_of<std::string>(entry, expected);
}

const std::vector<std::string>& texts_of(const Entry& entry) {
  return value_of<std::vector<std::string>>(entry, "a list of strings");
}

void Settings::apply(const Entry& entry) {
  const std::string& key = entry.key;
  if (const size_t dot = key.find('.'); dot != std::string::npos) {
    return apply_in_table(*this, key.substr(0, dot), key.substr(dot + 1), entry);
  }
  require_known(entry, "setting", key, key_names);
  if (key == "tvm-version") {
    const std::vector<std::string> names = version_names();
    tvm_version = {*ir::parse_version(names[choice_of(entry, names)]), "set by " + entry.origin};
  } else if (key == "exclude") {
    exclude = texts_of(entry);
  } else if (key == "respect-gitignore") {
    respects_gitignore = truth_of(entry);
  } else if (key == "python") {
    python = text_of(entry, "the path of an interpreter or an environment");
  } else if (key == "bind") {
    bind = text_of(entry, "a string such as \"d=128,dtype=float16\"");
    if (const std::optional<std::string> mistake = mistake_in_example_values(bind)) {
      throw Failure(fmt::format("{}: {}", entry.origin, *mistake));
    }
  } else if (key == "target") {
    target = text_of(entry, "a string such as \"cuda -arch=sm_80\"");
    if (const std::optional<std::string> mistake = mistake_in_target(target)) {
      throw Failure(fmt::format("{}: {}", entry.origin, *mistake));
    }
  } else if (key == "layout") {
    layout = static_cast<Layout>(choice_of(entry, layout_names));
  } else if (key == "line-length") {
    style.line_length = number_of(entry, max_line_length);
  } else if (key == "annotations") {
    annotations = static_cast<Annotations>(choice_of(entry, annotations_names));
  } else if (key == "spelling") {
    spelling = static_cast<Spelling>(choice_of(entry, spelling_names));
  } else if (key == "hint-style") {
    hint_style = static_cast<HintStyle>(choice_of(entry, hint_style_names));
  } else {
    value_of<Entry::Table>(entry, "a table");
  }
}

bool Settings::excludes(const std::string& path) const {
  const std::string prefix = join_path(root, "");
  const std::string relative = path.starts_with(prefix) ? path.substr(prefix.size()) : path;
  return std::any_of(exclude.begin(), exclude.end(), [&](const std::string& pattern) {
    return matches(with_slashes(pattern), relative);
  });
}

}  // namespace tvmscript::server
