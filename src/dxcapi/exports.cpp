// Compiled for each library. The one that stands in for `dxil` names fewer classes, so its link drops the compiler.

#include "dxcapi/exports.h"

#include "dxcapi/objects.h"

namespace sheen::dxcapi {
namespace {

Ref<IUnknown> make_instance(const GUID& class_id) {
#ifndef SHEEN_VALIDATOR_LIBRARY
  if (same(class_id, kCompilerClass)) return make_compiler();
  if (same(class_id, kUtilsClass)) return make_utils();
  if (same(class_id, kArgumentsClass)) return make_arguments({});
  if (same(class_id, kContainerReflectionClass)) return make_container_reflection();
  if (same(class_id, kAssemblerClass)) return make_assembler();
  if (same(class_id, kLinkerClass)) return make_linker();
  if (same(class_id, kDebugReaderClass)) return make_debug_reader();
#endif
  if (same(class_id, kValidatorClass)) return make_validator();
  if (same(class_id, kContainerBuilderClass)) return make_container_builder();
  throw Failure{E_NOINTERFACE};
}

}  // namespace
}  // namespace sheen::dxcapi

HRESULT STDMETHODCALLTYPE DxcCreateInstance(const GUID& class_id, const GUID& id, void** object) {
  return sheen::dxcapi::produce(id, object, [&] { return sheen::dxcapi::make_instance(class_id); });
}

// The application's allocator is not used: nothing that Sheen hands out is freed through it.
HRESULT STDMETHODCALLTYPE DxcCreateInstance2(IUnknown* /*allocator*/, const GUID& class_id, const GUID& id,
                                             void** object) {
  return DxcCreateInstance(class_id, id, object);
}
