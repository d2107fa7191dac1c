// TVM's final check of a kernel: every variable and buffer is used only where it is defined.
#include "analysis/tir/well_formed.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "analysis/python/session.h"
#include "analysis/tir/builder.h"
#include "analysis/tir/rules.h"

namespace tvmscript::analysis::tir {
namespace {

using grammar::Node;
using grammar::Span;
using ir::Version;
using ScalarKind = ir::Scalar::Kind;

Span find_name(Node node, std::string_view name, Span within) {
  for (; node.is(grammar::Kind::binary); node = node[0]) {
    if (const Span found = find_name(node[1], name, within)) return found;
  }
  const Span span = node.span();
  if (node.is(grammar::Kind::name)) {
    return node.text() == name && span.begin >= within.begin && span.end <= within.end ? span
                                                                                       : Span();
  }
  for (const Node child : node.children()) {
    if (const Span found = find_name(child, name, within)) return found;
  }
  return {};
}

// Variables keep no record of their uses, so a use is looked for in the syntax around it.
Span locate(std::string_view name, Span around) {
  if (!around) return around;
  const Node root = around.line->root();
  Span found = find_name(root, name, around);
  if (!found) found = find_name(root, name, root.span());
  return found ? found : around;
}

bool holds_opaque_statement(const ir::Statements& statements) {
  bool found = false;
  ir::for_each_statement(statements, [&](const ir::Statement& statement) {
    found |= statement.is(ir::Statement::Kind::opaque);
  });
  return found;
}

// Whether nothing that is not followed can have given a declared symbol its value, by matching a
// buffer to a handle or by standing for one of its dimensions.
bool are_symbols_accounted_for(const FunctionBuilder& builder) {
  bool is_clear = !builder.is_uncertain;
  const auto look_at = [&](const ir::Buffer& buffer) {
    is_clear &= buffer.has_rank;
    ir::for_each_scalar(buffer, [&](const ir::Scalar* part) { is_clear &= !part->is_opaque; });
  };
  for (const ir::Parameter& parameter : builder.function.parameters) {
    if (parameter.buffer != nullptr) look_at(*parameter.buffer);
    is_clear &= parameter.buffer != nullptr || !parameter.variable->dtype.is_handle();
  }
  ir::for_each_statement(builder.function.body, [&](const ir::Statement& statement) {
    if (const auto* block = statement.as<ir::Block>()) {
      for (const ir::MatchedBuffer& match : block->matches) look_at(*match.buffer);
    }
  });
  return is_clear;
}

class Verifier {
 public:
  Verifier(Context& context, bool has_errors)
      : context_(context),
        has_errors_(has_errors),
        is_certain_(!context.tir->is_uncertain && !context.has_unknowns()),
        are_symbols_certain_(is_certain_ || are_symbols_accounted_for(*context.tir)),
        is_dump_(context.session.is_dump) {}

  void check(const ir::PrimFunction& function) {
    for (const ir::Scalar* symbol : function.host_symbols) define(symbol);
    for (const ir::Parameter& parameter : function.parameters) define(parameter.variable);
    for (const ir::Parameter& parameter : function.parameters) {
      if (parameter.buffer != nullptr) define_by_matching(*parameter.buffer);
    }
    for (const ir::Parameter& parameter : function.parameters) {
      if (parameter.buffer != nullptr) declare(*parameter.buffer);
    }
    check(function.body);
  }

 private:
  void define(const void* node) {
    if (defined_.insert(node).second) trail_.push_back(node);
  }

  // From 0.26 a dimension such as `n + 1` defines its symbols too.
  void define_by_matching(const ir::Buffer& buffer) {
    define(buffer.data);
    ir::for_each_scalar(buffer, [&](const ir::Scalar* part) {
      ir::for_each_node(part, [&](const ir::Scalar* node) {
        if (node->is(ScalarKind::variable) && (node == part || context_.version >= Version::v26))
          define(node);
      });
    });
  }

