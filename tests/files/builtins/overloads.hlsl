// RUN: -T lib_6_6 -fsyntax-only -no-warnings -enable-16bit-types -HV 2018
// Minimum precision overloads apart from 16 bits, and before HLSL 2021 aggregates convert by their contents.
struct One { int x; };
struct Two { int x, y; };
One pick(half x);
Two pick(min16float x);
void take(int pair[2], Texture2D four[4]);
Texture2D unbounded[];

void choose(half h, min16float low) {
  One one = pick(h);
  Two two = pick(low);
  take(two, unbounded);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// (accepted without a message)
