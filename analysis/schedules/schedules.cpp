// Walks one function of host Python, or the top level, in order, and keeps for each variable the
// schedule, script or block that it surely holds.
#include "analysis/schedules/schedules.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <variant>

#include "analysis/python/bindings.h"
#include "analysis/python/functions.h"
#include "analysis/python/syntax_queries.h"
#include "analysis/python/words.h"
#include "analysis/schedules/schedule.h"
#include "ir/module.h"
#include "ir/tir.h"

namespace tvmscript::analysis::schedules {
namespace {

using grammar::Kind;
using grammar::Node;
using grammar::Statement;
using python::has_word;
using python::is_one_of;

using SharedSchedule = std::shared_ptr<Schedule>;

struct BlockHandle {
  SharedSchedule schedule;
  NestedBlock block;
};

// The result of `get_loops`, on a schedule that has not changed any loop.
struct LoopHandles {
  NestedBlock block;
};

// The first alternative is any other value.
using Tracked = std::variant<std::monostate, Subject, SharedSchedule, BlockHandle, LoopHandles>;

const Script* script_defined_by(std::span<const Script> scripts, Statement statement) {
  const auto found = std::ranges::lower_bound(
      scripts, statement.index(), {}, [](const Script& each) { return each.definition.index(); });
  return found != scripts.end() && found->definition == statement ? &*found : nullptr;
}

// Whether `test` holds of a statement of the block, at any depth, outside scripts.
template <typename Test>
bool any_host_statement(grammar::Block block, std::span<const Script> scripts, const Test& test) {
  for (const Statement statement : block) {
    if (python::is_definition(statement) && script_defined_by(scripts, statement) != nullptr)
      continue;
    if (test(statement) || any_host_statement(statement.body(), scripts, test)) return true;
  }
  return false;
}

bool is_dotted_name(Node node) {
  while (node.is(Kind::attribute)) node = node.value();
  return node.is(Kind::name);
}

// The argument at `position`, else the value of `keyword`.
Node argument_of(Node call, size_t position, std::string_view keyword) {
  for (const Node argument : call.arguments()) {
    if (argument.is(Kind::keyword) ? argument.name().text() == keyword : position-- == 0) {
      return argument.is(Kind::keyword) ? argument.value() : argument;
    }
  }
  return {};
}

// Code under `try` or `with pytest.raises(...)` asks for what may be missing on purpose.
bool expects_errors(Statement header) {
  const std::string_view text = header.line().text();
  return header.header() == Kind::try_header ||
         (header.header() == Kind::with_header &&
          (has_word(text, "raises") || has_word(text, "assertRaises") ||
           has_word(text, "suppress")));
}

class Follower {
 public:
  Follower(const grammar::Document& document, std::span<const Script> scripts,
           const Evaluate& evaluate)
      : document_(document), scripts_(scripts), evaluate_(evaluate) {}

  // `function` is false for the top level.
  void follow_scope(Statement function) {
    variables_.clear();
    scope_ = function ? function.body() : document_.body();
    walk(scope_);
  }

  Result result;
  // For completion: the walk notes what `asked_variable` holds when it comes to `asked_statement`.
  Statement asked_statement;
  std::string_view asked_variable;
  Choices choices;

 private:
  // Statements.

  void walk(grammar::Block block) {
    for (const Statement statement : block) {
      if (statement == asked_statement) note_choices();
      const size_t reported = result.diagnostics.size();
      statement_ = statement;
      if (python::is_definition(statement)) {
        forget_bound_names(statement.node());
      } else if (statement.line().error()) {
        escape_named_in(statement.line().text());
        forget_bound_names(statement.node());
        walk_conditionally(statement);
      } else if (statement.header() == Kind::absent) {
        walk_simple(statement.node());
      } else if (statement.header() != Kind::decorator) {
        walk_compound(statement);
      }
      if (expects_errors(statement)) result.diagnostics.resize(reported);
    }
  }

  void note_choices() {
    const auto found = variables_.find(asked_variable);
    const auto* schedule =
        found != variables_.end() ? std::get_if<SharedSchedule>(&found->second) : nullptr;
    choices = schedule != nullptr ? Choices{(*schedule)->subject.functions, (*schedule)->current}
                                  : Choices();
  }

