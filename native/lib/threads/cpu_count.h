// How many CPUs this process may keep busy.
#pragma once

#include <algorithm>
#include <atomic>
#include <string_view>

#include "include/brwhash.h"
#include "lib/threads/thread.h"

#if !defined(_WIN32)
#include <fcntl.h>
#include <sched.h>
#include <unistd.h>
#endif

namespace brwhash {

#if defined(__linux__)

using Text = std::string_view;

// Returns the text before the first `separator`, and removes it and the separator from `text`.
inline Text take_until(Text& text, char separator) {
  size_t size = 0;
  while (size < text.size() && text[size] != separator) size++;
  const Text taken(text.data(), size);
  text.remove_prefix(std::min(size + 1, text.size()));
  return taken;
}

// Reads the start of the file whose path is these parts joined. Empty if it cannot be read.
template <size_t kSize>
Text read_start(char (&buffer)[kSize], std::initializer_list<Text> parts) {
  char path[4096];
  size_t length = 0;
  for (const Text part : parts) {
    if (part.size() >= sizeof path - length) return {};
    for (const char each : part) path[length++] = each;
  }
  path[length] = '\0';

  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  const ssize_t size = read(file, buffer, kSize);
  close(file);
  return {buffer, size > 0 ? size_t(size) : 0};
}

// 0 unless the text starts with a digit.
inline uint64_t number_in(Text text) {
  uint64_t number = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9') break;
    number = 10 * number + uint64_t(digit - '0');
  }
  return number;
}

// The number of whole CPUs that a control group's own quota allows. "max" and -1 set no limit.
// `folder` is the folder of a version 1 hierarchy, or empty for version 2.
inline uint64_t cpus_in_quota(Text folder, Text group) {
  char buffer[64];
  const auto setting = [&](Text name) {
    return read_start(buffer, {"/sys/fs/cgroup/", folder, group, name});
  };
  Text text = setting(folder.empty() ? "/cpu.max" : "/cpu.cfs_quota_us");
  const uint64_t quota = number_in(take_until(text, ' '));
  if (quota == 0) return UINT64_MAX;
  const uint64_t period = number_in(folder.empty() ? text : setting("/cpu.cfs_period_us"));
  return period == 0 ? UINT64_MAX : quota / period;
}

// A control group that exceeds its quota is paused for tens of milliseconds, including its event
// loop. The tightest quota from the process's group up to the root applies. In a container, the
// root is often the only visible group.
inline uint64_t cpus_in_group(Text folder, Text group) {
  uint64_t cpus = cpus_in_quota(folder, group);
  for (size_t end = group.size(); end-- > 0;) {
    if (group[end] == '/') cpus = std::min(cpus, cpus_in_quota(folder, {group.data(), end}));
  }
  return cpus;
}

// For a line of /proc/self/cgroup, "NUMBER:CONTROLLERS:GROUP". Version 2 lists no controllers.
inline uint64_t cpus_in_hierarchy(Text line) {
  take_until(line, ':');
  const Text controllers = take_until(line, ':'), group = line;
  if (controllers.empty()) return cpus_in_group("", group);

  uint64_t cpus = UINT64_MAX;
  for (Text rest = controllers; !rest.empty();) {
    if (take_until(rest, ',') != "cpu") continue;
    // The folder may list the controllers in another order than the kernel does.
    const Text folders[] = {controllers, "cpu", "cpu,cpuacct", "cpuacct,cpu"};
    for (const Text folder : folders) cpus = std::min(cpus, cpus_in_group(folder, group));
  }
  return cpus;
}

inline uint64_t count_cpus() {
  unsigned long mask[128] = {};
  if (sched_getaffinity(0, sizeof mask, reinterpret_cast<cpu_set_t*>(mask)) != 0) return 1;
  uint64_t cpus = 0;
  for (const unsigned long word : mask) cpus += unsigned(__builtin_popcountl(word));

  char buffer[8192];
  for (Text lines = read_start(buffer, {"/proc/self/cgroup"}); !lines.empty();) {
    cpus = std::min(cpus, cpus_in_hierarchy(take_until(lines, '\n')));
  }
  return cpus;
}

#elif defined(_WIN32)

inline uint64_t count_cpus() {
  DWORD_PTR own, all;
  if (!GetProcessAffinityMask(GetCurrentProcess(), &own, &all)) return 1;
  // A process that spans several processor groups has no single affinity mask.
  if (own == 0) return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
  return unsigned(__builtin_popcountll(own));
}

#else

inline uint64_t count_cpus() { return uint64_t(std::max(1L, sysconf(_SC_NPROCESSORS_ONLN))); }

#endif

inline unsigned usable_threads() {
  static std::atomic<unsigned> known{0};
  if (known == 0) known = unsigned(std::clamp<uint64_t>(count_cpus(), 1, BRWHASH_MAX_THREADS));
  return known;
}

}  // namespace brwhash
