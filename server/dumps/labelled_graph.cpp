// Labels the steps of a function so that they can be compared with another's.
#include "server/dumps/labelled_graph.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "ir/structure.h"

namespace tvmscript::server::dumps {
namespace {

using ExpressionKind = ir::Expression::Kind;

int number_of(Numbers& numbers, const std::string& text) {
  return numbers.try_emplace(text, static_cast<int>(numbers.size())).first->second;
}

// Leaves variables out, as the flow has them, and the places of constants in metadata, which shift.
class Labeller : public ir::StructureWriter {
 public:
  Labeller(const Flow& flow, const Renames& renames, const SymbolNames& symbols, Numbers& numbers)
      : StructureWriter(flow.member().translation),
        flow_(flow),
        renames_(renames),
        symbols_(symbols),
        numbers_(numbers) {}

  int label(const Step& step) {
    write_number(step.binding == nullptr ? 0 : (step.binding->is_match_cast ? 1 : 2));
    if (step.is_parameter() || step.value->is(ExpressionKind::branch) ||
        step.value->is(ExpressionKind::function)) {
      write(step.operation());
    } else if (is_unread(step.value)) {
      const auto rename = [&](std::string_view name) {
        const auto has_name = [&](int input) { return flow_.name(input) == name; };
        return std::string(std::ranges::any_of(step.inputs, has_name) ? "" : name);
      };
      spell(node_of(step.value->span), rename, bytes);
    } else {
      write(step.value);
    }
    return take_number();
  }

  int type(const ir::Type* type) {
    const auto [entry, is_new] = types_.try_emplace(type);
    if (is_new) {
      write(type);
      entry->second = take_number();
    }
    return entry->second;
  }

 private:
  int take_number() {
    const int number = number_of(numbers_, bytes);
    bytes.clear();
    return number;
  }

  void write_variable(const ir::Expression* /*variable*/) override {}

  void write_symbol(const ir::Scalar* symbol) override {
    if (flow_.find(symbol)) return;
    const auto renamed = symbols_.find(symbol);
    write(renamed != symbols_.end() ? renamed->second : symbol->text);
  }

  void write_constant(const ir::Expression* constant) override {
    if (constant->text.empty()) StructureWriter::write_constant(constant);
  }

  void write_global(const ir::Expression* global) override {
    write(compared_name(flow_.member(), global->text, renames_));
  }

  const Flow& flow_;
  const Renames& renames_;
  const SymbolNames& symbols_;
  Numbers& numbers_;
  std::unordered_map<const ir::Type*, int> types_;
};

// TVM names a kernel after its operators: R.matmul and R.astype become `fused_matmul1_cast`.
std::vector<int> words_of(const Step& step, Numbers& numbers) {
  static const std::map<std::string_view, std::string_view> kernel_names = {
      {"astype", "cast"}, {"permute_dims", "transpose"}, {"concat", "concatenate"}};
  static const std::set<std::string_view> fillers = {"", "fused", "relax", "tir", "nn", "te"};
  const ir::Expression* callee = step.callee();
  if (callee == nullptr &&
      (step.binding == nullptr || !step.value->is(ExpressionKind::operator_call)))
    return {};
  std::string name(callee != nullptr ? callee->text : step.value->text);
  if (name.ends_with("alloc_tensor") || name.ends_with("alloc_storage")) return {};
  for (const auto& [operator_name, kernel_name] : kernel_names) {
    const size_t at = name.find(operator_name);
    if (at != std::string::npos && name.find(kernel_name) == std::string::npos)
      name.replace(at, operator_name.size(), kernel_name);
  }
  std::vector<int> words;
  for (size_t begin = 0; begin < name.size();) {
    const size_t end = std::min(name.find_first_of("_.", begin), name.size());
    std::string word = name.substr(begin, end - begin);
    word.erase(word.find_last_not_of("0123456789") + 1);
    if (!fillers.contains(word)) words.push_back(number_of(numbers, word));
    begin = end + 1;
  }
  return words;
}

}  // namespace

LabelledGraph::LabelledGraph(const Flow& flow, const Renames& renames, const SymbolNames& symbols,
                             Numbers& numbers)
    : flow(flow), visits_(flow.size()) {
  Labeller labeller(flow, renames, symbols, numbers);
  std::unordered_map<int, int> titles;
  vertices.reserve(flow.size());
  for (const Step& step : flow.steps()) {
    const int label = labeller.label(step);
    const auto [title, is_new] = titles.try_emplace(label);
    if (is_new) {
      title->second = number_of(numbers, step.title());
      words_by_title_[title->second] = words_of(step, numbers);
    }
    const bool is_constant =
        step.binding != nullptr &&
        std::ranges::all_of(step.inputs, [&](int input) { return vertices[input].is_constant; });
    // What a function returns has the types of other steps, so it cannot differ by itself.
    const int type = step.variable != nullptr ? labeller.type(step.type) : 0;
    vertices.push_back({label, title->second, type, unmatched, is_constant});
  }
}

std::optional<Cone> LabelledGraph::cone(int root) const {
  constexpr size_t most_steps = 64;
  Cone cone{.steps = {root}};
  ++visit_;
  for (size_t next = 0; next < cone.steps.size(); ++next) {
    for (const int input : flow[cone.steps[next]].inputs) {
      if (std::exchange(visits_[input], visit_) == visit_) continue;
      if (!is_matched(input)) {
        cone.steps.push_back(input);
      } else if (!vertices[input].is_constant) {
        cone.sources.push_back(input);
      }
      if (cone.steps.size() + cone.sources.size() > 2 * most_steps) return std::nullopt;
    }
    if (cone.steps.size() > most_steps) return std::nullopt;
  }
  std::ranges::sort(cone.sources);
  return cone;
}

std::vector<int> LabelledGraph::words(const Cone& cone) const {
  std::vector<int> all;
  for (const int step : cone.steps) {
    const std::vector<int>& own = words_by_title_.at(vertices[step].title);
    all.insert(all.end(), own.begin(), own.end());
  }
  std::ranges::sort(all);
  return all;
}

}  // namespace tvmscript::server::dumps
