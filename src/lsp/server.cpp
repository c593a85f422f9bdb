// The loop over messages, and those that change the server's state.

#include "lsp/server.h"

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "lsp/publisher.h"
#include "lsp/requests.h"
#include "sheen/sheen.h"

namespace sheen::lsp {
namespace {

// What lies at the end of those keys, or null.
const Json& value_at(const Json& root, std::initializer_list<const char*> keys) {
  static const Json missing;
  const Json* value = &root;
  for (const char* key : keys) value = value->contains(key) ? &(*value)[key] : &missing;
  return *value;
}

class Server {
 public:
  explicit Server(editor::Settings settings) : documents_(std::move(settings)) {}

  // Gives the exit status.
  int run() {
    std::thread([this] { inbox_.read_input(); }).detach();
    std::thread([this] { publisher_.run_build_checks(); }).detach();
    for (;;) {
      const std::optional<Event> event = inbox_.take(publisher_.deadline());
      if (event && value_at(event->message, {"method"}) == "exit") return phase_ == Phase::ShutDown ? 0 : 1;
      if (!event) {
        guard(nullptr, [&] { publisher_.work(); });
      } else if (event->task) {
        guard(nullptr, event->task);
      } else {
        receive(event->message, *event->cancel);
      }
    }
  }

 private:
  enum class Phase : uint8_t { Starting, Running, ShutDown };

  // A failure answers the request with this id. Without one it is logged.
  static void guard(const Json& id, const std::function<void()>& action) {
    constexpr int kErrorMessage = 1;
    Failure failure;
    try {
      return action();
    } catch (Failure& thrown) {
      failure = std::move(thrown);
    } catch (const editor::Cancelled&) {
      failure = {ErrorCode::RequestCancelled, "the request was cancelled"};
    } catch (const editor::Refusal& refusal) {
      failure = {ErrorCode::RequestFailed, refusal.reason};
    } catch (const Json::exception& error) {
      failure = {ErrorCode::InvalidParams, error.what()};
    } catch (const std::exception& error) {
      failure = {ErrorCode::InternalError, error.what()};
    }
    if (!id.is_null()) return send_failure(id, failure);
    send_notification("window/logMessage", {{"type", kErrorMessage}, {"message", failure.text}});
  }

  void receive(const Json& message, const editor::CancelFlag& cancel) {
    if (message.is_discarded()) return send_failure(nullptr, {ErrorCode::ParseError, "the message is not valid JSON"});
    const Json& id = value_at(message, {"id"});
    const Json& method = value_at(message, {"method"});
    const Json& params = value_at(message, {"params"});
    const bool has_id = id.is_number() || id.is_string();
    if (method.is_null() && (message.contains("result") || message.contains("error"))) return;
    if (!method.is_string() || (!has_id && !id.is_null()))
      return send_failure(has_id ? id : Json(),
                          {ErrorCode::InvalidRequest, "the message is no request or notification"});
    guard(id, [&] {
      if (has_id) return send_result(id, answer(method.get<std::string>(), {documents_, params, cancel}));
      if (phase_ == Phase::Running) notice(method.get<std::string>(), params);
    });
  }

  Json answer(const std::string& method, const Request& request) {
    if (phase_ == Phase::Starting) {
      if (method == "initialize") return initialize(request.params);
      throw Failure{ErrorCode::ServerNotInitialized, "the first request must be 'initialize'"};
    }
    if (phase_ == Phase::ShutDown) throw Failure{ErrorCode::InvalidRequest, "the server has been shut down"};
    if (method == "initialize") throw Failure{ErrorCode::InvalidRequest, "the server has been initialized already"};
    editor::poll(request.cancel);
    if (const Handler handler = find_handler(method)) return handler(request);
    if (method == "workspace/executeCommand") {
      pick_permutation(request.params);
    } else if (method == "shutdown") {
      phase_ = Phase::ShutDown;
    } else {
      throw Failure{ErrorCode::MethodNotFound, "there is no method '" + method + "'"};
    }
    return nullptr;
  }

