// Many plain lines are skipped at once, but never one that is a directive or hides one.
// RUN: -P
#if 0
  a line that is longer than a block of the scanner, with nothing to stop at;
  and another
	  #else
after_indentation
#endif
#if 0
  plain
  not a directive: #else
  plain
  joined to the next line \
#else
  plain
  // and so is a comment \
#else
  plain
  x = 1 / 2; /* hidden:
#else
  */
  plain
  /* a comment may come first */ #elif 1
after_comment
#endif
#if 0
  plain
  text = "/*";
  plain
  \
  #else
after_splice
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
// #line 7 "skipped_lines.hlsl"
// after_indentation
// #line 24 "skipped_lines.hlsl"
// after_comment
//
//
//
//
//
//
//
// after_splice
