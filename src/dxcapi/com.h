#pragma once

// As much of COM as DXC's interfaces need, on Windows and elsewhere.

#ifdef _WIN32
#include <unknwn.h>
#include <windows.h>
// This needs the two above.
#include <oleauto.h>
#else
#include <wsl/winadapter.h>
#endif

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <exception>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace sheen::dxcapi {

// Outside Windows, DXC's headers make BOOL one byte.
#ifdef _WIN32
using Boolean = BOOL;
#else
using Boolean = bool;
#endif

inline constexpr HRESULT kNotFound = static_cast<HRESULT>(0x80070490);
inline constexpr HRESULT kFileNotFound = static_cast<HRESULT>(0x80070002);
inline constexpr HRESULT kInvalidState = static_cast<HRESULT>(0x8007139F);
inline constexpr HRESULT kOutOfBounds = static_cast<HRESULT>(0x8000000B);
inline constexpr HRESULT kInvalidContainer = static_cast<HRESULT>(0x80AA000D);
inline constexpr HRESULT kInvalidProgram = static_cast<HRESULT>(0x80AA0009);
inline constexpr HRESULT kDuplicatePart = static_cast<HRESULT>(0x80AA0011);
inline constexpr HRESULT kInvalidRootSignature = static_cast<HRESULT>(0x80AA0014);
inline constexpr HRESULT kMissingPart = static_cast<HRESULT>(0x80AA0012);
inline constexpr HRESULT kBadEncoding = static_cast<HRESULT>(0x80070459);

// From the usual 8-4-4-4-12 lower-case digits.
constexpr GUID guid(std::string_view text) {
  const auto hex = [&](size_t at, size_t count) {
    uint32_t value = 0;
    for (const char c : text.substr(at, count)) value = value * 16 + (c <= '9' ? c - '0' : c - 'a' + 10);
    return value;
  };
  GUID id{hex(0, 8), static_cast<uint16_t>(hex(9, 4)), static_cast<uint16_t>(hex(14, 4)), {}};
  for (size_t i = 0; i < 8; ++i) id.Data4[i] = static_cast<uint8_t>(hex(i < 2 ? 19 + 2 * i : 20 + 2 * i, 2));
  return id;
}

inline bool same(const GUID& a, const GUID& b) { return std::memcmp(&a, &b, sizeof a) == 0; }

inline constexpr GUID kUnknownId = guid("00000000-0000-0000-c000-000000000046");

// An interface's own id, then those of the interfaces that it extends.
template <typename Interface>
inline constexpr const auto& kIdsOf = Interface::kIds;

struct Releaser {
  void operator()(IUnknown* object) const { object->Release(); }
};

// Owns one reference to a COM object.
template <typename Interface>
using Ref = std::unique_ptr<Interface, Releaser>;

template <typename Interface>
Ref<Interface> retain(Interface* object) {
  if (object != nullptr) object->AddRef();
  return Ref<Interface>(object);
}

template <typename Interface>
Ref<Interface> query(IUnknown* object) {
  void* found = nullptr;
  return Ref<Interface>(object->QueryInterface(kIdsOf<Interface>[0], &found) == S_OK ? static_cast<Interface*>(found)
                                                                                     : nullptr);
}

// Counts references and answers for `Interfaces`. A new object has one reference.
template <typename First, typename... Others>
class Object : public First, public Others... {
 public:
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID id, void** object) override {
    if (object == nullptr) return E_POINTER;
    *object = same(id, kUnknownId) ? static_cast<First*>(this) : nullptr;
    offer<First>(id, object);
    (offer<Others>(id, object), ...);
    if (*object == nullptr) return E_NOINTERFACE;
    AddRef();
    return S_OK;
  }
  ULONG STDMETHODCALLTYPE AddRef() override { return ++references_; }
  ULONG STDMETHODCALLTYPE Release() override {
    const uint32_t left = --references_;
    if (left == 0) delete this;
    return left;
  }

 protected:
  virtual ~Object() = default;

 private:
  template <typename Interface>
  void offer(REFIID id, void** object) {
    for (const GUID& known : kIdsOf<Interface>) {
      if (same(id, known)) *object = static_cast<Interface*>(this);
    }
  }

  std::atomic<uint32_t> references_ = 1;
};

// Thrown to end a call with this status.
struct Failure {
  HRESULT status;
};

inline void require(bool holds, HRESULT status = E_INVALIDARG) {
  if (!holds) throw Failure{status};
}

// Runs the body of a call, letting no exception out.
template <typename Body>
HRESULT guarded(Body body) noexcept {
  try {
    body();
    return S_OK;
  } catch (const Failure& failure) {
    return failure.status;
  } catch (const std::bad_alloc&) {
    return E_OUTOFMEMORY;
  } catch (const std::exception&) {
    return E_FAIL;
  }
}

// A call whose answer is the Ref that `make` returns. The answer is null after a failure.
template <typename Interface, typename Make>
HRESULT produce(Interface** answer, Make make) noexcept {
  if (answer == nullptr) return E_POINTER;
  *answer = nullptr;
  return guarded([&] { *answer = make().release(); });
}

// The same where the caller names the interface.
template <typename Make>
HRESULT produce(REFIID id, void** answer, Make make) noexcept {
  if (answer == nullptr) return E_POINTER;
  *answer = nullptr;
  return guarded([&] { require(make()->QueryInterface(id, answer) == S_OK, E_NOINTERFACE); });
}

// Writes a method's answer, unless the caller passed null for it.
template <typename T>
HRESULT answer_with(T* answer, const std::type_identity_t<T>& value) noexcept {
  if (answer == nullptr) return E_POINTER;
  *answer = value;
  return S_OK;
}

// A copy that the caller frees with CoTaskMemFree.
template <typename Char>
Char* task_copy(std::basic_string_view<Char> text) {
  const size_t bytes = (text.size() + 1) * sizeof(Char);
#ifdef _WIN32
  auto* copy = static_cast<Char*>(CoTaskMemAlloc(bytes));
#else
  auto* copy = static_cast<Char*>(std::malloc(bytes));
#endif
  require(copy != nullptr, E_OUTOFMEMORY);
  *std::copy(text.begin(), text.end(), copy) = 0;
  return copy;
}

// A BSTR, which the caller frees with SysFreeString. Its size in bytes lies before it.
inline wchar_t* counted_copy(std::wstring_view text) {
#ifdef _WIN32
  wchar_t* copy = SysAllocStringLen(text.data(), static_cast<UINT>(text.size()));
  require(copy != nullptr, E_OUTOFMEMORY);
  return copy;
#else
  static_assert(sizeof(wchar_t) == sizeof(uint32_t));
  const std::wstring counted = static_cast<wchar_t>(text.size() * sizeof(wchar_t)) + std::wstring(text);
  return task_copy<wchar_t>(counted) + 1;
#endif
}

}  // namespace sheen::dxcapi
