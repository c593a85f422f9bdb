#include <deque>

#include "dxcapi/objects.h"

namespace sheen::dxcapi {
namespace {

void append_defines(std::vector<std::string>& arguments, const Define* defines, uint32_t count) {
  require(defines != nullptr || count == 0);
  for (const Define& define : std::span(defines, count)) {
    arguments.emplace_back("-D");
    arguments.push_back(utf8_of(define.name) + (define.value != nullptr ? "=" + utf8_of(define.value) : ""));
  }
}

class ArgumentsObject final : public Object<Arguments> {
 public:
  void append(std::span<const std::string> arguments) {
    for (const std::string& argument : arguments) items_.push_back(texts_.emplace_back(wide_of(argument)).c_str());
  }

  WideText* STDMETHODCALLTYPE items() override { return items_.data(); }
  uint32_t STDMETHODCALLTYPE count() override { return static_cast<uint32_t>(items_.size()); }

  HRESULT STDMETHODCALLTYPE add(WideText* arguments, uint32_t added) override {
    return guarded([&] { append(utf8_arguments(arguments, added)); });
  }
  HRESULT STDMETHODCALLTYPE add_utf8(const char** arguments, uint32_t added) override {
    return guarded([&] {
      require(arguments != nullptr || added == 0);
      for (const char* argument : std::span(arguments, added)) append({{argument != nullptr ? argument : ""}});
    });
  }
  HRESULT STDMETHODCALLTYPE add_defines(const Define* defines, uint32_t added) override {
    return guarded([&] {
      std::vector<std::string> arguments;
      append_defines(arguments, defines, added);
      append(arguments);
    });
  }

 private:
  std::deque<std::wstring> texts_;
  std::vector<WideText> items_;
};

}  // namespace

std::vector<std::string> utf8_arguments(const WideText* arguments, uint32_t count) {
  require(arguments != nullptr || count == 0);
  std::vector<std::string> converted;
  for (const WideText argument : std::span(arguments, count)) converted.push_back(utf8_of(argument));
  return converted;
}

std::vector<std::string> join_arguments(WideText name, WideText entry, WideText profile, const WideText* arguments,
                                        uint32_t count, const Define* defines, uint32_t define_count) {
  std::vector<std::string> joined = utf8_arguments(arguments, count);
  if (name != nullptr && *name != 0) joined.insert(joined.begin(), utf8_of(name));
  if (entry != nullptr && *entry != 0) joined.insert(joined.end(), {"-E", utf8_of(entry)});
  if (profile != nullptr && *profile != 0) joined.insert(joined.end(), {"-T", utf8_of(profile)});
  append_defines(joined, defines, define_count);
  return joined;
}

Ref<Arguments> make_arguments(std::span<const std::string> arguments) {
  Ref<ArgumentsObject> object(new ArgumentsObject);
  object->append(arguments);
  return object;
}

}  // namespace sheen::dxcapi
