// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
struct Forgotten { int a; }
float after_struct;
struct Built { Built() {} operator float() {} void operator new() {} };
struct Both : Built, Forgotten {};
struct { int a; } result() {}
void pointers(float* p, float& r) {}
void variadic(...) {}
void trailing(int a, ) {}
interface Shape {};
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
  switch (i) { if (i) { case 0: ; } }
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
// syntax_errors.hlsl:4:21: error: constructors are not supported in HLSL
// syntax_errors.hlsl:4:36: error: conversion operator overloading is not allowed
// syntax_errors.hlsl:4:61: error: overloading 'operator new' is not allowed
// syntax_errors.hlsl:5:20: error: multiple concrete base types specified
// syntax_errors.hlsl:6:19: error: a type cannot be defined in the result type of a function
// syntax_errors.hlsl:6:29: error: control reaches end of non-void function 'result' [-Werror,-Wreturn-type]
// syntax_errors.hlsl:7:20: error: pointers are unsupported in HLSL
// syntax_errors.hlsl:7:30: error: references are unsupported in HLSL
// syntax_errors.hlsl:8:15: error: variadic arguments are unsupported in HLSL
// syntax_errors.hlsl:9:22: error: expected parameter declarator
// syntax_errors.hlsl:10:1: error: 'interface' is not supported
// syntax_errors.hlsl:11:7: error: expected identifier
// syntax_errors.hlsl:12:1: error: extraneous closing brace ('}')
// syntax_errors.hlsl:14:17: error: expected ';' after declaration
// syntax_errors.hlsl:15:12: error: expected expression
// syntax_errors.hlsl:16:10: error: omitting the middle operand of '?:' is unsupported in HLSL
// syntax_errors.hlsl:17:8: error: operator '->' is not supported
// syntax_errors.hlsl:18:7: error: pointers are unsupported in HLSL
// syntax_errors.hlsl:19:12: error: compound literals are unsupported in HLSL
// syntax_errors.hlsl:20:12: error: expected '(' for function-style cast or type construction
// syntax_errors.hlsl:21:7: error: unexpected character in the program
// syntax_errors.hlsl:22:3: error: 'goto' is a reserved keyword in HLSL
// syntax_errors.hlsl:23:3: error: 'break' statement not in loop or switch statement
// syntax_errors.hlsl:24:3: error: 'continue' statement not in loop statement
// syntax_errors.hlsl:25:3: error: label not in switch statement
// syntax_errors.hlsl:26:25: error: a label inside a nested control statement is not supported
// syntax_errors.hlsl:27:24: error: label at end of compound statement: expected statement
// syntax_errors.hlsl:28:9: error: expected 'while' in do/while loop
// syntax_errors.hlsl:29:16: error: variable declaration in condition must have an initializer
// syntax_errors.hlsl:30:17: error: function definition is not allowed here
// syntax_errors.hlsl:31:3: error: namespaces can only be defined in global or namespace scope
// syntax_errors.hlsl:32:3: error: a constant buffer can only be declared in global or namespace scope
// syntax_errors.hlsl:33:3: error: templates can only be declared in namespace or class scope
// syntax_errors.hlsl:34:20: error: a qualified name cannot be declared inside a function
// syntax_errors.hlsl:35:8: error: 'static' is not allowed in a type name
// syntax_errors.hlsl:36:12: error: 'auto' is not allowed here
// syntax_errors.hlsl:38:52: error: expected expression
// syntax_errors.hlsl:40:19: error: expected '}'
