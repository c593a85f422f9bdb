#pragma once

#include <cstdint>
#include <vector>

#include "base/symbols.h"
#include "sema/syntax.h"

namespace sheen::parse {

enum class Keyword : uint8_t {
  None,
  // These are also ordinary names, where the context allows no keyword.
  SoftModifier,
  String,
  StaticAssert,
  // The rest are never names.
  Modifier,
  Auto,
  Break,
  Case,
  CBuffer,
  Class,
  Continue,
  Decltype,
  Default,
  Discard,
  Do,
  Else,
  Enum,
  False,
  For,
  If,
  Interface,
  Namespace,
  Operator,
  PackOffset,
  Register,
  Reserved,
  Return,
  SamplerState,
  SizeOf,
  Struct,
  Switch,
  TBuffer,
  Technique,
  Template,
  This,
  True,
  Typename,
  Using,
  Void,
  While,
};

constexpr bool may_be_name(Keyword keyword) {
  return keyword == Keyword::None || keyword == Keyword::SoftModifier || keyword == Keyword::String ||
         keyword == Keyword::StaticAssert;
}

struct KeywordInfo {
  Keyword keyword = Keyword::None;
  sema::Modifier modifier = sema::Modifier::Count;
};

// Extends the table to say what each symbol interned so far means in this version of the language, by its index.
void classify_symbols(Symbols& symbols, uint32_t version, std::vector<KeywordInfo>& table);

// For completing: the keywords and modifiers that have a use in this version.
std::vector<std::string_view> usable_keywords(uint32_t version);

}  // namespace sheen::parse
