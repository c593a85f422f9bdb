// RUN: -T vs_6_0 -fno-caret-diagnostics

int odd(int n);
int even(int n) { return n == 0 ? 1 : odd(n - 1); }
int odd(int n) { return n == 0 ? 0 : even(n - 1); }

int main(int n : N) : RESULT { return even(n); }

// ---- Expected output; `make refresh` rewrites what follows. ----
// recursion.hlsl:4:5: error: 'even' calls itself, and a shader has no call stack; write a loop
// recursion.hlsl:5:38: note: through this call
