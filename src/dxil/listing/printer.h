#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <iterator>
#include <string>
#include <vector>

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
  std::string node(bc::NodeRef id);  // As an operand.
  std::string location(const bc::DebugLocation& location);
  // Numbers a node and all that it reaches, depth first.
  void number(bc::NodeRef root);

  // Those spelt so far. The second may spell more structs.
  std::string define_structs();
  std::string define_nodes();

 private:
  std::string members(std::span<const bc::TypeRef> types);
  std::string constant(const bc::Constant& constant);
  std::string debug_node(const bc::Node& node);

  const bc::Module& module_;
  std::vector<bc::TypeRef> structs_;
  std::vector<bool> is_listed_;
  std::vector<bc::NodeRef> nodes_;
  std::vector<uint32_t> node_numbers_;
};

std::string symbol(char sigil, std::string_view name);
std::string_view cast_name(uint64_t cast);

}  // namespace sheen::dxil
