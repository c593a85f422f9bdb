// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
enum : uint { kFirst, kSecond } defined;
enum : uint variable;
enum : uint;
enum class : uint scoped;
struct Base {};
struct : Base derived;
struct Holder { enum : int field; };
void local() { enum : int value; }

// ---- Expected output; `make refresh` rewrites what follows. ----
// unnamed_types.hlsl:3:13: error: expected '{'
// unnamed_types.hlsl:4:12: error: expected '{'
// unnamed_types.hlsl:5:19: error: expected '{'
// unnamed_types.hlsl:7:15: error: expected '{'
// unnamed_types.hlsl:8:28: error: expected '{'
// unnamed_types.hlsl:9:27: error: expected '{'
