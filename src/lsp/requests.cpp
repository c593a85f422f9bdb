#include "lsp/requests.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/files.h"

namespace sheen::lsp {
namespace {

using editor::Kind;

constexpr std::string_view kTokenTypes[] = {"namespace",  "struct",   "enum",      "type",     "typeParameter",
                                            "enumMember", "variable", "parameter", "property", "function",
                                            "method",     "macro",    "decorator", "modifier"};

// The protocol's numbers for a kind of name.
struct KindRow {
  Kind kind;
  int symbol_kind;
  int completion_kind;
  std::string_view token_type;
};
constexpr KindRow kKindRows[] = {
    {Kind::Namespace, 3, 9, "namespace"},
    {Kind::Struct, 23, 22, "struct"},
    {Kind::Enum, 10, 13, "enum"},
    {Kind::Type, 5, 7, "type"},
    {Kind::TypeParameter, 26, 25, "typeParameter"},
    {Kind::Enumerator, 22, 20, "enumMember"},
    {Kind::Constant, 14, 21, "variable"},
    {Kind::Variable, 13, 6, "variable"},
    {Kind::Parameter, 13, 6, "parameter"},
    {Kind::Field, 8, 5, "property"},
    {Kind::Function, 12, 3, "function"},
    {Kind::Method, 6, 2, "method"},
    {Kind::Buffer, 19, 9, "namespace"},
    {Kind::Macro, 14, 21, "macro"},
    {Kind::MacroParameter, 13, 6, "parameter"},
    {Kind::Swizzle, 8, 10, "property"},
    {Kind::Semantic, 7, 12, "modifier"},
    {Kind::Attribute, 7, 10, "decorator"},
    {Kind::Keyword, 20, 14, ""},
    {Kind::File, 1, 17, ""},
    {Kind::Folder, 1, 19, ""},
};

const KindRow& row_of(Kind kind) { return *std::ranges::find(kKindRows, kind, &KindRow::kind); }

// Markdown that shows the text as it is, line by line.
std::string as_markdown(std::string_view text) {
  std::string escaped;
  for (const char next : text) {
    if (std::string_view("\\`*_[]<>#|~&$").find(next) != std::string_view::npos) escaped += '\\';
    escaped += next == '\n' ? std::string("  \n") : std::string(1, next);
  }
  return escaped;
}

Json hover(const Request& request) {
  Documents& documents = request.documents;
  const std::optional<editor::Description> found = editor::describe(documents.session, request.cursor());
  if (!found) return nullptr;
  std::string fence = "```";
  while (found->code.find(fence) != std::string::npos) fence += '`';
  std::string text = fmt::format("{0}hlsl\n{1}\n{0}\n", fence, found->code);
  if (!found->comment.empty()) text += '\n' + as_markdown(found->comment) + '\n';
  if (!found->facts.empty()) text += '\n';
  for (const std::string& fact : found->facts) text += "- " + as_markdown(fact) + '\n';
  return {{"contents", {{"kind", "markdown"}, {"value", text}}},
          {"range", documents.positions.range(*request.text(), found->range)}};
}

Json definition(const Request& request) {
  Documents& documents = request.documents;
  Json places = Json::array();
  for (const editor::Place& place : editor::definitions(documents.session, request.cursor()))
    places.push_back(documents.location(place));
  return places;
}

std::vector<editor::Reference> find_references(const Request& request, editor::Reach reach) {
  return editor::references(request.documents.session, request.cursor(), reach, request.cancel);
}

Json references(const Request& request) {
  const bool with_declarations = request.params.value("context", Json::object()).value("includeDeclaration", true);
  Json places = Json::array();
  for (const editor::Reference& each : find_references(request, editor::Reach::Project)) {
    if (with_declarations || !each.declares) places.push_back(request.documents.location(each.place));
  }
  return places;
}

Json document_highlight(const Request& request) {
  Json ranges = Json::array();
  for (const editor::Reference& each : find_references(request, editor::Reach::File))
    ranges.push_back({{"range", request.documents.positions.range(*each.place.text, each.place.range)}});
  return ranges;
}

Json prepare_rename(const Request& request) {
  Documents& documents = request.documents;
  const editor::Range name = editor::check_renaming(documents.session, request.cursor());
  return documents.positions.range(*request.text(), name);
}

Json workspace_edit(const Documents& documents, std::span<const editor::Place> places, const std::string& text) {
  Json changes = Json::object();
  for (const editor::Place& place : places) {
    changes[documents.uri_of(place.text->path())].push_back(
        {{"range", documents.positions.range(*place.text, place.range)}, {"newText", text}});
  }
  return {{"changes", std::move(changes)}};
}

Json rename(const Request& request) {
  Documents& documents = request.documents;
  const auto name = request.params.at("newName").get<std::string>();
  return workspace_edit(documents, editor::rename(documents.session, request.cursor(), name, request.cancel), name);
}

Json symbols_of(const Positions& positions, const editor::TextPtr& text,
                const std::vector<editor::OutlineItem>& items) {
  Json symbols = Json::array();
  for (const editor::OutlineItem& item : items) {
    symbols.push_back({{"name", item.name},
                       {"detail", item.detail},
                       {"kind", row_of(item.kind).symbol_kind},
                       {"range", positions.range(*text, item.extent)},
                       {"selectionRange", positions.range(*text, item.name_range)},
                       {"children", symbols_of(positions, text, item.children)}});
  }
  return symbols;
}

Json document_symbol(const Request& request) {
  Documents& documents = request.documents;
  const editor::FileOutline outline = editor::outline(documents.session, documents.name_in(request.params));
  return symbols_of(documents.positions, outline.text, outline.items);
}

Json workspace_symbol(const Request& request) {
  Documents& documents = request.documents;
  Json symbols = Json::array();
  for (const editor::FoundDeclaration& each :
       editor::find_declarations(documents.session, request.params.at("query").get<std::string>(), request.cancel)) {
    symbols.push_back({{"name", each.name},
                       {"kind", row_of(each.kind).symbol_kind},
                       {"containerName", each.container},
                       {"location", documents.location(each.place)}});
  }
  return symbols;
}

Json signature_help(const Request& request) {
  Documents& documents = request.documents;
  const std::optional<editor::CallHelp> help = editor::help_with_call(documents.session, request.cursor());
  if (!help) return nullptr;
  Json signatures = Json::array();
  for (const editor::Signature& signature : help->signatures) {
    const auto width = [&](uint32_t bytes) { return documents.positions.width(signature.label.substr(0, bytes)); };
    Json parameters = Json::array();
    for (const editor::Range each : signature.parameters)
      parameters.push_back({{"label", {width(each.begin), width(each.end)}}});
    signatures.push_back({{"label", signature.label}, {"parameters", std::move(parameters)}});
    if (!signature.comment.empty()) signatures.back()["documentation"] = signature.comment;
  }
  return {
      {"signatures", std::move(signatures)}, {"activeSignature", help->chosen}, {"activeParameter", help->argument}};
}

Json completion(const Request& request) {
  constexpr int kByTriggerCharacter = 2;
  Documents& documents = request.documents;
  const bool is_asked_for =
      request.params.value("context", Json::object()).value("triggerKind", Json()) != kByTriggerCharacter;
  const editor::Completions found = editor::complete(documents.session, request.cursor(), is_asked_for);
  Json items = Json::array();
  for (const editor::Completion& each : found.items) {
    Json item = Json::object();
    item["label"] = each.label;
    item["kind"] = row_of(each.kind).completion_kind;
    item["sortText"] = fmt::format("{:03}", items.size());
    if (!each.detail.empty()) item["detail"] = each.detail;
    // An editor's own idea of a word ends at a file name's dot.
    if (each.kind == Kind::File || each.kind == Kind::Folder) {
      item["textEdit"] = {{"range", documents.positions.range(*request.text(), found.replaced)},
                          {"newText", each.label}};
    }
    items.push_back(std::move(item));
  }
  return {{"isIncomplete", found.has_more}, {"items", std::move(items)}};
}

Json semantic_tokens(const Request& request) {
  Documents& documents = request.documents;
  const editor::TextPtr text = request.text();
  std::vector<uint32_t> data;
  uint32_t last_line = 0;
  uint32_t last_offset = 0;
  for (const editor::Highlight& each : editor::highlights(documents.session, text->path())) {
    const uint32_t line = text->line_of(each.range.begin);
    const uint32_t from = line == last_line ? last_offset : text->line(line).begin;
    const auto type = std::ranges::find(kTokenTypes, row_of(each.kind).token_type) - std::begin(kTokenTypes);
    const int modifiers =
        int{each.declares} | int{each.is_read_only} << 1 | int{each.is_static} << 2 | int{each.is_builtin} << 3;
    data.insert(data.end(),
                {line - last_line, documents.positions.width((*text)[{from, each.range.begin}]),
                 each.range.end - each.range.begin, static_cast<uint32_t>(type), static_cast<uint32_t>(modifiers)});
    last_line = line;
    last_offset = each.range.begin;
  }
  return {{"data", data}};
}

Json pick_action(const Request& request, const std::string& source, const std::string& label,
                 const std::string& title) {
  const Json arguments{request.params.at("textDocument").at("uri"), source, label};
  return {{"title", title}, {"command", {{"title", title}, {"command", kPickCommand}, {"arguments", arguments}}}};
}

// Not every editor has a command of Sheen's, so a file's first line offers its shader's permutations too.
Json code_action(const Request& request) {
  constexpr size_t kMostOffered = 256;
  Documents& documents = request.documents;
  const editor::TextPtr text = request.text();
  const editor::Range asked{documents.positions.offset_in(*text, request.params.at("range").at("start")),
                            documents.positions.offset_in(*text, request.params.at("range").at("end"))};
  // Only what has been published has the errors of other permutations.
  const auto open = documents.by_name.find(text->path());
  const bool is_published =
      open != documents.by_name.end() && open->second.diagnosis && open->second.diagnosis->read.is_current();
  const std::optional<editor::Diagnosis> diagnosis =
      is_published ? open->second.diagnosis : editor::diagnose(documents.session, text->path());
  Json actions = Json::array();
  if (!diagnosis) return actions;
  const std::string& source = diagnosis->permutation->source;
  for (const editor::Problem& problem : diagnosis->problems) {
    if (problem.range.end < asked.begin || asked.end < problem.range.begin) continue;
    const Json diagnostics = Json::array({documents.diagnostic(*text, problem)});
    if (problem.fix.place) {
      actions.push_back({{"title", fmt::format("Change to '{}'", problem.fix.text)},
                         {"kind", "quickfix"},
                         {"diagnostics", diagnostics},
                         {"isPreferred", true},
                         {"edit", workspace_edit(documents, {&problem.fix.place, 1}, problem.fix.text)}});
    }
    if (problem.permutation.empty()) continue;
    actions.push_back(pick_action(request, source, problem.permutation, "Show the permutation " + problem.permutation));
    actions.back().update({{"kind", "quickfix"}, {"diagnostics", diagnostics}});
  }
  if (text->line_of(asked.end) != 0) return actions;
  for (const editor::PermutationPtr& each :
       editor::spread(documents.session.project.permutations_of(source), kMostOffered)) {
    if (each->label == diagnosis->permutation->label) continue;
    actions.push_back(pick_action(request, source, each->label, "Show as " + title_of(*each)));
    actions.back()["kind"] = "source";
  }
  return actions;
}

Json permutations(const Request& request) {
  editor::Session& session = request.documents.session;
  const std::string name = request.text()->path();
  Json list = Json::array();
  const editor::Permutations choices = session.choices_for(name, request.cancel);
  const editor::PermutationPtr shown = session.permutation_for(name);
  for (const editor::PermutationPtr& each : choices)
    list.push_back(
        {{"title", title_of(*each)}, {"source", each->source}, {"label", each->label}, {"isShown", each == shown}});
  return list;
}

}  // namespace

std::string title_of(const editor::Permutation& permutation) {
  return permutation.source.substr(folder_of(permutation.source).size()) + ' ' + permutation.label;
}

Handler find_handler(std::string_view method) {
  using Row = std::pair<std::string_view, Handler>;
  static constexpr Row kHandlers[] = {
      {"textDocument/codeAction", code_action},
      {"textDocument/completion", completion},
      {"textDocument/definition", definition},
      {"textDocument/documentHighlight", document_highlight},
      {"textDocument/documentSymbol", document_symbol},
      {"textDocument/hover", hover},
      {"textDocument/prepareRename", prepare_rename},
      {"textDocument/references", references},
      {"textDocument/rename", rename},
      {"textDocument/semanticTokens/full", semantic_tokens},
      {"textDocument/signatureHelp", signature_help},
      {"workspace/symbol", workspace_symbol},
      {"sheen/permutations", permutations},
  };
  const Row* row = std::ranges::find(kHandlers, method, &Row::first);
  return row != std::end(kHandlers) ? row->second : nullptr;
}

Json request_capabilities() {
  Json capabilities = Json::parse(R"({
    "codeActionProvider": {"codeActionKinds": ["quickfix", "source"]},
    "completionProvider": {"triggerCharacters": [".", ":", "[", "#", "\"", "<", "/"]},
    "definitionProvider": true,
    "documentHighlightProvider": true,
    "documentSymbolProvider": true,
    "hoverProvider": true,
    "referencesProvider": true,
    "renameProvider": {"prepareProvider": true},
    "semanticTokensProvider": {
      "legend": {"tokenModifiers": ["declaration", "readonly", "static", "defaultLibrary"]},
      "full": true
    },
    "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
    "workspaceSymbolProvider": true
  })");
  for (const std::string_view type : kTokenTypes)
    capabilities["semanticTokensProvider"]["legend"]["tokenTypes"].push_back(type);
  return capabilities;
}

}  // namespace sheen::lsp
