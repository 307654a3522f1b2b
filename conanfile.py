"""The Conan 2 recipe. See docs/conan.md."""

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.errors import ConanException
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy


class Reckon(ConanFile):  # type: ignore[misc]  # Conan has no type annotations.
    name = "reckon"
    description = "Utility AI for game servers"
    license = "MIT"
    package_type = "static-library"
    settings: Any = ("os", "arch", "compiler", "build_type")  # Conan replaces the names by an object.
    test_package_folder = "tests/packaging/test_package"
    exports_sources = (
        "CMakeLists.txt",
        "LICENSE",
        "base/*",
        "behaviors/*",
        "bindings/CMakeLists.txt",
        "bindings/c/*",
        "brain/*",
        "cmake/*",
        "considerations/*",
        "inspector/CMakeLists.txt",
        "link/*",
        "serialization/*",
        "tools/*",
    )

    def set_version(self) -> None:
        text = Path(self.recipe_folder, "CMakeLists.txt").read_text(encoding="utf-8")
        found = re.search(r"project\(reckon VERSION ([0-9.]+)", text)
        if found is None:
            raise ConanException("CMakeLists.txt gives the project no version")
        self.version = found[1]

    def configure(self) -> None:
        # The targets ask for C++20 themselves, so a C project's profile, or one with an older standard, serves too.
        self.settings.rm_safe("compiler.cppstd")

    def layout(self) -> None:
        cmake_layout(self, build_folder="build/conan-local")

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        # With the tools on, a missing dependency stops the build, and does not just leave a library out.
        toolchain.cache_variables["RECKON_BUILD_TOOLS"] = True
        toolchain.cache_variables["RECKON_BUILD_EXAMPLES"] = False
        toolchain.cache_variables["RECKON_BUILD_TESTS"] = False
        toolchain.user_presets_path = False
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, str(Path(self.package_folder, "licenses")))

    def package_info(self) -> None:
        # Reckon's own CMake package has the functions, such as reckon_add_bindings, that a generated one would lack.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/reckon"]
