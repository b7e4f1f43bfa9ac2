#include "packing.hpp"

#include <boost/serialization/map.hpp>

#include "identity.hpp"
#include "rulegen/islands/bytes.hpp"
#include "rulegen/run/result_files.hpp"

namespace rulegen {

template <class Value>
std::string Packing<Value>::pack(const Value& value) {
  return to_bytes(value);
}

template <class Value>
Value Packing<Value>::unpack(std::string_view bytes) {
  return from_bytes<Value>(bytes);
}

template struct Packing<std::uint32_t>;
template struct Packing<AllAnswers>;
template struct Packing<Identity>;
template struct Packing<KeyValues>;
template struct Packing<SearchInput>;
template struct Packing<TrainedNetwork>;
template struct Packing<TrainingState>;
template struct Packing<WrittenChecksums>;

}  // namespace rulegen
