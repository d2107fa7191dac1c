// `CompareBeforeAfter` made fixtures of a class's `before`, `expected` and `transform`, and gave it
// a test. The class now says so itself.
#include <array>

#include "analysis/migration/test_file.h"
#include "analysis/python/bindings.h"
#include "analysis/python/outline.h"

namespace tvmscript::analysis::migration {
namespace {

constexpr std::string_view compare_change = "CompareBeforeAfter was removed in TVM 0.24";

enum class Form : uint8_t {
  fixture,
  method,
  bare_kernel,  // a function without `self`, which was parsed when its test ran
  bare_module,  // a class without a decorator
  script,
  assigned,
  alias,  // `expected = before`
};

struct Member {
  Statement statement;
  Node name;
  Form form = Form::assigned;
};

// One of the three parts of a test, in all the classes of a family.
struct Role {
  std::string_view name;
  std::string_view spellings;
  std::vector<Member> members;
  bool is_fixture = false;  // else the test reads an attribute
};

// A class that derives from `CompareBeforeAfter` itself, with its subclasses.
class Family {
 public:
  Family(TestFile& file, Statement first, const Binding& root)
      : file_(file), rewriter_(file.rewriter), first_(first), root_(root) {}

  void add(Statement definition, Statement base) {
    const auto inherited = unchecked_.find(base ? base.index() : definition.index());
    bool is_unchecked = inherited != unchecked_.end() && inherited->second;
    for (const Statement statement : definition.body()) {
      const std::vector<Node> bound = python::bound_names(statement.node());
      if (bound.size() != 1) continue;
      const std::string_view name = bound.front().text();
      if (name == "check_well_formed")
        is_unchecked = !statement.node().back().is(Kind::true_literal);
      has_test_ |= name == "test_compare" && definition == first_;
      for (Role& role : roles_) {
        if (is_one_of(name, role.spellings)) {
          role.members.push_back({statement, bound.front(), form_of(statement)});
        } else if (takes(statement, role.name) && takes(statement, "self")) {
          role.is_fixture = true;
          if (&role == &transform()) users_of_transform_.push_back(bound.front());
        }
      }
    }
    unchecked_[definition.index()] = is_unchecked;
  }

  void rewrite() {
    // The classes that supply the rest would be in other files.
    if (std::ranges::any_of(roles_, [](const Role& role) { return role.members.empty(); })) return;
    const auto margin = file_.margin_of(first_.body().front());
    if (!margin) return;
    for (Role& role : roles_) choose_form(role);
    if (spell("tvm").empty() || (needs_pytest() && spell("pytest").empty())) return;

    const Node header = first_.node();
    file_.remove_use(header.bases()[0], root_);
    const size_t change = rewriter_.change(required, header.name(), std::string(compare_change));
    rewriter_.replace({rewriter_.range(header.name()).end, first_.range().end}, ":");
    for (const Role& role : roles_) {
      for (const Member& member : role.members) {
        if (role.is_fixture && !make_fixture(role, member)) {
          rewriter_.refuse(member.name,
                           fmt::format("{}; make {} a pytest fixture", compare_change, role.name));
          rewriter_.resume(change);
        }
      }
    }
    if (!has_test_) file_.insert_below(first_, test_text(), *margin);
    for (const Node user : users_of_transform_) {
      rewriter_.refuse(user, fmt::format("{}, so transform no longer puts a PrimFunc in a module",
                                         compare_change));
    }
  }

 private:
  Role& before() { return roles_[0]; }
  Role& expected() { return roles_[1]; }
  Role& transform() { return roles_[2]; }

  std::string spell(std::string_view path) { return file_.imports.spell(path, root_, first_); }

  Form form_of(Statement statement) const {
    if (!python::is_definition(statement)) {
      const Node value = statement.node().back();
      if (value.is(Kind::name) && is_one_of(value.text(), "before Before")) return Form::alias;
      const bool is_parameter =
          value.is(Kind::call) &&
          file_.names.resolve(value.callee(), statement).path == "tvm.testing.parameter";
      return is_parameter ? Form::fixture : Form::assigned;
    }
    const grammar::Decorators decorators = statement.decorators();
    if (takes(statement, "self")) {
      const bool is_fixture = std::ranges::any_of(decorators, [](Statement decorator) {
        return python::has_word(decorator.line().text(), "fixture");
      });
      return is_fixture ? Form::fixture : Form::method;
    }
    if (!decorators.empty()) return Form::script;
    return statement.header() == Kind::class_definition ? Form::bare_module : Form::bare_kernel;
  }

  // Attributes stay as they are if all are plain values of one name.
  void choose_form(Role& role) {
    for (const Member& member : role.members) {
      const bool is_value = member.form == Form::script || member.form == Form::assigned ||
                            (member.form == Form::alias && !before().is_fixture);
      role.is_fixture |= !is_value || member.name.text() != role.members.front().name.text();
    }
  }

  bool may_expect_error() {
    return std::ranges::any_of(expected().members, [](const Member& member) {
      return member.form == Form::assigned || member.form == Form::fixture ||
             member.form == Form::method;
    });
  }

  bool needs_pytest() {
    return may_expect_error() || std::ranges::any_of(roles_, &Role::is_fixture);
  }

  std::string fixture_header(const Role& role) {
    return fmt::format("@{}\ndef {}(self):", spell("pytest.fixture"), role.name);
  }

