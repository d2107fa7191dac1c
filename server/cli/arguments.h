// How a command describes its options, and what it is given.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace tvmscript::server {

// Ordered by gravity: a run ends with the gravest status that any of its files gave.
enum class Status { success, problems, failure };

struct Option {
  enum class Kind { flag, value, repeated };

  // "--fix", or "PATH" for a positional argument.
  std::string name;
  std::string help;
  Kind kind = Kind::flag;
  // What help shows for the value, where there are no choices.
  std::string placeholder;
  std::vector<std::string> choices;
  bool required = false;
};

// The options that were given, by name.
struct Arguments {
  std::map<std::string, std::vector<std::string>> given;

  bool has(const std::string& name) const { return given.contains(name); }
  std::string value(const std::string& name, const std::string& fallback = "") const;
  std::vector<std::string> values(const std::string& name) const;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  // May throw a `Failure`.
  Status (*run)(const Arguments&) = nullptr;
};

// Runs the command that the arguments name, or prints help or a usage error.
Status run_command(const std::vector<Command>& commands, std::vector<std::string> arguments);

}  // namespace tvmscript::server
