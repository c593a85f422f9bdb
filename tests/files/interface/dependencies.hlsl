// RUN: -T vs_6_1
// SHOW: ^; (  output|Outputs dependent)
// Input n is scalar 4n, since a vertex shader's inputs have a register each.
struct Result {
  float direct : DIRECT;
  float chosen : CHOSEN;
  float carried : CARRIED;
  float stored : STORED;
  float after : AFTER;
  float by_view : BY_VIEW;
};

Result main(float a : A, float b : B, uint count : COUNT, uint index : INDEX, float unused : UNUSED,
            uint view : SV_ViewID) {
  Result result;
  result.direct = a * 2;
  result.chosen = 1;
  [branch] if (b > 0) result.chosen = sin(a);

  // `b` reaches `older` only on the second trip.
  float older = 0, newer = 0;
  [loop] for (uint i = 0; i < count; ++i) {
    older = newer;
    newer = b;
  }
  result.carried = older;

  float cells[4] = {0, 0, 0, 0};
  cells[index] = a;
  result.stored = cells[3 - index];
  result.after = b;
  result.by_view = view;
  return result;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// ; Outputs dependent on ViewId: { 5 }
// ;   output 0 depends on inputs: { 0 }
// ;   output 1 depends on inputs: { 0, 4 }
// ;   output 2 depends on inputs: { 4, 8 }
// ;   output 3 depends on inputs: { 0, 12 }
// ;   output 4 depends on inputs: { 4 }
