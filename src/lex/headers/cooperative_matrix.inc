R"hlsl(#pragma once

#if __SPIRV_MAJOR_VERSION__ == 1 && __SPIRV_MINOR_VERSION__ < 6
#error cooperative matrices need SPIR-V 1.6; add -fspv-target-env=vulkan1.3
#endif

#include <vk/opcode_selector.h>
#include <vk/spirv.h>

// SPV_KHR_cooperative_matrix: matrices whose components are spread over the invocations of a scope.
namespace vk {
namespace khr {

template <typename Element>
[[vk::ext_instruction(/* OpCopyObject */ 83)]]
__pointer</* StorageBuffer */ 12, Element> __address_of([[vk::ext_reference]] Element place);

template <typename Matrix, typename Pointer>
[[vk::ext_instruction(/* OpCooperativeMatrixLoadKHR */ 4457)]]
Matrix __load(Pointer first, uint layout, uint stride, [[vk::ext_literal]] uint access);

template <typename Matrix, typename Pointer>
[[vk::ext_instruction(4457)]]
Matrix __scoped_load(Pointer first, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);

template <typename Matrix, typename Pointer>
[[vk::ext_instruction(/* OpCooperativeMatrixStoreKHR */ 4458)]]
void __store(Pointer first, Matrix value, uint layout, uint stride, [[vk::ext_literal]] uint access);

template <typename Matrix, typename Pointer>
[[vk::ext_instruction(4458)]]
void __scoped_store(Pointer first, Matrix value, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);

template <typename A, typename B, typename C>
[[vk::ext_instruction(/* OpCooperativeMatrixMulAddKHR */ 4459)]]
C __multiply_add(A a, B b, C c, [[vk::ext_literal]] uint operands);

template <typename Component, typename Matrix>
[[vk::ext_instruction(/* OpAccessChain */ 65)]]
__pointer</* Function */ 7, Component> __own_component([[vk::ext_reference]] Matrix whole, uint index);

template <typename Component>
[[vk::ext_instruction(/* OpStore */ 62)]]
void __write(__pointer<7, Component> place, Component value);

template <typename Component, Scope Group, uint Rows, uint Columns, CooperativeMatrixUse Use>
class CooperativeMatrix {
  using SpirvMatrixType =
      SpirvOpaqueType</* OpTypeCooperativeMatrixKHR */ 4456, Component, integral_constant<uint, Group>,
                      integral_constant<uint, Rows>, integral_constant<uint, Columns>, integral_constant<uint, Use> >;
  using __Value = SpirvMatrixType;
  using __Arithmetic = util::ArithmeticSelector<Component>;
  static const bool hasSignedIntegerComponentType =
      util::__component<Component>::is_signed && !util::__component<Component>::is_float;
  static const uint __kAcquire = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask;
  static const uint __kRelease = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask;

  [[vk::ext_extension("SPV_KHR_cooperative_matrix"), vk::ext_capability(/* CooperativeMatrixKHR */ 6022),
    vk::ext_capability(/* VulkanMemoryModel */ 5345)]]
  __Value _matrix;

  static CooperativeMatrix __of(__Value value) {
    CooperativeMatrix made;
    made._matrix = value;
    return made;
  }

  static CooperativeMatrix Splat(Component value) {
    return __of(util::__unary</* OpCompositeConstruct */ 80, __Value>(value));
  }

  template <typename New>
  CooperativeMatrix<New, Group, Rows, Columns, Use> cast() {
    using Result = CooperativeMatrix<New, Group, Rows, Columns, Use>;
    return Result::__of(util::ConversionSelector<Component, New>::template Convert<typename Result::__Value>(_matrix));
  }

  // These work component by component.
  CooperativeMatrix negate() { return __of(__Arithmetic::Negate(_matrix)); }
  CooperativeMatrix operator+(CooperativeMatrix other) { return __of(__Arithmetic::Add(_matrix, other._matrix)); }
  CooperativeMatrix operator-(CooperativeMatrix other) { return __of(__Arithmetic::Sub(_matrix, other._matrix)); }
  CooperativeMatrix operator*(CooperativeMatrix other) { return __of(__Arithmetic::Mul(_matrix, other._matrix)); }
  CooperativeMatrix operator/(CooperativeMatrix other) { return __of(__Arithmetic::Div(_matrix, other._matrix)); }
  CooperativeMatrix operator*(Component factor) {
    return __of(util::__binary</* OpMatrixTimesScalar */ 143, __Value>(_matrix, factor));
  }

  // The components that this invocation holds, in an order of the device's choosing.
  static uint GetLength() {
    CooperativeMatrix any_matrix;
    return util::__unary</* OpCooperativeMatrixLengthKHR */ 4460, uint>(any_matrix._matrix);
  }
  Component Get(uint index) {
    __Value local = _matrix;
    return util::__unary</* OpLoad */ 61, Component>(__own_component<Component>(local, index));
  }
  void Set(Component value, uint index) {
    __Value local = _matrix;
    __write(__own_component<Component>(local, index), value);
    _matrix = local;
  }

