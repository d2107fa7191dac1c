// Spare cores parse the lines of a large document while one core analyses it.
#pragma once

#include <atomic>
#include <deque>

#include "grammar/document.h"
#include "server/system/thread.h"

namespace tvmscript::server {

// Works for as long as it lives.
class ParseAhead {
 public:
  explicit ParseAhead(const grammar::Document& document);
  ~ParseAhead() { remaining_ = 0; }

 private:
  std::atomic<int64_t> remaining_;
  std::deque<Thread> threads_;
};

}  // namespace tvmscript::server
