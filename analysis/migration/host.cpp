// Uses of TVM's Python API, around scripts and in them: paths, members, keywords and strings.
#include <algorithm>

#include "analysis/migration/host_fields.h"
#include "analysis/migration/host_imports.h"
#include "analysis/migration/rules.h"
#include "analysis/migration/target_strings.h"
#include "analysis/python/bindings.h"
#include "analysis/python/outline.h"
#include "grammar/characters.h"

namespace tvmscript::analysis::migration {
namespace {

constexpr std::string_view target_advice =
    R"(TVM 0.25 takes a target's options only as {"kind": ..., "name": value})";

// A node, and where it stands.
struct Site {
  Node node;
  Node parent;
  Node call;  // that has it as an argument, with or without a keyword
  bool is_in_annotation = false;
  bool is_in_string = false;  // where other quotes could end the f-string
};

// One part of a dotted name.
struct Part {
  std::string_view name;
  Range range;
};

// Nothing but TVM has names with these words.
bool is_coined(std::string_view name) {
  return name.find("struct_info") != name.npos || name.find("sinfo") != name.npos;
}

class HostWalker {
 public:
  explicit HostWalker(Rewriter& rewriter)
      : rewriter_(rewriter),
        changes_(rewriter.target),
        names_(rewriter.document),
        imports_(rewriter, names_, changes_),
        fields_(rewriter, names_, imports_) {
    predefined_.path = "tvm";
  }

  void run() {
    const grammar::Document& document = rewriter_.document;
    for (uint32_t index = 0; index < document.statement_count(); ++index) {
      statement_ = Statement(&document, index);
      if (!statement_.line().error() && !python::is_import(statement_)) visit_statement();
    }
    for (const auto& [variable, string] : assigned_targets_) {
      convert_target(string, !inspected_.contains(variable), false);
    }
    fields_.finish();
    imports_.finish();
  }

 private:
  void visit_statement() {
    const Node root = statement_.node();
    if (root.is(Kind::function_definition)) migrate_override(root.name());
    const std::vector<Node> bound = python::bound_names(root);
    for (std::vector<Site> pending{{root}}; !pending.empty();) {
      const Site site = pending.back();
      pending.pop_back();
      const Node node = site.node;
      if (node.is(Kind::name) && std::ranges::find(bound, node) != bound.end()) continue;
      if ((node.is(Kind::name) || node.is(Kind::attribute)) && migrate_path(site)) continue;
      if (node.is(Kind::attribute) && !fields_.migrate(node, site.parent, statement_)) {
        migrate_member(node);
      }
      if (node.is(Kind::call)) {
        migrate_call_keywords(node);
        report_positions(node);
      }
      if (node.is(Kind::string) || node.is(Kind::string_text)) migrate_text(site);
      const bool has_label = node.is(Kind::keyword) || node.is(Kind::parameter);
      for (const Node child : node.children(has_label ? 1 : 0)) {
        const bool is_argument = node.is(Kind::call) && child != node.callee();
        const Node call = is_argument ? node : node.is(Kind::keyword) ? site.call : Node();
        const bool is_annotation = is_annotation_of(node, child);
        pending.push_back({child, node, call,
                           is_annotation || (site.is_in_annotation && !is_argument),
                           site.is_in_string || node.is(Kind::formatted_string)});
        if (node.is(Kind::attribute)) break;
      }
    }
  }

  static bool is_annotation_of(Node node, Node child) {
    if (node.is(Kind::function_definition)) return child == node.return_annotation();
    return (node.is(Kind::parameter) || node.is(Kind::annotated_assignment)) &&
           child == node.annotation();
  }

  Range range_of(Node node) const { return rewriter_.document.range(node.span()).value(); }

  // Paths.

  // Empty unless `node` is a dotted name.
  std::vector<Part> parts_of(Node node) const {
    constexpr size_t longest = 16;
    std::vector<Part> parts;
    for (; node.is(Kind::attribute); node = node.value()) {
      if (node.value().parentheses() > 0 || parts.size() == longest) return {};
      parts.push_back({node.name().text(), range_of(node.name())});
    }
    if (!node.is(Kind::name)) return {};
    parts.push_back({node.text(), range_of(node)});
    std::ranges::reverse(parts);
    return parts;
  }

