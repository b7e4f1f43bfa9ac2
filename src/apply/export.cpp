#include "rulegen/report/export.hpp"

#include <ostream>

#include "rulegen/apply/apply.hpp"
#include "rulegen/apply/rule_input.hpp"

namespace rulegen {

void export_rules(const ExportRequest& request, std::ostream& out) {
  out << exported(read_one_rule_base(request.rules, request.premises), request.format);
}

}  // namespace rulegen
