/* unload LIBRARY ARGUMENT...: compiles on one store a few times, and fails if the library then stays loaded. */

#include <dlfcn.h>
#include <stdio.h>

#include "sheen/sheen.h"

#define CALL(name) ((__typeof__(name)*)dlsym(library, #name))

int main(int count, const char** arguments) {
  void* library = dlopen(arguments[1], RTLD_NOW);
  if (library == NULL) return 1;
  sheen_compiler* compiler = CALL(sheen_compiler_create)();
  for (int round = 0; round < 3; ++round) {
    sheen_result* result = CALL(sheen_compiler_compile)(compiler, arguments + 2, (size_t)count - 2, NULL, NULL);
    printf("%zu bytes\n", CALL(sheen_output)(result, SHEEN_OUTPUT_OBJECT).size);
    CALL(sheen_free)(result);
  }
  CALL(sheen_compiler_free)(compiler);
  dlclose(library);
  return dlopen(arguments[1], RTLD_NOW | RTLD_NOLOAD) != NULL;
}
