// What the syntax of one Python file says about its names. It holds no values, so all the functions
// of a file share it, on any thread.
#pragma once

#include <forward_list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <typeindex>
#include <vector>

#include "analysis/python/syntax_queries.h"
#include "analysis/python/word_index.h"
#include "grammar/document.h"
#include "ir/hash_map.h"

namespace tvmscript::analysis::python {

class Dependencies;

// Judged by the words of the decorators around it.
bool is_in_script(grammar::Statement statement);
// Whether the statement can change what names mean anywhere in its file, as an import can.
bool has_file_wide_effect(grammar::Statement statement);

// A statement that binds a name. For a parameter, that is the function's own header.
struct Binder {
  grammar::Statement statement;
  grammar::Span span;
};

// Each answer is worked out when it is first asked for. An `owner` is as `owner_of` gives it.
class Outline {
 public:
  Outline(std::string path, std::shared_ptr<const grammar::Document> document);
  // Takes over the answers that still hold. No changed statement may have a file-wide effect.
  Outline(std::shared_ptr<const grammar::Document> document, const Outline& earlier,
          const Dependencies& changed);

  const std::string& path() const { return path_; }
  const grammar::Document& document() const { return *document_; }
  const std::shared_ptr<const grammar::Document>& shared_document() const { return document_; }

  // Every import statement, at any depth.
  const std::vector<grammar::Statement>& imports() const { return imports_; }
  std::vector<grammar::Statement> star_imports(grammar::Statement owner) const;
  // The text after `# ` of each comment at the top that imports from `tvm.script`.
  const std::vector<std::string>& commented_imports() const { return commented_imports_; }
  // Whether the file may get variables that none of its statements binds.
  bool edits_globals() const { return !edits_of_globals_.empty(); }

  // In text order.
  const std::vector<Binder>& binders(grammar::Statement owner, std::string_view name) const;
  // The functions with a `global` or `nonlocal` statement that names `name`.
  std::vector<grammar::Statement> declarers_of(std::string_view name) const;
  // The statements under `owner`, at any depth, that have this word.
  std::vector<grammar::Statement> statements_with(grammar::Statement owner,
                                                  std::string_view word) const;

  // What `find` tells of `name` from the syntax alone. Each caller has its own type of answer.
  template <typename Answer, typename Find>
  const Answer& remembered(std::string_view name, const Find& find) const {
    std::pair<std::type_index, std::string> key(typeid(Answer), name);
    std::unique_lock lock(mutex_);
    auto known = remembered_.find(key);
    if (known == remembered_.end()) {
      lock.unlock();
      auto answer = std::make_shared<const Answer>(find());
      lock.lock();
      known = remembered_.emplace(std::move(key), std::move(answer)).first;
    }
    return *static_cast<const Answer*>(known->second.get());
  }

 private:
  struct Block {
    std::optional<WordIndex> own;  // without the statements of nested definitions
    std::optional<WordIndex> all;  // with them, and with its header
    std::forward_list<std::pair<std::string, std::vector<Binder>>> answers;
    ir::HashMap<std::string_view, const std::vector<Binder>*> binders;  // in `answers`

    std::vector<Binder>& add(std::string_view name);
  };

  Block& block_of(grammar::Statement owner) const;

  std::string path_;
  std::shared_ptr<const grammar::Document> document_;
  std::vector<std::string> commented_imports_;
  std::vector<grammar::Statement> imports_;
  std::vector<grammar::Statement> star_imports_;
  std::vector<grammar::Statement> outer_declarations_;
  std::vector<grammar::Statement> edits_of_globals_;

  mutable std::mutex mutex_;  // for what follows
  mutable ir::HashMap<const grammar::Line*, std::unique_ptr<Block>> blocks_;
  mutable std::optional<WordIndex> whole_;
  mutable std::map<std::pair<std::type_index, std::string>, std::shared_ptr<const void>>
      remembered_;
  // Answers of `whole_`. Later versions share them, so they hold lines, which an edit does not
  // move.
  using Lines = std::vector<const grammar::Line*>;
  mutable std::map<std::string, std::shared_ptr<const Lines>, std::less<>> lines_by_word_;
};

// Where `Outline::commented_imports` stand.
std::vector<grammar::Range> commented_imports(const grammar::Document& document);

}  // namespace tvmscript::analysis::python
