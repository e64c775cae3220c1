// Buffers that only grow, since a search reuses them millions of times.
#pragma once
#include <cstddef>
#include <vector>

template <typename T>
T* at_least(std::vector<T>& buffer, size_t size) {
  if (buffer.size() < size) buffer.resize(size);
  return buffer.data();
}
