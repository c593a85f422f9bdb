// RUN: -T cs_6_0 -spirv -E with_continue
// SHOW: OpLabel|Merge|Branch|OpPhi|OpSwitch|OpStore|OpReturn
// RUN: -T cs_6_0 -spirv -E tested_last
// SHOW: OpLabel|Merge|Branch|OpPhi|OpSwitch|OpStore|OpReturn
// RUN: -T cs_6_0 -spirv -E leaves_two_loops
// SHOW: OpLabel|Merge|Branch|OpPhi|OpSwitch|OpStore|OpReturn
// RUN: -T cs_6_0 -spirv -E falls_through
// SHOW: OpLabel|Merge|Branch|OpPhi|OpSwitch|OpStore|OpReturn
RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)]
void with_continue() {
  for (uint i = 1; i < data[0]; ++i) {
    switch (data[i]) {
      case 0: continue;
      default: data[i] = 1;
    }
    data[i + 1] = 2;
  }
}

[numthreads(1, 1, 1)]
void tested_last() {
  uint i = 0;
  [loop] do data[++i] = 1;
  while (data[0] != i);
}

uint find() {
  for (uint i = 0; i < data[0]; ++i) {
    for (uint j = 0; j < data[1]; ++j) {
      if (data[i + j] == 7) return j;
    }
  }
  return 99;
}

[numthreads(1, 1, 1)]
void leaves_two_loops() { data[2] = find(); }

[numthreads(1, 1, 1)]
void falls_through() {
  uint value = 1;
  switch (data[0]) {
    case 3: value = data[1];
    case 4:
    case 5: data[2] = value;
  }
}