  // Without a root, unless the name comes from an import of TVM.
  Resolved resolve(const std::vector<Part>& parts) const {
    if (parts.empty()) return {};
    std::string members;
    for (size_t index = 1; index < parts.size(); ++index) {
      members.append(".").append(parts[index].name);
    }
    const std::string_view name = parts.front().name;
    if (names_.find(name, statement_) != nullptr) {
      return names_.resolve(fmt::format("{}{}", name, members), statement_);
    }
    for (const Binding* star : names_.star_imports()) {
      std::string path = fmt::format("{}.{}{}", star->path, name, members);
      const ApiChange* change = changes_.covering(path);
      if (change != nullptr && change->old.size() > star->path.size()) return {star, path};
    }
    // As in a dump, or under the star import of a module of the project.
    return name == "tvm" ? Resolved{&predefined_, "tvm" + members} : Resolved();
  }

  // True if nothing in the node is left to visit.
  bool migrate_path(const Site& site) {
    const Node node = site.node;
    const std::vector<Part> parts = parts_of(node);
    const Resolved resolved = resolve(parts);
    if (resolved.root == nullptr) {
      const Binding* binding = node.is(Kind::name) ? names_.find(node.text(), statement_) : nullptr;
      if (binding != nullptr && !takes_target(site.call)) inspected_.insert(binding->variable);
      return false;
    }
    if (with_dialect(resolved.path) != resolved.path) {
      imports_.keep(*resolved.root);
      return true;
    }
    // What follows a class is a member.
    const std::string_view owner = last_name_of(parent_of(resolved.path));
    if (node.is(Kind::attribute) && !owner.empty() && owner[0] >= 'A' && owner[0] <= 'Z') {
      return false;
    }
    if (migrate_mark(site, resolved)) return true;
    const bool is_called = site.parent.is(Kind::call) && site.parent.callee() == node;
    if (is_called && migrate_visit(site.parent, resolved)) return true;
    respell(node, parts, resolved, is_called ? callee_for(site.parent, resolved.path) : nullptr);
    return true;
  }

  // What has to be called instead, where that depends on the call.
  const ApiChange* callee_for(Node call, std::string_view path) const {
    // The old name now raises an error, and gives nothing.
    static constexpr ApiChange well_formed{"tvm.relax.analysis.well_formed", "0.25",
                                           "tvm.relax.analysis.check_well_formed"};
    static constexpr ApiChange device{"tvm.device of a target", "0.26", "tvm.device_from_target"};
    if (path == well_formed.old) {
      const Node root = statement_.node();
      const bool is_dropped = root.is(Kind::expression_statement) && root.value() == call;
      return !is_dropped && rewriter_.reaches(Version::v25) ? &well_formed : nullptr;
    }
    const size_t count = call.arguments().size();
    if (count == 0 || positional_count(call) != count) return nullptr;
    if (is_one_of(path, "tvm.device tvm.runtime.device") && rewriter_.reaches(Version::v26)) {
      const Node first = call.arguments()[0];
      const bool is_target =
          first.is(Kind::string)
              ? is_one_of(string_of(first), "llvm c nvptx")
              : first.text().ends_with("target") && rewriter_.place.source.last < Version::v26;
      return is_target ? &device : nullptr;
    }
    return count == 1 ? changes_.find("call", path) : nullptr;
  }

  void respell(Node where, const std::vector<Part>& parts, const Resolved& resolved,
               const ApiChange* constructor) {
    const ApiChange* change = constructor ? constructor : changes_.covering(resolved.path);
    if (change == nullptr) return imports_.keep(*resolved.root);
    const std::string now =
        constructor ? std::string(constructor->successor) : changes_.successor_of(resolved.path);
    const std::string text = now.empty() ? "" : imports_.spell(now, *resolved.root, statement_);
    if (text.empty()) {
      // The import may be renamed for the sake of other uses.
      const std::string root = changes_.successor_of(resolved.root->path);
      const bool is_named = resolved.root->variable && resolved.root->variable->name != "*";
      imports_.keep(*resolved.root);
      if (is_named && !root.empty() && parts.size() > 1) {
        replace_parts(where, {parts.front()}, imports_.spell(root, *resolved.root, statement_),
                      describe(*change));
      }
      return rewriter_.refuse(where, describe(*change));
    }
    replace_parts(where, parts, text, describe(*change));
    if (constructor == nullptr && changes_.is_split(resolved.path)) {
      rewriter_.refuse(where, fmt::format("{} is split since TVM {}: not all of it is in {}",
                                          resolved.path, change->version, now));
    }
  }

