// Reading the types of constants from TVM's saved graph of objects.
#include "analysis/relax/metadata.h"

#include <map>
#include <nlohmann/json.hpp>

#include "ir/arena.h"
#include "ir/relax.h"

namespace tvmscript::analysis::relax {

namespace {

using ir::Type;
using Json = nlohmann::json;

struct Constants : Object {
  Constants(std::string_view key, ir::Types types) : key(key), types(types) {}

  std::string describe() const override { return "a list of metadata"; }

  Value subscript(Context& context, grammar::Node node, const Operand& index) override {
    const auto position = index.value.integer();
    if (!position || !(key == "relax.expr.Constant" || key == "ir.GenericConst")) return {};
    const Type* type = *position >= 0 && *position < std::ssize(types) ? types[*position] : nullptr;
    if (type == nullptr) {
      type = make_type(
          context.arena,
          {.kind = Type::Kind::tensor, .dtype = ir::dtypes::opaque, .has_opaque_shape = true});
    }
    return make_expression(context.arena, {.kind = ir::Expression::Kind::constant,
                                           .index = static_cast<int>(*position),
                                           .type = type,
                                           .span = node.span(),
                                           .text = key});
  }

  std::string_view key;
  ir::Types types;  // null where one could not be read
};

struct Metadata : Object {
  std::string describe() const override { return "the metadata"; }

  Value subscript(Context& context, grammar::Node /*node*/, const Operand& index) override {
    const auto key = index.value.string();
    if (!key) return {};
    const auto found = types.find(*key);
    return context.arena.make<Constants>(
        *key, found != types.end() ? ir::Types(found->second) : ir::Types());
  }

  std::map<std::string, ir::TypeList, std::less<>> types;
};

// Nodes name each other by index. Each step throws where the graph is not laid out as expected.
class Graph {
 public:
  explicit Graph(const Json& nodes) : nodes_(nodes) {}

  const Json& data(const Json& index) const { return nodes_.at(index.get<size_t>()).at("data"); }

  // Null unless it is a plain tensor of a static shape.
  const Type* type_of_constant(ir::Arena& arena, const Json& index) const try {
    const Json& tensor = data(data(index).at("struct_info_"));
    const auto dtype = ir::parse_dtype(tensor.at("dtype").get<std::string>());
    if (!dtype || nodes_.at(tensor.at("vdevice").get<size_t>()).contains("data")) return nullptr;
    ir::ScalarList dimensions;
    for (const Json& dimension : data(data(tensor.at("shape")).at("values"))) {
      dimensions.push_back(make_integer(arena, data(dimension).at("value").get<int64_t>()));
    }
    return tensor_type(arena, dimensions, *dtype);
  } catch (const Json::exception&) {
    return nullptr;
  }

 private:
  const Json& nodes_;
};

// The weights themselves are long strings, and nothing that is needed lies deep.
bool is_kept(int depth, Json::parse_event_t /*event*/, const Json& value) {
  constexpr size_t longest_name = 200;
  constexpr int deepest = 8;
  return depth < deepest &&
         !(value.is_string() && value.get_ref<const std::string&>().size() > longest_name);
}

}  // namespace

Value load_metadata(Context& context, std::string_view json) try {
  const Json saved = Json::parse(json, is_kept);
  const Graph graph(saved.at("nodes"));
  if (saved.at("nodes").at(saved.at("root_index").get<size_t>()).at("type") != "ffi.Map") return {};
  auto* metadata = context.arena.make<Metadata>();
  const Json& entries = graph.data(saved.at("root_index"));
  for (size_t i = 0; i + 1 < entries.size(); i += 2) {
    ir::TypeList& types = metadata->types[graph.data(entries.at(i)).get<std::string>()];
    for (const Json& constant : graph.data(entries.at(i + 1))) {
      types.push_back(graph.type_of_constant(context.arena, constant));
    }
  }
  return metadata;
} catch (const Json::exception&) {
  return {};
}

Value omitted_metadata(Context& context, std::string_view key) {
  return context.arena.make<Constants>(key, ir::Types());
}

}  // namespace tvmscript::analysis::relax
