// RUN: -P -fno-caret-diagnostics
#bogus
#define
#define 1
#define defined
#define A(x, x)
#define B(x
#define C(1)
#define D(x) #y
#define E ## x
#line x
#line 1 x
#error it's wrong
#else
#endif
#if 1 +
#elif (1
#elif 1 / 0
#elif 1.5
#elif 1 2
#elif defined(A
#else
#else
#endif
#include nothing
#pragma message 1
#pragma push_macro(A)
_Pragma(1)
#define PAIR(a, b)
PAIR(1) PAIR(1, 2, 3)
#if 1
PAIR(

// ---- Expected output; `make refresh` rewrites what follows. ----
// directive_errors.hlsl:2:2: error: '#bogus' is not a directive
// directive_errors.hlsl:3:8: error: the directive must name a macro
// directive_errors.hlsl:4:9: error: only a name, such as FOG or _fog2, can be a macro
// directive_errors.hlsl:5:9: error: 'defined' is an operator of #if; give the macro another name
// directive_errors.hlsl:6:14: error: the macro has two parameters named 'x'
// directive_errors.hlsl:7:12: error: expected ')' in the macro's parameter list
// directive_errors.hlsl:8:11: error: expected a name in the macro's parameter list
// directive_errors.hlsl:9:15: error: '#' turns an argument into a string, so the name of a parameter must come next
// directive_errors.hlsl:10:11: error: '##' joins two tokens, so it needs one on each side
// directive_errors.hlsl:11:7: error: #line needs a decimal line number
// directive_errors.hlsl:12:9: error: expected a file name in quotes after the line number
// directive_errors.hlsl:13:1: error: it's wrong
// directive_errors.hlsl:14:1: error: this #else belongs to no #if
// directive_errors.hlsl:15:1: error: this #endif closes no #if
// directive_errors.hlsl:16:8: error: expected a value in the preprocessor expression
// directive_errors.hlsl:17:9: error: expected ')' in the preprocessor expression
// directive_errors.hlsl:18:9: error: division by zero in the preprocessor expression
// directive_errors.hlsl:19:7: error: a preprocessor expression takes only integers of up to 64 bits
// directive_errors.hlsl:20:9: error: expected an operator in the preprocessor expression
// directive_errors.hlsl:21:7: error: missing ')' after 'defined'
// directive_errors.hlsl:23:1: error: #else is the last branch, so no #else can follow it
// directive_errors.hlsl:25:10: error: expected "FILE" or <FILE>
// directive_errors.hlsl:27:9: error: #pragma push_macro needs a macro's name as a string in parentheses
// directive_errors.hlsl:28:1: error: write the pragma as one string: _Pragma("text")
// directive_errors.hlsl:30:1: error: too few arguments for the macro 'PAIR': it takes 2, not 1
// directive_errors.hlsl:29:9: note: the macro is defined here
// directive_errors.hlsl:30:9: error: too many arguments for the macro 'PAIR': it takes 2, not 3
// directive_errors.hlsl:29:9: note: the macro is defined here
// directive_errors.hlsl:32:1: error: unterminated call of the macro 'PAIR'
// directive_errors.hlsl:31:1: error: the file ends before the #endif that this needs
