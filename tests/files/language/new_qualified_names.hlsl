// RUN: -T ps_6_0

struct S { float a; };
namespace N {}

typedef float S::Number;
typedef float N::Number;
template <typename T> struct S::Box { T a; };
template <typename T> static const int N::kSize = 3;
enum S::Kind { kFirst };

float main() : SV_Target { return 1; }

// ---- Expected output; `make refresh` rewrites what follows. ----
// new_qualified_names.hlsl:6:18: error: a name with '::' cannot be declared anew; declare 'Number' inside its struct or namespace
// typedef float S::Number;
//                  ^
// new_qualified_names.hlsl:7:18: error: a name with '::' cannot be declared anew; declare 'Number' inside its struct or namespace
// typedef float N::Number;
//                  ^
// new_qualified_names.hlsl:8:33: error: a name with '::' cannot be declared anew; declare 'Box' inside its struct or namespace
// template <typename T> struct S::Box { T a; };
//                                 ^
// new_qualified_names.hlsl:9:43: error: a name with '::' cannot be declared anew; declare 'kSize' inside its struct or namespace
// template <typename T> static const int N::kSize = 3;
//                                           ^
// new_qualified_names.hlsl:10:9: error: a name with '::' cannot be declared anew; declare 'Kind' inside its struct or namespace
// enum S::Kind { kFirst };
//         ^
