#include "common.hlsli"
#include "scene.hlsli"
#include "lighting.hlsli"