  void walk_simple(Node root) {
    // In a document, `...` stands for steps that are left out.
    if (root.text() == "...") return escape_all();
    if (!root.is(Kind::assignment) && !root.is(Kind::annotated_assignment)) {
      if (root.is(Kind::delete_statement)) note_stores(root);
      visit_children(root);
      return forget_bound_names(root);
    }
    const Tracked value = visit(root.value());
    note_stores(root);
    forget_bound_names(root);
    for (const Node target : root.targets()) {
      if (const auto* loops = std::get_if<LoopHandles>(&value)) {
        check_unpacking(target, loops->block, result);
      } else if (target.is(Kind::name)) {
        bind(target.text(), value);
      } else {
        escape(value);
      }
    }
  }

  void bind(std::string_view name, const Tracked& value) {
    if (std::holds_alternative<std::monostate>(value)) return;
    variables_[name] = value;
    if (std::holds_alternative<SharedSchedule>(value) && is_captured(name)) escape(value);
  }

  // Whether a function that is defined in this scope may use the variable whenever it is called.
  bool is_captured(std::string_view name) const {
    const Statement owner = scope_.front().parent();
    return any_host_statement(scope_, scripts_, [&](Statement statement) {
      const std::string_view text = statement.line().text();
      if (!has_word(text, name)) return false;
      if (python::starts_with_word(text, "global") || python::starts_with_word(text, "nonlocal")) {
        return true;
      }
      const Statement function = python::owner_of(statement);
      if (function == owner) return false;
      const auto binds = [&](Statement each) {
        return static_cast<bool>(python::binding_of(each, name));
      };
      return !has_word(function.line().text(), name) &&
             !any_host_statement(function.body(), scripts_, binds);
    });
  }

  // `Module["main"] = ...` makes a module differ from its script.
  void note_stores(Node root) {
    for (const Node target : root.targets()) {
      if (target.is(Kind::subscript)) note_changed_module(target.value());
    }
  }

  void note_changed_module(Node node) {
    const Tracked value = resolve(node);
    const auto* subject = std::get_if<Subject>(&value);
    if (subject == nullptr) return escape(value);
    if (subject->module != nullptr) changed_modules_.insert(subject->module);
    // Any other variable may hold the same module.
    std::erase_if(variables_,
                  [](const auto& entry) { return std::holds_alternative<Subject>(entry.second); });
    escape_all();
  }

  void walk_compound(Statement statement) {
    const bool is_loop =
        statement.header() == Kind::for_header || statement.header() == Kind::while_header;
    visit_children(statement.node());
    forget_bound_names(statement.node());
    if (statement.header() == Kind::with_header) return walk(statement.body());
    // A step late in a loop's body comes before the early ones of the next round.
    if (is_loop) rehearse([&] { walk_conditionally(statement); });
    statement_ = statement;
    walk_conditionally(statement);
  }

  // Applies the effects of `action`, and drops what it finds.
  template <typename Action>
  void rehearse(const Action& action) {
    // One rehearsal covers the loops inside it.
    if (is_rehearsing_) return;
    is_rehearsing_ = true;
    Result kept = std::exchange(result, {});
    action();
    result = std::move(kept);
    is_rehearsing_ = false;
  }

  // The body may or may not run. Its steps count, but what it binds or chooses is not known after.
  void walk_conditionally(Statement header) {
    std::vector<std::pair<SharedSchedule, const ir::Function*>> before;
    for (const auto& [name, value] : variables_) {
      if (const auto* schedule = std::get_if<SharedSchedule>(&value)) {
        before.emplace_back(*schedule, (*schedule)->current);
      }
    }
    walk(header.body());
    for (const auto& [schedule, current] : before) {
      if (schedule->current != current) schedule->current = nullptr;
    }
    if (variables_.empty()) return;
    any_host_statement(header.body(), {}, [&](Statement statement) {
      for (const Node name : python::bound_names(statement.node())) {
        // Through a variable that is no longer followed, later steps would go unseen.
        if (const auto entry = variables_.extract(name.text())) escape(entry.mapped());
      }
      return false;
    });
  }

