// DXC's option syntax, and the rules between options.

#include <fmt/core.h>

#include <algorithm>

#include "base/small_vector.h"
#include "base/spelling.h"
#include "driver/files.h"
#include "driver/option_table.h"
#include "dxil/container/parts.h"
#include "sema/attributes.h"

namespace sheen::driver {
namespace {

struct Match {
  const OptionGroup* group = nullptr;
  const Option* option = nullptr;
};

size_t value_count(const Option& option) {
  return option.values.empty() ? 0
                               : 1 + static_cast<size_t>(std::count(option.values.begin(), option.values.end(), ' '));
}

bool begins_with_name(std::string_view text, std::string_view name) {
  return text.size() >= name.size() && std::equal(name.begin(), name.end(), text.begin(), [](char wanted, char given) {
           return wanted == given || (wanted == '-' && given == '_');
         });
}

// The option with the longest name that `text` could spell.
Match find_option(std::string_view text) {
  // Most are spelt in full, and then their lengths alone rule out nearly all others.
  for (const OptionGroup& group : option_groups()) {
    const auto found = std::ranges::find(group.options, text, &Option::name);
    if (found != group.options.end()) return {&group, &*found};
  }
  Match best;
  for (const OptionGroup& group : option_groups()) {
    for (const Option& option : group.options) {
      if (!text.starts_with(option.initial) || !begins_with_name(text, option.name)) continue;
      if (text.size() != option.name.size() && value_count(option) != 1) continue;
      if (best.option == nullptr || option.name.size() > best.option->name.size()) best = {&group, &option};
    }
  }
  return best;
}

[[noreturn]] void reject_unknown(std::string_view argument, std::string_view text) {
  const size_t equal = text.find('=');
  NearestName nearest(equal == std::string_view::npos ? text : text.substr(0, equal + 1));
  for (const OptionGroup& group : option_groups()) {
    for (const Option& option : group.options) nearest.consider(option.name);
  }
  throw ArgumentError{fmt::format("unknown option '{}'; {}", argument,
                                  nearest.best().empty() ? std::string("--help lists the options")
                                                         : fmt::format("did you mean '-{}'?", nearest.best()))};
}

class Parser {
 public:
  explicit Parser(DebugFileUse debug_file = DebugFileUse::OnlyIfNamed) : debug_file_(debug_file) {}

  Invocation run(std::span<const std::string> arguments, const RecordedOptions* recorded) {
    try {
      if (recorded != nullptr) read_recorded(*recorded);
      read_all(arguments);
      if (recorded != nullptr && draft_.action == Action::Recompile) draft_.action = Action::Compile;
      if (draft_.action != Action::Help && draft_.action != Action::Version) resolve();
    } catch (ArgumentError& error) {
      draft_.error = std::move(error.text);
    }
    return std::move(static_cast<Invocation&>(draft_));
  }

 private:
  void read_recorded(const RecordedOptions& recorded) {
    // A first reading picks out the options that bear on the output.
    Parser first;
    first.read_all(recorded.arguments);
    read_all(first.draft_.options.arguments);
    draft_.private_output_path.clear();
    recorded_debug_path_ = recorded.debug_path;
  }

  void read_all(std::span<const std::string> arguments) {
    ignores_unknown_options_ = std::ranges::count(arguments, "-Qunused-arguments") != 0;
    for (rest_ = arguments; !rest_.empty();) read_argument();
  }

  const std::string& take() {
    const std::string& argument = rest_.front();
    rest_ = rest_.subspan(1);
    return argument;
  }

  void read_argument() {
    const std::span<const std::string> from_here = rest_;
    const std::string& argument = take();
    if (argument.empty()) return;
    const bool has_dash = argument[0] == '-';
    const std::string_view text = std::string_view(argument).substr(argument.starts_with("--") ? 2 : 1);
    const Match match = has_dash || argument[0] == '/' ? find_option(text) : Match();
    if (has_dash && match.option == nullptr && ignores_unknown_options_) return;
    if (has_dash && match.option == nullptr) reject_unknown(argument, text);
    // `/Data/a.hlsl` is a path if it exists, and otherwise defines a macro.
    if (match.option == nullptr || (!has_dash && text.size() > match.option->name.size() && is_file(argument))) {
      if (previous_option_ == "P") after_preprocess_flag_ = inputs_.size();
      inputs_.push_back(argument);
      previous_option_ = {};
      return;
    }
    apply(*match.option, text.substr(match.option->name.size()));
    previous_option_ = match.option->name;
    if (!match.group->is_recorded) return;
    for (const std::string& word : std::span(from_here.data(), rest_.data())) {
      draft_.options.arguments.push_back(word);
      if (previous_option_ != "D" && previous_option_ != "I") draft_.settings.append(word).push_back('\0');
    }
  }

