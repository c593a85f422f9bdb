// RUN: -T ps_6_0 -E direct
// SHOW: ^; .* [TS][0-9]+ +[ts][0-9]
// RUN: -T ps_6_0 -E overloads
// SHOW: ^; .* [TS][0-9]+ +[ts][0-9]
// RUN: -T ps_6_0 -E helpers
// SHOW: ^; .* [TS][0-9]+ +[ts][0-9]
// RUN: -T ps_6_0 -E arguments
// SHOW: ^; .* [TS][0-9]+ +[ts][0-9]
// RUN: -T ps_6_0 -E whole_structs
// SHOW: ^; .* [TS][0-9]+ +[ts][0-9]
// RUN: -T ps_6_0 -E buffers
// SHOW: ^; .* [TS][0-9]+ +[ts][0-9]
// RUN: -T ps_6_0 -E placed
// SHOW: ^; .* [TS][0-9]+ +[ts][0-9]
// Resources inside structs and constant buffers take the registers and names that DXC gives them.
struct Layer {
  Buffer<float> colour, normal, height;
  float mix() { return normal[0] + height[0] + colour[0]; }
};
struct Terrain : Layer {
  Layer details[2];
};
Layer rock, sand;
namespace world {
Terrain terrain;
}

float direct() : SV_Target {
  return sand.normal[0] + rock.height[0] + world::terrain.details[1].colour[0] + rock.colour[0] +
         world::terrain.normal[0];
}

float overloads() : SV_Target { return rock.normal[0] + rock.height.Load(0) + rock.colour[0]; }

float from_rock() { return rock.normal[0] + rock.colour[0]; }
float from_sand() { return sand.colour[0] + sand.height[0]; }
float helpers() : SV_Target { return rock.height[0] + from_rock() + from_sand(); }

float both(Buffer<float> a, Buffer<float> b) { return a[0] + b[0]; }
float arguments() : SV_Target { return both(rock.normal, rock.colour) + both(rock.height, rock.height); }

float by_value(Layer layer) { return layer.normal[0] + layer.height[0] + layer.colour[0]; }
float whole_structs() : SV_Target { return by_value(rock) + sand.mix(); }

cbuffer Frame {
  Buffer<float> first, second;
};
struct Pass {
  float scale;
  Buffer<float> inputs[2];
};
ConstantBuffer<Pass> pass_data;
Buffer<float> plain;
float buffers() : SV_Target { return first[0] + pass_data.inputs[1][0] + second[0] + rock.colour[0] + plain[0]; }

// A member takes up a register only if the shader uses a resource of its type.
struct Mixed {
  Buffer<float> skipped;
  TextureCube sky;
  Buffer<float> wanted;
};
Mixed mixed : register(t10);
float placed() : SV_Target { return mixed.wanted[0]; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -E direct
// ; rock.height                       texture     f32         buf      T0             t0     1
// ; rock.colour                       texture     f32         buf      T1             t1     1
// ; sand.normal                       texture     f32         buf      T2             t2     1
// ; world::terrain.details.1.colour    texture     f32         buf      T3             t3     1
// ; world::terrain.Layer.normal       texture     f32         buf      T4             t4     1
//
// ==== -T ps_6_0 -E overloads
// ; rock.height                       texture     f32         buf      T0             t0     1
// ; rock.normal                       texture     f32         buf      T1             t1     1
// ; rock.colour                       texture     f32         buf      T2             t2     1
//
// ==== -T ps_6_0 -E helpers
// ; sand.height                       texture     f32         buf      T0             t0     1
// ; sand.colour                       texture     f32         buf      T1             t1     1
// ; rock.colour                       texture     f32         buf      T2             t2     1
// ; rock.normal                       texture     f32         buf      T3             t3     1
// ; rock.height                       texture     f32         buf      T4             t4     1
//
// ==== -T ps_6_0 -E arguments
// ; rock.height                       texture     f32         buf      T0             t0     1
// ; rock.normal                       texture     f32         buf      T1             t1     1
// ; rock.colour                       texture     f32         buf      T2             t2     1
//
// ==== -T ps_6_0 -E whole_structs
// ; rock.colour                       texture     f32         buf      T0             t0     1
// ; rock.height                       texture     f32         buf      T1             t1     1
// ; rock.normal                       texture     f32         buf      T2             t2     1
// ; sand.normal                       texture     f32         buf      T3             t3     1
// ; sand.height                       texture     f32         buf      T4             t4     1
// ; sand.colour                       texture     f32         buf      T5             t5     1
//
// ==== -T ps_6_0 -E buffers
// ; plain                             texture     f32         buf      T0             t0     1
// ; rock.colour                       texture     f32         buf      T1             t1     1
// ; second                            texture     f32         buf      T2             t2     1
// ; first                             texture     f32         buf      T3             t3     1
// ; pass_data.inputs.1                texture     f32         buf      T4             t4     1
//
// ==== -T ps_6_0 -E placed
// ; mixed.wanted                      texture     f32         buf      T0            t11     1
