#include "driver/render.h"

#include <algorithm>
#include <vector>

namespace sheen::driver {
namespace {

constexpr std::string_view kBold = "\x1B[1m";
constexpr std::string_view kGreen = "\x1B[1;32m";
constexpr std::string_view kPlain = "\x1B[0m";

struct Label {
  std::string_view text;
  std::string_view colour;
};
constexpr Label kLabels[] = {{"note: ", "\x1B[1;36m"}, {"warning: ", "\x1B[1;35m"}, {"error: ", "\x1B[1;31m"}};

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

std::string painted(std::string_view text, std::string_view colour, const MessageStyle& style) {
  return style.colour == Colour::Always ? fmt::format("{}{}{}", colour, text, kPlain) : std::string(text);
}

std::string headline(Severity severity, std::string_view text, const MessageStyle& style) {
  const Label& label = kLabels[static_cast<size_t>(severity)];
  return painted(label.text, label.colour, style) +
         (severity == Severity::Note ? std::string(text) : painted(text, kBold, style));
}

class Renderer {
 public:
  Renderer(const Sources& sources, const Symbols& symbols, const MessageStyle& style)
      : sources_(sources), symbols_(symbols), style_(style) {}

  void add(const Diagnostic& message) {
    std::string text = message.text;
    if (!message.warning_name.empty() && style_.show_warning_names) {
      text += fmt::format(" [{}-W{}]", message.severity == Severity::Error ? "-Werror," : "", message.warning_name);
    }
    if (message.loc && message.severity != Severity::Note) add_includers(message.loc);
    add_located(message.severity, message.loc, text);
    if (message.severity != Severity::Note) add_macro_trace(message.loc);
  }

  std::string take() { return std::move(out_); }

 private:
  void add_includers(SourceLoc loc) {
    const SourceLoc includer = sources_.included_at(loc);
    if (includer == std::exchange(last_includer_, includer)) return;
    std::vector<SourceLoc> chain;
    for (SourceLoc at = includer; at; at = sources_.included_at(at)) chain.push_back(at);
    for_each_end(chain, [&](SourceLoc at) {
      const Position position = sources_.position(at);
      out_ += fmt::format("In file included from {}:{}:\n", position.name, position.line);
    });
  }

  void add_macro_trace(SourceLoc loc) {
    std::vector<MacroOrigin> chain;
    for (; Sources::is_in_macro(loc); loc = chain.back().use) chain.push_back(sources_.origin(loc));
    for_each_end(chain, [&](const MacroOrigin& origin) {
      add_located(Severity::Note, origin.spelling, fmt::format("in macro '{}'", symbols_[origin.macro]));
    });
  }

  // Visits a chain from its last link to its first, leaving out the middle of a long one.
  template <typename Link, typename Visit>
  void for_each_end(const std::vector<Link>& chain, Visit visit) {
    constexpr size_t kShownAtEachEnd = 4;
    for (size_t i = chain.size(); i-- > 0;) {
      if (i < kShownAtEachEnd || i + kShownAtEachEnd >= chain.size()) {
        visit(chain[i]);
      } else if (i == kShownAtEachEnd) {
        out_ += fmt::format("({} more levels are not shown)\n", chain.size() - 2 * kShownAtEachEnd);
      }
    }
  }

  void add_located(Severity severity, SourceLoc loc, std::string_view text) {
    const Position at = sources_.position(loc);
    if (at.file && style_.has_stand_ins && !sources_[at.file].is_real) {
      const std::string_view name = sources_.line_text(loc);
      out_ +=
          painted(name.empty() ? fmt::format("{}: ", at.name) : fmt::format("{}({}): ", at.name, name), kBold, style_);
      out_ += headline(severity, text, style_) + '\n';
      return;
    }
    if (at.file) {
      out_ += painted(style_.msvc_locations ? fmt::format("{}({},{}): ", at.name, at.line, at.column)
                                            : fmt::format("{}:{}:{}: ", at.name, at.line, at.column),
                      kBold, style_);
    }
    out_ += headline(severity, text, style_) + '\n';
    if (at.file && style_.show_source) add_source_line(sources_.line_text(loc), at.column - 1);
  }

  void add_source_line(std::string_view line, size_t offset) {
    constexpr size_t kContextBytes = 120;
    offset = std::min(offset, line.size());
    size_t begin = offset > kContextBytes ? offset - kContextBytes : 0;
    size_t end = std::min(line.size(), offset + kContextBytes);
    while (begin < offset && continues_character(line[begin])) ++begin;
    while (end > offset && end < line.size() && continues_character(line[end])) --end;

    std::string indent = begin == 0 ? "" : "   ";
    out_ += begin == 0 ? "" : "...";
    for (size_t i = begin; i < end; ++i) {
      const bool is_control = static_cast<unsigned char>(line[i]) < ' ' && line[i] != '\t';
      out_ += is_control ? '?' : line[i];
      if (i < offset && !continues_character(line[i])) indent += line[i] == '\t' ? '\t' : ' ';
    }
    out_ += end == line.size() ? "\n" : "...\n";
    out_ += indent + painted("^", kGreen, style_) + '\n';
  }

  const Sources& sources_;
  const Symbols& symbols_;
  const MessageStyle& style_;
  std::string out_;
  SourceLoc last_includer_;
};

}  // namespace

std::string render(std::span<const Diagnostic> messages, const Sources& sources, const Symbols& symbols,
                   const MessageStyle& style) {
  Renderer renderer(sources, symbols, style);
  for (const Diagnostic& message : messages) renderer.add(message);
  return renderer.take();
}

std::string render_error(std::string_view text, const MessageStyle& style) {
  return headline(Severity::Error, text, style) + '\n';
}

}  // namespace sheen::driver
