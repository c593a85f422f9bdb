// Puts calls to the host into a container's debug module, and runs that. At each pause the host is given what the last
// records in the order of the code say, as RenderDoc reads them. It is also given each record as it runs, as PIX is.

#include <fmt/core.h>
#include <llvm-c/DebugInfo.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

#include "execution/debugger/dxil_nodes.h"
#include "execution/machine/dxil_jit.h"

namespace sheen::execution {
namespace {

using Node = DebugNodes::Node;

// Where one scalar is: in bits of a value, of one of its components, or of an element of memory.
struct Source {
  LLVMValueRef value = nullptr;
  uint64_t element = 0;
  uint64_t shift = 0;
  bool is_in_memory = false;
};

struct DxilSite {
  Site site;
  // For each scalar of the stack that is not in memory: its slot, and its word if it has a value.
  struct Replayed {
    size_t slot;
    std::optional<size_t> word;
    std::string name;
  };
  std::vector<Replayed> replayed;
};

// What runs with the shader. Threads take turns, so it needs no lock.
struct Host {
  enum Event : uint8_t { kAssign, kForget, kShow, kPause };

  static void tell(Host* host, uint64_t thread, uint64_t event, uint64_t number, uint64_t word) {
    if (thread != kWatchedThread) return;
    if (event == kShow) return host->shown.push_back(word);
    if (event == kPause) return host->pause(host->sites[number], static_cast<uint32_t>(word));
    host->replayed[number] = event == kAssign ? std::optional(word) : std::nullopt;
  }

  void pause(const DxilSite& site, uint32_t address) {
    for (const DxilSite::Replayed& each : site.replayed) {
      if (replayed[each.slot] != (each.word ? std::optional(shown[*each.word]) : std::nullopt) && fault.empty())
        fault = fmt::format("the records of {} depend on how they are read", each.name);
    }
    pauses[address] = site.site.show(shown);
    shown.clear();
  }

  std::vector<DxilSite> sites;
  std::vector<std::optional<uint64_t>> replayed;  // By slot.
  std::vector<uint64_t> shown;
  Pauses pauses;
  std::string fault;
};

class Prober {
 public:
  Prober(LLVMModuleRef module, Host& host)
      : module_(module),
        context_(LLVMGetModuleContext(module)),
        builder_(LLVMCreateBuilderInContext(context_), LLVMDisposeBuilder),
        word_(LLVMInt64TypeInContext(context_)),
        nodes_(context_),
        host_(host) {}

  void run() {
    std::vector<LLVMValueRef> calls;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(LLVMGetNamedFunction(module_, "main")); block != nullptr;
         block = LLVMGetNextBasicBlock(block)) {
      for (LLVMValueRef inst = LLVMGetFirstInstruction(block); inst != nullptr; inst = LLVMGetNextInstruction(inst)) {
        if (LLVMIsACallInst(inst) != nullptr) calls.push_back(inst);
      }
    }
    ask_for_thread();
    for (LLVMValueRef call : calls) {
      LLVMPositionBuilderBefore(builder(), call);
      const std::string_view callee = name_of(LLVMGetCalledValue(call));
      if (callee == "llvm.dbg.value") follow_value(call);
      if (callee == "llvm.dbg.declare") follow_memory(call);
      if (callee.starts_with("dx.op.rawBufferStore") || callee.starts_with("dx.op.rawBufferVectorStore"))
        add_pause(call);
    }
    host_.replayed.resize(sources_.size());
    LLVMStripModuleDebugInfo(module_);
  }

 private:
  LLVMBuilderRef builder() const { return builder_.get(); }
  LLVMValueRef word(uint64_t number) const { return LLVMConstInt(word_, number, 0); }

  void ask_for_thread() {
    constexpr uint64_t kFlattenedThreadId = 96;
    LLVMValueRef function = LLVMGetNamedFunction(module_, "dx.op.flattenedThreadIdInGroup.i32");
    LLVMPositionBuilderBefore(builder(),
                              LLVMGetFirstInstruction(LLVMGetFirstBasicBlock(LLVMGetNamedFunction(module_, "main"))));
    LLVMValueRef opcode = LLVMConstInt(LLVMInt32TypeInContext(context_), kFlattenedThreadId, 0);
    thread_ = bits_of(LLVMBuildCall2(builder(), LLVMGlobalGetValueType(function), function, &opcode, 1, ""));
  }

