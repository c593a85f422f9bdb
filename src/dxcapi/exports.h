#pragma once

#include "dxcapi/com.h"

#ifdef _WIN32
#define SHEEN_DXC_EXPORT extern "C" __declspec(dllexport)
#else
#define SHEEN_DXC_EXPORT extern "C" __attribute__((visibility("default")))
#endif

SHEEN_DXC_EXPORT HRESULT STDMETHODCALLTYPE DxcCreateInstance(const GUID& class_id, const GUID& id, void** object);
SHEEN_DXC_EXPORT HRESULT STDMETHODCALLTYPE DxcCreateInstance2(IUnknown* allocator, const GUID& class_id, const GUID& id,
                                                              void** object);
