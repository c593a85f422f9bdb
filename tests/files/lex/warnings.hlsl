// RUN: -P -fno-caret-diagnostics
// SHOW: ^kept
// RUN: -P -fno-caret-diagnostics -WX -Wno-error=macro-redefined -Wno-#pragma-messages -Wunknown-pragmas
// RUN: -P -no-warnings -WX
// SHOW: ^kept
#define A 1
#define A 1
#define A 2
#warning careful
#pragma pop_macro("A")
kept
