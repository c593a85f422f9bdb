// Has LLVM read a DXIL module, gives its dx.op functions bodies that call the test runtime, and runs it natively.

#include "execution/machine/dxil_jit.h"

#include <fmt/core.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-c/ExecutionEngine.h>
#include <llvm-c/Support.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/Scalar.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <unordered_set>

#include "execution/machine/thread_group.h"

namespace sheen::execution {
namespace {

template <typename Ref>
using Owned = std::unique_ptr<std::remove_pointer_t<Ref>, void (*)(Ref)>;

uint32_t word_at(std::string_view bytes, size_t offset) {
  uint32_t word = 0;
  bytes.copy(reinterpret_cast<char*>(&word), sizeof word, offset);
  return word;
}

std::string_view bitcode_in(std::string_view container, std::string_view part_name) {
  constexpr size_t kPartCount = 28;
  constexpr size_t kBitcodeHeader = 16;  // From the start of the part.
  for (uint32_t index = 0; index < word_at(container, kPartCount); ++index) {
    const std::string_view part = container.substr(word_at(container, kPartCount + 4 * (size_t{index} + 1)));
    if (!part.starts_with(part_name)) continue;
    return part.substr(kBitcodeHeader + word_at(part, kBitcodeHeader + 8), word_at(part, kBitcodeHeader + 12));
  }
  throw std::runtime_error(fmt::format("the container has no {} part", part_name));
}

// What a function's name ends in, such as `f32` or `v8i16`.
struct Suffix {
  Overload scalar;
  uint32_t length = 1;
};

Suffix suffix_of(std::string_view function) {
  std::string_view suffix = function.substr(function.rfind('.') + 1);
  Suffix result;
  if (suffix.starts_with('v'))
    suffix = {std::from_chars(suffix.begin() + 1, suffix.end(), result.length).ptr, suffix.end()};
  for (const uint32_t bits : {1U, 16U, 32U, 64U}) {
    if (suffix == fmt::format("i{}", bits) || suffix == fmt::format("f{}", bits))
      result.scalar = {bits, suffix[0] == 'f'};
  }
  return result;
}

bool is_vector(LLVMValueRef value) { return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind; }

// LLVM's code calls these where the processor it assumes has no half precision.
float widen_half(uint16_t bits) { return static_cast<float>(half_to_double(bits)); }
uint16_t narrow_float(float number) { return double_to_half(number); }

bool start_llvm() {
  LLVMLinkInMCJIT();
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMAddSymbol("__gnu_h2f_ieee", reinterpret_cast<void*>(&widen_half));
  LLVMAddSymbol("__gnu_f2h_ieee", reinterpret_cast<void*>(&narrow_float));
  LLVMAddSymbol("__truncdfhf2", reinterpret_cast<void*>(&double_to_half));
  return true;
}

// Connects a module to a ThreadGroup.
class Linker {
 public:
  Linker(LLVMModuleRef module, ThreadGroup& group)
      : module_(module),
        context_(LLVMGetModuleContext(module)),
        builder_(LLVMCreateBuilderInContext(context_), LLVMDisposeBuilder),
        word_(LLVMInt64TypeInContext(context_)),
        group_(address_of(&group)) {}

  void link() {
    mark_positions(LLVMGetNamedFunction(module_, "main"));
    for (LLVMValueRef function = LLVMGetFirstFunction(module_); function != nullptr;
         function = LLVMGetNextFunction(function)) {
      if (name_of(function).starts_with("dx.op.")) define_operation(function);
    }
  }

 private:
  LLVMBuilderRef builder() const { return builder_.get(); }
  LLVMValueRef number(uint32_t value) const { return LLVMConstInt(LLVMInt32TypeInContext(context_), value, 0); }
  template <typename Pointer>
  LLVMValueRef address_of(Pointer pointer) const {
    return LLVMConstInt(word_, reinterpret_cast<uintptr_t>(pointer), 0);
  }

  void call_host(LLVMValueRef address, std::vector<LLVMValueRef> arguments) const {
    std::vector<LLVMTypeRef> types(arguments.size());
    std::transform(arguments.begin(), arguments.end(), types.begin(), LLVMTypeOf);
    const auto count = static_cast<unsigned>(arguments.size());
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context_), types.data(), count, 0);
    LLVMBuildCall2(builder(), type, LLVMConstIntToPtr(address, LLVMPointerType(type, 0)), arguments.data(), count, "");
  }

  LLVMTypeRef integer_like(LLVMTypeRef type) const {
    switch (LLVMGetTypeKind(type)) {
      case LLVMHalfTypeKind: return LLVMInt16TypeInContext(context_);
      case LLVMFloatTypeKind: return LLVMInt32TypeInContext(context_);
      case LLVMIntegerTypeKind: return type;
      default: return word_;
    }
  }

  LLVMValueRef next_slot(LLVMValueRef words, uint32_t& used) const {
    LLVMValueRef index = number(used++);
    return LLVMBuildGEP2(builder(), word_, words, &index, 1, "");
  }

