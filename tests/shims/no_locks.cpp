// Preloaded, this makes every file system refuse locks, as Lustre does by default.

#include <linux/fcntl.h>
#include <sys/syscall.h>

#include <cerrno>

extern "C" {

long syscall(long number, ...);

int fcntl(int file, int command, long argument) {
  if (command != F_OFD_SETLK && command != F_OFD_SETLKW && command != F_OFD_GETLK)
    return static_cast<int>(syscall(SYS_fcntl, file, command, argument));
  errno = ENOSYS;
  return -1;
}
}
