#include "rulegen/report/export.hpp"

#include <ostream>

#include "rule_input.hpp"
#include "rulegen/apply/apply.hpp"

namespace rulegen {

void export_rules(const ExportRequest& request, std::ostream& out) {
  out << exported(read_one_rule_base(request.rules, request.premises), request.format);
}

}  // namespace rulegen
