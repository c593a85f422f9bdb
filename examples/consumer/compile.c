/* Compiles with the command line's arguments, and prints the size of the result. */

#include <sheen/sheen.h>
#include <stdio.h>

int main(int count, char** arguments) {
  sheen_result* result = sheen_compile((const char* const*)arguments + 1, (size_t)count - 1, NULL, NULL);
  const int succeeded = sheen_succeeded(result);
  fputs(sheen_messages(result), stderr);
  if (succeeded) printf("%zu bytes\n", sheen_output(result, SHEEN_OUTPUT_OBJECT).size);
  sheen_free(result);
  return succeeded ? 0 : 1;
}
