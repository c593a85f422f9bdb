#include "shadermake/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <functional>

#include "batch/names.h"
#include "driver/files.h"

namespace sheen::shadermake {
namespace {

// ShaderMake takes the hash of its own standard library, so the names differ between systems. On Windows that is
// Microsoft's, which is FNV-1a.
uint64_t library_hash(const std::string& text) {
#ifdef _WIN32
  uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return hash;
#else
  return std::hash<std::string>()(text);
#endif
}

void append_size(std::string& blob, size_t size) {
  for (int shift = 0; shift < 32; shift += 8) blob += static_cast<char>(size >> shift);
}

}  // namespace

std::string key_of(const LineOptions& line) {
  std::vector<std::string> defines = line.defines;
  std::ranges::sort(defines);
  std::string key;
  for (const std::string& define : defines) key.append(key.empty() ? "" : " ").append(define);
  return key;
}

std::string shader_name(const LineOptions& line, const CommandOptions& command) {
  std::string_view path = line.source;
  while (path.starts_with("../")) path.remove_prefix(3);
  if (command.flatten || line.output_folder) path.remove_prefix(folder_of(path).size());
  std::string name = driver::with_extension(path, "");
  if (line.entry_point != "main") name += '_' + line.entry_point;
  if (!line.output_folder.value_or("").empty()) name.insert(0, *line.output_folder + '/');
  return driver::normal_path(name + line.suffix);
}

std::string permutation_name(const std::string& shader, const std::string& key) {
  if (key.empty()) return shader;
  const uint64_t hash = library_hash(key);
  return fmt::format("{}_{:08X}", shader, static_cast<uint32_t>(hash ^ (hash >> 32)));
}

std::string empty_blob() { return "NVSP"; }

void add_to_blob(std::string& blob, std::string_view key, std::string_view object) {
  append_size(blob, key.size());
  append_size(blob, object.size());
  blob.append(key).append(object);
}

std::string header_of(std::string_view bytes, const std::string& name, std::string_view key, bool is_spirv) {
  constexpr size_t kBytesInRow = 32;
  constexpr size_t kMostForEachByte = 5;
  std::string text =
      fmt::format("// {{{}}}\nconst uint8_t g_{}_{}[] = {{", key,
                  batch::identifier_of(name.substr(folder_of(name).size())), is_spirv ? "spirv" : "dxil");
  const size_t start = text.size();
  text.resize(start + kMostForEachByte * bytes.size());
  char* end = &text[start];
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (i % kBytesInRow == 0) *end++ = '\n';
    end = std::to_chars(end, end + 3, static_cast<unsigned char>(bytes[i])).ptr;
    *end++ = ',';
  }
  text.resize(static_cast<size_t>(end - text.data()));
  return std::move(text) + "\n};\n";
}

}  // namespace sheen::shadermake
