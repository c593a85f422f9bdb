#include "batch/index.h"

#define JSON_NO_IO
#include <nlohmann/json.hpp>

#include "sheen/sheen.h"

namespace sheen::batch {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const IndexEntry& entry) {
  Json defines = Json::object();
  for (const std::string& define : entry.defines) {
    const size_t equal = define.find('=');
    defines[define.substr(0, equal)] = equal == std::string::npos ? "1" : define.substr(equal + 1);
  }
  Json json = Json::object();
  json["source"] = entry.source;
  json["entry"] = entry.entry;
  json["defines"] = std::move(defines);
  json["arguments"] = entry.arguments;
  json["output"] = entry.output.empty() ? Json() : Json(entry.output);
  json["hash"] = entry.hash;
  json["files"] = entry.files;
  return json;
}

Json to_json(const IndexedFile& file) { return {{"path", file.path}, {"hash", file.hash}}; }

// One item to a line, which reads and compares well.
template <typename Item>
std::string to_lines(const std::vector<Item>& items) {
  std::string text = "[";
  for (const Item& item : items) {
    text += &item == items.data() ? "\n    " : ",\n    ";
    text += to_json(item).dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return text + "\n  ]";
}

}  // namespace

std::string write_index(const Index& index) {
  return std::string("{\n  \"compiler\": \"") + sheen_version() +
         "\",\n  \"permutations\": " + to_lines(index.entries) + ",\n  \"files\": " + to_lines(index.files) + "\n}\n";
}

Index read_index(std::string_view text) {
  const Json json = Json::parse(text, nullptr, false);
  if (!json.is_object()) return {};
  try {
    if (json.at("compiler") != sheen_version()) return {};
    Index index;
    for (const Json& file : json.at("files")) index.files.push_back({file.at("path"), file.at("hash")});
    for (const Json& entry : json.at("permutations")) {
      if (entry.at("output").is_null()) continue;
      index.entries.push_back({.output = entry.at("output"), .hash = entry.at("hash"), .files = entry.at("files")});
    }
    return index;
  } catch (const Json::exception&) {
    return {};
  }
}

}  // namespace sheen::batch
