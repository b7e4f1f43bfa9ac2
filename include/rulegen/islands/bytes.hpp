#pragma once

// Slow to compile: include it in few .cpp files, and in no header.

#include <algorithm>
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/iostreams/device/array.hpp>
#include <boost/iostreams/device/back_inserter.hpp>
#include <boost/iostreams/stream_buffer.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/utility.hpp>
#include <boost/serialization/vector.hpp>
#include <cstdint>
#include <string>
#include <string_view>

namespace rulegen {

// Boost's own header would make an older Boost refuse a newer one's bytes, though numbers, strings, vectors and
// classes are laid out alike. So the archive's version is written here, and only tells a newer Boost what it reads.
inline constexpr unsigned archive_flags = boost::archive::no_header | boost::archive::no_codecvt;

/// For messages and checkpoints. A type that gains a field takes the next BOOST_CLASS_VERSION, and reads the old too.
template <class Value>
std::string to_bytes(const Value& value) {
  std::string bytes;
  {
    boost::iostreams::stream_buffer<boost::iostreams::back_insert_device<std::string>> buffer(bytes);
    boost::archive::binary_oarchive archive(buffer, archive_flags);
    const std::uint16_t version = boost::archive::BOOST_ARCHIVE_VERSION();
    archive << version << value;
  }
  return bytes;
}

/// The inverse of `to_bytes`. It trusts the bytes: those from a CheckpointStore have passed their checksum.
template <class Value>
Value from_bytes(std::string_view bytes) {
  boost::iostreams::stream_buffer<boost::iostreams::array_source> buffer(bytes.data(), bytes.size());
  boost::archive::binary_iarchive archive(buffer, archive_flags);
  const auto ours = boost::archive::BOOST_ARCHIVE_VERSION();
  std::uint16_t version = 0;
  archive >> version;
  archive.set_library_version(decltype(ours)(std::min<unsigned>(version, ours)));
  Value value{};
  archive >> value;
  return value;
}

}  // namespace rulegen
