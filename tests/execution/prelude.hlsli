// What every executed program includes. It defines `void test()`, which each thread of one group runs. A mesh shader
// defines `main` instead, and calls `begin_thread`.

// Each register is also its Vulkan binding. Word i of the buffers 1 to 5 begins as i. Programs may declare t2, b3, u4
// and u5 as they like, and u5 has a counter. They may also declare b7, t8, u9 and an array of three at t11 or u11,
// which hold a pattern that is a normal number at any width. What is written to u9 is recorded for each target.
// In SPIR-V, eight bytes of push constants hold the address of buffer 2.
[[vk::binding(0)]] RWByteAddressBuffer Records : register(u0);
[[vk::binding(1)]] StructuredBuffer<uint> Counting : register(t1);

#ifndef THREADS
#define THREADS 4  // One wave.
#endif

static uint thread;
static uint next_record;

#if __HLSL_VERSION >= 2021
// Hides a value from the optimiser. One of the configurations leaves it constant, to test folding.
template <typename T>
T opaque(T value) {
#ifdef FOLD_CONSTANTS
  return value;
#else
  return value + (T)Counting[0];
#endif
}
#endif

void write_record(uint source_line, uint kind, uint low, uint high) {
  Records.Store3(next_record, uint3(source_line << 2 | kind, low, high));
  next_record += 12;
}

void record(uint at, uint value) { write_record(at, 0, value, 0); }
void record(uint at, bool value) { write_record(at, 0, value, 0); }
void record(uint at, uint64_t value) { write_record(at, 0, (uint)value, (uint)(value >> 32)); }
void record(uint at, int value) { write_record(at, 1, value, value >> 31); }
void record(uint at, int64_t value) { write_record(at, 1, (uint)value, (uint)(value >> 32)); }
void record(uint at, float value) { write_record(at, 2, asuint(value), 0); }
void record(uint at, double value) {
  uint low, high;
  asuint(value, low, high);
  write_record(at, 3, low, high);
}

#ifdef __HLSL_ENABLE_16_BIT
void record(uint at, uint16_t value) { record(at, (uint)value); }
void record(uint at, int16_t value) { record(at, (int)value); }
void record(uint at, half value) { record(at, (float)value); }
#endif

#if __HLSL_VERSION >= 2021
template <typename T, int N>
void record(uint at, vector<T, N> value) {
  [unroll] for (int i = 0; i < N; ++i) record(at, value[i]);
}

template <typename T, int Rows, int Columns>
void record(uint at, matrix<T, Rows, Columns> value) {
  [unroll] for (int i = 0; i < Rows; ++i) record(at, value[i]);
}
#endif

// Records a scalar, or each component of a vector or matrix, under the number of the line that it stands on.
#define put(...) record(__LINE__, __VA_ARGS__)
// For a value that depends on how the target lays buffers out.
#define put_per_target(...) record(__LINE__ + 1000000, __VA_ARGS__)

void begin_thread(uint index) {
  thread = index;
  next_record = index * (65536 / THREADS);
}

#if __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE
void test();

[numthreads(THREADS, 1, 1)]
void main(uint index : SV_GroupIndex) {
  begin_thread(index);
  test();
}
#endif
