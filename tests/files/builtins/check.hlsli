// Every operand is a constant, so a check that holds leaves no code, and one that fails stores its line number.
RWByteAddressBuffer failed_lines;
#define CHECK(value, ...) if (any((value) != __VA_ARGS__)) failed_lines.Store(0, __LINE__)
#define CHECK_NEAR(value, ...) if (any(abs((value) - __VA_ARGS__) > 1e-5)) failed_lines.Store(0, __LINE__)
