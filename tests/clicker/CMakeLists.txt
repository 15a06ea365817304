add_executable(clicker main.cpp clicker.cpp sandbox.cpp)
target_include_directories(clicker PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(clicker PRIVATE EDGEWISE_FIXTURE_DIR="${PROJECT_SOURCE_DIR}/tests/fixtures")
target_compile_options(clicker PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(clicker PRIVATE edgewise_ui Qt6::Test)
# See sandbox.cpp.
target_link_options(clicker PRIVATE LINKER:--wrap=curl_easy_init LINKER:--wrap=_ZN16QDesktopServices7openUrlERK4QUrl)
add_dependencies(clicker edgewise-cli)
add_test(NAME ui/clicker COMMAND clicker --actions 250)