  // Groupshared memory is kept coherent within the workgroup.
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(WorkgroupSpirvPointer<Element> data, uint stride) {
    return __of(__scoped_load<__Value>(data, Layout, stride, Access | __kAcquire, ScopeWorkgroup));
  }
  template <CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(WorkgroupSpirvPointer<Element> data, uint stride) {
    return Load<MemoryAccessMaskNone, Layout>(data, stride);
  }

  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  void Store(WorkgroupSpirvPointer<Element> data, uint stride) {
    __scoped_store(data, _matrix, Layout, stride, Access | __kRelease, ScopeWorkgroup);
  }
  template <CooperativeMatrixLayout Layout, typename Element>
  void Store(WorkgroupSpirvPointer<Element> data, uint stride) {
    Store<MemoryAccessMaskNone, Layout>(data, stride);
  }

  // The matrix begins at `data[index]`.
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(StructuredBuffer<Element> data, uint index, uint stride) {
    return __of(__load<__Value>(__address_of(data[index]), Layout, stride, Access));
  }
  template <CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(StructuredBuffer<Element> data, uint index, uint stride) {
    return Load<MemoryAccessMaskNone, Layout>(data, index, stride);
  }

  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(RWStructuredBuffer<Element> data, uint index, uint stride) {
    return __of(__load<__Value>(__address_of(data[index]), Layout, stride, Access));
  }
  template <CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(RWStructuredBuffer<Element> data, uint index, uint stride) {
    return Load<MemoryAccessMaskNone, Layout>(data, index, stride);
  }

  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  void Store(RWStructuredBuffer<Element> data, uint index, uint stride) {
    __store(__address_of(data[index]), _matrix, Layout, stride, Access);
  }
  template <CooperativeMatrixLayout Layout, typename Element>
  void Store(RWStructuredBuffer<Element> data, uint index, uint stride) {
    Store<MemoryAccessMaskNone, Layout>(data, index, stride);
  }

  // These are coherent with other workgroups.
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix CoherentLoad(globallycoherent RWStructuredBuffer<Element> data, uint index, uint stride) {
    return __of(__scoped_load<__Value>(__address_of(data[index]), Layout, stride, Access | __kAcquire, ScopeQueueFamily));
  }
  template <CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix CoherentLoad(globallycoherent RWStructuredBuffer<Element> data, uint index, uint stride) {
    return CoherentLoad<MemoryAccessMaskNone, Layout>(data, index, stride);
  }

  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  void CoherentStore(globallycoherent RWStructuredBuffer<Element> data, uint index, uint stride) {
    __scoped_store(__address_of(data[index]), _matrix, Layout, stride, Access | __kRelease, ScopeQueueFamily);
  }
  template <CooperativeMatrixLayout Layout, typename Element>
  void CoherentStore(globallycoherent RWStructuredBuffer<Element> data, uint index, uint stride) {
    CoherentStore<MemoryAccessMaskNone, Layout>(data, index, stride);
  }
};

template <typename Component, Scope Group, uint Rows, uint Columns>
using CooperativeMatrixA =
    CooperativeMatrix<Component, Group, Rows, Columns, CooperativeMatrixUseMatrixAKHR>;

template <typename Component, Scope Group, uint Rows, uint Columns>
using CooperativeMatrixB =
    CooperativeMatrix<Component, Group, Rows, Columns, CooperativeMatrixUseMatrixBKHR>;

template <typename Component, Scope Group, uint Rows, uint Columns>
using CooperativeMatrixAccumulator =
    CooperativeMatrix<Component, Group, Rows, Columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

template <uint Operands, typename A, typename B, typename C>
C __accumulate(A a, B b, C c) {
  const uint kAllSigned = 0xF;
  return C::__of(__multiply_add(a._matrix, b._matrix, c._matrix,
                                Operands | (C::hasSignedIntegerComponentType ? kAllSigned : 0)));
}

// The matrix product of `a` and `b`, plus `c`.
template <typename Component, Scope Group, uint Rows, uint Columns, uint Inner>
CooperativeMatrixAccumulator<Component, Group, Rows, Columns> cooperativeMatrixMultiplyAdd(
    CooperativeMatrixA<Component, Group, Rows, Inner> a, CooperativeMatrixB<Component, Group, Inner, Columns> b,
    CooperativeMatrixAccumulator<Component, Group, Rows, Columns> c) {
  return __accumulate<CooperativeMatrixOperandsMaskNone>(a, b, c);
}

// The same for integers, but the sum stops at the ends of their range.
template <typename Component, Scope Group, uint Rows, uint Columns, uint Inner>
CooperativeMatrixAccumulator<Component, Group, Rows, Columns> cooperativeMatrixSaturatingMultiplyAdd(
    CooperativeMatrixA<Component, Group, Rows, Inner> a, CooperativeMatrixB<Component, Group, Inner, Columns> b,
    CooperativeMatrixAccumulator<Component, Group, Rows, Columns> c) {
  return __accumulate<CooperativeMatrixOperandsSaturatingAccumulationKHRMask>(a, b, c);
}

}  // namespace khr
}  // namespace vk
)hlsl"
