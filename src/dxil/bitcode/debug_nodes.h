#pragma once

// The layouts of LLVM 3.7's debug-information records, for reading and printing them.

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace sheen::dxil::bc {

struct DebugNodeLayout {
  uint8_t code;
  std::string_view name;
  // Those after the first, which says whether the node is distinct. `*` marks a node, `?` a boolean, and `-` a signed
  // number.
  std::string_view fields;
};

inline constexpr DebugNodeLayout kDebugNodes[] = {
    {7, "DILocation", "line column *scope *inlinedAt"},
    {13, "DISubrange", "count -lowerBound"},
    {14, "DIEnumerator", "-value *name"},
    {15, "DIBasicType", "tag *name size align encoding"},
    {16, "DIFile", "*filename *directory"},
    {17, "DIDerivedType", "tag *name *file line *scope *baseType size align offset flags *extraData"},
    {18, "DICompositeType",
     "tag *name *file line *scope *baseType size align offset flags *elements runtimeLang *vtableHolder "
     "*templateParams *identifier"},
    {19, "DISubroutineType", "flags *types"},
    {20, "DICompileUnit",
     "language *file *producer ?isOptimized *flags runtimeVersion *splitDebugFilename emissionKind *enums "
     "*retainedTypes *subprograms *globals *imports dwoId"},
    {21, "DISubprogram",
     "*scope *name *linkageName *file line *type ?isLocal ?isDefinition scopeLine *containingType virtuality "
     "virtualIndex flags ?isOptimized *function *templateParams *declaration *variables"},
    {22, "DILexicalBlock", "*scope *file line column"},
    {23, "DILexicalBlockFile", "*scope *file discriminator"},
    {24, "DINamespace", "*scope *file *name line"},
    {25, "DITemplateTypeParameter", "*name *type"},
    {26, "DITemplateValueParameter", "tag *name *type *value"},
    {27, "DIGlobalVariable",
     "*scope *name *linkageName *file line *type ?isLocal ?isDefinition *variable *declaration"},
    {28, "DILocalVariable", "tag *scope *name *file line *type arg flags"},
    {29, "DIExpression", ""},
    {31, "DIImportedEntity", "tag *scope *entity line *name"},
};

// Null for an unknown code.
inline const DebugNodeLayout* find_debug_node(uint32_t code) {
  for (const DebugNodeLayout& layout : kDebugNodes) {
    if (layout.code == code) return &layout;
  }
  return nullptr;
}

// Removes and gives the first field of a layout; empty after the last.
inline std::string_view take_field(std::string_view& fields) {
  const std::string_view field = fields.substr(0, fields.find(' '));
  fields.remove_prefix(std::min(field.size() + 1, fields.size()));
  return field;
}

}  // namespace sheen::dxil::bc
