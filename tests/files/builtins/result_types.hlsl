// RUN: -T lib_6_6 -fsyntax-only -no-warnings
template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
#define GIVES(type, ...) _Static_assert(Same<type, __decltype(__VA_ARGS__)>::value, "")

Texture2D<uint2> pairs;
SamplerState filter;
ByteAddressBuffer bytes;

void types(int i, uint u, half h, min16float low, double d, float3 v, float4 w, float2x3 m, float4x4 big) {
  GIVES(float, sin(i));
  GIVES(float, floor(d));
  GIVES(double, rcp(d));
  GIVES(uint, min(i, u));
  GIVES(half, pow(h, 2));
  GIVES(float, max(h, i));
  GIVES(min16float, low * sqrt(2.0));
  GIVES(int3, sign(v));
  GIVES(float3, lerp(v, w, 0.5));
  GIVES(float2x3, max(m, big));
  GIVES(float2, mul(m, v));
  GIVES(float4, mul(v, big));
  GIVES(float2x4, mul(m, big));
  GIVES(float3x2, transpose(m));
  GIVES(uint4, pairs.GatherGreen(filter, v));
  GIVES(uint2, pairs.Load(w));
  GIVES(uint, bytes.Load(0));
  GIVES(double2, bytes.Load<double2>(0));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// (accepted without a message)
