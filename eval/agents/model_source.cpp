#include "eval/agents/model_source.h"

namespace qubic {

ModelChoice ModelChoice::read(Spec& spec) {
  return {spec.text("file"), spec.on_or_off("transfer").value_or(false)};
}

Model ModelSource::get(const Rules& rules, const ModelChoice& choice) const {
  const Model model = load(rules, choice.file);
  model.require_fit(rules);  // First, so that the hint below is sure to help.
  if (!choice.transfer)
    model.rules.require(rules, "this model plays", "add transfer=on to let it try, or see");
  return model.transferred_to(rules);
}

}  // namespace qubic
