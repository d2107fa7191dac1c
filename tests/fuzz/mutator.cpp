// Changes an input by its numbers, names, operands and lines. Most changes to single bytes end in a
// syntax error, and never reach the analysis.
#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <vector>

#include "analysis/driver/vocabulary.h"
#include "grammar/characters.h"
#include "tests/fuzz/target.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most_size);

namespace tvmscript::fuzz {
namespace {

using Words = std::vector<std::string_view>;
constexpr size_t npos = std::string_view::npos;

const Words numbers = analysis::split_items(
    "0, 1, 2, 3, -1, -2, 7, 32, 63, 64, 65, 255, 256, 1024, 65536, 2147483647, 2147483648, "
    "-2147483648, 4294967296, 3037000500, 4611686018427387904, 9223372036854775807, "
    "-9223372036854775807, -9223372036854775808, 18446744073709551615, 0.5, 1e30, 1e400");
const Words values = analysis::split_items(
    R"(None, True, ..., (), [], {}, "", "n", "bool", "int8", "int64", "uint64", "float16x4", )"
    R"("handle", "void", "shared", "local", "threadIdx.x", (0,), [[]], [-1], T.int64(), )"
    R"(R.Tensor(), R.Tuple(), R.shape([]), lambda i: i, unknown)");
const Words operators = analysis::split_items("+, -, *, *, //, %, /, <<, >>, &, ^, **, <, ==, and");
// `$` stands for what is there.
const Words wrappers = analysis::split_items(
    "T.int64($), T.int64($), T.uint64($), T.int8($), T.float32($), -$, *$, ($,), [$], ($, $), "
    "$[0], $[-1], $[::-1], $[0:$], $(), $.shape, T.min($, 4), T.max($, 0), not $");

std::vector<std::string> declared_names() {
  std::vector<std::string> names;
  for (const analysis::Catalog* catalog : analysis::all_catalogs()) {
    for (const auto& entry : catalog->entries())
      names.push_back(std::string(catalog->prefix) += entry->declaration.name);
  }
  return names;
}

// The places in a text that can be changed. Each is a view of it.
struct Places {
  explicit Places(std::string_view text) {
    find_words(text);
    find_operands(text);
    for (size_t at = 0; at < text.size(); at += lines.back().size())
      lines.push_back(text.substr(at, std::min(text.find('\n', at), text.size()) + 1 - at));
  }

  void find_words(std::string_view text) {
    for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
      end = at;
      while (end < text.size() && (grammar::is_name_part(text[end]) || text[end] == '.')) ++end;
      if (end == at) continue;
      const std::string_view word = text.substr(at, end - at);
      const bool is_callee = word.find('.') != npos && text.substr(end).starts_with('(');
      (word[0] >= '0' && word[0] <= '9' ? numerals : is_callee ? callees : names).push_back(word);
    }
  }

  // The items in brackets, without their keywords, and the right sides of assignments.
  void find_operands(std::string_view text) {
    std::vector<size_t> starts = {npos};
    for (size_t at = 0; at < text.size(); ++at) {
      const auto is_any = [&](std::string_view bytes) { return bytes.find(text[at]) != npos; };
      if (is_any(starts.size() > 1 ? ",)]}" : "\n")) {
        const size_t start = text.find_first_not_of(" \n", starts.back());
        if (start < at) operands.push_back(text.substr(start, at - start));
        starts.back() = starts.size() > 1 ? at + 1 : npos;
        if (is_any(")]}")) starts.pop_back();
      } else if (is_any("([{")) {
        starts.push_back(at + 1);
      } else if (is_any("=") || (is_any(":") && starts.size() > 1)) {
        starts.back() = at + 1;
      }
    }
  }

  Words numerals, names, callees, operands, lines;
};

class Mutator {
 public:
  Mutator(std::string_view text, unsigned seed) : text_(text), places_(text), random_(seed) {}

