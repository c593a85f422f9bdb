// RUN: -T ps_6_0 -fsyntax-only
#include "types.hlsli"

// A member is still found after other scopes have declared its name, whether its own scope is small or large.
struct Small { int a; };
struct Large { uint a, b, c, d, e, f, g, h, i, j; };
struct Last { bool a, j; };
static Small small;
static Large large;
static Last last;
SAME(int, small.a);
SAME(uint, large.a);
SAME(uint, large.j);
SAME(bool, last.a);

// This scope loses a name while it is small, and then grows large.
namespace grown { int pick(int); uint pick(uint); }
namespace other { bool pick(float); }
namespace grown { typedef int t1, t2, t3, t4, t5, t6, t7, t8; }
SAME(int, grown::pick((int)1));
SAME(uint, grown::pick(1u));

// It takes the name back, and loses it again.
namespace grown { float pick(float); }
namespace other { bool pick(int); }
SAME(float, grown::pick(1.0f));
SAME(uint, grown::pick(1u));
SAME(bool, other::pick(1.0f));

float main() : SV_Target { return 0; }

// ---- Expected output; `make refresh` rewrites what follows. ----
// (accepted without a message)
