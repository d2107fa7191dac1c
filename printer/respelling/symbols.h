// The symbolic dimensions that the text of one Relax function can name.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "ir/relax.h"
#include "printer/respelling/editor.h"

namespace tvmscript::printer {

class SymbolScope {
 public:
  // `outer` is that of the function around a local one.
  SymbolScope(const ir::RelaxFunction& function, grammar::Statement header, SymbolScope* outer,
              const Editor& editor);

  grammar::Statement header() const { return header_; }

  // Whether `statement` can name `symbol`, if need be by a declaration that this adds to `change`.
  bool provide(const ir::Scalar* symbol, grammar::Statement statement, Change& change);
  // The same for the signature, which can declare nothing.
  bool provide_in_signature(const ir::Scalar* symbol, Change& change);
  // Whether a dimension of the signature has to stand in quotes.
  bool needs_quotes(const ir::Scalar* dimension) const;

 private:
  bool is_own_or_declared(const ir::Scalar* symbol, grammar::Statement statement) const;
  bool is_declared_for(const ir::Scalar* symbol, grammar::Statement statement) const;
  bool is_python_name(const ir::Scalar* symbol) const;
  bool is_named_by(const ir::Scalar* symbol, grammar::Statement statement);
  bool declare(const ir::Scalar* symbol, Change& change) const;

  grammar::Statement header_;
  SymbolScope* outer_;
  const Editor& editor_;
  std::unordered_set<const ir::Scalar*> own_;  // those that the parameters define
  std::unordered_map<const ir::Scalar*, uint32_t> first_mentions_;  // as indices of statements
};

}  // namespace tvmscript::printer