  void apply(const Option& option, std::string_view joined) {
    // Programs often hand the library "-T ps_6_0" as one argument.
    joined.remove_prefix(std::min(joined.size(), joined.find_first_not_of(' ')));
    SmallVector<std::string_view, 4> values;
    if (!joined.empty() || option.name.ends_with('=')) values.push_back(joined);
    while (values.size() < value_count(option)) {
      if (rest_.empty()) throw ArgumentError{fmt::format("-{} must be followed by {}", option.name, option.values)};
      values.push_back(take());
    }
    draft_.option = option.name;
    option.apply(draft_, values);
  }

  static void require(bool holds, std::string_view problem) {
    if (!holds) throw ArgumentError{std::string(problem)};
  }

  void warn(std::string_view text) {
    if (!draft_.warnings.silent) draft_.warnings_about_arguments += fmt::format("warning: {}\n", text);
  }

  void resolve() {
    resolve_files();
    if (draft_.write_dependencies && draft_.path_of(OutputKind::Dependencies).empty()) {
      draft_.path_of(OutputKind::Dependencies) = with_extension(draft_.input, ".d");
    }
    // The other rules wait for the arguments that the debug file holds.
    if (draft_.action == Action::Recompile) return;
    resolve_profile();
    resolve_language();
    resolve_debug_info();
    if (draft_.options.target == Target::Spirv) {
      check_spirv();
    } else {
      check_dxil();
    }
    draft_.options.defines = draft_.preprocess.defines;
    draft_.preprocess.is_vulkan_attribute = [](std::string_view name) {
      return sema::find_attribute("vk", name) != nullptr;
    };
    draft_.preprocess.keep_pragmas = draft_.action == Action::Preprocess;
  }

  void resolve_files() {
    // As FXC's `/P out.i in.hlsl`.
    if (after_preprocess_flag_ && inputs_.size() == 2 && draft_.path_of(OutputKind::Text).empty()) {
      draft_.path_of(OutputKind::Text) = inputs_[*after_preprocess_flag_];
      inputs_.erase(inputs_.begin() + static_cast<std::ptrdiff_t>(*after_preprocess_flag_));
    }
    if (!draft_.edits.verified_root_signature_path.empty() && draft_.profile.empty())
      draft_.action = Action::DumpBinary;
    if (draft_.action == Action::Link) return resolve_libraries();
    if (!inputs_.empty()) draft_.input = inputs_.back();
    // DXC passes over these in silence, so working builds have them.
    for (const std::string_view stray : inputs_) {
      if (stray == draft_.input) continue;
      draft_.ignored_input = stray;
      warn(fmt::format("'{}' is ignored: it is no option, and the input is '{}'", stray, draft_.input));
    }
    if (draft_.action == Action::Preprocess && draft_.path_of(OutputKind::Text).empty()) {
      draft_.path_of(OutputKind::Text) = with_extension(draft_.input, ".i");
    }
  }

  void resolve_libraries() {
    for (std::string_view list : inputs_) {
      while (!list.empty()) {
        const std::string_view name = list.substr(0, list.find(';'));
        if (!name.empty()) draft_.libraries.emplace_back(name);
        list.remove_prefix(std::min(list.size(), name.size() + 1));
      }
    }
    if (!draft_.libraries.empty()) draft_.input = draft_.libraries[0];
    require(draft_.options.target == Target::Dxil, "only DXIL can be linked; spirv-link links SPIR-V");
    require(!draft_.profile.starts_with("rootsig"), "-link makes a shader or a library, and no root signature");
    const lex::PreprocessOptions& source = draft_.preprocess;
    if (!source.root_signature_macro.empty() || !source.binding_table_macro.empty() ||
        !source.binding_table_path.empty())
      warn("-rootsig-define and binding tables act on source, so -link ignores them");
  }

