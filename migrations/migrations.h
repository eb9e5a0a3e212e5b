#pragma once

#include "support/documents/json.h"
#include "support/documents/settings.h"

namespace qubic {

// All that is known of what earlier releases stored. Each `upgrade` brings an object to the form
// that this release writes, so that a format's reader knows only that form. They throw InputError
// or a Json exception for damage. The page's own are in web/page/state/migration.ts.

void upgrade_tournament(Json& plan);
void upgrade_metrics_row(Json& row);
void upgrade_sweep_match(Json& match);

// The command that began a job must resume it, even where it relied on a default that has since
// changed. These put such defaults into the settings.
void keep_earlier_tournament_defaults(Settings& settings, std::string_view first_release);
void keep_earlier_run_defaults(Settings& settings, const Settings& stored_config);

}  // namespace qubic