  void notice(const std::string& method, const Json& params) {
    if (method == "textDocument/didChange") {
      publisher_.note_edit(documents_.change(params));
    } else if (method == "textDocument/didOpen") {
      publisher_.note_edit(documents_.open(params));
    } else if (method == "textDocument/didClose") {
      documents_.close(params);
      publisher_.note_change();
      send_notification("textDocument/publishDiagnostics",
                        {{"uri", params.at("textDocument").at("uri")}, {"diagnostics", Json::array()}});
    } else if (method == "textDocument/didSave") {
      documents_.session.forget_lone_headers();
      publisher_.doubt_builds();
    } else if (method == "workspace/didChangeWatchedFiles") {
      for (const Json& change : params.at("changes")) note_file_event(change);
      publisher_.doubt_builds();
    } else if (method == "workspace/didChangeWorkspaceFolders") {
      for (const Json& folder : params.at("event").at("removed")) project().remove_folder(path_in(folder));
      for (const Json& folder : params.at("event").at("added")) project().add_folder(path_in(folder));
      publisher_.note_change();
    } else if (method == "initialized" && may_watch_) {
      send_request("client/registerCapability", Json::parse(R"({"registrations": [{
        "id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": {"watchers": [
          {"globPattern": "**/*.{hlsl,hlsli,h,fx,fxh,vsh,psh,usf,ush,compute,cginc,cfg}"},
          {"globPattern": "**/compile_commands.json"}]}}]})"));
    }
  }

  editor::Project& project() { return documents_.session.project; }
  static std::string path_in(const Json& item) { return path_of_uri(item.at("uri").get<std::string>()); }

  void note_file_event(const Json& change) {
    constexpr int kChanged = 2;
    documents_.session.files.distrust(path_in(change));
    documents_.session.forget_lone_headers();
    if (change.at("type") != kChanged) project().invalidate();
  }

  Json initialize(const Json& params) {
    constexpr int kIncrementalChanges = 2;
    constexpr std::pair<std::string_view, Encoding> kEncodings[] = {
        {"utf-8", Encoding::Utf8}, {"utf-16", Encoding::Utf16}, {"utf-32", Encoding::Utf32}};
    const Json& client = value_at(params, {"capabilities"});
    Json capabilities = request_capabilities();
    for (const Json& offered : value_at(client, {"general", "positionEncodings"})) {
      const auto* known = std::ranges::find_if(kEncodings, [&](const auto& row) { return offered == row.first; });
      if (known == std::end(kEncodings)) continue;
      documents_.positions.encoding = known->second;
      capabilities["positionEncoding"] = known->first;
      break;
    }
    capabilities["textDocumentSync"] = {{"openClose", true}, {"change", kIncrementalChanges}, {"save", true}};
    capabilities["executeCommandProvider"]["commands"].push_back(kPickCommand);
    capabilities["workspace"]["workspaceFolders"] = {{"supported", true}, {"changeNotifications", true}};

    may_watch_ = value_at(client, {"workspace", "didChangeWatchedFiles", "dynamicRegistration"}) == true;
    publisher_.refreshes_tokens = value_at(client, {"workspace", "semanticTokens", "refreshSupport"}) == true;
    publisher_.sends_status = value_at(client, {"experimental", "sheenStatus"}) == true;
    for (const Json& folder : value_at(params, {"workspaceFolders"})) project().add_folder(path_in(folder));
    if (const Json& root = value_at(params, {"rootUri"}); root.is_string())
      project().add_folder(path_of_uri(root.get<std::string>()));
    phase_ = Phase::Running;
    return {{"capabilities", std::move(capabilities)},
            {"serverInfo", {{"name", "sheen"}, {"version", sheen_version()}}}};
  }

  void pick_permutation(const Json& params) {
    if (params.at("command") != kPickCommand) throw Failure{ErrorCode::InvalidParams, "there is no such command"};
    const auto argument = [&](size_t position) { return params.at("arguments").at(position).get<std::string>(); };
    const std::string name = documents_.session.files.name_of(path_of_uri(argument(0)));
    if (!documents_.session.pick(name, argument(1), argument(2)))
      throw Failure{ErrorCode::RequestFailed, "there is no such permutation"};
    publisher_.note_change();
  }

  Documents documents_;
  Inbox inbox_;
  Publisher publisher_{documents_, inbox_};
  Phase phase_ = Phase::Starting;
  bool may_watch_ = false;
};

}  // namespace

void serve(editor::Settings settings) {
  Server server(std::move(settings));
  std::_Exit(server.run());
}

}  // namespace sheen::lsp
