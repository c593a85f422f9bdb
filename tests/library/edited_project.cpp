#include "edited_project.h"

#include <algorithm>
#include <span>

namespace sheen::testing {
namespace {

// In a pattern, `$` and a letter stand for a random choice. Names repeat within one pattern, and the rest do not.
//
//   f function   k function template   S struct   C class template   g global   E enum   N namespace   M macro
//   u unique name   n number   h header   t type   e expression   s statement   d declaration   o option
constexpr std::string_view kRepeated = "fkSCgENMu";

constexpr std::string_view kTypes[] = {"float", "float", "int", "float2", "min10float", "$S", "$C<float>", "$E"};

constexpr std::string_view kExpressions[] = {
    "x",
    "$n",
    "$e + $e",
    "$f($e)",
    "$f(x)",
    "$f()",
    "$f(($t)$n)",
    "$k($e)",
    "$k(($t)$n)",
    "$k<int>($n)",
    "$N::$f(x)",
    "$N::$g",
    "$g",
    "$g",
    "$M",
    "$M(x)",
    "(($S)x).a",
    "(($S)x).m()",
    "(($S)x).get<int>()",
    "$S::k",
    "$C<$t>::k",
    "(($C<$t>)$n).m()",
    "sizeof($t)",
    "$E_a",
    "((RayDesc)x).TMin",
    "std::is_same<$t, $t>::value",
    "vk::DeviceScope",
    "__LINE__",
    "__COUNTER__",
    "__INCLUDE_LEVEL__",
    "__FILE__[3]",
    "sin($e)",
    "float2(x, $n)",
    "1e50f",
};

constexpr std::string_view kStatements[] = {
    "x += $e;",
    "x += $e;",
    "x += $e;",
    "x *= $e;",
    "$g = x;",
    "{ $t y = ($t)x; x += (float)y; }",
    "{ using namespace $N; x += $e; }",
    "{ float $f(float); x += $e; }",
    "switch (($E)x) { case $E_a: x = $e; }",
    "\n#if $M\nx -= $e;\n#endif\n",
    "\n#pragma pack_matrix(row_major)\n",
};

constexpr std::string_view kDeclarations[] = {
    // Code that only uses other code.
    "export float $u(float x) { $s return x; }",
    "export float $u(float x) {\n  $s\n  return x;\n}",
    "export float $u(float x) { return $e; }",
    "export float $u(float x) { return $e; }",
    // Functions.
    "float $f(float x) { return $e; }",
    "float $f(float x) { $s return x + $n; }",
    "float $f($t y) { return $n; }",
    "float $f(float x);",
    "float $f(float x = $n);",
    "float $f() { return $n; }",
    "[noinline] float $f(int x) { return $n; }",
    "[numthreads(1, 1, 1)] void $f(uint3 id : SV_GroupID) {}",
    // Variables.
    "static float $g = $n;",
    "static const int $g = $n;",
    "float $g;",
    "[[vk::push_constant]] $S $u;",
    "cbuffer $u { float $g; float2x2 $u_m; }\nexport float $u_f() { return $u_m[0][1]; }",
    "RWBuffer<float> $u;\nexport void $u_f(float x) { $u[0] = $e; }",
    // Types.
    "struct $S;",
    "struct $S { float a; };",
    "struct $S {\n  int b, a;\n  float m();\n  static const int k;\n}\n;",
    "struct $S { float a; template <typename T> T get() { return $n; } float m() { return a + $n; } };",
    "struct $S : S0 { float c, d, e, f, g, h, i, j, l; };",
    "float $S::m() { return $n; }",
    "const int $S::k = $n;",
    "typedef $t $S;",
    "enum $E { $E_a = $n, $E_b };",
    "enum $E : uint;",
    "enum $E : uint { $E_a = $n };",
    // Templates.
    "template <typename T> float $k(T y) { float x = 1; return $e; }",
    "template <typename T> float $k(T y) { return $f(y); }",
    "template <typename T> float $k(T y) { return y.get<int>(); }",
    "template <typename T> float $k(T y) { struct { T v; } z; return sizeof(z); }",
    "template <typename T> auto $k(T y) { return $n; }",
    "template <typename T> float $k(T y);",
    "template <> float $k<int>(int y) { return $n; }",
    "template <typename T> struct $C;",
    "template <typename T> struct $C { T v; static const int k = $n; float m() { return sizeof(T); } };",
    "template <typename T> struct $C : $S { static const int k; float m(); };",
    "template <typename T> const int $C<T>::k = $n;",
    "template <typename T> float $C<T>::m() { return $n; }",
    "template <> struct $C<int> { int v; static const int k = $n; };",
    "template <typename T> struct $C<vector<T, 2> > { T v; static const int k = $n; };",
    "typedef $C<$t> $u;",
    // Namespaces.
    "namespace $N {\n$d\n}",
    "namespace $N { float $f(float x) { return $n; } static float $g = $n; }",
    "namespace {\n$d\n}",
    "using namespace $N;",
    "using $N::$f;",
    // The preprocessor.
    "#define $M $n",
    "#define $M $n",
    "#define $M(y) (y + $e)",
    "#define $f f0",
    "#undef $M",
    "#if $M\n$d\n#endif",
    "#if $M == 1\n$d\n#else\n$d\n#endif",
    "#ifndef $M\n$d\n#endif",
    "#if __has_include(\"$h\")\n$d\n#endif",
    "#if __SHADER_TARGET_STAGE == __SHADER_STAGE_PIXEL\n$d\n#endif",
    "#include \"$h\"",
    "#include \"$h\"",
    "#include <$h>",
    "#pragma once",
    "#pragma pack_matrix(row_major)",
    "#pragma pack_matrix(column_major)",
    "#pragma dxc diagnostic ignored \"-Wconversion\"",
    "#pragma dxc diagnostic warning \"-Wunknown-pragmas\"",
    "_Pragma(\"dxc diagnostic push\")",
    "_Pragma(\"warning\") $d",
    "_Pragma(\"warning\") $d",
    "#pragma dxc diagnostic pop",
    "#pragma unheard_of",
    "#pragma push_macro(\"$M\")",
    "#pragma pop_macro(\"$M\")",
    "#line 10$n \"other.hlsl\"",
    "#warning $M",
    "$M",
    // Text that only moves what follows.
    "",
    "// $n",
    "/* $n\n*/",
};

constexpr std::string_view kOptions[] = {
    "-D$M=$n", "-D$M=$n", "-D$M",    "-Zi",  "-Od",   "-spirv",          "-Zpr",
    "-WX",     "-Iearly", "-HV2018", "-Gec", "-Wall", "-Wno-conversion", "-enable-16bit-types"};
constexpr std::string_view kProfiles[] = {"-Tlib_6_6", "-Tlib_6_6", "-Tps_6_6", "-Tvs_6_6", "-Tps_6_2"};
constexpr std::string_view kFolders[] = {"./", "early/", "late/"};
constexpr size_t kShaders = 3;

}  // namespace

// Lines meet more often in a project that keeps to a few topics, so each avoids the patterns with some characters.
EditedProject::EditedProject(uint32_t seed) : random_(seed), pool_size_(1 + below(2)) {
  for (const char topic : std::string_view("#_[<SCEN")) {
    if (below(2) == 0) avoided_ += topic;
  }
  for (size_t i = 0; i < kShaders; ++i) {
    now_.shaders.push_back({.profile = std::string(kProfiles[i == 0 ? 2 : 0])});
    now_.files["shader" + std::to_string(i) + ".hlsl"] = {"#include \"h0.hlsli\"", "#include \"h1.hlsli\""};
  }
  for (const char* header : {"late/h0.hlsli", "late/h1.hlsli", "late/h2.hlsli"}) now_.files[header] = {};
}

std::string EditedProject::choose(char kind, int depth) {
  constexpr int kDeepest = 4;
  const auto one_of = [&](std::span<const std::string_view> patterns) {
    std::string_view pattern = patterns[0];
    for (int tries = 0; depth < kDeepest && tries < 20; ++tries) {
      pattern = patterns[below(patterns.size())];
      if (pattern.find_first_of(avoided_) == std::string_view::npos) break;
    }
    return expand(pattern, depth + 1);
  };
  switch (kind) {
    case 't': return one_of(kTypes);
    case 'e': return one_of(kExpressions);
    case 's': return one_of(kStatements);
    case 'd': return one_of(kDeclarations);
    case 'o': return one_of(kOptions);
    case 'n': return std::to_string(below(4));
    case 'h': return "h" + std::to_string(below(4)) + ".hlsli";
    case 'u': return "u" + std::to_string(unique_names_++);
    default: return kind + std::to_string(below(pool_size_));
  }
}

std::string EditedProject::expand(std::string_view pattern, int depth) {
  std::map<char, std::string> names;
  std::string text;
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '$') {
      text += pattern[at];
      continue;
    }
    const char kind = pattern[++at];
    if (!names.contains(kind) || kRepeated.find(kind) == std::string_view::npos) names[kind] = choose(kind, depth);
    text += names[kind];
  }
  return text;
}

