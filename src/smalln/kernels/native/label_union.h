// The size of a union of products of labelings, without ever holding the union.
//
// A labeling's part is a hash that is linear in its bits, so a product's part follows from those of
// its factors. Each part is built alone: it is small, and parts can be counted in parallel.
#pragma once
#include <numeric>

#include "label_set.h"

class LabelUnion {
 public:
  // As LabelSet::add_products. The larger factor will be reordered, so it may be used only once.
  void add(std::vector<uint64_t>* firsts, std::vector<uint64_t>* seconds, const uint64_t* rest,
           int words) {
    words_ = words;
    pairs_ += (firsts->size() / words) * (seconds->size() / words);
    if (firsts->size() > seconds->size()) std::swap(firsts, seconds);
    products_.push_back({firsts, seconds, {rest, rest + words}, {}, {}});
  }
  int products() const { return products_.size(); }
  int parts() const {
    int count = 1;
    while (count < 256 && pairs_ > count * uint64_t(20000)) count *= 2;
    return count;
  }

  // Call this for every product before counting.
  void sort(int index) {
    Product& product = products_[index];
    std::vector<uint64_t>& many = *product.many;
    for (size_t i = 0; i < product.few->size(); i += words_)
      product.few_parts.push_back(part_of(product.few->data() + i));
    product.starts.assign(parts() + 1, 0);
    for (size_t i = 0; i < many.size(); i += words_) product.starts[part_of(&many[i]) + 1] += words_;
    std::partial_sum(product.starts.begin(), product.starts.end(), product.starts.begin());
    if (many.size() == size_t(words_)) return;  // one labeling, which other products may share
    std::vector<uint64_t> sorted(many.size());
    std::vector<size_t> next = product.starts;
    for (size_t i = 0; i < many.size(); i += words_) {
      size_t& place = next[part_of(&many[i])];
      std::copy_n(&many[i], words_, &sorted[place]);
      place += words_;
    }
    many.swap(sorted);
  }

  size_t count(int part) const {
    LabelSet seen;
    seen.setup(words_, 0);
    std::vector<uint64_t> key(words_);
    for (const Product& product : products_)
      for (uint64_t flip : {uint64_t(0), ~uint64_t(0)}) {
        const int wanted = part ^ (flip ? part_of(product.rest.data()) : 0);
        for (size_t i = 0; i < product.few_parts.size(); i++) {
          const uint64_t* first = product.few->data() + i * words_;
          const size_t* range = &product.starts[wanted ^ product.few_parts[i]];
          for (size_t j = range[0]; j < range[1]; j += words_) {
            for (int w = 0; w < words_; w++)
              key[w] = first[w] ^ (*product.many)[j + w] ^ (product.rest[w] & flip);
            seen.add(key.data());
          }
        }
      }
    return seen.size();
  }

 private:
  struct Product {
    std::vector<uint64_t>*few, *many;
    std::vector<uint64_t> rest;
    std::vector<uint8_t> few_parts;
    std::vector<size_t> starts;  // of each part, in `many`
  };
  int part_of(const uint64_t* key) const {
    uint64_t hash = 0;
    for (int w = 0; w < words_; w++) {
      hash ^= key[w];
      hash ^= hash << 13, hash ^= hash >> 7, hash ^= hash << 17;
    }
    for (int shift = 32; shift >= 8; shift /= 2) hash ^= hash >> shift;
    return hash & (parts() - 1);
  }
  std::vector<Product> products_;
  uint64_t pairs_ = 0;
  int words_ = 1;
};