  // Leaves alone the parts at each end that stay, which the rules for scripts may want to edit.
  void replace_parts(Node where, const std::vector<Part>& parts, std::string_view text,
                     std::string message) {
    std::vector<std::string_view> now = python::split(text, '.');
    if (now.empty() || std::ranges::equal(parts, now, {}, &Part::name)) return;
    size_t first = 0, last = parts.size() - 1;
    for (; first < last && now.size() > 1 && parts[last].name == now.back(); --last) now.pop_back();
    for (; first < last && now.size() > 1 && parts[first].name == now.front(); ++first) {
      now.erase(now.begin());
    }
    rewriter_.change(required, where, std::move(message));
    rewriter_.replace({parts[first].range.begin, parts[last].range.end},
                      std::string(now.front().begin(), now.back().end()));
  }

  // `@tvm.testing.requires_cuda` and its like.
  bool migrate_mark(const Site& site, const Resolved& resolved) {
    const ApiChange* mark = changes_.find("mark", resolved.path);
    if (mark == nullptr || statement_.header() != Kind::decorator) return false;
    const Node whole = statement_.node().value();
    const bool has_arguments = whole.is(Kind::call);
    if (site.node != (has_arguments ? whole.callee() : whole)) return false;
    const bool takes_arguments = resolved.path.ends_with("_version");
    if (takes_arguments != (has_arguments && !whole.arguments().empty())) return false;
    const std::string skip = imports_.spell("pytest.mark.skipif", *resolved.root, statement_);
    const std::string condition = imports_.spell(mark->successor, *resolved.root, statement_);
    if (skip.empty() || condition.empty()) return false;
    std::string reason(last_name_of(resolved.path));
    std::ranges::replace(reason, '_', ' ');
    rewriter_.change(required, site.node, describe(*mark));
    rewriter_.replace(range_of(site.node), fmt::format("{}(not {}", skip, condition));
    rewriter_.insert(range_of(whole).end,
                     fmt::format(R"({}, reason="{}"))", has_arguments ? "" : "()", reason));
    return true;
  }

  // The walk that took the place of `post_order_visit` is not quite the same, so it is reported
  // too.
  bool migrate_visit(Node call, const Resolved& resolved) {
    if (!resolved.path.ends_with(".stmt_functor.post_order_visit") ||
        !changes_.successor_of(resolved.path).empty() || call.arguments().size() != 2 ||
        positional_count(call) != 2) {
      return false;
    }
    const auto spell = [&](std::string_view path) {
      return imports_.spell(path, *resolved.root, statement_);
    };
    const std::string walk = spell("tvm_ffi.structural_walk");
    const std::string statement = spell("tvm.tirx.Stmt"), expression = spell("tvm.ir.Expr");
    if (walk.empty() || statement.empty() || expression.empty()) return false;
    rewriter_.refuse(call.callee(),
                     "post_order_visit is now tvm_ffi.structural_walk, which visits buffers too, "
                     "and a shared node at each use; check that the callback allows for it, and "
                     "returns None");
    rewriter_.change(required, call.callee(), "post_order_visit was removed in TVM 0.27");
    rewriter_.replace(range_of(call.callee()), walk);
    const Range callback = rewriter_.range(call.back());
    rewriter_.insert(callback.begin, fmt::format("(({}, {}), ", statement, expression));
    rewriter_.insert(callback.end, ")");
    return true;
  }

  // Members and keywords.

  void migrate_member(Node attribute) {
    const Node name = attribute.name();
    const ApiChange* change = names_.imports_tvm() ? changes_.find("member", name.text()) : nullptr;
    if (change == nullptr) return;
    const Origin origin = names_.origin_of(attribute.value(), statement_);
    const bool is_own = names_.defines_member(name.text()) && !name.text().starts_with("visit_");
    if (origin == Origin::other || (origin == Origin::derived && is_own)) return;
    std::string message = describe(*change, ".{}");
    if (change->successor.empty()) {
      const bool is_option = changes_.find("option", name.text()) != nullptr;
      if (is_option) message += fmt::format(R"(; a target has .attrs["{}"])", name.text());
      const bool is_target = is_option && attribute.value().text().ends_with("target");
      const bool is_distinctive = !change->advice.empty() && !is_own;
      if (origin != Origin::unknown || is_target || is_distinctive) {
        rewriter_.refuse(name, std::move(message));
      }
    } else if (origin != Origin::unknown || (is_coined(name.text()) && !is_own)) {
      rewriter_.change(required, name, std::move(message));
      rewriter_.replace(name, std::string(change->successor));
    } else {
      rewriter_.refuse(name, message + ", if this object is TVM's");
    }
  }

