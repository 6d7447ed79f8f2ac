// How many CPUs this process may keep busy.
#pragma once

#include <algorithm>
#include <string>

#include "lib/threads/thread.h"

#if !defined(_WIN32)
#include <fcntl.h>
#include <sched.h>
#include <unistd.h>
#endif

namespace brwhash {

#if defined(__linux__)

// The start of a file. Empty if it cannot be read.
inline std::string read_short_file(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  char text[4096];
  const ssize_t size = read(file, text, sizeof text);
  close(file);
  return {text, size > 0 ? size_t(size) : 0};
}

// The whole CPUs that "QUOTA PERIOD" allows. A quota of "max" or -1 sets no limit.
inline uint64_t cpus_in_quota(const std::string& text) {
  uint64_t numbers[2] = {};
  const char* at = text.c_str();
  for (uint64_t& number : numbers) {
    for (; *at >= '0' && *at <= '9'; at++) number = 10 * number + uint64_t(*at - '0');
    if (number == 0) return UINT64_MAX;
    if (*at != '\0') at++;
  }
  return numbers[0] / numbers[1];
}

// A control group that overspends its quota is stopped for tens of milliseconds, event loop and
// all. The tightest one from the process's group up to the root counts. In a container, that root
// is often the only one to be seen.
inline uint64_t cpus_in_group(const std::string& groups, const char* label, bool unified) {
  const size_t found = groups.find(label);
  if (found == std::string::npos) return UINT64_MAX;
  const size_t start = groups.find('/', found);
  std::string path = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu";
  const size_t root_size = path.size();
  if (start != std::string::npos) path.append(groups, start, groups.find('\n', start) - start);

  uint64_t cpus = UINT64_MAX;
  for (; path.size() >= root_size; path.resize(path.rfind('/'))) {
    const auto setting = [&](const char* name) {
      return read_short_file(std::string(path).append(name));
    };
    const std::string quota =
        unified ? setting("/cpu.max")
                : setting("/cpu.cfs_quota_us").append(setting("/cpu.cfs_period_us"));
    cpus = std::min(cpus, cpus_in_quota(quota));
  }
  return cpus;
}

inline uint64_t count_cpus() {
  unsigned long mask[128] = {};
  if (sched_getaffinity(0, sizeof mask, reinterpret_cast<cpu_set_t*>(mask)) != 0) return 1;
  uint64_t cpus = 0;
  for (const unsigned long word : mask) cpus += unsigned(__builtin_popcountl(word));

  const std::string groups = "\n" + read_short_file("/proc/self/cgroup");
  return std::min({cpus, cpus_in_group(groups, "\n0::", true),
                   cpus_in_group(groups, ":cpu:", false), cpus_in_group(groups, ":cpu,", false)});
}

#elif defined(_WIN32)

inline uint64_t count_cpus() {
  DWORD_PTR own, all;
  if (!GetProcessAffinityMask(GetCurrentProcess(), &own, &all)) return 1;
  // A process that spans several groups of processors has no one mask.
  if (own == 0) return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
  return unsigned(__builtin_popcountll(own));
}

#else

inline uint64_t count_cpus() { return uint64_t(std::max(1L, sysconf(_SC_NPROCESSORS_ONLN))); }

#endif

}  // namespace brwhash