  void resolve_profile() {
    constexpr std::pair<std::string_view, Stage> kStages[] = {
        {"ps_", Stage::Pixel},    {"vs_", Stage::Vertex}, {"gs_", Stage::Geometry},
        {"hs_", Stage::Hull},     {"ds_", Stage::Domain}, {"cs_", Stage::Compute},
        {"lib_", Stage::Library}, {"ms_", Stage::Mesh},   {"as_", Stage::Amplification}};
    Options& options = draft_.options;
    const std::string_view profile = draft_.profile;
    if (profile.empty()) {
      const bool is_optional = draft_.action == Action::Preprocess || draft_.action == Action::ListDependencies ||
                               draft_.action == Action::DumpBinary;
      return require(is_optional, "no target profile; give one such as -T ps_6_0");
    }
    if (profile == "rootsig_1_0" || profile == "rootsig_1_1") return resolve_root_signature_profile();
    if (profile == "lib_6_x") return resolve_offline_profile();

    const auto* stage = std::find_if(std::begin(kStages), std::end(kStages),
                                     [&](const auto& row) { return profile.starts_with(row.first); });
    const std::string_view model = stage == std::end(kStages) ? "" : profile.substr(stage->first.size());
    const bool is_old = model == "4_0" || model == "4_1" || model == "5_0" || model == "5_1";
    require(model != "6_10", "shader model 6.10 is a preview, and is not supported");
    if (!is_old && !(model.size() == 3 && model >= "6_0" && model <= "6_9")) {
      throw ArgumentError{fmt::format(
          "invalid profile '{}'; expected vs, ps, cs, gs, hs, ds, ms, as or lib with a model from 6_0 to 6_{}", profile,
          kLatestModel.minor)};
    }
    options.stage = stage->second;
    options.model = {6, static_cast<uint8_t>(is_old ? 0 : model[2] - '0')};
    if (is_old) warn(fmt::format("compiling {} as {}6_0", profile, stage->first));
    const bool is_mesh = options.stage == Stage::Mesh || options.stage == Stage::Amplification;
    require(!is_mesh || options.model >= Version{6, 5}, "mesh and amplification shaders need shader model 6.5");
    if (options.stage == Stage::Library) {
      const bool is_unchecked = options.target == Target::Spirv || !options.dxil.check_rules;
      require(options.model >= Version{6, static_cast<uint8_t>(is_unchecked ? 1 : 3)},
              "a library needs shader model 6.3, or 6.1 with -Vd");
    } else {
      require(options.exports.empty() && !options.export_shaders_only,
              "-exports and -export-shaders-only need a library profile");
    }
  }

  void resolve_offline_profile() {
    Options& options = draft_.options;
    options.stage = Stage::Library;
    options.model = options.target == Target::Dxil ? kOfflineModel : kLatestModel;
    if (options.target != Target::Dxil) return;
    require(options.dxil.validator == DxilOptions().validator || options.dxil.validator == Version{},
            "lib_6_x is linked and never validated, so its -validator-version is 0.0");
    options.dxil.validator = {};
    options.dxil.check_rules = false;
    // Such a library has no use without its link data.
    std::erase(draft_.edits.stripped_parts, "STAT");
  }

  void resolve_root_signature_profile() {
    require(draft_.options.target == Target::Dxil, "a root signature cannot be compiled to SPIR-V");
    if (draft_.action == Action::Compile) draft_.action = Action::CompileRootSignature;
    draft_.options.dxil.root_signature_version = {1, static_cast<uint8_t>(draft_.profile.back() - '0')};
    if (draft_.preprocess.root_signature_macro.empty()) draft_.preprocess.root_signature_macro = draft_.options.entry;
  }

  void resolve_language() {
    LanguageOptions& language = draft_.options.language;
    const Version model = draft_.options.model;
    language.version = draft_.language_version.value_or(language.backward_compatible ? 2016 : language.version);
    require(!language.backward_compatible || language.version == 2016, "-Gec needs -HV 2016");
    if (language.native_16bit) {
      require(draft_.profile.empty() || model >= Version{6, 2}, "-enable-16bit-types needs shader model 6.2");
      require(language.version >= 2018, "-enable-16bit-types needs -HV 2018 or later");
    }
    language.payload_qualifiers = draft_.payload_qualifiers.value_or(model >= Version{6, 7});
    require(!language.payload_qualifiers || draft_.profile.empty() || model >= Version{6, 6},
            "-enable-payload-qualifiers needs shader model 6.6");
  }

  void resolve_debug_info() {
    Options& options = draft_.options;
    if (options.target == Target::Dxil) draft_.full_debug |= draft_.has_spirv_debug_choice;
    require(!draft_.full_debug || !options.dxil.slim_debug, "-Zi and -Zs exclude each other");
    options.debug_info = draft_.full_debug || options.dxil.slim_debug || draft_.has_spirv_debug_choice;
    if (options.target == Target::Spirv) {
      if (options.debug_info && !draft_.has_spirv_debug_choice) {
        options.spirv.debug_file = options.spirv.debug_source = options.spirv.debug_line = true;
      }
      return;
    }
    if (draft_.action == Action::DumpBinary) return;
    const std::string& given = draft_.path_of(OutputKind::Debug);
    const std::string& path = given.empty() && options.debug_info ? recorded_debug_path_ : given;
    // A link has debug info if its libraries do.
    const bool links = draft_.action == Action::Link;
    require(links || options.debug_info || path.empty(), "-Fd needs -Zi or -Zs");
    require(links || options.debug_info || !options.dxil.hash_with_source, "-Zss needs -Zi or -Zs");
    require(links || draft_.full_debug || !options.dxil.embed_debug, "-Qembed_debug needs -Zi");
    if (!path.ends_with('/') && !path.ends_with('\\')) options.dxil.debug_name = path;
    // Debug info that has nowhere else to go stays in the container.
    const bool goes_elsewhere =
        !path.empty() || draft_.edits.debug_file_is_private || debug_file_ == DebugFileUse::HandedOver;
    if ((links || draft_.full_debug) && !goes_elsewhere) options.dxil.embed_debug = true;
  }