  // A visitor's method under its old name would never be called.
  void migrate_override(Node name) {
    const Statement owner = python::owner_of(statement_);
    if (!name.text().starts_with("visit_") || !owner || owner.header() != Kind::class_definition) {
      return;
    }
    const ApiChange* change = changes_.find("member", name.text());
    if (change == nullptr) return;
    for (const Node base : owner.node().bases().children()) {
      const Origin origin = names_.origin_of(base, owner);
      if (origin != Origin::tvm && origin != Origin::derived) continue;
      if (change->successor.empty()) return rewriter_.refuse(name, describe(*change));
      rewriter_.change(silent, name, describe(*change));
      return rewriter_.replace(name, std::string(change->successor));
    }
  }

  void migrate_call_keywords(Node call) {
    if (!names_.imports_tvm() || positional_count(call) == call.arguments().size()) return;
    const bool is_partial = is_one_of(call.callee().text(), "partial functools.partial");
    const Node callee = is_partial ? argument_of(call, 0, "func") : call.callee();
    const Resolved resolved = resolve(parts_of(callee));
    if (with_dialect(resolved.path) != resolved.path) return;
    std::string name(last_name_of(changes_.successor_of(resolved.path)));
    Origin origin = Origin::tvm;
    if (resolved.root == nullptr) {
      if (!callee.is(Kind::attribute) || names_.defines_member(callee.name().text())) return;
      origin = names_.origin_of(callee.value(), statement_);
      const ApiChange* renamed = changes_.find("member", callee.name().text());
      name = renamed != nullptr ? renamed->successor : callee.name().text();
    }
    for (const Node argument : call.arguments()) {
      if (!argument.is(Kind::keyword) || origin == Origin::other) continue;
      const std::string_view keyword = argument.name().text();
      const ApiChange* found = changes_.find("keyword", fmt::format("{}({})", name, keyword));
      if (found == nullptr || (origin == Origin::unknown && !is_coined(keyword))) continue;
      // The rule for launches moves these.
      if (keyword == "tir_vars" && name.starts_with("call_tir")) continue;
      const ApiChange change{keyword, found->version, found->successor};
      if (change.successor.empty()) {
        rewriter_.refuse(argument.name(), describe(change, "{}="));
      } else {
        rewriter_.change(required, argument.name(), describe(change, "{}="));
        rewriter_.replace(argument.name(), std::string(change.successor));
      }
    }
  }

  void report_positions(Node call) {
    const Resolved resolved = resolve(parts_of(call.callee()));
    const ApiChange* change = changes_.find("position", resolved.path);
    // The rule for launches moves their last arguments.
    if (change == nullptr || (change->advice == "tir_vars" && python::is_in_script(statement_)))
      return;
    const size_t position = std::stoul(std::string(change->successor));
    if (position >= positional_count(call)) return;
    rewriter_.refuse(
        call.arguments()[position],
        fmt::format("{} does not take {} as argument {} since TVM {}", last_name_of(change->old),
                    change->advice, position + 1, change->version));
  }

  // Strings.

