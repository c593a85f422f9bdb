#line 4 "/work/main/tests/files/lex/conditions.hlsl"
arithmetic


signedness
#line 21 "/work/main/tests/files/lex/conditions.hlsl"
third_branch






has_include
