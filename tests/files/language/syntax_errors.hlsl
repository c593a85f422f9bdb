// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
struct Forgotten { int a; }
float after_struct;
struct Built { Built() {} operator float() {} void operator new() {} };
struct Both : Built, Forgotten {};
struct { int a; } result() {}
void pointers(float* p, float& r) {}
void variadic(...) {}
void trailing(int a, ) {}
float 4x;
}
void statements(int i) {
  int missing = 1
  i = (1 + ;
  i = i ?: 2;
  i = i->x;
  i = *i;
  i = (int){1};
  i = float;
  i = `;
  goto end;
  break;
  continue;
  case 1: ;
  switch (i) { case 0: }
  do {} until (i);
  if (int unset) {}
  void nested() {}
  namespace inner {}
  cbuffer Local {}
  template <typename T> struct Inner;
  int Built::member;
  i = (static int)1;
  i = (auto)1;
}
template <typename T> struct Cut { enum { kFirst = }; };
Cut<int> cut;
void unclosed() {

// ---- Expected output; `make refresh` rewrites what follows. ----
// syntax_errors.hlsl:2:27: error: expected ';' after the definition of a type
// syntax_errors.hlsl:4:21: error: a struct cannot have a constructor; write a static method that returns one
// syntax_errors.hlsl:4:36: error: a struct cannot define its own conversions; write a named method
// syntax_errors.hlsl:4:61: error: a program cannot define 'operator new'
// syntax_errors.hlsl:5:8: error: a struct can derive from only one other, and from interfaces
// syntax_errors.hlsl:6:19: error: a type cannot be defined in the result type of a function
// syntax_errors.hlsl:6:29: error: 'result' can end without returning a value [-Werror,-Wreturn-type]
// syntax_errors.hlsl:7:20: error: HLSL has no pointers; use an 'inout' parameter to change a caller's variable
// syntax_errors.hlsl:7:30: error: HLSL has no references; use an 'inout' parameter to change a caller's variable
// syntax_errors.hlsl:8:15: error: a function has a fixed list of parameters, with no '...'
// syntax_errors.hlsl:9:22: error: expected a parameter's type and name
// syntax_errors.hlsl:10:7: error: expected identifier
// syntax_errors.hlsl:11:1: error: this '}' closes nothing
// syntax_errors.hlsl:13:17: error: expected ';' after declaration
// syntax_errors.hlsl:14:12: error: a value is missing here
// syntax_errors.hlsl:15:10: error: omitting the middle operand of '?:' is unsupported in HLSL
// syntax_errors.hlsl:16:8: error: HLSL has no pointers; reach a member with '.'
// syntax_errors.hlsl:17:7: error: HLSL has no pointers, so nothing has an address or can be dereferenced
// syntax_errors.hlsl:18:12: error: a list in braces cannot be cast; initialize a variable with it
// syntax_errors.hlsl:19:12: error: a type stands where a value is needed; to make a value, add arguments in parentheses
// syntax_errors.hlsl:20:7: error: unexpected character in the program
// syntax_errors.hlsl:21:3: error: HLSL sets the word 'goto' aside, and a program cannot use it
// syntax_errors.hlsl:22:3: error: there is no loop or switch for this 'break' to leave
// syntax_errors.hlsl:23:3: error: there is no loop for this 'continue' to repeat
// syntax_errors.hlsl:24:3: error: 'case' and 'default' belong inside a switch
// syntax_errors.hlsl:25:24: error: nothing follows this label; add 'break;'
// syntax_errors.hlsl:26:9: error: a 'do' loop must end with 'while (condition);'
// syntax_errors.hlsl:27:16: error: the condition tests this variable, so give it a value with '='
// syntax_errors.hlsl:28:17: error: functions do not nest; define this one at the top level or in a struct
// syntax_errors.hlsl:29:3: error: move this namespace out of the function or struct that holds it
// syntax_errors.hlsl:30:3: error: move this buffer out of the function or struct that holds it
// syntax_errors.hlsl:31:3: error: move this template out of the function that holds it
// syntax_errors.hlsl:32:20: error: a qualified name cannot be declared inside a function
// syntax_errors.hlsl:33:8: error: 'static' is not allowed in a type name
// syntax_errors.hlsl:34:12: error: name the type; 'auto' has no initializer to take it from
// syntax_errors.hlsl:36:52: error: a value is missing here
// syntax_errors.hlsl:38:19: error: expected '}'
