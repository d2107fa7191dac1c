#include "grammar/recovery.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace tvmscript::grammar {
namespace {

using enum TokenKind;

// All ranges here count tokens, and begin and end outside brackets.
class Repairer {
 public:
  Repairer(Tokens& tokens, uint32_t stop)
      : tokens_(tokens.list), stop_(stop), end_(tokens.list.size() - 1) {}

  bool repair_statement() {
    if (tokens_[0].kind == return_keyword) return give_up({1, end_});
    const uint32_t first = std::min({find(0, equals), find(0, colon), find(0, augmented)});
    if (tokens_[first].kind == augmented) return give_up({first + 1, end_});
    if (tokens_[first].kind == colon) {
      const uint32_t sign = find(first, equals);
      if (sign < end_) return give_up({first + 1, sign}) || give_up({sign + 1, end_});
      // An open bracket may have swallowed the value.
      if (stop_ <= first) return false;
      replace({end_, end_}, equals);
      replace({end_, end_}, broken_part);
      replace({first + 1, sign}, broken_part);
      return true;
    }
    // The targets before the mistake stay.
    uint32_t sign = first;
    while (sign < stop_ && find(sign + 1, equals) < stop_) sign = find(sign + 1, equals);
    return sign < end_ && give_up({sign + 1, end_});
  }

  bool repair_header(Kind header) {
    if (header == Kind::decorator) return give_up({1, end_});
    const uint32_t begin = tokens_[0].kind == async_keyword ? 2 : 1;
    const uint32_t end = find(begin, colon);
    if (end + 1 != end_) {
      replace({end, end_}, colon);
      return true;
    }
    switch (header) {
      case Kind::if_header:
      case Kind::elif_header:
      case Kind::while_header:
        return give_up({begin, end});
      case Kind::for_header:
        return find(begin, in_keyword) < end && give_up({find(begin, in_keyword) + 1, end});
      case Kind::with_header:
        for (uint32_t item = begin; item <= end; item = find(item, comma) + 1) {
          if (give_up({item, std::min({find(item, as_keyword), find(item, comma), end})}))
            return true;
        }
        return false;
      case Kind::function_definition:
      case Kind::class_definition:
        // Where the name is missing, the rest could start inside brackets.
        return tokens_[begin].kind == name && repair_definition({begin + 1, end});
      default:
        return false;
    }
  }

 private:
  // `rest` follows the name.
  bool repair_definition(Range rest) {
    if (const Token& first = tokens_[rest.begin];
        first.kind == open_bracket || first.kind == broken_type_parameters) {
      const uint32_t next = first.next;
      if (stop_ < next) return give_up({rest.begin, next}, broken_type_parameters);
      rest.begin = next;
    }
    const uint32_t sign = std::min(find(rest.begin, arrow), rest.end);
    return give_up({rest.begin, sign}) || (sign < rest.end && give_up({sign + 1, rest.end}));
  }

  // The first such token from `index` on, else the end.
  uint32_t find(uint32_t index, TokenKind kind) const {
    while (index < end_ && tokens_[index].kind != kind) index = tokens_[index].next;
    return std::min(index, end_);
  }

  // Replaces the part if the parser stopped in it, or right after it.
  bool give_up(Range part, TokenKind stand_in = broken_part) {
    const bool is_replaced = part.end == part.begin + 1 && tokens_[part.begin].kind == stand_in;
    if (stop_ < part.begin || stop_ > part.end || is_replaced) return false;
    replace(part, stand_in);
    return true;
  }

  void replace(Range part, TokenKind kind) {
    const uint32_t begin = tokens_[part.begin].begin;
    const uint32_t end = part.begin < part.end ? tokens_[part.end - 1].end : begin;
    const uint32_t growth = 1 - (part.end - part.begin);  // wraps around when there are fewer
    for (uint32_t index = part.end; index <= end_; ++index) tokens_[index].next += growth;
    const auto place = tokens_.erase(tokens_.begin() + part.begin, tokens_.begin() + part.end);
    tokens_.insert(place, {.kind = kind, .begin = begin, .end = end, .next = part.begin + 1});
    end_ += growth;
  }

  std::vector<Token>& tokens_;
  uint32_t stop_;
  uint32_t end_;
};

}  // namespace

bool repair(Tokens& tokens, Kind header, uint32_t stop) {
  if (header == Kind::expression_statement) return false;
  Repairer repairer(tokens, stop);
  return header == Kind::absent ? repairer.repair_statement() : repairer.repair_header(header);
}

}  // namespace tvmscript::grammar
