// RUN: -T vs_6_1 -spirv -fvk-invert-y -fvk-support-nonzero-base-instance
// RUN: -T vs_6_1 -spirv -fvk-stage-io-order=alpha
// SHOW: Location
// RUN: -T vs_6_1 -spirv -pack-optimized
// SHOW: out_var.* (Location|Component)
struct Vertex {
  float4 position : SV_Position;
  float2 far : SV_ClipDistance1;
  float near : SV_ClipDistance0;
  float2x2 turn : TURN;
  centroid float2 uv : COORDINATES;
  bool is_first : FIRST;
};

Vertex main(float unused : UNUSED, float4 position : POSITION, uint instance : SV_InstanceID) {
  Vertex vertex = {position, position.xy, 1, (float2x2)0, position.zw, instance == 0};
  return vertex;
}
