#line 9 "/work/main/tests/files/lex/expansion.hlsl"
nested: ((((7) * (7))) * (((7) * (7)))) 1
recursion: SELF + 1 PING PONG
as_argument: (((1, 2)) * ((1, 2)))
rescan: ((3) * (3)) SQUARE (4) SQUARE;

no_merging: - - -1 + +
counter: 0 1 15 "/work/main/tests/files/lex/expansion.hlsl"



pushed: inner

popped: 1
