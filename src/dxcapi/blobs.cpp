#include "base/unicode.h"
#include "dxcapi/objects.h"
#include "lex/source_text.h"

namespace sheen::dxcapi {
namespace {

class BlobObject final : public Object<TextBlob> {
 public:
  BlobObject(std::string bytes, uint32_t code_page)
      : storage_(std::move(bytes)), bytes_(storage_), code_page_(code_page) {}
  BlobObject(std::string_view bytes, uint32_t code_page, IUnknown* owner)
      : owner_(retain(owner)), bytes_(bytes), code_page_(code_page) {}

  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID id, void** object) override {
    const bool wants_text = (code_page_ == kUtf8 && same(id, kUtf8Id)) || (code_page_ == kWide && same(id, kWideId));
    return Object::QueryInterface(wants_text && is_terminated() ? kUnknownId : id, object);
  }

  // An empty blob still points at a terminator of either width.
  void* STDMETHODCALLTYPE data() override { return const_cast<void*>(characters()); }
  const void* STDMETHODCALLTYPE characters() override {
    return bytes_.empty() ? static_cast<const void*>(L"") : bytes_.data();
  }
  size_t STDMETHODCALLTYPE size() override { return bytes_.size(); }
  size_t STDMETHODCALLTYPE length() override { return bytes_.empty() ? 0 : bytes_.size() / character_size() - 1; }

  HRESULT STDMETHODCALLTYPE encoding(Boolean* is_known, uint32_t* code_page) override {
    if (is_known != nullptr) *is_known = static_cast<Boolean>(code_page_ != kUnknownCodePage);
    return answer_with(code_page, code_page_);
  }

 private:
  size_t character_size() const { return code_page_ == kWide ? sizeof(wchar_t) : 1; }
  bool is_terminated() const {
    return bytes_.empty() || bytes_.ends_with(std::string_view("\0\0\0\0", character_size()));
  }

  std::string storage_;
  Ref<IUnknown> owner_;
  std::string_view bytes_;
  uint32_t code_page_;
};

template <typename Char>
std::string decode(std::string_view bytes) {
  std::basic_string<Char> units(bytes.size() / sizeof(Char), 0);
  if (!units.empty()) std::memcpy(units.data(), bytes.data(), units.size() * sizeof(Char));
  std::optional<std::string> utf8 = to_utf8(std::basic_string_view<Char>(units));
  require(utf8.has_value(), kBadEncoding);
  return std::move(*utf8);
}

}  // namespace

Ref<TextBlob> make_blob(std::string bytes, uint32_t code_page) {
  return Ref<TextBlob>(new BlobObject(std::move(bytes), code_page));
}

Ref<TextBlob> make_view(std::string_view bytes, uint32_t code_page, IUnknown* owner) {
  return Ref<TextBlob>(new BlobObject(bytes, code_page, owner));
}

Ref<TextBlob> make_text(std::string_view utf8, uint32_t code_page) {
  if (utf8.empty()) return make_blob({}, code_page);
  if (code_page == kUtf8) return make_blob(std::string(utf8) + '\0', kUtf8);
  const std::wstring wide = wide_of(utf8);
  return make_blob({reinterpret_cast<const char*>(wide.c_str()), (wide.size() + 1) * sizeof(wchar_t)}, kWide);
}

std::string_view bytes_of(Blob* blob) {
  require(blob != nullptr);
  return {static_cast<const char*>(blob->data()), blob->size()};
}

std::string_view bytes_of(const Buffer* buffer) {
  require(buffer != nullptr && (buffer->data != nullptr || buffer->size == 0));
  return {static_cast<const char*>(buffer->data), buffer->size};
}

Buffer buffer_of(Blob* blob) {
  const std::string_view bytes = bytes_of(blob);
  Buffer buffer{bytes.data(), bytes.size(), kUnknownCodePage};
  if (const Ref<EncodedBlob> encoded = query<EncodedBlob>(blob)) {
    // The application's own blob may write a BOOL of one byte or of four, so there is room for both.
    int32_t is_known = 0;
    uint32_t code_page = 0;
    if (encoded->encoding(reinterpret_cast<Boolean*>(&is_known), &code_page) == S_OK && is_known != 0) {
      buffer.code_page = code_page;
    }
  }
  return buffer;
}

bool has_wide_units(const Buffer& text) {
  return text.code_page == kWide || text.code_page == kUtf16 || bytes_of(&text).starts_with("\xFF\xFE");
}

std::string utf8_of(const Buffer& text) {
  const std::string_view bytes = bytes_of(&text);
  std::string utf8;
  if (has_wide_units(text)) {
    utf8 = text.code_page == kWide ? decode<wchar_t>(bytes) : decode<char16_t>(bytes);
  } else {
    utf8.reserve(bytes.size() + lex::SourceText::kSlack);
    utf8 = bytes;
  }
  if (utf8.starts_with("\xEF\xBB\xBF")) utf8.erase(0, 3);
  // Big-endian UTF-16 is left as it is, since lex::SourceText converts it.
  if (!utf8.starts_with("\xFE\xFF")) utf8.erase(utf8.find_last_not_of('\0') + 1);
  return utf8;
}

std::string utf8_of(WideText text) {
  std::optional<std::string> utf8 = to_utf8(std::wstring_view(text != nullptr ? text : L""));
  require(utf8.has_value(), kBadEncoding);
  return std::move(*utf8);
}

std::wstring wide_of(std::string_view utf8) {
  if (std::optional<std::wstring> wide = to_wide(utf8)) return std::move(*wide);
  const auto* bytes = reinterpret_cast<const unsigned char*>(utf8.data());
  return {bytes, bytes + utf8.size()};
}

}  // namespace sheen::dxcapi
