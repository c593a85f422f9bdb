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
// annotation_errors.hlsl:2:24: error: a register begins with its class: 'b' for constant buffers, 't' for read-only resources, 'u' for writable ones, 's' for samplers, or 'c' for uniforms
// annotation_errors.hlsl:3:24: error: write the register's number in decimal digits, straight after its letters
// annotation_errors.hlsl:4:28: error: write the register space as in 'space1'
// annotation_errors.hlsl:5:30: error: this declaration already has another register
// annotation_errors.hlsl:6:15: error: this declaration takes a 't' register
// annotation_errors.hlsl:7:24: error: expected a register
// annotation_errors.hlsl:8:13: error: this declaration takes a 'b' register
// annotation_errors.hlsl:8:49: error: expected a register such as 'c0'
// annotation_errors.hlsl:8:78: error: one component must follow the dot, as in packoffset(c1.y)
// annotation_errors.hlsl:9:11: error: packoffset places members of a cbuffer or tbuffer; move the variable into one, or use register(cN)
// annotation_errors.hlsl:10:17: error: a semantic has no arguments; after ':' only 'register' and 'packoffset' take them
// annotation_errors.hlsl:11:31: error: expected 'caller', 'closesthit', 'miss' or 'anyhit'
// annotation_errors.hlsl:14:24: error: an array of constant or texture buffers cannot hold objects
// annotation_errors.hlsl:15:26: error: a local variable cannot have a semantic
// annotation_errors.hlsl:16:18: error: 'SV_Target8' is out of range: render targets are numbered 0 to 7
