#include "driver/assembly.h"
#include "driver/binary.h"
#include "dxcapi/objects.h"

namespace sheen::dxcapi {
namespace {

class AssemblerObject final : public Object<Assembler> {
 public:
  HRESULT STDMETHODCALLTYPE assemble(Blob* module, Result** result) override {
    return produce(result, [&] {
      require(module != nullptr, E_POINTER);
      const std::string_view bytes = bytes_of(module);
      driver::Result assembled =
          driver::assemble(driver::is_bitcode(bytes) ? std::string(bytes) : utf8_of(buffer_of(module)));
      std::vector<Output> outputs;
      if (assembled.succeeded) outputs.push_back({Out::Object, make_blob(std::move(assembled.object)), {}});
      outputs.push_back({Out::Errors, make_text(assembled.messages, kUtf8), {}});
      return make_result(assembled.succeeded ? S_OK : E_FAIL, assembled.succeeded ? Out::Object : Out::None,
                         std::move(outputs));
    });
  }
};

}  // namespace

Ref<Assembler> make_assembler() { return Ref<Assembler>(new AssemblerObject); }

}  // namespace sheen::dxcapi
