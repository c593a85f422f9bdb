#include "prelude.hlsli"

struct Particle {
  int age;
  float2 place;
};

int sum(int numbers[3]) {
  numbers[0] += 10;
  put(numbers[0]);  // numbers = 11 7 3; test:numbers = 1 7 3
  return numbers[0] + numbers[1];
}

void age(inout Particle particle) {
  particle.age += 100;
  put(particle.age);  // particle = 105 6 7
}

void test() {
  const int one = opaque(1);
  int numbers[3] = {1, 2, 3};
  numbers[one] = 7;
  put(numbers[one + 1]);  // numbers = 1 7 3
  put(sum(numbers));

  float2 grid[2][2] = {1, 2, 3, 4, 5, 6, 7, 8};
  grid[one][0] = -grid[0][one];
  put(grid[one][one].x + grid[0][one].y);  // grid = 1 2 3 4 -3 -4 7 8

  Particle particles[2] = {2, 3, 4, 5, 6, 7};
  age(particles[one]);
  particles[one - 1].place.y = 0;
  put(particles[one].age + particles[one].place.x + particles[one].place.y);  // particles = 2 3 0 105 6 7

  // Optimised code needs every store to these, so their memory can be shown.
  float3 points[3] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  float2x2 turns[2] = {1, 2, 3, 4, 5, 6, 7, 8};
  points[one].y = 0;
  turns[one][1] = 9;
  put(dot(points[2 * one], 1));  // points = 1 2 3 4 0 6 7 8 9; turns = 1 2 3 4 5 6 9 9
  put(determinant(turns[one - 1]));

  // Unrolling makes these indices constant.
  int squares[3] = {0, 0, 0};
  [unroll] for (int i = 0; i < 3; ++i) {
    squares[i] = i * i + one;
    put(squares[i]);  // squares = 1 0 0 | 1 2 0 | 1 2 5; i = 0 | 1 | 2
  }

  // Only read at a run-time index, and never read.
  const int table[3] = {4, 5, one + 5};
  min16int unread[2] = {1, 2};
  unread[one] = 3;
  put(table[one]);  // table = 4 5 6; unread = 1 3
}
