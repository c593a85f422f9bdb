#pragma once

// Which declarations an attribute suits, beyond the kinds of subject in its row. These only report.

#include <span>

#include "base/context.h"
#include "sema/syntax.h"

namespace sheen::sema {

// For a cbuffer or tbuffer, `type` is a ConstantBuffer or TextureBuffer.
void check_vulkan_subject(Context& context, const ast::Ast& ast, std::span<const Attribute> attributes, TypeId type);
// `entry` holds the values of `attributes`.
void check_stage_attributes(Context& context, std::span<const Attribute> attributes, const ast::EntryAttributes& entry,
                            Stage stage);
// Whether it names a variable, or a fixed part of one.
bool is_clip_plane(const ast::Ast& ast, ExprId value);
// Whether the value is unknown until the application supplies a uniform.
bool reads_uniform(const ast::Ast& ast, ExprId value);

}  // namespace sheen::sema
