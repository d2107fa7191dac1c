// Counting bindings in the order that TVM's parser makes them.
#include "printer/relax/temporaries.h"

#include <fmt/core.h>

namespace tvmscript::printer {
namespace {

using ExpressionKind = ir::Expression::Kind;

class Counter {
 public:
  std::unordered_map<const ir::Expression*, std::string> names;

  void count(const ir::Body& body) {
    for (const ir::BindingBlock& block : body.blocks) {
      // A condition's temporaries stand before the `if`, but are made after its branches.
      std::vector<const ir::Binding*> waiting;
      for (const ir::Binding& binding : block.bindings) {
        if (binding.value->is(ExpressionKind::branch)) {
          count_all_but(waiting, binding.value->index);
          count(*binding.value->then_body);
          count(*binding.value->else_body);
        }
        waiting.push_back(&binding);
      }
      count_all_but(waiting, 0);
    }
  }

 private:
  void count_all_but(std::vector<const ir::Binding*>& waiting, size_t kept) {
    const auto end = waiting.end() - static_cast<ptrdiff_t>(std::min(kept, waiting.size()));
    std::for_each(waiting.begin(), end, [this](const ir::Binding* binding) { count(*binding); });
    waiting.erase(waiting.begin(), end);
  }

  // Named bindings use up a number too.
  void count(const ir::Binding& binding) {
    if (binding.value->is(ExpressionKind::function) &&
        static_cast<const ir::RelaxFunction*>(binding.value->function)->is_recursive) {
      return;
    }
    const bool is_dataflow = binding.variable->is_dataflow;
    const int number = is_dataflow ? dataflow_count_++ : other_count_++;
    if (!binding.variable->text.empty()) return;
    const std::string_view stem = is_dataflow ? "lv" : "gv";
    names[binding.variable] = number == 0 ? std::string(stem) : fmt::format("{}{}", stem, number);
  }

  int dataflow_count_ = 0;
  int other_count_ = 0;
};

}  // namespace

std::unordered_map<const ir::Expression*, std::string> name_temporaries(const ir::Body& body) {
  Counter counter;
  counter.count(body);
  return std::move(counter.names);
}

}  // namespace tvmscript::printer
