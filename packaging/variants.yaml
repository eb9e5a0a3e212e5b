# The oldest glibc that the package runs on, which it then declares.
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"]
