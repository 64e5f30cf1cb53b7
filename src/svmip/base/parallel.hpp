#pragma once

#include <atomic>
#include <future>
#include <vector>

namespace svmip {

/// Calls work(0) to work(threads - 1) at once, the first on this thread. It passes on an exception
/// once all have ended.
template <typename Work>
void on_threads(unsigned threads, const Work& work) {
  std::vector<std::future<void>> others;
  for (unsigned k = 1; k < threads; ++k) others.push_back(std::async(std::launch::async, work, k));
  work(0U);
  for (std::future<void>& other : others) other.get();
}

/// Calls work(0) to work(count - 1), shared among the threads.
template <typename Work>
void for_each_index(std::size_t count, unsigned threads, const Work& work) {
  std::atomic<std::size_t> next = 0;
  on_threads(static_cast<unsigned>(std::min<std::size_t>(threads, count)),
             [&](unsigned /*thread*/) {
               for (std::size_t k = next++; k < count; k = next++) work(k);
             });
}

}  // namespace svmip
