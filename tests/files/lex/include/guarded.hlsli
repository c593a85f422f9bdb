#ifndef GUARDED
#define GUARDED
guarded
#include "once.hlsli"
#endif
