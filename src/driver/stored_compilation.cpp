#include "driver/stored_compilation.h"

#include <utility>

#include "driver/fingerprint.h"

namespace sheen::driver {

StoredCompilation::StoredCompilation(const Invocation& invocation, lex::FileReader& reader, Store& store)
    : invocation_(invocation), reader_(reader), store_(store), lent_(store.lend(invocation)) {
  if (!lent_.empty()) spares_.emplace(borrowed_spares, &lent_.front().spares);
  try {
    compilation_ =
        std::make_unique<Compilation>(invocation, reader, lent_.empty() ? nullptr : &lent_.front().workspace);
  } catch (...) {
    end(false);
    throw;
  }
}

void StoredCompilation::end(bool restarts) {
  const bool is_sound = compilation_ != nullptr && compilation_->is_workspace_sound();
  compilation_.reset();
  spares_.reset();
  if (!lent_.empty()) store_.take_back(lent_, {is_sound, restarts});
  lent_.clear();
}

void StoredCompilation::restart() {
  end(true);
  has_restarted_ = true;
  compilation_ = std::make_unique<Compilation>(invocation_, reader_);
}

bool StoredCompilation::preprocess() {
  if (compilation_->preprocess()) return true;
  if (lent_.empty()) return false;
  restart();
  return compilation_->preprocess();
}

bool StoredCompilation::parse() {
  if (compilation_->parse()) return true;
  if (lent_.empty()) return false;
  restart();
  return compilation_->preprocess() && compilation_->parse();
}

std::optional<ContentHash> StoredCompilation::fingerprint() {
  const Fingerprint source(invocation_, *compilation_);
  if (!parse() || has_restarted_) return std::nullopt;
  const ContentHash all_code = source.of_all_code();
  if (const std::optional<ContentHash> known = store_.reached_code_.find(all_code)) return known;
  const uint32_t earlier_warnings = raised_warnings();
  if (!compilation_->lower()) return std::nullopt;
  const ContentHash reached_code = source.of_reached_code(*compilation_);
  if (raised_warnings() == earlier_warnings) store_.reached_code_.add(all_code, reached_code);
  return reached_code;
}

Result StoredCompilation::run() {
  if (lent_.empty()) return compilation_->run();
  if (preprocess() && may_reuse_output()) return generate_or_reuse();
  parse();
  return compilation_->run_after_preprocessing();
}

// A fingerprint takes some time, and gains nothing for a file that is compiled only once with its settings.
bool StoredCompilation::may_reuse_output() {
  return follows_from_tokens(invocation_) && !invocation_.edits.reads_files() && !invocation_.report_time &&
         !store_.compiled_files_.add(content_hash(invocation_.settings + invocation_.input), true);
}

// An output whose making raised a warning is not kept, since the same tokens may stand on other lines next time.
Result StoredCompilation::generate_or_reuse() {
  const std::optional<ContentHash> key = fingerprint();
  if (!key) return compilation_->run_after_preprocessing();
  if (std::optional<Store::Output> known = store_.outputs_.find(*key)) {
    ++store_.reused_outputs_;
    Result result = compilation_->finish();
    result.object = std::move(known->object);
    result.unstripped = std::move(known->unstripped);
    return result;
  }
  const uint32_t earlier_warnings = raised_warnings();
  Result result = compilation_->run_after_preprocessing();
  if (result.succeeded && raised_warnings() == earlier_warnings)
    store_.outputs_.add(*key, {result.object, result.unstripped}, result.object.size() + result.unstripped.size());
  return result;
}

Result compile(const Invocation& invocation, lex::FileReader& reader, Store& store) {
  return StoredCompilation(invocation, reader, store).run();
}

}  // namespace sheen::driver
