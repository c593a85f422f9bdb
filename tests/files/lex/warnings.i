#line 11 "/work/main/tests/files/lex/warnings.hlsl"
kept
