#pragma once

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "dxil/bitcode/debug_nodes.h"
#include "dxil/bitcode/module.h"
#include "dxil/container/container.h"
#include "dxil/reflection/reflection.h"

namespace sheen::dxil {

template <typename... Args>
void append(std::string& text, fmt::format_string<Args...> format, Args&&... args) {
  text += fmt::vformat(format, fmt::make_format_args(args...));
}

// The comments that open a listing.
std::string describe_interface(const Reflection& reflection, const bc::Module& module, std::span<const Part> parts);

// LLVM 3.7 assembly of a module that was read from a file.
std::string print_module(const bc::Module& module);

// Spells the types, constants and metadata of a module, and remembers which of them need a definition.
class Spelling {
 public:
  explicit Spelling(const bc::Module& module);

  std::string type(bc::TypeRef id);
  std::string value(bc::Value id);  // A constant, global or function.
  std::string typed(bc::Value id) { return type(module_.type_of(id)) + " " + value(id); }
  std::string node(bc::NodeRef id);                         // As an operand.
  std::string location(const bc::DebugLocation& location);  // Likewise.
  // The same, but in full, which suits only a node of debug information.
  std::string debug_node(const bc::Node& node);
  // Numbers a node and all that it reaches, depth first.
  void number(bc::NodeRef root);

  // Those spelt so far. The second may spell more structs.
  std::string define_structs();
  std::string define_nodes();

 private:
  std::string members(std::span<const bc::TypeRef> types);
  std::string constant(const bc::Constant& constant);
  std::string fields_of(const bc::Type& record);
  std::string debug_field(const bc::DebugField& field, bc::NodeRef operand);

  // One or the other.
  struct Numbered {
    bc::NodeRef node;
    bc::DebugLocation location;
  };

  const bc::Module& module_;
  std::vector<bc::TypeRef> structs_;
  std::vector<bool> is_listed_;
  std::vector<Numbered> nodes_;
  std::vector<uint32_t> node_numbers_;
  std::map<std::array<uint32_t, 4>, size_t> location_numbers_;
};

std::string symbol(char sigil, std::string_view name);
std::string in_quotes(std::string_view text);
// The name of a list of metadata, or of a kind of attachment.
std::string metadata_name(std::string_view name);
// The words for the bits of `flags`, each after `separator`. Leaves in `flags` those that have none.
std::string take_flag_words(bc::Keywords keywords, uint64_t& flags, std::string_view separator);

}  // namespace sheen::dxil
