// RUN: -T gs_6_0 -spirv
// SHOW: OpCapability|OpExecutionMode|OpDecorate|Emit|End.*Primitive
struct First {
  float4 position : SV_Position;
};
struct Second {
  uint tag : TAG;
};

[maxvertexcount(2)] [instance(3)]
void main(line First ends[2], uint instance : SV_GSInstanceID, inout PointStream<First> a, inout PointStream<Second> b) {
  a.Append(ends[1]);
  b.Append((Second)instance);
  b.RestartStrip();
}
