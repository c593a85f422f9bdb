#include "batch/index.h"

#include <cstdint>
#include <map>
#include <unordered_map>

#define JSON_NO_IO
#include <nlohmann/json.hpp>

#include "sheen/sheen.h"

namespace sheen::batch {
namespace {

using Json = nlohmann::ordered_json;
using Positions = std::vector<uint32_t>;

// A JSON array with one item to a line, which reads and compares well.
class Lines {
 public:
  void add(const Json& item) { add_text(text_of(item)); }

  // The item is added if it is new.
  uint32_t position_of(const Json& item) {
    const auto [known, is_new] = positions_.try_emplace(text_of(item), static_cast<uint32_t>(positions_.size()));
    if (is_new) add_text(known->first);
    return known->second;
  }

  Positions positions_of(std::span<const std::string> texts) {
    Positions positions;
    positions.reserve(texts.size());
    for (const std::string& text : texts) positions.push_back(position_of(text));
    return positions;
  }

  void append_to(std::string& document, std::string_view name) const {
    document.append(",\n  \"").append(name).append("\": [").append(text_).append("\n  ]");
  }

 private:
  static std::string text_of(const Json& item) { return item.dump(-1, ' ', false, Json::error_handler_t::replace); }
  void add_text(const std::string& item) { text_.append(text_.empty() ? "\n    " : ",\n    ").append(item); }

  std::string text_;
  std::unordered_map<std::string, uint32_t> positions_;
};

class IndexWriter {
 public:
  std::string run(std::span<const Entry* const> entries) {
    for (const Entry* entry : entries) (entry->is_current ? current_ : earlier_).add(to_json(*entry));
    std::string document = std::string("{\n  \"compiler\": \"") + sheen_version() + '"';
    current_.append_to(document, "permutations");
    earlier_.append_to(document, "earlier");
    batches_.append_to(document, "batches");
    files_.append_to(document, "files");
    messages_.append_to(document, "messages");
    paths_.append_to(document, "paths");
    searches_.append_to(document, "searches");
    return document + "\n}\n";
  }

 private:
  struct ListedInputs {
    Positions files;
    uint32_t search = 0;
  };

  const ListedInputs& list(const Inputs& inputs) {
    const auto [known, is_new] = listed_inputs_.try_emplace(&inputs);
    if (!is_new) return known->second;
    for (size_t i = 0; i < inputs.files.size(); ++i)
      known->second.files.push_back(files_.position_of({{"path", inputs.files[i]}, {"hash", inputs.file_hashes[i]}}));
    known->second.search = searches_.position_of(paths_.positions_of(inputs.lookups));
    return known->second;
  }

  const Positions& list(const Messages& messages) {
    const auto [known, is_new] = listed_messages_.try_emplace(messages.hash());
    if (is_new) known->second = messages_.positions_of(messages.texts());
    return known->second;
  }

  uint32_t list(const BatchName& batch) {
    const auto [known, is_new] = listed_batches_.try_emplace(&batch);
    if (is_new) {
      known->second = batches_.position_of(
          {{"file", batch.file}, {"target", batch.target}, {"options", batch.options}, {"id", batch.id}});
    }
    return known->second;
  }

  static Json defines_of(const Entry& entry) {
    Json defines = Json::object();
    for (const std::string& define : entry.defines) {
      const size_t equal = define.find('=');
      defines[define.substr(0, equal)] = equal == std::string::npos ? "1" : define.substr(equal + 1);
    }
    return defines;
  }

  Json to_json(const Entry& entry) {
    Json json = Json::object();
    json["source"] = entry.source;
    json["entry"] = entry.entry_point;
    json["defines"] = defines_of(entry);
    json["arguments"] = entry.arguments;
    json["output"] = nullptr;
    json["hash"] = "";
    for (const Output& output : entry.outputs) {
      if (output.kind == kObjectKind) {
        json["output"] = output.name;
        json["hash"] = output.hash;
      } else {
        json["extras"].push_back({{"kind", output.kind}, {"output", output.name}, {"hash", output.hash}});
      }
    }
    json["batch"] = list(*entry.batch);
    json["files"] = entry.outputs.empty() ? Positions() : list(*entry.inputs).files;
    if (entry.outputs.empty()) return json;
    json["messages"] = list(entry.messages);
    json["search"] = list(*entry.inputs).search;
    json["key"] = entry.key;
    json["stamp"] = entry.stamp;
    return json;
  }

