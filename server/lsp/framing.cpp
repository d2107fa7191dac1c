// Reads and writes the headers of messages.
#include "server/lsp/framing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

namespace tvmscript::server {
namespace {

constexpr std::string_view length_field = "content-length:";
constexpr std::string_view header_end = "\r\n\r\n";

// Headers may be in any case.
size_t find_in_any_case(std::string_view text, std::string_view lower_case) {
  const auto found =
      std::search(text.begin(), text.end(), lower_case.begin(), lower_case.end(),
                  [](unsigned char byte, char wanted) { return std::tolower(byte) == wanted; });
  return found == text.end() ? std::string_view::npos : found - text.begin();
}

// What follows `label` on its line.
std::optional<std::string_view> value_after(std::string_view header, std::string_view label) {
  const size_t found = find_in_any_case(header, label);
  if (found == std::string_view::npos) return std::nullopt;
  std::string_view value = header.substr(found + label.size());
  value = value.substr(0, value.find('\r'));
  value.remove_prefix(std::min(value.find_first_not_of(" \t"), value.size()));
  return value.substr(0, value.find_last_not_of(" \t") + 1);
}

// The protocol asks servers to take "utf8" too.
bool is_utf8(std::string_view header) {
  const std::string_view charset = value_after(header, "charset=").value_or("utf-8");
  return find_in_any_case(charset, "utf-8") <= 1 || find_in_any_case(charset, "utf8") <= 1;
}

std::optional<size_t> content_length(std::string_view header) {
  const std::string_view value = value_after(header, length_field).value_or("");
  size_t length = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), length);
  if (error != std::errc() || end != value.data() + value.size()) return std::nullopt;
  return length;
}

}  // namespace

void FrameReader::feed(std::string_view bytes) {
  buffer_.erase(0, std::exchange(read_, 0));
  buffer_ += bytes;
}

std::optional<Frame> FrameReader::next() {
  const size_t dropped = std::min(bytes_to_drop_, unread().size());
  read_ += dropped;
  bytes_to_drop_ -= dropped;
  if (!body_size_) {
    if (is_lost_ && !find_next_header()) return std::nullopt;
    if (std::optional<Frame> refusal = read_header()) return refusal;
  }
  if (!body_size_ || unread().size() < *body_size_) return std::nullopt;
  const size_t size = *std::exchange(body_size_, std::nullopt);
  // A message that is most of the buffer takes it along: a file is not copied, and its room is
  // given back with it.
  if (2 * size > buffer_.size()) {
    Frame frame{std::exchange(buffer_, std::string(unread().substr(size)))};
    frame.body.erase(0, std::exchange(read_, 0)).resize(size);
    return frame;
  }
  Frame frame{std::string(unread().substr(0, size))};
  read_ += size;
  return frame;
}

bool FrameReader::find_next_header() {
  const size_t field = find_in_any_case(unread(), length_field);
  is_lost_ = field == std::string_view::npos;
  // The last few bytes may be the start of the field's name.
  read_ += is_lost_ ? unread().size() - std::min(unread().size(), length_field.size()) : field;
  return !is_lost_;
}

std::optional<Frame> FrameReader::read_header() {
  const size_t size = unread().substr(0, max_header_size).find(header_end);
  if (size == std::string_view::npos) {
    if (unread().size() < max_header_size) return std::nullopt;
    read_ += 1;
    return lose_track(
        fmt::format("a header is longer than the limit of {} KiB", max_header_size >> 10));
  }
  const std::string_view header = unread().substr(0, size);
  const std::optional<size_t> length = content_length(header);
  read_ += size + header_end.size();
  if (!length) return lose_track("a header has no valid Content-Length");
  if (*length <= max_message_size && is_utf8(header)) {
    body_size_ = length;
    return std::nullopt;
  }
  bytes_to_drop_ = *length;
  if (!is_utf8(header)) return Frame{.refusal = "a message is in another charset than UTF-8"};
  return Frame{.refusal = fmt::format("a message of {} bytes is larger than the limit of {} MiB",
                                      *length, max_message_size >> 20)};
}

Frame FrameReader::lose_track(std::string reason) {
  is_lost_ = true;
  return {.refusal = std::move(reason)};
}

std::string framed(std::string_view body) {
  return fmt::format("Content-Length: {}{}{}", body.size(), header_end, body);
}

}  // namespace tvmscript::server
