// Reads a notebook as a stream of JSON events, so that outputs are never stored or rewritten.
#include "grammar/regions/notebook.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "grammar/characters.h"
#include "grammar/regions/embedding.h"

namespace tvmscript::grammar {
namespace {

using Json = nlohmann::json;

// Tells how far the JSON parser has read, which its events do not.
struct WatchedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at = nullptr;
  uint32_t* count = nullptr;

  reference operator*() const { return *at; }
  WatchedIterator& operator++() {
    ++at;
    ++*count;
    return *this;
  }
  friend bool operator==(WatchedIterator, WatchedIterator) = default;
};

class Reader final : public nlohmann::json_sax<Json> {
 public:
  explicit Reader(std::string_view json) : json_(json) {}

  std::vector<Cell> read() && {
    const char* first = json_.data();
    Json::sax_parse(WatchedIterator{first, &offset_},
                    WatchedIterator{first + json_.size(), &offset_}, this);
    if (!has_cells_)
      throw HostError("it has no list of cells; only notebooks of format 4 can be read");
    return is_python_ ? std::move(cells_) : std::vector<Cell>();
  }

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }

  bool key(string_t& name) override {
    path_.back() = name;
    last_quote_end_ = offset_;
    return true;
  }

  bool string(string_t& value) override {
    const Range range{static_cast<uint32_t>(json_.find('"', last_quote_end_)), offset_};
    last_quote_end_ = offset_;
    if (is_at({"cells", item, "source"})) cell_ = {.number = cell_.number, .source = range};
    if (is_at({"cells", item, "source"}) || is_at({"cells", item, "source", item})) {
      cell_.text += value;
      cell_.strings.push_back(range);
    } else if (is_at({"cells", item, "cell_type"})) {
      is_code_ = value == "code";
    } else if (is_at({"metadata", "kernelspec", "language"}) ||
               is_at({"metadata", "language_info", "name"})) {
      std::transform(value.begin(), value.end(), value.begin(), to_lower);
      is_python_ &= value.empty() || value.find("python") != std::string::npos;
    }
    return true;
  }

  bool start_object(size_t) override {
    if (is_at({"cells", item})) {
      cell_ = {.number = cell_.number + 1};
      is_code_ = false;
    }
    path_.emplace_back();
    return true;
  }

  bool end_object() override {
    path_.pop_back();
    if (is_at({"cells", item}) && is_code_ && !cell_.strings.empty()) cells_.push_back(cell_);
    return true;
  }

  bool start_array(size_t) override {
    has_cells_ |= is_at({"cells"});
    if (is_at({"cells", item, "source"})) cell_ = {.number = cell_.number, .source = {offset_ - 1}};
    path_.emplace_back(item);
    return true;
  }

  bool end_array() override {
    path_.pop_back();
    if (is_at({"cells", item, "source"})) cell_.source.end = offset_;
    return true;
  }

  bool parse_error(size_t position, const std::string&, const Json::exception&) override {
    const std::string_view read = json_.substr(0, std::max<size_t>(position, 1) - 1);
    throw HostError(fmt::format("it is not valid JSON (line {})",
                                std::count(read.begin(), read.end(), '\n') + 1));
  }

 private:
  // Stands in a path for any element of a list. It is not UTF-8, so no key is spelled like it.
  static constexpr std::string_view item = "\xFF";

  bool is_at(std::initializer_list<std::string_view> path) const {
    return std::equal(path.begin(), path.end(), path_.begin(), path_.end());
  }

  std::string_view json_;
  uint32_t offset_ = 0;
  uint32_t last_quote_end_ = 0;
  std::vector<std::string> path_;
  Cell cell_;
  bool is_code_ = false;
  bool has_cells_ = false;
  bool is_python_ = true;
  std::vector<Cell> cells_;
};

std::string_view slice(std::string_view text, uint32_t begin, uint32_t end) {
  return text.substr(begin, end - begin);
}

}  // namespace

std::vector<Cell> read_notebook(std::string_view json) { return Reader(json).read(); }

Edit rewrite_cell(std::string_view json, const Cell& cell, std::string_view text) {
  const std::string_view source = slice(json, cell.source.begin, cell.source.end);
  const bool escapes_unicode = std::all_of(source.begin(), source.end(), is_ascii);
  const auto quoted = [&](std::string_view line) {
    return Json(line).dump(-1, ' ', escapes_unicode);
  };
  if (source.starts_with('"')) return {cell.source, quoted(text)};

  std::unordered_map<std::string, std::string_view> spellings;
  for (const Range string : cell.strings) {
    const std::string_view spelling = slice(json, string.begin, string.end);
    spellings.emplace(Json::parse(spelling).get<std::string>(), spelling);
  }
  // The space between the first two strings, or else that after the bracket.
  const uint32_t gap_end = cell.strings[cell.strings.size() > 1 ? 1 : 0].begin;
  const uint32_t gap_begin = json.find_last_not_of(" \t\r\n", gap_end - 1) + 1;
  Edit edit{{cell.strings.front().begin, cell.strings.back().end}};
  for (uint32_t begin = 0; begin < text.size(); begin = next_line(text, begin)) {
    if (begin > 0) edit.text.append(",").append(slice(json, gap_begin, gap_end));
    const std::string line(slice(text, begin, next_line(text, begin)));
    const auto known = spellings.find(line);
    edit.text += known != spellings.end() ? std::string(known->second) : quoted(line);
  }
  if (text.empty()) edit.text = quoted(text);
  return edit;
}

}  // namespace tvmscript::grammar
