#include "parse/keywords.h"

#include <algorithm>
#include <string_view>

namespace sheen::parse {
namespace {

using sema::Modifier;

struct Spelling {
  std::string_view text;
  Keyword keyword;
  uint32_t since = 0;  // In earlier versions the word is reserved.
};

constexpr Spelling kSpellings[] = {
    {"auto", Keyword::Auto},
    {"break", Keyword::Break},
    {"case", Keyword::Case},
    {"cbuffer", Keyword::CBuffer},
    {"class", Keyword::Class},
    {"continue", Keyword::Continue},

    {"__decltype", Keyword::Decltype},
    {"default", Keyword::Default},
    {"discard", Keyword::Discard},
    {"do", Keyword::Do},
    {"else", Keyword::Else},
    {"enum", Keyword::Enum, 2017},
    {"false", Keyword::False},
    {"for", Keyword::For},
    {"if", Keyword::If},
    {"interface", Keyword::Interface},
    {"namespace", Keyword::Namespace},
    {"operator", Keyword::Operator, 2021},
    {"packoffset", Keyword::PackOffset},
    {"register", Keyword::Register},
    {"return", Keyword::Return},
    {"sampler_state", Keyword::SamplerState},
    {"sizeof", Keyword::SizeOf},

    {"_Static_assert", Keyword::StaticAssert},
    {"string", Keyword::String},
    {"struct", Keyword::Struct},
    {"switch", Keyword::Switch},
    {"tbuffer", Keyword::TBuffer},
    {"technique", Keyword::Technique},
    {"Technique", Keyword::Technique},
    {"technique10", Keyword::Technique},
    {"technique11", Keyword::Technique},
    {"template", Keyword::Template, 2021},
    {"this", Keyword::This},
    {"true", Keyword::True},
    {"typename", Keyword::Typename},
    {"using", Keyword::Using},
    {"void", Keyword::Void},
    {"while", Keyword::While},
};

constexpr std::string_view kReserved[] = {
    "asm",         "catch",   "char", "const_cast", "delete",    "dynamic_cast", "explicit",         "friend", "goto",
    "long",        "mutable", "new",  "private",    "protected", "public",       "reinterpret_cast", "short",  "signed",
    "static_cast", "throw",   "try",  "typeid",     "union",     "virtual",      "volatile"};

constexpr sema::Modifiers kSoftModifiers = Modifier::Precise | Modifier::GloballyCoherent | Modifier::ReorderCoherent |
                                           Modifier::Sample | Modifier::Center | sema::kMeshRoles | sema::kPrimitives;

}  // namespace

void classify_symbols(Symbols& symbols, uint32_t version, std::vector<KeywordInfo>& table) {
  if (!table.empty()) return table.resize(symbols.size());
  const auto set = [&](std::string_view text, KeywordInfo info) {
    const Symbol symbol = symbols.intern(text);
    table.resize(symbols.size());
    table[symbol.index] = info;
  };
  for (const Spelling& word : kSpellings) set(word.text, {version >= word.since ? word.keyword : Keyword::Reserved});
  if (version > 2021) set("static_assert", {Keyword::StaticAssert});
  for (const std::string_view word : kReserved) set(word, {Keyword::Reserved});
  for (int i = 0; i < static_cast<int>(Modifier::Count); ++i) {
    const auto modifier = static_cast<Modifier>(i);
    set(name_of(modifier), {kSoftModifiers.has(modifier) ? Keyword::SoftModifier : Keyword::Modifier, modifier});
  }
}

std::vector<std::string_view> usable_keywords(uint32_t version) {
  constexpr Keyword kRefused[] = {Keyword::Technique, Keyword::SamplerState};
  std::vector<std::string_view> words;
  for (const Spelling& word : kSpellings) {
    if (version >= word.since && std::ranges::count(kRefused, word.keyword) == 0) words.push_back(word.text);
  }
  for (int i = 0; i < static_cast<int>(Modifier::Count); ++i) words.push_back(name_of(static_cast<Modifier>(i)));
  return words;
}

}  // namespace sheen::parse
