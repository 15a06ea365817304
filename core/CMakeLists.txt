# One library per folder. A folder uses only folders listed above it.
edgewise_layer(support
    PUBLIC fmt::fmt OpenMP::OpenMP_CXX Threads::Threads
    PRIVATE PkgConfig::HighwaySort PkgConfig::Highway PkgConfig::XxHash)
target_compile_definitions(edgewise_support PRIVATE EDGEWISE_VERSION="${PROJECT_VERSION}")

edgewise_layer(numerics USES support
    PUBLIC Eigen3::Eigen PkgConfig::OpenBLAS
    PRIVATE PkgConfig::Highway Spectra::Spectra)
target_compile_definitions(edgewise_numerics PUBLIC EIGEN_USE_BLAS EIGEN_DONT_PARALLELIZE)

edgewise_layer(graph USES support
    PRIVATE Boost::headers)

edgewise_layer(sampling USES support graph)

edgewise_layer(formats USES support graph sampling
    PRIVATE LibArchive::LibArchive ICU::uc ICU::i18n PkgConfig::Igraph PkgConfig::Matio ${LIBCSV} pugixml::pugixml PkgConfig::XxHash
        nlohmann_json::nlohmann_json ZLIB::ZLIB)

edgewise_layer(datasets USES support graph formats
    PRIVATE CURL::libcurl OpenSSL::Crypto tomlplusplus::tomlplusplus)
edgewise_embed(edgewise_datasets datasets ${PROJECT_SOURCE_DIR}/resources/datasets/*.toml)

edgewise_layer(metrics USES support
    PRIVATE Boost::headers)

edgewise_layer(learning USES support numerics graph metrics
    PRIVATE Boost::headers ${LIBLINEAR} ${LIBXGBOOST})

edgewise_layer(methods USES support numerics graph sampling learning)

edgewise_layer(external USES support numerics graph formats)

edgewise_layer(tasks USES support numerics graph sampling metrics learning methods)

edgewise_layer(experiment USES support numerics graph sampling formats datasets metrics learning methods external tasks
    PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
edgewise_embed(edgewise_experiment studies ${PROJECT_SOURCE_DIR}/resources/studies/*.toml)

edgewise_layer(evalne USES support formats external experiment
    PRIVATE ${LIBINIH})

edgewise_layer(project USES support graph sampling formats metrics experiment
    PRIVATE SQLiteCpp SQLite::SQLite3)

edgewise_layer(execution USES support sampling external experiment project)

edgewise_layer(analysis USES support graph sampling metrics external experiment
    PRIVATE Boost::headers nlohmann_json::nlohmann_json)

edgewise_layer(prediction USES support numerics graph sampling formats methods tasks experiment)

edgewise_layer(lessons USES support numerics graph sampling metrics learning methods tasks)

add_library(edgewise_core INTERFACE)
target_link_libraries(edgewise_core INTERFACE edgewise_evalne edgewise_execution edgewise_analysis edgewise_prediction)

# The installed library: all of the above, hidden behind one header.
add_library(edgewise_api SHARED api/edgewise.cpp api/edgewise.hpp)
target_link_libraries(edgewise_api PRIVATE edgewise_core nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_link_options(edgewise_api PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)
target_compile_features(edgewise_api INTERFACE cxx_std_17)
file(RELATIVE_PATH to_programs ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
target_compile_definitions(edgewise_api PRIVATE EDGEWISE_LIBRARY_TO_PROGRAMS="${to_programs}")
set_target_properties(edgewise_api PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${to_library} # so that it finds its worker here too
    OUTPUT_NAME edgewise EXPORT_NAME Edgewise VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)