  void forget_bound_names(Node root) {
    if (variables_.empty()) return;
    for (const Node name : python::bound_names(root)) variables_.erase(name.text());
  }

  static void escape(const Tracked& value) {
    if (const auto* schedule = std::get_if<SharedSchedule>(&value)) (*schedule)->escape();
  }

  void escape_all() {
    for (const auto& [name, value] : variables_) escape(value);
  }

  void escape_named_in(std::string_view text) {
    for (const auto& [name, value] : variables_) {
      if (has_word(text, name)) escape(value);
    }
  }

  // Expressions.

  void visit_children(Node node) {
    for (const Node child : node.children()) escape(visit(child));
  }

  Tracked visit(Node node) {
    constexpr int deepest = 200;
    if (depth_ == deepest || node.is(Kind::lambda) || node.is(Kind::generator)) {
      escape_named_in(node.text());
      return {};
    }
    ++depth_;
    Tracked value = visit_kind(node);
    --depth_;
    return value;
  }

  Tracked visit_kind(Node node) {
    switch (node.kind()) {
      case Kind::name: {
        const auto found = variables_.find(node.text());
        return found != variables_.end() ? found->second : Tracked();
      }
      case Kind::call:
        return visit_call(node);
      case Kind::keyword:
        return visit(node.value());
      case Kind::attribute:
        return attribute_of(visit(node.value()), node.name().text());
      case Kind::subscript:
        return visit_subscript(node);
      case Kind::list_comprehension:
      case Kind::set_comprehension:
      case Kind::dictionary_comprehension:
        for (const Node clause : node.clauses()) {
          if (clause.is(Kind::for_clause)) forget_targets(clause.target());
        }
        rehearse([&] { visit_children(node); });
        [[fallthrough]];
      default:
        visit_children(node);
        return {};
    }
  }

  void forget_targets(Node target) {
    std::vector<Node> names;
    python::add_targets(target, names);
    for (const Node name : names) {
      if (const auto entry = variables_.extract(name.text())) escape(entry.mapped());
    }
  }

  static Tracked attribute_of(const Tracked& object, std::string_view name) {
    const auto* schedule = std::get_if<SharedSchedule>(&object);
    if (schedule != nullptr && name == "mod") return (*schedule)->subject;
    if (!is_one_of(name, "trace func_working_on")) escape(object);
    return {};
  }

  Tracked visit_subscript(Node node) {
    const bool is_named = node.index().is(Kind::string);
    const Tracked object = is_named ? resolve(node.value()) : visit(node.value());
    escape(visit(node.index()));
    const auto* subject = std::get_if<Subject>(&object);
    if (subject == nullptr || subject->is_lone_kernel || !is_named) return {};
    // Only what is asked of a schedule is reported.
    const size_t reported = result.diagnostics.size();
    const ir::Function* function = find_function(*subject, node.index(), result);
    result.diagnostics.resize(reported);
    return function != nullptr ? lone_kernel(function, subject->changes) : Tracked();
  }

  // As `visit`, but a name that this scope does not follow is looked up as a script.
  Tracked resolve(Node node) {
    Tracked value = visit(node);
    if (!std::holds_alternative<std::monostate>(value) || !node.is(Kind::name)) return value;
    return subject_of(evaluate_(statement_, node));
  }

  static Tracked lone_kernel(const ir::Function* function, Effect changes) {
    if (function->kind != ir::Function::Kind::tir) return {};
    return Subject{.functions = {{"main", function}}, .is_lone_kernel = true, .changes = changes};
  }

  Tracked subject_of(const Value& value) const {
    const ir::Module* module = value.module();
    const auto script = std::ranges::find_if(scripts_, [&](const Script& each) {
      return module != nullptr ? each.module == module
                               : each.function != nullptr && each.function == value.function();
    });
    if (script == scripts_.end()) return {};
    const bool is_exact =
        !script->has_errors && script->assumptions.empty() && !changed_modules_.contains(module);
    const Effect changes = is_exact ? Effect::none : Effect::adds_blocks;
    if (module == nullptr) return lone_kernel(script->function, changes);
    Subject subject{.module = module, .changes = changes};
    for (const ir::Module::Member& member : module->members) {
      subject.functions.push_back({member.name, member.function});
    }
    return subject;
  }