  void migrate_text(const Site& site) {
    const Node node = site.node;
    if (site.parent.is(Kind::expression_statement)) return;
    const std::string_view text = node.is(Kind::string) ? string_of(node) : node.text();
    if (rewriter_.reaches(Version::v25) && has_target_options(text)) return migrate_target(site);
    if (!node.is(Kind::string) || !names_.imports_tvm()) return;
    if (site.is_in_annotation) return migrate_quoted_annotation(node);
    const auto replace_text = [&](std::string_view now, std::string message) {
      rewriter_.change(required, node, std::move(message));
      rewriter_.replace({range_of(node).begin + 1, range_of(node).end - 1}, std::string(now));
    };
    if (is_attribute_key(text)) return;
    if (text == "FInferStructInfo" && rewriter_.reaches(Version::v26)) {
      return replace_text("FInferType", describe({text, "0.26", "FInferType"}, R"("{}")"));
    }
    if (const ApiChange* key = changes_.find("config", text)) {
      const std::string message = describe(*key, R"("{}")");
      return key->successor.empty() ? rewriter_.refuse(node, message)
                                    : replace_text(key->successor, message);
    }
    const auto name = python::after(text, "tir.");
    const bool is_instruction = text == "GetBlock";
    if (!rewriter_.reaches(Version::v24) ||
        (!is_instruction && (!name || !python::is_identifier(*name) || *name == "py"))) {
      return;
    }
    const std::string callee = site.call ? resolve(parts_of(site.call.callee())).path : "";
    if (is_instruction) {
      const std::string message = describe({text, "0.24", "GetSBlock"}, R"("{}")");
      if (callee.ends_with(".InstructionKind.get")) return replace_text("GetSBlock", message);
      return rewriter_.refuse(node, message + ", if this is an instruction of a schedule");
    }
    // The rules for scripts see to the dialects' own calls.
    if (python::is_in_script(statement_) && !callee.ends_with(".Op.get")) return;
    if (callee.ends_with(".Op.get") || is_one_of(last_name_of(callee),
                                                 "Call call_intrin register_op_attr "
                                                 "register_intrin_lowering")) {
      const std::string now = fmt::format("tirx.{}", *name);
      return replace_text(now, describe({text, "0.24", now}, R"("{}")"));
    }
    rewriter_.refuse(node, fmt::format(R"(since TVM 0.24, "{}" starts with "tirx." or "s_tir.", )"
                                       "if TVM defines it",
                                       text));
  }

  void migrate_quoted_annotation(Node string) {
    const std::string_view text = string.written_text();
    const uint32_t offset = range_of(string).begin;
    for (size_t at = 0; at < text.size(); ++at) {
      std::vector<Part> parts;
      while (at < text.size() && grammar::is_name_part(text[at])) {
        const size_t begin = at;
        while (at < text.size() && grammar::is_name_part(text[at])) ++at;
        parts.push_back(
            {text.substr(begin, at - begin),
             {offset + static_cast<uint32_t>(begin), offset + static_cast<uint32_t>(at)}});
        if (grammar::byte_at(text, at) == '.') ++at;
      }
      const Resolved resolved = resolve(parts);
      if (resolved.root != nullptr && with_dialect(resolved.path) == resolved.path) {
        respell(string, parts, resolved, nullptr);
      }
    }
  }

  // Whether the call is TVM's, and would hand a string to `Target`.
  bool takes_target(Node call) const {
    if (!call) return false;
    if (is_one_of(call.callee().text(), "T.target I.vdevice")) return true;
    const std::string path = resolve(parts_of(call.callee())).path;
    return is_one_of(last_name_of(path), "Target target VDevice vdevice build compile");
  }

  void migrate_target(const Site& site) {
    const bool is_whole = !site.is_in_string && !site.parent.is(Kind::concatenation);
    if (is_whole && takes_target(site.call)) {
      const std::string_view callee = last_name_of(site.call.callee().text());
      return convert_target(site.node, true, !is_one_of(callee, "build compile"));
    }
    if (!names_.imports_tvm()) return;
    const Node parent = site.parent;
    const Statement next = statement_.next_sibling();
    if (is_whole && next && parent.is(Kind::assignment) && parent.size() == 2 &&
        parent.target().is(Kind::name) && python::owner_of(statement_) &&
        python::owner_of(statement_).header() == Kind::function_definition) {
      const Binding* binding = names_.find(parent.target().text(), next);
      if (binding != nullptr) {
        assigned_targets_.emplace_back(binding->variable, site.node);
        return;
      }
    }
    rewriter_.refuse(site.node, std::string(target_advice));
  }

  // Where a dictionary might not be taken, the string holds it as JSON.
  void convert_target(Node string, bool is_safe, bool takes_dictionary) {
    const std::string dictionary =
        is_safe ? target_dictionary(string_of(string), changes_, takes_dictionary) : "";
    if (dictionary.empty()) return rewriter_.refuse(string, std::string(target_advice));
    rewriter_.change(required, string, std::string(target_advice));
    rewriter_.replace(range_of(string), takes_dictionary ? dictionary : "'" + dictionary + "'");
  }

  Rewriter& rewriter_;
  const ApiChanges changes_;
  const HostNames names_;
  HostImports imports_;
  HostFields fields_;
  Binding predefined_;
  Statement statement_;
  // A target in a local variable is converted if nothing but TVM gets to see it.
  std::vector<std::pair<const Variable*, Node>> assigned_targets_;
  std::set<const Variable*> inspected_;
};

}  // namespace

void migrate_host(Rewriter& rewriter) { HostWalker(rewriter).run(); }

}  // namespace tvmscript::analysis::migration