  // What is put in comes from `donor`, which may be the same text.
  std::string changed(std::string_view donor) {
    const Places theirs(donor);
    switch (random_() % 16) {
      case 0:
      case 1:
        return with(any(places_.numerals), any(numbers));
      case 2:
        return with_each(any(places_.numerals), any(numbers));
      case 3:
        return with_each(any(places_.numerals), fmt::format("T.int64({})", any(numbers)));
      case 4:
        return with(any(places_.names), any(theirs.names));
      case 5:
        return with(any(places_.callees), any(theirs.callees));
      case 6:
        return with_declared_callee();
      case 7:
        return with(any(places_.operands), any(random_() % 2 == 0 ? values : numbers));
      case 8:
        return with(any(places_.operands), any(theirs.operands));
      case 9:
      case 10:
        return with_operator(any(random_() % 2 == 0 ? numbers : theirs.operands));
      case 11:
        return with_wrapper();
      case 12:
        return random_() % 2 == 0 ? with_argument(any(theirs.operands)) : without_argument();
      case 13:
        return with(any(places_.lines), "");
      default:
        return with_lines(theirs.lines);
    }
  }

 private:
  template <typename Items>
  std::string_view any(const Items& items) {
    return items.empty() ? text_.substr(0, 0) : std::string_view(items[random_() % items.size()]);
  }

  size_t offset_of(std::string_view place) const { return place.data() - text_.data(); }

  std::string with(std::string_view place, std::string_view replacement) const {
    return std::string(text_).replace(offset_of(place), place.size(), replacement);
  }

  // A size must change wherever it is written, or the first mismatch hides the rest.
  std::string with_each(std::string_view numeral, std::string_view replacement) const {
    std::string result(text_);
    for (auto each = places_.numerals.rbegin(); each != places_.numerals.rend(); ++each) {
      if (*each == numeral) result.replace(offset_of(*each), each->size(), replacement);
    }
    return result;
  }

  std::string with_declared_callee() {
    static const std::vector<std::string> declared = declared_names();
    const std::string_view callee = any(places_.callees);
    std::string_view other = any(declared);
    for (int tries = 0; tries < 8 && other.substr(0, 2) != callee.substr(0, 2); ++tries)
      other = any(declared);
    return with(callee, other);
  }

  std::string with_operator(std::string_view other) {
    const std::string_view operand = any(places_.operands);
    const bool is_left = random_() % 4 > 0;
    return with(operand, fmt::format("({}) {} ({})", is_left ? operand : other, any(operators),
                                     is_left ? other : operand));
  }

  std::string with_wrapper() {
    const std::string_view operand = any(places_.operands);
    std::string wrapped;
    for (const char& byte : any(wrappers))
      wrapped += byte == '$' ? operand : std::string_view(&byte, 1);
    return with(operand, wrapped);
  }

  std::string with_argument(std::string_view argument) {
    const std::string_view operand = any(places_.operands);
    return with(operand, fmt::format("{}, {}", operand, argument));
  }

  std::string without_argument() {
    const std::string_view operand = any(places_.operands);
    const bool has_comma = text_.substr(offset_of(operand) + operand.size()).starts_with(',');
    return with(text_.substr(offset_of(operand), operand.size() + (has_comma ? 1 : 0)), "");
  }

  // A line with its body, at the indentation of the line that it is put before.
  std::string with_lines(const Words& lines) {
    if (lines.empty()) return std::string(text_);
    const auto depth = [](std::string_view line) {
      return std::min(line.find_first_not_of(' '), line.size());
    };
    const std::string_view next = any(places_.lines);
    const size_t first = random_() % lines.size();
    std::string copy;
    for (size_t index = first; index < lines.size(); ++index) {
      if (index > first && depth(lines[index]) <= depth(lines[first])) break;
      copy.append(depth(next), ' ') += lines[index].substr(depth(lines[first]));
    }
    return with(next.substr(0, 0), copy);
  }

  std::string_view text_;
  Places places_;
  std::mt19937 random_;
};

std::string_view as_text(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

size_t write(std::string_view text, uint8_t* data, size_t most_size) {
  return std::ranges::copy(text.substr(0, most_size), data).out - data;
}

}  // namespace
}  // namespace tvmscript::fuzz

using namespace tvmscript::fuzz;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most_size,
                                          unsigned seed) {
  if (size == 0 || seed % 8 == 0) return LLVMFuzzerMutate(data, size, most_size);
  const std::string_view text = as_text(data, size);
  std::string changed = Mutator(text, seed).changed(text);
  // The last byte chooses the settings of `pipeline`.
  if (seed % 32 == 1) (changed += "\n#") += static_cast<char>(seed / 32);
  return write(changed, data, most_size);
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* other,
                                            size_t other_size, uint8_t* result, size_t most_size,
                                            unsigned seed) {
  const std::string_view text = as_text(data, size);
  return write(Mutator(text, seed).changed(as_text(other, other_size)), result, most_size);
}
