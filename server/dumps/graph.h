// The data flow as a graph to draw.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/dumps/dump.h"

namespace tvmscript::server::dumps {

struct Graph {
  struct Node {
    std::string name;
    std::string operation;
    std::string callee;
    std::string title;
    std::string type;
    uint32_t line = 0;
    bool is_focus = false;
    bool is_cut = false;  // some of its inputs or users are not drawn
  };
  // Between indices into `nodes`. It carries the value of `from`, unless `is_write`: that is a
  // call which filled a tensor that `to` reads.
  struct Edge {
    size_t from = 0, to = 0;
    bool is_write = false;
  };
  // Its nodes follow those of the function before.
  struct Function {
    std::string name;
    size_t end = 0;
  };

  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Function> functions;
};

inline constexpr int default_depth = 3;

// Each throws a `Failure` where there is nothing to draw.

// Every Relax function, or the one named.
Graph whole_graph(const Dump& dump, std::string_view function);
// What `variable` is made from and what is made from it, up to `depth` steps away.
Graph graph_around(const Dump& dump, const std::string& variable, std::string_view function,
                   int depth);
// For a cursor: the function there if it is small, else what is around the nearest binding.
Graph graph_at(const Dump& dump, uint32_t offset);

// "n0", "n1" and so on name the nodes in every format.
std::string node_id(size_t index);
std::string dot_text(const Graph& graph);
std::string mermaid_text(const Graph& graph);

}  // namespace tvmscript::server::dumps