  Lines current_, earlier_, batches_, files_, messages_, paths_, searches_;
  std::unordered_map<const Inputs*, ListedInputs> listed_inputs_;
  std::unordered_map<std::string, Positions> listed_messages_;
  std::unordered_map<const BatchName*, uint32_t> listed_batches_;
};

// Throws a Json::exception at whatever is amiss. The fields that the first release did not write may be missing.
class IndexReader {
 public:
  // A million entries as JSON values would take gigabytes, so each is converted as soon as it is parsed.
  std::optional<std::vector<Entry>> run(std::string_view text) {
    const Json json = Json::parse(text, [&](int depth, Json::parse_event_t event, Json& parsed) {
      if (depth == 1 && event == Json::parse_event_t::key) parsed.get_to(list_name_);
      const bool is_entry = depth == 2 && event == Json::parse_event_t::object_end &&
                            (list_name_ == "permutations" || list_name_ == "earlier");
      if (is_entry) add_entry(parsed);
      return !is_entry;
    });
    if (!json.contains("compiler") || !json.contains("permutations")) return std::nullopt;
    for (size_t i = 0; i < entries_.size(); ++i) resolve(entries_[i], references_[i], json);
    return std::move(entries_);
  }

 private:
  // Positions in the lists that follow the entries.
  struct References {
    Positions files;
    Positions messages;
    int search;  // This and the next are negative if there is none.
    int batch;
  };

  void add_entry(const Json& json) {
    Entry& entry = entries_.emplace_back();
    entry.is_current = list_name_ == "permutations";
    json.at("source").get_to(entry.source);
    json.at("entry").get_to(entry.entry_point);
    json.at("arguments").get_to(entry.arguments);
    for (const auto& define : json.at("defines").items())
      entry.defines.push_back(define.key() + '=' + define.value().get<std::string>());
    if (!json.at("output").is_null())
      entry.outputs.push_back({std::string(kObjectKind), json.at("output"), json.at("hash")});
    for (const Json& extra : json.value("extras", Json::array()))
      entry.outputs.push_back({extra.at("kind"), extra.at("output"), extra.at("hash")});
    entry.key = json.value("key", "");
    entry.stamp = json.value("stamp", "");
    references_.push_back({json.at("files").get<Positions>(), json.value("messages", Positions()),
                           json.value("search", -1), json.value("batch", -1)});
  }

  void resolve(Entry& entry, const References& references, const Json& index) {
    const auto [messages, is_new] = messages_.try_emplace(references.messages);
    if (is_new) messages->second = Messages(texts_at(references.messages, index.at("messages")));
    entry.messages = messages->second;
    SharedInputs& inputs = inputs_[{references.search, references.files}];
    if (!inputs) inputs = std::make_shared<const Inputs>(inputs_at(references, index));
    entry.inputs = inputs;
    std::shared_ptr<const BatchName>& batch = batches_[references.batch];
    if (!batch) batch = std::make_shared<const BatchName>(batch_at(references.batch, index));
    entry.batch = batch;
  }

  static std::vector<std::string> texts_at(const Positions& positions, const Json& list) {
    std::vector<std::string> texts;
    texts.reserve(positions.size());
    for (const uint32_t position : positions) texts.push_back(list.at(position));
    return texts;
  }

  static Inputs inputs_at(const References& references, const Json& index) {
    Inputs inputs;
    for (const uint32_t position : references.files) {
      const Json& file = index.at("files").at(position);
      inputs.files.push_back(file.at("path"));
      inputs.file_hashes.push_back(file.at("hash"));
    }
    if (references.search >= 0)
      inputs.lookups = texts_at(index.at("searches").at(references.search).get<Positions>(), index.at("paths"));
    return inputs;
  }

  static BatchName batch_at(int position, const Json& index) {
    if (position < 0) return {};
    const Json& batch = index.at("batches").at(position);
    return {batch.at("id"), batch.at("file"), batch.at("target"), batch.at("options").get<std::vector<std::string>>()};
  }

  std::string list_name_;
  std::vector<Entry> entries_;
  std::vector<References> references_;  // For each entry.
  std::map<std::pair<int, Positions>, SharedInputs> inputs_;
  std::map<Positions, Messages> messages_{{Positions(), Messages()}};
  std::map<int, std::shared_ptr<const BatchName>> batches_;
};

}  // namespace

std::string write_index(std::span<const Entry* const> entries) { return IndexWriter().run(entries); }

std::optional<std::vector<Entry>> read_index(std::string_view text) {
  if (text.empty()) return std::vector<Entry>();
  try {
    return IndexReader().run(text);
  } catch (const Json::exception&) {
    return std::vector<Entry>();
  }
}

}  // namespace sheen::batch
