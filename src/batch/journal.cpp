#include "batch/journal.h"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "batch/archive.h"
#include "batch/names.h"
#include "driver/files.h"
#include "driver/native_path.h"

namespace sheen::batch {
namespace {

// A record begins with one of these. A change to what follows one takes a new letter.
constexpr char kRunRecord = 'R';     // A process's id and its batch.
constexpr char kInputsRecord = 'I';  // These and the next are numbered from zero in each run.
constexpr char kMessagesRecord = 'M';
constexpr char kEntryRecord = 'E';  // The numbers of its inputs and its messages, and the entry.

class JournalReader {
 public:
  // Returns false, and takes nothing, at the end or at a record that is cut short.
  bool read_record(std::string_view& bytes) {
    if (bytes.empty()) return false;
    std::string_view rest = bytes.substr(1);
    const bool is_whole = read_after(bytes.front(), rest);
    if (is_whole) bytes = rest;
    return is_whole;
  }

  std::vector<Entry> entries;
  std::set<std::pair<std::string, uint32_t>> staging_places;  // Each is a folder, and a process that wrote there.

 private:
  bool read_after(char letter, std::string_view& bytes) {
    switch (letter) {
      case kRunRecord: return read_run(bytes);
      case kInputsRecord: return read_inputs(bytes);
      case kMessagesRecord: return read_messages(bytes);
      case kEntryRecord: return read_entry(bytes);
      default: return false;
    }
  }

  bool read_run(std::string_view& bytes) {
    BatchName batch;
    if (!decode(bytes, process_) || !decode(bytes, batch)) return false;
    batch_ = std::make_shared<const BatchName>(std::move(batch));
    inputs_.clear();
    messages_.clear();
    staging_places.emplace("", process_);
    return true;
  }

  bool read_inputs(std::string_view& bytes) {
    Inputs inputs;
    if (!batch_ || !decode(bytes, inputs) || inputs.files.size() != inputs.file_hashes.size()) return false;
    inputs_.push_back(std::make_shared<const Inputs>(std::move(inputs)));
    return true;
  }

  bool read_messages(std::string_view& bytes) {
    std::vector<std::string> texts;
    if (!decode(bytes, texts)) return false;
    messages_.emplace_back(std::move(texts));
    return true;
  }

  bool read_entry(std::string_view& bytes) {
    size_t inputs = 0, messages = 0;
    Entry entry{.batch = batch_, .is_current = false};
    if (!decode(bytes, inputs) || !decode(bytes, messages) || !decode(bytes, entry)) return false;
    if (inputs >= inputs_.size() || messages >= messages_.size()) return false;
    entry.inputs = inputs_[inputs];
    entry.messages = messages_[messages];
    for (const Output& output : entry.outputs) {
      if (stays_inside(output.name)) staging_places.emplace(folder_of(output.name), process_);
    }
    entries.push_back(std::move(entry));
    return true;
  }

  uint32_t process_ = 0;
  std::shared_ptr<const BatchName> batch_;
  std::vector<SharedInputs> inputs_;
  std::vector<Messages> messages_;
};

}  // namespace

Journal::Journal(std::string folder, std::string_view index_name, BatchName batch)
    : folder_(std::move(folder)),
      path_(fmt::format("{}{}{}.journal", folder_, index_name.starts_with('.') ? "" : ".sheen-", index_name)),
      batch_(std::move(batch)) {}

std::vector<Entry> Journal::recover() {
  const std::string bytes = driver::read_large_file(path_).bytes;
  std::string_view rest = bytes;
  JournalReader reader;
  while (reader.read_record(rest)) continue;
  for (const auto& [folder, process] : reader.staging_places) driver::remove_staged_files(folder_ + folder, process);
  std::error_code ignored;
  if (!rest.empty()) std::filesystem::resize_file(driver::native_path(path_), bytes.size() - rest.size(), ignored);
  return std::move(reader.entries);
}

std::optional<std::string> Journal::begin() {
  const std::lock_guard lock(mutex_);
  return append("");
}

std::optional<std::string> Journal::add(const Entry& entry) {
  const std::lock_guard lock(mutex_);
  std::string records;
  const auto [inputs, has_new_inputs] = input_numbers_.try_emplace(entry.inputs, input_numbers_.size());
  if (has_new_inputs) encode(records += kInputsRecord, *entry.inputs);
  const auto [messages, has_new_messages] =
      message_numbers_.try_emplace(entry.messages.hash(), message_numbers_.size());
  if (has_new_messages) encode(records += kMessagesRecord, entry.messages.texts());
  encode(records += kEntryRecord, inputs->second);
  encode(records, messages->second);
  encode(records, entry);
  return append(records);
}

std::optional<std::string> Journal::append(std::string_view records) {
  if (!std::exchange(has_begun_, true)) {
    std::string run(1, kRunRecord);
    encode(run, driver::process_id());
    encode(run, batch_);
    failure_ = driver::append_to_file(path_, run);
  }
  if (!failure_) failure_ = driver::append_to_file(path_, records);
  return failure_;
}

void Journal::remove() {
  std::error_code ignored;
  std::filesystem::remove(driver::native_path(path_), ignored);
}

}  // namespace sheen::batch
