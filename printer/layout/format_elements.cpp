// The document algebra: text, possible line breaks, and the regions that decide which are taken.
#include "printer/layout/format_elements.h"

#include "grammar/unicode.h"

namespace tvmscript::printer {

using FormatElementKind = FormatElement::Kind;

void FormatElements::token(std::string_view ascii) {
  elements_.push_back({.width = static_cast<uint32_t>(ascii.size()), .text = ascii});
}

void FormatElements::text(std::string_view any_text) {
  // The width of a tab is a setting, so the renderer works it out.
  if (any_text.find_first_of("\n\t") == std::string_view::npos) {
    elements_.push_back({.width = grammar::display_width(any_text, 0), .text = any_text});
    return;
  }
  elements_.push_back({.kind = FormatElementKind::text_lines, .text = any_text});
  if (any_text.find('\n') != std::string_view::npos) force_break();
}

std::string_view FormatElements::keep(std::string text) {
  return kept_.emplace_back(std::move(text));
}

void FormatElements::soft_break() {
  if (unbroken_depth_ == 0) elements_.push_back({.kind = FormatElementKind::soft_break});
}

void FormatElements::space_or_break() {
  if (unbroken_depth_ > 0) return token(" ");
  elements_.push_back({.kind = FormatElementKind::space_or_break});
}

void FormatElements::hard_break() {
  elements_.push_back({.kind = FormatElementKind::hard_break});
  force_break();
}

void FormatElements::force_break() {
  if (open_.empty()) return;
  open_.back().forces_break = true;
  open_.back().has_break = true;
}

void FormatElements::comment(std::string_view text, uint32_t width) {
  elements_.push_back({.kind = FormatElementKind::comment, .width = width, .text = text});
  force_break();
}

void FormatElements::own_line_comment(std::string_view text) {
  elements_.push_back({.kind = FormatElementKind::own_line_comment, .text = text});
  force_break();
}

void FormatElements::comment_boundary() {
  elements_.push_back({.kind = FormatElementKind::comment_boundary});
}

FormatElements::Region FormatElements::group(GroupId id) {
  return region(FormatElementKind::group, id);
}

FormatElements::Region FormatElements::broken_group(GroupId id) {
  Region result = group(id);
  force_break();
  return result;
}

FormatElements::Region FormatElements::group_if_broken(GroupId condition) {
  return region(FormatElementKind::group_if_broken, condition);
}

FormatElements::Region FormatElements::indent() { return region(FormatElementKind::indent); }

FormatElements::Region FormatElements::indent_if_broken(GroupId condition) {
  return region(FormatElementKind::indent_if_broken, condition);
}

FormatElements::Region FormatElements::if_broken(GroupId condition) {
  // A fragment that nothing includes is never written.
  return region(unbroken_depth_ > 0 ? FormatElementKind::fragment : FormatElementKind::if_broken,
                condition);
}

FormatElements::Region FormatElements::if_flat(GroupId condition) {
  return unbroken_depth_ > 0 ? nothing() : region(FormatElementKind::if_flat, condition);
}

FormatElements::Region FormatElements::free_to_break(GroupId outer) {
  return region(FormatElementKind::free_to_break, outer);
}

FormatElements::Region FormatElements::parentheses_if_helpful(GroupId id) {
  return region(FormatElementKind::parentheses_if_helpful, id);
}

FormatElements::Region FormatElements::choice(Measure measure) {
  Region result = region(FormatElementKind::choice);
  elements_.back().measure = measure;
  return result;
}

FormatElements::Region FormatElements::alternative() {
  bool is_first = open_.back().index + 1 == elements_.size();
  return region(is_first || unbroken_depth_ == 0 ? FormatElementKind::alternative
                                                 : FormatElementKind::fragment);
}

void FormatElements::include(Fragment fragment) {
  elements_.push_back({.kind = FormatElementKind::include, .target = fragment.index});
  if (open_.empty()) return;
  open_.back().forces_break |= fragment.forces_break;
  open_.back().has_break |= fragment.has_break;
}

void FormatElements::clear() {
  elements_.clear();
  kept_.clear();
  group_count_ = 0;
}

void FormatElements::open(FormatElementKind kind, GroupId group) {
  open_.push_back({.index = static_cast<uint32_t>(elements_.size())});
  elements_.push_back({.kind = kind, .group = group});
}

FormatElements::Region FormatElements::region(FormatElementKind kind, GroupId group) {
  open(kind, group);
  return Region(this);
}

Fragment FormatElements::close() {
  Fragment closed = open_.back();
  open_.pop_back();
  FormatElement& start = elements_[closed.index];
  start.must_break = closed.forces_break;
  start.target = static_cast<uint32_t>(elements_.size());
  FormatElementKind kind = start.kind;
  elements_.push_back({.kind = FormatElementKind::end});
  if (open_.empty() || kind == FormatElementKind::fragment) return closed;

  Fragment& outer = open_.back();
  bool is_later_alternative =
      kind == FormatElementKind::alternative && outer.index + 1 != closed.index;
  bool contains_its_breaks = kind == FormatElementKind::free_to_break ||
                             kind == FormatElementKind::parentheses_if_helpful ||
                             kind == FormatElementKind::choice;
  outer.has_break |= closed.has_break && !is_later_alternative;
  outer.forces_break |= closed.forces_break && !contains_its_breaks;
  return closed;
}

}  // namespace tvmscript::printer
