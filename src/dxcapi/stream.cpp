#include "dxcapi/objects.h"

namespace sheen::dxcapi {
namespace {

constexpr HRESULT kAccessDenied = static_cast<HRESULT>(0x80030005);
constexpr HRESULT kInvalidFunction = static_cast<HRESULT>(0x80030001);

class StreamObject final : public Object<Stream> {
 public:
  StreamObject(Blob* blob, size_t position) : bytes_(bytes_of(blob)), blob_(retain(blob)), position_(position) {}

  HRESULT STDMETHODCALLTYPE read(void* data, Count size, Count* count) override {
    if (data == nullptr) return E_POINTER;
    const std::string_view taken = take(size);
    taken.copy(static_cast<char*>(data), taken.size());
    if (count != nullptr) *count = static_cast<Count>(taken.size());
    return taken.size() == size ? S_OK : S_FALSE;
  }

  HRESULT STDMETHODCALLTYPE seek(int64_t distance, uint32_t origin, uint64_t* position) override {
    const uint64_t origins[] = {0, position_, bytes_.size()};
    if (origin >= std::size(origins)) return kInvalidFunction;
    // A position before the start wraps around to a huge one, which counts as past the end.
    const uint64_t target = origins[origin] + static_cast<uint64_t>(distance);
    if (target > bytes_.size()) return kInvalidFunction;
    position_ = static_cast<size_t>(target);
    if (position != nullptr) *position = target;
    return S_OK;
  }

  HRESULT STDMETHODCALLTYPE copy_to(Stream* target, uint64_t size, uint64_t* count, uint64_t* written) override {
    if (target == nullptr) return E_POINTER;
    const std::string_view taken = take(std::min<uint64_t>(size, UINT32_MAX));
    Count accepted = 0;
    const HRESULT status = target->write(taken.data(), static_cast<Count>(taken.size()), &accepted);
    if (count != nullptr) *count = taken.size();
    if (written != nullptr) *written = accepted;
    return status;
  }

  HRESULT STDMETHODCALLTYPE describe(StreamStatus* status, uint32_t /*flags*/) override {
    constexpr uint32_t kStreamType = 2;
    return answer_with(status, {.type = kStreamType, .size = bytes_.size()});
  }
  HRESULT STDMETHODCALLTYPE clone(Stream** copy) override {
    return produce(copy, [&] { return Ref<Stream>(new StreamObject(blob_.get(), position_)); });
  }

  // It is read-only, so there is nothing to commit or to lock against.
  HRESULT STDMETHODCALLTYPE write(const void* /*data*/, Count /*size*/, Count* count) override {
    if (count != nullptr) *count = 0;
    return kAccessDenied;
  }
  HRESULT STDMETHODCALLTYPE resize(uint64_t /*size*/) override { return kAccessDenied; }
  HRESULT STDMETHODCALLTYPE commit(uint32_t /*flags*/) override { return S_OK; }
  HRESULT STDMETHODCALLTYPE revert() override { return S_OK; }
  HRESULT STDMETHODCALLTYPE lock(uint64_t /*offset*/, uint64_t /*size*/, uint32_t /*type*/) override {
    return kInvalidFunction;
  }
  HRESULT STDMETHODCALLTYPE unlock(uint64_t /*offset*/, uint64_t /*size*/, uint32_t /*type*/) override {
    return kInvalidFunction;
  }

 private:
  std::string_view take(uint64_t size) {
    const std::string_view taken =
        bytes_.substr(position_, static_cast<size_t>(std::min<uint64_t>(size, bytes_.size())));
    position_ += taken.size();
    return taken;
  }

  std::string_view bytes_;
  Ref<Blob> blob_;
  size_t position_;
};

}  // namespace

Ref<Stream> make_stream(Blob* blob) { return Ref<Stream>(new StreamObject(blob, 0)); }

}  // namespace sheen::dxcapi