void EditedProject::edit_lines(Lines& lines, std::string_view pattern, size_t most) {
  const auto place = [&](size_t count) { return lines.begin() + static_cast<std::ptrdiff_t>(below(count)); };
  const size_t kind = lines.empty() ? 0 : below(16);
  if (kind < 12 && lines.size() < most) {
    const std::string added = expand(pattern);
    lines.insert(place(lines.size() + 1), added);
  } else if (kind < 14) {
    const std::string changed = expand(pattern);
    *place(lines.size()) = changed;
  } else if (kind < 15) {
    const auto first = place(lines.size());
    std::iter_swap(first, place(lines.size()));
  } else {
    lines.erase(place(lines.size()));
  }
}

void EditedProject::edit() {
  before_ = now_;
  Shader& shader = now_.shaders[below(kShaders)];
  Lines& file = std::next(now_.files.begin(), static_cast<std::ptrdiff_t>(below(now_.files.size())))->second;
  const size_t kind = below(40);
  if (kind < 28) {
    edit_lines(file, "$d", 16);
  } else if (kind < 34) {
    edit_lines(shader.statements, "$s", 6);
  } else if (kind < 37) {
    edit_lines(shader.options, "$o", 3);
  } else if (kind < 38) {
    shader.profile = kProfiles[below(std::size(kProfiles))];
  } else {
    // A header comes, as a copy of another, or goes.
    std::string path(kFolders[below(std::size(kFolders))]);
    path += expand("$h");
    if (now_.files.erase(path) == 0) now_.files[path] = file;
  }
}