  void tell(Host::Event event, uint64_t number, LLVMValueRef value) {
    std::vector<LLVMValueRef> arguments{word(reinterpret_cast<uintptr_t>(&host_)), thread_, word(event), word(number),
                                        value};
    std::vector<LLVMTypeRef> types(arguments.size(), word_);
    const auto count = static_cast<unsigned>(arguments.size());
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context_), types.data(), count, 0);
    LLVMValueRef callee = LLVMConstIntToPtr(word(reinterpret_cast<uintptr_t>(&Host::tell)), LLVMPointerType(type, 0));
    LLVMBuildCall2(builder(), type, callee, arguments.data(), count, "");
  }

  static uint32_t width_of(LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
      case LLVMVectorTypeKind:
      case LLVMArrayTypeKind: return width_of(LLVMGetElementType(type));
      case LLVMIntegerTypeKind: return LLVMGetIntTypeWidth(type);
      case LLVMHalfTypeKind: return 16;
      case LLVMFloatTypeKind: return 32;
      default: return 64;
    }
  }

  LLVMValueRef bits_of(LLVMValueRef value) const {
    LLVMTypeRef integer = LLVMIntTypeInContext(context_, width_of(LLVMTypeOf(value)));
    return LLVMBuildZExtOrBitCast(builder(), LLVMBuildBitCast(builder(), value, integer, ""), word_, "");
  }

  LLVMValueRef read(const Source& source) const {
    LLVMValueRef value = source.value, lane = word(source.element);
    LLVMTypeRef type = LLVMTypeOf(value);
    if (source.is_in_memory) {
      const unsigned space = LLVMGetPointerAddressSpace(type);
      for (type = LLVMGetElementType(type); LLVMGetTypeKind(type) == LLVMArrayTypeKind;)
        type = LLVMGetElementType(type);
      const uint64_t lanes = LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
      LLVMValueRef first = LLVMBuildBitCast(builder(), value, LLVMPointerType(type, space), "");
      LLVMValueRef element = word(source.element / lanes);
      value = LLVMBuildLoad2(builder(), type, LLVMBuildGEP2(builder(), type, first, &element, 1, ""), "");
      lane = word(source.element % lanes);
    }
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) value = LLVMBuildExtractElement(builder(), value, lane, "");
    return source.shift == 0 ? bits_of(value) : LLVMBuildLShr(builder(), bits_of(value), word(source.shift), "");
  }

  // ---- Records

  size_t first_slot(Node variable, Node call) {
    const auto [found, is_new] = slots_.try_emplace({variable, call}, sources_.size());
    if (is_new) sources_.resize(sources_.size() + nodes_.scalars_of(variable).size());
    return found->second;
  }

  // Gives `visit(slot, bits)` each scalar in a piece of the record's variable, with its offset from the piece.
  template <typename Visit>
  void for_each_in_piece(LLVMValueRef record, DebugNodes::Piece piece, Visit visit) {
    Node variable = LLVMValueAsMetadata(LLVMGetOperand(record, 1));
    const size_t first = first_slot(variable, LLVMDILocationGetInlinedAt(LLVMInstructionGetDebugLoc(record)));
    const std::vector<TypedScalar>& scalars = nodes_.scalars_of(variable);
    auto at = std::ranges::lower_bound(scalars, piece.offset, {}, &TypedScalar::offset);
    for (; at != scalars.end() && at->offset - piece.offset < piece.size; ++at)
      visit(first + static_cast<size_t>(at - scalars.begin()), at->offset - piece.offset);
  }

  LLVMValueRef subject_of(LLVMValueRef record) const {
    return nodes_.operands(LLVMValueAsMetadata(LLVMGetOperand(record, 0))).at(0);
  }

  void follow_value(LLVMValueRef record) {
    LLVMValueRef value = subject_of(record);
    const uint32_t width = width_of(LLVMTypeOf(value));
    const bool is_vector = LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind;
    for_each_in_piece(record, nodes_.piece_of(LLVMGetOperand(record, 2)), [&](size_t slot, uint64_t bits) {
      if (LLVMIsUndef(value) != 0) {
        sources_[slot] = {};
        return tell(Host::kForget, slot, word(0));
      }
      if (!is_vector && bits >= width) throw std::runtime_error("a value is narrower than its piece");
      sources_[slot] = {value, bits / width, bits % width};
      tell(Host::kAssign, slot, read(sources_[slot]));
    });
  }

  void follow_memory(LLVMValueRef record) {
    LLVMValueRef memory = subject_of(record);
    const uint32_t width = width_of(LLVMGetElementType(LLVMTypeOf(memory)));
    const DebugNodes::Piece run = nodes_.piece_of(LLVMGetOperand(record, 2));
    std::vector<uint64_t> starts{run.offset};
    constexpr std::string_view kLayout = "dx.dbg.varlayout";
    if (LLVMValueRef layout =
            LLVMGetMetadata(record, LLVMGetMDKindIDInContext(context_, kLayout.data(), kLayout.size()))) {
      const std::vector<LLVMValueRef> numbers = nodes_.operands(LLVMValueAsMetadata(layout));
      starts = {LLVMConstIntGetZExtValue(numbers[0])};
      for (size_t at = 1; at < numbers.size(); at += 2) {
        for (const uint64_t outer : std::exchange(starts, {})) {
          for (uint64_t i = 0; i < LLVMConstIntGetZExtValue(numbers[at + 1]); ++i)
            starts.push_back(outer + i * LLVMConstIntGetZExtValue(numbers[at]));
        }
      }
    }
    for (size_t i = 0; i < starts.size(); ++i) {
      for_each_in_piece(record, {starts[i], run.size}, [&](size_t slot, uint64_t bits) {
        sources_[slot] = {memory, i * (run.size / width) + bits / width, bits % width, true};
      });
    }
  }

  // ---- Pauses

  void add_pause(LLVMValueRef store) {
    std::vector<Node> locations;
    for (Node at = LLVMInstructionGetDebugLoc(store); at != nullptr; at = LLVMDILocationGetInlinedAt(at))
      locations.insert(locations.begin(), at);
    if (nodes_.name_of_function(nodes_.scopes_around(LLVMDILocationGetScope(locations.back())).back()) !=
        kPausingFunction)
      return;
    DxilSite site;
    for (Node location : locations) add_frame(location, site);
    for (LLVMValueRef global = LLVMGetFirstGlobal(module_); global != nullptr; global = LLVMGetNextGlobal(global))
      add_global(global, site.site);
    tell(Host::kPause, host_.sites.size(), bits_of(LLVMGetOperand(store, 2)));
    host_.sites.push_back(std::move(site));
  }

  void add_frame(Node location, DxilSite& site) {
    const std::vector<Node> scopes = nodes_.scopes_around(LLVMDILocationGetScope(location));
    ShownFrame frame{nodes_.name_of_function(scopes.back()), LLVMDILocationGetLine(location)};
    for (Node variable : nodes_.variables_of(scopes.back())) {
      if (std::ranges::count(scopes, LLVMDIVariableGetScope(variable)) == 0 ||
          LLVMDIVariableGetLine(variable) >= frame.line)
        continue;
      constexpr std::string_view kStaticPrefix = "global.";
      ShownVariable& shown = frame.variables.emplace_back(ShownVariable{nodes_.name_of_variable(variable)});
      if (shown.name.starts_with(kStaticPrefix)) shown.name.erase(0, kStaticPrefix.size());
      size_t slot = first_slot(variable, LLVMDILocationGetInlinedAt(location));
      for (const TypedScalar& type : nodes_.scalars_of(variable)) {
        const Source& source = sources_[slot];
        const auto word = source.value != nullptr ? std::optional(site.site.probed.size()) : std::nullopt;
        if (!source.is_in_memory)
          site.replayed.push_back({slot, word, fmt::format("'{}' at line {}", shown.name, frame.line)});
        if (word) tell(Host::kShow, 0, read(source));
        site.site.add(shown, type, word.has_value());
        ++slot;
      }
    }
    site.site.pause.stack.push_back(std::move(frame));
  }

  void add_global(LLVMValueRef global, Site& site) {
    size_t count = 0;
    const std::unique_ptr<LLVMValueMetadataEntry, void (*)(LLVMValueMetadataEntry*)> attached(
        LLVMGlobalCopyAllMetadata(global, &count), LLVMDisposeValueMetadataEntries);
    if (count == 0) return;
    Node variable = LLVMDIGlobalVariableExpressionGetVariable(LLVMValueMetadataEntriesGetMetadata(attached.get(), 0));
    const std::vector<TypedScalar>& scalars = nodes_.scalars_of(variable);
    if (scalars.size() > kMostShownOfGlobal) return;
    ShownVariable& shown = site.pause.globals.emplace_back(ShownVariable{nodes_.name_of_variable(variable)});
    for (size_t at = 0; at < scalars.size(); ++at) {
      tell(Host::kShow, 0, read({global, at, 0, true}));
      site.add(shown, scalars[at], true);
    }
  }

  LLVMModuleRef module_;
  LLVMContextRef context_;
  std::unique_ptr<LLVMOpaqueBuilder, void (*)(LLVMBuilderRef)> builder_;
  LLVMTypeRef word_;
  DebugNodes nodes_;
  Host& host_;
  LLVMValueRef thread_ = nullptr;
  std::map<std::pair<Node, Node>, size_t> slots_;  // By variable and call: the first of its scalars'.
  std::vector<Source> sources_;                    // By slot, as the code so far has said.
};

}  // namespace

Pauses debug_dxil(std::string_view container, uint32_t threads, Buffers& buffers) {
  Host host;
  run_dxil_part(container, "ILDB", threads, buffers, [&](LLVMModuleRef module) { Prober(module, host).run(); });
  if (!host.fault.empty()) throw std::runtime_error(host.fault);
  return std::move(host.pauses);
}

}  // namespace sheen::execution
