#line 3 "/work/main/tests/files/lex/predefined.hlsl"
1 2021 __HLSL_ENABLE_16_BIT
1 5 6 0
1 1 5
