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

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpCapability Geometry
//                OpCapability GeometryStreams
//                OpExecutionMode %main OutputVertices 2
//                OpExecutionMode %main Invocations 3
//                OpExecutionMode %main InputLines
//                OpExecutionMode %main OutputPoints
//                OpDecorate %gl_Position BuiltIn Position
//                OpDecorate %gl_Position Stream 0
//                OpDecorate %out_var_TAG Location 0
//                OpDecorate %out_var_TAG Stream 1
//                OpDecorate %gl_Position_13 BuiltIn Position
//                OpDecorate %gl_InvocationId BuiltIn InvocationId
//                OpEmitStreamVertex %uint_0
//                OpEmitStreamVertex %uint_1
//                OpEndStreamPrimitive %uint_1
