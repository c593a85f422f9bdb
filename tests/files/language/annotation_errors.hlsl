// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
Texture2D a : register(x0);
Texture2D b : register(t1x);
Texture2D c : register(t0, t1);
Texture2D d : register(t0) : register(t1);
Texture2D e : register(u0);
Texture2D f : register(0);
cbuffer G : register(t0) { float g : packoffset(b0); float h : packoffset(c0.q); }
float i : packoffset(c0);
float j : offset(c0);
struct Payload { int k : read(nobody); };
ConstantBuffer<Payload> fine;
struct Holder { Texture2D image; };
ConstantBuffer<Holder> views[2];
void local() { float l : COLOR; }
float4 ninth() : SV_Target8;

// ---- Expected output; `make refresh` rewrites what follows. ----
// annotation_errors.hlsl:2:24: error: register type is unsupported - available types are 'b', 'c', 'i', 's', 't', 'u'
// annotation_errors.hlsl:3:24: error: register number should be an integral numeric string
// annotation_errors.hlsl:4:28: error: expected space definition with syntax 'spaceN'
// annotation_errors.hlsl:5:30: error: conflicting register semantics
// annotation_errors.hlsl:6:15: error: invalid register specification, expected 't' binding
// annotation_errors.hlsl:7:24: error: expected a register
// annotation_errors.hlsl:8:13: error: invalid register specification, expected 'b' binding
// annotation_errors.hlsl:8:49: error: expected a register such as 'c0'
// annotation_errors.hlsl:8:78: error: packoffset component should indicate offset with one of x, y, z, w, r, g, b, or a
// annotation_errors.hlsl:9:11: error: packoffset is only allowed in a constant buffer
// annotation_errors.hlsl:10:17: error: unexpected '(' in semantic annotation; did you mean 'packoffset()' or 'register()'?
// annotation_errors.hlsl:11:31: error: expected 'caller', 'closesthit', 'miss' or 'anyhit'
// annotation_errors.hlsl:14:24: error: an array of constant or texture buffers cannot hold objects
// annotation_errors.hlsl:15:26: error: a local variable cannot have a semantic
// annotation_errors.hlsl:16:18: error: 'SV_Target8' is out of range: render targets are numbered 0 to 7
