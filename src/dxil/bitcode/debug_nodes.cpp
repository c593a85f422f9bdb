#include "dxil/bitcode/debug_nodes.h"

#include <algorithm>

namespace sheen::dxil::bc {
namespace debug_layouts {
namespace {

using enum FieldKind;

constexpr DebugField required(DebugField field) {
  field.is_required = true;
  return field;
}

constexpr uint64_t kBaseTypeTag = 0x24, kTemplateValueTag = 0x30;
constexpr DebugField kTag{"tag", Tag, true}, kName{"name", Text}, kLinkageName{"linkageName", Text},
    kFile{"file", Node}, kLine{"line"}, kColumn{"column"}, kScope{"scope", Node}, kType{"type", Node},
    kBaseType{"baseType", Node}, kSize{"size"}, kAlign{"align"}, kOffset{"offset"}, kFlags{"flags", Flags},
    kIsLocal{"isLocal", Boolean}, kIsDefinition{"isDefinition", Boolean, false, 1},
    kIsOptimized{"isOptimized", Boolean}, kTemplateParams{"templateParams", Node}, kDeclaration{"declaration", Node};

// clang-format off
constexpr DebugField kLocation[] = {kLine, kColumn, required(kScope), {"inlinedAt", Node}};
constexpr DebugField kSubrange[] = {{"count", Count, true}, {"lowerBound", Signed}};
constexpr DebugField kEnumerator[] = {{"value", Signed, true}, required(kName)};
constexpr DebugField kBasicType[] = {{"tag", Tag, false, kBaseTypeTag}, kName, kSize, kAlign, {"encoding", Encoding}};
constexpr DebugField kSourceFile[] = {{"filename", Text, true}, {"directory", Text, true}};
constexpr DebugField kDerivedType[] = {
    kTag, kName, kFile, kLine, kScope, required(kBaseType), kSize, kAlign, kOffset, kFlags, {"extraData", Node}};
constexpr DebugField kCompositeType[] = {
    kTag, kName, kFile, kLine, kScope, kBaseType, kSize, kAlign, kOffset, kFlags, {"elements", Node},
    {"runtimeLang", Language}, {"vtableHolder", Node}, kTemplateParams, {"identifier", Text}};
constexpr DebugField kSubroutineType[] = {kFlags, {"types", Node, true}};
constexpr DebugField kCompileUnit[] = {
    {"language", Language, true}, required(kFile), {"producer", Text}, kIsOptimized, {"flags", Text},
    {"runtimeVersion"}, {"splitDebugFilename", Text}, {"emissionKind"}, {"enums", Node}, {"retainedTypes", Node},
    {"subprograms", Node}, {"globals", Node}, {"imports", Node}, {"dwoId"}};
constexpr DebugField kSubprogram[] = {
    kScope, kName, kLinkageName, kFile, kLine, kType, kIsLocal, kIsDefinition, {"scopeLine"}, {"containingType", Node},
    {"virtuality", Virtuality}, {"virtualIndex"}, kFlags, kIsOptimized, {"function", Node}, kTemplateParams,
    kDeclaration, {"variables", Node}};
constexpr DebugField kLexicalBlock[] = {required(kScope), kFile, kLine, kColumn};
constexpr DebugField kLexicalBlockFile[] = {required(kScope), kFile, {"discriminator", Number, true}};
constexpr DebugField kNamespace[] = {required(kScope), kFile, kName, kLine};
constexpr DebugField kTemplateType[] = {kName, required(kType)};
constexpr DebugField kTemplateValue[] = {{"tag", Tag, false, kTemplateValueTag}, kName, kType, {"value", Node, true}};
constexpr DebugField kGlobalVariable[] = {
    kScope, required(kName), kLinkageName, kFile, kLine, kType, kIsLocal, kIsDefinition, {"variable", Node}, kDeclaration};
constexpr DebugField kLocalVariable[] = {kTag, required(kScope), kName, kFile, kLine, kType, {"arg"}, kFlags};
constexpr DebugField kImportedEntity[] = {kTag, required(kScope), {"entity", Node}, kLine, kName};

constexpr Keyword kTags[] = {
    {0x01, "DW_TAG_array_type"}, {0x02, "DW_TAG_class_type"}, {0x04, "DW_TAG_enumeration_type"},
    {0x08, "DW_TAG_imported_declaration"}, {0x0D, "DW_TAG_member"}, {0x0F, "DW_TAG_pointer_type"},
    {0x10, "DW_TAG_reference_type"}, {0x13, "DW_TAG_structure_type"}, {0x15, "DW_TAG_subroutine_type"},
    {0x16, "DW_TAG_typedef"}, {0x17, "DW_TAG_union_type"}, {0x1C, "DW_TAG_inheritance"},
    {0x1F, "DW_TAG_ptr_to_member_type"}, {0x24, "DW_TAG_base_type"}, {0x26, "DW_TAG_const_type"}, {0x2A, "DW_TAG_friend"},
    {0x30, "DW_TAG_template_value_parameter"}, {0x35, "DW_TAG_volatile_type"}, {0x37, "DW_TAG_restrict_type"},
    {0x3A, "DW_TAG_imported_module"}, {0x3B, "DW_TAG_unspecified_type"}, {0x42, "DW_TAG_rvalue_reference_type"},
    {0x100, "DW_TAG_auto_variable"}, {0x101, "DW_TAG_arg_variable"}, {0x4106, "DW_TAG_GNU_template_template_param"},
    {0x4107, "DW_TAG_GNU_template_parameter_pack"}};
constexpr Keyword kEncodings[] = {
    {1, "DW_ATE_address"}, {2, "DW_ATE_boolean"}, {4, "DW_ATE_float"}, {5, "DW_ATE_signed"}, {6, "DW_ATE_signed_char"},
    {7, "DW_ATE_unsigned"}, {8, "DW_ATE_unsigned_char"}, {16, "DW_ATE_UTF"}};
constexpr Keyword kLanguages[] = {{1, "DW_LANG_C89"}, {2, "DW_LANG_C"}, {4, "DW_LANG_C_plus_plus"}, {12, "DW_LANG_C99"}};
constexpr Keyword kVirtualities[] = {
    {0, "DW_VIRTUALITY_none"}, {1, "DW_VIRTUALITY_virtual"}, {2, "DW_VIRTUALITY_pure_virtual"}};
constexpr Keyword kFlagNames[] = {
    {3, "DIFlagPublic"}, {2, "DIFlagProtected"}, {1, "DIFlagPrivate"}, {1 << 2, "DIFlagFwdDecl"},
    {1 << 5, "DIFlagVirtual"}, {1 << 6, "DIFlagArtificial"}, {1 << 7, "DIFlagExplicit"}, {1 << 8, "DIFlagPrototyped"},
    {1 << 10, "DIFlagObjectPointer"}, {1 << 11, "DIFlagVector"}, {1 << 12, "DIFlagStaticMember"},
    {1 << 13, "DIFlagLValueReference"}, {1 << 14, "DIFlagRValueReference"}};
constexpr Keyword kOperations[] = {{0x06, "DW_OP_deref"}, {0x22, "DW_OP_plus"}, {0x9D, "DW_OP_bit_piece"}};
// clang-format on

constexpr DebugNodeLayout kAll[] = {
    {7, "DILocation", kLocation},
    {13, "DISubrange", kSubrange},
    {14, "DIEnumerator", kEnumerator},
    {15, "DIBasicType", kBasicType},
    {16, "DIFile", kSourceFile},
    {17, "DIDerivedType", kDerivedType},
    {18, "DICompositeType", kCompositeType},
    {19, "DISubroutineType", kSubroutineType},
    {20, "DICompileUnit", kCompileUnit},
    {21, "DISubprogram", kSubprogram},
    {22, "DILexicalBlock", kLexicalBlock},
    {23, "DILexicalBlockFile", kLexicalBlockFile},
    {24, "DINamespace", kNamespace},
    {25, "DITemplateTypeParameter", kTemplateType},
    {26, "DITemplateValueParameter", kTemplateValue},
    {27, "DIGlobalVariable", kGlobalVariable},
    {28, "DILocalVariable", kLocalVariable},
    {29, "DIExpression", {}},
    {31, "DIImportedEntity", kImportedEntity},
};

const DebugNodeLayout* find(auto key, auto member) {
  const DebugNodeLayout* found = std::ranges::find(kAll, key, member);
  return found == std::end(kAll) ? nullptr : found;
}

}  // namespace
}  // namespace debug_layouts

Keywords keywords_of(FieldKind kind) {
  switch (kind) {
    case FieldKind::Tag: return debug_layouts::kTags;
    case FieldKind::Encoding: return debug_layouts::kEncodings;
    case FieldKind::Language: return debug_layouts::kLanguages;
    case FieldKind::Virtuality: return debug_layouts::kVirtualities;
    case FieldKind::Flags: return debug_layouts::kFlagNames;
    case FieldKind::Operation: return debug_layouts::kOperations;
    default: return {};
  }
}

const DebugNodeLayout* find_debug_node(uint32_t code) { return debug_layouts::find(code, &DebugNodeLayout::code); }
const DebugNodeLayout* find_debug_node(std::string_view name) {
  return debug_layouts::find(name, &DebugNodeLayout::name);
}

}  // namespace sheen::dxil::bc
