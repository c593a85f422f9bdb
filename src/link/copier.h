#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "link/read.h"
#include "link/resources.h"
#include "link/symbols.h"
#include "lower/call_graph.h"

namespace sheen::link {

// Takes the libraries' functions out of the module, and copies back those that are asked for, with all that they reach.
// A copy calls only copies, and uses only merged resources.
class Copier {
 public:
  Copier(ir::Module& module, const Libraries& libraries);

  const ir::Function& original(ir::FunctionId id) const { return pool_[id.index]; }
  // By function of the module.
  const std::vector<const Library*>& origins() const { return origins_; }

  // The copy that calls lead to. It is internal, unless it has no body.
  ir::FunctionId take(ir::FunctionId source) { return take(source, {}, original(source).parameters); }
  void export_function(ir::FunctionId source, std::string_view name);
  void add_shader(const Library& library, const ir::Entry& entry, std::string_view name);
  // Copies what those reach, and reports what is wrong with the calls.
  void copy_reached(bool may_keep_imports);
  // Follows the last copy.
  void finish();

 private:
  // A position in the module's entries: that of the shader whose inputs and outputs a copy uses.
  using ShaderId = Id<struct ShaderTag>;
  struct Shader {
    const Library* library;
    const ir::Entry* entry;
    std::unordered_map<uint32_t, ir::GlobalId> globals;  // Its own inputs and outputs, by the library's.
  };
  struct Pending {
    ir::FunctionId copy;
    ShaderId shader;
  };

  ir::FunctionId copy(ir::FunctionId source, ShaderId shader);
  ir::FunctionId take(ir::FunctionId source, ShaderId shader, const std::vector<ir::TypeId>& parameters);
  void rename(ir::FunctionId id, std::string_view name);
  void redirect_call(const Pending& caller, ir::Inst& call, bool may_keep_imports);
  ir::GlobalId take_global(ir::GlobalId id, const Pending& user);
  ir::GlobalId take_stage_global(ir::GlobalId id, ShaderId user);

  ir::Module& module_;
  const Libraries& libraries_;
  FunctionPool pool_;
  IdRange<ir::GlobalId> library_globals_;
  SymbolTable symbols_;
  ResourceMerger resources_;
  lower::CallGraph calls_;
  std::vector<const Library*> origins_;
  std::vector<Shader> shaders_;
  std::vector<Pending> pending_;
  std::map<std::vector<uint32_t>, ir::FunctionId> copies_;  // By source, shader and the parameters' types.
  std::unordered_map<uint32_t, ir::FunctionId> patch_functions_;
  std::unordered_map<std::string_view, const Library*> shared_memory_;  // Who defines each external variable.
};

}  // namespace sheen::link
