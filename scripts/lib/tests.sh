# shellcheck shell=bash
# Runs the tests of a build. Sourced by setup.sh.

# skipped_tests JUNIT_FILE names those that did not run, unless they need a GPU, as their names say.
skipped_tests() {
  sed -n '/Gpu/! s/.*<testcase name="\([^"]*\)".* status="\(notrun\|disabled\)".*/\1/p' "$1"
}

# run_tests FOLDER [CTEST_OPTION...]. With QUBIC_EVERY_TEST set, a test that is skipped has failed.
run_tests() {
  local folder=$1 skipped
  shift
  use_tools
  ctest --test-dir "$folder" --parallel "$(nproc)" --output-on-failure --no-tests=error \
    --output-junit "$folder/tests.xml" "$@" || return
  [[ -n ${QUBIC_EVERY_TEST:-} ]] || return 0
  skipped=$(skipped_tests "$folder/tests.xml")
  [[ -z $skipped ]] || die "every test must run here, but these were skipped:"$'\n'"$skipped"
}
