#include "driver/container_edits.h"

#include <algorithm>

#include "driver/binary.h"
#include "dxil/container/root_check.h"

namespace sheen::driver {
namespace {

std::string read_attachment(const std::string& path, lex::FileReader& reader, Diagnostics& diags, Result& result) {
  std::optional<std::string> bytes = reader.read_bytes(path);
  if (!bytes) diags.fatal({}, "cannot read '{}'", path);
  result.attachments.push_back(path);
  return std::move(*bytes);
}

std::string read_root_signature(const std::string& path, lex::FileReader& reader, Diagnostics& diags, Result& result) {
  std::string part(part_named(read_attachment(path, reader, diags, result), "RTS0"));
  if (part.empty()) diags.fatal({}, "'{}' is not a container with a root signature", path);
  return part;
}

// Private data goes last, since its size may be any.
void set_part(std::vector<dxil::Part>& parts, const dxil::Part& part) {
  std::erase_if(parts, [&](const dxil::Part& old) { return old.name == part.name; });
  parts.insert(std::ranges::find(parts, "PRIV", &dxil::Part::name), part);
}

void attach_parts(const Invocation& invocation, lex::FileReader& reader, Diagnostics& diags, Result& result) {
  const ContainerEdits& edits = invocation.edits;
  std::optional<std::vector<dxil::Part>> parts = dxil::read_container(as_bytes(result.object));
  if (!parts) diags.fatal({}, "'{}' is not a whole DXIL container", invocation.input);

  std::string root_signature;
  if (!edits.root_signature_path.empty()) {
    root_signature = read_root_signature(edits.root_signature_path, reader, diags, result);
    if (invocation.options.dxil.check_rules)
      dxil::check_root_signature_against(diags, as_bytes(root_signature), *parts);
    set_part(*parts, {"RTS0", as_bytes(root_signature)});
  }
  if (!edits.verified_root_signature_path.empty()) {
    const std::string verified = read_root_signature(edits.verified_root_signature_path, reader, diags, result);
    dxil::check_root_signature_against(diags, as_bytes(verified), *parts);
  }
  std::string private_data;
  if (!edits.private_data_path.empty()) {
    private_data = read_attachment(edits.private_data_path, reader, diags, result);
    set_part(*parts, {"PRIV", as_bytes(private_data)});
  }
  if (edits.debug_file_is_private && !result.debug_file.empty())
    set_part(*parts, {"PRIV", as_bytes(result.debug_file)});
  result.object = as_text(dxil::make_container(*parts));
}

}  // namespace

void edit_container(const Invocation& invocation, lex::FileReader& reader, Diagnostics& diags, Result& result) {
  const ContainerEdits& edits = invocation.edits;
  if (edits.strips_link_data) result.object = without_link_data(result.object);
  if (edits.reads_files() || edits.debug_file_is_private) attach_parts(invocation, reader, diags, result);
  if (edits.extracts_root_signature) {
    result.unstripped = std::move(result.object);
    result.object = container_of_part(result.unstripped, "RTS0");
    if (result.object.empty()) diags.error({}, "'{}' has no root signature to extract", invocation.input);
  } else if (!edits.stripped_parts.empty()) {
    result.unstripped = std::move(result.object);
    result.object = without_parts(result.unstripped, edits.stripped_parts);
  }
}

}  // namespace sheen::driver
