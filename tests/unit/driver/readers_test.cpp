#include "driver/readers.h"

#include <gtest/gtest.h>

#include <vector>

#include "base/unicode.h"

namespace sheen::driver {
namespace {

TEST(CallbackReader, AsksOnceForAllSpellingsOfAPath) {
  std::vector<std::string> asked;
  CallbackReader reader([&](const std::string& path) { return asked.emplace_back(path); });
  for (const char* path : {"a.h", "./a.h", "x/../a.h", "x/a.h", "x\\a.h", "./x//y/../a.h", "../a.h", "../x/../a.h",
                           "/a.h", "/x/../a.h", "xa.h"}) {
    EXPECT_NE(reader.read(path), nullptr);
  }
  EXPECT_EQ(asked, (std::vector<std::string>{"a.h", "x/a.h", "../a.h", "/a.h", "xa.h"}));
}

TEST(Unicode, ConvertsEveryLengthOfCharacter) {
  const std::string utf8 = "a\xC3\xA9\xE6\xB0\xB4\xF0\x9F\x98\x80";
  EXPECT_EQ(to_utf8(u"a\u00E9\u6C34\U0001F600"), utf8);
  EXPECT_EQ(to_utf8(L"a\u00E9\u6C34\U0001F600"), utf8);
  EXPECT_EQ(to_wide(utf8), L"a\u00E9\u6C34\U0001F600");
  EXPECT_EQ(to_utf8(u""), "");
  EXPECT_EQ(to_wide(""), L"");
}

TEST(Unicode, RefusesHalfACharacter) {
  for (const char16_t* text : {u"a\xD83D", u"\xD83Dz", u"\xDE00"}) EXPECT_EQ(to_utf8(text), std::nullopt);
  for (const char* text : {"a\xE6\xB0", "\xE6z", "\xFF"}) EXPECT_EQ(to_wide(text), std::nullopt);
}

}  // namespace
}  // namespace sheen::driver
