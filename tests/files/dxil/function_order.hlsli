export void included() {}
