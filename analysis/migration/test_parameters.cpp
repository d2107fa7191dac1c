// What needed TVM's plugin for pytest: parameters that vary together, targets, and their devices.
#include "analysis/migration/test_file.h"
#include "analysis/python/bindings.h"
#include "analysis/python/outline.h"

namespace tvmscript::analysis::migration {
namespace {

bool is_test(Statement statement) {
  return statement.header() == Kind::function_definition &&
         statement.node().name().text().starts_with("test");
}

class TestParameters {
 public:
  explicit TestParameters(TestFile& file) : file_(file), rewriter_(file.rewriter) {}

  void run() {
    const grammar::Document& document = rewriter_.document;
    std::vector<Statement> tests_with_device;
    for (uint32_t index = 0; index < document.statement_count(); ++index) {
      const Statement statement(&document, index);
      const Node root = statement.node();
      if (statement.line().error()) continue;
      if (root.is(Kind::assignment) && root.size() == 2) migrate_group(statement);
      if (root.is(Kind::assignment) || root.is(Kind::decorator)) migrate_targets(statement);
      if (is_test(statement) && takes(statement, "dev")) tests_with_device.push_back(statement);
    }
    if (tests_with_device.empty() || !rewriter_.reaches(Version::v26) ||
        !file_.names.imports_tvm() || file_.names.find("dev", document.body().front()) != nullptr) {
      return;
    }
    const bool has_device = add_device_fixture();
    if (rewriter_.place.source.last >= Version::v26) return;
    for (const Statement test : tests_with_device) {
      const bool has_target = has_marked_scope_ || is_parametrized(test, "parametrize_targets") ||
                              is_parametrized(test, "target") ||
                              file_.names.find("target", test) != nullptr;
      if (!takes(test, "target") || is_parametrized(test, "dev") || (has_device && has_target))
        continue;
      rewriter_.refuse(test.node().name(),
                       "TVM 0.26 has no pytest plugin to give target and dev; parametrize them "
                       "over tvm.testing.enabled_targets(), unless a conftest.py has them");
    }
  }

 private:
  static bool is_parametrized(Statement test, std::string_view name) {
    const auto has_name = [&](Statement decorator) {
      return python::has_word(decorator.line().text(), name);
    };
    return std::ranges::any_of(test.decorators(), has_name) ||
           (test.parent() && std::ranges::any_of(test.parent().decorators(), has_name));
  }

  // `a, b = parameters(row, ...)` becomes one parameter for the rows, and a fixture for each
  // column.
  void migrate_group(Statement statement) {
    const Node names = statement.node().target();
    const Node call = statement.node().value();
    if (!call.is(Kind::call) || !is_sequence(names) || names.size() == 0) return;
    const Binding* root = file_.lost_helper(call.callee(), statement, "parameters");
    const auto margin = root != nullptr ? file_.margin_of(statement) : std::nullopt;
    if (!margin) return;
    for (const Node name : names.children()) {
      if (!name.is(Kind::name)) return;
    }
    bool is_one_column = names.size() == 1;
    for (const Node row : call.arguments()) {
      is_one_column &= row.is(Kind::keyword) ||
                       (is_sequence(row) && row.size() == 1 && !row[0].is(Kind::starred));
    }
    const std::string parameter = file_.imports.spell("tvm.testing.parameter", *root, statement);
    const std::string fixture =
        is_one_column ? "" : file_.imports.spell("pytest.fixture", *root, statement);
    if (parameter.empty() || (!is_one_column && fixture.empty())) return;

    file_.remove_use(call.callee(), *root);
    rewriter_.change(required, call.callee(), "tvm.testing.parameters was removed in TVM 0.26");
    rewriter_.replace(call.callee(), parameter);
    if (is_one_column) {
      rewriter_.replace(names, rewriter_.text(names[0]));
      for (const Node row : call.arguments()) {
        if (!row.is(Kind::keyword)) rewriter_.replace(row, rewriter_.text(row[0]));
      }
      return;
    }
    const std::string rows = unused_name(fmt::format("{}_case", names[0].text()));
    rewriter_.replace(names, rows);
    const Statement owner = python::owner_of(statement);
    const bool is_in_class = owner && owner.header() == Kind::class_definition;
    for (size_t column = 0; column < names.size(); ++column) {
      file_.insert_below(statement,
                         fmt::format("{0}@{1}\ndef {2}({3}{4}):\n    return {4}[{5}]",
                                     margin->empty() ? "\n\n" : "\n", fixture, names[column].text(),
                                     is_in_class ? "self, " : "", rows, column),
                         *margin);
    }
  }

