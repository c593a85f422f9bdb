#define BAD(x) x ## +
#define OUTER BAD(a)
OUTER
