// RUN: -T lib_6_3 -exports "one,uno=first;second"
// SHOW: ^define
// RUN: -T lib_6_3 -exports third -fno-caret-diagnostics
// RUN: -T lib_6_3 -exports "second=first;second" -fno-caret-diagnostics

float first() { return 1; }
float second() { return 2; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_3 -exports "one,uno=first;second"
// define float @"\01?one@@YAMXZ"() #0 {
// define float @"\01?uno@@YAMXZ"() #0 {
// define float @"\01?second@@YAMXZ"() #0 {
//
// ==== -T lib_6_3 -exports third -fno-caret-diagnostics
// error: -exports names 'third', which is not defined
//
// ==== -T lib_6_3 -exports "second=first;second" -fno-caret-diagnostics
// exports.hlsl:7:7: error: 'second' is exported under a name that is already taken