  void check_dxil() {
    const Options& options = draft_.options;
    // Builds share one list of options between the targets.
    draft_.options.spirv = {};
    if (draft_.action != Action::DumpBinary && !dxil::allows_hash_part(options.dxil.validator))
      draft_.edits.stripped_parts.emplace_back("HASH");
    const ContainerEdits& edits = draft_.edits;
    const auto strips = [&](std::string_view part) { return std::ranges::count(edits.stripped_parts, part) != 0; };
    draft_.options.dxil.stores_link_data = !edits.strips_link_data && !strips("STAT");
    draft_.options.dxil.stores_debug_link_data = !edits.strips_link_data && !strips("ILDB");
    require(int{strips("PRIV")} + int{edits.debug_file_is_private} + int{!edits.private_data_path.empty()} <= 1,
            "-setprivate, -Qpdb_in_private and -Qstrip_priv exclude each other");
    require(!edits.extracts_root_signature || !draft_.path_of(OutputKind::Object).empty(),
            "-extractrootsignature needs -Fo");
    require(options.denormals == Denormals::Any || options.model >= Version{6, 2}, "-denorm needs shader model 6.2");
    if (options.dxil.validator.major != 0 && options.dxil.validator.minor < options.model.minor) {
      throw ArgumentError{
          fmt::format("shader model 6.{0} needs -validator-version 1.{0} or later", options.model.minor)};
    }
  }

  void check_spirv() {
    const SpirvOptions& spirv = draft_.options.spirv;
    require(spirv.shifts.empty() || spirv.bound_registers.empty(),
            "-fvk-bind-register and the -fvk-*-shift options exclude each other");
    require(draft_.path_of(OutputKind::Reflection).empty() && draft_.path_of(OutputKind::Debug).empty(),
            "-Fre and -Fd cannot be used with -spirv");
    draft_.options.dxil.precise_outputs.clear();
    draft_.edits = {};
    draft_.preprocess.binding_table_macro = draft_.preprocess.binding_table_path = "";
    require(!draft_.explain_flags, "--explain-flags cannot be used with -spirv");
  }

  const DebugFileUse debug_file_;
  Draft draft_;
  std::span<const std::string> rest_;
  std::vector<std::string_view> inputs_;
  std::optional<size_t> after_preprocess_flag_;
  std::string_view previous_option_;
  std::string recorded_debug_path_;
  bool ignores_unknown_options_ = false;
};

}  // namespace

Invocation parse_arguments(std::span<const std::string> arguments, const RecordedOptions* recorded) {
  return Parser().run(arguments, recorded);
}

Invocation parse_arguments(std::span<const std::string> arguments, DebugFileUse debug_file) {
  return Parser(debug_file).run(arguments, nullptr);
}

std::vector<dxil::RecordedArgument> pair_arguments(std::span<const std::string> arguments) {
  std::vector<dxil::RecordedArgument> pairs;
  for (size_t at = 0; at < arguments.size(); ++at) {
    const std::string& argument = arguments[at];
    if (argument.empty()) continue;
    const std::string text = argument.substr(argument.starts_with("--") ? 2 : 1);
    const Option* option = argument[0] == '-' || argument[0] == '/' ? find_option(text).option : nullptr;
    if (option == nullptr && argument[0] != '-') {
      pairs.push_back({"", argument});
    } else if (option == nullptr || option->values.empty() || option->name.ends_with('=') ||
               (option->name == "W" && text != "W")) {
      pairs.push_back({text, ""});
    } else {
      const size_t start = text.find_first_not_of(' ', option->name.size());
      pairs.push_back({text.substr(0, option->name.size()), start == std::string::npos ? "" : text.substr(start)});
      if (start == std::string::npos && at + 1 < arguments.size()) pairs.back().value = arguments[++at];
    }
  }
  return pairs;
}

void restrict_to_library(Invocation& invocation) {
  if (invocation.action == Action::Recompile) {
    invocation.error = "-recompile works only in the command; IDxcPdbUtils gives a debug file's sources and arguments";
  } else if (invocation.action >= Action::DumpBinary) {
    invocation.error = "-dumpbin, --help and --version work only in the command";
  }
}

}  // namespace sheen::driver
