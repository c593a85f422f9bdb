#pragma once

// Makes LLVM's debug-information nodes. bitcode/debug_nodes.cpp names their fields.

#include <initializer_list>
#include <string_view>
#include <unordered_map>

#include "base/sources.h"
#include "dxil/unit.h"
#include "ir/debug.h"

namespace sheen::dxil {

// A number, or a reference to a node.
struct RecordField {
  RecordField(uint64_t value) : number(value) {}                  // NOLINT(google-explicit-constructor)
  RecordField(bc::NodeRef value) : node(value), is_node(true) {}  // NOLINT(google-explicit-constructor)

  uint64_t number = 0;
  bc::NodeRef node;
  bool is_node = false;
};

inline constexpr bc::NodeRef kNoNode;

struct DebugRecords {
  struct Line {
    bc::NodeRef file;
    uint32_t number = 0;
    uint32_t column = 0;
  };

  explicit DebugRecords(Unit& translated)
      : unit(translated), out(translated.bitcode), debug(*translated.module.debug) {}

  bc::NodeRef add(bc::MetadataCode code, std::initializer_list<RecordField> fields, bool is_distinct = false);
  bc::NodeRef text(std::string_view name) { return name.empty() ? kNoNode : out.md_string(name); }
  bc::NodeRef file(std::string_view name);
  // What stands nowhere is given to the main file.
  Line line(SourceLoc loc);

  Unit& unit;
  bc::Module& out;
  ir::DebugInfo& debug;

 private:
  std::unordered_map<std::string_view, bc::NodeRef> files_;
  std::string_view last_name_;
  bc::NodeRef last_file_;
};

}  // namespace sheen::dxil
