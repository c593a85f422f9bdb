#pragma once

// Where a compile's files come from.

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "lex/source_text.h"

namespace sheen::driver {

// Reads each file once. Many compiles, on many threads, may share one.
class DiskReader final : public lex::FileReader {
 public:
  const lex::SourceText* read(const std::string& path) override;
  std::string find_ignoring_case(const std::string& path) override;

 private:
  std::mutex mutex_;
  std::unordered_map<std::string, const lex::SourceText*> by_path_;
  std::unordered_map<std::string, lex::SourceText> by_identity_;
};

// Asks an application, once for each file.
class CallbackReader final : public lex::FileReader {
 public:
  using Callback = std::function<std::optional<std::string>(const std::string& path)>;

  explicit CallbackReader(Callback callback) : callback_(std::move(callback)) {}

  // The callback is never asked for this path.
  void add(const std::string& path, std::string bytes);
  const lex::SourceText* read(const std::string& path) override;

 private:
  Callback callback_;
  std::unordered_map<std::string, std::optional<lex::SourceText>> by_normal_path_;
};

}  // namespace sheen::driver
