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
// function_errors.hlsl:3:5: error: 'twice' is already defined in this scope
// function_errors.hlsl:2:5: note: it was first defined here
// function_errors.hlsl:4:7: error: a function with this name and these parameters already returns another type
// function_errors.hlsl:2:5: note: it was first declared here
// function_errors.hlsl:5:25: error: 'b' needs a default value, since a parameter before it has one
// function_errors.hlsl:6:20: error: a 'static' function is private to its file, so it cannot have 'export'
// function_errors.hlsl:7:6: error: a non-member function cannot be 'const'
// function_errors.hlsl:8:8: error: a function cannot return a string
// function_errors.hlsl:9:17: error: a parameter cannot have type 'void', 'auto' or 'string'
// function_errors.hlsl:10:16: error: duplicate usages specified
// function_errors.hlsl:10:42: error: a parameter is 'out' or 'uniform', but not both
// function_errors.hlsl:10:67: error: a parameter is 'inout' or 'groupshared', but not both
// function_errors.hlsl:10:85: error: a mesh shader writes its vertices; declare them 'out vertices'
// function_errors.hlsl:10:92: warning: parameter 'b' is read before anything is written to it [-Wparameter-usage]
// function_errors.hlsl:10:42: note: 'b' is declared here
// function_errors.hlsl:11:45: error: a program cannot define 'operator+='
// function_errors.hlsl:12:32: error: declare this stream 'inout', since the function appends to it
// function_errors.hlsl:13:6: error: define 'operator==' as a method of its first operand's struct
// function_errors.hlsl:14:37: error: 'falls' can end without returning a value [-Werror,-Wreturn-type]
// function_errors.hlsl:17:14: error: 'bare' has a result, so this 'return' needs a value
// function_errors.hlsl:18:17: error: 'valued' is 'void', so its 'return' takes no value
// function_errors.hlsl:19:32: error: cannot initialize the return value of type 'float4' with a value of type 'Point'
// function_errors.hlsl:26:3: error: no overload of 'take' takes (int, literal float)
// function_errors.hlsl:21:6: note: this overload writes to argument 2, which cannot be written
// function_errors.hlsl:22:6: note: this overload takes 1 argument, not 2
// function_errors.hlsl:27:3: error: no overload of 'take' takes (Point, int, int)
// function_errors.hlsl:21:6: note: this overload takes 2 arguments, not 3
// function_errors.hlsl:22:6: note: this overload takes 1 argument, not 3
// function_errors.hlsl:28:3: error: several overloads of 'either' fit these arguments equally well; cast the arguments to choose one
// function_errors.hlsl:24:6: note: this overload fits
// function_errors.hlsl:23:6: note: this overload fits
// function_errors.hlsl:29:3: error: a value of type 'int' cannot be called
// function_errors.hlsl:30:3: error: type 'Point' does not provide 'operator()'
// function_errors.hlsl:32:31: error: a mesh output must be an array of constant length
// function_errors.hlsl:34:6: error: overloads that differ only in 'out' and 'inout' have the same symbol in a library
