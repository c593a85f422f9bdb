// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
int twice() { return 1; }
int twice() { return 2; }
float twice();
void gap(int a = 1, int b) {}
static export void hidden() {}
void constant() const {}
string label();
void blank(void x) {}
void usages(in in int a, uniform out int b, inout groupshared int c, vertices float d[3]) {}
struct Point { float4 p : SV_Position; void operator+=(int x) {} };
void stream(PointStream<Point> points) {}
bool operator==(Point a, Point b) { return true; }
int falls(int x) { if (x) return 1; }
int covered(int x) { switch (x) { case 0: return 1; default: return 2; } }
int endless() { while (true) {} }
int bare() { return; }
void valued() { return 1; }
float4 wrong(Point p) { return p; }

void take(int a, out float b) { b = a; }
void take(Point p) {}
void either(int a, float b) {}
void either(float a, int b) {}
void calls(int i, Point p) {
  take(i, 1.0);
  take(p, i, i);
  either(i, i);
  i();
  p();
}
void single(out indices uint3 triangles);
void set(out int a) { a = 1; }
void set(inout int a) {}

// ---- Expected output; `make refresh` rewrites what follows. ----
// function_errors.hlsl:3:5: error: redefinition of 'twice'
// function_errors.hlsl:2:5: note: previous definition is here
// function_errors.hlsl:4:7: error: functions that differ only in their return type cannot be overloaded
// function_errors.hlsl:2:5: note: previous declaration is here
// function_errors.hlsl:5:25: error: missing default argument on parameter 'b'
// function_errors.hlsl:6:20: error: 'static' and 'export' cannot be used together for a function
// function_errors.hlsl:7:6: error: a non-member function cannot be 'const'
// function_errors.hlsl:8:8: error: a function cannot return a string
// function_errors.hlsl:9:17: error: a parameter cannot have type 'void', 'auto' or 'string'
// function_errors.hlsl:10:16: error: duplicate usages specified
// function_errors.hlsl:10:42: error: 'out' and 'uniform' cannot be used together for a parameter
// function_errors.hlsl:10:67: error: 'inout' and 'groupshared' cannot be used together for a parameter
// function_errors.hlsl:10:85: error: 'vertices' object must be an out parameter
// function_errors.hlsl:10:92: warning: parameter 'b' is uninitialized when used here [-Wparameter-usage]
// function_errors.hlsl:10:42: note: 'b' is declared here
// function_errors.hlsl:11:45: error: overloading 'operator+=' is not allowed
// function_errors.hlsl:12:32: error: stream-output object must be an inout parameter
// function_errors.hlsl:13:6: error: overloading non-member 'operator==' is not allowed
// function_errors.hlsl:14:37: error: control reaches end of non-void function 'falls' [-Werror,-Wreturn-type]
// function_errors.hlsl:17:14: error: non-void function 'bare' should return a value
// function_errors.hlsl:18:17: error: void function 'valued' should not return a value
// function_errors.hlsl:19:32: error: cannot initialize the return value of type 'float4' with a value of type 'Point'
// function_errors.hlsl:26:3: error: no matching function for call to 'take(int, literal float)'
// function_errors.hlsl:21:6: note: candidate not viable: argument 2 must be assignable
// function_errors.hlsl:22:6: note: candidate not viable: it takes 1 argument, not 2
// function_errors.hlsl:27:3: error: no matching function for call to 'take(Point, int, int)'
// function_errors.hlsl:21:6: note: candidate not viable: it takes 2 arguments, not 3
// function_errors.hlsl:22:6: note: candidate not viable: it takes 1 argument, not 3
// function_errors.hlsl:28:3: error: call to 'either' is ambiguous
// function_errors.hlsl:24:6: note: candidate function
// function_errors.hlsl:23:6: note: candidate function
// function_errors.hlsl:29:3: error: called object of type 'int' is not a function
// function_errors.hlsl:30:3: error: type 'Point' does not provide 'operator()'
// function_errors.hlsl:32:31: error: a mesh output must be an array of constant length
// function_errors.hlsl:34:6: error: overloads that differ only in 'out' and 'inout' have the same symbol in a library
