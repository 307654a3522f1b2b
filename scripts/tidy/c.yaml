# For C files and reckon.h, on top of .clang-tidy. C's names and idioms differ.
InheritParentConfig: true
Checks: -modernize-*, -readability-identifier-naming