  void declare(const ir::Buffer& buffer, bool owns_memory = true, bool is_view = false) {
    if (owns_memory) define(buffer.data);
    // `SplitHostDevice` leaves the extents of views free.
    if (!is_dump_ || !is_view)
      ir::for_each_scalar(buffer, [&](const ir::Scalar* part) { use(part, buffer.span); });
    define(&buffer);
  }

  bool is_new_mistake(const void* node) { return reported_.insert(node).second; }

  void report_outer_loop(const ir::Scalar* variable, Span where) {
    const Span span = locate(variable->text, where);
    const ir::Block& block = *blocks_.back();
    const auto axis = std::find_if(block.axes.begin(), block.axes.end(),
                                   [&](const ir::Axis& other) { return other.value == variable; });
    const std::string_view name = axis != block.axes.end() ? axis->variable->text : "";
    Diagnostic& diagnostic =
        context_.report(rules::loop_variable_in_block, span,
                        fmt::format(R"(`{}` belongs to a loop outside the block "{}"; {})",
                                    variable->text, block.name,
                                    name.empty() ? "bind it to an axis of the block"
                                                 : fmt::format("use its axis `{}`", name)));
    if (!name.empty() && span != where)
      diagnostic.fix(fmt::format("Use `{}`", name), {span, std::string(name)});
  }

  // What is opaque elsewhere in the kernel does not change the regions of this block.
  bool is_inference_certain() const {
    return inferring_ != nullptr && !has_errors_ && !holds_opaque_statement(inferring_->body);
  }

  bool is_surely_unbound(const ir::Scalar* variable) const {
    if (is_certain_) return true;
    if (inferring_ != nullptr) return is_inference_certain() && defines(*inferring_, variable);
    // A variable of the host may stand in an opaque dimension without our seeing it.
    const bool is_own = context_.tir->named_variables.contains(variable) ||
                        (variable->text.empty() && !variable->dtype.is_handle());
    return are_symbols_certain_ && is_own;
  }

  void use_variable(const ir::Scalar* variable, Span where) {
    const auto loop = loop_depths_.find(variable);
    if (loop != loop_depths_.end() && loop->second < blocks_.size()) {
      if (is_new_mistake(variable)) report_outer_loop(variable, where);
      return;
    }
    if (variable->buffer != nullptr && context_.version >= Version::v26)
      return use_buffer(*variable->buffer, where);
    if (defined_.contains(variable) || !is_surely_unbound(variable) || !is_new_mistake(variable))
      return;
    if (inferring_ != nullptr) return report_inferred(variable->text, where);
    if (initialising_ != nullptr && defines(*initialising_, variable))
      return report_nested_init(variable);
    if (entering_ != nullptr &&
        std::ranges::count(entering_->axes, variable, &ir::Axis::variable) != 0) {
      context_.report(rules::invalid_block_axis, locate(variable->text, where),
                      fmt::format("`{}` is an axis of this block, but `T.where` and the values of "
                                  "axes stand outside it; use the loops' variables",
                                  variable->text));
      return;
    }
    const std::string name = variable->text.empty() ? fmt::format("the new variable `T.{}()`",
                                                                  ir::to_string(variable->dtype))
                                                    : fmt::format("`{}`", variable->text);
    context_.report(
        rules::unbound_variable, locate(variable->text, where),
        fmt::format("nothing gives {} a value here: it is no parameter, no dimension of "
                    "a matched buffer and no launched thread",
                    name));
  }

  // TVM 0.23 takes a `T.init` from any depth of its block, and moves it to the top.
  void report_nested_init(const ir::Scalar* variable) {
    if (!is_new_mistake(initialising_)) return;
    context_
        .report(rules::misplaced_call, initialising_->init_span,
                fmt::format(R"(`T.init` runs before the whole body of the block "{}", where `{}` )"
                            "has no value; put the block inside the loops, with an axis for each",
                            initialising_->name, variable->text))
        .note(variable->span, fmt::format("`{}` gets its value here", variable->text));
  }