  Tracked visit_call(Node call) {
    const Node callee = call.callee();
    const std::string_view method = callee.is(Kind::attribute) ? callee.name().text() : "";
    if (is_one_of(method, "update update_func")) {
      note_changed_module(callee.value());
    } else if (!method.empty()) {
      const bool keeps_body = is_one_of(method, "with_attr with_attrs without_attr") &&
                              call.text().find("is_entry_func") == std::string_view::npos;
      Tracked object = keeps_body ? resolve(callee.value()) : visit(callee.value());
      if (const auto* schedule = std::get_if<SharedSchedule>(&object)) {
        return call_method(*schedule, method, call);
      }
      if (keeps_body && std::holds_alternative<Subject>(object)) return object;
    } else {
      escape(visit(callee));
    }
    const Value function = is_dotted_name(callee) ? evaluate_(statement_, callee) : Value();
    const std::string_view path = function.name() != nullptr ? function.name()->path : "";
    if (path.starts_with("tvm.")) {
      if (path.ends_with(".Schedule")) return make_schedule(argument_of(call, 0, "mod"));
      if (path.ends_with(".IRModule")) return make_module(argument_of(call, 0, "functions"));
      if (path.ends_with(".IRModule.from_expr") && call.arguments().size() == 1) {
        return module_from(argument_of(call, 0, "expr"));
      }
    }
    for (const Node argument : call.arguments()) escape(visit(argument));
    return returned_script(python::definition_of(function));
  }

  Tracked make_schedule(Node argument) {
    const Tracked value = resolve(argument);
    const auto* subject = std::get_if<Subject>(&value);
    return subject != nullptr ? std::make_shared<Schedule>(*subject) : Tracked();
  }

  // `IRModule({"name": kernel})`.
  Tracked make_module(Node functions) {
    if (!functions.is(Kind::dictionary)) return {};
    Subject module;
    for (const Node entry : functions.children()) {
      const grammar::Span key =
          entry.is(Kind::pair) ? python::string_contents(entry.key()) : grammar::Span();
      if (!key) return {};
      const Tracked value = resolve(entry.value());
      const auto* kernel = std::get_if<Subject>(&value);
      if (kernel == nullptr || !kernel->is_lone_kernel) return {};
      module.functions.push_back({python::text_of(key), kernel->functions.front().function});
      module.changes = std::max(module.changes, kernel->changes);
    }
    return module;
  }

  // `IRModule.from_expr` names the kernel by its "global_symbol", which `with_attr` may have set.
  Tracked module_from(Node argument) {
    Tracked value = resolve(argument);
    auto* subject = std::get_if<Subject>(&value);
    if (subject == nullptr || !subject->is_lone_kernel) return {};
    subject->is_lone_kernel = subject->has_known_names = false;
    return value;
  }

  // The script that a factory makes, if it has one `return` and that names a script of its own.
  Tracked returned_script(Statement factory) const {
    if (!factory || &factory.document() != &document_) return {};
    std::vector<Statement> returns;
    any_host_statement(factory.body(), scripts_, [&](Statement statement) {
      if (python::starts_with_word(statement.line().text(), "return") &&
          python::owner_of(statement) == factory) {
        returns.push_back(statement);
      }
      return false;
    });
    const Node name = returns.size() == 1 ? returns.front().node().value() : Node();
    Tracked script = name.is(Kind::name) ? subject_of(evaluate_(returns.front(), name)) : Tracked();
    // The factory may have changed a module in place.
    auto* subject = std::get_if<Subject>(&script);
    if (subject != nullptr && subject->module != nullptr &&
        any_host_statement(factory.body(), scripts_, [&](Statement statement) {
          return statement != returns.front() && has_word(statement.line().text(), name.text());
        })) {
      subject->changes = Effect::adds_blocks;
    }
    return script;
  }

