// Types, and the variables that have no scope. Offsets and sizes count bits.
// RUN: -T cs_6_9 -enable-16bit-types -Od -Zi -Qembed_debug
// SHOW: = (distinct )?!DI(CompositeType|DerivedType|BasicType|Enumerator|Subrange|Template|GlobalVariable)
enum class Mode : uint16_t { Off, On = 4 };

struct Base {
  half weight;
};

struct Light : Base {
  float2 place;
  uint kind : 3;
  int level : 5;
  Mode mode;
  double range;
};

template <typename T, int N>
struct Row {
  T cells[N];
};

namespace scene {
static const int kCount = 5;
cbuffer Settings { bool2x1 flags; }
}
groupshared Row<float, 3> rows[2];
RWStructuredBuffer<float> results;

[numthreads(2, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  Light light = (Light)thread;
  vector<float, 5> spread = light.place.x;
  rows[thread].cells[thread] = dot(spread, spread);
  GroupMemoryBarrierWithGroupSync();
  results[thread] = rows[1 - thread].cells[0] * scene::kCount;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// !21 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Mode", file: !19, line: 4, baseType: !22, size: 16, align: 16, elements: !23)
// !22 = !DIBasicType(name: "uint16_t", size: 16, align: 16, encoding: DW_ATE_unsigned)
// !24 = !DIEnumerator(value: 0, name: "Off")
// !25 = !DIEnumerator(value: 4, name: "On")
// !30 = !DIBasicType(name: "uint", size: 32, align: 32, encoding: DW_ATE_unsigned)
// !34 = !DICompositeType(tag: DW_TAG_structure_type, name: "Light", file: !19, line: 10, size: 256, align: 64, elements: !35)
// !36 = !DIDerivedType(tag: DW_TAG_member, name: "Base", file: !19, line: 10, baseType: !37, size: 16, align: 16, flags: DIFlagPublic)
// !37 = !DICompositeType(tag: DW_TAG_structure_type, name: "Base", file: !19, line: 6, size: 16, align: 16, elements: !38)
// !39 = !DIDerivedType(tag: DW_TAG_member, name: "weight", file: !19, line: 7, baseType: !40, size: 16, align: 16, flags: DIFlagPublic)
// !40 = !DIBasicType(name: "half", size: 16, align: 16, encoding: DW_ATE_float)
// !41 = !DIDerivedType(tag: DW_TAG_member, name: "place", file: !19, line: 11, baseType: !42, size: 64, align: 32, offset: 32, flags: DIFlagPublic)
// !42 = !DIDerivedType(tag: DW_TAG_typedef, name: "float2", baseType: !43)
// !43 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 2>", size: 64, align: 32, elements: !44, templateParams: !48)
// !45 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: !46, size: 32, align: 32, flags: DIFlagPublic)
// !46 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
// !47 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !46, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
// !49 = !DITemplateTypeParameter(name: "element", type: !46)
// !50 = !DITemplateValueParameter(name: "element_count", type: !51, value: i32 2)
// !51 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
// !52 = !DIDerivedType(tag: DW_TAG_member, name: "kind", file: !19, line: 12, baseType: !30, size: 3, align: 32, offset: 96, flags: DIFlagPublic)
// !53 = !DIDerivedType(tag: DW_TAG_member, name: "level", file: !19, line: 13, baseType: !54, size: 5, align: 32, offset: 99, flags: DIFlagPublic)
// !54 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
// !55 = !DIDerivedType(tag: DW_TAG_member, name: "mode", file: !19, line: 14, baseType: !21, size: 16, align: 16, offset: 128, flags: DIFlagPublic)
// !56 = !DIDerivedType(tag: DW_TAG_member, name: "range", file: !19, line: 15, baseType: !57, size: 64, align: 64, offset: 192, flags: DIFlagPublic)
// !57 = !DIBasicType(name: "double", size: 64, align: 64, encoding: DW_ATE_float)
// !59 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 5>", size: 160, align: 32, elements: !60, templateParams: !66)
// !61 = !DIDerivedType(tag: DW_TAG_member, name: "c0", baseType: !46, size: 32, align: 32, flags: DIFlagPublic)
// !62 = !DIDerivedType(tag: DW_TAG_member, name: "c1", baseType: !46, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
// !63 = !DIDerivedType(tag: DW_TAG_member, name: "c2", baseType: !46, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
// !64 = !DIDerivedType(tag: DW_TAG_member, name: "c3", baseType: !46, size: 32, align: 32, offset: 96, flags: DIFlagPublic)
// !65 = !DIDerivedType(tag: DW_TAG_member, name: "c4", baseType: !46, size: 32, align: 32, offset: 128, flags: DIFlagPublic)
// !67 = !DITemplateTypeParameter(name: "element", type: !46)
// !68 = !DITemplateValueParameter(name: "element_count", type: !51, value: i32 5)
// !70 = !DIGlobalVariable(scope: !18, name: "rows", file: !19, line: 27, type: !71, isLocal: false, isDefinition: true)
// !71 = !DICompositeType(tag: DW_TAG_array_type, baseType: !72, size: 192, align: 32, elements: !81)
// !72 = !DICompositeType(tag: DW_TAG_structure_type, name: "Row<float, 3>", file: !19, line: 19, size: 96, align: 32, elements: !73, templateParams: !78)
// !74 = !DIDerivedType(tag: DW_TAG_member, name: "cells", file: !19, line: 20, baseType: !75, size: 96, align: 32, flags: DIFlagPublic)
// !75 = !DICompositeType(tag: DW_TAG_array_type, baseType: !46, size: 96, align: 32, elements: !76)
// !77 = !DISubrange(count: 3)
// !79 = !DITemplateTypeParameter(type: !46)
// !80 = !DITemplateValueParameter(type: !54, value: i32 3)
// !82 = !DISubrange(count: 2)
// !83 = !DIGlobalVariable(scope: !18, name: "rows.cells", linkageName: "rows.cells", file: !19, line: 27, type: !84, isLocal: false, isDefinition: true, variable: [6 x float] addrspace(3)* @rows.cells)
// !84 = !DICompositeType(tag: DW_TAG_array_type, baseType: !46, size: 192, align: 32, elements: !85)
// !86 = !DISubrange(count: 2)
// !87 = !DISubrange(count: 3)
// !88 = !DIGlobalVariable(scope: !18, name: "scene::kCount", file: !19, line: 24, type: !54, isLocal: true, isDefinition: true, variable: i32 5)
// !89 = !DIGlobalVariable(scope: !18, name: "flags", file: !19, line: 25, type: !90, isLocal: false, isDefinition: true)
// !90 = !DIDerivedType(tag: DW_TAG_typedef, name: "bool2x1", baseType: !91)
// !91 = !DICompositeType(tag: DW_TAG_class_type, name: "matrix<bool, 2, 1>", size: 64, align: 32, elements: !92, templateParams: !96)
// !93 = !DIDerivedType(tag: DW_TAG_member, name: "_11", baseType: !94, size: 32, align: 32, flags: DIFlagPublic)
// !94 = !DIBasicType(name: "bool", size: 32, align: 32, encoding: DW_ATE_boolean)
// !95 = !DIDerivedType(tag: DW_TAG_member, name: "_21", baseType: !94, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
// !97 = !DITemplateTypeParameter(name: "element", type: !94)
// !98 = !DITemplateValueParameter(name: "row_count", type: !51, value: i32 2)
// !99 = !DITemplateValueParameter(name: "col_count", type: !51, value: i32 1)
// !100 = !DIGlobalVariable(scope: !18, name: "results", file: !19, line: 28, type: !101, isLocal: false, isDefinition: true)
// !101 = !DICompositeType(tag: DW_TAG_class_type, name: "RWStructuredBuffer<float>", size: 32, align: 32, elements: !14)
