#pragma once

// The block and record numbers of LLVM 3.7 bitcode.

#include <cstdint>
#include <string_view>

namespace sheen::dxil::bc {

inline constexpr uint32_t kMagic = 0xDEC04342;

enum AbbreviationId : uint8_t { kEndBlock, kEnterBlock, kDefineAbbreviation, kUnabbreviated, kFirstAbbreviation };
enum Encoding : uint8_t { kLiteral, kFixed, kVariable, kArray, kChar6, kBlob };

enum BlockId : uint8_t {
  kInfoBlock = 0,
  kModuleBlock = 8,
  kAttributeBlock,
  kAttributeGroupBlock,
  kConstantBlock,
  kFunctionBlock,
  kSymbolBlock = 14,
  kMetadataBlock,
  kAttachmentBlock,
  kTypeBlock,
};

enum ModuleCode : uint8_t { kVersion = 1, kTriple, kDataLayout, kGlobalVariable = 7, kFunction };
enum AttributeCode : uint8_t { kAttributeList = 2, kAttributeGroup };
enum AttributeForm : uint8_t { kFlagAttribute, kNumberAttribute, kKeyAttribute = 3, kKeyValueAttribute };
enum SymbolCode : uint8_t { kValueSymbol = 1, kBlockSymbol };

enum TypeCode : uint8_t {
  kTypeCount = 1,
  kVoidType,
  kFloatType,
  kDoubleType,
  kLabelType,
  kOpaqueType,
  kIntegerType,
  kPointerType,
  kHalfType = 10,
  kArrayType,
  kVectorType,
  kMetadataType = 16,
  kLiteralStruct = 18,
  kStructName,
  kNamedStruct,
  kFunctionType,
};

enum ConstantCode : uint8_t {
  kSetType = 1,
  kNullConstant,
  kUndefinedConstant,
  kIntegerConstant,
  kRealConstant = 6,
  kAggregateConstant,
  kStringConstant,
  kTerminatedStringConstant,
  kCastConstant = 11,
  kElementPointerConstant,
  kInBoundsPointerConstant = 20,
  kDataConstant = 22,
};

enum MetadataCode : uint8_t {
  kStringNode = 1,
  kValueNode,
  kTupleNode,
  kMetadataName,
  kDistinctTupleNode,
  kAttachmentKind,
  kLocationNode,
  kNamedNode = 10,
  kAttachment,
  kSubrangeNode = 13,
  kEnumeratorNode,
  kBasicTypeNode,
  kFileNode,
  kDerivedTypeNode,
  kCompositeTypeNode,
  kSubroutineTypeNode,
  kCompileUnitNode,
  kSubprogramNode,
  kLexicalBlockNode,
  kLexicalBlockFileNode,
  kTemplateTypeNode = 25,
  kTemplateValueNode,
  kGlobalVariableNode,
  kLocalVariableNode,
  kExpressionNode,
};

enum FunctionCode : uint8_t {
  kBlockCount = 1,
  kBinaryInst,
  kCastInst,
  kExtractElementInst = 6,
  kInsertElementInst,
  kShuffleInst,
  kReturnInst = 10,
  kBranchInst,
  kSwitchInst,
  kUnreachableInst = 15,
  kPhiInst,
  kAllocaInst = 19,
  kLoadInst,
  kExtractValueInst = 26,
  kInsertValueInst,
  kCompareInst,
  kSelectInst,
  kSameLocation = 33,
  kCallInst,
  kLocation,
  kAtomicRmwInst = 38,
  kElementPointerInst = 43,
  kStoreInst,
  kCompareExchangeInst = 46,
};

inline constexpr uint64_t kExplicitCallType = 1U << 15;
inline constexpr uint64_t kExplicitAllocaType = 1U << 6;
inline constexpr uint64_t kExplicitGlobalType = 1U << 1;
inline constexpr uint32_t kFunctionAttributeSlot = UINT32_MAX;
inline constexpr uint64_t kSequentiallyConsistent = 6;
inline constexpr uint64_t kAcrossThreads = 1;

inline constexpr std::string_view kTargetTriple = "dxil-ms-dx";
inline constexpr std::string_view kDenormalAttribute = "fp32-denorm-mode";
inline constexpr std::string_view kHelperLaneAttribute = "waveops-include-helper-lanes";
// By Attachment. Their kinds are numbered after the ones that LLVM fixes.
inline constexpr std::string_view kAttachmentNames[] = {"dx.precise", "dx.controlflow.hints", "dx.nonuniform",
                                                        "llvm.loop"};
// Only calls of `llvm.dbg.declare` have it.
inline constexpr std::string_view kVariableLayoutAttachment = "dx.dbg.varlayout";
inline constexpr uint32_t kFirstAttachmentKind = 14;

constexpr std::string_view data_layout(bool native_16bit) {
  return native_16bit ? "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
                      : "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64";
}

}  // namespace sheen::dxil::bc
