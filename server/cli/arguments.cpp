// Parses the command line with CLI11.
#include "server/cli/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <sstream>

#include "server/system/streams.h"

namespace tvmscript::server {
namespace {

void declare(CLI::App& parser, const Option& option) {
  if (option.kind == Option::Kind::flag) {
    parser.add_flag(option.name)->description(option.help)->disable_flag_override();
    return;
  }
  CLI::Option* added = parser.add_option(option.name, CLI::callback_t(), option.help);
  added->type_name(option.choices.empty() ? option.placeholder : "CHOICE")
      ->required(option.required);
  if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
  const bool named = option.name.starts_with('-');
  if (option.kind == Option::Kind::repeated) {
    added->take_all();
    if (!named) added->expected(1, -1)->allow_extra_args();
  } else if (named) {
    added->take_last();
  }
}

Arguments collect(const CLI::App& parser, const Command& command) {
  Arguments arguments;
  for (const Option& option : command.options) {
    const CLI::Option* parsed = parser.get_option(option.name);
    if (parsed->count() > 0) arguments.given[option.name] = parsed->results();
  }
  return arguments;
}

}  // namespace

std::string Arguments::value(const std::string& name, const std::string& fallback) const {
  return has(name) ? given.at(name).back() : fallback;
}

std::vector<std::string> Arguments::values(const std::string& name) const {
  return has(name) ? given.at(name) : std::vector<std::string>();
}

Status run_command(const std::vector<Command>& commands, std::vector<std::string> arguments) {
  CLI::App program("A checker, formatter and language server for TVMScript.", "tvmscript");
  program.set_version_flag("-V,--version", "tvmscript " TVMSCRIPT_VERSION);
  program.require_subcommand(0, 1);
  program.allow_windows_style_options(false);
  program.failure_message([](const CLI::App*, const CLI::Error& error) {
    return std::string("error: ") + error.what() + "\nRun with --help for more information.\n";
  });
  for (const Command& command : commands) {
    CLI::App* parser = program.add_subcommand(command.name, command.summary);
    for (const Option& option : command.options) declare(*parser, option);
  }
  try {
    // CLI11 takes them from the back.
    std::ranges::reverse(arguments);
    program.parse(arguments);
  } catch (const CLI::ParseError& error) {
    std::ostringstream output, errors;
    const int status = program.exit(error, output, errors);
    write_output(output.str());
    write_error(errors.str());
    return status == 0 ? Status::success : Status::failure;
  }
  for (const Command& command : commands) {
    const CLI::App* parser = program.get_subcommand(command.name);
    if (parser->parsed()) return command.run(collect(*parser, command));
  }
  write_error(program.help());
  return Status::failure;
}

}  // namespace tvmscript::server
