#include "driver/store.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <iterator>

namespace sheen::driver {
namespace {

constexpr size_t kMegabyte = size_t{1} << 20;
constexpr size_t kDefaultMegabytes = 256;
// These divide the limit.
constexpr size_t kOutputsShare = 16;
constexpr size_t kTextsShare = 16;
constexpr size_t kHashesShare = 256;
constexpr size_t kFirstExpressionsShare = 16;

// With -Gec, a write to a uniform changes every use of it, in earlier code too.
bool may_use_store(const Invocation& invocation) {
  const Action action = invocation.action;
  return (action == Action::Compile || action == Action::CheckSyntax || action == Action::EmitIr) &&
         invocation.error.empty() && !invocation.options.language.backward_compatible;
}

// All that the front end reads of the command line without telling a piece or a ledger.
std::string front_end_options(const Invocation& invocation) {
  const Options& options = invocation.options;
  const auto [version, native_16bit, row_major, backward_compatible, payload_qualifiers] = options.language;
  const WarningPolicy& warnings = invocation.warnings;
  std::string text =
      fmt::format("{} {} {} {} ", static_cast<int>(options.target), options.model.major, options.model.minor, version);
  for (const bool flag : {options.stage == Stage::Library, native_16bit, row_major, backward_compatible,
                          payload_qualifiers, invocation.preprocess.ignore_line_directives,
                          invocation.preprocess.expand_before_pasting, warnings.silent, warnings.as_errors}) {
    text += flag ? '+' : '-';
  }
  for (const WarningPolicy::Rule& rule : warnings.rules)
    text += fmt::format(" {} {} {}", static_cast<int>(rule.action), rule.name.size(), rule.name);
  return text;
}

}  // namespace

size_t Store::default_limit() {
  const char* const given = std::getenv("SHEEN_STORE_MB");
  const std::string_view digits = given != nullptr ? given : "";
  size_t megabytes = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), megabytes);
  if (problem != std::errc() || end != digits.data() + digits.size()) megabytes = kDefaultMegabytes;
  return std::min(megabytes, SIZE_MAX / kMegabyte) * kMegabyte;
}

void Store::set_limit(size_t limit) {
  Entries evicted;
  const std::lock_guard lock(mutex_);
  limit_ = limit;
  compiled_files_.set_limit(limit / kHashesShare);
  reached_code_.set_limit(limit / kHashesShare);
  outputs_.set_limit(limit / kOutputsShare);
  evict(evicted);
}

Store::Statistics Store::statistics() const {
  const std::lock_guard lock(mutex_);
  Statistics now = statistics_;
  now.memory = memory();
  now.reused_outputs = reused_outputs_;
  return now;
}

lex::SharedText Store::text_of(const std::string& path, std::string_view bytes) {
  if (limit_ == 0) return lex::copy_to_text(bytes);
  const ContentHash hash = content_hash(bytes);
  {
    const std::lock_guard lock(mutex_);
    if (lex::SharedText known = texts_.find(path, hash)) return known;
  }
  lex::SharedText text = lex::copy_to_text(bytes);
  Entries evicted;
  const std::lock_guard lock(mutex_);
  texts_.add(path, hash, text);
  evict(evicted);
  return text;
}

Store::Entries Store::lend(const Invocation& invocation) {
  Entries lent;
  const size_t limit = limit_;
  if (limit == 0 || !may_use_store(invocation)) return lent;
  std::string options = front_end_options(invocation);
  {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(idle_, options, &Entry::options);
    if (found != idle_.end()) lent.splice(lent.end(), idle_, found);
  }
  if (lent.empty()) {
    lent.emplace_back().options = std::move(options);
    lent.front().workspace.prepare_to_last(std::min(limit, kDefaultMegabytes * kMegabyte) / kFirstExpressionsShare);
  }
  return lent;
}

// What is dropped ends in `lent`, so that it is freed after the lock has gone.
void Store::take_back(Entries& lent, Ending ending) {
  Entry& entry = lent.front();
  const size_t workspace_memory = entry.workspace.memory();
  const size_t memory = workspace_memory + entry.spares.memory();
  // What a settled workspace gains is mostly text that comes only once, such as each state of a file that is being
  // edited. It can drop no single part, so it begins again, which the compiles that it has served pay for many times.
  if (++entry.compiles <= kSettlingCompiles) entry.settled_memory = workspace_memory;
  const size_t most_memory = entry.settled_memory + entry.settled_memory / kSettledGrowthShare;
  const bool is_spent = workspace_memory > most_memory || entry.workspace.sources.is_worn();
  const size_t checked_tokens = entry.workspace.parser.checked_tokens;
  const std::lock_guard lock(mutex_);
  statistics_.restarts += ending.restarts ? 1 : 0;
  statistics_.checked_tokens += checked_tokens - std::exchange(entry.checked_tokens, checked_tokens);
  statistics_.memory -= std::exchange(entry.memory, memory);
  if (ending.is_sound && !is_spent && memory <= limit_) {
    statistics_.memory += memory;
    idle_.splice(idle_.begin(), lent);
  }
  evict(lent);
}

size_t Store::memory() const {
  return statistics_.memory + texts_.memory() + compiled_files_.memory() + reached_code_.memory() + outputs_.memory();
}

void Store::evict(Entries& evicted) {
  texts_.limit_to(limit_ / kTextsShare);
  while (memory() > limit_ && !idle_.empty()) {
    statistics_.memory -= idle_.back().memory;
    evicted.splice(evicted.end(), idle_, std::prev(idle_.end()));
  }
}

}  // namespace sheen::driver
