// Makes an addon that was built for glibc fail to load under musl, so that the package goes on to
// the one built for musl. musl's loader takes the name libc.so.6 for its own, and would accept it.

#include <stdlib.h>

#if defined(__GLIBC__)
#include <gnu/libc-version.h>

// An address is bound as the addon loads, where a call might be bound later.
__attribute__((constructor)) static void require_glibc() {
  [[maybe_unused]] const auto volatile address = &gnu_get_libc_version;
}
#endif