  // Empty if a bare definition cannot be given one.
  std::string decorator_for(const Member& member) {
    if (member.form == Form::bare_module) {
      // Each function was made public, which a decorator would not do.
      for (const Statement function : member.statement.body()) {
        const bool is_bare = python::is_definition(function) && function.decorators().empty();
        if (is_bare || python::has_word(function.line().text(), "private")) return {};
      }
      return spell("tvm.script.ir_module");
    }
    // The helper parsed these with `T` predefined.
    if (with_dialect(file_.names.resolve("T", member.statement).path) != "T") return {};
    return unchecked_.at(member.statement.parent().index()) ? "T.prim_func(check_well_formed=False)"
                                                            : "T.prim_func";
  }

  bool make_fixture(const Role& role, const Member& member) {
    const Statement statement = member.statement;
    const auto margin = file_.margin_of(statement);
    if (!margin) return false;
    const std::string_view name = member.name.text();
    if (member.form == Form::fixture || member.form == Form::method) {
      if (name != role.name) rewriter_.replace(member.name, std::string(role.name));
      if (member.form == Form::method) file_.insert_above(statement, "@" + spell("pytest.fixture"));
      return true;
    }
    if (member.form == Form::alias && before().is_fixture) {
      rewriter_.replace(member.name, std::string(role.name));
      rewriter_.replace(statement.node().back(), "before");
      return true;
    }
    const bool is_bare = member.form == Form::bare_kernel || member.form == Form::bare_module;
    if (name != role.name && !is_bare) {
      file_.insert_below(
          statement, fmt::format("\n{}\n    return self.{}", fixture_header(role), name), *margin);
      return true;
    }
    if (!python::is_definition(statement)) return return_value(role, statement, *margin);

    // Inside the fixture, a script that TVM refuses fails its own test and no other.
    const std::string decorator = is_bare ? decorator_for(member) : "";
    if (is_bare && decorator.empty()) return false;
    file_.insert_above(statement, fixture_header(role) + (is_bare ? "\n    @" + decorator : ""));
    file_.indent(statement);
    file_.insert_below(statement, fmt::format("\n    return {}", name), *margin);
    return true;
  }

  bool return_value(const Role& role, Statement statement, std::string_view margin) {
    const Node value = statement.node().back();
    if (!statement.node().is(Kind::assignment)) return false;
    bool is_attribute = false;
    for (const std::string_view word : python::words_in(value.text())) {
      const Binding* binding = file_.names.find(word, statement);
      is_attribute |= binding != nullptr && binding->statement &&
                      python::owner_of(binding->statement) == statement.parent() &&
                      python::refers_to(value, word);
    }
    // A method does not see the names of its class.
    if (is_attribute && !value.is(Kind::name)) return false;
    const std::string start = file_.laid_out(
        fmt::format("{}\n    return {}", fixture_header(role), is_attribute ? "self." : ""),
        margin);
    rewriter_.replace({statement.range().begin, rewriter_.range(value).begin},
                      start.substr(margin.size()));
    return true;
  }

  std::string test_text() {
    std::string parameters, text;
    for (const Role& role : roles_) {
      if (role.is_fixture) {
        parameters += fmt::format(", {}", role.name);
      } else {
        text += fmt::format("    {} = self.{}\n", role.name, role.members.front().name.text());
      }
    }
    text += fmt::format(
        "    is_module = isinstance(before, {0})\n"
        "    module = before if is_module else {0}({{\"main\": before}})\n",
        spell("tvm.IRModule"));
    if (may_expect_error()) {
      text += fmt::format(
          "    if isinstance(expected, type):\n"
          "        with {}(expected):\n"
          "            transform(module)\n"
          "        return\n",
          spell("pytest.raises"));
    }
    return fmt::format(
        "\ndef test_compare(self{}):\n{}"
        "    after = transform(module)\n"
        "    if not is_module:\n"
        "        after = after[\"main\"].with_attr(\"global_symbol\", \"main\")\n"
        "        expected = expected.with_attr(\"global_symbol\", \"main\")\n"
        "    {}(after, expected)",
        parameters, text, spell("tvm.ir.assert_structural_equal"));
  }

  TestFile& file_;
  Rewriter& rewriter_;
  Statement first_;
  const Binding& root_;
  std::array<Role, 3> roles_{
      {{"before", "before Before"}, {"expected", "expected Expected"}, {"transform", "transform"}}};
  std::map<uint32_t, bool> unchecked_;  // whether a class has turned `check_well_formed` off
  std::vector<Node> users_of_transform_;
  bool has_test_ = false;
};

}  // namespace

void migrate_test_classes(TestFile& file) {
  const grammar::Document& document = file.rewriter.document;
  std::vector<Family> families;
  std::map<uint32_t, size_t> family_of;  // by the index of a class
  for (uint32_t index = 0; index < document.statement_count(); ++index) {
    const Statement statement(&document, index);
    if (statement.header() != Kind::class_definition || statement.body().empty()) continue;
    const Node bases = statement.node().bases();
    for (const Node base : bases.children()) {
      const Binding* root = file.lost_helper(base, statement, "CompareBeforeAfter");
      const Binding* parent =
          base.is(Kind::name) ? file.names.find(base.text(), statement) : nullptr;
      if (root != nullptr && bases.size() == 1) {
        family_of[index] = families.size();
        families.emplace_back(file, statement, *root).add(statement, {});
      } else if (parent != nullptr && family_of.contains(parent->statement.index()) &&
                 !family_of.contains(index)) {
        family_of[index] = family_of[parent->statement.index()];
        families[family_of[index]].add(statement, parent->statement);
      }
    }
  }
  for (Family& family : families) family.rewrite();
}

}  // namespace tvmscript::analysis::migration
