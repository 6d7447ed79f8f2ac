// The little of the C++ library that is not in its headers. Only the cross build compiles this, and
// so needs no such library on the user's system, and carries no unwinder.

#include <cstdlib>
#include <new>
#include <string>

template class std::basic_string<char>;
template std::string std::operator+(const char*, const std::string&);

void* operator new(std::size_t size) {
  void* memory = std::malloc(size == 0 ? 1 : size);
  if (memory == nullptr) std::abort();
  return memory;
}

void* operator new[](std::size_t size) { return operator new(size); }

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory, std::size_t) noexcept { std::free(memory); }
