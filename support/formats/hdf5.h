#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/core/file_format.h"
#include "support/system/files.h"

// Flat HDF5 files: attributes and arrays in the root group, all under checksums.
//
// Files are built and parsed in memory. HDF5 then never holds a lock that would keep h5py out, and
// never meets a full disk, from which it does not recover.
// Most builds of HDF5 are not thread-safe, so threads take turns for as long as they hold a reader
// or a writer.

namespace qubic {

class Hdf5Writer {
 public:
  explicit Hdf5Writer(FileFormat format);
  ~Hdf5Writer();

  void attribute(const std::string& name, std::string_view text);
  void attribute(const std::string& name, std::int64_t number);

  // A compressed array of `columns` values a row, or a plain list if `columns` is 0.
  template <typename Number>
  void array(const std::string& name, std::span<const Number> values, std::size_t columns = 0);

  // Closes the file and returns its bytes.
  std::string finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Whether the file says that it has this format. Throws InputError if it is no HDF5 file of ours.
bool has_hdf5_format(const Path& file, FileFormat format);

// Everything here throws InputError if the file is foreign, damaged or incomplete.
class Hdf5Reader {
 public:
  static constexpr std::size_t kLargestFile = 1024 * kMegabyte;

  explicit Hdf5Reader(std::string_view bytes);
  ~Hdf5Reader();

  // Checks that this is the given format, at its version or an earlier one.
  void expect(FileFormat format) const;

  std::string text(const std::string& name) const;
  std::int64_t number(const std::string& name, std::int64_t min, std::int64_t max) const;

  bool has(const std::string& name) const;
  bool has_attribute(const std::string& name) const;

  // An array's values, row by row. It must have this shape, as Hdf5Writer::array gives it, and hold
  // numbers of this kind that fit.
  template <typename Number>
  std::vector<Number> array(const std::string& name, std::size_t rows,
                            std::size_t columns = 0) const;

  std::size_t rows(const std::string& name) const;

  // Refuses to spend more memory than a file of this size can honestly need.
  void check_affordable(const std::string& name, double bytes) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace qubic
