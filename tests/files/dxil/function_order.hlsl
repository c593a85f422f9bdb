// RUN: -T lib_6_3
// SHOW: ^define|^declare.*\\01
// RUN: -T lib_6_3 -exports "paint;tick;outer"
// SHOW: ^define|^declare.*\\01
// Functions stand where they are first called or defined. Calls from static ones count later, and shaders that
// return a value come last.
#include "function_order.hlsli"
void third();
void second();
void first();
export void inner();
static void helper() { third(); }

[shader("pixel")]
float paint() : SV_Target { return 1; }

[shader("compute")]
[numthreads(1, 1, 1)]
void tick(uint lane : SV_GroupIndex) {
  helper();
  first();
}

export void outer() {
  inner();
  second();
  first();
}

export void inner() {}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_3
// define void @"\01?included@@YAXXZ"() #0 {
// define void @tick() #0 {
// declare void @"\01?first@@YAXXZ"() #0
// define void @"\01?outer@@YAXXZ"() #0 {
// define void @"\01?inner@@YAXXZ"() #0 {
// declare void @"\01?second@@YAXXZ"() #0
// declare void @"\01?third@@YAXXZ"() #0
// define void @paint() #0 {
//
// ==== -T lib_6_3 -exports "paint;tick;outer"
// define void @tick() #0 {
// declare void @"\01?first@@YAXXZ"() #0
// define void @"\01?outer@@YAXXZ"() #0 {
// declare void @"\01?second@@YAXXZ"() #0
// declare void @"\01?third@@YAXXZ"() #0
// define float @"\01?paint@@YAMXZ"() #0 {
// define void @"\01?tick@@YAXI@Z"(i32) #0 {
// define void @paint() #0 {
