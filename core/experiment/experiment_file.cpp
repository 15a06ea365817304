// Reading experiments. They are written by experiment_text.cpp.
#include "experiment/experiment_file.hpp"

#include "experiment/toml_reader.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

#include <fmt/core.h>

namespace edgewise {
namespace {

constexpr std::uintmax_t maximumBytes = 4 << 20;

void readKeys(Study& study, const toml::table& table, TomlReader& reader) {
    const toml::node* figures = nullptr;
    const toml::node* expected = nullptr;
    for (const auto& [key, value] : table) {
        reader.line = key.source().begin.line;
        if (sameId(key.str(), "title")) {
            study.descriptor.title = textOf(value);
        } else if (sameId(key.str(), "description")) {
            study.descriptor.explanation = textOf(value);
        } else if (sameId(key.str(), "figure")) {
            figures = &value;
        } else if (sameId(key.str(), "expected")) {
            expected = &value;
        } else if (sameId(key.str(), "figures")) {
            throw InputError("write [[figure]], without the s");
        } else if (key.str() != "format") {
            reader.readEntry(study.experiment, key.str(), value);
        }
    }
    if (figures != nullptr) {
        readFigures(study, *figures, reader);
    }
    if (expected != nullptr) {
        readExpected(study, *expected, reader);
    }
}

} // namespace

Study parseStudy(std::string_view toml, const std::string& origin, const std::filesystem::path& folder) {
    TomlReader reader{.folder = folder};
    try {
        const toml::table table = toml::parse(toml);
        if (const toml::node* format = table.get("format");
            format && textOf(*format) != std::to_string(experimentFormat)) {
            reader.line = format->source().begin.line;
            if (!format->is_integer()) {
                throw InputError(
                    "format is the version of this file's layout, 1; the output's is chosen with --format");
            }
            throw InputError(fmt::format("this Edgewise reads experiments of format {}, not {}; install a newer one",
                                         experimentFormat, textOf(*format)));
        }
        Study study;
        readKeys(study, table, reader);
        return study;
    } catch (const toml::parse_error& error) {
        throw InputError(
            fmt::format("{}, line {}: not valid TOML: {}", origin, error.source().begin.line, error.description()));
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}, line {}: {}", origin, reader.line, error.what()));
    }
}

Study readStudy(const std::filesystem::path& path) {
    std::error_code unknownSize;
    if (std::filesystem::file_size(path, unknownSize) > maximumBytes && !unknownSize) {
        throw InputError(fmt::format("{}: too large to be an experiment; the limit is 4 MB", path.string()));
    }
    return parseStudy(readFile(path), path.string(), path.parent_path());
}

Experiment study(std::string_view id) {
    return builtInStudy(id).experiment;
}

} // namespace edgewise
