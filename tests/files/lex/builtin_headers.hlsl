// The headers that need no file.
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -enable-16bit-types
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -DUNAVAILABLE -spirv
#include <enable_if>
#include <type_traits>
#include <vector_utils>
#include <vector_utils>

#if !__has_include(<vk/spirv.h>) || __has_include(<vk/other.h>)
#error __has_include must know them
#endif
#ifdef UNAVAILABLE
#include <dx/linalg.h>
#include <vk/khr/cooperative_matrix.h>
#endif

_Static_assert(hlsl::is_same<hlsl::strip_vector_type<half3>::type, half>::value, "");
_Static_assert(hlsl::is_arithmetic<uint64_t>::value && !hlsl::is_arithmetic<bool>::value, "");
_Static_assert(hlsl::is_vector<int2>::value && !hlsl::is_vector<int>::value, "");
_Static_assert(hlsl::is_arithmetic_vector<double4>::value && !hlsl::is_arithmetic_vector<bool2>::value, "");
_Static_assert(hlsl::is_signed<float>::value && !hlsl::is_signed<uint>::value, "");

template <typename T> typename hlsl::enable_if<hlsl::is_signed<T>::value, float>::type pick(T value);
template <typename T> typename hlsl::enable_if<!hlsl::is_signed<T>::value, double>::type pick(T value);
_Static_assert(sizeof(pick(1)) == 4 && sizeof(pick(1u)) == 8, "");
_Static_assert(sizeof(hlsl::slice<1, 3>(float4(1, 2, 3, 4))) == 12, "");

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -enable-16bit-types
// (accepted without a message)
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -DUNAVAILABLE -spirv
// In file included from builtin_headers.hlsl:13:
// <built-in>/dx/linalg.h:1:1: error: <dx/linalg.h> needs shader model 6.10, which is a preview and is not supported
// In file included from builtin_headers.hlsl:14:
// <built-in>/vk/khr/cooperative_matrix.h:4:1: error: cooperative matrices need SPIR-V 1.6; add -fspv-target-env=vulkan1.3
