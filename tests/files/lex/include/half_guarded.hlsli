#ifndef HALF_GUARDED
#define HALF_GUARDED
#endif
after_guard
