#include "driver/binary.h"
#include "driver/files.h"
#include "dxcapi/objects.h"
#include "dxil/container/debug_file.h"

namespace sheen::dxcapi {
namespace {

// A search of the include folders misses often, so a missing file is told without an exception, which is slow.
template <typename Interface>
HRESULT load(WideText path, uint32_t code_page, Interface** answer) {
  const HRESULT status = produce(answer, [&] {
    driver::FileContents file = driver::read_file(utf8_of(path));
    if (!file.exists) return Ref<TextBlob>();
    require(file.problem.empty(), E_FAIL);
    return make_blob(std::move(file.bytes), code_page);
  });
  return status == S_OK && *answer == nullptr ? kFileNotFound : status;
}

std::string_view view(const void* data, uint32_t size) {
  const Buffer buffer{data, size, kUnknownCodePage};
  return bytes_of(&buffer);
}

class DiskIncludeHandler final : public Object<IncludeHandler> {
 public:
  HRESULT STDMETHODCALLTYPE load_source(WideText path, Blob** source) override {
    return load(path, kUnknownCodePage, source);
  }
};

// The interface of an object that only owns memory. A blob that points into that memory keeps the object alive.
struct Keeper : IUnknown {
  static constexpr GUID kIds[] = {kUnknownId};
};
class AdoptedMemory final : public Object<Keeper> {
 public:
  AdoptedMemory(const void* data, Allocator* allocator) : data_(data), allocator_(retain(allocator)) {}

 private:
  ~AdoptedMemory() override { allocator_->deallocate(const_cast<void*>(data_)); }

  const void* data_;
  Ref<Allocator> allocator_;
};

class UtilsObject final : public Object<Utils, Library> {
 public:
  HRESULT STDMETHODCALLTYPE slice(Blob* whole, uint32_t offset, uint32_t size, Blob** blob) override {
    return produce(blob, [&] {
      const std::string_view bytes = bytes_of(whole);
      require(offset <= bytes.size() && size <= bytes.size() - offset);
      return make_view(bytes.substr(offset, size), buffer_of(whole).code_page, whole);
    });
  }
  HRESULT STDMETHODCALLTYPE borrow(const void* data, uint32_t size, uint32_t code_page, EncodedBlob** blob) override {
    return produce(blob, [&] { return make_view(view(data, size), code_page, nullptr); });
  }
  HRESULT STDMETHODCALLTYPE copy(const void* data, uint32_t size, uint32_t code_page, EncodedBlob** blob) override {
    return produce(blob, [&] { return make_blob(std::string(view(data, size)), code_page); });
  }
  HRESULT STDMETHODCALLTYPE adopt(const void* data, Allocator* allocator, uint32_t size, uint32_t code_page,
                                  EncodedBlob** blob) override {
    return produce(blob, [&] {
      require(allocator != nullptr);
      const std::string_view bytes = view(data, size);
      const Ref<Keeper> memory(new AdoptedMemory(data, allocator));
      return make_view(bytes, code_page, memory.get());
    });
  }
  HRESULT STDMETHODCALLTYPE load_file(WideText path, uint32_t* code_page, EncodedBlob** blob) override {
    return load(path, code_page != nullptr ? *code_page : kUnknownCodePage, blob);
  }
  HRESULT STDMETHODCALLTYPE disk_include_handler(IncludeHandler** handler) override {
    return produce(handler, [] { return Ref<IncludeHandler>(new DiskIncludeHandler); });
  }
  HRESULT STDMETHODCALLTYPE as_utf8(Blob* blob, TextBlob** text) override {
    return produce(text, [&] { return make_text(utf8_of(buffer_of(blob)), kUtf8); });
  }
  HRESULT STDMETHODCALLTYPE as_wide(Blob* blob, TextBlob** text) override {
    return produce(text, [&] { return make_text(utf8_of(buffer_of(blob)), kWide); });
  }

  HRESULT STDMETHODCALLTYPE container_part(const Buffer* container, uint32_t name, void** data,
                                           uint32_t* size) override {
    if (data == nullptr || size == nullptr) return E_POINTER;
    return guarded([&] {
      const std::string_view part = part_of(bytes_of(container), name);
      *data = const_cast<char*>(part.data());
      *size = static_cast<uint32_t>(part.size());
    });
  }
  HRESULT STDMETHODCALLTYPE reflect(const Buffer* container, REFIID id, void** reflection) override {
    return produce(id, reflection, [&] { return make_reflection(bytes_of(container)); });
  }
  HRESULT STDMETHODCALLTYPE build_arguments(WideText name, WideText entry, WideText profile, WideText* arguments,
                                            uint32_t count, const Define* defines, uint32_t define_count,
                                            Arguments** built) override {
    return produce(built, [&] {
      return make_arguments(join_arguments(name, entry, profile, arguments, count, defines, define_count));
    });
  }
  HRESULT STDMETHODCALLTYPE debug_file_contents(Blob* file, Blob** hash, Blob** container) override {
    if (hash != nullptr) *hash = nullptr;
    return produce(container, [&] {
      const std::optional<dxil::DebugFile> contents = dxil::read_debug_file(driver::as_bytes(bytes_of(file)));
      require(contents.has_value(), E_FAIL);
      Ref<TextBlob> blob = make_blob(std::string(driver::as_text(contents->container)));
      if (hash != nullptr) *hash = make_blob(std::string(driver::as_text(contents->shader_hash))).release();
      return blob;
    });
  }

  HRESULT STDMETHODCALLTYPE stream(Blob* blob, Stream** answer) override {
    return produce(answer, [&] { return make_stream(blob); });
  }
  // DXC does not implement this either.
  HRESULT STDMETHODCALLTYPE set_allocator(Allocator* /*allocator*/) override { return E_NOTIMPL; }
};

}  // namespace

Ref<Utils> make_utils() { return Ref<Utils>(new UtilsObject); }

}  // namespace sheen::dxcapi
