#include "driver/binary.h"
#include "dxcapi/objects.h"
#include "dxil/container/container.h"
#include "dxil/container/debug_file.h"

namespace sheen::dxcapi {
namespace {

using driver::as_bytes;
using driver::as_text;

uint32_t code_of(std::string_view name) {
  uint32_t code = 0;
  std::memcpy(&code, name.data(), sizeof code);
  return code;
}

std::vector<dxil::Part> parts_of(std::string_view container) {
  std::optional<std::vector<dxil::Part>> parts = dxil::read_container(as_bytes(container));
  require(parts.has_value(), kInvalidContainer);
  return std::move(*parts);
}

// The number of parts if none has that name.
size_t position_of(const std::vector<dxil::Part>& parts, uint32_t name) {
  const auto found =
      std::find_if(parts.begin(), parts.end(), [&](const dxil::Part& p) { return code_of(p.name) == name; });
  return static_cast<size_t>(found - parts.begin());
}

class ContainerReflectionObject final : public Object<ContainerReflection> {
 public:
  HRESULT STDMETHODCALLTYPE load(Blob* container) override {
    return guarded([&] {
      Ref<Blob> loaded = retain(container);
      if (const auto file = loaded ? dxil::read_debug_file(as_bytes(bytes_of(container))) : std::nullopt)
        loaded = make_blob(std::string(as_text(file->container)));
      parts_ = loaded ? parts_of(bytes_of(loaded.get())) : std::vector<dxil::Part>();
      container_ = std::move(loaded);
    });
  }
  HRESULT STDMETHODCALLTYPE part_count(uint32_t* count) override {
    return container_ ? answer_with(count, static_cast<uint32_t>(parts_.size())) : kInvalidState;
  }
  HRESULT STDMETHODCALLTYPE part_name(uint32_t index, uint32_t* name) override {
    return name == nullptr ? E_POINTER : guarded([&] { *name = code_of(part(index).name); });
  }
  HRESULT STDMETHODCALLTYPE part_contents(uint32_t index, Blob** blob) override {
    return produce(blob, [&] { return make_view(as_text(part(index).data), kUnknownCodePage, container_.get()); });
  }
  HRESULT STDMETHODCALLTYPE find_part(uint32_t name, uint32_t* index) override {
    if (!container_) return kInvalidState;
    const size_t position = position_of(parts_, name);
    return position == parts_.size() ? kNotFound : answer_with(index, static_cast<uint32_t>(position));
  }
  HRESULT STDMETHODCALLTYPE reflect_part(uint32_t index, REFIID id, void** reflection) override {
    return produce(id, reflection, [&] {
      const std::string_view name = part(index).name;
      require(name == "DXIL" || name == "STAT" || name == "ILDB", E_NOTIMPL);
      return make_reflection(bytes_of(container_.get()));
    });
  }

 private:
  const dxil::Part& part(uint32_t index) const {
    require(container_ != nullptr, kInvalidState);
    require(index < parts_.size(), kOutOfBounds);
    return parts_[index];
  }

  Ref<Blob> container_;
  std::vector<dxil::Part> parts_;
};

// Changes only the parts that do not describe the program, and the root signature, which it checks. So the result
// may be signed if the original was.
class ContainerBuilderObject final : public Object<ContainerBuilder> {
 public:
  HRESULT STDMETHODCALLTYPE load(Blob* container) override {
    return guarded([&] {
      require(blobs_.empty());
      parts_ = parts_of(bytes_of(container));
      is_signed_ = dxil::is_signed(as_bytes(bytes_of(container)));
      blobs_.push_back(retain(container));
    });
  }
  HRESULT STDMETHODCALLTYPE add_part(uint32_t name, Blob* contents) override {
    return guarded([&] {
      const std::string_view known = optional_part(name);
      require(!blobs_.empty());
      require(position_of(parts_, name) == parts_.size(), kDuplicatePart);
      // Private data may have any size, so it stays last.
      parts_.insert(std::ranges::find(parts_, "PRIV", &dxil::Part::name), {known, as_bytes(bytes_of(contents))});
      adds_root_signature_ |= known == "RTS0";
      blobs_.push_back(retain(contents));
    });
  }
  HRESULT STDMETHODCALLTYPE remove_part(uint32_t name) override {
    return guarded([&] {
      optional_part(name);
      const size_t position = position_of(parts_, name);
      require(position != parts_.size(), kMissingPart);
      parts_.erase(parts_.begin() + static_cast<std::ptrdiff_t>(position));
    });
  }
  HRESULT STDMETHODCALLTYPE serialize(Result** result) override {
    return produce(result, [&] {
      require(!blobs_.empty(), kInvalidState);
      const std::vector<uint8_t> container =
          is_signed_ ? dxil::make_container(parts_) : dxil::make_unsigned_container(parts_);
      const bool needs_check = adds_root_signature_ && dxil::find_part(parts_, "RTS0") != nullptr;
      return result_of(needs_check ? dxil::validate_root_signature(container) : dxil::Verdict(),
                       make_blob(std::string(as_text(container))));
    });
  }

 private:
  static std::string_view optional_part(uint32_t name) {
    for (const std::string_view known : {"ILDB", "ILDN", "PRIV", "RTS0", "STAT"}) {
      if (code_of(known) == name) return known;
    }
    throw Failure{E_INVALIDARG};
  }

  std::vector<Ref<Blob>> blobs_;  // They keep alive the memory that the parts point into.
  std::vector<dxil::Part> parts_;
  bool is_signed_ = false;
  bool adds_root_signature_ = false;
};

}  // namespace

std::string_view part_of(std::string_view container, uint32_t name) {
  const std::vector<dxil::Part> parts = parts_of(container);
  const size_t position = position_of(parts, name);
  require(position != parts.size(), kMissingPart);
  return as_text(parts[position].data);
}

Ref<ContainerReflection> make_container_reflection() { return Ref<ContainerReflection>(new ContainerReflectionObject); }

Ref<ContainerBuilder> make_container_builder() { return Ref<ContainerBuilder>(new ContainerBuilderObject); }

}  // namespace sheen::dxcapi