  static bool defines(const ir::Block& block, const ir::Scalar* variable) {
    bool found = false;
    ir::for_each_statement(block.body, [&](const ir::Statement& statement) {
      if (const auto* loop = statement.as<ir::Loop>()) found |= loop->variable == variable;
      if (const auto* binding = statement.as<ir::Bind>()) found |= binding->variable == variable;
    });
    return found;
  }

  void report_inferred(std::string_view name, Span where) {
    context_.report(
        rules::undeclared_buffer, locate(name, where),
        fmt::format(
            R"(the inferred regions of the block "{}" would name `{}`, which exists only inside it; )"
            "give `T.reads` and `T.writes`, or use {}",
            inferring_->name, name,
            context_.version >= Version::v25 ? "`T.let` or `T.sblock_alloc_buffer`"
                                             : "a block allocation"));
  }

  void use_buffer(const ir::Buffer& buffer, Span where) {
    if (context_.version == Version::v23 || (is_dump_ && context_.version <= Version::v25)) {
      // No declaration is needed yet, only the buffer's parts. `StorageRewrite` relies on that
      // longer.
      if (!defined_.contains(&buffer)) {
        use(buffer.data, where);
        ir::for_each_scalar(buffer, [&](const ir::Scalar* part) { use(part, where); });
      }
      return;
    }
    if (defined_.contains(&buffer)) return;
    const bool is_inner = inferring_ != nullptr && declares(*inferring_, buffer);
    if (!(is_certain_ || (is_inner && is_inference_certain())) || !is_new_mistake(&buffer)) return;
    if (is_inner) return report_inferred(buffer.name, where);
    context_
        .report(rules::undeclared_buffer, locate(buffer.name, where),
                fmt::format("the buffer `{}` is not declared here; use `T.decl_buffer` to declare "
                            "one over existing memory",
                            buffer.name))
        .note(buffer.span, "it is made here");
  }

  static bool declares(const ir::Block& block, const ir::Buffer& buffer) {
    bool found = false;
    ir::for_each_statement(block.body, [&](const ir::Statement& statement) {
      if (const auto* allocation = statement.as<ir::Allocation>())
        found |= allocation->buffer == &buffer;
      if (const auto* declaration = statement.as<ir::Declaration>())
        found |= declaration->buffer == &buffer;
    });
    return found;
  }

  void use(const ir::Scalar* scalar, Span where) {
    if (!scalar->is_symbolic) return;
    if (scalar->is(ScalarKind::variable)) return use_variable(scalar, where);
    if (scalar->is(ScalarKind::let)) define(scalar->operands[0]);
    if (scalar->is(ScalarKind::load)) {
      if (scalar->span) where = scalar->span;
      use_buffer(*scalar->buffer, where);
    }
    // `LowerCrossThreadReduction` names the threads by their loops' variables.
    const bool names_threads = is_dump_ && scalar->is_call("tvm_thread_allreduce");
    for (const ir::Scalar* operand : scalar->operands) {
      if (!names_threads || !loop_depths_.contains(operand)) use(operand, where);
    }
  }

  void use(const ir::Region& region) {
    use_buffer(*region.buffer, region.span);
    for (const ir::Extent& extent : region.extents) {
      use(extent.min, region.span);
      use(extent.extent, region.span);
    }
  }

  void use_regions(const ir::Block& block, bool are_declared) {
    // Passes list what a block itself defines.
    if (is_dump_ && are_declared) return;
    inferring_ = are_declared ? nullptr : &block;
    for (const auto& [regions, is_declared] :
         {std::pair{&block.reads, block.declares_reads}, {&block.writes, block.declares_writes}}) {
      if (is_declared != are_declared) continue;
      for (const ir::Region& region : *regions) use(region);
    }
    inferring_ = nullptr;
  }