  Tracked call_method(const SharedSchedule& schedule, std::string_view method, Node call) {
    // Python evaluates the arguments first, and they may be steps themselves.
    std::vector<Node> block_names;
    Tracked block;
    size_t position = 0;
    const ir::Function* function = schedule->current;
    for (const Node argument : call.arguments()) {
      const bool is_keyword = argument.is(Kind::keyword);
      const Node value = is_keyword ? argument.value() : argument;
      const Argument kind =
          argument_kind(method, position++, is_keyword ? argument.name().text() : "");
      const Tracked tracked = visit(value);
      escape(tracked);
      if (value.is(Kind::starred) || value.is(Kind::double_starred)) function = nullptr;
      if (kind == Argument::function && !value.is(Kind::none_literal)) {
        function = find_function(schedule->subject, value, result);
      } else if (kind == Argument::block && value.is(Kind::list)) {
        for (const Node item : value.children()) block_names.push_back(item);
      } else if (kind == Argument::block) {
        block_names.push_back(value);
        block = tracked;
      }
    }
    for (const Node name : block_names) {
      if (auto found = find_block(document_, schedule->subject, function, name, result)) {
        block = BlockHandle{schedule, std::move(*found)};
      }
    }
    schedule->apply(effect_of(method));
    if (method == "work_on") schedule->current = function;
    if (method == "copy") return std::make_shared<Schedule>(*schedule);
    if (gets_block(method)) return block;
    const auto* handle = std::get_if<BlockHandle>(&block);
    const bool has_written_loops = method == "get_loops" && handle != nullptr &&
                                   handle->schedule == schedule &&
                                   schedule->subject.changes == Effect::none;
    return has_written_loops ? LoopHandles{handle->block} : Tracked();
  }

  const grammar::Document& document_;
  std::span<const Script> scripts_;
  const Evaluate& evaluate_;

  grammar::Block scope_;
  Statement statement_;
  std::map<std::string_view, Tracked> variables_;
  std::set<const ir::Module*> changed_modules_;
  int depth_ = 0;
  bool is_rehearsing_ = false;
};

}  // namespace

Result follow(const grammar::Document& document, std::span<const Script> scripts,
              const Evaluate& evaluate) {
  const auto may_have_kernel = [](const Script& script) {
    if (script.module == nullptr) {
      return script.function != nullptr && script.function->kind == ir::Function::Kind::tir;
    }
    return std::ranges::any_of(script.module->members, [](const ir::Module::Member& member) {
      return member.function != nullptr && member.function->kind == ir::Function::Kind::tir;
    });
  };
  if (std::ranges::none_of(scripts, may_have_kernel)) return {};
  std::vector<std::string_view> constructors;  // "Schedule", and what imports rename it to
  std::vector<Statement> functions;
  any_host_statement(document.body(), scripts, [&](Statement statement) {
    const bool names_class = has_word(statement.line().text(), "Schedule");
    if (names_class && constructors.empty()) constructors.emplace_back("Schedule");
    if (names_class && statement.node().is(Kind::import_from)) {
      for (const Node alias : statement.node().aliases()) {
        if (alias.name().text() == "Schedule" && alias.renaming()) {
          constructors.push_back(alias.renaming().text());
        }
      }
    }
    const auto is_named = [&](std::string_view name) {
      return has_word(statement.line().text(), name);
    };
    if (std::ranges::none_of(constructors, is_named)) return false;
    const Statement function = python::owner_of(statement);
    if (python::is_function(function) &&
        std::ranges::find(functions, function) == functions.end()) {
      functions.push_back(function);
    }
    return false;
  });
  if (constructors.empty()) return {};
  Follower follower(document, scripts, evaluate);
  // The top level comes first, since it may change a module that a function schedules.
  follower.follow_scope({});
  for (const Statement function : functions) follower.follow_scope(function);
  return std::move(follower.result);
}

constexpr std::string_view class_word = "Schedule";

bool may_make_one(Statement statement) {
  return statement.line().text().find(class_word) != std::string_view::npos;
}

bool may_have_one(const grammar::Document& document) {
  return document.text().find(class_word) != std::string_view::npos;
}

Choices choices_at(Statement statement, std::string_view variable, std::span<const Script> scripts,
                   const Evaluate& evaluate) {
  Follower follower(statement.document(), scripts, evaluate);
  follower.asked_statement = statement;
  follower.asked_variable = variable;
  follower.follow_scope(python::owner_of(statement));
  return std::move(follower.choices);
}

}  // namespace tvmscript::analysis::schedules