Files EditedProject::files() const {
  Files files;
  for (const auto& [path, lines] : now_.files) {
    std::string& text = files[path];
    for (const std::string& line : lines) text += line + '\n';
    if (path.ends_with("h0.hlsli")) text = "// Guarded.\n#ifndef H0\n#define H0\n" + text.append("#endif\n");
  }
  for (size_t i = 0; i < kShaders; ++i) {
    const Shader& shader = now_.shaders[i];
    std::string& text = files["shader" + std::to_string(i) + ".hlsl"];
    text += shader.profile.starts_with("-Tlib") ? "[shader(\"pixel\")]\n" : "";
    text += shader.profile.starts_with("-Tvs") ? "float4 main(float x : X) : SV_Position {\n"
                                               : "float4 main(float x : X) : SV_Target {\n";
    for (const std::string& statement : shader.statements) text += "  " + statement + '\n';
    text += "  return x;\n}\n";
  }
  return files;
}

std::vector<Arguments> EditedProject::jobs() const {
  std::vector<Arguments> jobs;
  for (size_t i = 0; i < kShaders; ++i) {
    Arguments& arguments = jobs.emplace_back(now_.shaders[i].options);
    arguments.insert(arguments.end(), {"-Ilate", now_.shaders[i].profile, "shader" + std::to_string(i) + ".hlsl"});
  }
  return jobs;
}

}  // namespace sheen::testing
