#pragma once

// Records as bytes, for the journal and for a farm's files. Equal records give equal bytes on every machine.
//
// A number takes seven bits a byte, lowest first; a string or vector is its length and then its items; and a struct is
// the fields that its `static auto fields(auto& self)` ties together.

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace sheen::batch {

template <typename T>
void encode(std::string& bytes, const T& value) {
  if constexpr (std::is_integral_v<T>) {
    uint64_t rest = value;
    for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
    bytes += static_cast<char>(rest);
  } else if constexpr (std::is_same_v<T, std::string>) {
    encode(bytes, value.size());
    bytes += value;
  } else if constexpr (requires { value.size(); }) {
    encode(bytes, value.size());
    for (const auto& item : value) encode(bytes, item);
  } else {
    std::apply([&](const auto&... field) { (encode(bytes, field), ...); }, T::fields(value));
  }
}

// Takes the value from the front of `bytes`. Returns false if they end too soon.
template <typename T>
bool decode(std::string_view& bytes, T& value) {
  if constexpr (std::is_integral_v<T>) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(bytes.front());
      bytes.remove_prefix(1);
      number |= uint64_t{byte & 0x7FU} << shift;
      value = static_cast<T>(number);
      if (byte < 0x80) return true;
    }
    return false;
  } else if constexpr (requires { value.size(); }) {
    size_t size = 0;
    if (!decode(bytes, size) || size > bytes.size()) return false;
    if constexpr (std::is_same_v<T, std::string>) {
      value = bytes.substr(0, size);
      bytes.remove_prefix(size);
    } else {
      while (value.size() < size) {
        if (!decode(bytes, value.emplace_back())) return false;
      }
    }
    return true;
  } else {
    return std::apply([&](auto&... field) { return (decode(bytes, field) && ...); }, T::fields(value));
  }
}

}  // namespace sheen::batch