  std::string unused_name(const std::string& stem) {
    std::string name = stem;
    for (int count = 2; file_.names.is_mentioned(name) || !new_names_.insert(name).second;
         ++count) {
      name = fmt::format("{}_{}", stem, count);
    }
    return name;
  }

  void migrate_targets(Statement statement) {
    const Node call = statement.node().back();
    if (!call.is(Kind::call) || call.arguments().empty()) return;
    const Binding* root = file_.lost_helper(call.callee(), statement, "parametrize_targets");
    if (root == nullptr) return;
    for (const Node target : call.arguments()) {
      if (string_of(target).empty()) return;
    }
    const auto spell = [&](std::string_view path) {
      return file_.imports.spell(path, *root, statement);
    };
    if (spell("tvm").empty() || spell("pytest").empty()) return;

    file_.remove_use(call.callee(), *root);
    rewriter_.change(required, call.callee(), "parametrize_targets was removed in TVM 0.26");
    rewriter_.replace(call.callee(), spell("pytest.mark.parametrize"));
    for (const Node target : call.arguments()) {
      // The plugin skipped a target whose device is missing.
      const std::string_view kind = string_of(target).substr(0, string_of(target).find(' '));
      const ApiChange* mark =
          ApiChanges(rewriter_.target).find("mark", fmt::format("tvm.testing.requires_{}", kind));
      std::string text = rewriter_.text(target);
      if (mark != nullptr && kind != "llvm") {
        text = fmt::format(R"({}({}, marks={}(not {}(), reason="requires {}")))",
                           spell("pytest.param"), text, spell("pytest.mark.skipif"),
                           spell(mark->successor), kind);
      }
      rewriter_.replace(
          target, fmt::format("{}{}{}", target == call.arguments()[0] ? R"("target", [)" : "", text,
                              target == call.back() ? "]" : ""));
    }
    has_marked_scope_ |= statement.header() != Kind::decorator;
    if (targets_root_ != nullptr) return;
    targets_root_ = root;
    first_targets_ = statement;
  }

  // It stands after the first use of `parametrize_targets`, where the imports for that are in
  // force.
  bool add_device_fixture() {
    if (targets_root_ == nullptr || python::owner_of(targets_root_->statement)) return false;
    Statement place = first_targets_;
    while (place.parent()) place = place.parent();
    while (place.header() == Kind::decorator && place.next_sibling()) place = place.next_sibling();
    if (place.header() != Kind::absent && !python::is_definition(place)) return false;
    rewriter_.change(required, first_targets_.node(), "the fixture dev was removed in TVM 0.26");
    file_.insert_below(
        place,
        fmt::format("\n\n@{}\ndef dev(target):\n    return {}(target)",
                    file_.imports.spell("pytest.fixture", *targets_root_, place),
                    file_.imports.spell("tvm.device_from_target", *targets_root_, place)),
        "");
    return true;
  }

  TestFile& file_;
  Rewriter& rewriter_;
  std::set<std::string> new_names_;
  const Binding* targets_root_ = nullptr;
  Statement first_targets_;
  bool has_marked_scope_ = false;  // by `pytestmark`
};

}  // namespace

void migrate_test_parameters(TestFile& file) { TestParameters(file).run(); }

}  // namespace tvmscript::analysis::migration
