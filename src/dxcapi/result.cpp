#include "dxcapi/objects.h"

namespace sheen::dxcapi {
namespace {

class ResultObject final : public Object<Result> {
 public:
  ResultObject(HRESULT outcome, Out primary, std::vector<Output> outputs)
      : status_(outcome), primary_(primary), outputs_(std::move(outputs)) {}

  HRESULT STDMETHODCALLTYPE status(HRESULT* answer) override { return answer_with(answer, status_); }
  HRESULT STDMETHODCALLTYPE product(Blob** blob) override {
    return produce(blob, [&] { return blob_of(primary_); });
  }
  HRESULT STDMETHODCALLTYPE errors(EncodedBlob** blob) override {
    return produce(blob, [&] { return blob_of(Out::Errors); });
  }
  Boolean STDMETHODCALLTYPE has_output(Out kind) override { return static_cast<Boolean>(find(kind) != nullptr); }

  HRESULT STDMETHODCALLTYPE output(Out kind, REFIID id, void** blob, TextBlob** name) override {
    if (name != nullptr) *name = nullptr;
    return produce(id, blob, [&] {
      const Output* found = find(kind);
      require(found != nullptr);
      if (name != nullptr && !found->name.empty()) *name = make_text(found->name, kWide).release();
      return found->blob.get();
    });
  }

  uint32_t STDMETHODCALLTYPE output_count() override { return static_cast<uint32_t>(outputs_.size()); }
  Out STDMETHODCALLTYPE output_kind(uint32_t index) override {
    return index < outputs_.size() ? outputs_[index].kind : Out::None;
  }
  Out STDMETHODCALLTYPE primary_kind() override { return primary_; }

 private:
  const Output* find(Out kind) const {
    const auto found = std::find_if(outputs_.begin(), outputs_.end(), [&](const Output& o) { return o.kind == kind; });
    return found != outputs_.end() ? &*found : nullptr;
  }
  Ref<TextBlob> blob_of(Out kind) const {
    const Output* found = find(kind);
    return retain(found != nullptr ? found->blob.get() : nullptr);
  }

  HRESULT status_;
  Out primary_;
  std::vector<Output> outputs_;
};

}  // namespace

Ref<Result> make_result(HRESULT status, Out primary, std::vector<Output> outputs) {
  return Ref<Result>(new ResultObject(status, primary, std::move(outputs)));
}

}  // namespace sheen::dxcapi
