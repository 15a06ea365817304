// Reading experiments. They are written by experiment_text.cpp.
#include "experiment/experiment_file.hpp"

#include "experiment/toml_reader.hpp"
#include "experiment/typed_tasks.hpp"
#include "formats/unicode.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace edgewise {
namespace {

constexpr std::uintmax_t maximumBytes = 4 << 20;

bool setsRepeats(const toml::table& table) {
    return std::any_of(table.begin(), table.end(),
                       [](const auto& entry) { return sameId(entry.first.str(), "repeats"); });
}

void takeUsualRepeats(Experiment& experiment) {
    const bool allTyped = !experiment.tasks.empty() && std::ranges::all_of(experiment.tasks, isTypedTask);
    experiment.repeats = allTyped ? usualTypedRepeats(experiment) : Experiment().repeats;
}

/// For the slips of those who type TOML by hand, which the parser describes in its own terms.
std::string_view adviceOn(std::string_view toml, std::size_t lineNumber) {
    for (; lineNumber > 1 && toml.find('\n') != std::string_view::npos; --lineNumber) {
        toml.remove_prefix(toml.find('\n') + 1);
    }
    const std::string_view line = toml.substr(0, toml.find('\n'));
    const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
    if (has("\u201C") || has("\u201D") || has("\u2018") || has("\u2019") || has("\u201E")) {
        return "; replace the curly quotes by straight ones";
    }
    if (has("\\") && has("\"")) {
        return "; a text with backslashes goes between single quotes";
    }
    const std::size_t start = has("=") ? line.find_first_not_of(" \t[\r", line.find('=') + 1) : std::string_view::npos;
    const std::string_view value =
        start == std::string_view::npos ? "" : line.substr(start, line.find_first_of(" \t\r,]#", start) - start);
    if (lowerCased(value) == "true" || lowerCased(value) == "false") {
        return lowerCased(value) == value ? "" : "; write true and false in lower case";
    }
    if (parseReal(value)) {
        return value.starts_with('.') ? "; write a 0 before the decimal point" : "";
    }
    return value.empty() || value.find_first_of("\"'{") == 0 ? "" : "; put a text between quotes";
}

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
    if (!setsRepeats(table)) {
        takeUsualRepeats(study.experiment);
    }
    if (figures != nullptr) {
        readFigures(study, *figures, reader);
        const std::vector<const toml::node*> tables = items(*figures);
        for (std::size_t i = 0; i < tables.size() && !setsRepeats(table); ++i) {
            if (!setsRepeats(*tables[i]->as_table())) {
                takeUsualRepeats(study.figures[i].experiment);
            }
        }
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
        const std::size_t line = error.source().begin.line;
        throw InputError(
            fmt::format("{}, line {}: not valid TOML: {}{}", origin, line, error.description(), adviceOn(toml, line)));
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}, line {}: {}", origin, reader.line, error.what()));
    }
}

Study readStudy(const std::filesystem::path& path) {
    std::error_code unknownSize;
    if (std::filesystem::file_size(path, unknownSize) > maximumBytes && !unknownSize) {
        throw InputError(fmt::format("{}: too large to be an experiment; the limit is 4 MB", path.string()));
    }
    const std::string bytes = readFile(path);
    formats::Source text{.path = path, .content = bytes};
    try {
        formats::decodeText(text);
    } catch (const InputError&) { // its advice is meant for tables
        throw InputError(
            fmt::format("{}: not valid TOML, which is text; if it is text, save it as UTF-8", path.string()));
    }
    return parseStudy(text.content, path.string(), path.parent_path());
}

Experiment study(std::string_view id) {
    return builtInStudy(id).experiment;
}

} // namespace edgewise
