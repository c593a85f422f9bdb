#include "batch/checked_bodies.h"

#include <algorithm>

namespace sheen::batch {

void CheckedBodies::learn(const Outline& outline) {
  constexpr size_t kMostRemembered = 1'000'000;
  const std::lock_guard lock(mutex_);
  if (checked_contexts_.size() > kMostRemembered) checked_contexts_.clear();
  for (const Outline::Body& body : outline.bodies()) {
    // What is no body after all may hold declarations, which the later contexts leave out.
    if (body.use == Outline::Use::Unknown) return;
    if (body.use == Outline::Use::Reached) {
      reached_functions_.insert(body.function);
    } else {
      checked_contexts_.insert(body.context);
    }
  }
}

bool CheckedBodies::leave_out(Outline& outline, PlainVector<lex::Token>& tokens) {
  {
    const std::lock_guard lock(mutex_);
    for (Outline::Body& body : outline.bodies()) {
      const bool is_idle = checked_contexts_.contains(body.context) && !reached_functions_.contains(body.function);
      if (is_idle) body.use = Outline::Use::Unreached;
    }
  }

  lex::Token* kept = tokens.begin();
  lex::Token* rest = tokens.begin();
  const auto keep_until = [&](lex::Token* end) { kept = kept == rest ? end : std::copy(rest, end, kept); };
  for (const Outline::Body& body : outline.bodies()) {
    if (body.use != Outline::Use::Unreached) continue;
    keep_until(tokens.begin() + body.first);
    *kept++ = {.kind = lex::TokenKind::Semicolon, .loc = body.loc};
    rest = tokens.begin() + body.end;
  }
  if (rest == tokens.begin()) return false;
  keep_until(tokens.end());
  tokens.resize(static_cast<size_t>(kept - tokens.begin()));
  return true;
}

}  // namespace sheen::batch