  void store_words(LLVMValueRef value, LLVMValueRef words, uint32_t& used) const {
    LLVMTypeRef type = LLVMTypeOf(value);
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
      for (unsigned field = 0; field < LLVMCountStructElementTypes(type); ++field) {
        store_words(LLVMBuildExtractValue(builder(), value, field, ""), words, used);
      }
      return;
    }
    const LLVMOpcode cast = LLVMGetTypeKind(type) == LLVMPointerTypeKind ? LLVMPtrToInt : LLVMBitCast;
    LLVMValueRef bits = LLVMBuildCast(builder(), cast, value, integer_like(type), "");
    LLVMBuildStore(builder(), LLVMBuildZExtOrBitCast(builder(), bits, word_, ""), next_slot(words, used));
  }

  // Gives `value` with what the words hold; of a vector, they hold one component.
  LLVMValueRef load_words(LLVMValueRef value, uint32_t component, LLVMValueRef words, uint32_t& used) const {
    LLVMTypeRef type = LLVMTypeOf(value);
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
      for (unsigned field = 0; field < LLVMCountStructElementTypes(type); ++field) {
        LLVMValueRef part = load_words(LLVMBuildExtractValue(builder(), value, field, ""), component, words, used);
        value = LLVMBuildInsertValue(builder(), value, part, field, "");
      }
      return value;
    }
    if (is_vector(value)) {
      LLVMValueRef part = load_words(LLVMGetUndef(LLVMGetElementType(type)), component, words, used);
      return LLVMBuildInsertElement(builder(), value, part, number(component), "");
    }
    LLVMValueRef word = LLVMBuildLoad2(builder(), word_, next_slot(words, used), "");
    const LLVMOpcode cast = LLVMGetTypeKind(type) == LLVMPointerTypeKind ? LLVMIntToPtr : LLVMBitCast;
    return LLVMBuildCast(builder(), cast, LLVMBuildTruncOrBitCast(builder(), word, integer_like(type), ""), type, "");
  }

  void define_operation(LLVMValueRef function) const {
    LLVMPositionBuilderAtEnd(builder(), LLVMAppendBasicBlockInContext(context_, function, ""));
    LLVMValueRef in = LLVMBuildArrayAlloca(builder(), word_, number(kMostWords), "");
    LLVMValueRef out = LLVMBuildArrayAlloca(builder(), word_, number(kMostWords), "");
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    LLVMValueRef result = LLVMGetTypeKind(type) == LLVMVoidTypeKind ? nullptr : LLVMGetUndef(type);
    const auto [scalar, length] = suffix_of(name_of(function));
    for (uint32_t component = 0; component < length; ++component) {
      uint32_t used = 0;
      for (unsigned at = 0; at < LLVMCountParams(function); ++at) {
        LLVMValueRef argument = LLVMGetParam(function, at);
        if (is_vector(argument)) argument = LLVMBuildExtractElement(builder(), argument, number(component), "");
        store_words(argument, in, used);
      }
      if (used > kMostWords) throw std::runtime_error(fmt::format("the test runtime lacks {}", name_of(function)));
      call_host(address_of(&ThreadGroup::call),
                {group_, number(scalar.bits), number(scalar.is_float ? 1 : 0), number(component), in, out});
      used = 0;
      if (result != nullptr) result = load_words(result, component, out, used);
    }
    if (result == nullptr) {
      LLVMBuildRetVoid(builder());
    } else {
      LLVMBuildRet(builder(), result);
    }
  }

  static bool is_wave_call(LLVMValueRef inst) {
    return LLVMIsACallInst(inst) != nullptr && name_of(LLVMGetCalledValue(inst)).starts_with("dx.op.") &&
           is_wave_operation(LLVMConstIntGetZExtValue(LLVMGetOperand(inst, 0)));
  }

  static bool is_shared_store(LLVMValueRef inst) {
    if (LLVMIsAStoreInst(inst) != nullptr) return LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(inst, 1))) != 0;
    const std::string_view callee = LLVMIsACallInst(inst) != nullptr ? name_of(LLVMGetCalledValue(inst)) : "";
    return callee.starts_with("dx.op.rawBufferStore") || callee.starts_with("dx.op.rawBufferVectorStore");
  }

  // Numbers the wave operations, the stores that other threads see, and the branches back to a loop's start, in the
  // order of the code. Threads wait for each other at those stores, so that one which undoes another's shows.
  void mark_positions(LLVMValueRef function) const {
    std::vector<LLVMValueRef> points;
    std::unordered_set<LLVMBasicBlockRef> seen;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block != nullptr;
         block = LLVMGetNextBasicBlock(block)) {
      seen.insert(block);
      for (LLVMValueRef inst = LLVMGetFirstInstruction(block); inst != nullptr; inst = LLVMGetNextInstruction(inst)) {
        if (is_wave_call(inst) || is_shared_store(inst)) points.push_back(inst);
      }
      LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
      bool goes_back = false;
      for (unsigned at = 0; at < LLVMGetNumSuccessors(branch); ++at)
        goes_back |= seen.contains(LLVMGetSuccessor(branch, at));
      if (goes_back) points.push_back(branch);
    }
    for (uint32_t at = 0; at < points.size(); ++at) {
      LLVMPositionBuilderBefore(builder(), points[at]);
      call_host(address_of(&ThreadGroup::reach), {group_, number(at + 1), number(is_wave_call(points[at]) ? 0 : 1)});
    }
  }

  LLVMModuleRef module_;
  LLVMContextRef context_;
  Owned<LLVMBuilderRef> builder_;
  LLVMTypeRef word_;
  LLVMValueRef group_;
};

