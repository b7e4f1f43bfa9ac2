// Preloaded by tests to stand in for a file system whose locks reach no further than the node: every lock is granted.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <linux/fcntl.h>
#include <stdarg.h>

int flock(int descriptor, int operation) {
  (void)descriptor;
  (void)operation;
  return 0;
}

int fcntl(int descriptor, int command, ...) {
  if (command == F_SETLK || command == F_SETLKW || command == F_OFD_SETLK || command == F_OFD_SETLKW) return 0;
  va_list more;
  va_start(more, command);
  void* argument = va_arg(more, void*);
  va_end(more);
  int (*real)(int, int, ...) = 0;
  *(void**)&real = dlsym(RTLD_NEXT, "fcntl");
  return real(descriptor, command, argument);
}

int fcntl64(int descriptor, int command, ...) __attribute__((alias("fcntl")));
