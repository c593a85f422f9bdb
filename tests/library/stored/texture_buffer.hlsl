// The source of release_1_texture_buffer.dxil, which the first release compiled with -T vs_6_0. Never make it again.
tbuffer Tuning { float before, scale; }

float main() : SCALE { return scale; }
