#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/certificate/certificate.h"
#include "support/system/output.h"

namespace qubic {

bool is_certificate_file(const Path& file);
inline constexpr Purpose kCertificateFile{"a certificate", is_certificate_file};

// What became of a certificate that was asked for. A proved answer stands whatever it is.
struct CertificateOutcome {
  std::optional<std::int64_t> steps;  // If it was written.
  std::string failure;                // Otherwise a sentence on why not.

  static CertificateOutcome none(const Path& file, std::string_view reason);
};

// Writes what `make` returns. That may throw Stopped, which counts as the end of its time.
CertificateOutcome write_certificate(const Path& file, const std::function<Certificate()>& make);

}  // namespace qubic
