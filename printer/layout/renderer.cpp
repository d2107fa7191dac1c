// Turns elements into lines that fit a width.
#include "printer/layout/renderer.h"

#include "grammar/unicode.h"

namespace tvmscript::printer {

using FormatElementKind = FormatElement::Kind;

Renderer::Renderer(const Page& page)
    : page_(page), indent_width_(grammar::display_width(page.indent, page.tab_width)) {}

std::string Renderer::render(const FormatElements& elements, std::string_view margin) {
  elements_ = elements.all().data();
  element_count_ = static_cast<uint32_t>(elements.all().size());
  margin_ = margin;
  margin_width_ = column_ = grammar::display_width(margin, page_.tab_width);
  line_start_ = content_start_ = 0;
  is_measured_ = false;
  frames_.assign(1, Frame{});
  flat_groups_.assign(elements.group_count() + 1, 1);
  out_.clear();
  for (uint32_t index = 0; index < element_count_;) index = write(index);
  write_comments();
  return out_;
}

bool Renderer::is_flat(GroupId id, const Frame& frame) const {
  return id == GroupId::enclosing ? frame.is_flat : flat_groups_[static_cast<size_t>(id)] != 0;
}

bool Renderer::is_skipped(const FormatElement& element, const Frame& frame) const {
  if (element.kind == FormatElementKind::if_broken) return is_flat(element.group, frame);
  if (element.kind == FormatElementKind::if_flat) return !is_flat(element.group, frame);
  return element.kind == FormatElementKind::fragment;
}

uint32_t Renderer::indent_of(const FormatElement& element, const Frame& frame) const {
  bool indents =
      element.kind == FormatElementKind::indent ||
      (element.kind == FormatElementKind::indent_if_broken && !is_flat(element.group, frame));
  return frame.indent + (indents ? 1 : 0);
}

// Writing.

uint32_t Renderer::write(uint32_t index) {
  const FormatElement& element = elements_[index];
  Frame frame = frames_.back();
  switch (element.kind) {
    case FormatElementKind::text:
      out_ += element.text;
      column_ += element.width;
      break;
    case FormatElementKind::text_lines:
      write_lines(element.text);
      break;
    case FormatElementKind::soft_break:
    case FormatElementKind::space_or_break:
      if (!frame.is_flat) {
        break_line(frame.indent);
      } else if (element.kind == FormatElementKind::space_or_break) {
        out_ += ' ';
        ++column_;
      }
      break;
    case FormatElementKind::hard_break:
      break_line(frame.indent);
      break;
    case FormatElementKind::comment:
    case FormatElementKind::own_line_comment:
      column_ += element.width;
      waiting_comments_.emplace_back(&element, frame.indent);
      break;
    case FormatElementKind::comment_boundary:
      if (!waiting_comments_.empty()) break_line(frame.indent);
      break;
    case FormatElementKind::include:
      frames_.push_back({.resume = index + 1, .indent = frame.indent, .is_flat = frame.is_flat});
      return element.target + 1;
    case FormatElementKind::end:
      frames_.pop_back();
      if (frame.owes_parenthesis) {
        break_line(frame.indent - 1);
        out_ += ')';
        ++column_;
      }
      return frame.resume;
    default:
      return write_region(index);
  }
  return index + 1;
}

uint32_t Renderer::write_region(uint32_t index) {
  const FormatElement& element = elements_[index];
  const Frame& outer = frames_.back();
  if (is_skipped(element, outer)) return element.target + 1;
  Frame frame{
      .resume = element.target + 1, .indent = indent_of(element, outer), .is_flat = outer.is_flat};
  switch (element.kind) {
    case FormatElementKind::group:
      frame.is_flat = !element.must_break && stays_flat(index, frame, element.group);
      flat_groups_[static_cast<size_t>(element.group)] = frame.is_flat;
      break;
    case FormatElementKind::group_if_broken:
      if (is_flat(element.group, frame)) break;
      frame.is_flat = !element.must_break && stays_flat(index, frame, GroupId::enclosing);
      break;
    case FormatElementKind::free_to_break:
      if (element.group == GroupId::enclosing || is_flat(element.group, frame))
        is_measured_ = false;
      break;
    case FormatElementKind::parentheses_if_helpful:
      write_optional_parenthesis(index, frame);
      break;
    case FormatElementKind::choice:
      return write_choice(index, frame);
    default:
      break;
  }
  frames_.push_back(frame);
  return index + 1;
}

bool Renderer::stays_flat(uint32_t index, Frame frame, GroupId id) {
  if (frame.is_flat && is_measured_) return true;
  is_measured_ = true;
  frame.is_flat = true;
  flat_groups_[static_cast<size_t>(id)] = 1;
  return fits(index + 1, frame, column_);
}

void Renderer::write_optional_parenthesis(uint32_t index, Frame& frame) {
  GroupId id = elements_[index].group;
  Frame enclosed = frame;
  enclosed.indent += 1;
  enclosed.is_flat = false;
  enclosed.owes_parenthesis = true;
  enclosed.measure = Measure::all_lines;

  bool is_bare = stays_flat(index, frame, id);
  if (!is_bare) {
    flat_groups_[static_cast<size_t>(id)] = 0;
    is_bare = column_ >= page_.width || !fits(index + 1, enclosed, column_at(enclosed.indent));
  }
  flat_groups_[static_cast<size_t>(id)] = is_bare;
  frame.is_flat = is_bare;
  if (is_bare) return;
  frame = enclosed;
  frame.measure = Measure::first_line;
  out_ += '(';
  break_line(frame.indent);
}

uint32_t Renderer::write_choice(uint32_t index, Frame frame) {
  uint32_t alternative = index + 1;
  if (!frame.is_flat || !is_measured_) {
    is_measured_ = true;
    Frame trial = frame;
    trial.is_flat = true;
    trial.measure = elements_[index].measure;
    while (true) {
      uint32_t next = elements_[alternative].target + 1;
      frame.is_flat = elements_[next].kind == FormatElementKind::alternative;
      if (!frame.is_flat || fits(alternative + 1, trial, column_)) break;
      alternative = next;
    }
  }
  frames_.push_back(frame);
  return alternative + 1;
}

void Renderer::write_lines(std::string_view text) {
  for (size_t end = text.find('\n'); end != text.npos; end = text.find('\n')) {
    out_ += text.substr(0, end);
    out_ += page_.line_end;
    text.remove_prefix(end + 1);
    column_ = 0;
  }
  out_ += text;
  column_ += grammar::display_width(text, page_.tab_width);
}

void Renderer::write_comments() {
  auto comments = std::move(waiting_comments_);
  waiting_comments_.clear();
  for (auto [comment, indent] : comments) {
    if (comment->kind == FormatElementKind::own_line_comment) {
      break_line(indent);
    } else {
      out_ += "  ";
    }
    out_ += comment->text;
  }
}

void Renderer::break_line(uint32_t indent) {
  if (!waiting_comments_.empty()) write_comments();
  // Two breaks in a row make one line end, and the second says how far to indent.
  if (out_.size() == content_start_) {
    out_.resize(line_start_);
  } else {
    out_ += page_.line_end;
    line_start_ = out_.size();
  }
  if (line_start_ > 0) out_ += margin_;
  for (uint32_t level = 0; level < indent; ++level) out_ += page_.indent;
  content_start_ = out_.size();
  column_ = column_at(indent);
  is_measured_ = false;
}

// Looking ahead: does the region fit, with what follows it up to the next possible break?

bool Renderer::fits(uint32_t first, Frame frame, uint32_t column) {
  probe_frames_.assign(1, frame);
  Probe probe{first, column, frames_.size(), !waiting_comments_.empty()};
  while (probe.next < element_count_) {
    Verdict verdict = probe_element(probe);
    if (verdict != Verdict::undecided) return verdict == Verdict::fits;
  }
  return true;
}

Renderer::Verdict Renderer::advance(Probe& probe, uint32_t width, Measure measure) const {
  probe.column += width;
  bool overflows = probe.column > page_.width && measure != Measure::nothing;
  return overflows ? Verdict::overflows : Verdict::undecided;
}

Renderer::Verdict Renderer::probe_element(Probe& probe) {
  const FormatElement& element = elements_[probe.next++];
  Frame frame = probe_frames_.back();
  switch (element.kind) {
    case FormatElementKind::text:
      return advance(probe, element.width, frame.measure);
    case FormatElementKind::text_lines:
      return probe_lines(probe, element.text, frame.measure);
    case FormatElementKind::soft_break:
    case FormatElementKind::space_or_break:
    case FormatElementKind::hard_break:
      if (frame.is_flat && element.kind == FormatElementKind::soft_break) break;
      if (frame.is_flat && element.kind != FormatElementKind::hard_break)
        return advance(probe, 1, frame.measure);
      if (frame.is_flat || frame.measure == Measure::first_line) return Verdict::fits;
      probe.column = column_at(frame.indent);
      break;
    case FormatElementKind::comment:
    case FormatElementKind::own_line_comment:
      probe.has_comment = true;
      // A comment has to fit even where text need not.
      return element.width > 0 ? advance(probe, element.width, Measure::first_line)
                               : Verdict::undecided;
    case FormatElementKind::comment_boundary:
      return probe.has_comment ? Verdict::overflows : Verdict::undecided;
    case FormatElementKind::include:
      frame.resume = probe.next;
      frame.owes_parenthesis = false;
      probe_frames_.push_back(frame);
      probe.next = element.target + 1;
      break;
    case FormatElementKind::end:
      probe_frames_.pop_back();
      if (probe_frames_.empty()) probe_frames_.push_back(frames_[--probe.outer_frames]);
      probe.next = frame.resume;
      if (frame.owes_parenthesis) probe.column = column_at(frame.indent - 1) + 1;
      break;
    default:
      return probe_region(probe, element, frame);
  }
  return Verdict::undecided;
}

Renderer::Verdict Renderer::probe_region(Probe& probe, const FormatElement& element, Frame frame) {
  if (is_skipped(element, frame)) {
    probe.next = element.target + 1;
    return Verdict::undecided;
  }
  frame.resume = element.target + 1;
  frame.indent = indent_of(element, frame);
  frame.owes_parenthesis = false;
  switch (element.kind) {
    case FormatElementKind::group:
      frame.is_flat &= !element.must_break;
      [[fallthrough]];
    case FormatElementKind::parentheses_if_helpful:
      flat_groups_[static_cast<size_t>(element.group)] = frame.is_flat;
      break;
    case FormatElementKind::group_if_broken:
      if (!is_flat(element.group, frame)) frame.is_flat &= !element.must_break;
      break;
    case FormatElementKind::free_to_break:
      if (frame.is_flat && is_flat(element.group, frame)) {
        frame.is_flat = false;
        frame.measure = Measure::nothing;
      } else if (frame.is_flat && element.must_break) {
        return Verdict::overflows;
      }
      break;
    case FormatElementKind::choice:
      if (frame.is_flat) frame.measure = element.measure;
      while (!frame.is_flat &&
             elements_[elements_[probe.next].target + 1].kind == FormatElementKind::alternative) {
        probe.next = elements_[probe.next].target + 1;
      }
      ++probe.next;
      break;
    default:
      break;
  }
  probe_frames_.push_back(frame);
  return Verdict::undecided;
}

Renderer::Verdict Renderer::probe_lines(Probe& probe, std::string_view text,
                                        Measure measure) const {
  size_t first_end = text.find('\n');
  if (first_end == text.npos || measure == Measure::first_line) {
    uint32_t width = grammar::display_width(text.substr(0, first_end), page_.tab_width);
    Verdict verdict = advance(probe, width, measure);
    return first_end == text.npos || verdict == Verdict::overflows ? verdict : Verdict::fits;
  }
  probe.column = 0;
  return advance(probe, grammar::display_width(text.substr(text.rfind('\n') + 1), page_.tab_width),
                 measure);
}

}  // namespace tvmscript::printer
