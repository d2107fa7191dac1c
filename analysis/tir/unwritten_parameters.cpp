// Finds the parameters that a kernel neither stores to nor lets out of sight.
#include "analysis/tir/unwritten_parameters.h"

namespace tvmscript::analysis::tir {
namespace {

using ir::Scalar;

class WriteFinder {
 public:
  explicit WriteFinder(const ir::PrimFunction& kernel) {
    for (const ir::Parameter& parameter : kernel.parameters) {
      if (parameter.buffer != nullptr) unwritten.push_back(parameter);
    }
    ir::for_each_statement(kernel.body, [&](const ir::Statement& statement) { visit(statement); });
  }

  std::vector<ir::Parameter> unwritten;
  bool has_store = false;

 private:
  void may_write(const Scalar* pointer) {
    std::erase_if(unwritten, [&](const ir::Parameter& parameter) {
      return parameter.variable == pointer || parameter.buffer->data == pointer;
    });
  }

  void visit(const Scalar* scalar, bool is_lent) {
    if (scalar->is(Scalar::Kind::variable) && scalar->dtype.is_handle()) may_write(scalar);
    if (scalar->buffer != nullptr && (is_lent || !scalar->is(Scalar::Kind::load)))
      may_write(scalar->buffer->data);
    // A back end's instruction may put its result in an element that it is given.
    const bool lends = scalar->is(Scalar::Kind::call) &&
                       (scalar->text == "address_of" || scalar->text.starts_with("ptx") ||
                        scalar->text.find('.') != std::string_view::npos);
    for (const Scalar* operand : scalar->operands) visit(operand, lends);
    if (scalar->detail != nullptr)
      ir::for_each_scalar(*scalar->detail, [&](const Scalar* part) { visit(part, true); });
  }

  void visit(const ir::Statement& statement) {
    if (const auto* store = statement.as<ir::Store>()) {
      has_store = true;
      may_write(store->target->buffer->data);
      return visit(store->value, false);
    }
    if (const auto* block = statement.as<ir::Block>()) {
      for (const ir::MatchedBuffer& match : block->matches) {
        if (match.source.buffer != nullptr) may_write(match.source.buffer->data);
      }
      return;
    }
    if (const auto* view = statement.as<ir::Declaration>()) may_write(view->buffer->data);
    const bool lends = statement.is(ir::Statement::Kind::tile_call);
    ir::for_each_scalar(statement, [&](const Scalar* scalar) { visit(scalar, lends); });
  }
};

}  // namespace

std::vector<const ir::Buffer*> find_unwritten_parameters(const ir::PrimFunction& kernel) {
  const WriteFinder finder(kernel);
  if (!finder.has_store) return {};
  std::vector<const ir::Buffer*> buffers;
  buffers.reserve(finder.unwritten.size());
  for (const ir::Parameter& parameter : finder.unwritten) buffers.push_back(parameter.buffer);
  return buffers;
}

}  // namespace tvmscript::analysis::tir
