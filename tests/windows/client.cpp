// client FILE ARGUMENTS...: compiles through dxcompiler.dll, and writes the object to standard output.

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>

#include <cstdio>

#include "dxcapi/abi.h"

using namespace sheen::dxcapi;

template <typename Interface>
Interface* create(const GUID& class_id) {
  using Create = HRESULT(STDMETHODCALLTYPE*)(const GUID&, const GUID&, void**);
  const auto function = reinterpret_cast<Create>(GetProcAddress(LoadLibraryW(L"dxcompiler.dll"), "DxcCreateInstance"));
  void* object = nullptr;
  function(class_id, Interface::kIds[0], &object);
  return static_cast<Interface*>(object);
}

int wmain(int count, const wchar_t** arguments) {
  auto* utils = create<Utils>(kUtilsClass);
  EncodedBlob* source = nullptr;
  IncludeHandler* includes = nullptr;
  if (utils->load_file(arguments[1], nullptr, &source) != S_OK || utils->disk_include_handler(&includes) != S_OK)
    return 1;

  const Buffer buffer{source->data(), source->size(), kUtf8};
  void* result = nullptr;
  Blob* object = nullptr;
  if (create<Compiler>(kCompilerClass)
          ->compile(&buffer, arguments + 1, count - 1, includes, Result::kIds[0], &result) != S_OK)
    return 1;
  if (static_cast<Result*>(result)->product(&object) != S_OK || object == nullptr) return 1;
  _setmode(_fileno(stdout), _O_BINARY);
  return std::fwrite(object->data(), object->size(), 1, stdout) == 1 ? 0 : 1;
}

#endif
