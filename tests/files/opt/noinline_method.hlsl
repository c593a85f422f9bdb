// A method stays a call unless its object lies where a parameter cannot point.
// RUN: -T lib_6_6
// SHOW: ^define|call .*(twice|rawBufferLoad)
struct Sample {
  float weight;
  [noinline] float twice() { return 2 * weight; }
};
StructuredBuffer<Sample> samples;
groupshared Sample cached;

export float in_buffer() { return samples[0].twice(); }
export float in_group() { return cached.twice(); }
export float in_local(Sample local) { return local.twice(); }

// ---- Expected output; `make refresh` rewrites what follows. ----
// define internal float @"\01?twice@Sample@@QAAMXZ"(%struct.Sample*) #0 {
// define float @"\01?in_buffer@@YAMXZ"() #1 {
//   %4 = call %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %3, i32 0, i32 0, i8 1, i32 4)  ; RawBufferLoad
// define float @"\01?in_group@@YAMXZ"() #1 {
// define float @"\01?in_local@@YAMUSample@@@Z"(%struct.Sample*) #1 {
//   %2 = call float @"\01?twice@Sample@@QAAMXZ"(%struct.Sample* %0)
