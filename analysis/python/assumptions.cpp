#include "analysis/python/assumptions.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/core/rules.h"
#include "analysis/python/bindings.h"
#include "analysis/python/directives.h"
#include "analysis/python/evaluator.h"
#include "analysis/python/words.h"

namespace tvmscript::analysis {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;

namespace python {
namespace {

bool is_literal(Node node) {
  switch (node.kind()) {
    case Kind::tuple:
    case Kind::list:
    case Kind::unary:
      for (const Node child : node.children()) {
        if (!is_literal(child)) return false;
      }
      return true;
    case Kind::integer:
    case Kind::floating:
    case Kind::string:
    case Kind::true_literal:
    case Kind::false_literal:
    case Kind::none_literal:
      return true;
    default:
      return false;
  }
}

// The list is read as the keywords of a call. Gives the reason if it is not one.
std::optional<std::string> read_assumptions(std::string_view text, std::vector<Assumption>& read) {
  const auto line = grammar::parse_expression(fmt::format("assume({})", text));
  const bool is_call = line != nullptr && !line->error() && line->root()[0].is(Kind::call);
  if (!is_call)
    return fmt::format("\"{}\" is not a list of name=value, as in d=128,dtype=float16", text);
  for (const Node argument : line->root()[0].children(1)) {
    if (!argument.is(Kind::keyword)) {
      return fmt::format("\"{}\" is not of the form name=value", argument.text());
    }
    if (!argument[1].is(Kind::name) && !is_literal(argument[1])) {
      return fmt::format("the value of {} is not a number, a word or a tuple of numbers",
                         argument[0].text());
    }
    read.push_back({std::string(argument[0].text()), std::string(argument[1].text())});
  }
  return std::nullopt;
}

// The comments between the statement before `definition` and its header, among its decorators too.
std::span<const grammar::Range> comments_above(Statement definition) {
  const grammar::Document& document = definition.document();
  const uint32_t first = definition.first_decorator().index();
  const uint32_t begin = first > 0 ? Statement(&document, first - 1).range().end : 0;
  const auto comments = document.comments();
  const auto from = [&](uint32_t offset) {
    return std::ranges::lower_bound(comments, offset, {}, &grammar::Range::begin);
  };
  return {from(begin), from(definition.range().begin)};
}

}  // namespace

std::vector<Assumption> assumptions_at(Context& context, Statement definition) {
  std::vector<Assumption> assumptions;
  const std::string& given = context.session.options.example_values;
  if (!given.empty()) read_assumptions(given, assumptions);
  for (Statement around = definition; around; around = around.parent()) {
    if (!is_definition(around)) continue;
    for (const grammar::Range comment : comments_above(around)) {
      const auto list = directive(around.document(), comment, "assume");
      const auto problem = list ? read_assumptions(*list, assumptions) : std::nullopt;
      if (!problem) continue;
      context.report(rules::invalid_directive, around.node()[0].span(),
                     fmt::format("the assume comment above cannot be read: {}", *problem));
    }
  }
  return assumptions;
}

void merge_assumptions(std::string& used, std::string_view more) {
  std::vector<Assumption> read;
  read_assumptions(more, read);
  for (const auto& [name, text] : read) {
    const std::string assumption = fmt::format("{}={}", name, text);
    if (!has_word(used, assumption)) used += (used.empty() ? "" : ", ") + assumption;
  }
}

}  // namespace python

std::optional<std::string> python::check_example_values(std::string_view example_values) {
  std::vector<python::Assumption> read;
  return python::read_assumptions(example_values, read);
}

std::optional<Value> python::Evaluator::assumed(std::string_view name) {
  const auto found = std::ranges::find(session.assumptions, name, &python::Assumption::name);
  if (found == session.assumptions.end() || !session.script) return std::nullopt;
  python::merge_assumptions(reports.assumptions, fmt::format("{}={}", found->name, found->text));

  const auto& line =
      *arena.make<std::unique_ptr<grammar::Line>>(grammar::parse_expression(found->text));
  const Node value = line->root()[0];
  return value.is(Kind::name) ? Value::of_string(value.text()) : evaluate(value);
}

}  // namespace tvmscript::analysis
