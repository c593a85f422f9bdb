#include "batch/checked_bodies.h"

#include <algorithm>

#include "base/hash_index.h"

namespace sheen::batch {

using Use = Outline::Use;

// Names a body with all that its check depends on. `history` gathers the earlier bodies that may have had effects.
uint64_t CheckedBodies::key_of(const Outline::Body& body, uint64_t& history) const {
  const uint64_t key = hash_words(history, body.context);
  if (functions_with_effects_.contains(body.function)) history = key;
  return key;
}

void CheckedBodies::learn(const Outline& outline) {
  constexpr size_t kMostRemembered = 1'000'000;
  const std::lock_guard lock(mutex_);
  if (checked_keys_.size() > kMostRemembered) checked_keys_.clear();
  uint64_t history = 0;
  for (const Outline::Body& body : outline.bodies()) {
    // Braces that only looked like a body may hold declarations, which the keys of later bodies do not cover.
    if (body.use == Use::Unknown) return;
    if (body.use == Use::Reached) reached_functions_.insert(body.function);
    if (body.use == Use::HasEffect) functions_with_effects_.insert(body.function);
    const uint64_t key = key_of(body, history);
    if (body.use == Use::Unreached && !body.raised_warning) checked_keys_.insert(key);
  }
}

bool CheckedBodies::leave_out(Outline& outline, PlainVector<lex::Token>& tokens) {
  {
    const std::lock_guard lock(mutex_);
    uint64_t history = 0;
    for (Outline::Body& body : outline.bodies()) {
      body.may_have_effect = functions_with_effects_.contains(body.function);
      body.is_left_out = checked_keys_.contains(key_of(body, history)) && !reached_functions_.contains(body.function);
    }
  }

  lex::Token* kept = tokens.begin();
  lex::Token* rest = tokens.begin();
  const auto keep_until = [&](lex::Token* end) { kept = kept == rest ? end : std::copy(rest, end, kept); };
  for (const Outline::Body& body : outline.bodies()) {
    if (!body.is_left_out) continue;
    keep_until(tokens.begin() + body.first + 1);
    // A brace without a location ends a body whose flow is not checked.
    *kept++ = {.kind = lex::TokenKind::RightBrace};
    rest = tokens.begin() + body.end;
  }
  if (rest == tokens.begin()) return false;
  keep_until(tokens.end());
  tokens.resize(static_cast<size_t>(kept - tokens.begin()));
  return true;
}

bool CheckedBodies::guessed_right(const Outline& outline) {
  return std::ranges::all_of(outline.bodies(), [](const Outline::Body& body) {
    return body.is_left_out ? body.use == Use::Unreached : body.use != Use::HasEffect || body.may_have_effect;
  });
}

}  // namespace sheen::batch
