// LSP's base protocol: messages behind a `Content-Length` header.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tvmscript::server {

inline constexpr size_t max_message_size = size_t{128} << 20;
inline constexpr size_t max_header_size = size_t{8} << 10;

struct Frame {
  std::string body;
  // If set, some bytes were dropped instead, for this reason.
  std::string refusal;
};

// Cuts a stream of bytes into messages. After a refusal, it goes on at the next header.
class FrameReader {
 public:
  void feed(std::string_view bytes);
  std::optional<Frame> next();

 private:
  std::string_view unread() const { return std::string_view(buffer_).substr(read_); }
  bool find_next_header();
  std::optional<Frame> read_header();
  Frame lose_track(std::string reason);

  std::string buffer_;
  size_t read_ = 0;
  std::optional<size_t> body_size_;
  size_t bytes_to_drop_ = 0;
  bool is_lost_ = false;
};

std::string framed(std::string_view body);

}  // namespace tvmscript::server
