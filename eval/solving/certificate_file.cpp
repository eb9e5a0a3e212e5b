#include "eval/solving/certificate_file.h"

#include "support/core/text.h"

namespace qubic {

bool is_certificate_file(const Path& file) {
  return keyword(start_of_text(file)).starts_with(std::string(Certificate::kFormat.name) + " ");
}

CertificateOutcome CertificateOutcome::none(const Path& file, std::string_view reason) {
  std::error_code absent;
  const bool has_older = std::filesystem::file_size(file, absent) > 0 && !absent;
  return {.failure = fmt::format(
              "no certificate was written: {}{}", reason,
              has_older ? fmt::format(". {} is still the earlier file", file.string()) : "")};
}

CertificateOutcome write_certificate(const Path& file, const std::function<Certificate()>& make) {
  try {
    const Certificate certificate = make();
    publish_file(file, kCertificateFile, certificate.to_text());
    return {std::ssize(certificate.steps)};
  } catch (const Stopped&) {
    return CertificateOutcome::none(file, "its time ran out, so allow more seconds");
  } catch (const std::runtime_error& error) {
    return CertificateOutcome::none(file, error.what());
  }
}

}  // namespace qubic
