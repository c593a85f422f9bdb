#include "farm/records.h"

#include <fmt/core.h>

#include <algorithm>

#include "batch/archive.h"
#include "batch/hash.h"
#include "batch/names.h"
#include "driver/files.h"
#include "sheen/sheen.h"

namespace sheen::farm {
namespace {

// Empty if there is no whole line.
std::string_view take_line(std::string_view& bytes) {
  const size_t end = bytes.find('\n');
  if (end == std::string_view::npos) return {};
  const std::string_view line = bytes.substr(0, end);
  bytes.remove_prefix(end + 1);
  return line;
}

}  // namespace

bool Bundle::is_consistent() const {
  const auto has_content = [&](const BundledPath& file) { return file.content < contents.size(); };
  return std::ranges::all_of(sources, has_content) && std::ranges::all_of(attachments, has_content);
}

bool BundleResult::is_consistent() const {
  return std::ranges::all_of(answers, [&](const Answer& answer) {
    return answer.inputs < inputs.size() && answer.product < products.size() && answer.messages < messages.size();
  });
}

bool Manifest::is_consistent() const {
  return std::ranges::all_of(bundles, [](const std::string& name) { return batch::identifier_of(name) == name; });
}

template <typename Record>
std::string seal(const Record& record) {
  std::string bytes;
  batch::encode(bytes, record);
  return bytes.insert(0, fmt::format("sheen {} {}\n{}\n", Record::kKind, sheen_version(), batch::hash_of(bytes)));
}

template <typename Record>
std::optional<std::string> unseal(std::string_view bytes, Record& record) {
  constexpr size_t kLongestVersion = 32;
  const std::string title = fmt::format("sheen {} ", Record::kKind);
  const std::string_view first_line = take_line(bytes);
  if (!first_line.starts_with(title)) return fmt::format("it is not a {} of Sheen's", Record::kKind);
  if (const std::string_view version = first_line.substr(title.size(), kLongestVersion); version != sheen_version())
    return fmt::format("Sheen {} made it, and this is {}; use one version everywhere", version, sheen_version());
  const std::string_view hash = take_line(bytes);
  if (hash != batch::hash_of(bytes) || !batch::decode(bytes, record) || !bytes.empty() || !record.is_consistent())
    return "it is damaged; delete it and make it again";
  return std::nullopt;
}

template <typename Record>
std::optional<std::string> read_record(const std::string& path, Record& record) {
  const driver::FileContents file = driver::read_large_file(path);
  const std::optional<std::string> problem = file.problem.empty() ? unseal(file.bytes, record) : file.problem;
  if (!problem) return std::nullopt;
  return fmt::format("cannot read the {} '{}': {}", Record::kKind, path, *problem);
}

template std::string seal(const Bundle&);
template std::string seal(const BundleResult&);
template std::string seal(const Manifest&);
template std::optional<std::string> unseal(std::string_view, Bundle&);
template std::optional<std::string> unseal(std::string_view, BundleResult&);
template std::optional<std::string> unseal(std::string_view, Manifest&);
template std::optional<std::string> read_record(const std::string&, Bundle&);
template std::optional<std::string> read_record(const std::string&, BundleResult&);
template std::optional<std::string> read_record(const std::string&, Manifest&);

}  // namespace sheen::farm