void check(LLVMBool failed, char* message, std::string_view step) {
  const Owned<char*> owned(message, LLVMDisposeMessage);
  if (failed != 0) throw std::runtime_error(fmt::format("LLVM could not {}: {}", step, message));
}

// The context owns the module.
LLVMModuleRef read_module(LLVMContextRef context, std::string_view bitcode) {
  const Owned<LLVMMemoryBufferRef> buffer(LLVMCreateMemoryBufferWithMemoryRangeCopy(bitcode.data(), bitcode.size(), ""),
                                          LLVMDisposeMemoryBuffer);
  LLVMModuleRef module = nullptr;
  char* message = nullptr;
  LLVMBool failed = LLVMParseBitcodeInContext(context, buffer.get(), &module, &message);
  check(failed, message, "read the bitcode");
  failed = LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
  check(failed, message, "verify the module");
  LLVMSetTarget(module, "");
  LLVMSetDataLayout(module, "");
  return module;
}

// Takes some of the liberties that a driver may take, so that arithmetic which should be precise shows if it is not.
void simplify(LLVMModuleRef module) {
  const Owned<LLVMPassManagerRef> passes(LLVMCreatePassManager(), LLVMDisposePassManager);
  LLVMAddInstructionSimplifyPass(passes.get());
  LLVMRunPassManager(passes.get(), module);
}

// Gives each global that belongs to one thread a name by which to find it.
std::vector<LLVMValueRef> expose_statics(LLVMModuleRef module) {
  std::vector<LLVMValueRef> statics;
  for (LLVMValueRef global = LLVMGetFirstGlobal(module); global != nullptr; global = LLVMGetNextGlobal(global)) {
    if (LLVMGetInitializer(global) == nullptr)
      LLVMSetInitializer(global, LLVMConstNull(LLVMGlobalGetValueType(global)));
    if (LLVMIsGlobalConstant(global) != 0 || LLVMGetPointerAddressSpace(LLVMTypeOf(global)) != 0) continue;
    const std::string name = fmt::format("static{}", statics.size());
    LLVMSetValueName2(global, name.data(), name.size());
    LLVMSetLinkage(global, LLVMExternalLinkage);
    statics.push_back(global);
  }
  return statics;
}

// The engine takes the module over.
Owned<LLVMExecutionEngineRef> compile_natively(LLVMModuleRef module) {
  LLVMMCJITCompilerOptions options;
  LLVMInitializeMCJITCompilerOptions(&options, sizeof options);
  options.EnableFastISel = 1;
  LLVMExecutionEngineRef engine = nullptr;
  char* message = nullptr;
  const LLVMBool failed = LLVMCreateMCJITCompilerForModule(&engine, module, &options, sizeof options, &message);
  check(failed, message, "compile the module");
  return {engine, LLVMDisposeExecutionEngine};
}

}  // namespace

std::string_view name_of(LLVMValueRef value) {
  size_t length = 0;
  const char* text = LLVMGetValueName2(value, &length);
  return {text, length};
}

void run_dxil(std::string_view container, uint32_t threads, Buffers& buffers) {
  run_dxil_part(container, "DXIL", threads, buffers, [](LLVMModuleRef) {});
}

void run_dxil_part(std::string_view container, std::string_view part, uint32_t threads, Buffers& buffers,
                   const std::function<void(LLVMModuleRef)>& prepare) {
  [[maybe_unused]] static const bool is_started = start_llvm();
  const Owned<LLVMContextRef> context(LLVMContextCreate(), LLVMContextDispose);
  LLVMModuleRef module = read_module(context.get(), bitcode_in(container, part));
  prepare(module);
  simplify(module);
  ThreadGroup group(threads, buffers);
  Linker(module, group).link();
  const std::vector<LLVMValueRef> globals = expose_statics(module);
  const Owned<LLVMExecutionEngineRef> engine = compile_natively(module);
  const auto entry = std::bit_cast<void (*)()>(LLVMGetFunctionAddress(engine.get(), "main"));
  std::vector<std::span<char>> statics;
  for (LLVMValueRef global : globals) {
    const uint64_t address = LLVMGetGlobalValueAddress(engine.get(), std::string(name_of(global)).c_str());
    statics.emplace_back(
        std::bit_cast<char*>(address),
        LLVMABISizeOfType(LLVMGetExecutionEngineTargetData(engine.get()), LLVMGlobalGetValueType(global)));
  }
  group.run(entry, statics);
}

}  // namespace sheen::execution
