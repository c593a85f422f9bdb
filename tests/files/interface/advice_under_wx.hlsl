// RUN: -T ps_6_0 -Gec -WX -fno-caret-diagnostics
// SHOW: ^define
// RUN: -T ps_6_0 -Gec -WX -Werror=dx9-deprecation -fno-caret-diagnostics
// RUN: -T cs_6_6 -E wide -spirv -WX -fno-caret-diagnostics
// SHOW: OpEntryPoint
// Some warnings stay warnings under -WX, unless they are named.
#pragma message("an old shader")
float4 main() : COLOR { return 1; }
[WaveSize(32)] [numthreads(1, 1, 1)] void wide() {}
float4 tint = 1;

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -Gec -WX -fno-caret-diagnostics
// advice_under_wx.hlsl:7:9: warning: an old shader [-W#pragma-messages]
// advice_under_wx.hlsl:10:8: warning: the initializer of 'tint' is ignored, since it is not static [-Wignored-initializer]
// advice_under_wx.hlsl:8:17: warning: Direct3D 9's semantic 'COLOR' is read as 'SV_Target' [-Wdx9-deprecation]
// define void @main() #0 {
//
// ==== -T ps_6_0 -Gec -WX -Werror=dx9-deprecation -fno-caret-diagnostics
// advice_under_wx.hlsl:7:9: warning: an old shader [-W#pragma-messages]
// advice_under_wx.hlsl:10:8: warning: the initializer of 'tint' is ignored, since it is not static [-Wignored-initializer]
// advice_under_wx.hlsl:8:17: error: Direct3D 9's semantic 'COLOR' is read as 'SV_Target' [-Werror,-Wdx9-deprecation]
//
// ==== -T cs_6_6 -E wide -spirv -WX -fno-caret-diagnostics
// advice_under_wx.hlsl:7:9: warning: an old shader [-W#pragma-messages]
// advice_under_wx.hlsl:9:2: warning: attribute 'WaveSize' is ignored for SPIR-V [-Wignored-attributes]
//                OpEntryPoint GLCompute %wide "wide"
