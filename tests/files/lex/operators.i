#line 9 "/work/main/tests/files/lex/operators.hlsl"
strings: "two words \"quoted\\n\"" "" "SLOT"
pastes: t3 <<= x x ac 1.5f
variadic: f(0) f(0, 1, 2) {1, 2} {}
#pragma pack_matrix(row_major)
#line 12 "/work/main/tests/files/lex/operators.hlsl"
                                  after