  void check_block(const ir::Block& block) {
    // The values of the axes and the predicate stand outside the block, where no axis is defined.
    entering_ = &block;
    for (const ir::Axis& axis : block.axes) use(axis.value, axis.span);
    if (block.value != nullptr) use(block.value, context_.tir->predicate_spans[&block]);
    entering_ = nullptr;
    for (const ir::Axis& axis : block.axes) {
      use(axis.domain.min, axis.span);
      use(axis.domain.extent, axis.span);
      define(axis.variable);
    }
    for (const ir::Buffer* buffer : block.allocations) declare(*buffer);
    if (!block.axes.empty()) blocks_.push_back(&block);
    for (const ir::MatchedBuffer& match : block.matches) {
      use(match.source);
      define_by_matching(*match.buffer);
      define(match.buffer);
    }
    use_regions(block, true);
    const ir::Block* const outer = std::exchange(initialising_, &block);
    check(block.init);
    initialising_ = outer;
    check(block.body);
    // Last, so that a mistake in the body is reported where it is written.
    use_regions(block, false);
    if (!block.axes.empty()) blocks_.pop_back();
  }

  void check_nested(const ir::Statement& statement) {
    const size_t mark = trail_.size();
    if (const auto* block = statement.as<ir::Block>()) {
      check_block(*block);
    } else {
      if (const auto* launch = statement.as<ir::Launch>()) define(launch->variable);
      if (const auto* realization = statement.as<ir::Realization>())
        define(realization->region.buffer->data);
      const auto* loop = statement.as<ir::Loop>();
      if (loop != nullptr) {
        define(loop->variable);
        loop_depths_[loop->variable] = blocks_.size();
      }
      check(statement.body);
      if (loop != nullptr) loop_depths_.erase(loop->variable);
      if (const auto* branch = statement.as<ir::Branch>()) check(branch->alternative);
    }
    forget_to(mark);
  }

  void define_results(const ir::Statement& statement) {
    if (const auto* binding = statement.as<ir::Bind>()) define(binding->variable);
    if (const auto* allocation = statement.as<ir::Allocation>()) declare(*allocation->buffer);
    if (const auto* allocation = statement.as<ir::RawAllocation>()) define(allocation->variable);
    if (const auto* declaration = statement.as<ir::Declaration>()) {
      declare(*declaration->buffer, declaration->buffer->data != declaration->value, true);
    }
    if (const auto* ids = statement.as<ir::ScopeIds>()) {
      for (const ir::Scalar* variable : ids->variables) define(variable);
    }
  }

  void check(const ir::Statements& statements) {
    const size_t mark = trail_.size();
    for (const ir::Statement* statement : statements) {
      if (const auto* annotation = statement->as<ir::Annotation>()) {
        use(annotation->value, statement->span);
        define_annotated(*annotation);
      } else if (!statement->is(ir::Statement::Kind::block)) {
        ir::for_each_scalar(*statement,
                            [&](const ir::Scalar* scalar) { use(scalar, statement->span); });
      }
      define_results(*statement);
      check_nested(*statement);
    }
    forget_to(mark);
  }

  // Some attributes define the variable or the buffer that they are about.
  void define_annotated(const ir::Annotation& annotation) {
    ir::for_each_scalar(annotation.subject, [&](const ir::Scalar* scalar) {
      if (scalar->is(ScalarKind::variable)) define(scalar);
      if (scalar->is(ScalarKind::reference) && scalar->buffer != nullptr) {
        define_by_matching(*scalar->buffer);
        define(scalar->buffer);
      }
    });
  }

  void forget_to(size_t mark) {
    for (; trail_.size() > mark; trail_.pop_back()) defined_.erase(trail_.back());
  }

  Context& context_;
  bool has_errors_;
  bool is_certain_;
  bool are_symbols_certain_;
  bool is_dump_;
  std::unordered_set<const void*> defined_;
  std::vector<const void*> trail_;
  std::unordered_set<const void*> reported_;
  // How many blocks with axes stood around each open loop.
  std::unordered_map<const ir::Scalar*, size_t> loop_depths_;
  std::vector<const ir::Block*> blocks_;
  const ir::Block* inferring_ = nullptr;
  const ir::Block* entering_ = nullptr;
  const ir::Block* initialising_ = nullptr;
};

}  // namespace

void check_well_formed(Context& context, bool has_errors) {
  Verifier(context, has_errors).check(context.tir->function);
}

}  // namespace tvmscript::analysis::tir
