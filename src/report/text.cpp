#include "rulegen/report/text.hpp"

#include "rulegen/report/wording.hpp"

namespace rulegen {

std::string percent_text(Share share) { return share.known() ? percent_text(share.value()) : "-"; }

std::string premise_text(const Premise& premise) { return phrase_text(phrases_of({{premise}}, {}).front()); }

}  // namespace rulegen
