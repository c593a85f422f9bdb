// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
enum : uint { kFirst, kSecond } defined;
enum : uint variable;
enum : uint;
enum class : uint scoped;
struct Base {};
struct : Base derived;
struct Holder { enum : int field; };
void local() { enum : int value; }
struct Members {
  int : 3;
  typedef int : 3;
  static int : 3;
  template <typename T> int : 3;
  template <typename T> enum { kThird };
};

// ---- Expected output; `make refresh` rewrites what follows. ----
// unnamed_types.hlsl:3:13: error: expected '{'
// unnamed_types.hlsl:4:12: error: expected '{'
// unnamed_types.hlsl:5:19: error: expected '{'
// unnamed_types.hlsl:7:15: error: expected '{'
// unnamed_types.hlsl:8:28: error: expected '{'
// unnamed_types.hlsl:9:27: error: expected '{'
// unnamed_types.hlsl:12:15: error: expected identifier
// unnamed_types.hlsl:13:14: error: expected identifier
// unnamed_types.hlsl:14:29: error: expected identifier
