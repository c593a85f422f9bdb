/* Sheen: HLSL to DXIL and SPIR-V. Every function may be called from any thread. A result is used by one thread at
 * a time. Nothing here prints, aborts or writes a file. */

#ifndef SHEEN_SHEEN_H
#define SHEEN_SHEEN_H

#include <stddef.h>

#ifdef _WIN32
#define SHEEN_API
#else
#define SHEEN_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sheen_result sheen_result;
typedef struct sheen_compiler sheen_compiler;

typedef struct sheen_bytes {
  const void* data;
  size_t size;
} sheen_bytes;

/* Supplies the main file and its includes. Paths are UTF-8. Returns zero if there is no such file. The bytes are
 * copied before the next call. */
typedef int (*sheen_read_file)(void* user_data, const char* path, sheen_bytes* contents);

/* The kinds of output. Later versions may add kinds, and never renumber one. */
enum {
  SHEEN_OUTPUT_OBJECT = 0,         /* A DXIL container or a SPIR-V module. */
  SHEEN_OUTPUT_TEXT = 1,           /* What -P, -M or --emit-ir makes instead of an object. */
  SHEEN_OUTPUT_DISASSEMBLY = 2,    /* Of the object. */
  SHEEN_OUTPUT_HEADER = 3,         /* The object as a C array. */
  SHEEN_OUTPUT_DEPENDENCIES = 4,   /* A rule in Make's syntax. */
  SHEEN_OUTPUT_REFLECTION = 5,     /* DXIL: a container that holds the STAT part. */
  SHEEN_OUTPUT_ROOT_SIGNATURE = 6, /* DXIL: a container that holds the RTS0 part. */
  SHEEN_OUTPUT_SHADER_HASH = 7,    /* DXIL: the HASH part. */
  SHEEN_OUTPUT_DEBUG = 8,          /* DXIL: what -Fd writes. */
  SHEEN_OUTPUT_REPORT = 9          /* What --explain-flags and -ftime-report print. */
};

/* Compiles as the command would, given DXC-style UTF-8 arguments without the program's name. One of them names the
 * source. With a null `read_file`, files come from the disk. Returns null only when memory runs out. */
SHEEN_API sheen_result* sheen_compile(const char* const* arguments, size_t argument_count, sheen_read_file read_file,
                                      void* user_data);

/* A compiler object keeps the headers that it has checked, which makes later compiles quicker and changes no result.
 * Many threads may compile with one at once. Returns null only when memory runs out. */
SHEEN_API sheen_compiler* sheen_compiler_create(void);

/* As sheen_compile, which is this with a null compiler. The result may outlive the compiler. */
SHEEN_API sheen_result* sheen_compiler_compile(sheen_compiler* compiler, const char* const* arguments,
                                               size_t argument_count, sheen_read_file read_file, void* user_data);

/* The most that it keeps between compiles; with zero it keeps nothing. At first this is the number of megabytes in the
 * environment variable SHEEN_STORE_MB, or 256 megabytes. */
SHEEN_API void sheen_compiler_set_memory_limit(sheen_compiler* compiler, size_t bytes);

/* The bytes that it keeps now. */
SHEEN_API size_t sheen_compiler_memory(const sheen_compiler* compiler);

/* Only once its compiles have returned. Takes null too. */
SHEEN_API void sheen_compiler_free(sheen_compiler* compiler);

SHEEN_API int sheen_succeeded(const sheen_result* result);

/* Errors and warnings as the command prints them. Never null; valid until the result is freed. */
SHEEN_API const char* sheen_messages(const sheen_result* result);

/* Valid until the result is freed, and followed by a zero byte that `size` does not count. The size is zero if the
 * compile has no output of that kind. */
SHEEN_API sheen_bytes sheen_output(sheen_result* result, int kind);

/* Takes null too. */
SHEEN_API void sheen_free(sheen_result* result);

/* As "major.minor.patch". */
SHEEN_API const char* sheen_version(void);

#ifdef __cplusplus
}
#endif

#endif
