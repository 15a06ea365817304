# One program per group of readers; see CONTRIBUTING.md. The preset "fuzz" instruments the libraries.
set(names tables xml pajek_gml workbook typed side_files programs)
set(functions tables xml pajekGml workbook typed sideFiles programs)
# These three alone, since their libraries would bring in all the methods.
add_library(edgewise_program_readers STATIC ../../core/evalne/ini.cpp ../../core/external/command.cpp ../../core/external/output.cpp)
target_link_libraries(edgewise_program_readers PUBLIC edgewise_formats PRIVATE ${LIBINIH})
add_custom_target(fuzzers)
foreach(name function IN ZIP_LISTS names functions)
    add_executable(fuzz_${name} readers.cpp)
    target_compile_definitions(fuzz_${name} PRIVATE EDGEWISE_FUZZ_TARGET=${function})
    target_link_libraries(fuzz_${name} PRIVATE edgewise_program_readers LibArchive::LibArchive)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
endforeach()
