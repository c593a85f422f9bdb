#include "driver/binary.h"
#include "dxcapi/objects.h"
#include "dxcapi/versioned.h"
#include "dxil/container/container.h"

namespace sheen::dxcapi {
namespace {

void sign_blob(Blob* container) { dxil::sign({static_cast<uint8_t*>(container->data()), container->size()}); }

Ref<Result> check_and_sign(Blob* shader, uint32_t flags) {
  const std::string_view bytes = bytes_of(shader);
  if (flags == Validator::kModuleOnly) return result_of(dxil::validate_module(driver::as_bytes(bytes)), nullptr);
  require((flags & ~(Validator::kInPlace | Validator::kRootSignatureOnly)) == 0);
  const dxil::Verdict verdict = (flags & Validator::kRootSignatureOnly) != 0
                                    ? dxil::validate_root_signature(driver::as_bytes(bytes))
                                    : dxil::validate_container(driver::as_bytes(bytes));
  if (verdict.fault != dxil::Verdict::None) return result_of(verdict, nullptr);
  Ref<TextBlob> object =
      (flags & Validator::kInPlace) != 0 ? make_view(bytes, kUnknownCodePage, shader) : make_blob(std::string(bytes));
  sign_blob(object.get());
  return result_of(verdict, std::move(object));
}

class ValidatorObject final : public VersionedObject<Validator> {
 public:
  HRESULT STDMETHODCALLTYPE validate(Blob* shader, uint32_t flags, Result** result) override {
    return validate_with_debug(shader, flags, nullptr, result);
  }
  // The debug module would only give messages their source lines; they name functions instead.
  HRESULT STDMETHODCALLTYPE validate_with_debug(Blob* shader, uint32_t flags, const Buffer* debug,
                                                Result** result) override {
    return produce(result, [&] {
      require(debug == nullptr || !bytes_of(debug).empty());
      return check_and_sign(shader, flags);
    });
  }
};

}  // namespace

Ref<Result> result_of(const dxil::Verdict& verdict, Ref<TextBlob> object) {
  // By Verdict::Fault.
  constexpr HRESULT kStatuses[] = {S_OK, kInvalidContainer, kMissingPart, kInvalidProgram, kInvalidRootSignature};
  const bool has_object = object && verdict.fault == dxil::Verdict::None;
  std::vector<Output> outputs;
  if (has_object) outputs.push_back({Out::Object, std::move(object), {}});
  outputs.push_back({Out::Errors, make_text(verdict.messages, kUtf8), {}});
  return make_result(kStatuses[verdict.fault], has_object ? Out::Object : Out::None, std::move(outputs));
}

Ref<Validator> make_validator() { return Ref<Validator>(new ValidatorObject); }

}  // namespace sheen::dxcapi
