#include "batch/index.h"

#include <algorithm>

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
  if (entry.output.empty()) return json;
  json["messages"] = entry.messages;
  json["search"] = entry.search;
  json["stamp"] = entry.stamp;
  return json;
}

Json to_json(const IndexedFile& file) { return {{"path", file.path}, {"hash", file.hash}}; }

Json to_json(const std::string& text) { return text; }
Json to_json(const std::vector<uint32_t>& positions) { return positions; }

bool all_below(const std::vector<uint32_t>& positions, size_t count) {
  return std::ranges::all_of(positions, [&](uint32_t position) { return position < count; });
}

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
         "\",\n  \"permutations\": " + to_lines(index.entries) + ",\n  \"files\": " + to_lines(index.files) +
         ",\n  \"messages\": " + to_lines(index.messages) + ",\n  \"paths\": " + to_lines(index.paths) +
         ",\n  \"searches\": " + to_lines(index.searches) + "\n}\n";
}

Index read_index(std::string_view text) {
  const Json json = Json::parse(text, nullptr, false);
  if (!json.is_object()) return {};
  try {
    if (json.at("compiler") != sheen_version()) return {};
    Index index;
    for (const Json& file : json.at("files")) index.files.push_back({file.at("path"), file.at("hash")});
    json.at("messages").get_to(index.messages);
    json.at("paths").get_to(index.paths);
    json.at("searches").get_to(index.searches);
    for (const std::vector<uint32_t>& search : index.searches) {
      if (!all_below(search, index.paths.size())) return {};
    }
    for (const Json& given : json.at("permutations")) {
      if (given.at("output").is_null()) continue;
      IndexEntry entry{.output = given.at("output"),
                       .hash = given.at("hash"),
                       .files = given.at("files"),
                       .messages = given.at("messages"),
                       .search = given.at("search"),
                       .stamp = given.at("stamp")};
      if (all_below(entry.files, index.files.size()) && all_below(entry.messages, index.messages.size()) &&
          entry.search < index.searches.size()) {
        index.entries.push_back(std::move(entry));
      }
    }
    return index;
  } catch (const Json::exception&) {
    return {};
  }
}

}  // namespace sheen::batch
